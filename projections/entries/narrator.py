"""Draws up the account of an entry. It reads only events, so it serves any view."""

from collections import OrderedDict
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import pairwise

from ledger.dice.throws import Throw
from ledger.domain import names, objections
from ledger.domain.commands import cites
from ledger.domain.errors import Refusal
from ledger.domain.events import Event, whose
from ledger.entry import EntryFlagged, EntryRestored, EntryRevealed, EntryRevised, EntryUndone, Standing
from ledger.history.timeline import Timeline, Version
from ledger.mechanics import kinds
from ledger.mechanics.characters.events import CharacterAdded, CharacterRenamed, CharacterRetired
from ledger.mechanics.characters.playbooks import PlaybookTaken
from ledger.mechanics.corrections import Fix, Hide, Merge, Redo, Reveal, Undo
from ledger.mechanics.dice import DiceRolled
from ledger.mechanics.goals.events import GoalDropped, GoalSet, NeedMet, NeedsAdded
from ledger.mechanics.harm.events import BlowStruck, HarmSuffered
from ledger.mechanics.harm.injuries import InjuryChanged, InjuryNoted
from ledger.mechanics.inventory.events import ItemGained, ItemLost, ItemStowed
from ledger.mechanics.moves.events import ChoiceClosed, HelpGiven, MoveMade, OptionPicked
from ledger.mechanics.rules.adopting import CampaignCreated, RulesetAdopted, SettingChanged
from ledger.mechanics.rules.custom_moves import MoveWritten
from ledger.mechanics.sheets.events import FeatureWritten, Gained, Removed, Tally
from ledger.mechanics.story.notes import NoteWritten
from ledger.mechanics.story.sessions import AttendanceNoted, SceneStarted, SessionEnded, SessionStarted
from ledger.mechanics.story.time import TimePassed
from ledger.mechanics.traits import TraitAdded
from ledger.rulesets.model import Ruleset
from projections.entries import revisions
from projections.entries.account import Account, Revised, RollView, TermView
from projections.entries.deeds import BOOKKEEPING, NOBODY, Deed, Lookup, Mention, Reason, added_up
from projections.entries.details import Detail, detail, dice_sum
from projections.entries.linking import Linker
from projections.words import results, secrecy, wording
from projections.words.wording import arithmetic, joined, thrown

_CORRECTIONS = {EntryUndone: "takes back", EntryRestored: "brings back", EntryRevised: "changes"}
_CLERICAL = {Undo: "undo", Redo: "redo", Fix: "fix", Hide: "hide", Reveal: "reveal"}
_WRITTEN = kinds(NoteWritten, SceneStarted)
_NAMING = kinds(CharacterAdded, CharacterRenamed)
_KINDS: dict[type, str] = {
    **dict.fromkeys((CharacterRenamed, CharacterRetired, PlaybookTaken, AttendanceNoted), "character"),
    **dict.fromkeys((ItemGained, ItemLost, ItemStowed), "item"),
    TimePassed: "time",
    **dict.fromkeys((GoalSet, NeedsAdded, NeedMet, GoalDropped), "goal"),
    **dict.fromkeys((TraitAdded, FeatureWritten, Removed, InjuryNoted, InjuryChanged), "sheet"),
    SettingChanged: "rules",
}


def local_day(at: str) -> str:
    """The day, by this computer's clock, of a time that is stored in UTC."""
    return _day_of_minute(at[:16])


@lru_cache(maxsize=64)
def _day_of_minute(minute: str) -> str:
    try:
        return datetime.fromisoformat(f"{minute}Z").astimezone().date().isoformat()
    except (ValueError, OverflowError, OSError):
        return minute[:10]


