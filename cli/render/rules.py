"""The ruleset and the GM's worksheet, as lines."""

from collections.abc import Iterable, Iterator

from cli import console
from cli.render.layout import flow, heading, table, wrap
from ledger.names import either
from ledger.rules.field import Field
from ledger.rules.model import Ruleset
from ledger.rules.move import MAIN_LIST, Effect, Modifier, Move, Result
from projections import wording
from projections.rulebook import LISTS, Opening, Topic


def overview(rules: Ruleset, only: str = "") -> Iterator[str]:
    for group in dict.fromkeys(move.group for move in rules.moves.values()):
        if only in ("", group):
            yield heading(wording.capital(f"{group} moves".strip()))
            moves = ((key, move) for key, move in rules.moves.items() if move.group == group)
            yield from table((key, move.when.partition(". ")[0].rstrip(".")) for key, move in moves)
    if not only:
        yield ""
        yield "Where several moves fit, use the first one listed."
        yield from wrap(f"More: pbta rules MOVE, or rules {', '.join(LISTS[1:])}")
        yield from wrap(rules.credit) if rules.credit else ()


def _effect(rules: Ruleset, effect: Effect) -> str:
    """What it does to a number, or nothing: the other effects are told in the move's own text."""
    if effect.do == "help" and isinstance(effect.amount, int):
        return f"{wording.signed(effect.amount)} to their next roll, or with --on to one already made"
    whom = {"target": "the target", "shared": f"the {rules.shared}"}.get(effect.who, "")
    if effect.do in ("inflict", "heal"):
        verb = "heal" if effect.do == "heal" else "deal" if whom else "take"
        how_much = f"{effect.amount or 1}" if effect.do == "heal" else f"{effect.amount or 1} harm"
        return wording.joined(" ", verb, whom, how_much, "(ap)" if effect.ap else "")
    if effect.do == "set":
        return f"set {effect.field} to {effect.text or (1 if effect.amount is None else effect.amount)}"
    if effect.do not in ("gain", "spend", "lose", "mark", "clear"):
        return ""
    field = rules.fields["pc"].get(effect.field, Field())
    what = field.name or effect.field or either(effect.among)
    if effect.do == "gain" and field.bonus and field.group == "bonus":
        return f"take {wording.signed(field.bonus)} to act on it, with --use {effect.field}"
    verb = "hold" if effect.do == "gain" and field.type == "hold" else effect.do
    amount = effect.amount or ("" if effect.do == "clear" else 1)
    whose = whom and f"{whom}'s"
    return wording.joined(" ", verb, str(amount), "of" if amount and whose else "", whose, what)


def _effects(rules: Ruleset, effects: Iterable[Effect]) -> list[str]:
    told = ((effect, _effect(rules, effect)) for effect in effects)
    return [wording.joined(" if ", text, effect.only_if or effect.if_picked) for effect, text in told if text]


def _result(rules: Ruleset, result: Result) -> str:
    later = (f"when it is revealed, {effect}" for effect in _effects(rules, result.on_reveal))
    parts = [
        result.text,
        *(wording.capital(told) + "." for told in (*_effects(rules, result.effects), *later)),
    ]
    source = "" if result.list == MAIN_LIST else f" from '{result.list}'"
    if result.pick:
        who = {"": "Pick", "target": "They pick"}.get(result.by, f"{result.by} picks")
        count = result.pick if result.least is None else f"{result.least} to {result.pick}"
        parts.append(
            f"{who} {'any' if isinstance(result.pick, int) and result.pick > 20 else count}{source}."
        )
    if result.all:
        parts.append("All of the options.")
    if result.advanced:
        parts.append("(Advanced.)")
    return wording.joined(" ", *parts)


def _roll(rules: Ruleset, shown: Move) -> str:
    line = f"Roll {shown.dice or rules.rolls.dice}"
    if shown.stats:
        line += f" + {either(dict.fromkeys(filter(None, (shown.stat, *shown.stats))))}, with --stat"
    elif shown.stat:
        field = rules.fields["pc"].get(shown.stat)
        line += f" + {field.name or shown.stat}" if field and field.group == "bonus" else f" + {shown.stat}"
    if stake := shown.stake:
        line += f" +1 for every {stake.per} {stake.field} spent"
        line += f", each worth {stake.xp} XP" if stake.xp else ""
    return wording.aside(line, shown.number and f"--number: {shown.number}")


def _modifier(modifier: Modifier) -> str:
    if modifier.condition is not None:
        return wording.aside(wording.modifier(modifier), "counts by itself")
    return wording.aside(
        wording.modifier(modifier), "by itself, given --about" if modifier.if_open_trait else ""
    )


