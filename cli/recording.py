"""Recording one request, and drawing the answer."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain

from msgspec.structs import replace

from cli.dependents import Thrown, asking_for_dice, confirm_replay
from cli.output import entries as render
from cli.output import remedies
from cli.output.layout import styled, wrap
from cli.real_dice import Questions
from cli.table import Answer, Table
from ledger.application import Receipt
from ledger.domain.errors import Refusal
from ledger.domain.registry import Registry
from ledger.requests import Request, StartSession
from projections.table import answer as answers
from projections.table.replays import Replay
from projections.words import wording

_TREATMENTS: dict[answers.Treatment, str] = {
    "undone": "Took back",
    "restored": "Brought back",
    "revised": "Now",
    "kept": "Kept as played",
    "revealed": "Revealed",
    "named": "The name alone, from",
    "hidden": "Hidden",
    "prepared": "Now prep",
}
_SAYS_IT_ALL = ("character", "goal", "sheet")  # their headlines leave no change to add

extends_answer: Registry[type, Callable[[Table, Answer], Answer]] = Registry()
"""What the answer to a type of request goes on to show, such as a goal's tree."""

DRY_RUN = "That was a dry run: nothing was recorded."


def record(table: Table, request: Request, *, dry_run: bool = False) -> Answer:
    """Record a request under the table's flags, and return the answer."""
    campaign, flags = table.campaign, table.flags
    dry_run = dry_run or flags.dry_run
    if dry_run and table.scripted:
        raise Refusal(
            "dry-line",
            "A line in a script or a browser can't be a dry run.",
            "Try that command alone, in a terminal.",
            "Or check a whole script: pbta run SCRIPT --dry-run",
        )

    starts_a_session = not dry_run and _wants_a_session(table, request)
    questions = Questions()

    def work(dice: Thrown) -> Answer:
        start = answer_for(table, campaign.submit(StartSession())).lines if starts_a_session else ()
        receipt = campaign.submit(
            request,
            seat=table.seat,
            secret=flags.secret,
            open=flags.open,
            force=flags.force,
            cascade=flags.cascade,
            replay=flags.replay,
            thrown=dice,
            after=flags.after,
            key=table.key,
            ask=questions.for_an_attempt() if table.can_ask else None,
        )
        table.key = ""
        if table.quiet:
            return Answer({}, ())
        answer = answer_for(table, receipt)
        if dry_run:
            return Answer(answer.data | {"dry_run": True}, [*answer.lines, DRY_RUN])
        if flags.replay and "replayed" in answer.data and confirm_replay(table, answer.lines):
            return answer._replace(
                lines=[f"Recorded as #{receipt.entry}. To take it back: {table.program} undo"]
            )
        return answer._replace(lines=[*start, *answer.lines])

    return asking_for_dice(table, lambda dice: campaign.transaction(partial(work, dice), dry_run=dry_run))


def _wants_a_session(table: Table, request: Request) -> bool:
    if not table.can_offer_a_session or table.view.state().session:
        return False
    from cli.session_offer import wants_a_session  # kept off the start-up path

    return wants_a_session(table, request)


def answer_for(table: Table, receipt: Receipt) -> Answer:
    """Return the answer for an entry that was recorded, as the table's seat may see it."""
    answer = answers.answer(table.campaign.view(players=not table.seat.is_gm), receipt)
    if table.can_offer_a_session:
        answer = answer._replace(hints=[hint for hint in answer.hints if hint.code != "no-session"])
    if table.choose:
        table.answers[receipt.entry] = answer
    data = answer.data() | {
        "warnings": list(map(remedies.one_line, answer.warnings)),
        "hints": list(map(remedies.one_line, answer.hints)),
    }
    return Answer(data, list(_lines(answer, table.program)))


def _lines(answer: answers.Answer, program: str) -> Iterator[str]:
    account = answer.account
    yield from render.headline(account, fresh=True)
    yield from render.story(account)
    yield from render.side_rolls(account)
    if account.after:
        session = f"in session {account.session}" if account.session else "between sessions"
        yield f"{render.INDENT}Placed after #{account.after}, {session}"
    for treatment, touched in answer.touched:
        yield from wrap(f"{_TREATMENTS[treatment]} #{touched.entry}  {touched.summary}", render.INDENT, 7)
        if treatment == "revised":
            yield from render.side_rolls(touched)
    if answer.untold:
        yield f"{render.INDENT}and {answer.untold} more: see {program} log"
    yield from replayed(answer.replay)
    if account.kind == "session-start":
        yield from (f"{render.INDENT}{detail}" for detail in account.details)
    if account.kind not in _SAYS_IT_ALL or account.after:
        yield from render.differences(answer.changes)
    for choice in answer.choices:
        if choice.entry not in (account.entry, account.on):
            choice = replace(choice, prompt=f"For #{choice.entry}: {choice.prompt}")
        yield from render.choice(choice, brief=True)
    if answer.named:
        yield from styled(wrap(f"Linked to {', '.join(answer.named)}", render.INDENT), "dim")
    for blow in answer.blows:
        settle = f"{program} harm {remedies.word(blow.who)}, with any --soak OPTION and --mark BOX"
        yield from wrap(f"Settle it: {settle}", render.INDENT)
    unused = (
        f"{render.INDENT}Unused: {wording.signed(amount)} with --use {name}" for name, amount in answer.unused
    )
    yield from styled(unused, "dim")
    for hint in answer.hints:
        yield from styled(wrap(remedies.one_line(hint, program), render.INDENT), "dim")
    yield from cautions(account.rulings, (remedies.one_line(warning, program) for warning in answer.warnings))


def replayed(replay: Replay) -> Iterator[str]:
    """Yield the lines for what a replay changed, with each new band set apart."""
    for one in replay.others:
        yield from wrap(f"Replayed #{one.entry}  {one.headline}: {one.changed}", render.INDENT, 7)
    if replay.untold:
        yield f"{render.INDENT}and {replay.untold} more were replayed"
    if replay.retold:
        lines = (wrap(f"#{one.entry}  {one.headline}: {one.changed}", " " * 7, 9) for one in replay.retold)
        heading = f"{render.INDENT}! The table told {'these' if replay.retold[1:] else 'this'} differently:"
        yield from styled(chain([heading], *lines), "warn")


def cautions(rulings: Iterable[str], warnings: Iterable[str]) -> Iterator[str]:
    """Yield the lines for an entry's rulings and warnings."""
    for note in (*(f"Ruling: {ruling}" for ruling in rulings), *warnings):
        yield from styled(wrap(note, render.INDENT + "! "), "warn")
