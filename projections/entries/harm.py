"""Presenters for blows, the harm that gets through, edges and injuries."""

import re
from collections.abc import Iterator
from itertools import groupby

from ledger.domain import fields, lines
from ledger.domain.names import NUMBER_WORDS, either
from ledger.domain.state import State
from ledger.mechanics.harm.debilities import HarmAverted
from ledger.mechanics.harm.edges import EdgeGained
from ledger.mechanics.harm.events import BlowStruck, HarmSuffered
from ledger.mechanics.harm.injuries import InjuryChanged, InjuryNoted
from ledger.mechanics.moves.events import MoveMade, OptionPicked
from projections.entries.account import Account, roll_view
from projections.entries.lookup import Lookup, Reason
from projections.entries.presenter import Depth, Notation, Passage, Presenter, Silent
from projections.words import wording
from projections.words.prose import Clause, Mention, Prose, named, sentence, together
from projections.words.wording import arithmetic, aside, harm_outcome, joined, signed, thrown

_INJURIES = {"stable": "is treated for", "healed": "recovers from"}
_GRAVE = 3  # a blow matters if so many like it would take all of a PC's hit points


class EdgeGainedPresenter(Silent[EdgeGained]):
    """Says nothing: an edge shows in the sums of the blow that it changes."""


class HarmAvertedPresenter(Silent[HarmAverted]):
    """Says nothing: the debility that is marked, and the harm that is cleared, tell it."""


class BlowStruckPresenter(Presenter[BlowStruck]):
    """Tells a blow on `who`, struck by an `other` and their `allies` with the weapon `what`."""

    is_on_sheets = is_routine = starts_play = True
    rank = 2

    def look_up(self, names: Lookup) -> None:
        blow = self.event
        self.other, self.allies = names.mention(blow.by), tuple(map(names.mention, blow.allies))
        self.what = names.item(blow.by, blow.item) if blow.item else ""
        self.reasons = names.reasons(blow.who, blow.terms)

    def detail(self) -> Clause | None:
        return self.does("has", f"{self.event.harm} harm to take") if self.event.waits else None

    def head(self, account: Account, state: State) -> bool:
        # Of a blow on several, the sums are those of the first, and what each takes is among the details.
        blow, victims = self.event, _victims(account)
        if account.headline or not victims:
            return False
        hit, attackers = either(victims, "and"), either((self.other, *self.allies), "and")
        told = f"{attackers} {'hit' if self.allies else 'hits'} {hit}" if blow.by else f"{hit} · harm"
        account.head("harm", joined(" · ", told, self.what), self.what)
        account.who, account.target = str(self.other), str(self.who)
        account.targets = tuple(map(str, victims)) if victims[1:] else ()
        account.harm, account.tags = blow.harm, blow.tags
        account.outcome = f"Tags: {', '.join(blow.tags)}." if blow.tags else ""
        if blow.dice:
            account.roll = roll_view(blow.dice, blow.expression, self.reasons, blow.harm)
        start = thrown(blow.dice, blow.expression) if blow.dice else ""
        account.sums = f"{arithmetic(start, map(_term, self.reasons), blow.harm)} harm"
        return not victims[1:]

    def clause(self, passage: Passage) -> None:
        return None

    def sentences(self, passage: Passage) -> Iterator[Prose]:
        blows, harms = passage.all(BlowStruck), harms_in(passage)
        struck, unit = [deed for deed in blows if deed.event.by], _unit(passage.state)
        if not (struck or harms or passage.is_only_story):
            _put_first(passage, [deed.does("faces", f"{deed.event.harm} {unit}") for deed in blows])
        dealt, taken = _alike(passage)
        for _, same in groupby(struck, lambda deed: deed.event.by):
            first, *others = same
            weapon = f" with {wording.thing(first.what, article='the')}" if first.what else ""
            rest = [*named([deed.who for deed in (first, *others)]), weapon]
            if taken == 0:
                rest.append(", to no effect")
            elif dealt is not None and taken and not passage.is_only_story:
                rest.append(f" for {dealt} {unit}{' each' if others else ''}")
                if taken != dealt:
                    rest.append(f"; {taken} {'of it gets' if taken < dealt else 'gets'} through")
            yield together(passage.state, [first.other, *first.allies], "hits", *rest)

    def depth(self, state: State) -> Depth:
        return Depth.STORY

    def notation(self, log: Notation) -> Iterator[str]:
        blow, victim = self.event, log.name(self.who)
        weapon = f" with the {log.text(self.what)}" if self.what else ""
        attackers = "+".join(map(log.name, (self.other, *self.allies)))
        yield f"@({attackers}) Hit {victim}{weapon}" if self.other else f"! Harm comes to {victim}"
        faces = blow.dice.faces if blow.dice else ()
        yield f"d: {log.dice(blow.expression or 'no roll', faces, self.reasons)} -> {blow.harm} harm"


