"""Presenters for moves, the choices that they open, picks and help."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from ledger.dice.bands import TWO_D6
from ledger.domain.names import either
from ledger.domain.state import State
from ledger.mechanics.dice import DiceRolled
from ledger.mechanics.goals.events import GoalPursued
from ledger.mechanics.harm.events import BlowStruck
from ledger.mechanics.moves.events import (
    ChoiceClosed,
    ChoiceOpened,
    GainDeferred,
    HelpGiven,
    HelpUsed,
    MoveMade,
    OptionPicked,
    Roll,
)
from ledger.mechanics.sheets.events import FeatureWritten, Removed
from ledger.mechanics.spells.spellbook import called
from projections.entries.account import Account, roll_view
from projections.entries.harm import harms_in
from projections.entries.lookup import Lookup
from projections.entries.picks import are_questions, by_chooser, chosen, options, short_name
from projections.entries.presenter import Deed, Depth, Notation, Passage, Presenter, Silent, deeds_of
from projections.words import nouns, results, verbs, wording
from projections.words.prose import (
    Clause,
    Mention,
    MoveName,
    Prose,
    asking,
    listed,
    predicates,
    quoted,
    sentence,
    together,
)
from projections.words.wording import arithmetic, aside, joined, signed, thrown

_RESULTS = {
    "miss": ("misses", "comes up short"),
    "weak": ("gets a weak hit", "scrapes a weak hit"),
    "strong": ("gets a strong hit", "lands a strong hit"),
    "best": ("could not do better", "gets the best result there is"),
}
_IN_A_STORY = {"miss": "goes badly", "weak": "half works", "strong": "works", "best": "works wonders"}
_IN_PARTYLOG = {"miss": "Miss", "weak": "Weak Hit", "strong": "Strong Hit", "best": "Strong Hit"}


class MoveMadePresenter(Presenter[MoveMade]):
    """Tells a move that `who` makes on an `other`, about `what`, with its roll."""

    spells: tuple[str, ...] = ()

    starts_play = True

    def look_up(self, names: Lookup) -> None:
        made = self.event
        self.who = self.who if made.who else Mention(made.speaker or "Someone", "")
        self.spells = tuple(called(names.state.rules, key) for key in made.spells) if made.spells else ()
        self.what = joined(": ", ", ".join(self.spells), made.about or names.line(made.who, made.line))
        self.reasons = names.reasons(made.who, made.roll.terms) if made.roll else ()

    def join(self, earlier: list[Deed]) -> None:
        for work in deeds_of(earlier, GoalPursued):  # it is the mover's deed, whosever goal it is
            work.who = self.who
        earlier.append(self)

    def head(self, account: Account, state: State) -> bool:
        made, movers = self.event, [deed.who for deed in deeds_of(account.deeds, MoveMade)]
        account.who, account.target = str(movers[0]), str(self.other)
        account.move, account.move_name, account.outcome = made.move, made.name, made.outcome
        if roll := made.roll:
            scale = results.scale_of(state.rules, made.move, roll)
            account.roll = replace(
                roll_view(roll.dice, roll.scale.dice, self.reasons, roll.total),
                band=roll.band or None,
                tone=scale.tone(roll.band) if roll.band else "",
                result=results.result_name(scale, roll.band),
            )
            terms = ((reason.amount, joined(" from ", reason.text, reason.by)) for reason in self.reasons)
            worked = arithmetic(thrown(roll.dice, roll.scale.dice), terms, roll.total)
            shifted = f"{wording.band(roll.scale.band_of(roll.total))} → " if roll.shift else ""
            account.sums = f"{worked}   {shifted}{wording.band(roll.band)}".rstrip()
        return account.head(
            "move", joined(" → ", f"{either(movers, 'and')} · {made.name}", self.other), self.what
        )

    def sentences(self, passage: Passage) -> Iterator[Prose]:
        picks = by_chooser(passage) if passage.has(OptionPicked) else {}
        own = picks.pop(self.who, None)
        if own:
            movers = {deed.who for deed in passage.all(MoveMade)}
            picks = {who: theirs for who, theirs in picks.items() if who not in movers or theirs != own}
        if passage.is_only_story:
            yield from self._in_a_story(passage, own or Counter())
            return
        next_up = list(takewhile(lambda clause: clause.who.id == self.who.id, passage.clauses))
        if picks or passage.all(MoveMade)[1:] or _has_a_blow(passage):
            next_up = []
        del passage.clauses[: len(next_up)]
        yield self._sentence(passage, own, next_up)
        yield from chosen(passage.state, picks)

    def _sentence(self, passage: Passage, picks: Counter[str] | None, next_up: list[Clause]) -> Prose:
        """What was done, how it came out, what they picked, and what that did to them."""
        told, aid = self._opening(passage), self._aid()
        is_a_list = not (aid or (picks and not self.event.once))  # rolls Parley, misses, and gains 1 XP
        if roll := self.event.roll:
            result = f"gets {nouns.with_article(str(roll.total))}"
            if self._is_a_hit_or_miss(passage.state, roll):
                result = _RESULTS[roll.scale.tone(roll.band)][passage.entry % 2]
            joiner = [" and", *aid, ", "] if aid else [", " if next_up and is_a_list else " and "]
            told += [*joiner, result]
        if picks and self.event.once:
            told += [" (", *options(picks), ")"]
        elif picks:
            told += [", asking " if are_questions(picks) else ", choosing ", *options(picks)]
        if not next_up:
            return told
        last = ", " if len({clause.verb for clause in next_up}) > 1 else ", and " if roll else " and "
        return [*told, last if is_a_list else ", then ", *predicates(next_up)]

    def _about(self, passage: Passage) -> str:
        """The player's own words for it, unless they name the line that it leaves."""
        if self.spells:
            return self.what.removeprefix(", ".join(self.spells)).removeprefix(": ")
        kept = passage.first.get(FeatureWritten)
        return "" if kept is not None and kept.what == self.what else self.what

    def _in_a_story(self, passage: Passage, picks: Counter[str]) -> Iterator[Prose]:
        """What was asked, tried in words or missed is story, since the next note may answer it."""
        about, roll = self._about(passage), self.event.roll
        questions = Counter(text for text in (about, *picks) if text.endswith("?"))
        if questions:
            yield asking(self.who, self.other, *options(questions))
            return
        tone = roll.scale.tone(roll.band) if roll and self._is_a_hit_or_miss(passage.state, roll) else None
        if about or tone == "miss":
            told = [self.who, " tries ", MoveName(self.event.name), *self._on()]
            yield [*told, aside("", about and quoted(about)), f", and it {_IN_A_STORY[tone]}" if tone else ""]

    def _on(self) -> Prose:
        return [f" {verbs.preposition(self.event.name)} ", self.other] if self.other else []

    def _opening(self, passage: Passage) -> Prose:
        made, given, about = self.event, passage.first.get(HelpGiven), []
        if words := self._about(passage):
            about = [f" to ask {quoted(words)}" if words.endswith("?") else f" ({quoted(words)})"]
        spells = listed([[MoveName(spell)] for spell in self.spells]) if self.spells else []
        if made.roll and given:
            verb = " rolls to help " if given.event.aid.amount > 0 else " rolls to hinder "
            return [self.who, verb, given.who, *about]
        if made.roll:
            rolls = [" rolls ", MoveName(made.name)] if made.move or made.elsewhere else [" rolls"]
            return [self.who, *([" casts ", *spells] if spells else rolls), *self._on(), *about]
        if given:
            verb = " steps in to help " if given.event.aid.amount > 0 else " gets in the way of "
            return [self.who, verb, given.who, *about]
        movers = [deed.who for deed in passage.all(MoveMade)]
        return [*together(passage.state, movers, *self._without_a_roll(passage, spells)), *about]

    def _without_a_roll(self, passage: Passage, spells: Prose) -> Prose:
        """The verb, and what follows it."""
        if self.event.once:
            return ["looks", "back on the session", *([" with ", self.other] if self.other else [])]
        if spells and any(line.sort == "prepared" for line in passage.all(FeatureWritten)):
            return ["prepares", *spells]
        if not (spells or self.other) and (done := verbs.as_done(self.event.name)):
            return [done]
        return ["uses", MoveName(self.event.name), *([" with ", *spells] if spells else []), *self._on()]

    def _aid(self) -> Prose:
        helpers: list[Prose] = [[reason.by] for reason in self.reasons if reason.by and reason.amount > 0]
        hinderers: list[Prose] = [[reason.by] for reason in self.reasons if reason.by and reason.amount < 0]
        return [
            *([", with help from ", *listed(helpers)] if helpers else ()),
            *([", hindered by ", *listed(hinderers)] if hinderers else ()),
        ]

    def _is_a_hit_or_miss(self, state: State, roll: Roll) -> bool:
        return bool(roll.band) and not (roll.scale.high_is_bad or state.rules.answers_a_blow(self.event.move))

    def matters(self, state: State) -> bool:
        roll = self.event.roll
        if not roll or state.rules.answers_a_blow(self.event.move):
            return False
        return roll.scale.tone(roll.band) in ("miss", "best") or (roll.scale == TWO_D6 and roll.total >= 12)

    def notation(self, log: Notation) -> Iterator[str]:
        who, about = log.name(self.who), f": “{log.text(self.what)}”" if self.what else ""
        yield f"@({who}) {joined(' on ', log.text(self.event.name), log.name(self.other))}{about}"
        if roll := self.event.roll:
            outcome = log.text(roll.band) or str(roll.total)
            if self._is_a_hit_or_miss(log.state, roll):
                outcome = f"{_IN_PARTYLOG[roll.scale.tone(roll.band)]} ({outcome})"
            rolled = roll.scale.dice + (f"{roll.modifier:+}" if roll.modifier else "")
            yield f"d({who}): {log.dice(rolled, roll.dice.faces, self.reasons)} = {roll.total} -> {outcome}"


