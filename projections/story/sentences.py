"""An entry and its answers as sentences: who did what, what they chose, and what came of it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, filterfalse, groupby
from operator import attrgetter
from typing import Literal

from ledger.domain import ids, world
from ledger.domain.state import State
from ledger.mechanics import kinds
from ledger.mechanics.characters.events import CharacterAdded, CharacterRetired
from ledger.mechanics.dice import DiceRolled
from ledger.mechanics.harm.events import BlowStruck, HarmSuffered
from ledger.mechanics.moves.events import ChoiceOpened, HelpGiven, MoveMade, OptionPicked
from ledger.mechanics.rules.adopting import RulesetAdopted
from ledger.mechanics.sheets.events import FeatureWritten, FieldChanged
from projections.entries.deeds import BOOKKEEPING, Deed, Mention
from projections.story.consequences import clauses, description
from projections.story.highlights import Turn
from projections.story.prose import (
    Clause,
    MoveName,
    Prose,
    closed,
    listed,
    named,
    predicates,
    quoted,
    statement,
)
from projections.words import wording

_RESULTS = {
    "miss": ("misses", "comes up short"),
    "weak": ("gets a weak hit", "scrapes a weak hit"),
    "strong": ("gets a strong hit", "lands a strong hit"),
    "best": ("outdoes every hope", "gets the best of hits"),
}
_MECHANICAL = ("hold", "forward", "ongoing")
_SELF_EVIDENT = ("mark", "clear", "refresh", "injuries", "act-on-bond", "rewrite-bond", "new-bond")
"""An option that does only these is told by its consequences."""

_IN_NO_CLAUSE = kinds(MoveMade, BlowStruck, HarmSuffered) | BOOKKEEPING
"""The first three have sentences of their own."""

_WITH_RESULTS = kinds(MoveMade, OptionPicked, HarmSuffered)
_WHOSE = attrgetter("who.id")

_ARRIVALS = {
    "clock": "A clock starts to run: ",
    "place": "There is a place called ",
    "faction": "A faction is at work: ",
    "threat": "A threat looms: ",
    "front": "A threat looms: ",
}
_FATES = {
    "dead": "dies",
    "down": "goes down",
    "up": "is up again",
    "runs-out": "comes to a head",
}


Entrance = Literal["new", "unmasked", "described"]
"""Of a character. One who is not new had a part before, as someone unknown or by name alone."""


def tell(
    state: State,
    number: int,
    deeds: Sequence[Deed],
    turns: Sequence[Turn] = (),
    *,
    entrance: Entrance = "new",
) -> Prose:
    """An entry, with those that answer it, and the turns that they brought."""
    fallen = [turn.subject for turn in turns if not turn.is_news] if turns else []
    if fallen:  # their fall has been told
        deeds = [d for d in deeds if not (isinstance(d.event, CharacterRetired) and d.who.id in fallen)]
    telling = _Telling(state, number, deeds, fallen)
    told: Prose = []
    for sentence in chain(telling.sentences(entrance), _turns(state, turns) if turns else ()):
        if sentence[0] == "someone":  # whom the players have not met
            sentence = ["Someone", *sentence[1:]]
        if world.PARTY_NAME in sentence:
            sentence = [sentence[0], *map(_mid_sentence, sentence[1:])]
        told += [" ", *closed(sentence)] if told else closed(sentence)
    return told


def _mid_sentence(piece: str) -> str:
    is_the_party = isinstance(piece, Mention) and piece.id == ids.PARTY and piece == world.PARTY_NAME
    return Mention("the party", ids.PARTY) if is_the_party else piece


def _turns(state: State, turns: Sequence[Turn]) -> Iterator[Prose]:
    for kind, same in groupby(turns, lambda turn: turn.kind):
        if kind in _FATES:
            subjects = [Mention(state.name(turn.subject), turn.subject) for turn in same]
            yield _shared(state, subjects, _FATES[kind])
            continue
        for turn in same:
            if goal := state.goals.get(turn.subject) if kind == "reached" else None:
                owner = Mention(state.name(goal.who), goal.who)
                yield [owner, "’s goal is reached: “", Mention(goal.root.text, goal.root.id), "”"]
            elif kind == "dated":
                yield [f"It is now {turn.text}"]
            elif turn.text:
                yield [wording.capital(" ".join(turn.text.split()))]


def _shared(state: State, subjects: Sequence[Mention], verb: str, *rest: str) -> Prose:
    return statement(state, subjects, [Clause(subjects[0], verb, list(rest))])


class _Telling:
    def __init__(self, state: State, number: int, deeds: Sequence[Deed], fallen: Sequence[str]) -> None:
        self.state = state
        self.fallen = fallen
        self.number = number
        self.deeds: list[Deed] = []
        self.first: dict[type, Deed] = {}
        self.consequences: list[Deed] = []
        for deed in deeds:
            if not (type(event := deed.event) is HarmSuffered and event.by_hand):
                self.deeds.append(deed)
                self.first.setdefault(type(event), deed)
                if type(event) not in _IN_NO_CLAUSE:
                    self.consequences.append(deed)

    def sentences(self, entrance: Entrance) -> Iterator[Prose]:
        first = self.first
        if RulesetAdopted not in first and (added := first.get(CharacterAdded)):
            yield from self._arrival(added, entrance)
            return
        said = self._clauses() if self.consequences else []
        blows, hurts = self._blows() if BlowStruck in first or HarmSuffered in first else ([], [])
        results = [list(run) for _, run in groupby(_with_harm_first(hurts, said), _WHOSE)]
        choices = self._choices(has_results=bool(said)) if OptionPicked in first else {}
        if made := first.get(MoveMade):
            sentence = self._move(made)
            if own := choices.pop(made.who, None):
                sentence += [", choosing ", *own]
            comes_next = not choices and BlowStruck not in first and HarmSuffered not in first
            if comes_next and results and results[0][0].who.id == made.who.id and len(self._movers()) == 1:
                sentence += [", then ", *predicates(results.pop(0))]
            yield sentence
        for chooser, options in choices.items():
            subject = chooser if isinstance(chooser, Mention) else Mention(chooser, "")
            yield [chooser, *_shared(self.state, [subject], "chooses", *options)[1:]]
        yield from blows
        for _, alike in groupby(results, _how_it_reads if results[1:] else None):
            runs = list(alike)
            if runs[0][0].who:
                yield statement(self.state, [run[0].who for run in runs], runs[0], each=True)
            else:
                yield from (clause.rest for run in runs for clause in run)
        if HarmSuffered in first:
            harms = (deed.event for deed in self.deeds if isinstance(deed.event, HarmSuffered))
            yield from ([outcome] for outcome in dict.fromkeys(map(wording.harm_outcome, harms)) if outcome)

    def _clauses(self) -> list[Clause]:
        told = self.consequences
        if not _WITH_RESULTS.isdisjoint(self.first):
            told = list(filterfalse(self._is_mechanics, told))
        return clauses(self.state, told, self.deeds, self.fallen)

    def _movers(self) -> list[Mention]:
        return [deed.who for deed in self.deeds if isinstance(deed.event, MoveMade)]

    def _arrival(self, deed: Deed, entrance: Entrance) -> Iterator[Prose]:
        added, who = deed.event, deed.who
        assert isinstance(added, CharacterAdded)
        everyone = [other.who for other in self.deeds if isinstance(other.event, CharacterAdded)]
        story = f"the story as {added.name}" if added.name != who and not everyone[1:] else "the story"
        if entrance == "described":
            yield ["More comes out about ", *named(everyone)]
        elif added.kind in _ARRIVALS:
            yield [_ARRIVALS[added.kind], *named(everyone)]
        elif entrance == "unmasked":
            yield _shared(self.state, everyone, "is unmasked")
        elif added.kind == "pc" and added.playbook and not everyone[1:]:
            yield [who, f" the {re.sub('(?i)^the ', '', added.playbook)} joins {story}"]
        else:
            yield _shared(self.state, everyone, "joins" if added.kind == "pc" else "enters", story)
        descriptions = (other for other in self.deeds if other.is_a_description and other.who.id == who.id)
        yield from filter(None, map(description, descriptions))

    def _move(self, deed: Deed) -> Prose:
        made, who = deed.event, deed.who
        assert isinstance(made, MoveMade)
        kept, given = self.first.get(FeatureWritten), self.first.get(HelpGiven)
        is_told_later = kept is not None and kept.what == deed.what
        about = [f" ({quoted(deed.what)})"] if deed.what and not is_told_later else []
        if not made.roll and given and isinstance(given.event, HelpGiven):
            verb = " steps in to help " if given.event.aid.amount > 0 else " gets in the way of "
            return [who, verb, given.who, *about]
        if not made.roll and made.once:
            return [
                who,
                " looks back on the session",
                *([" with ", deed.other] if deed.other else []),
                *about,
            ]
        what = [MoveName(made.name), *([" on ", deed.other] if deed.other else []), *about]
        if not made.roll:
            return _shared(self.state, self._movers(), "makes the move", *what)
        aid = _aid(deed)
        scale = made.roll.scale
        high_is_good = not (scale.high_is_bad or self.state.rules.answers_a_blow(made.move))
        result = (
            _RESULTS[scale.tone(made.roll.band)][self.number % 2]
            if high_is_good and made.roll.band
            else f"gets {made.roll.total}"
        )
        return [who, " rolls ", *what, " and", *aid, ", " if aid else " ", result]

    def _choices(self, *, has_results: bool) -> dict[str, Prose]:
        """What was picked, by the name or the title of whoever picked it."""
        opened = {deed.event.offer.list: deed for deed in self.deeds if isinstance(deed.event, ChoiceOpened)}
        options: dict[str, Counter[str]] = {}
        for deed in self.deeds:
            if not isinstance(pick := deed.event, OptionPicked):
                continue
            chooser: str = deed.who
            if (opening := opened.get(pick.list)) and isinstance(choice := opening.event, ChoiceOpened):
                if has_results and self._is_self_evident(choice.move, pick):
                    continue
                if choice.offer.reply or choice.offer.by == "target":
                    chooser = opening.other or "The other side"
                elif choice.offer.by:
                    chooser = f"The {choice.offer.by}"
            options.setdefault(chooser, Counter())[quoted(deed.what)] += 1
        return {
            chooser: listed([[text + _so_often(count)] for text, count in picks.items()])
            for chooser, picks in options.items()
        }

    def _is_self_evident(self, name: str, pick: OptionPicked) -> bool:
        move = self.state.rules.moves.get(name)
        options = move.options_in(pick.list) if move else ()
        effects = [effect.do for option in options if option.id == pick.option for effect in option.effects]
        return bool(effects) and all(effect in _SELF_EVIDENT for effect in effects)

    def _blows(self) -> tuple[list[Prose], list[Clause]]:
        """A sentence for each attacker, and a clause for any harm taken that those leave unsaid."""
        blows = [(deed, deed.event) for deed in self.deeds if isinstance(deed.event, BlowStruck)]
        harms = [(deed, deed.event) for deed in self.deeds if isinstance(deed.event, HarmSuffered)]
        struck = [(deed, blow) for deed, blow in blows if blow.by]
        if blows and not (struck or harms):
            return [], [Clause(deed.who, "faces", [f"{blow.harm} harm"]) for deed, blow in blows]
        amounts = {blow.harm for _, blow in struck} | {harm.harm for _, harm in harms}
        is_one_blow = len(struck) == 1 and len(harms) < 2
        sentences = []
        for _, same in groupby(struck, lambda pair: pair[1].by):
            (deed, blow), *others = same
            victims = named([hit.who for hit, _ in ((deed, blow), *others)])
            rest = [*victims, f" with {wording.thing(deed.what, article='the')}" if deed.what else ""]
            if is_one_blow or len(amounts) == 1:
                rest.append(f" for {blow.harm or 'no'} harm{' each' if others else ''}")
            if is_one_blow and len(amounts) > 1:
                rest.append(f"; {harms[0][1].harm or 'none'} of it gets through")
            verb = "together hit" if deed.allies else "hits"
            sentences.append(_shared(self.state, [deed.other, *deed.allies], verb, *rest))
        if struck and (is_one_blow or len(amounts) == 1):
            return sentences, []
        hurts = []
        for deed, harm in harms:
            source = [" from ", deed.other] if deed.other and not struck else []
            hurts.append(Clause(deed.who, "takes", [f"{harm.harm or 'no'} harm", *source]))
        return sentences, hurts

    def _is_mechanics(self, deed: Deed) -> bool:
        """The holds and bonuses that a move leaves, and harm that the sentence has told already."""
        event, field = deed.event, deed.field
        if not isinstance(event, FieldChanged):
            return isinstance(event, DiceRolled)
        is_a_bonus = field is not None and (field.type in _MECHANICAL or field.group == "bonus")
        return is_a_bonus or (
            HarmSuffered in self.first and event.field in map(self.state.rules.bound, ("harm", "hp"))
        )


def _aid(roll: Deed) -> Prose:
    helpers: list[Prose] = []
    hinderers: list[Prose] = []
    for reason in roll.reasons:
        if reason.by and reason.amount:
            (helpers if reason.amount > 0 else hinderers).append([reason.by])
    return [
        *([", with help from ", *listed(helpers)] if helpers else ()),
        *([", hindered by ", *listed(hinderers)] if hinderers else ()),
    ]


def _how_it_reads(run: list[Clause]) -> object:
    """Subjects whose runs read alike share a sentence."""
    return predicates(run) if run[0].who else run


def _with_harm_first(hurts: list[Clause], said: list[Clause]) -> list[Clause]:
    """Each victim's harm, and then what it did to them; and then the rest."""
    if not hurts:
        return said
    ranks = {who: rank for rank, who in enumerate(dict.fromkeys(hurt.who.id for hurt in hurts))}
    return sorted([*hurts, *said], key=lambda clause: ranks.get(clause.who.id, len(ranks)))


def _so_often(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {count} times")
