"""The deeds that need no code. Each is a phrase in `english.toml`, with the command that it stands for."""

from collections.abc import Iterator
from functools import partial

from cli.prompt.reader import english
from cli.prompt.reader.chart import Chart, finders
from cli.prompt.reader.deed import Meant, Said, deed, insist, meant, together
from cli.prompt.reader.mention import Mention
from cli.prompt.reader.scale import SLIGHT
from ledger.domain import names, world


def _of_type(wanted: str, kind: str, chart: Chart) -> Iterator[Mention]:
    """The fields of one type, on a PC's sheet or an NPC's."""
    rules = chart.context.rules
    declared = world.fields_of(rules, "npc") | rules.fields.get("npc", {}) | rules.fields["pc"]
    named = (one for one in chart.sure("FIELD") if one.value in declared)
    return (one._replace(kind=kind) for one in named if declared[one.value].type == wanted)


finders["STAT"] = partial(_of_type, "stat", "STAT")
finders["TEXT_FIELD"] = partial(_of_type, "text", "TEXT_FIELD")


@finders("SIMPLE")
def _phrases(chart: Chart) -> Iterator[Mention]:
    for phrase, command in english.DATA["deeds"].items():
        yield from (one._replace(of=command) for one in chart.fitting(phrase, "SIMPLE"))


@deed("SIMPLE", "SPELL|LESSON&")
def _simple(said: Said) -> Iterator[Meant]:
    """The name that ends a phrase may start a list: `osk learns alarm, light and sleep`."""
    phrase, more = said["SIMPLE"][0], said["SPELL LESSON"]
    insist(all(one.start >= phrase.end and one.follows("and ,") and phrase.part(one.kind) for one in more))
    for offer in (one for one in phrase.parts if one.kind == "OFFER"):
        insist(offer.of == names.fold(said.context.sheet(phrase.part("PC")).playbook))
    each = [_filled(phrase.of, [*first, *phrase.parts]) for first in ([], *([one] for one in more))]
    is_run_into = phrase.start - 1 in said.passed or (said.passed and phrase.part("COMING"))
    is_for_tonight = phrase.part("COMING") == "retire" and phrase.part("TONIGHT")
    yield together(each).costing(-SLIGHT).unsure(is_run_into, is_for_tonight)


def _filled(command: str, parts: list[Mention]) -> Meant:
    """A verb's value may be the command's own words. A flag is left out if nothing fills it."""
    words: list[str] = []
    for word in command.split():
        part = next((one for one in parts if one.kind in word.split("|")), None)
        if part:
            parts.remove(part)
            words += part.value.split() if not words else [part.number if word == "THROWN" else part.value]
        elif not word.isupper():
            words.append(word)
        elif words[-1].startswith("--"):
            words.pop()
    return meant(*words)
