"""Entries, open choices and before-and-after, as lines."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from cli.output import console
from cli.output.layout import columns, flow, styled, wrap
from cli.output.remedies import word
from projections.entries.account import Account
from projections.sheets.choices import BlowView, ChoiceView
from projections.sheets.differences import Difference
from projections.words import wording
from projections.words.prose import run_together

INDENT = " " * 5


def headline(view: Account, *, fresh: bool = False) -> list[str]:
    """Return an entry's first lines. A `fresh` one says if the program rolled, in case that was a slip."""
    flags = {
        "[rolled]": fresh and view.roll and view.roll.source == "program",
        f"[{view.secrecy}]": view.secrecy,
        "[ruling]": view.rulings or view.flagged,
    }
    marks = [mark for mark, on in flags.items() if on]
    lead = f"#{view.entry}".ljust(4) + (" [undone] " if view.undone else " ")
    text = "   ".join((view.summary, *marks))
    if columns(lead + text) > console.width() and view.sums:
        lines = [*wrap("   ".join((view.headline, *marks)), lead, 5), *flow(view.sums.split("   "), INDENT)]
    else:
        lines = wrap(text, lead, 5)
    return styled(lines, _style(view))


def _style(view: Account) -> str:
    if view.undone:
        return "struck"
    if view.roll and view.roll.tone:
        return view.roll.tone
    return "bold" if view.kind in ("session-start", "session-end", "scene") else ""


def story(view: Account, *, outcome: bool = True) -> Iterator[str]:
    """Yield what the entry was about, how it came out, and what was picked."""
    if view.kind == "move" and view.text:
        yield from wrap(f"“{view.text}”", INDENT)
    if view.outcome and outcome:
        yield from wrap(view.outcome, INDENT)
    for picked in view.picked:
        yield from wrap(picked, INDENT + "✓ ")
    for step in view.revisions:
        if step.by == view.entry and step.parts:
            yield from flow(map(str, step.parts), INDENT, indent=len(INDENT) + 2)


def side_rolls(view: Account) -> Iterator[str]:
    """Yield what a move or a pick did that no sheet shows, such as dice thrown and harm dealt."""
    for deed in view.deeds if view.kind in ("move", "pick") or view.targets else ():
        if told := deed.beyond_sheets():
            yield from wrap(str(told), INDENT)
    for deed in view.deeds if view.kind in ("item", "table", "scene", "session-end") else ():
        if (told := deed.beyond_sheets()) and told in view.details:
            yield from wrap(str(told), INDENT)


def audit(view: Account) -> Iterator[str]:
    """Yield what has happened to the entry since, and what was irregular about it."""
    notes = [f"ruling: {ruling}" for ruling in view.rulings]
    if view.after:
        notes.append(f"added late: it comes after #{view.after}")
    notes += view.changes
    if view.undone:
        notes.append(f"undone by #{view.undone_by}")
    if view.flagged:
        notes.append("kept as played, though an entry that it rested on has changed")
    if view.rerolls:
        notes.append(f"rolled again, after #{view.rerolls} was undone")
    for note in notes:
        yield from styled(wrap(note, INDENT + "! "), "dim")


def in_log(view: Account) -> Iterator[str]:
    """Yield an entry as the log shows it."""
    yield from headline(view)
    body = [*story(view, outcome=False), *(wrap(run_together(view.details), INDENT) if view.details else ())]
    yield from styled(body, "struck" if view.undone else "")
    yield from audit(view)


def thrown_by(view: Account) -> str:
    """Return who threw an entry's dice, or nothing if it has no roll."""
    if view.roll is None:
        return ""
    return "rolled by the program" if view.roll.source == "program" else "thrown at the table"


def in_audit(view: Account) -> Iterator[str]:
    """Yield an entry as the roll audit shows it."""
    yield from headline(view)
    where = f"session {view.session}" if view.session else "between sessions"
    yield console.Styled(f"{INDENT}{view.date}, {where}, {thrown_by(view)}", "dim")
    yield from side_rolls(view)
    yield from audit(view)


def in_full(view: Account) -> Iterator[str]:
    """Yield all that there is to say of an entry."""
    yield from headline(view)
    yield from story(view)
    for told in view.details:
        yield from wrap(str(told), INDENT)
    yield from audit(view)
    about = (
        view.at,
        view.session and f"session {view.session}",
        view.author and f"by {view.author}",
        thrown_by(view),
    )
    yield from styled(wrap(", ".join(part for part in about if part), INDENT), "dim")


def choice(view: ChoiceView, *, brief: bool = False) -> Iterator[str]:
    """Yield the options that are left in a choice: with their texts, or if `brief` without."""
    options = [option for option in view.options if not option.taken]
    if brief:
        yield from flow((f"{o.number} {o.id}" for o in options), f"{INDENT}{view.prompt}:  ")
        return
    yield f"{INDENT}{view.prompt}:"
    widest = max((len(option.id) for option in options), default=0)
    for option in options:
        yield from wrap(option.text, f"{INDENT}  {option.number} {option.id.ljust(widest)}  ")


def _marked(text: str, secret: bool) -> str:
    return wording.marked(text, "secret" if secret else "")


def open_things(choices: list[ChoiceView], blows: list[BlowView], lead: str, most: int = 8) -> Iterator[str]:
    """Yield the latest open choices, a line each, and every blow that waits."""
    margin = " " * len(lead)
    if len(choices) > most:
        yield f"{lead}{len(choices) - most} older choices: see pbta status --json"
        lead = margin
    for view in choices[-most:]:
        options = (f"{o.number} {o.id}" for o in view.options if not o.taken)
        yield from flow(
            [_marked(f"#{view.entry} {view.who} · {view.move}", view.secret), f"{view.prompt}:", *options],
            lead,
            "  ",
            len(lead) + 2,
        )
        lead = margin
    for blow in blows:
        yield from wrap(
            _marked(f"#{blow.entry} {blow.harm} harm from {blow.by}", blow.secret)
            + f" waits: pbta harm {word(blow.who)}",
            lead,
        )
        lead = margin


def differences(found: Iterable[Difference], lead: str = INDENT) -> Iterator[str]:
    """Yield what changed, a character at a time."""
    for who, changes in groupby(found, key=lambda difference: difference.who):
        yield from flow(
            (_marked(change.text, change.secret) for change in changes),
            f"{lead}{who}: " if who else lead,
            indent=len(lead) + 2,
        )