class OptionPickedPresenter(Presenter[OptionPicked]):
    """Tells a pick. `what` is the option's text, and `why` is the line, field or character that it named."""

    is_an_answer = True
    rank = 1

    def look_up(self, names: Lookup) -> None:
        pick, detail = self.event, self.event.detail
        label = names.label(pick.who, detail.line)
        self.other = names.mention(detail.subject or (label.subject if label else ""))
        if label:
            self.why, self.sort = names.spell(label), label.kind
        else:
            chosen = (names.field(pick.who, name).label for name in (detail.field, *detail.others) if name)
            self.why = ", ".join(chosen) or self.other
        words = detail.words if self.why else detail.words.replace("=", ": ", 1)
        has_a_typing_hint = f" {pick.option}:" in pick.text
        text = pick.text.partition(": ")[0] if has_a_typing_hint else pick.text
        self.what = aside(text, joined(": ", self.why, words))

    def head(self, account: Account, state: State) -> bool:
        is_anothers = (self.who != deed.who for deed in deeds_of(account.deeds, OptionPicked))
        if not (self.what in account.picked and any(is_anothers)):  # what several pick is listed once
            account.picked.append(self.what)
        return _head_a_pick(account, self)

    def joint_clauses(self, passage: Passage) -> Iterator[tuple[Clause, list[Deed]]]:
        """A bond that was acted on goes before what it earned."""
        for pick in () if passage.is_only_story or passage.has(Removed) else passage.all(OptionPicked):
            if pick.sort == "bond" and not pick.event.detail.words:
                yield pick.does("has been true to", "the bond with ", pick.other or pick.why), [pick]

    def sentences(self, passage: Passage) -> Iterator[Prose]:
        if passage.is_only_story:
            return
        yield from chosen(passage.state, {} if passage.has(MoveMade) else by_chooser(passage))
        for pick in passage.all(OptionPicked):  # what holds for the whole table is told once
            if pick.event.shared and pick.what not in passage.said:
                passage.said.add(pick.what)
                passage.closing.append([short_name(pick)])