def move(rules: Ruleset, key: str) -> Iterator[str]:
    shown = rules.move(key)
    yield heading(f"{shown.name} · {key}")
    yield from wrap(shown.when)
    if shown.command:
        yield f"Record it with: pbta {shown.command}"
    if shown.choose_first:
        yield f"First --pick {shown.choose_first} or more of the options."
    if costs := _effects(rules, shown.costs):
        yield from wrap(", ".join(costs), "Cost: ")
    if shown.roll:
        yield _roll(rules, shown)
    if any(effect.rolls for result in shown.results.values() for effect in result.effects):
        yield "For real dice in its effects: --effect-dice"
    yield from table(((number, m.id, _modifier(m)) for number, m in shown.numbered_modifiers()), "  --if ")
    for title, results in (("", shown.results), ("Against a PC:", shown.against_pc)):
        yield from [title] if title and results else ()
        order = ("always", "hit", *reversed(shown.all_bands(against_pc=bool(title))))
        told = {band: text for band in order if band in results and (text := _result(rules, results[band]))}
        yield from wrap(told.pop("always")) if "always" in told else ()
        yield from table((wording.band(band), text) for band, text in told.items())
    for name, options in {MAIN_LIST: shown.options, **shown.lists}.items():
        yield from [f"{name}:"] if options else ()
        yield from table(((str(n), option.id, option.text) for n, option in enumerate(options, 1)), "  ")


def _items(rules: Ruleset, keys: Iterable[str]) -> Iterator[str]:
    rows = []
    for key in keys:
        item = rules.items[key]
        notes = (item.name, *wording.item_notes(item), "not mundane" if item.exceptional else "")
        rows.append((key, f"cost {item.cost}", wording.joined(", ", *notes)))
    return table(rows)


def topic(rules: Ruleset, found: Topic) -> Iterator[str]:
    match found:
        case ("move", key):
            yield from move(rules, key)
        case ("item", key):
            yield from _items(rules, [key])
            item = rules.items[key]
            priced = (name for name, tag in rules.tags.items() if tag.cost and item.service)
            yield from table(((tag, rules.tags[tag].text) for tag in (*item.tags, *priced)), "  ")
        case ("tag", key):
            yield from wrap(rules.tags[key].text, f"{key}  ")
        case ("playbook", key):
            yield from _playbook(rules, key)
        case ("group", group):
            yield from overview(rules, group)
            yield from _items(rules, (key for key, item in rules.items.items() if item.group == group))
        case ("list", "moves"):
            yield from overview(rules)
        case ("list", "items"):
            for group in dict.fromkeys(item.group for item in rules.items.values()):
                yield heading(wording.capital(group or "other"))
                yield from _items(rules, (key for key, item in rules.items.items() if item.group == group))
        case ("list", "tags"):
            yield from table((key, tag.text) for key, tag in rules.tags.items())
        case ("list", "playbooks"):
            yield from (line for key in rules.playbooks for line in _playbook(rules, key))
        case _:
            for kind, sheet in rules.fields.items():
                yield from flow(
                    (wording.joined(".", name, f.per.upper()) for name, f in sheet.items()),
                    kind.ljust(9),
                    "  ",
                )


def _playbook(rules: Ruleset, key: str) -> Iterator[str]:
    book = rules.playbooks[key]
    yield heading(f"{book.name} · {key}")
    yield from wrap(book.text)
    rows = [
        (f"{t.name} {'□' * t.boxes}", f"{', '.join(t.qualities)}. {' '.join(t.questions)}")
        for t in book.traits
    ]
    starts = (*(f"{name} {value}" for name, value in book.set.items()), *book.items, *book.moves)
    yield from table(
        [
            *rows,
            ("Starts with", ", ".join(starts)),
            *([("May take", ", ".join(book.offers))] if book.offers else ()),
            *((f"Key: {k}", text) for k, text in book.keys.items()),
        ]
    )


def worksheet(rules: Ruleset, openings: list[Opening]) -> Iterator[str]:
    for title, lines in rules.gm.items():
        yield console.Styled(title, "bold")
        yield from flow(lines, "  ", " · ")
    if any(field.gm_moves for field in rules.fields["pc"].values()):
        yield heading("Conditions in play")
        yield from () if openings else ["Nobody has one."]
    for opening in openings:
        yield console.Styled(f"{wording.capital(opening.condition)}: {', '.join(opening.who)}", "bold")
        yield from (line for text in opening.moves for line in wrap(text, "  - "))
