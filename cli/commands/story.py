"""Sessions, scenes, notes and the story's time."""

from collections.abc import Iterator
from typing import Annotated

from cli import params
from cli.params import Who, argument, option, switch
from cli.recording import extends_answer, record
from cli.registry import group, reads, records
from cli.table import Answer, Table
from ledger import requests

group("session", "Start or end a session, or say who is there.")


@records("session start", "Story")
def start(
    title: Annotated[list[str] | None, argument("[TITLE]", "What to call it.")] = None,
    date: Annotated[
        str | None, option("--date", "YYYY-MM-DD", "The day it was played, if not today.")
    ] = None,
    absent: Annotated[
        list[str] | None, option("--absent", "WHO", "A PC, or a player, who is away.", "who")
    ] = None,
) -> requests.StartSession:
    """Start a session, with a recap of the last.

    Example: pbta session start "The drowned bell" --date 2026-03-14
    """
    return requests.StartSession(" ".join(title or ()), date or None, absent or ())


@extends_answer(requests.StartSession)
def _with_a_recap(table: Table, answer: Answer) -> Answer:
    if table.scripted or table.flags.after or len(table.view.state().sessions) < 2:
        return answer
    previously = recap(table)
    return Answer(answer.data | {"recap": previously.data}, [*answer.lines, *previously.lines])


@records("session end", "Story")
def end(
    table: Table, quick: Annotated[bool, switch("--quick", "Skip the questions asked at a terminal.")] = False
) -> Answer:
    """End the session, and print its fingerprint.

    At a terminal it first asks the game's end-of-session questions: the table's once, and then each PC's.
    Elsewhere, record those beforehand with `move WHO end-of-session`, where WHO may be everyone.

    Example: pbta session end
    """
    entries: list[requests.Request] = [requests.EndSession()]
    is_quick = quick or table.flags.after or table.flags.dry_run
    if table.can_ask and not is_quick and table.view.state().session:
        from cli.commands.review import ask_everyone

        entries[:0] = ask_everyone(table)
    *reviewed, answer = table.campaign.transaction(lambda: [record(table, c) for c in entries])
    if table.scripted or table.flags.dry_run:
        return answer
    fingerprint = table.campaign.fingerprint
    lines = [line for review in (*reviewed, answer) for line in review.lines]
    lines += [f"     Fingerprint, for the group to keep: {fingerprint}"]
    return Answer(answer.data | {"fingerprint": fingerprint}, lines)


@records("session absent", "Story")
def absent(who: Who) -> requests.Attend:
    """Say that a PC's player has gone, for the rest of the session.

    Example: pbta session absent Ila
    """
    return requests.Attend(who, absent=True)


@records("session present", "Story")
def present(who: Who) -> requests.Attend:
    """Say that an absent PC's player has come.

    Example: pbta session absent Ila && pbta session present Ila
    """
    return requests.Attend(who)


@records("scene", "Story")
def scene(
    title: Annotated[list[str] | None, argument("[TITLE]", "Where or what it is.")] = None,
) -> requests.Scene:
    """Start a scene. Holds that last a scene end.

    Example: pbta scene "The ferry at dusk"
    """
    return requests.Scene(" ".join(title or ()))


@records("note", "Story")
def note(
    text: Annotated[list[str], argument("TEXT", "Anything worth remembering.")],
    about: Annotated[
        str, option("--about", "WHO", "Keep it on this sheet, though it names nobody.", "who")
    ] = "",
    to: Annotated[str, option("--to", "WHO", "For this PC's player alone.", "who")] = "",
) -> requests.Note:
    """Write down a piece of the story. It is linked to whoever and whatever it names.

    Example: pbta note "The reeve is lying" --secret
    """
    return requests.Note(" ".join(text), about, to)


@records("time", "Story", also="players")
def time(
    table: Table,
    text: Annotated[
        list[str] | None, argument("[WHEN]", "A span that passes, such as 3 days; or a date, in any words.")
    ] = None,
) -> Answer | requests.Time:
    """Let time pass in the story, or give its date. With no words, say what it is.

    Example: pbta time "First of Frostfall" && pbta time 2 weeks
    """
    if text:
        return requests.Time(" ".join(text))
    now = str(table.state().calendar)
    return Answer({"calendar": now}, [now or "No time has been recorded: pbta time 3 days"])


@reads("recap", "Look", 6)
def recap(
    table: Table,
    sessions: Annotated[
        str | None, option("--session", "N", "That session, or these, each shorter as it is older: 1-3.")
    ] = None,
) -> Answer:
    """Previously on…: the last session, what is still hanging, and for the GM what tonight needs.

    Example: pbta recap --players
    """
    from cli.output import reports
    from projections.story.recap import recap as recap_of

    view, numbers = table.view, params.sessions(sessions, table.view.state())
    found = recap_of(view, numbers)

    def lines() -> Iterator[str]:
        yield from reports.recap(found, found if view.players else recap_of(view.for_players, numbers))

    return Answer(found, lines())
