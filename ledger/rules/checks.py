"""Checks that a well-shaped ruleset makes sense: every name it uses is defined, and no band is left out."""

from collections.abc import Collection, Iterator

from ledger import limits, names
from ledger.dice import parse_expression
from ledger.errors import Refusal
from ledger.rules import settings
from ledger.rules.model import BANDS, MAIN_LIST, Effect, Field, Move, Result, Ruleset
from ledger.rules.shape import Fault, suggestion

Faults = Iterator[Fault]

_NEED_A_FIELD = {"gain", "spend", "lose", "mark", "clear", "take-form", "act-on-bond", "new-bond"}
_MODULE_OF = {
    "refresh": "traits",
    "produce": "inventory",
    "progress": "goals",
    "complete": "goals",
    **dict.fromkeys(("act-on-bond", "rewrite-bond", "new-bond", "swap-key"), "bonds"),
}


def check(rules: Ruleset) -> Faults:
    for table in ("fields", "moves", "tags", "items", "playbooks", "settings"):
        for name in getattr(rules, table):
            yield from _id(f"{table}.{name}", name)
    for kind, fields in rules.fields.items():
        for name, field in fields.items():
            yield from _id(f"fields.{kind}.{name}", name)
            yield from _field(f"fields.{kind}.{name}", field, fields)
    for name, move in rules.moves.items():
        yield from _move(f"moves.{name}", move, rules)
    yield from _procedures(rules)
    yield from _goods(rules)
    yield from _settings(rules)


def _id(key: str, name: str) -> Faults:
    plain = names.fold(name).translate(str.maketrans(".:@", "---"))
    if plain != name or not name or name.isdigit() or len(name) > limits.NAME:
        yield Fault(
            key, "an id is a short word in lower case, with hyphens", f"Write it like {plain or 'my-id'}."
        )


def _known(key: str, name: str, known: Collection[str], what: str) -> Faults:
    if name and name not in known:
        yield Fault(key, f"there is no {what} '{name}'", suggestion(name, known))


def _numbers(fields: dict[str, Field]) -> list[str]:
    """The fields that hold a plain number, and so can be added to."""
    return [name for name, f in fields.items() if f.type not in ("choice", "text") and not f.per]


def _field(key: str, field: Field, fields: dict[str, Field]) -> Faults:
    if field.type == "choice":
        if field.default not in field.levels:
            yield Fault(
                f"{key}.default", "a choice starts at one of its levels", "Give levels and a default."
            )
    elif field.type != "text" and isinstance(field.default, str):
        yield Fault(f"{key}.default", f"a {field.type} holds a number", "Give a whole number.")
    if not 0 <= field.boxes <= limits.BOXES:
        yield Fault(f"{key}.boxes", "that is not a number of boxes", f"Give 0 to {limits.BOXES}.")
    if field.min is not None and field.max is not None and field.min > field.max:
        yield Fault(f"{key}.min", "min is above max", "Swap them.")
    plain = [name for name in _numbers(fields) if not fields[name].sum_of and fields[name] is not field]
    for name in field.sum_of:
        yield from _known(f"{key}.sum_of", name, plain, "plain number field")
    yield from _known(f"{key}.lowers", field.lowers, plain, "plain number field")
    yield from _known(f"{key}.boxes_from", field.boxes_from, [*plain, "worn-armor", "containers"], "source")
    for rollover in field.rollover:
        yield from _known(f"{key}.rollover", rollover.gain, plain, "other number field")
        onward = fields.get(rollover.gain, field).rollover
        if rollover.gain in plain and any(fields.get(step.gain, Field()).rollover for step in onward):
            yield Fault(f"{key}.rollover", "rollovers chain too far", "Let one feed at most one other.")