class HarmSufferedPresenter(Presenter[HarmSuffered]):
    """Tells what `who` took of an `other`'s blow. Harm that was marked by hand is told by its marks."""

    is_an_answer = True
    rank = 3

    def look_up(self, names: Lookup) -> None:
        self.other = names.mention(self.event.by)
        self.reasons = names.reasons(self.event.who, self.event.terms)

    def detail(self) -> Clause | None:
        return (
            None
            if self.event.by_hand
            else self.does("takes", aside(f"{self.event.harm} harm", self._soaked()))
        )

    def head(self, account: Account, state: State) -> bool:
        harm, victims = self.event, _victims(account)
        if harm.by_hand or not victims:
            return False
        is_late = not account.headline
        if is_late:
            account.head("harm", f"{either(victims, 'and')} · harm from #{harm.entry}")
            account.who, account.target, account.on = str(self.other), str(self.who), harm.entry
        if victims[1:]:
            account.targets = tuple(map(str, victims))
            return False
        if is_late or self.reasons:
            account.sums = joined(" ", account.sums, joined(" → ", self._soaked(), f"takes {harm.harm}"))
        account.harm, account.blow_through = harm.harm, harm.through
        through = "" if harm.through is None else f"{harm.through} harm can reach those inside."
        account.outcome = joined(" ", account.outcome, harm_outcome(harm), through)
        return True

    def _soaked(self) -> str:
        return " ".join(f"{signed(reason.amount)} {reason.text}" for reason in self.reasons)

    def clause(self, passage: Passage) -> None:
        return None

    def sentences(self, passage: Passage) -> list[Prose]:
        harms, is_struck = harms_in(passage), any(deed.event.by for deed in passage.all(BlowStruck))
        if _alike(passage)[0] is None and not (
            is_struck and passage.is_only_story
        ):  # else the blow has said it
            hurts = []
            for deed in harms:
                source = [" from ", deed.other] if deed.other and not is_struck else []
                if not deed.event.harm:
                    hurts.append(deed.does("is", "unhurt"))
                elif passage.is_only_story:
                    hurts.append(deed.does("is", "hurt", *([" by ", deed.other] if source else [])))
                else:
                    hurts.append(deed.does("takes", f"{deed.event.harm} {_unit(passage.state)}", *source))
            _put_first(passage, hurts)
        passage.closing += ([text] for text in dict.fromkeys(harm_outcome(d.event) for d in harms) if text)
        return []

    def matters(self, state: State) -> bool:
        victim = state.characters.get(self.event.who)
        if self.event.outcome or not (victim and victim.kind == "pc"):
            return self.event.harm >= 2 and bool(self.event.outcome)
        hp = fields.define(state, victim, state.rules.bound("hp"))
        most = fields.work_out(state, victim, hp.max) if hp and hp.max else 0
        return self.event.harm >= max(2, most / _GRAVE)

    def notation(self, log: Notation) -> Iterator[str]:
        harm = self.event
        yield f"=> {log.name(self.who)} takes {harm.harm} harm. {log.text(harm_outcome(harm))}".rstrip()


