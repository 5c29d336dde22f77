"""Warnings about an entry that is recorded all the same.

A warning reminds of a rule, or says what the rules made of the entry. None says that a line may have meant
something else: such a line is asked about before it is recorded.

Advice is read off the finished entry, so that `decide`, which corrections run thousands of times, makes none.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ledger.decide import Decision, playbooks, thresholds
from ledger.domain import commands as c
from ledger.domain import events as e
from ledger.domain import fates, fields, ids, names, whom
from ledger.domain.errors import Notice, remedy
from ledger.domain.evolve import evolve
from ledger.domain.registry import Hooks
from ledger.domain.state import State
from ledger.rulesets.move import BEFORE_THE_ROLL, MAIN_LIST, Effect, Move


class Done(NamedTuple):
    """One effect of a move that was carried out, with the events of its part of the entry."""

    effect: Effect
    who: str
    events: tuple[e.Event, ...]
    picked: e.OptionPicked | None = None


class Played(NamedTuple):
    """An entry, between the states before and after it at its place in the story."""

    command: c.Play
    events: tuple[e.Event, ...]
    before: State
    after: State
    secret: bool = False
    steps: tuple[Decision, ...] = ()
    number: int = 0

    def each(self) -> Iterator["Played"]:
        """Each step of an entry of several, between the states before and after that step."""
        before = self.before
        for step in self.steps:
            after = before.copy()
            evolve(after, step.events, self.number)
            yield Played(step.command, step.events, before, after, self.secret)
            before = after
        if not self.steps:
            yield self

    @property
    def made(self) -> e.MoveMade | None:
        return next((event for event in self.events if isinstance(event, e.MoveMade)), None)

    @property
    def move(self) -> Move | None:
        """The move that was made, or picked for."""
        source = self.made or self.before.choices.get(c.cites(self.command))
        return self.before.rules.find_move(source.move) if source else None

    def value(self, who: str, name: str) -> int:
        return fields.number(self.after, self.after.characters[who], name)

    def label(self, who: str, name: str) -> str:
        return fields.label(self.after, self.after.characters[who], name)

    def carried_out(self) -> Iterator[Done]:
        move, made = self.move, self.made
        choice = self.before.choices.get(c.cites(self.command))
        source = made or choice
        if move is None or source is None:
            return
        taken = {earlier.option for earlier in choice.taken} if choice and not made else set()
        taken |= {event.option for event in self.events if isinstance(event, e.OptionPicked)}
        for effects, events, picked in self._parts(move):
            for effect in effects:
                who = (source.target or source.who) if effect.who == "target" else source.who
                if effect.who == "shared" and (shared := self.after.shared()):
                    who = shared.id
                if effect.if_picked in ("", *taken) and who in self.after.characters:
                    yield Done(effect, who, events, picked)

    def holds(self, condition: str) -> bool:
        """Whether a move's condition holds once the entry is made."""
        source = self.made or self.before.choices[c.cites(self.command)]
        roll = self.made.roll if self.made else None
        number = self.command.number if isinstance(self.command, c.MakeMove) else 0
        given = {"total": roll.total if roll else 0, "number": number or 0}
        reader = fields.Reader(self.after, self.after.characters[source.who], source.target, given)
        return bool(reader.number(condition))

    def _parts(
        self, move: Move
    ) -> Iterator[tuple[Iterable[Effect], tuple[e.Event, ...], e.OptionPicked | None]]:
        if isinstance(self.command, c.MakeMove) and (made := self.made):
            yield move.costs, self.events, None
            for modifier in move.modifiers:
                if modifier.id in self.command.ifs:
                    yield modifier.costs, self.events, None
            target = self.before.characters.get(self.command.target)
            band = made.roll.band if made.roll else None
            for result in move.results_at(band, against_pc=bool(target and target.kind == "pc")):
                yield result.effects, self.events, None
        start = 0
        for index, event in enumerate(self.events):
            if isinstance(event, e.OptionPicked):
                for option in move.options_in(MAIN_LIST if event.list == BEFORE_THE_ROLL else event.list):
                    if option.id == event.option:
                        yield option.effects, self.events[start:index], event
            if isinstance(event, e.OptionPicked | e.MoveMade):
                start = index + 1


