"""Care for the GM's secrets as they record: prep is kept as prep, and no secret name slips out."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from msgspec.structs import replace

from ledger.dice.throws import Roller
from ledger.domain import commands as c
from ledger.domain import events as e
from ledger.domain import fields
from ledger.domain.entry import EntryRevised, Standing
from ledger.domain.errors import Refusal, remedy
from ledger.domain.state import State
from ledger.history.corrections.disclosing import hidden
from ledger.history.corrections.proposal import Options, Proposal
from ledger.history.corrections.propose import propose
from ledger.history.timeline import Timeline
from ledger.history.visibility.prep import is_prep
from ledger.history.visibility.screen import Screen
from ledger.history.visibility.strangers import hidden_names_in
from ledger.history.visibility.wording import typed_words, words_in

_NAMING = (e.CharacterAdded, e.CharacterRenamed)


def minding_prep(view: Timeline, proposal: Proposal, options: Options, roller: Roller) -> Proposal:
    """Return the GM's proposal as prep, if that is what it is or what its fix makes of an entry."""
    command, known = proposal.command, cache(view.known_here)
    if proposal.secret or options.open:
        return proposal
    if not isinstance(command, c.Fix):
        is_backstage = is_prep(command, view.state, known)
        return (
            propose(view, command, options._replace(secret=True, prep=True), roller)
            if is_backstage
            else proposal
        )
    was = view.entry(command.on).command
    now = next(
        r.command for r in proposal.corrections if isinstance(r, EntryRevised) and r.entry == command.on
    )

    def there() -> State:
        return view.state_at(command.on, including=False)

    if not (is_prep(now, there, known) and not is_prep(was, there, known)):
        return proposal
    corrections = (*proposal.corrections, *hidden(view, command.on, as_prep=True))
    return proposal._replace(corrections=corrections, secret=True, prep=True)


def check_for_secret_names(view: Timeline, before: State) -> None:
    """Refuse the latest entry if it gives the players new words that hold a whole secret name."""
    latest = view.entry(view.head)
    if not (news := list(_new_words(view, latest, before))):
        return
    here, today = view.known_here(), view.known_today()
    for standing, words in news if here.withheld.names or today.withheld.names else ():
        christened = {e.whose(event) for event in standing.events if isinstance(event, _NAMING)}
        for text, known in product(_seen(here, standing, words), (here, today)):
            for name, _ in hidden_names_in(known, text, new=christened):
                if not (name.is_prep or name.who in christened):
                    raise _secret_name(name.name, standing, latest)


def _new_words(view: Timeline, latest: Standing, before: State) -> Iterator[tuple[Standing, list[str]]]:
    """By entry, the words that the latest one brings out, as far as the players see that entry."""
    command = latest.command
    own = [command.why] if isinstance(command, c.Fix | c.Undo) else typed_words(command, latest.events)
    for ticked in (event.who for event in latest.all(e.FieldChanged) if event.field == "ticks"):
        now = view.state().characters[ticked]
        own += fields.segments_reached(before.characters.get(ticked, replace(now, values={})), now)
    if any(own):
        yield latest, own
    if isinstance(command, c.Fix):
        fixed = view.entry(command.on)
        said = words_in(view.versions(fixed)[-2].events)
        if words := [text for text in typed_words(fixed.command, fixed.events) if text not in said]:
            yield fixed, words
    for correction in latest.entry.corrections if isinstance(command, c.Reveal) else ():
        revealed = view.entry(correction.entry)
        yield revealed, typed_words(revealed.command, revealed.events)


def _seen(known: State, standing: Standing, words: list[str]) -> list[str]:
    """Those of the words that players see, in the entry or on a sheet that it changes."""
    seen = Screen(known).entry(standing)
    if seen is None:
        return []
    sheets = filter(None, (known.characters.get(event.who) for event in seen.all(e.FieldChanged)))
    shown = {*words_in(seen.events), getattr(seen.command, "why", "")}
    shown.update(str(value) for sheet in sheets for value in sheet.values.values())
    return [text for text in words if text in shown]


def _secret_name(name: str, holder: Standing, latest: Standing) -> Refusal:
    is_a_reveal = isinstance(latest.command, c.Reveal)
    where = f"#{holder.number}" if is_a_reveal else "That"
    keep_it = () if is_a_reveal else (remedy("keep-secret"),)
    template = "{where} would show the players the secret name {name}."
    return Refusal("secret-name", template, *keep_it, remedy("in-the-open"), where=where, name=name)
