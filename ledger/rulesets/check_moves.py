"""Checks on one move: its roll, its lists of options and its bands."""

import re
from collections import Counter
from functools import partial
from itertools import pairwise

from ledger.dice import bands
from ledger.domain import limits, names
from ledger.rulesets import check_formulas
from ledger.rulesets.check_effects import OFFERS, check_effects, check_list, check_member
from ledger.rulesets.checking import Context, Fault, Faults, good_id, known, not_negative
from ledger.rulesets.move import BEFORE_THE_ROLL, MAIN_LIST, Modifier, Move, Result, flattened

EFFECTS = 200
LEVELS = 6  # of one "+1 if" line: 1a to 1f

_RESERVED_LISTS = (MAIN_LIST, BEFORE_THE_ROLL)


def check_move(key: str, context: Context) -> Faults:
    """Yield the faults in the context's move."""
    move = context.move
    if len(move.effects) > EFFECTS:
        yield Fault(key, "the move has too many effects", f"Keep to {EFFECTS}.")
        return
    if not move.name.strip():
        yield Fault(f"{key}.name", "the move has no name", 'Give one: name = "…"')
    for name in move.expects:
        yield from context.pc.readable(f"{key}.expects", name)
    if move.picks_come_first:
        yield from check_list(f"{key}.choose_first", MAIN_LIST, move.choose_first, move)
    if move.due:
        yield from check_formulas.on_a_sheet(f"{key}.due", move.due, context.rules, "pc")
    yield from check_formulas.in_move(f"{key}.choose_most", move.choose_most, context)
    most = move.choose_most if isinstance(move.choose_most, int) else limits.LIST
    if most and most < move.choose_first:
        yield Fault(f"{key}.choose_most", "this must be at least choose_first", "Raise it, or leave it out.")
    if faults := list(check_bands(key, move.bands, move.misses) if move.bands else ()):
        yield from faults
        return
    yield from _roll(key, context)
    yield from check_swaps(f"{key}.swaps", move.swaps, context)
    yield from _modifiers(f"{key}.modifiers", context)
    yield from check_lists(key, context)
    yield from check_effects(f"{key}.costs", move.costs, context)
    yield from _results(f"{key}.results", move.results, context)
    if move.against_pc:
        yield from _results(f"{key}.against_pc", move.against_pc, context)


def _roll(key: str, context: Context) -> Faults:
    move, rules, pc = context.move, context.rules, context.pc
    for part in () if move.roll else ("stat", "stats", "modifiers", "stake", "dice", "bands", "high_is_bad"):
        if getattr(move, part):
            yield Fault(f"{key}.{part}", "the move has no roll to add it to", "Remove it, or roll = false.")
    if move.stat.partition(".")[0] in pc.fields and not re.search(r"[\s(]", move.stat):
        check = partial(check_member, sheet=pc, rules=rules) if "." in move.stat else pc.readable
        yield from check(f"{key}.stat", move.stat)
    elif move.stat:
        yield from check_formulas.in_move(f"{key}.stat", move.stat, context)
    for stat in move.stats:
        yield from pc.readable(f"{key}.stats", stat)
    if move.dice:
        yield from check_formulas.dice_in_move(f"{key}.dice", move.dice, context, is_the_roll=True)
    if stake := move.stake:
        if stake.most is not None:
            yield from check_formulas.in_move(f"{key}.stake.most", stake.most, context)
        yield from pc.payable(f"{key}.stake.field", stake.field)
        if stake.carry or stake.carry_in:
            yield from pc.payable(f"{key}.stake.carry_in", stake.carry_in)
        if stake.xp:
            yield from pc.changeable(f"{key}.stake.xp", rules.rolls.xp)
        if stake.per < 1:
            yield Fault(f"{key}.stake.per", "this must be 1 or more", "Give how much buys +1.")
        yield from not_negative(f"{key}.stake", stake, ("most", "xp"))


def check_bands(key: str, named: tuple[str, ...], misses: int) -> Faults:
    """Yield a fault unless every total falls in exactly one band, and some band is a hit."""
    ranges = [found for band in named if (found := bands.totals(band))]
    is_whole = len(ranges) == len(named) > 1 and ranges[0][0] is None and ranges[-1][1] is None
    follow_on = all(
        high is not None and low == high + 1 and (end is None or low <= end)
        for (_, high), (low, end) in pairwise(ranges)
    )
    if not (is_whole and follow_on):
        advice = 'List them from low to high, like ["3-", "4-5", "6+"].'
        yield Fault(f"{key}.bands", "these don't take each total once", advice)
    elif not 0 <= misses < len(named):
        yield Fault(f"{key}.misses", "that leaves no band for a hit", f"Give 1 to {len(named) - 1}.")


def check_swaps(key: str, swaps: dict[str, str], context: Context) -> Faults:
    """Yield a fault for each swap that doesn't name a rolled move, and a number to roll it with."""
    rolled = [name for name, move in context.rules.moves.items() if move.roll]
    for name, stat in swaps.items():
        yield from known(key, name, rolled, "rolled move called")
        yield from context.pc.readable(f"{key}.{name}", stat)


def _unique(key: str, ids: list[str]) -> Faults:
    for index, name in enumerate(ids):
        yield from good_id(f"{key}.{name}", name)
        if name in ids[:index] or name == "none":
            yield Fault(f"{key}.{name}", "this id is already taken", "Give each an id of its own.")