adviser: Hooks[Callable[[Played], Iterable[Notice]]] = Hooks()


def advise(played: Played) -> list[Notice]:
    notices = (notice for step in played.each() for advise_on in adviser for notice in advise_on(step))
    return list({notice.message: notice for notice in notices}.values())


def _is_an_effort(move: Move) -> bool:
    """A roll that troubles could hinder. Resting, which gets rid of them, is none."""
    relieves = any(effect.do in ("clear", "refresh") and effect.chooses_among for effect in move.effects)
    return move.roll and not (move.bare or relieves)


@adviser
def _not_fit_to_act(played: Played) -> Iterator[Notice]:
    """The dead, the defeated and the absent don't act, by the rules; but that is for the GM to say."""
    state, command, move = played.before, played.command, played.move
    acting = [command.who, *command.fellows, *command.allies] if isinstance(command, c.Hit) else []
    healed = [command.who] if isinstance(command, c.Heal) else []
    if isinstance(command, c.MakeMove) and move and not (move.bare or move.ends_session):
        acting.append(command.who)
        healed += [command.target] if command.target and (move.expects or move.can("heal")) else []
    for who in dict.fromkeys((*acting, *healed)):
        sheet = state.characters[who]
        fate = fates.fate(state, sheet)
        is_expected = fate == "down" and sheet.kind == "pc" and (who in healed or who in state.rolled)
        if fate and not is_expected:
            template = "{who} is dead." if fate == "dead" else "{who} is out of the fight."
            yield Notice(fate, template, who=sheet.name)
        elif who in state.absent and who in acting and who not in state.rolled:
            yield Notice("absent", "{who} is absent.", remedy("present", who=sheet.name), who=sheet.name)


@adviser
def _countdown(played: Played) -> Iterator[Notice]:
    for who in dict.fromkeys(e.whose(event) for event in played.events if isinstance(event, e.FieldChanged)):
        was, now = played.before.characters.get(who), played.after.characters[who]
        for line in fields.segments_reached(was, now) if was else ():
            yield Notice("segment", "{who}: {text}", who=now.name, text=line)


@adviser
def _for_one_player(played: Played) -> Iterator[Notice]:
    command = played.command
    if isinstance(command, c.Note) and command.to:
        name = played.after.name(command.to)
        yield Notice("private", "Only {who}'s player may read it.", remedy("read-as", who=name), who=name)


@adviser
def _state_of_the_mover(played: Played) -> Iterator[Notice]:
    state, move, made = played.before, played.move, played.made
    if not (move and made):
        return
    mover = state.characters[made.who]
    subject = state.characters.get(made.target, mover)
    is_as_expected = any(fields.number(state, subject, name) for name in move.expects)
    if move.expects and subject.kind == "pc" and not is_as_expected:
        yield Notice(
            "unexpected", "{who} is not {state}.", who=subject.name, state=names.either(move.expects)
        )
    earlier = map(state.rules.find_move, state.rolled.get(mover.id, ()))
    was_said = any(other and _is_an_effort(other) for other in earlier)
    if was_said or not _is_an_effort(move) or (move.expects and subject is mover):
        return
    reminders: dict[str, list[str]] = {}
    for name, field in state.rules.fields.get(mover.kind, {}).items():
        if field.reminder and name != "dead" and fields.number(state, mover, name):
            reminders.setdefault(field.reminder, []).append(fields.label(state, mover, name))
    for text, labels in reminders.items():
        marked = names.either(labels, "and")
        yield Notice("marked", "{who} is {marked}: {text}.", who=mover.name, marked=marked, text=text)


