"""Checks that a well-shaped ruleset makes sense. The engine may assume whatever is checked here."""

from ledger import limits, names
from ledger.rules import settings
from ledger.rules.check_effects import Context
from ledger.rules.check_fields import check_sheet, fits
from ledger.rules.check_moves import check_move
from ledger.rules.model import Playbook, Ruleset
from ledger.rules.naming import Faults, Sheet, good_id, known, needs_module, not_negative
from ledger.rules.shape import Fault

_WORD_SETTINGS = ("ends", "stacking", "target", "slot")  # the others change what a sheet's values mean


def check(rules: Ruleset) -> Faults:
    if not rules.name.strip():
        yield Fault("name", "the game has no name", 'Give one: name = "…"')
    yield from known("fields", "pc", rules.fields, "kind of character called")
    for table in ("fields", "moves", "tags", "items", "playbooks", "settings"):
        for name in getattr(rules, table):
            yield from good_id(f"{table}.{name}", name, signed=table == "tags")
    for kind, fields in rules.fields.items():
        yield from check_sheet(f"fields.{kind}", Sheet(fields))
    pc = Sheet(rules.fields.get("pc", {}))
    anyone = Sheet({name: f for sheet in reversed(rules.fields.values()) for name, f in sheet.items()})
    for name, move in rules.moves.items():
        yield from check_move(f"moves.{name}", Context(move, rules, pc, anyone))
    yield from _rolls(rules, pc)
    yield from _harm(rules, pc)
    yield from _goods(rules, pc, anyone)
    for name, playbook in rules.playbooks.items():
        yield from _playbook(f"playbooks.{name}", playbook, rules, pc)
    yield from _settings(rules)


def _family(key: str, name: str, per: str, pc: Sheet, *types: str) -> Faults:
    if name:
        found = [n for n, field in pc.families.items() if field.per == per and field.type in types]
        yield from known(key, name, found, f'{types[0]} field with per = "{per}" called')


def _rolls(rules: Ruleset, pc: Sheet) -> Faults:
    rolls = rules.rolls
    if rolls.miss_xp or rolls.highlight or rolls.xp.partition(".")[0] in pc.fields:
        yield from pc.changeable("rolls.xp", rolls.xp)
    yield from not_negative("rolls", rolls, ("miss_xp", "cap"))
    yield from _family("rolls.highlight", rolls.highlight, "stat", pc, "boxes")
    yield from _family("rolls.advanced", rolls.advanced, "move", pc, "boxes")


def _harm(rules: Ruleset, pc: Sheet) -> Faults:
    harm = rules.harm
    yield from not_negative("harm", harm, ("soak_limit", "numbers_cap", "danger"))
    yield from _family("harm.hx", harm.hx, "character", pc, "stat", "counter")
    for part in ("order", "by_name"):
        for name in getattr(harm, part):
            yield from pc.number(f"harm.{part}", name, pc.boxes, "a set of boxes that can be marked")
    for name in harm.soak_fields:
        yield from known("harm.soak_fields", name, pc.groups, "field or group")
    for part in ("soaks", "npc_soaks"):
        for name in getattr(harm, part):
            yield from good_id(f"harm.{part}.{name}", name)
    for kind in harm.tables:
        yield from known("harm.tables", kind, rules.fields, "kind of character called")
    if harm.overflow:
        with_options = [name for name, move in rules.moves.items() if move.options]
        yield from known("harm.overflow", harm.overflow, with_options, "move with options called")
    if harm.style == "boxes" and not harm.order:
        yield Fault("harm.order", "harm has no boxes to mark", "List the boxes fields in order.")
    if harm.style == "clock" and "harm" not in pc.boxes:
        yield Fault(
            "harm.style", "a PC has no clock", 'Add harm = { type = "boxes", boxes = 6 } to fields.pc.'
        )
    if harm.style == "clock" and "stabilized" in pc.fields:
        yield from pc.changeable("fields.pc.stabilized", "stabilized")


def _goods(rules: Ruleset, pc: Sheet, anyone: Sheet) -> Faults:
    for part in ("money", "supplies"):
        if name := getattr(rules.inventory, part):
            yield from pc.payable(f"inventory.{part}", name)
    for name, tag in rules.tags.items():
        yield from not_negative(f"tags.{name}", tag, ("pierces", "cost"))
        for part in ("only_with", "unless", "needs_item"):
            if other := getattr(tag, part):
                yield from known(f"tags.{name}.{part}", other, rules.tags, "tag")
        if tag.on_target:
            yield from anyone.readable(f"tags.{name}.on_target", name)
    for name, item in rules.items.items():
        yield from not_negative(f"items.{name}", item, ("load", "cost", "armor", "gear", "pack"))
        for other in item.tags:
            yield from known(f"items.{name}.tags", other, rules.tags, "tag")
        if item.grants:
            yield from pc.changeable(f"items.{name}.grants", item.grants)


def _playbook(key: str, playbook: Playbook, rules: Ruleset, pc: Sheet) -> Faults:
    for name, value in playbook.set.items():
        family, _, member = name.partition(".")
        settable = [
            n for n, field in pc.fields.items() if not field.derive and bool(field.per) == bool(member)
        ]
        yield from known(f"{key}.set", family, settable, "field to set called")
        if family in settable and not fits(pc.fields[family], value):
            yield Fault(f"{key}.set.{name}", f"the field can't be {value}", "Give a value within its range.")
    for name in playbook.items:
        yield from known(f"{key}.items", name, rules.items, "item")
    for name in playbook.moves:
        learned = [n for n, move in rules.moves.items() if move.learned]
        yield from known(f"{key}.moves", name, learned, "move with learned = true called")
    for index, trait in enumerate(playbook.traits, 1):
        if not (1 <= trait.boxes <= limits.BOXES and names.fold(trait.name)):
            yield Fault(
                f"{key}.traits[{index}]", "that is no trait", f"Give a name and 1 to {limits.BOXES} boxes."
            )
    for part, module in (("traits", "traits"), ("items", "inventory"), ("keys", "bonds")):
        if getattr(playbook, part):
            yield from needs_module(f"{key}.{part}", module, rules)


def _settings(rules: Ruleset) -> Faults:
    for name, setting in rules.settings.items():
        kinds = {
            (type(settings.at_path(rules, path)), settings.words_at(rules, path)) for path in setting.sets
        }
        kind, words = next(iter(kinds), (None, ()))
        worded = words and all(path.rpartition(".")[2] in _WORD_SETTINGS for path in setting.sets)
        if len(kinds) != 1 or not (kind in (int, bool) or worded) or "version" in setting.sets:
            yield Fault(
                f"settings.{name}.sets",
                f"these paths must all lead to numbers, to switches or to {names.either(_WORD_SETTINGS)}",
                'Give a path like "fields.pc.harm.boxes".',
            )