def _move(key: str, move: Move, rules: Ruleset) -> Faults:
    fields = rules.fields["pc"]
    if move.stat:
        yield from _field_use(f"{key}.stat", move.stat, fields)
    for name in move.expects:
        yield from _known(f"{key}.expects", name, _numbers(fields), "field")
    if move.stake:
        for name in (move.stake.field, move.stake.carry_in, rules.rolls.xp if move.stake.xp else ""):
            yield from _known(f"{key}.stake", name, _numbers(fields), "field")
        if move.stake.per < 1:
            yield Fault(f"{key}.stake.per", "this must be 1 or more", "Give how much buys +1.")
    if move.goal:
        yield from _module(f"{key}.goal", "goals", rules)
    yield from _unique(f"{key}.modifiers", [modifier.id for modifier in move.modifiers])
    for modifier in move.modifiers:
        where = f"{key}.modifiers.{modifier.id}"
        for name in modifier.if_marked:
            yield from _known(f"{where}.if_marked", name, _numbers(fields), "field")
        yield from _effects(f"{where}.costs", modifier.costs, move, rules)
    for name, options in {MAIN_LIST: move.options, **move.lists}.items():
        where = f"{key}.{name if name == MAIN_LIST else 'lists.' + name}"
        yield from _unique(where, [option.id for option in options])
        for option in options:
            yield from _effects(f"{where}.{option.id}.effects", option.effects, move, rules, dice=True)
    yield from _effects(f"{key}.costs", move.costs, move, rules)
    yield from _results(f"{key}.results", move.results, move, rules)
    if move.against_pc:
        yield from _results(f"{key}.against_pc", move.against_pc, move, rules)


def _unique(key: str, ids: list[str]) -> Faults:
    for index, name in enumerate(ids):
        yield from _id(f"{key}.{name}", name)
        if name in ids[:index] or name == "none":
            yield Fault(f"{key}.{name}", "this id is already taken", "Give each an id of its own.")


def _results(key: str, results: dict[str, Result], move: Move, rules: Ruleset) -> Faults:
    allowed = ("always", "hit", *BANDS) if move.roll else ("always",)
    if move.roll and "hit" not in results:
        for band in ("7-9", "10+"):
            if band not in results:
                yield Fault(key, f"there is a gap in the bands: nothing for {band}", f'Add [{key}."{band}"].')
    for band, result in results.items():
        where = f"{key}.{band}"
        if band not in allowed:
            yield Fault(where, f"'{band}' is not a band of this move", f"Use {names.either(allowed)}.")
        if result.pick or result.all:
            yield from _list(f"{where}.pick", result.list, result.pick, move)
        if result.advanced and not rules.rolls.advanced:
            yield Fault(f"{where}.advanced", "no field marks advanced moves", "Name one in rolls.advanced.")
        yield from _effects(f"{where}.effects", result.effects, move, rules)
        yield from _effects(f"{where}.on_reveal", result.on_reveal, move, rules)
        if any(effect.do != "gain" or not effect.field for effect in result.on_reveal):
            yield Fault(f"{where}.on_reveal", "only a gain can wait", 'Use do = "gain" with a field.')


def _list(key: str, name: str, count: int, move: Move) -> Faults:
    options = move.options_in(name)
    if not options:
        yield Fault(key, f"the move has no list '{name}'", "Add options = [{ id = …, text = … }].")
    elif count < 0 or (count > len(options) and all(option.repeat == "never" for option in options)):
        yield Fault(key, f"can't pick {count} from {len(options)}", "Add options, or pick fewer.")


def _module(key: str, module: str, rules: Ruleset) -> Faults:
    if module not in rules.modules:
        yield Fault(key, f"this needs the {module} module", f'Add "{module}" to modules.')


def _field_use(key: str, name: str, fields: dict[str, Field]) -> Faults:
    family, _, member = name.partition(".")
    if not member:
        yield from _known(key, name, _numbers(fields), "number field")
    else:
        yield from _known(key, family, [n for n, field in fields.items() if field.per], "family of fields")


