"""Looking things up in a ruleset, and the GM's worksheet filled in from the live sheets."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct, structs, to_builtins

from ledger.domain import fields, names
from ledger.domain.errors import remedy
from ledger.domain.state import State
from ledger.mechanics.rules.adopting import with_written
from ledger.rulesets import settings
from ledger.rulesets.model import Ruleset

LISTS = ("moves", "items", "tags", "playbooks", "monsters", "spells", "fields")
_NAMED = 40  # of what new rules add to one table; more are only counted


class Topic(NamedTuple):
    """Something in the rules that can be looked up."""

    kind: Literal["list", "move", "item", "tag", "playbook", "monster", "spell", "group"]
    id: str


def find_topics(rules: Ruleset, typed: str) -> list[Topic]:
    """Return what the words name: usually one topic, but both where an item and a tag, say, share a name."""
    named = [(name, Topic("list", name)) for name in LISTS]
    named += [(name, Topic("move", key)) for key, move in rules.moves.items() for name in (key, move.name)]
    named += [
        (name, Topic("item", key)) for key, item in rules.items.items() for name in (key, item.name or key)
    ]
    named += [(key, Topic("tag", key)) for key in rules.tags]
    named += [(key, Topic("playbook", key)) for key in rules.playbooks]
    named += [(key, Topic("monster", key)) for key in rules.monsters]
    named += [
        (name, Topic("spell", key)) for key, one in rules.spells.items() for name in (key, one.called(key))
    ]
    named += [(group, Topic("group", group)) for group in dict(_grouped(rules)) if group]
    inside = (
        [topic for name, topic in named if names.fold(typed) in names.fold(name)] if typed.strip() else []
    )
    found = names.matches(typed, named) or list(dict.fromkeys(inside))
    return found or [names.match(typed, named, "move, item or tag", remedy("look-up", topic=""))]


def _grouped(rules: Ruleset) -> list[tuple[str, str]]:
    """Each move, item and monster, as its group and its id."""
    tables = (rules.moves, rules.items, rules.monsters)
    return [(part.group, key) for table in tables for key, part in table.items()]


def topic_data(rules: Ruleset, topic: Topic) -> dict[str, Any]:
    """Return a topic as data, for JSON."""
    data: Any
    if topic.kind == "list":
        data = {"ids": list(getattr(rules, topic.id))}
    elif topic.kind == "group":
        data = {"ids": [key for group, key in _grouped(rules) if group == topic.id]}
    else:
        data = to_builtins(structs.asdict(getattr(rules, f"{topic.kind}s")[topic.id]))
    return {"kind": topic.kind, "id": topic.id, **data}


class Opening(Struct):
    """A condition, who has it, and the GM's moves that it opens."""

    condition: str
    who: list[str]
    moves: tuple[str, ...]


def openings(state: State) -> list[Opening]:
    """Return the PCs' conditions that open moves to the GM, with who has each."""
    found = []
    for name, field in state.rules.fields["pc"].items():
        if field.gm_moves and (who := [c.name for c in state.active("pc") if fields.number(state, c, name)]):
            found.append(Opening(field.name or name, who, field.gm_moves))
    return found


def adoption(state: State, new: Ruleset) -> list[str]:
    """Return what adopting `new` would change, and what would become of the table's settings, a line each."""
    effective, kept = settings.carried_over(state.rules, state.settings, with_written(new, state.written))
    lines = []
    for part, was in structs.asdict(state.rules).items():
        lines += _changes(part, was, getattr(effective, part), depth=2 if part == "fields" else 1)
    for name, value in state.settings.items() if lines else ():
        lines.append(f"{'keeps' if name in kept else 'drops'} the setting {name}: {settings.shown(value)}")
    return lines


def _changes(path: str, was: Any, now: Any, depth: int) -> list[str]:
    if was == now:
        return []
    if was is None or now is None:
        return [f"{'adds' if was is None else 'removes'} {path}"]
    if isinstance(was, Struct) and depth:
        was, now = structs.asdict(was), structs.asdict(now)
    if isinstance(was, dict) and depth:
        if len(added := now.keys() - was.keys()) > _NAMED:
            kept = {key: part for key, part in now.items() if key not in added}
            return [*_changes(path, was, kept, depth), f"adds {len(added)} to {path}"]
        return [
            line
            for key in was | now
            for line in _changes(f"{path}.{key}", was.get(key), now.get(key), depth - 1)
        ]
    if isinstance(was, Struct):
        return [
            f"changes {path}: {', '.join(k for k, v in structs.asdict(was).items() if v != getattr(now, k))}"
        ]
    if isinstance(was, int | str) and "" not in (was, now) and max(len(str(was)), len(str(now))) < 40:
        return [f"changes {path}: {settings.shown(was)} → {settings.shown(now)}"]
    return [f"changes {path}"]
