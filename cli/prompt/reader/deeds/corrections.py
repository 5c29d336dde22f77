"""Putting the last thing right: `scratch that`, `no, that was a 3 and a 4`, `that was hilde, not corvin`."""

from collections.abc import Iterator
from functools import partial

from cli.prompt.reader.chart import Chart, finders
from cli.prompt.reader.context import has_dice
from cli.prompt.reader.deed import Meant, Mismatch, Said, deed, flags, insist, meant
from cli.prompt.reader.deeds.rolls import RESULTS, Rolled, is_part_of_more, with_results
from cli.prompt.reader.mention import Mention
from cli.prompt.reader.scale import CLEAR
from cli.prompt.reading import Command
from ledger.domain import commands, fields
from ledger.entry import CurrentEntry
from ledger.mechanics.harm.commands import Harm, Heal, Hit
from ledger.mechanics.moves.commands import MakeMove, move_in
from ledger.mechanics.moves.events import MoveMade, Roll

_PARTS = "FACES SUM|N CALLED HARM|AMOUNT|SIGNED WHO2 MOVE MODIFIER+ QUOTED ITEM ENTRY"
_IDLE = "FIX THAT ROLL TOTAL TAKE STRIKE CHANGE HEAL UNIT AIM SEGMENT WAY BONUS SCORING"


@finders("FIX")
def _no(chart: Chart) -> Iterator[Mention]:
    """The `no` that opens a line, or follows a word such as `wait`; and the `was` of `#10 was a 6`."""
    starts = {0, *(one.end + step for one in chart.named("FIX") if not one.start for step in (0, 1))}
    places = [at for at in sorted(starts) if chart.at(at).key == "no"]
    places += [1] if chart.at(0).kind == "ENTRY" and chart.at(1).key == "was" else []
    return (Mention("FIX", "said", at, at + 1) for at in places)


@deed("UNDO|VEIL", "ENTRY|N|RUN WHO2 MOVE|HARM|AMOUNT", "THAT FIX ROLL DENIAL")
def _undo(said: Said) -> Iterator[Meant]:
    """It may say what it takes back, if that is what the entry did."""
    verb, named = said["UNDO VEIL"][0], said.one("ENTRY N RUN")
    insist(not any(one.end <= verb.start and one.first.key != "no" for one in said.found("DENIAL")))
    insist(verb.value == "undo" or not (said["RUN"] or (verb.value == "redo" and named)))
    insist(not (said["N"] and said.has("one last")))
    is_late = said.places.start or any(at < verb.start for at in said.passed)
    is_vague = said.passed[2 if len(verb.places) > 1 or said.has("undo nvm") else 0 :]
    if verb.kind == "VEIL":
        insist(not said["WHO"], named or said.has("that it") or said.found("THAT"))
        yield meant(verb.value, named or "last").unsure(is_late, is_vague)
        return
    insist(all(who in said.context.lately for who in said.values("WHO")))
    roll = said.context.last_roll if said.has("roll") and verb.value == "undo" else None
    steps = commands.steps(entry.command) if (entry := roll or said.context.last) else ()
    done = {getattr(step, "move", "") or getattr(step, "field", "harm") for step in steps}
    is_another = any(one.part("MOVE", "FIELD") not in done for one in said["MOVE AMOUNT"])
    goes_on = any(said.chart.is_parted(verb, one) for one in said["HARM AMOUNT"])
    undone = meant(verb.value, named or (str(roll.number) if roll else ""))
    yield undone.unsure(is_late, is_vague, is_another, goes_on)


@deed("FIX", idle="FIX THAT")
def _oops(said: Said) -> Iterator[Meant]:
    insist(not said.places.start, not said.passed, said.context.last)
    yield meant("undo").unsure(True)


def _entry(said: Said) -> CurrentEntry:
    """The one numbered, or the latest; or the latest roll, if the clause speaks of dice."""
    if numbered := said["ENTRY"] or said.found("ENTRY"):
        return said.context.view.entry(int(numbered[0].value))
    is_of_dice = said.has("roll dice die") or said["FACES MOVE"]
    if entry := said.context.last_roll if is_of_dice else said.context.last:
        return entry
    raise Mismatch


@deed("FIX", f"OLD {_PARTS}", _IDLE, scattered=True)
@deed("OLD", _PARTS, _IDLE, scattered=True)
def _fix(said: Said) -> Iterator[Meant]:
    """After a mere `sorry` or `wait`, a whole deed about someone else may as well be a new one."""
    cues = {one.value for one in said.found("FIX")}
    insist(not said.places.start, cues or not said.passed, cues != {"rolled"} or said[RESULTS])
    insist(not any(one.first.stem == "one" and one.follows("last") for one in said["N"]))
    entry = _entry(said)
    if has_dice(entry) and said["CALLED"]:
        insist(not any(is_part_of_more(said, one) for one in said["N SUM"]))
    step, made = move_in(entry.command) or commands.steps(entry.command)[0], entry.first(MoveMade)
    people = _people(said, step)
    rest = _of_a_move(said, step) if isinstance(step, MakeMove) else _of_goods(said, step)
    fixed = partial(meant, "fix", str(entry.number), *people, *rest, *flags(text=said.one("QUOTED")))
    if not isinstance(step, MakeMove):
        readings = [_with_a_number(said, fixed, step, has_dice(entry))]
    elif said[RESULTS] and made and made.roll:
        readings = list(_with_a_result(said, fixed, step, made.roll))
    else:
        readings = [] if said[RESULTS] else [fixed()]
    is_weak = not ({"said", "rolled"} & cues or said["OLD"])
    is_news = (people and is_weak and said["HARM AMOUNT MOVE"]) or said.has("also too another again")
    is_a_call = is_weak and people and not (rest or said.has("be mean actually instead") or said[RESULTS])
    for one in (one for one in readings if one.commands[-1][2:]):
        yield one.costing(CLEAR * bool(is_news)).unsure(
            said.passed[2 - is_weak :], is_a_call, said.has("more")
        )


