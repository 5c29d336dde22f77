"""Care for the GM's secrets as they record: prep is kept as prep, and no secret name slips out."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from msgspec.structs import replace

from ledger.dice.throws import Roller
from ledger.domain import fields
from ledger.domain.errors import Refusal, remedy
from ledger.domain.events import whose
from ledger.domain.policy import Views
from ledger.domain.state import State
from ledger.entry import CurrentEntry, EntryRevised
from ledger.history.corrections.disclosing import hidden
from ledger.history.corrections.proposal import Options, Proposal
from ledger.history.corrections.propose import propose
from ledger.history.timeline import Timeline
from ledger.history.visibility.screen import Screen
from ledger.history.visibility.strangers import hidden_names_in
from ledger.history.visibility.wording import typed_words, words_in
from ledger.mechanics.characters.events import NAMING
from ledger.mechanics.corrections import Fix, Reveal, Undo
from ledger.mechanics.sheets.events import FieldChanged


def minding_prep(view: Timeline, proposal: Proposal, options: Options, roller: Roller) -> Proposal:
    """Return the GM's proposal as prep, if that is what it is or what its fix makes of an entry."""
    command, views = (
        proposal.command,
        Views(view.state, cache(view.known_here), lambda on: view.entry(on).secret),
    )
    if proposal.secret or options.open:
        return proposal
    if not isinstance(command, Fix):
        as_prep = options._replace(secret=True, prep=True)
        return propose(view, command, as_prep, roller) if command.is_prep(views) else proposal
    was = view.entry(command.on).command
    now = next(
        r.command for r in proposal.corrections if isinstance(r, EntryRevised) and r.entry == command.on
    )
    there = views._replace(gm=cache(lambda: view.state_at(command.on, including=False)))
    if not now.is_prep(there) or was.is_prep(there):
        return proposal
    corrections = (*proposal.corrections, *hidden(view, command.on, as_prep=True))
    return proposal._replace(corrections=corrections, secret=True, prep=True)


def check_for_secret_names(view: Timeline, before: State) -> None:
    """Refuse the latest entry if it gives the players new words that hold a whole secret name."""
    latest = view.entry(view.head)
    if not (news := list(_new_words(view, latest, before))):
        return
    here, today = view.known_here(), view.known_today()
    for entry, words in news if here.withheld.names or today.withheld.names else ():
        christened = {whose(event) for event in entry.events if isinstance(event, NAMING)}
        for text, known in product(_seen(here, entry, words), (here, today)):
            for name, _ in hidden_names_in(known, text, new=christened):
                if not (name.is_prep or name.who in christened):
                    raise _secret_name(name.name, entry, latest)


def _new_words(
    view: Timeline, latest: CurrentEntry, before: State
) -> Iterator[tuple[CurrentEntry, list[str]]]:
    """By entry, the words that the latest one brings out, as far as the players see that entry."""
    command = latest.command
    own = [command.why] if isinstance(command, Fix | Undo) else typed_words(command, latest.events)
    for ticked in (event.who for event in latest.all(FieldChanged) if event.field == "ticks"):
        now = view.state().characters[ticked]
        own += fields.segments_reached(before.characters.get(ticked, replace(now, values={})), now)
    if any(own):
        yield latest, own
    if isinstance(command, Fix):
        fixed = view.entry(command.on)
        said = words_in(view.versions(fixed)[-2].events)
        if words := [text for text in typed_words(fixed.command, fixed.events) if text not in said]:
            yield fixed, words
    for correction in latest.original.corrections if isinstance(command, Reveal) else ():
        revealed = view.entry(correction.entry)
        yield revealed, typed_words(revealed.command, revealed.events)


def _seen(known: State, entry: CurrentEntry, words: list[str]) -> list[str]:
    """Those of the words that players see, in the entry or on a sheet that it changes."""
    seen = Screen(known).entry(entry)
    if seen is None:
        return []
    sheets = filter(None, (known.characters.get(event.who) for event in seen.all(FieldChanged)))
    shown = {*words_in(seen.events), getattr(seen.command, "why", "")}
    shown.update(str(value) for sheet in sheets for value in sheet.values.values())
    return [text for text in words if text in shown]


def _secret_name(name: str, holder: CurrentEntry, latest: CurrentEntry) -> Refusal:
    is_a_reveal = isinstance(latest.command, Reveal)
    where = f"#{holder.number}" if is_a_reveal else "That"
    keep_it = () if is_a_reveal else (remedy("keep-secret"),)
    template = "{where} would show the players the secret name {name}."
    return Refusal("secret-name", template, *keep_it, remedy("in-the-open"), where=where, name=name)
