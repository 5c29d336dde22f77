"""Presenters for blows, the harm that gets through, edges and injuries."""

from collections.abc import Iterator
from itertools import groupby

from ledger.domain import lines
from ledger.domain.names import either
from ledger.domain.state import State
from ledger.mechanics.harm.debilities import HarmAverted
from ledger.mechanics.harm.edges import EdgeGained
from ledger.mechanics.harm.events import BlowStruck, HarmSuffered
from ledger.mechanics.harm.injuries import InjuryChanged, InjuryNoted
from ledger.mechanics.moves.events import MoveMade, OptionPicked
from projections.entries.account import Account, roll_view
from projections.entries.lookup import Lookup, Reason
from projections.entries.presenter import Notation, Passage, Presenter, Silent
from projections.words import wording
from projections.words.prose import Clause, Mention, Prose, named, sentence, together
from projections.words.wording import arithmetic, aside, harm_outcome, joined, signed, thrown

_INJURIES = {"stable": "is treated for", "healed": "recovers from"}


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
        struck = [deed for deed in blows if deed.event.by]
        if not (struck or harms):
            _put_first(passage, [deed.does("faces", f"{deed.event.harm} harm") for deed in blows])
        is_one_blow, is_all_alike = _is_one_blow(passage), _is_all_alike(passage)
        for _, same in groupby(struck, lambda deed: deed.event.by):
            first, *others = same
            weapon = f" with {wording.thing(first.what, article='the')}" if first.what else ""
            rest = [*named([deed.who for deed in (first, *others)]), weapon]
            if is_one_blow or is_all_alike:
                rest.append(f" for {first.event.harm or 'no'} harm{' each' if others else ''}")
            if is_one_blow and not is_all_alike:
                rest.append(f"; {harms[0].event.harm or 'none'} of it gets through")
            verb = "together hit" if first.allies else "hits"
            yield together(passage.state, [first.other, *first.allies], verb, *rest)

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
        if not (is_struck and (_is_one_blow(passage) or _is_all_alike(passage))):  # else the blow has said it
            hurts = []
            for deed in harms:
                source = [" from ", deed.other] if deed.other and not is_struck else []
                hurts.append(deed.does("takes", f"{deed.event.harm or 'no'} harm", *source))
            _put_first(passage, hurts)
        passage.closing += ([text] for text in dict.fromkeys(harm_outcome(d.event) for d in harms) if text)
        return []

    def matters(self, state: State) -> bool:
        victim = state.characters.get(self.event.who)
        return self.event.harm >= 2 and bool(self.event.outcome or (victim and victim.kind == "pc"))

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
        return self.does(_INJURIES.get(self.event.state, "suffers"), self.event.text)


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
        return self.does(_INJURIES.get(self.event.state or "", "suffers"), aside(self.what, self.event.note))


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


def _is_one_blow(passage: Passage) -> bool:
    return sum(bool(deed.event.by) for deed in passage.all(BlowStruck)) == 1 and len(harms_in(passage)) < 2


def _is_all_alike(passage: Passage) -> bool:
    """Whether every attacker dealt, and every victim took, the same amount."""
    dealt = {deed.event.harm for deed in passage.all(BlowStruck) if deed.event.by}
    return len(dealt | {deed.event.harm for deed in harms_in(passage)}) == 1


def _put_first(passage: Passage, hurts: list[Clause]) -> None:
    """Each victim's harm, and then what it did to them; and then the rest."""
    ranks = {who: rank for rank, who in enumerate(dict.fromkeys(hurt.who.id for hurt in hurts))}
    passage.clauses = sorted(
        [*hurts, *passage.clauses], key=lambda clause: ranks.get(clause.who.id, len(ranks))
    )