class Narrator(Lookup):
    """Marking what is partly secret takes the players' state too, which an answer can do without."""

    def __init__(self, timeline: Timeline, *, marks_secrets: bool = True) -> None:
        super().__init__(timeline)
        self._marks_secrets = marks_secrets and not timeline.players

    def account(self, standing: Standing) -> Account:
        return self.completed(self.told(standing.number, standing.events), standing)

    def completed(self, account: Account, standing: Standing) -> Account:
        """What `told` gave, with the entry's time and corrections filled in."""
        entry = standing.entry
        session = self.state.session_of(entry.number)
        account.at = entry.at
        account.date = session.date if session else local_day(entry.at)
        account.session = session.number if session else 0
        account.author = entry.author
        account.undone = bool(standing.undone_by)
        account.undone_by = standing.undone_by
        account.flagged = standing.flagged
        account.secret = standing.secret
        account.prep = standing.prep
        account.secrecy = self.secrecy(standing, account.deeds)
        if standing.overruled:
            account.rulings = tuple(objections.sentence(self.state, ruling) for ruling in standing.overruled)
        if choice := self.state.choices.get(account.on if account.kind == "pick" else entry.number):
            account.picks = choice.picks
        if entry.corrections or not standing.events:
            self._tell_corrections(account, standing)
        if standing.revised_by:
            self._tell_revisions(account, standing)
        return account

    def gist(self, standing: Standing) -> Account:
        """Only the deeds and their secrecy, and the text of a note or a scene: enough for a sentence."""
        if standing.events and type(standing.events[0]) in _WRITTEN:
            account = self.told(standing.number, standing.events)
        else:
            account = Account(standing.number, deeds=self.deeds(standing.events))
        account.secrecy = self.secrecy(standing, account.deeds)
        return account

    @cached_property
    def linker(self) -> Linker:
        return Linker(self.state)

    def named_in(self, standing: Standing) -> list[str]:
        """Whom a note or a scene's title is linked to."""
        event = standing.events[0] if standing.events else None
        if type(event) is NoteWritten:
            found, text = [event.about, event.to], event.text
        elif type(event) is SceneStarted:
            found, text = [], event.title
        else:
            return []
        found += [link.who for link in self.linker.links(text, standing.number)]
        return list(dict.fromkeys(filter(None, found)))

    def secrecy(self, standing: Standing, deeds: Iterable[Deed]) -> str:
        note = standing.events[0] if standing.events else None
        if type(note) is NoteWritten and note.to and note.secret:
            return f"for {self.mention(note.to)} alone"
        if standing.named and standing.secret:
            names_alone = (
                type(event) in _NAMING and not getattr(event, "playbook", "") for event in standing.events
            )
            is_all_known = all(names_alone) and {*map(whose, standing.events)} <= {*standing.named}
            return "" if is_all_known else "partly prep" if standing.prep else "partly secret"
        if standing.secret:
            return "prep" if standing.prep else "secret"
        if not self._marks_secrets or not standing.events or standing.undone_by:
            return ""
        screen = self.timeline.screen
        seen = screen.events(standing)
        stands = self.state.characters  # an entry kept as played can outlive a character, who is no secret
        whole = tuple(event for event in standing.events if whose(event) in stands or not whose(event))
        if whole and not seen:
            return "secret"
        named = (name for deed in deeds for name in deed.mentions() if name.id in stands)
        is_misnamed = any(screen.known.name(name.id) != name for name in named)
        if is_misnamed:
            return "partly secret"
        lacking = {secrecy.of_part(screen.known, whose(event)) for event in whole if event not in seen}
        has_secret_parts = any(whose(event) in screen.known.withheld.lines for event in whole)
        return "" if not lacking else "partly secret" if has_secret_parts else f"partly {max(lacking)}"

    def told(self, number: int, events: tuple[Event, ...]) -> Account:
        """What these events say by themselves, without the entry's time or corrections."""
        account = Account(number, deeds=self.deeds(events))
        for deed in added_up(account.deeds):
            if type(deed.event) in BOOKKEEPING:
                continue
            if not self._lead(account, deed) and (told := detail(deed)):
                account.details.append(told)
        if not account.headline and events:
            account.kind = next((_KINDS[type(event)] for event in events if type(event) in _KINDS), "change")
            account.who = str(account.deeds[0].who)
            account.headline = "; ".join(map(str, account.details)) or "Waiting holds or help run out"
            account.details = []
        if account.kind == "time":
            account.text = account.headline
        return account

    def _lead(self, account: Account, deed: Deed) -> bool:
        """Let the entry's main event give it its headline. Says whether that event has been told."""
        match event := deed.event:
            case Tally():  # the sums of a blow have said what it marked
                return account.kind == "harm" and type(event) is Gained and event.field in self._harm_tracks()
            case MoveMade():
                _move(account, deed, event, self.state.rules)
            case OptionPicked() | ChoiceClosed():
                _pick(account, deed, event)
            case BlowStruck() | HarmSuffered() if _is_by_the_way(account, event):
                return False
            case BlowStruck() | HarmSuffered() if len(_victims(account)) > 1:
                _on_several(account, deed, event)
                return False
            case BlowStruck() if account.headline:
                return False
            case BlowStruck():
                _blow(account, deed, event)
            case HarmSuffered():
                _harm(account, deed, event)
            case DiceRolled() if not account.headline and len(account.deeds) == 1:
                _head(account, "dice", joined(" · ", f"Dice {event.expression}", event.reason), event.reason)
                account.roll = _roll(event.dice, event.expression, (), event.total)
                account.sums = dice_sum(event)
            case NoteWritten():
                _head(account, "note", joined(": ", deed.who, event.text), event.text)
                account.who = str(deed.who)
                account.target = str(deed.other)
            case SceneStarted():
                _head(account, "scene", joined(": ", "Scene", event.title), event.title)
            case SessionStarted():
                begins = f"Session {self._would_be_session(account.entry)} begins, {event.date}"
                _head(account, "session-start", joined(": ", begins, event.title), event.title)
            case SessionEnded():
                _head(
                    account, "session-end", f"Session {self.state.sessions_before(account.entry) or 1} ends"
                )
            case MoveWritten():
                _head(account, "rules", f"A new move: {event.move.name}", event.move.name)
            case CharacterAdded() if not account.headline:
                added = [d.event.name for d in account.deeds if isinstance(d.event, CharacterAdded)]
                kind = event.playbook or wording.kind(event.kind)
                _head(account, "character", f"{names.either(added, 'and')} added ({kind})")
                account.who = event.name
            case CampaignCreated():
                _head(account, "campaign", f"{event.title} begins", event.title)
            case RulesetAdopted():
                rules = f"{event.rules.name} rules, v{event.rules.version}"
                kind = account.kind if account.headline else "rules"
                _head(account, kind, joined(" · ", account.headline, rules), account.text)
            case HelpGiven():
                account.on = event.on
                return False
            case _:
                return False
        return True

    def _harm_tracks(self) -> tuple[str, ...]:
        return self.state.rules.bound("harm"), self.state.rules.bound("hp")

    def _would_be_session(self, start: int) -> int:
        """An undone start has no session, and is told with the number that it would have."""
        session = self.state.session_of(start)
        return self.state.sessions_before(start) + (0 if session and session.start == start else 1)

    def _tell_corrections(self, account: Account, standing: Standing) -> None:
        command, placed = standing.command, standing.entry.placed
        account.after = placed.after if placed else 0
        if isinstance(command, Reveal) and account.headline:
            account.details.append(Detail(NOBODY, "", account.headline))
        for correction in standing.entry.corrections:
            if isinstance(correction, EntryFlagged) and correction.flagged:
                account.details.append(Detail(NOBODY, "keeps", f"#{correction.entry} as played"))
            elif type(correction) in _CORRECTIONS and correction.entry != (account.on or cites(command)):
                account.details.append(Detail(NOBODY, _CORRECTIONS[type(correction)], f"#{correction.entry}"))
            elif isinstance(correction, EntryRevealed) and isinstance(command, Fix):
                account.details.append(Detail(NOBODY, "hides", f"#{correction.entry}"))
        if isinstance(command, Merge):
            _head(
                account,
                "merge",
                f"Merge of {command.source}: {wording.plural(len(command.brought), 'entry', 'entries')}",
            )
        elif type(command) in _CLERICAL:
            why = command.why if isinstance(command, Undo | Fix) else ""
            account.on = cites(command)
            kind = _CLERICAL[type(command)]
            _head(account, kind, joined(": ", f"{kind.title()} #{account.on}", why), why)
        if isinstance(command, Fix):
            account.revisions = self._made_by(standing.number, command.on)

    def _made_by(self, fix: int, target: int) -> list[Revised]:
        try:
            steps = self._steps(self.timeline.entry(target))
        except Refusal:  # the players may not see that entry
            return []
        return [step for _, step in steps if step.by == fix]

    def _steps(self, standing: Standing) -> list[tuple[Version, Revised]]:
        """Each revision of an entry, with what it changed."""
        number = standing.number
        told = [(version, self.told(number, version.events)) for version in self.timeline.versions(standing)]
        return [
            (now, Revised(number, now.by, now.why, revisions.compare(old, new) or revisions.unseen(was, now)))
            for (was, old), (now, new) in pairwise(told)
        ]

    def _tell_revisions(self, account: Account, standing: Standing) -> None:
        account.revisions = revisions.chain(self._steps(standing))
        account.changed_by = tuple(step.by for step in account.revisions)
        if account.revisions and standing.events != standing.entry.events:
            original = self.told(standing.number, standing.entry.events)
            if original.summary != account.summary:
                account.was = original.summary
            else:
                parts = revisions.compare(original, account)
                account.was = "; ".join(f"{p.part} {p.old or 'none'}" for p in parts)