class ChoiceClosedPresenter(Presenter[ChoiceClosed]):
    """Tells that no more will be picked."""

    is_an_answer = True

    def head(self, account: Account, state: State) -> bool:
        return _head_a_pick(account, self)


class BookkeepingPresenter(Silent[ChoiceOpened | HelpUsed | GainDeferred]):
    """Says nothing: these are told by the pick, the roll or the gain that they lead to."""


class HelpGivenPresenter(Presenter[HelpGiven]):
    """Tells help or hindrance for `who`. In the chronicle, the helper's move does."""

    is_on_sheets = is_routine = True

    def detail(self) -> Clause:
        roll = f"roll #{self.event.on}" if self.event.on else "next roll"
        return sentence(f"{signed(self.event.aid.amount)} to {self.who}'s {roll}")

    def head(self, account: Account, state: State) -> bool:
        account.on = self.event.on
        return False

    def clause(self, passage: Passage) -> None:
        return None

    def depth(self, state: State) -> Depth:
        return Depth.PLAY


def _head_a_pick(account: Account, deed: Deed) -> bool:
    """A pick heads its entry only if it answers an earlier one."""
    if account.kind in ("change", "pick") and deed.event.entry != account.entry:
        for rolled in (other.event for other in deeds_of(account.deeds, DiceRolled)):
            account.roll = account.roll or roll_view(rolled.dice, rolled.expression, (), rolled.total)
        account.who, account.on, account.sums = str(deed.who), deed.event.entry, ""
        account.head(
            "pick", f"{deed.who} · {'pick' if account.picked else 'no more picks'} for #{account.on}"
        )
    return True


def _has_a_blow(passage: Passage) -> bool:
    return passage.has(BlowStruck) or bool(harms_in(passage))
