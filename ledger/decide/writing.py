"""A custom move or a love letter, made at the table with no file."""

import re

from msgspec.structs import replace

from ledger import limits, names
from ledger.commands import Learn, WriteMove
from ledger.decide import house
from ledger.decide.draft import Draft, decides
from ledger.errors import Refusal, give, remedy
from ledger.events import MoveWritten
from ledger.rules.move import Move, Option, Result


def _id_of(name: str) -> str:
    return "-".join(re.findall(r"\w+", names.fold(name)))


def _options(texts: tuple[str, ...]) -> tuple[Option, ...]:
    """Each goes by as few of its first words as tell it from the others."""
    words = [_id_of(text).split("-") for text in texts]
    found = []
    for number, (text, own) in enumerate(zip(texts, words, strict=True), 1):
        starts = (own[:count] for count in range(1, 5))
        start = next((s for s in starts if sum(other[: len(s)] == s for other in words) == 1), [])
        key = "-".join(start)
        is_usable = key not in ("", "none") and not key.isdigit() and len(key) <= limits.NAME
        found.append(Option(id=key if is_usable else f"option-{number}", text=text))
    return tuple(found)


def _counts(command: WriteMove) -> list[int]:
    """For a strong hit, a weak hit and a miss. Options with no counts are picked once on any hit."""
    typed = command.counts.split(",") if command.counts else ["1", "1"] if command.options else []
    if len(typed) > 3:
        raise Refusal("too-many-counts", "A move has three results.", give("counts", "2,1,0"))
    return [*(limits.integer(count, "A number of picks") for count in typed), 0, 0, 0][:3]


def _results(draft: Draft, command: WriteMove) -> dict[str, Result]:
    rules = draft.rules.rolls
    texts = (command.strong, command.weak, command.miss)
    strong, weak, miss = (
        Result(text=t, pick=count) for t, count in zip(texts, _counts(command), strict=True)
    )
    misses, (*weak_hits, best) = rules.bands[: rules.misses], rules.bands[rules.misses :]
    return dict.fromkeys(misses, miss) | dict.fromkeys(weak_hits, weak) | {best: strong}


@decides(WriteMove)
def write_move(draft: Draft, command: WriteMove) -> WriteMove:
    rules, name = draft.rules, names.checked_name(command.text, "move")
    key, who = _id_of(name), draft.in_play(command.who)
    if key in rules.moves:
        template = "{game} has a move called {move}."
        raise Refusal(
            "name-taken",
            template,
            "Choose another name, or fix the entry that wrote it.",
            game=rules.name,
            move=name,
        )
    numbers = [stat for stat, field in rules.fields["pc"].items() if not (field.holds_words or field.per)]
    stats = [stat for stat in numbers if rules.fields["pc"][stat].type == "stat"]
    typed = [word.strip().removeprefix("+") for word in command.stat.split(",") if word.strip()]
    offered = tuple(
        names.match_id(
            word,
            stats if names.matches(word, zip(stats, stats, strict=True)) else numbers,
            "stat",
            remedy("look-up", topic="fields"),
        )
        for word in typed
    )
    move = Move(
        name=name,
        when=command.when,
        group="custom",
        stat=offered[0] if len(offered) == 1 else "",
        stats=offered if offered[1:] else (),
        options=_options(command.options),
        results=_results(draft, command),
        learned=bool(who),
    )
    written = replace(rules, moves=rules.moves | {key: move})
    house.stay_sound(rules, written, "That move can't be played", "Change it and try again.")
    draft.emit(MoveWritten(key, move))
    if who:
        draft.do(Learn(who, key))
    return replace(command, text=name, stat=",".join(offered))