class Retelling(Narrator):
    """For two readers of the same entries. The latest few accounts are `kept`, and shared between them."""

    def __init__(self, timeline: Timeline, *, marks_secrets: bool = True, kept: int = 1) -> None:
        super().__init__(timeline, marks_secrets=marks_secrets)
        self._kept = kept
        self._recent: OrderedDict[int, Account] = OrderedDict()

    def account(self, standing: Standing) -> Account:
        if standing.number not in self._recent:
            self._recent[standing.number] = super().account(standing)
            if len(self._recent) > self._kept:
                self._recent.popitem(last=False)
        return self._recent[standing.number]


def _is_by_the_way(account: Account, event: BlowStruck | HarmSuffered) -> bool:
    """Harm that was only marked, or that a move or a pick dealt, is not what its entry is about."""
    is_marked = isinstance(event, HarmSuffered) and event.by_hand
    return is_marked or any(isinstance(deed.event, MoveMade | OptionPicked) for deed in account.deeds)


def _head(account: Account, kind: str, headline: str, text: str = "") -> None:
    account.kind = kind
    account.headline = headline
    account.text = text


def _move(account: Account, deed: Deed, event: MoveMade, rules: Ruleset) -> None:
    movers = [other.who for other in account.deeds if isinstance(other.event, MoveMade)]
    _head(
        account, "move", joined(" → ", f"{names.either(movers, 'and')} · {event.name}", deed.other), deed.what
    )
    account.who = str(movers[0])
    account.target = str(deed.other)
    account.move = event.move
    account.move_name = event.name
    account.outcome = event.outcome
    if roll := event.roll:
        account.roll = _roll(roll.dice, roll.scale.dice, deed.reasons, roll.total)
        account.roll.band = roll.band or None
        scale = results.scale_of(rules, event.move, roll)
        account.roll.tone = scale.tone(roll.band) if roll.band else ""
        account.roll.result = results.result_name(scale, roll.band)
        reasons = ((reason.amount, joined(" from ", reason.text, reason.by)) for reason in deed.reasons)
        shifted = f"{wording.band(roll.scale.band_of(roll.total))} → " if roll.shift else ""
        worked = arithmetic(thrown(roll.dice, roll.scale.dice), reasons, roll.total)
        account.sums = f"{worked}   {shifted}{wording.band(roll.band)}".rstrip()


