"""Recording what a form was filled in with."""

from collections.abc import Mapping, Sequence

from cli.recording import naming_dependents
from cli.table import Table
from ledger.application import Campaign
from ledger.domain.seats import Seat
from projections.table.answer import Answer, answer
from projections.table.forms import Asked, form_for, gone
from projections.words import secrecy

Values = Mapping[str, Sequence[str]]


def submit(campaign: Campaign, seat: Seat, values: Values, key: str) -> Answer:
    """Record the request of the form that these values name, and return the answer.

    The form is made afresh, inside the transaction, so that nothing can come between it and the entry.
    """
    table = Table.seated(campaign, seat)

    def work() -> Answer:
        if not (receipt := campaign.recorded_under(key, seat)):
            asked = Asked(table.view, seat, values)
            form = form_for(asked)
            if form.request is None or asked.one("basis") != form.basis.strip():
                raise gone("Someone changed this while you were looking. Here is how it now stands.")
            rulings = asked.many("ruling")
            is_open = "open" in rulings or bool(asked.one("open"))
            kept_as = "" if is_open else form.secrecy
            receipt = campaign.submit(
                form.request(),
                seat=seat,
                secret=bool(asked.one("secret")) or "secret" in rulings or kept_as == secrecy.SECRET,
                prep=kept_as == secrecy.PREP,
                open=is_open,
                force="force" in rulings,
                cascade="cascade" in rulings,
                key=key,
            )
        return answer(table.view, receipt)

    with naming_dependents(table):
        return campaign.transaction(work)