def _effects(key: str, effects: tuple[Effect, ...], move: Move, rules: Ruleset, dice: bool = False) -> Faults:
    for index, effect in enumerate(effects, 1):
        where = f"{key}[{index}]"
        fields = rules.fields["pc"]
        if effect.who != "self":
            fields = {name: f for sheet in reversed(rules.fields.values()) for name, f in sheet.items()}
        if effect.do == "take-form":
            families = [name for name, field in fields.items() if field.per == "name"]
            yield from _known(f"{where}.field", effect.field, families, "family of fields")
        elif effect.field:
            yield from _field_use(f"{where}.field", effect.field, fields)
        if effect.do in _NEED_A_FIELD and not (effect.field or effect.among):
            yield Fault(where, f"{effect.do} needs a field", 'Add field = "…".')
        groups = {"trait", "quality", *_numbers(fields), *(field.group for field in fields.values())}
        for name in effect.among:
            yield from _known(f"{where}.among", name, groups, "field or group")
        yield from _known(f"{where}.first", effect.first, _numbers(fields), "field")
        if effect.do in ("offer", "ask"):
            yield from _list(
                f"{where}.list", effect.list, effect.amount if isinstance(effect.amount, int) else 1, move
            )
        if effect.do in _MODULE_OF:
            yield from _module(where, _MODULE_OF[effect.do], rules)
        if effect.do in ("progress", "complete") and not move.goal:
            yield Fault(where, "the move works on no goal", "Add goal = true to the move.")
        if effect.do == "help" and move.target != "other-pc":
            yield Fault(where, "help needs someone to help", 'Add target = "other-pc" to the move.')
        if effect.do == "harm" and rules.harm.style != "clock":
            yield Fault(where, "this needs a harm clock", 'Set harm.style = "clock", or use mark.')
        if effect.do == "injuries":
            yield from _known(
                f"{where}.text", effect.text or "?", ("stable", "healed", "compensated"), "state"
            )
        if isinstance(effect.amount, str):
            yield from _dice(f"{where}.amount", effect.amount, dice)


def _dice(key: str, amount: str, allowed: bool) -> Faults:
    try:
        if parse_expression(amount).dice > 1 or not allowed:
            yield Fault(key, "only an option can roll, and only one die", "Give a number, or one like 1d6+1.")
    except Refusal:
        yield Fault(key, f"'{amount}' is neither a number nor a die", 'Write 2, or "1d6+1".')


def _procedures(rules: Ruleset) -> Faults:
    fields, harm, rolls = rules.fields["pc"], rules.harm, rules.rolls
    if rolls.miss_xp or rolls.highlight:
        yield from _known("rolls.xp", rolls.xp, _numbers(fields), "field")
    for key, name, per in (
        ("rolls.highlight", rolls.highlight, "stat"),
        ("rolls.advanced", rolls.advanced, "move"),
        ("harm.hx", harm.hx, "character"),
    ):
        yield from _known(key, name, [n for n, f in fields.items() if f.per == per], f"field per {per}")
    boxes = [name for name in _numbers(fields) if fields[name].type == "boxes"]
    for name in (*harm.order, *harm.by_name):
        yield from _known("harm.order", name, boxes, "boxes field")
    if harm.style == "boxes" and not harm.order:
        yield Fault("harm.order", "harm has no boxes to mark", "List the boxes fields in order.")
    if harm.style == "clock":
        yield from _known("harm.style", "harm", boxes, "boxes field")
    yield from _known(
        "harm.overflow", harm.overflow, [n for n, m in rules.moves.items() if m.options], "move"
    )
    for name in (rules.inventory.money, rules.inventory.supplies):
        yield from _known("inventory", name, _numbers(fields), "field")


def _goods(rules: Ruleset) -> Faults:
    fields = rules.fields["pc"]
    for name, item in rules.items.items():
        for tag in item.tags:
            yield from _known(f"items.{name}.tags", tag, rules.tags, "tag")
        yield from _known(f"items.{name}.grants", item.grants, _numbers(fields), "field")
        if min(item.load, item.cost, item.armor, item.gear, item.pack) < 0:
            yield Fault(f"items.{name}", "an item's numbers can't be negative", "Give 0 or more.")
    for name, playbook in rules.playbooks.items():
        for key, used, known in (
            ("set", playbook.set, fields),
            ("items", playbook.items, rules.items),
            ("moves", playbook.moves, rules.moves),
        ):
            for thing in used:
                yield from _known(f"playbooks.{name}.{key}", thing.partition(".")[0], known, "such thing as")


def _settings(rules: Ruleset) -> Faults:
    for name, setting in rules.settings.items():
        kinds = set()
        for path in setting.sets:
            kinds.add((type(settings.at_path(rules, path)), settings.words_at(rules, path)))
        kind, words = next(iter(kinds), (None, ()))
        if len(kinds) != 1 or not (kind in (int, bool) or words):
            yield Fault(
                f"settings.{name}.sets",
                "these paths must lead to one kind of number, switch or fixed word",
                'Give a path like "fields.pc.harm.boxes".',
            )
