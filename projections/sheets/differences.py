"""What differs between two states, sheet by sheet: the "before and after" of any entry or span."""

from collections.abc import Iterator, Mapping
from itertools import compress, filterfalse
from operator import is_not

from msgspec import Struct
from msgspec.structs import replace

from ledger.domain import fields, ids
from ledger.domain.state import Character, Goal, State
from ledger.mechanics.inventory import catalogue
from ledger.rulesets import settings
from ledger.rulesets.types import Value
from projections.words import wording


class Difference(Struct, omit_defaults=True):
    """One thing that differs. `before` or `after` is None where it was not there.

    Where its numbers would say little, as for a single box, it has `words`.
    """

    who: str
    what: str
    before: Value | None
    after: Value | None
    secret: bool = False
    words: str = ""

    @property
    def text(self) -> str:
        """Return it in a few words, without whose it is."""
        if self.words:
            return self.words
        was, now = (
            str(value).replace("-", "−") if isinstance(value, int) else value
            for value in (self.before, self.after)
        )
        if self.before is None and not (self.what and now not in ("", "1", "open")):
            return f"+ {self.what or 'added'}"
        if self.before is None:
            return f"+ {self.what} ({now})"
        if self.after is None:
            return f"− {self.what or 'gone'}"
        return f"{self.what} {was or 'none'} → {now or 'none'}".strip()


Facts = dict[str, tuple[str, Value]]
"""By a key that a rename leaves alone: a label and a value."""


def _sheet(state: State, character: Character | None, named_as: State) -> Facts:
    if character is None:
        return {}
    found: Facts = {
        "": ("", "retired" if character.retired else "in play"),
        " name": ("name", character.name),
    }
    for name in (*fields.every(state, character), *character.values):
        field = fields.define(state, character, name)
        if field and not (field.quiet and field.derive):
            label_state = named_as if ids.character_in(name) in named_as.characters else state
            found[name] = (wording.label(label_state, character, name), fields.value(state, character, name))
    if character.only_named and character.told_fate:
        found[" fate"] = (wording.FATES[character.told_fate], "")
    for key, trait in character.traits.items():
        found[f"trait {key}"] = (
            f"{wording.trait_kind(trait)} {trait.name}",
            ", ".join((wording.trait_size(trait), *trait.qualities)),
        )
    for key, held in character.items.items():
        left = catalogue.uses_left(state.rules, key, held)
        has_several = left is not None and (left > held.count or held.spent)
        found[f"item {key}"] = (
            held.item.name,
            wording.plural(left or 0, "use") if has_several else held.count,
        )
    stowed = (key for key, held in character.items.items() if held.stowed)
    found |= {f"stowed {key}": (f"stowed {character.items[key].item.name}", "") for key in stowed}
    for key, feature in character.features.items():
        name = (named_as if feature.subject in named_as.characters else state).feature_name(feature)
        found[f"line {key}"] = (f"{feature.kind} {name}", feature.text)
    found |= {f"injury {key}": (i.text, i.state) for key, i in character.injuries.items()}
    for aid in character.aid:
        found[f"aid {aid.entry}"] = (
            f"waiting {'help' if aid.amount > 0 else 'hindrance'} from {state.name(aid.by)}",
            wording.signed(aid.amount),
        )
    return found


def _goal(goal: Goal | None) -> Facts:
    if goal is None:
        return {}
    found: Facts = {need.id: (need.text, "done" if need.done else "open") for _, need in goal.root.walk("")}
    found[goal.root.id] = (f"goal {goal.root.text}", "given up" if goal.dropped else found[goal.root.id][1])
    return found | {"invested": ("invested", goal.invested), "progress": ("progress", goal.progress)}


def _campaign(state: State) -> Facts:
    found: Facts = {
        f"setting {name}": (name, settings.shown(settings.current(holder, name)))
        for name, holder in state.settable().items()
    }
    return found | {"rules": ("rules", f"{state.rules.name} v{state.rules.version}")}


def _compare(who: str, before: Facts, after: Facts) -> list[Difference]:
    found = []
    for key in before | after:
        was, now = (side[key][1] if key in side else None for side in (before, after))
        if was != now and {was, now} != {None, 0}:
            found.append(Difference(who, (after.get(key) or before[key])[0], was, now))
    return found


def _in_words(
    changed: list[Difference], state: State, was: Character, character: Character
) -> Iterator[Difference]:
    """A single box is marked or not: `now scared`, `no longer out of the fight`, `stubborn marked`."""
    flips = [one for one in changed if {one.before or 0, one.after or 0} == {0, 1}]
    every = fields.every(state, character).items() if flips else ()
    boxes = {wording.label(state, character, name): box for name, box in every if wording.is_one_box(box)}
    hp = state.rules.bound("hp")
    is_first_given = state.rules.harm.style == "boxes" and hp in character.values.keys() - was.values.keys()
    for one in changed:
        words = ""
        if one in flips and one.what in boxes:
            if wording.is_a_state(boxes[one.what], one.what):
                what = wording.FATES["down"] if one.what == "defeated" else one.what
                words = f"{'now' if one.after else 'no longer'} {what}"
            else:
                words = f"{one.what} {'marked' if one.after else 'cleared'}"
        elif one.what in wording.FATES.values() and "" in (one.before, one.after):
            words = f"{'no longer' if one.after is None else 'now'} {one.what}"
        elif is_first_given and one.what == wording.label(state, character, hp):  # a limit, so no healing
            words = f"{one.what} {one.after}, in place of the default {one.before}"
        yield replace(one, words=words)


def marked(found: list[Difference], seen: list[Difference]) -> list[Difference]:
    """Return the GM's differences, with those marked that are not among the players'."""
    return [replace(difference, secret=difference not in seen) for difference in found]


def _replaced(before: Mapping[str, object], after: Mapping[str, object]) -> Iterator[str]:
    """The keys whose records are not the very same. Of thousands, they are one or two."""
    yield from compress(before, map(is_not, before.values(), map(after.get, before)))
    yield from filterfalse(before.__contains__, after)


def between(before: State, after: State) -> list[Difference]:
    """Return all that differs in the sheets, the goals, the calendar and the rules."""
    found: list[Difference] = []
    for who in _replaced(before.characters, after.characters):
        was, now = before.characters.get(who), after.characters.get(who)
        if was != now and (was or who != ids.PARTY):
            if (
                was and now and was.only_named != now.only_named
            ):  # a default that comes to be known is no news
                was, now = replace(was, only_named=True, told_fate=None), replace(now, only_named=True)
            name = after.name(who) if now else before.name(who)
            changed = _compare(name, _sheet(before, was, after), _sheet(after, now, after))
            found += _in_words(changed, after, was, now) if was and now else changed[:1]
    for key in _replaced(before.goals, after.goals):
        old, new = before.goals.get(key), after.goals.get(key)
        if old != new:
            changed = _compare(
                (after if new else before).name((new or before.goals[key]).who), _goal(old), _goal(new)
            )
            found += changed if old and new else changed[:1]
    if before.calendar != after.calendar:
        found.append(Difference("", "time", str(before.calendar) or None, str(after.calendar) or None))
    if before.rules is not after.rules and before.title:
        found += _compare("", _campaign(before), _campaign(after))
    return found
