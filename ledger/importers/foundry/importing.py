"""Recording what Foundry's files hold and a campaign lacks, all of it or none."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ledger import requests
from ledger.application import Campaign
from ledger.dice.throws import no_roller
from ledger.domain import fields, ids, limits, names
from ledger.domain.errors import Refusal
from ledger.domain.state import Character, State
from ledger.history.corrections.proposal import Options
from ledger.history.corrections.propose import propose
from ledger.history.new_entry import Signature
from ledger.importers.foundry import chat
from ledger.importers.foundry.actors import Actor, actor
from ledger.importers.foundry.files import Source
from ledger.importers.foundry.rules import RULESET_TITLE, Additions
from ledger.mechanics.inventory.getting import ItemRequest
from ledger.mechanics.moves.learning import Learn
from ledger.mechanics.rules.adopting import Adopt, New
from ledger.resolving.resolve import resolve
from ledger.rulesets import loader
from ledger.rulesets.types import Value


class Report(Struct):
    """What an import did. `fields` and `moves` were added to the rules; `known` was here already."""

    recorded: int = 0
    fields: int = 0
    moves: int = 0
    penalties: list[str] = []
    characters: list[str] = []
    rolls: int = 0
    notes: int = 0
    secret: int = 0
    known: int = 0
    left_out: list[str] = []


class _Transcript(NamedTuple):
    file: str
    said: list[chat.ChatEntry]
    left: Counter[str]


def import_sources(
    campaign: Campaign, sources: Sequence[Source], title: str, *, dry_run: bool = False
) -> Report:
    """Record what the sources hold and return a report. An empty campaign is begun, under that title."""
    return campaign.transaction(lambda: _Import(campaign, title).run(sources), dry_run=dry_run)


def _by_name(state: State) -> dict[str, Character]:
    """Return the characters by folded name: today's, with those in play first, or else a former one."""
    best_last = [*reversed(state.all_ever()), *state.active()]
    formerly = {names.fold(name): sheet for sheet in best_last for name in sheet.former_names}
    return formerly | {sheet.key: sheet for sheet in best_last}


def _check(count: int, limit: int, what: str, advice: str = "Import them in several parts.") -> None:
    if count > limit:
        raise limits.too_large(f"There are too many {what}", limit, "", advice)


def _check_actors(actors: Sequence[Actor]) -> None:
    what = "attributes, moves and items"
    for one in actors:
        _check(
            one.size, limits.FOUNDRY_LINES, f"{what} on {one.name}", "Trim the actor, and export it again."
        )
    _check(sum(one.size for one in actors), limits.FOUNDRY_ALL_LINES, f"{what} on these actors together")


def _transcripts(sources: Sequence[Source]) -> list[_Transcript]:
    """Read every chat log to its end before anything is recorded. Each roll repeats its message's words."""
    found, count, length = [], 0, 0
    for source in (source for source in sources if source.kind == "chat"):
        found.append(_Transcript(source.file, [], Counter()))
        for said in chat.transcript(source.records, found[-1].left):
            count, length = count + 1, length + len(said.command.text)
            _check(count, limits.FOUNDRY_CHAT, "notes and rolls in the chat")
            _check(length, limits.IMPORT_BYTES, "characters in the chat's notes and rolls")
            found[-1].said.append(said)
    return found


