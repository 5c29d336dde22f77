"""Sessions, scenes and notes."""

from typing import Annotated

from cli.params import argument, option, reads, records, switch
from cli.recording import record
from cli.table import Answer, Table
from ledger import requests


@records(requests.StartSession)
def start(
    table: Table,
    title: Annotated[list[str] | None, argument("[TITLE]", "What to call it.")] = None,
    date: Annotated[
        str | None, option("--date", "YYYY-MM-DD", "The day it was played, if not today.")
    ] = None,
) -> Answer:
    """Start a session, with a recap of the last.

    Example: pbta session start "The drowned bell" --date 2026-03-14
    """
    answer = record(table, requests.StartSession(" ".join(title or ()), date or None))
    if table.scripted or table.flags.after or len(table.view.state().sessions) < 2:
        return answer
    previously = recap(table)
    return Answer(answer.data | {"recap": previously.data}, [*answer.lines, *previously.lines])


@records(requests.EndSession)
def end(
    table: Table, quick: Annotated[bool, switch("--quick", "Skip the questions asked at a terminal.")] = False
) -> Answer:
    """End the session, and print its fingerprint.

    At a terminal it first takes each PC through the game's end-of-session move. Elsewhere, record that
    beforehand with `move WHO end-of-session`.

    Example: pbta session end
    """
    entries: list[requests.Request] = [requests.EndSession()]
    if table.can_ask and not (quick or table.flags.after) and table.view.state().session:
        from cli.review import ask_everyone

        entries[:0] = ask_everyone(table)
    *reviewed, answer = table.campaign.transaction(lambda: [record(table, c) for c in entries])
    if table.scripted:
        return answer
    fingerprint = table.campaign.fingerprint
    lines = [line for review in (*reviewed, answer) for line in review.lines]
    lines += [f"     Fingerprint, for the group to keep: {fingerprint}"]
    return Answer(answer.data | {"fingerprint": fingerprint}, lines)


@records(requests.Scene)
def scene(
    table: Table, title: Annotated[list[str] | None, argument("[TITLE]", "Where or what it is.")] = None
) -> Answer:
    """Start a scene. Holds that last a scene end.

    Example: pbta scene "The ferry at dusk"
    """
    return record(table, requests.Scene(" ".join(title or ())))


@records(requests.Note)
def note(table: Table, text: Annotated[list[str], argument("TEXT", "Anything worth remembering.")]) -> Answer:
    """Write down a piece of the story.

    Example: pbta note "The reeve is lying" --secret
    """
    return record(table, requests.Note(" ".join(text)))


@reads
def recap(
    table: Table,
    session: Annotated[int | None, option("--session", "N", "Another session than the last.")] = None,
) -> Answer:
    """Previously on…: the last session, and what is still hanging.

    Example: pbta recap --players
    """
    from cli.render import reports
    from projections.recap import recap as recap_of

    found = recap_of(table.view, session)
    return Answer(found, reports.recap(found))