def _pick(account: Account, deed: Deed, event: OptionPicked | ChoiceClosed) -> None:
    if isinstance(event, OptionPicked):
        account.picked.append(deed.what)
    if account.kind in ("change", "pick") and event.entry != account.entry:
        for rolled in (other.event for other in account.deeds if isinstance(other.event, DiceRolled)):
            account.roll = account.roll or _roll(rolled.dice, rolled.expression, (), rolled.total)
        _head(
            account,
            "pick",
            f"{deed.who} · {'pick' if account.picked else 'no more picks'} for #{event.entry}",
        )
        account.who = str(deed.who)
        account.on = event.entry
        account.sums = ""


def _victims(account: Account) -> list[Mention]:
    harmed = (deed.who for deed in account.deeds if isinstance(deed.event, BlowStruck | HarmSuffered))
    return list({who.id: who for who in harmed}.values())


def _on_several(account: Account, deed: Deed, event: BlowStruck | HarmSuffered) -> None:
    """The sums are those of the first, and what each one takes is among the details."""
    if isinstance(event, BlowStruck) and not account.headline:
        _blow(account, deed, event)
    elif isinstance(event, HarmSuffered) and not account.headline:
        _head(account, "harm", f"{names.either(_victims(account), 'and')} · harm from #{event.entry}")
        account.who = str(deed.other)
        account.target = str(deed.who)
        account.on = event.entry
    account.targets = tuple(map(str, _victims(account)))


