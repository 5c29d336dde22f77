"""Questions, which the reading commands answer: `how much barter does snow have?`, `what's open`, `bryn`."""

from collections.abc import Iterator

from cli.prompt.reader import english
from cli.prompt.reader.chart import Chart
from cli.prompt.reader.deed import Meant, Said, deed, insist, meant
from cli.prompt.reader.mention import covered
from cli.prompt.reader.scale import CLEAR, GUESS, PLAIN, SLIGHT, STORY
from cli.prompt.reading import Command
from ledger.domain import ids, world

NOTES = ("log", "--kind", "note", "-n", "10")

_SCENE = ("log", "--kind", "scene", "-n", "1")
_ASKING = "how what who why which where when any anyone anything"
_ABOUT = "WHO|TOPIC|MOVE|FIELD|ITEM|PLAYBOOK|LESSON|SPELL|CLOCK"
_INVERTED = "do be can could should would will have"
_SUBJECTS = "i we you he she they it there someone that this the a"


def is_a_question(chart: Chart) -> bool:
    """Say whether a line asks something. One that it only reports is none: `ila asks: who rang?`"""
    words = [token for token in chart.tokens if token.kind not in ("flag", "mark", "pause")]
    words = words[1:] if words[1:] and words[0].means("so and ok hey wait sorry um") else words
    first, second, *_ = *words, chart.at(-1), chart.at(-1)
    if any(token.key in ("asks", "asked", "asking") for token in words[:4]) and not first.means(_ASKING):
        return False
    named = {one.first for one in chart.sure("WHO")}
    has_its_subject = second in named or second.means(_SUBJECTS) or second.key.startswith("any")
    is_an_order = first.key in ("do", "have", "r") and not second.means("i we you they")
    is_a_correction = any(token.key == "not" for token in words[2:])  # was ila, not bryn
    is_inverted = first.means(_INVERTED) and has_its_subject and not (is_an_order or is_a_correction)
    opens_like_one = first.means(_ASKING) and (first.key != "when" or second.means(_INVERTED))
    ends_like_one = chart.line.rstrip(" .!)").endswith("?") or (words and words[-1].key in ("who", "where"))
    return bool(ends_like_one or ((is_inverted or opens_like_one) and first not in named))


@deed(f"{_ABOUT}+", idle="ASKING LEFT BAND N PICK DENIAL", scattered=True, asked=True)
def _look(said: Said) -> Iterator[Meant]:
    """A line that is no question may still ask, with no other word: `bryn`, `bryn wealth`, `last roll`."""
    is_told_to = any(not one.start and one.first.key == one.first.stem for one in said.found("ASKING"))
    is_asked = is_a_question(said.chart) or (is_told_to and not said.found("N"))
    insist(len(said.places) == len(said.chart.tokens), "about" not in said.values("FIELD"))
    insist(all(one.cost < GUESS for one in said.picked), all(one.places for one in said["MOVE"]))
    insist(not (said["WHO"][2:] or said["FIELD"][1:] or said["MOVE"][1:]))
    for one in (one for one in said["MOVE FIELD ITEM LESSON"] if one.loose):  # where anything else will do
        insist(not said.chart.sure(one.kind), one.kind != "MOVE" or not said["TOPIC"])
        insist(said.has("have get") or said["TOPIC"] if one.kind == "ITEM" else not said["ITEM"])
    if not is_asked:
        insist(said.is_terse, not (said.found("N PICK") or said.picked[3:]))
        insist(all(one.value == "rolled" for one in said.found("FIX")))
        insist(not any(one.loose for one in said.picked[1:]))
    is_a_name = [one.kind for one in said.picked] in (["WHO"], ["CLOCK"])
    for answer, looked_at in _answers(said):
        unused = len(said.picked) - sum(map(bool, looked_at))
        yield answer.costing(STORY * unused + (0 if is_asked or is_a_name else PLAIN))


def _answers(said: Said) -> Iterator[tuple[Meant, tuple[object, ...]]]:
    """Yield each command that may answer, with those parts of the question that it looks at."""
    context, topics, (who, *others) = said.context, said.values("TOPIC"), said.values("WHO CLOCK") or [""]
    one = who if who and who != world.PARTY and not context.crowd(who)[1:] else ""
    name, rule, item = said.one("FIELD"), said.one("MOVE LESSON SPELL PLAYBOOK"), said.one("ITEM")
    field = context.field(who, name) if name and (one or who == world.PARTY) else None
    if field and bool(others) == (field.per == "character"):
        is_of_harm = name in map(said.rules.bound, ("hp", "harm")) and said.rules.harm.style != "points"
        verb = "why" if "why" in topics else "" if field.type == "boxes" or is_of_harm else "get"
        member = ids.member_field(name, others[0]) if others else name
        yield meant(verb, who, member) if verb else meant("sheet", who), (who, name, others, topics)
    if one:
        is_on_it = {"sheet", "find", "list threats", "list clocks"} & {*topics}
        yield meant("sheet", one).costing(SLIGHT * bool(name)), (one, is_on_it, item, name)
    elif who or name or "sheet" in topics:
        yield meant("sheet").costing(SLIGHT), (who, "sheet" in topics, name)
    if rule:
        yield meant("rules", rule).costing(CLEAR * bool(said["LESSON SPELL"])), (rule, topics, name)
    if item:
        answer = meant("rules", item) if "rules" in topics else meant("find", item.replace("-", " "))
        yield answer.costing(CLEAR * bool(one)), (item, topics)
    for topic in topics:
        is_last = "last" in topics and topic != "last"
        if topic == "rolls" or (topic == "last" and one):
            move = said.one("MOVE") if one or said.has("last who") else ""
            rolls = meant("rolls", one, "-n", "1", move=move)
            yield rolls.costing(-SLIGHT * bool(one or move)), (one, topic, move, is_last)
        elif topic in ("log", "last", "luck"):
            answer = meant("luck", one) if topic == "luck" else meant("log", one, "-n", "10")
            yield answer, (one, topic, is_last)
        elif topic == "scene" or (topic == "find" and not who):
            yield meant(*(_SCENE if topic == "scene" else NOTES)), (topic, is_last)
        elif topic not in ("sheet", "why", "find"):
            is_of_a_pc = topic == "status" and one and context.sheet(one).kind == "pc"
            has_happened = topic == "recap" and "log" in topics
            yield meant(*topic.split()).costing(2 * SLIGHT), (topic, is_of_a_pc, is_last, has_happened)


def search(chart: Chart) -> Command:
    """Return a search for the words of a question that name nothing, if it has any."""
    known = covered(chart.sure("TOPIC ASKING LEFT MOVE"))
    words = (token for at, token in enumerate(chart.tokens) if token.is_a_word and at not in known)
    wanted = [token.key for token in words if token.stem not in english.VAGUE]
    return ("find", *wanted) if wanted else ()