class _Import:
    def __init__(self, campaign: Campaign, title: str) -> None:
        self._campaign = campaign
        self._title = title
        self._report = Report()

    @property
    def _state(self) -> State:
        return self._campaign.view().state()

    def run(self, sources: Sequence[Source]) -> Report:
        self._campaign.backups.is_wanted_first = True
        head = self._campaign.recorder.head.number
        actors, transcripts = list(self._new_actors(sources)), _transcripts(sources)
        _check_actors(actors)
        additions = self._extend_the_rules(sources, actors)
        for one in actors:
            self._add(one, additions)
            self._leave(one.name, one.left)
        if transcripts:
            log, sheets = self._campaign.recorder, _by_name(self._state)
            earlier = log.containing(f'"origin":"{chat.ORIGIN}'.encode())
            known = {entry.origin for entry in earlier}
            for transcript in transcripts:
                self._transcribe(transcript, known, sheets)
                known.update(said.origin for said in transcript.said)
        self._report.recorded = self._campaign.recorder.head.number - head
        return self._report

    def _leave(self, where: str, left: Sequence[str]) -> None:
        self._report.left_out += [f"{where}: {what}" for what in dict.fromkeys(left)]

    def _new_actors(self, sources: Sequence[Source]) -> Iterator[Actor]:
        """Yield the actors that the campaign lacks. An export has no id, so they are known by name."""
        taken, here = set(), _by_name(self._state)
        files = [source for source in sources if source.kind == "actors"]
        _check(sum(len(source.records) for source in files), limits.FOUNDRY_ACTORS, "actors")
        for source in files:
            for one in map(actor, source.records):
                if names.fold(one.name) in here:
                    self._report.known += 1
                    self._leave(one.name, ["is here already, and their sheet is left as it is"])
                elif not one.name or names.fold(one.name) in taken:
                    self._leave(source.file, [f"another actor called {one.name or 'nothing'}"])
                else:
                    taken.add(names.fold(one.name))
                    yield one

    def _extend_the_rules(self, sources: Sequence[Source], actors: Sequence[Actor]) -> Additions:
        state, is_new = self._state, not self._campaign.recorder.head.number
        sheets = [source for source in sources if source.kind == "sheet"]
        if sheets[1:]:
            files = names.either([source.file for source in sheets], "and")
            raise Refusal("two-games", "{files} are each a game's sheet.", "Import one.", files=files)
        additions = Additions(loader.parse('name = "-"', "") if is_new else state.rules, is_new=is_new)
        for source in sheets:
            left: list[str] = []
            additions.configure(source.records[0], left)
            self._leave(source.file, left)
        additions.add_actors(actors)
        text = additions.toml(self._title)
        if is_new:
            self._campaign.submit(New(self._title, loader.parse(text, RULESET_TITLE), text))
        elif text:
            self._campaign.submit(Adopt(*loader.parse_onto(state.rules, state.source, text, RULESET_TITLE)))
        self._report.fields, self._report.moves = additions.counts
        self._report.penalties = additions.penalties
        return additions

    # Actors

    def _refusal(self, request: requests.Request) -> str:
        """Return why a request would be refused, if so. To stage it and roll back would cost a replay."""
        campaign = self._campaign
        view = campaign.view()
        try:
            propose(view, resolve(request, view, campaign.clock().date()), Options(), campaign.roller)
        except Refusal as refusal:
            return refusal.message
        return ""

    def _add(self, one: Actor, additions: Additions) -> None:
        adding = requests.Add(one.kind, one.name, playbook=one.playbook)
        if one.playbook and (why := self._refusal(adding)):
            one.left.append(f"the playbook {one.playbook}. {why}")
            adding = replace(adding, playbook="")
        submit = partial(self._campaign.submit, prep=one.kind != "pc", open=one.kind == "pc")
        who = ids.made_in(submit(adding).entry)
        steps = list(self._steps(one, self._state.characters[who], additions))
        self._report.characters.append(one.name)
        fitting = []
        for what, step in steps:
            if why := self._refusal(step):
                one.left.append(f"{what}. {why}")
            else:
                fitting.append(step)
        for start in range(0, len(fitting), limits.LIST):
            submit(requests.Several(fitting[start : start + limits.LIST]))

    def _steps(
        self, one: Actor, sheet: Character, additions: Additions
    ) -> Iterator[tuple[str, requests.Request]]:
        """Yield the requests that fill in a new sheet, each with the name of what it is for."""
        state = self._state
        values: dict[str, Value] = {}
        for attribute in one.attributes:
            if values.setdefault(attribute.id, attribute.value) != attribute.value:
                one.left.append(f"a second attribute called {attribute.id}")
        if additions.toggle and one.kind == "pc":
            values |= {ids.member_field(additions.toggle, stat): 1 for stat in one.toggled}
        elif one.toggled:
            one.left.append(
                f"the toggles on {names.either(one.toggled, 'and')}, which only the sheet configuration names"
            )
        for key, value in values.items():
            if isinstance(value, str) and len(value) > limits.TEXT:
                one.left.append(f"the end of {key}, past {limits.TEXT:,} characters")
                value = value[: limits.TEXT]
            if fields.define(state, sheet, key) and value != fields.value(state, sheet, key):
                yield key, requests.Set(sheet.id, key, str(value))
        for key in additions.learnt.get(one.name, ()):
            if state.rules.moves[key].learned and ids.keyed_line("move", key) not in sheet.features:
                yield key, Learn(sheet.id, key)
        for gear in one.gear:
            yield (
                gear.name,
                ItemRequest(sheet.id, gear.name, gear.amount, load=gear.load or None, tags=gear.tags),
            )

    # Chat

    def _transcribe(self, transcript: _Transcript, known: set[str], sheets: dict[str, Character]) -> None:
        campaign, report = self._campaign, self._report
        head = campaign.recorder.head.number
        for origin, at, is_secret, command in transcript.said:
            if origin in known:
                report.known += 1
                continue
            speaker = command.speaker
            if speaker and (sheet := sheets.get(names.fold(speaker))):
                command = replace(command, who=sheet.id, speaker="")
            proposal = propose(campaign.view(), command, Options(secret=is_secret), no_roller)
            campaign.stage(proposal, Signature(at or campaign.signature().at, speaker, origin=origin))
            report.rolls += bool(command.dice)
            report.notes += not command.dice
            report.secret += is_secret
        if campaign.recorder.head.number > head or not known:
            self._leave(transcript.file, [f"{what}: {count}" for what, count in transcript.left.items()])
