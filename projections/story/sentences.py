"""Putting a passage together: its presenters' sentences and clauses, and then the turns that it brought."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from ledger.domain.state import State
from ledger.mechanics.harm.events import BlowStruck
from projections.entries.lookup import Lookup
from projections.entries.presenter import Deed, Depth, Entrance, Passage
from projections.entries.sheets import added_up
from projections.story.highlights import Turn
from projections.words import wording
from projections.words.prose import Clause, Mention, Prose, closed, predicates, statement, together

_FATES = {"dead": "dies", "down": "goes down", "up": "is up again", "runs-out": "comes to a head"}
_RANK = attrgetter("rank")
_WHOSE = attrgetter("who.id")


def tell(
    names: Lookup,
    entry: int,
    deeds: Sequence[Deed],
    turns: Sequence[Turn] = (),
    entrance: Entrance = "new",
    depth: Depth = Depth.BOOKKEEPING,
    said: set[str] | None = None,
) -> Prose:
    """Return the chronicle's text for an entry's deeds, those that answer it, and the turns they brought."""
    fallen = [turn.subject for turn in turns if not turn.is_news]
    passage = Passage(names, entry, deeds, fallen, entrance, depth, said)
    if passage.deeds and (paragraph := passage.deeds[0].paragraph(passage)) is not None:
        return paragraph
    told: Prose = []
    subject = None
    for first, *rest in _sentences(passage, list(turns)):
        is_unnamed = type(first) is str or first == "someone"  # whom the players have not met
        rest = [_mid_sentence(piece) if piece[:4] == "The " else piece for piece in rest if piece]
        sentence = closed([wording.capital(first) if is_unnamed else first, *rest])
        if first is subject:
            sentence = by_pronoun(names.state, sentence)
        told += [" ", *sentence] if told else sentence
        subject = first if rest and rest[0] not in (", ", " and ") else None
    return told


def by_pronoun(state: State, prose: Prose) -> Prose:
    """Return a sentence about someone who has just been named, as `he` or `she` if their sheet says so."""
    sheet = state.characters.get(prose[0].id) if isinstance(prose[0], Mention) else None
    pronoun = str(sheet.values.get("pronouns", "")).partition("/")[0].lower() if sheet else ""
    return [pronoun.capitalize(), *prose[1:]] if pronoun in ("he", "she") and prose[1] == " " else prose


def _sentences(passage: Passage, turns: list[Turn]) -> Iterator[Prose]:
    one_of_each = sorted(passage.first.values(), key=_RANK)
    for deed in one_of_each:
        for clause, told in deed.joint_clauses(passage):
            passage.clauses.append(clause)
            passage.untold = [other for other in passage.untold if not any(other is one for one in told)]
    passage.clauses += filter(
        None, [deed.clause(passage) for deed in added_up(passage.untold, in_a_story=True)]
    )
    for deed in one_of_each:
        yield from deed.sentences(passage)
    if turns and passage.clauses and not passage.closing:
        last = passage.clauses[-1].who  # who takes 4 harm and dies
        fates = [turn for turn in turns if turn.kind in _FATES]
        if [turn.subject for turn in fates] == [last.id] and fates[0] is turns[0]:
            passage.clauses.append(Clause(last, _FATES[turns.pop(0).kind], []))
    by_subject = [list(run) for _, run in groupby(passage.clauses, _WHOSE)]
    for _, alike in groupby(by_subject, _how_it_reads if by_subject[1:] else None):
        runs = list(alike)
        if runs[0][0].who:
            yield statement(passage.state, [run[0].who for run in runs], runs[0], each=True)
        else:
            yield from (clause.rest for run in runs for clause in run)
    yield from passage.closing
    if turns:
        yield from _turns(passage, turns)


def _how_it_reads(run: list[Clause]) -> object:
    """Subjects whose runs read alike share a sentence."""
    return predicates(run) if run[0].who else run


def _mid_sentence(piece: str) -> str:
    return Mention(f"t{piece[1:]}", piece.id) if isinstance(piece, Mention) else piece


def _turns(passage: Passage, turns: Sequence[Turn]) -> Iterator[Prose]:
    state = passage.state
    for kind, same in groupby(turns, lambda turn: turn.kind):
        if kind in _FATES:
            fallen = [Mention(state.name(turn.subject), turn.subject) for turn in same]
            told = together(state, fallen, _FATES[kind])
            if fallen[1:] and fallen == [blow.who for blow in passage.all(BlowStruck)]:
                told = ["All of them" if fallen[2:] else "Both", " ", told[-1]]
            yield told
            continue
        for turn in same:
            if goal := state.goals.get(turn.subject) if kind == "reached" else None:
                owner = Mention(state.name(goal.who), goal.who)
                yield [owner, "’s goal is reached: “", Mention(goal.root.text, goal.root.id), "”"]
            elif kind == "dated":
                yield [f"It is now {turn.text}"]
            elif turn.text:
                whose = (
                    [Mention(state.name(turn.subject), turn.subject), ": "] if passage.is_only_story else []
                )
                yield [*whose, wording.capital(" ".join(turn.text.split()))]
