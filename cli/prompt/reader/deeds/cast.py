"""Someone or something new: `add pc Sister Agnes`, `new gang The Pale Riders, 3-harm`, `add 3 ghouls`."""

import re
from collections.abc import Iterator

from cli.prompt.reader import english
from cli.prompt.reader.deed import Meant, Said, deed, insist, meant
from cli.prompt.reader.scale import SLIGHT
from ledger.domain import world
from projections.words import nouns

_MEETING = {"meet", "introduce", "say hello to"}
_NEEDING_A_KIND = {"make", "start", "set up", "begin", "new", "enter"}


def _starting(said: Said, kind: str) -> Iterator[str]:
    """Yield the values that it starts with. For one who deals a fixed harm, `3-harm` is that."""
    rules = said.rules
    declared = world.fields_of(rules, kind) | rules.fields.get(kind, {})
    for one in said["STARTING"]:
        name = one.part("FIELD") or one.parts[0].of
        if name == rules.bound("harm") and rules.bound("weapon") in declared and one.parts[0].kind != "FIELD":
            name = rules.bound("weapon")
        name = "segments" if name in ("segment", "ticks") else name
        insist(name in declared and bool(one.part("LEVEL")) == bool(declared[name].levels))
        yield f"{name}={one.part('DICE', 'SIGNED', 'N', 'LEVEL', 'QUOTED')}"
    for count in said["COUNT OF"] if kind in world.COUNTDOWNS else ():
        *ticks, segments = (part.value for part in count.parts)
        yield from (f"segments={segments}", *(f"ticks={one}" for one in ticks if one != "0"))


def _check_the_name(said: Said, kind: str) -> None:
    """Insist that it is nobody's already, and that no name with capitals stands apart to be taken instead."""
    new = said["NEW"][0]
    is_known = any(one.places == new.places for one in said.chart.sure("WHO")) and not said["KIND"]
    insist(not (is_known or said.context.state.called(new.value) or re.fullmatch(r"\w+['’]s", new.value)))
    later = (one for one in said.found("NEW") if said.chart.at(one.start - 1).kind == "pause")
    has_a_rival = any(one.start > new.start and one.value.istitle() for one in later)
    insist(new.value != "list", not (new.value.islower() and has_a_rival))
    if kind in world.COUNTDOWNS:
        insist(not new.last.text.isdigit(), all(one.cost <= SLIGHT for one in said["ABOUT"]))


@deed("NEW ABOUT", "STARTING+", scattered=True)
@deed(
    "NEW KIND|ADD|NAMED+",
    "STARTING+ ABOUT COUNT|OF PLAYBOOK LIKE WHO SECRECY",
    "DESCRIBED SEGMENT SIGN",
    scattered=True,
)
def _add(said: Said) -> Iterator[Meant]:
    """`3 goblins` and `goblin x3` are copies. A described name in small letters may want capitals."""
    new, kinds, book = said["NEW"][0], {*said.values("KIND")}, said.one("PLAYBOOK")
    kind = next(iter(kinds), "pc" if book else "npc")
    _check_the_name(said, kind)
    insist(kinds <= {kind}, kind == "pc" or not book, all(one.end <= new.start for one in said["SECRECY"]))
    insist(all(one.follows("by for") and kind not in ("pc", "npc") for one in said["WHO"]))
    insist(said["KIND ADD NAMED"] or said["ABOUT"][0].first.stem in english.ARTICLES)
    values, counts = list(_starting(said, kind)), [] if kind in world.COUNTDOWNS else said["COUNT OF"]
    insist(world.is_a_creature(kind) or not counts, len({one.split("=")[0] for one in values}) == len(values))
    insist(all(one.kind == "COUNT" and (one.part("TIMES") or one.end <= new.start) for one in counts))
    name, copies = (nouns.one_of(new.value), counts[0].value) if counts else (new.value, "")
    verbs, is_led = {*said.values("ADD")} - (set() if kinds else _NEEDING_A_KIND), said["ADD NAMED"]
    is_a_label = not said.passed and any(not (one.first.lead or one.cost) for one in said["KIND"])
    is_announced = any((
        kinds and (is_led or is_a_label),
        said.has("new") and (kinds or said["NAMED"]),
        values and is_led,
        verbs and (copies or said["LIKE"]),
        verbs & _MEETING and name.istitle(),
    ))  # fmt: skip
    insist(is_announced or (name[0].isupper() and (said["NAMED ABOUT"] or values or verbs)))
    is_run_on = name.islower() and (said.passed or name.count(" ") > 1 + (kind in world.COUNTDOWNS))
    goes_on = any(at >= new.end for at in said.passed) or (said.passed[3:] and not said["ABOUT"])
    is_in_passing = (goes_on and not values) or (kind in ("pc", "npc") and " and " in name)
    listed = [one.value for one in said.also(new, "MONSTER") if not (one.cost or kinds or values)]
    may_want_capitals = name.islower() and said["ABOUT"] and not copies
    for spelt in dict.fromkeys((name.title() if may_want_capitals else name, name)):
        one = meant(
            *("add", kind, spelt),
            like=said.one("LIKE") or listed[:1],
            copies=copies,
            set=[*values, *(f"about={text}" for text in said.values("ABOUT"))],
            playbook=book,
            owner=said.one("WHO"),
            secret=bool(said["SECRECY"]),
        )
        yield one.costing(SLIGHT * spelt.islower()).unsure(not is_announced, is_run_on, is_in_passing)
