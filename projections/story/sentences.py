"""Putting a passage together: its presenters' sentences and clauses, and then the turns that it brought."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from operator import attrgetter

from ledger.domain import ids, world
from ledger.domain.state import State
from projections.entries.lookup import Lookup
from projections.entries.presenter import Deed, Entrance, Passage
from projections.entries.sheets import added_up
from projections.story.highlights import Turn
from projections.words import wording
from projections.words.prose import Clause, Mention, Prose, closed, predicates, statement, together

_FATES = {"dead": "dies", "down": "goes down", "up": "is up again", "runs-out": "comes to a head"}
_RANK = attrgetter("rank")
_WHOSE = attrgetter("who.id")


def tell(
    names: Lookup, entry: int, deeds: Sequence[Deed], turns: Sequence[Turn] = (), entrance: Entrance = "new"
) -> Prose:
    """Return the chronicle's text for an entry's deeds, those that answer it, and the turns they brought."""
    passage = Passage(names, entry, deeds, [turn.subject for turn in turns if not turn.is_news], entrance)
    if deeds and (paragraph := deeds[0].paragraph(passage)) is not None:
        return paragraph
    told: Prose = []
    for sentence in chain(_sentences(passage), _turns(names.state, turns) if turns else ()):
        if sentence[0] == "someone":  # whom the players have not met
            sentence = ["Someone", *sentence[1:]]
        if world.PARTY_NAME in sentence:
            sentence = [sentence[0], *map(_mid_sentence, sentence[1:])]
        told += [" ", *closed(sentence)] if told else closed(sentence)
    return told


def _sentences(passage: Passage) -> Iterator[Prose]:
    one_of_each = sorted(passage.first.values(), key=_RANK)
    for deed in one_of_each:
        for clause, told in deed.joint_clauses(passage):
            passage.clauses.append(clause)
            passage.untold = [other for other in passage.untold if not any(other is one for one in told)]
    passage.clauses += filter(None, [deed.clause(passage) for deed in added_up(passage.untold)])
    for deed in one_of_each:
        yield from deed.sentences(passage)
    by_subject = [list(run) for _, run in groupby(passage.clauses, _WHOSE)]
    for _, alike in groupby(by_subject, _how_it_reads if by_subject[1:] else None):
        runs = list(alike)
        if runs[0][0].who:
            yield statement(passage.state, [run[0].who for run in runs], runs[0], each=True)
        else:
            yield from (clause.rest for run in runs for clause in run)
    yield from passage.closing


def _how_it_reads(run: list[Clause]) -> object:
    """Subjects whose runs read alike share a sentence."""
    return predicates(run) if run[0].who else run


def _mid_sentence(piece: str) -> str:
    is_the_party = isinstance(piece, Mention) and piece.id == ids.PARTY and piece == world.PARTY_NAME
    return Mention("the party", ids.PARTY) if is_the_party else piece


def _turns(state: State, turns: Sequence[Turn]) -> Iterator[Prose]:
    for kind, same in groupby(turns, lambda turn: turn.kind):
        if kind in _FATES:
            yield together(state, [Mention(state.name(t.subject), t.subject) for t in same], _FATES[kind])
            continue
        for turn in same:
            if goal := state.goals.get(turn.subject) if kind == "reached" else None:
                owner = Mention(state.name(goal.who), goal.who)
                yield [owner, "’s goal is reached: “", Mention(goal.root.text, goal.root.id), "”"]
            elif kind == "dated":
                yield [f"It is now {turn.text}"]
            elif turn.text:
                yield [wording.capital(" ".join(turn.text.split()))]
