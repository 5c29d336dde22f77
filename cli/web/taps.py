"""Recording what a form was filled in with."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from zlib import crc32

from cli.dependents import naming_dependents, read_thrown
from cli.table import Table
from cli.web.lines import steady_dice
from ledger.application import Campaign
from ledger.domain.seats import Seat
from projections.table.answer import Answer, answer
from projections.table.forms import Asked, form_for, gone
from projections.words import secrecy

Values = Mapping[str, Sequence[str]]


class Preview(Exception):
    """A replay is recorded only once its answer has been seen. The ruling `seen` says that this one was."""

    def __init__(self, answer: Answer, seen: str) -> None:
        self.answer = answer
        self.seen = seen


def dice_given(values: Values) -> list[str]:
    """Return the dice that were typed for replayed entries, each as `15=4,3`."""
    typed = ((name.removeprefix("thrown-"), values[name]) for name in values if name.startswith("thrown-"))
    return [f"{entry}={faces}" for entry, throws in typed for faces in throws if faces.strip()]


def own_dice_given(values: Values) -> list[str]:
    """Return the dice that were typed when the form itself turned out to need them, in order."""
    return [faces for faces in values.get("own-dice", ()) if faces.strip()]


def _seen(answer: Answer) -> str:
    """Return the ruling that agrees to just this preview, whatever else has been recorded meanwhile."""
    touched = [(treatment, account.entry) for treatment, account in answer.touched]
    warnings = [one.message for one in answer.warnings]
    shown = (answer.fixed or answer.account).summary, answer.replay, answer.changes, touched, warnings
    return f"seen-{crc32(ascii(shown).encode())}"


def submit(campaign: Campaign, seat: Seat, values: Values, key: str) -> Answer:
    """Record the request of the form that these values name, and return the answer.

    The form is made afresh, inside the transaction, so that nothing can come between it and the entry.
    """
    table, is_a_replay = Table.seated(campaign, seat), "replay" in values.get("ruling", ())

    def work() -> Answer:
        if earlier := campaign.recorded_under(key, seat):
            return answer(table.view, earlier)
        asked = Asked(table.view, seat, values)
        form = form_for(asked)
        if form.request is None or asked.one("basis") != form.basis.strip():
            raise gone("Someone changed this while you were looking. Here is how it now stands.")
        rulings = asked.many("ruling")
        is_open = "open" in rulings or bool(asked.one("open"))
        kept_as = "" if is_open else form.secrecy
        own_dice = iter(own_dice_given(values))
        receipt = campaign.submit(
            form.request(),
            seat=seat,
            secret=bool(asked.one("secret")) or "secret" in rulings or kept_as == secrecy.SECRET,
            prep=kept_as == secrecy.PREP,
            open=is_open,
            force="force" in rulings,
            cascade="cascade" in rulings,
            replay=is_a_replay,
            thrown=read_thrown(dice_given(values) if is_a_replay else ()),
            after=asked.one("after") or None,
            key=key,
            ask=lambda expression: next(own_dice, None),
        )
        found = answer(table.view, receipt)
        if is_a_replay and found.replay and (seen := _seen(found)) not in rulings:
            raise Preview(found, seen)
        return found

    with naming_dependents(table), steady_dice(campaign, "a replay") if is_a_replay else nullcontext():
        return campaign.transaction(work)