def _modifiers(key: str, context: Context) -> Faults:
    yield from _unique(key, [modifier.id for modifier in context.move.modifiers])
    level = 0
    for modifier in context.move.modifiers:
        where, level = f"{key}.{modifier.id}", level + 1 if modifier.instead else 1
        if level > LEVELS:
            yield Fault(f"{where}.instead", "the line has too many levels", f"Keep to {LEVELS}.")
        if modifier not in context.rules.rolls.modifiers:
            yield from check_modifier(where, modifier, context)


def check_modifier(key: str, modifier: Modifier, context: Context) -> Faults:
    """Yield the faults in one "+1 if" line."""
    if modifier.id[:1].isdigit():
        yield Fault(key, "this id would be read as a line's number", "Start it with a letter.")
    for part, listed in (("moves", modifier.moves), ("needs", modifier.needs)):
        for name in listed:
            yield from known(f"{key}.{part}", name, context.rules.moves, "move")
    for part, source in (("add", modifier.add), ("total", modifier.total), ("only_if", modifier.only_if)):
        if source:
            yield from check_formulas.in_move(f"{key}.{part}", source, context)
    yield from check_effects(f"{key}.costs", modifier.costs, context)


def check_lists(key: str, context: Context) -> Faults:
    """Yield the faults in the options of the context's move."""
    move = context.move
    for name in move.lists:
        yield from good_id(f"{key}.lists.{name}", name)
        if name in _RESERVED_LISTS:
            yield Fault(f"{key}.lists.{name}", "this name is reserved", "Call the list something else.")
    lists = [(f"{key}.{MAIN_LIST}", MAIN_LIST, move.options)]
    lists += [(f"{key}.lists.{name}", name, options) for name, options in move.lists.items()]
    for where, name, options in lists:
        yield from _unique(where, [option.id for option in options])
        for option in options:
            yield from check_effects(f"{where}.{option.id}.effects", option.effects, context)
            if option.shared and not (move.ends_session and name == MAIN_LIST and not move.roll):
                advice = "Use it in the options of a move that has ends_session and no roll."
                yield Fault(f"{where}.{option.id}.shared", "this is only for a session's end", advice)
            if sum(effect.rolls * effect.count for effect in flattened(option.effects)) > 1:
                yield Fault(f"{where}.{option.id}", "an option rolls only once", "Join the dice: 1d6+1d8")
            if any(effect.do in OFFERS and effect.list == name for effect in flattened(option.effects)):
                yield Fault(
                    f"{where}.{option.id}", "an option can't offer its own list", "Name another list."
                )


def _results(key: str, results: dict[str, Result], context: Context) -> Faults:
    move = context.move
    own = move.bands or bands.USUAL
    allowed = (
        ("always", "hit", *own, *([bands.BEST] if own == bands.USUAL else ())) if move.roll else ("always",)
    )
    for band in own if move.roll and "hit" not in results else ():
        if band not in results and not move.is_miss(band):
            yield Fault(key, f"there is a gap in the bands: nothing for {band}", f'Add results."{band}".')
    for band, result in results.items():
        where = f"{key}.{band}"
        if band not in allowed:
            yield Fault(where, f"'{band}' is not a band of this move", f"Use {names.either(allowed)}.")
        if result.advanced:
            yield from _advanced(f"{where}.advanced", band, context)
        yield from _picks(where, result, context)
        yield from check_effects(f"{where}.effects", result.effects, context)
        yield from check_effects(f"{where}.on_reveal", result.on_reveal, context)
        if any(e.do != "gain" or e.who != "self" or not e.field or "." in e.field for e in result.on_reveal):
            yield Fault(
                f"{where}.on_reveal", "only the roller's own gain can wait", 'Use do = "gain" with a field.'
            )
    yield from _offered_twice(key, move, results)


def _advanced(key: str, band: str, context: Context) -> Faults:
    if not context.rules.rolls.advanced:
        yield Fault(key, "no field marks advanced moves", "Name one in rolls.advanced.")
    elif band != "12+" or not context.move.results.get(band, Result()).advanced:
        yield Fault(key, "only a 12+ can be advanced", 'Set it in results."12+".')


def _picks(key: str, result: Result, context: Context) -> Faults:
    move = context.move
    if result.pick or result.all:
        yield from check_list(f"{key}.pick", result.list, result.pick, move)
    yield from check_formulas.in_move(f"{key}.pick", result.pick, context)
    most = max(result.pick, 0) if isinstance(result.pick, int) else limits.LIST
    if result.least is not None and not 0 <= result.least <= most:
        yield Fault(f"{key}.least", "this must lie between 0 and pick", "Give pick, the most, as well.")
    if result.among_chosen and not move.picks_come_first:
        yield Fault(
            f"{key}.among_chosen", "nothing is chosen before the roll", "Add choose_first to the move."
        )
    taken = (effect for one in move.options_in(result.list) for effect in flattened(one.effects))
    if result.all and any(e.among or e.who == "named" for e in taken):
        yield Fault(f"{key}.all", "an option that asks must be picked", "Use pick in place of all.")


def _offered_twice(key: str, move: Move, results: dict[str, Result]) -> Faults:
    """Yield a fault if one roll offers a list twice, since the two offers would share their picks."""
    twice = set()
    for band in (*move.all_bands(), bands.BEST):
        together = move.keys_at(band)
        offered: Counter[str] = Counter()
        for result in (results[name] for name in together if name in results):
            offered[result.list] += bool(result.pick) + result.all
            offered.update(effect.list for effect in result.effects if effect.do in OFFERS)
        twice |= {name for name, count in offered.items() if count > 1}
    for name in sorted(twice):
        yield Fault(key, f"one roll offers the list '{name}' twice", "Give each band its whole pick, once.")