@adviser
def _what_effects_did(played: Played) -> Iterator[Notice]:
    for done in played.carried_out():
        effect = done.effect
        if effect.do == "remind" and (not effect.only_if or played.holds(effect.only_if)):
            yield Notice("reminder", "{text}", text=effect.text)
        elif effect.only_if:
            continue
        elif lacking := _lacking(played, done):
            fix_it = remedy("fix-part", part=lacking, example="WHO" if lacking == "target" else "FIELD")
            yield Notice("left-out", "An effect is left out: it needs a {part}.", fix_it, part=lacking)
        elif effect.do == "clear":
            yield from _clearing(played, done)
        elif effect.do in ("gain", "mark", "lose", "spend") and not effect.among and "." not in effect.field:
            yield from _at_a_limit(played, done)


def _lacking(played: Played, done: Done) -> str:
    """The part of the request without which an effect of the program's roll could not be carried out."""
    command, effect = played.command, done.effect
    if not isinstance(command, c.MakeMove) or done.picked or not (command.dice and command.dice.by_program):
        return ""
    if not command.target and (effect.who == "target" or effect.field.endswith(".target")):
        return "target"
    needs_a_name = effect.who == "named" or (effect.among and not effect.field and effect.do != "clear")
    return "mark" if needs_a_name and not command.field and not effect.first else ""


def _at_a_limit(played: Played, done: Done) -> Iterator[Notice]:
    name, amount = done.effect.field, done.effect.amount
    changes = (event for event in played.events if isinstance(event, e.FieldChanged))
    if isinstance(amount, str) or any(ids.field_name(event.field).family == name for event in changes):
        return
    field = fields.define(played.after, played.after.characters[done.who], name)
    if field and field.stacking == "add" and (done.effect.do != "lose" or field.type == "stat"):
        who, label = played.after.name(done.who), played.label(done.who, name)
        yield Notice("at-limit", "{who}'s {field} is at its limit, and stays there.", who=who, field=label)


def at_thresholds(before: State, after: State) -> Iterator[Notice]:
    """For any entry, since a correction can cross one too."""
    for who, threshold in thresholds.crossed(before, after):
        if threshold.text:
            yield Notice("threshold", "{who}: {text}", who=after.name(who), text=threshold.text)


@adviser
def _shift_to_nowhere(played: Played) -> Iterator[Notice]:
    roll = played.made.roll if played.made else None
    if roll and roll.shift and roll.band == roll.scale.band_of(roll.total):
        yield Notice(
            "idle-shift", "The band could shift no further, so that was paid for nothing.", remedy("undo")
        )


@adviser
def _only_a_name(played: Played) -> Iterator[Notice]:
    command, books = played.command, played.after.rules.playbooks
    if isinstance(command, c.Add | c.TakePlaybook) and books and command.playbook not in ("", *books):
        yield Notice("only-a-name", "The rules have no such playbook, so it is only a name.")


@adviser
def _due_at_the_start(played: Played) -> Iterator[Notice]:
    state = played.after
    for key, move in state.rules.moves.items() if isinstance(played.command, c.StartSession) else ():
        for character in whom.present(state) if move.starts_session else ():
            if not move.learned or playbooks.knows(character, key):
                make_it = remedy("make-move", who=character.name, move=key)
                yield Notice("due", "{who} opens with {move}.", make_it, who=character.name, move=move.name)


def _clearing(played: Played, done: Done) -> Iterator[Notice]:
    effect = done.effect
    cleared = [event.field for event in done.events if isinstance(event, e.Cleared) and event.who == done.who]
    typed = played.command.field if isinstance(played.command, c.MakeMove) else ""
    if effect.first in cleared:
        if played.move and typed and not names.matching_ids(typed, [effect.first]):
            first = played.label(done.who, effect.first)
            yield Notice(
                "clears-instead", "{move} clears {field} instead.", move=played.move.name, field=first
            )
    elif effect.among and not cleared:
        yield had_none(played, done.who, names.either(effect.among))
    elif done.picked and not effect.among and effect.field not in cleared:
        yield had_none(played, done.who, played.label(done.who, effect.field))


def had_none(played: Played, who: str, what: str) -> Notice:
    return Notice("had-none", "{who} had no {what} to clear.", who=played.after.name(who), what=what)