def _blow(account: Account, deed: Deed, event: BlowStruck) -> None:
    victims, attackers = (
        names.either(side, "and") for side in (_victims(account), (deed.other, *deed.allies))
    )
    blow = f"{attackers} {'hit' if deed.allies else 'hits'} {victims}" if event.by else f"{victims} · harm"
    _head(account, "harm", joined(" · ", blow, deed.what), deed.what)
    account.who = str(deed.other)
    account.target = str(deed.who)
    account.harm = event.harm
    account.tags = event.tags
    account.outcome = f"Tags: {', '.join(event.tags)}." if event.tags else ""
    if event.dice:
        account.roll = _roll(event.dice, event.expression, deed.reasons, event.harm)
    start = thrown(event.dice, event.expression) if event.dice else ""
    account.sums = f"{arithmetic(start, map(_harm_term, deed.reasons), event.harm)} harm"


def _harm(account: Account, deed: Deed, event: HarmSuffered) -> None:
    soaked = " ".join(f"{wording.signed(reason.amount)} {reason.text}" for reason in deed.reasons)
    taken = joined(" → ", soaked, f"takes {event.harm}")
    if not account.headline:
        _head(account, "harm", f"{deed.who} · harm from #{event.entry}")
        account.who = str(deed.other)
        account.target = str(deed.who)
        account.on = event.entry
        account.sums = taken
    elif soaked:
        account.sums += f" {taken}"
    account.harm = event.harm
    account.blow_through = event.through
    through = "" if event.through is None else f"{event.through} harm can reach those inside."
    account.outcome = joined(" ", account.outcome, wording.harm_outcome(event), through)


def _roll(dice: Throw, expression: str, reasons: Iterable[Reason], total: int) -> RollView:
    terms = [TermView(reason.amount, reason.text, str(reason.by)) for reason in reasons]
    source = "program" if dice.by_program else "table"
    return RollView(dice.faces, dice.value, total - dice.value, total, None, source, terms, expression)


def _harm_term(reason: Reason) -> tuple[int, str]:
    """Tags such as `3-harm` and `+1harm` would only repeat their number."""
    is_bare = reason.text in ("harm", "damage", f"{reason.amount}-harm", f"{reason.amount:+}-damage")
    return reason.amount, "" if is_bare else reason.text.removeprefix(f"{reason.amount:+}")
