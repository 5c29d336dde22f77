"""An entry and its answers as sentences: who did what, what they chose, and what came of it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ledger import events as e
from ledger.state import State
from projections import wording
from projections.deeds import Deed
from projections.exports.consequences import Clause, clause
from projections.exports.prose import MoveName, Prose, closed, listed, quoted

_RESULTS = {
    "miss": ("misses", "comes up short"),
    "weak": ("gets a weak hit", "scrapes a weak hit"),
    "strong": ("gets a strong hit", "lands a strong hit"),
    "best": ("outdoes every hope", "gets the best of hits"),
}
_MECHANICAL = ("hold", "forward", "ongoing")
_SELF_EVIDENT = ("mark", "clear", "refresh", "injuries", "rewrite-bond", "new-bond")
"""An option that does only these is told by its consequences."""


def tell(state: State, number: int, deeds: Sequence[Deed]) -> Prose:
    """An entry, with those that answer it."""
    told: Prose = []
    for sentence in _Telling(state, number, deeds).sentences():
        if sentence[0] == "someone":  # whom the players have not met
            sentence[0] = "Someone"
        told += [" ", *closed(sentence)] if told else closed(sentence)
    return told


class _Telling:
    def __init__(self, state: State, number: int, deeds: Sequence[Deed]) -> None:
        self.state = state
        self.number = number
        self.deeds = [
            deed for deed in deeds if not (isinstance(deed.event, e.HarmSuffered) and deed.event.by_hand)
        ]
        self.first: dict[type, Deed] = {type(deed.event): deed for deed in reversed(self.deeds)}

    def sentences(self) -> Iterator[Prose]:
        first = self.first
        if e.RulesetAdopted not in first and (added := first.get(e.CharacterAdded)):
            yield from self._arrival(added)
            return
        is_a_result = any(kind in first for kind in (e.MoveMade, e.OptionPicked, e.HarmSuffered))
        told = (deed for deed in self.deeds if not (is_a_result and self._is_mechanics(deed)))
        clauses = [found for deed in told if (found := clause(self.state, deed, self.deeds))]
        results = [list(run) for _, run in groupby(clauses, lambda found: found.who.id)]
        choices = self._choices(has_results=bool(clauses)) if e.OptionPicked in first else {}
        if made := first.get(e.MoveMade):
            sentence = self._move(made)
            if own := choices.pop(made.who, None):
                sentence += [", choosing ", *own]
            comes_next = not choices and e.BlowStruck not in first and e.HarmSuffered not in first
            if comes_next and results and results[0][0].who.id == made.who.id:
                sentence += [", then ", *_predicates(results.pop(0))]
            yield sentence
        for chooser, options in choices.items():
            yield [chooser, " chooses ", *options]
        yield from self._harm()
        for run in results:
            yield from [[run[0].who, " ", *_predicates(run)]] if run[0].who else (found.rest for found in run)

    def _arrival(self, deed: Deed) -> Iterator[Prose]:
        added, who = deed.event, deed.who
        assert isinstance(added, e.CharacterAdded)
        then = f" as {added.name}" if added.name != who else ""
        if added.kind == "clock":
            yield ["A clock starts to run: ", who]
        elif added.kind == "pc":
            playbook = f" the {added.playbook}" if added.playbook else ""
            yield [who, f"{playbook} joins the story{then}"]
        else:
            yield [who, f" enters the story{then}"]
        for other in self.deeds:
            if (
                isinstance(other.event, e.FieldSet)
                and other.event.value
                and other.field
                and other.field.type == "text"
                and other.event.field != self.state.rules.bound("damage")
            ):
                yield [wording.capital(str(other.event.value))]

    def _move(self, deed: Deed) -> Prose:
        made, who = deed.event, deed.who
        assert isinstance(made, e.MoveMade)
        kept, given = self.first.get(e.FeatureWritten), self.first.get(e.HelpGiven)
        is_told_later = kept is not None and kept.what == deed.what
        about = [f" ({quoted(deed.what)})"] if deed.what and not is_told_later else []
        if not made.roll and given and isinstance(given.event, e.HelpGiven):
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
            return [who, " makes the move ", *what]
        aid: Prose = []
        for words, sign in ((", with help from ", 1), (", hindered by ", -1)):
            others: list[Prose] = [
                [reason.by] for reason in deed.reasons if reason.by and reason.amount * sign > 0
            ]
            aid += [words, *listed(others)] if others else []
        scale = made.roll.scale
        high_is_good = not (scale.high_is_bad or self.state.rules.answers_a_blow(made.move))
        result = (
            _RESULTS[scale.tone(made.roll.band)][self.number % 2]
            if high_is_good
            else f"gets {made.roll.total}"
        )
        return [who, " rolls ", *what, " and", *aid, ", " if aid else " ", result]

    def _choices(self, *, has_results: bool) -> dict[str, Prose]:
        """What was picked, by the name or the title of whoever picked it."""
        opened = {
            deed.event.offer.list: deed for deed in self.deeds if isinstance(deed.event, e.ChoiceOpened)
        }
        options: dict[str, list[Prose]] = {}
        for deed in self.deeds:
            if not isinstance(pick := deed.event, e.OptionPicked):
                continue
            chooser: str = deed.who
            if (opening := opened.get(pick.list)) and isinstance(choice := opening.event, e.ChoiceOpened):
                if has_results and self._is_self_evident(choice.move, pick):
                    continue
                if choice.offer.reply or choice.offer.by == "target":
                    chooser = opening.other or "The other side"
                elif choice.offer.by:
                    chooser = f"The {choice.offer.by}"
            options.setdefault(chooser, []).append([quoted(deed.what)])
        return {chooser: listed(texts) for chooser, texts in options.items()}

    def _is_self_evident(self, name: str, pick: e.OptionPicked) -> bool:
        move = self.state.rules.moves.get(name)
        options = move.options_in(pick.list) if move else ()
        effects = [effect.do for option in options if option.id == pick.option for effect in option.effects]
        return bool(effects) and all(effect in _SELF_EVIDENT for effect in effects)

    def _harm(self) -> Iterator[Prose]:
        struck, suffered = self.first.get(e.BlowStruck), self.first.get(e.HarmSuffered)
        blow = struck.event if struck and isinstance(struck.event, e.BlowStruck) else None
        harm = suffered.event if suffered and isinstance(suffered.event, e.HarmSuffered) else None
        if struck and blow and blow.by:
            weapon = f" with the {struck.what}" if struck.what else ""
            left = f"; {harm.harm or 'none'} of it gets through" if harm and harm.harm != blow.harm else ""
            yield [struck.other, " hits ", struck.who, f"{weapon} for {blow.harm} harm{left}"]
        elif suffered and harm:
            source = [" from ", suffered.other] if harm.by else []
            yield [suffered.who, f" takes {harm.harm or 'no'} harm", *source]
        elif struck and blow:
            yield [struck.who, f" faces {blow.harm} harm"]
        if harm and (outcome := wording.harm_outcome(harm)):
            yield [outcome]

    def _is_mechanics(self, deed: Deed) -> bool:
        """The holds and bonuses that a move leaves, and harm that the sentence has told already."""
        event, field = deed.event, deed.field
        if not isinstance(event, e.FieldChanged):
            return isinstance(event, e.DiceRolled)
        is_a_bonus = field is not None and (field.type in _MECHANICAL or field.group == "bonus")
        return is_a_bonus or (e.HarmSuffered in self.first and event.field == self.state.rules.bound("harm"))


def _predicates(clauses: list[Clause]) -> Prose:
    """What one subject did, with each verb said once: "marks Armor and wounded, and spends 1 Wealth"."""
    parts = [
        [verb, " ", *listed([found.rest for found in same])]
        for verb, same in groupby(clauses, lambda found: found.verb)
    ]
    return listed(parts, ", and " if any(" and " in part for part in parts) else " and ")