class InjuryNotedPresenter(Presenter[InjuryNoted]):
    """Tells a new injury."""

    kind = "sheet"
    is_on_sheets = True

    def detail(self) -> Clause:
        injury = self.event
        return sentence(f"{self.who}'s injury, {aside(injury.text, injury.place)}, is {injury.state}")

    def clause(self, passage: Passage) -> Clause:
        return self.does(*_injured(self.event.state, self.event.text))


class InjuryChangedPresenter(Presenter[InjuryChanged]):
    """Tells what is new about the injury `what`."""

    kind = "sheet"
    is_on_sheets = True

    def look_up(self, names: Lookup) -> None:
        self.what = names.line(self.event.who, lines.injury_line(self.event.id)) or "something"

    def detail(self) -> Clause:
        change = self.event
        news = joined(", and ", change.state or "", change.place and f"on the {change.place}")
        return sentence(f"{self.who}'s injury, {aside(self.what, change.note)}, is {news}")

    def clause(self, passage: Passage) -> Clause:
        if not self.event.state:
            return sentence(self.who, "’s" + str(self.detail()).removeprefix(f"{self.who}'s"))
        verb, rest = _injured(self.event.state, self.what)
        return self.does(verb, aside(rest, self.event.note))


def _injured(state: str, injury: str) -> tuple[str, str]:
    """The verb and the rest: `suffers a cut`, `is stabbed in the leg`, `recovers from being winded`."""
    head = re.split(r" (?:in|on|to|of|by|from|through|across) |[,;(]", injury)[0].strip()
    if head.endswith(("ed", "ing", "shot", "bitten", "burnt")) and " " not in head:
        return (_INJURIES[state], f"being {injury}") if state in _INJURIES else ("is", injury)
    is_counted = head.partition(" ")[0] in (*NUMBER_WORDS, "his", "her", "their") or not head[:1].isalpha()
    called = injury if is_counted else wording.thing(head) + injury.removeprefix(head)
    return _INJURIES.get(state, "suffers"), called


def _unit(state: State) -> str:
    """What comes off hit points is damage."""
    return "damage" if state.rules.harm.style == "points" else "harm"


def _victims(account: Account) -> list[Mention]:
    """Nobody, if a move or a pick dealt the harm: it is then not what the entry is about."""
    if any(type(deed.event) in (MoveMade, OptionPicked) for deed in account.deeds):
        return []
    harmed = (deed.who for deed in account.deeds if type(deed.event) in (BlowStruck, HarmSuffered))
    return list({who.id: who for who in harmed}.values())


def _term(reason: Reason) -> tuple[int, str]:
    """Tags such as `3-harm` and `+1harm` would only repeat their number."""
    is_bare = reason.text in ("harm", "damage", f"{reason.amount}-harm", f"{reason.amount:+}-damage")
    return reason.amount, "" if is_bare else reason.text.removeprefix(f"{reason.amount:+}")


def harms_in(passage: Passage) -> list[Presenter[HarmSuffered]]:
    """Return the harm that blows did in a passage, without any that was only marked by hand."""
    return [deed for deed in passage.all(HarmSuffered) if not deed.event.by_hand]


def _alike(passage: Passage) -> tuple[int, int] | tuple[None, None]:
    """What was dealt and what was taken, if someone struck and each was the same for all."""
    dealt = {deed.event.harm for deed in passage.all(BlowStruck) if deed.event.by}
    taken = {deed.event.harm for deed in harms_in(passage)} or dealt
    return (min(dealt), min(taken)) if len(dealt) == len(taken) == 1 else (None, None)


def _put_first(passage: Passage, hurts: list[Clause]) -> None:
    """Each victim's harm, and then what it did to them; and then the rest."""
    ranks = {who: rank for rank, who in enumerate(dict.fromkeys(hurt.who.id for hurt in hurts))}
    passage.clauses = sorted(
        [*hurts, *passage.clauses], key=lambda clause: ranks.get(clause.who.id, len(ranks))
    )