def _with_a_result(said: Said, fixed: Rolled, step: MakeMove, roll: Roll) -> Iterator[Meant]:
    """A bare number is of the same sort as the one that it corrects."""
    number, old = said.number("N SUM CALLED"), said.number("OLD")
    is_bare = not (said["FACES"] or said.found("TOTAL") or said.has("roll dice get"))
    was_a_sum = old == str(roll.dice.value) or (step.dice and not step.dice.faces)
    if is_bare and (step.total is not None or old == str(roll.total) != str(roll.dice.value)):
        yield fixed(total=number)
    elif not said["FACES"] and (not roll.modifier or (is_bare and was_a_sum)):
        yield fixed(dice=number)
    else:
        yield from with_results(said, fixed, [], roll.modifier, has_a_stat=True)


def _with_a_number(said: Said, fixed: Rolled, step: commands.Command, was_rolled: bool) -> Meant:
    if (was_rolled and said["FACES SUM N"]) or (said["FACES"] and said["ENTRY"]):
        return fixed(dice=said.number("FACES SUM N"))
    stored, number = commands.stored_fields(step), said.number("HARM AMOUNT SIGNED N SUM CALLED").lstrip("+-")
    was = str(stored.get("value", "") if "amount" not in stored else stored["amount"] or 1)
    is_its_number = was and said.number("OLD").lstrip("+-") in ("", was.lstrip("-"))
    insist(not said["FACES"], is_its_number or not number)
    return fixed(amount="" if number in ("", was.lstrip("-")) else "-" * was.startswith("-") + number)


def _people(said: Said, step: commands.Command) -> Command:
    """Return the flag for whoever takes another's place in the entry."""
    state, stored = said.context.state, commands.stored_fields(step)
    parts = (part for part in ("by", "target", "who") if isinstance(stored.get(part), str) and stored[part])
    were = {state.name(stored[part]): part for part in parts}
    new = [one for one in said["WHO"] if one.value not in were and one.places]
    old = said.part("OLD", "WHO")
    insist(new or not old, not new[1:], were or not new, not old or old in were)
    if not new:
        return ()
    is_aimed = isinstance(step, MakeMove | Hit) and (
        new[0].follows("on at against")
        or said.found("AIM")
        or (new[0].of == "pc") != (state.characters[step.who].kind == "pc")
    )
    part = were[old] if old else "target" if is_aimed else "by" if new[0].follows("from by") else "who"
    return ("--from" if part == "by" and isinstance(step, Harm) else f"--{part}", new[0].value)


def _of_a_move(said: Said, step: MakeMove) -> Command:
    """What was forgotten is added to what was there."""
    state, name = said.context.state, said.part("AMOUNT", "FIELD")
    stats = fields.stats(state, state.characters[step.who])
    insist(not said["HARM ITEM"], name in ("", "forward", *stats))
    insist(all(one.of == step.move for one in said["MODIFIER"]))
    is_added = any(one.value == "forgot" for one in said.found("FIX"))
    bonus = "" if name in stats else said.part("SIGNED AMOUNT", "SIGNED")
    denied = [one.part("MODIFIER") for one in said["OLD"]]
    ifs = [one for one in dict.fromkeys((*step.ifs, *said.values("MODIFIER"))) if one not in denied]
    return flags(
        move={*said.values("MOVE")} - {step.move},
        stat={name} & {*stats} - {step.stat},
        if_="" if ifs == list(step.ifs) else ifs or "none",
        mod=bonus and str(int(bonus) + step.mod * is_added),
    )


def _of_goods(said: Said, step: commands.Command) -> Command:
    """Return the flag for another field or item than the entry's own."""
    stored, name = commands.stored_fields(step), said.part("AMOUNT", "FIELD")
    field, item = stored.get("field", "").partition(".")[0], stored.get("item", "")
    is_of_harm = isinstance(step, Harm | Heal | Hit)
    insist(not said["MOVE MODIFIER"], item or not said["ITEM"])
    insist(is_of_harm or field == said.rules.bound("harm") or not said["HARM"])
    insist(field or name in ("", *(map(said.rules.bound, ("hp", "harm")) if is_of_harm else ())))
    is_another = bool(field) and name not in ("", field)
    insist(is_another or not any(one.part("FIELD") and not one.number for one in said["OLD"]))
    insist(not is_another or said["OLD"] or "said" in said.values("FIX"))
    return flags(field=name * is_another, item={*said.values("ITEM")} - {item})
