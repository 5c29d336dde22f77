"""An entry and its answers as sentences: who did what, what they chose, and what came of it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from ledger import events as e
from ledger import fields
from projections import wording
from projections.exports.consequences import Clause, Consequences
from projections.exports.prose import Mention, MoveName, Prose, closed, listed, quoted
from projections.narrate import Narrator

_RESULTS = {
    "6-": ("misses", "comes up short"),
    "7-9": ("gets a weak hit", "scrapes a weak hit"),
    "10+": ("gets a strong hit", "lands a strong hit"),
    "12+": ("outdoes every hope", "gets the best of hits"),
}
_MECHANICAL = ("hold", "forward", "ongoing")
_SELF_EVIDENT = ("mark", "clear", "refresh", "injuries", "rewrite-bond", "new-bond")
"""An option that does only these is told by its consequences."""


class Teller:
    def __init__(self, narrator: Narrator) -> None:
        self.narrator, self.state = narrator, narrator.state
        self._consequences = Consequences(narrator)

    def mention(self, who: str) -> Mention:
        return Mention(self.narrator.name(who), who)

    def tell(self, number: int, events: Sequence[e.Event], picked: Sequence[str]) -> Prose:
        """An entry, with those that answer it. `picked` has the words of each `OptionPicked`, in order."""
        told: Prose = []
        for sentence in self._sentences(number, events, picked):
            if sentence[0] == "someone":  # whom the players have not met
                sentence[0] = "Someone"
            told += [" ", *closed(sentence)] if told else closed(sentence)
        return told

    def _sentences(self, number: int, events: Sequence[e.Event], picked: Sequence[str]) -> Iterator[Prose]:
        first = {type(event): event for event in reversed(events)}
        made, blow, harm = first.get(e.MoveMade), first.get(e.BlowStruck), first.get(e.HarmSuffered)
        if isinstance(added := first.get(e.CharacterAdded), e.CharacterAdded):
            yield from self._arrival(added, events)
            return
        clauses = [
            clause
            for event in events
            if not ((made or picked or harm) and self._is_mechanics(event, bool(harm)))
            and (clause := self._consequences.clause(event, events))
        ]
        results = [(who, list(run)) for who, run in groupby(clauses, lambda clause: clause.who)]
        choices = self._choices(events, picked, bool(clauses)) if picked else {}
        if isinstance(made, e.MoveMade):
            if isinstance(kept := first.get(e.FeatureWritten), e.FeatureWritten) and kept.name == made.about:
                made = replace(made, about="")
            sentence = self._move(number, made, first.get(e.HelpGiven))
            if own := choices.pop(made.who, None):
                sentence += [", choosing ", *own]
            if results and results[0][0] == made.who and not (choices or blow or harm):
                sentence += [", then ", *_deeds(results.pop(0)[1])]
            yield sentence
        for who, options in choices.items():
            yield [self.mention(who) if who.startswith("@") else who, " chooses ", *options]
        yield from self._harm(blow, harm)
        for who, run in results:
            yield from [[self.mention(who), " ", *_deeds(run)]] if who else (clause.rest for clause in run)

    def _arrival(self, added: e.CharacterAdded, events: Sequence[e.Event]) -> Iterator[Prose]:
        who = self.mention(added.who)
        then = f" as {added.name}" if added.name != who else ""
        if added.kind == "clock":
            yield ["A clock starts to run: ", who]
        elif added.kind == "pc":
            yield [who, f" the {added.playbook}" * bool(added.playbook) + f" joins the story{then}"]
        else:
            yield [who, f" enters the story{then}"]
        for event in events:
            if isinstance(event, e.FieldSet) and event.value:
                field = self.state.rules.fields.get(added.kind, {}).get(event.field)
                if field and field.type == "text":
                    yield [wording.capital(str(event.value))]

    def _move(self, number: int, made: e.MoveMade, given: e.Event | None) -> Prose:
        who, name, roll = self.mention(made.who), MoveName(made.name), made.roll
        target: Prose = [self.mention(made.target)] if made.target not in ("", made.who) else []
        about = [f" ({quoted(made.about)})"] if made.about else []
        if not roll and isinstance(given, e.HelpGiven):
            verb = " steps in to help " if given.aid.amount > 0 else " gets in the way of "
            return [who, verb, self.mention(given.who), *about]
        if not roll and made.once:
            return [who, " looks back on the session", *(target and [" with ", *target]), *about]
        what = [name, *(target and [" on ", *target]), *about]
        if not roll:
            return [who, " makes the move ", *what]
        aid: Prose = []
        for words, sign in ((", with help from ", 1), (", hindered by ", -1)):
            others: list[Prose] = [
                [self.mention(term.by)] for term in roll.terms if term.by and term.amount * sign > 0
            ]
            aid += [words, *listed(others)] if others else []
        bare = getattr(self.state.rules.moves.get(made.move), "bare", False)  # where high is not good
        result = f"gets {roll.total}" if bare else _RESULTS[roll.band][number % 2]
        return [who, " rolls ", *what, " and", *aid, ", " if aid else " ", result]

    def _choices(
        self, events: Sequence[e.Event], picked: Sequence[str], has_results: bool
    ) -> dict[str, Prose]:
        """What was picked, by the id or the title of whoever picked it."""
        opened = {event.offer.list: event for event in events if isinstance(event, e.ChoiceOpened)}
        options: dict[str, list[Prose]] = {}
        picks = (event for event in events if isinstance(event, e.OptionPicked))
        for pick, text in zip(picks, picked, strict=False):
            chooser, choice = pick.who, opened.get(pick.list)
            if has_results and choice and self._is_self_evident(choice.move, pick):
                continue
            if choice and (choice.offer.reply or choice.offer.by == "target"):
                chooser = choice.target or "The other side"
            elif choice and choice.offer.by:
                chooser = f"The {choice.offer.by}"
            options.setdefault(chooser, []).append([quoted(text)])
        return {chooser: listed(texts) for chooser, texts in options.items()}

    def _is_self_evident(self, name: str, pick: e.OptionPicked) -> bool:
        move = self.state.rules.moves.get(name)
        options = move.options_in(pick.list) if move else ()
        effects = [effect.do for option in options if option.id == pick.option for effect in option.effects]
        return bool(effects) and all(effect in _SELF_EVIDENT for effect in effects)

    def _harm(self, blow: e.Event | None, harm: e.Event | None) -> Iterator[Prose]:
        taken = harm.harm if isinstance(harm, e.HarmSuffered) else None
        if isinstance(blow, e.BlowStruck) and blow.by:
            struck = [self.mention(blow.by), " hits ", self.mention(blow.who)]
            struck += [f" with the {blow.weapon}"] if blow.weapon else []
            left = "" if taken in (None, blow.harm) else f"; {taken or 'none'} of it gets through"
            yield [*struck, f" for {blow.harm} harm{left}"]
        elif isinstance(harm, e.HarmSuffered):
            source = [" from ", self.mention(harm.by)] if harm.by else []
            yield [self.mention(harm.who), f" takes {taken or 'no'} harm", *source]
        elif isinstance(blow, e.BlowStruck):
            yield [self.mention(blow.who), f" faces {blow.harm} harm"]
        if isinstance(harm, e.HarmSuffered) and harm.outcome:
            yield [harm.outcome]

    def _is_mechanics(self, event: e.Event, harmed: bool) -> bool:
        """The holds and bonuses that a move leaves, and harm that the sentence has told already."""
        if not isinstance(event, e.Tally | e.FieldSet):
            return isinstance(event, e.DiceRolled)
        character = self.state.characters.get(event.who)
        field = fields.define(self.state, character, event.field) if character else None
        hidden = field is not None and (field.type in _MECHANICAL or field.group == "bonus")
        return hidden or (harmed and event.field == "harm")


def _deeds(clauses: list[Clause]) -> Prose:
    """What one subject did, with each verb said once: "marks Armor and wounded, and spends 1 Wealth"."""
    deeds = [
        [verb, " ", *listed([clause.rest for clause in same])]
        for verb, same in groupby(clauses, lambda clause: clause.verb)
    ]
    return listed(deeds, ", and " if any(" and " in deed for deed in deeds) else " and ")
