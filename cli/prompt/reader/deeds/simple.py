"""The deeds that need no code. Each is a phrase in `english.toml`, with the command that it stands for."""

from collections.abc import Iterator
from functools import partial

from cli.prompt.reader import english
from cli.prompt.reader.chart import Chart, finders
from cli.prompt.reader.deed import Meant, Said, deed, meant
from cli.prompt.reader.mention import Mention
from cli.prompt.reader.scale import SLIGHT
from ledger.domain import world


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


@deed("SIMPLE")
def _simple(said: Said) -> Iterator[Meant]:
    """A verb's value may be the command's own words. A flag is left out if nothing fills it."""
    phrase = said["SIMPLE"][0]
    parts, words = list(phrase.parts), list[str]()
    for word in phrase.of.split():
        part = next((one for one in parts if one.kind in word.split("|")), None)
        if part:
            parts.remove(part)
            words += part.value.split() if not words else [part.number if word == "THROWN" else part.value]
        elif not word.isupper():
            words.append(word)
        elif words[-1].startswith("--"):
            words.pop()
    is_run_into = phrase.start - 1 in said.passed or (said.passed and phrase.part("COMING"))
    yield meant(*words).costing(-SLIGHT).unsure(is_run_into, words[0] == "retire" and phrase.part("TONIGHT"))
