"""Entries, open choices and before-and-after, as lines."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from cli import console
from cli.render.layout import columns, flow, styled, wrap
from ledger.names import word
from projections.choices import BlowView, ChoiceView
from projections.differences import Difference
from projections.entries import EntryView

INDENT = " " * 5


def headline(view: EntryView, *, fresh: bool = False) -> list[str]:
    """A `fresh` entry says when the program rolled, in case the GM meant to type the dice."""
    flags = {
        "[rolled]": fresh and view.roll and view.roll.source == "program",
        "[secret]": view.secret,
        "[ruling]": view.rulings or view.flagged,
    }
    marks = [mark for mark, on in flags.items() if on]
    lead = f"#{view.entry}".ljust(4) + " " + "[undone] " * view.undone
    text = "   ".join((view.summary, *marks))
    if columns(lead + text) > console.width() and view.sums:
        lines = [*wrap("   ".join((view.headline, *marks)), lead, 5), *flow(view.sums.split("   "), INDENT)]
    else:
        lines = wrap(text, lead, 5)
    band = view.roll.band if view.roll else None
    return styled(
        lines, "struck" if view.undone else band or ("bold" if view.kind.startswith(("se", "sc")) else "")
    )


def story(view: EntryView, *, outcome: bool = True) -> Iterator[str]:
    """What the entry was about, how it came out, and what was picked."""
    if view.kind == "move" and view.text:
        yield from wrap(f"“{view.text}”", INDENT)
    if view.outcome and outcome:
        yield from wrap(view.outcome, INDENT)
    for picked in view.picked:
        yield from wrap(picked, INDENT + "✓ ")


def audit(view: EntryView) -> Iterator[str]:
    """What has happened to the entry since, and what was irregular about it."""
    notes = [f"ruling: {ruling}" for ruling in view.rulings]
    if view.was:
        notes.append(f"changed by {', '.join(f'#{number}' for number in view.changed_by)}; was: {view.was}")
    if view.undone:
        notes.append(f"undone by #{view.undone_by}")
    if view.flagged:
        notes.append("kept as played, though an entry that it rested on has changed")
    if view.rerolls:
        notes.append(f"rolled again, after #{view.rerolls} was undone")
    for note in notes:
        yield from styled(wrap(note, INDENT + "! "), "dim")


def _run_together(view: EntryView) -> str:
    """The details as one sentence that doesn't keep repeating a name."""
    text, subject = "", ""
    for detail in view.details:
        name = next((name for name in (view.who, view.target) if name and detail.startswith(f"{name} ")), "")
        text += f",{detail.removeprefix(name)}" if name and name == subject else f"; {detail}"
        subject = name
    return text.removeprefix("; ")


def in_log(view: EntryView) -> Iterator[str]:
    yield from headline(view)
    body = [*story(view, outcome=False), *(wrap(_run_together(view), INDENT) if view.details else ())]
    yield from styled(body, "struck" if view.undone else "")
    yield from audit(view)


def thrown_by(view: EntryView) -> str:
    if view.roll is None:
        return ""
    return "rolled by the program" if view.roll.source == "program" else "thrown at the table"


def in_audit(view: EntryView) -> Iterator[str]:
    yield from headline(view)
    where = f"session {view.session}" if view.session else "between sessions"
    yield console.Styled(f"{INDENT}{view.date}, {where}, {thrown_by(view)}", "dim")
    yield from audit(view)


def in_full(view: EntryView) -> Iterator[str]:
    yield from headline(view)
    yield from story(view)
    for detail in view.details:
        yield from wrap(detail, INDENT)
    yield from audit(view)
    about = (
        view.at,
        view.session and f"session {view.session}",
        view.author and f"by {view.author}",
        thrown_by(view),
    )
    yield from styled(wrap(", ".join(part for part in about if part), INDENT), "dim")


def choice(view: ChoiceView, lead: str = INDENT, *, brief: bool = False) -> Iterator[str]:
    options = [option for option in view.options if not option.taken]
    if brief:
        yield from flow((f"{o.number} {o.id}" for o in options), f"{lead}{view.prompt}:  ")
        return
    yield f"{lead}{view.prompt}:"
    widest = max((len(option.id) for option in options), default=0)
    for option in options:
        yield from wrap(option.text, f"{lead}  {option.number} {option.id.ljust(widest)}  ")


def open_things(choices: list[ChoiceView], blows: list[BlowView], lead: str, most: int = 8) -> Iterator[str]:
    """The latest open choices, a line each, and every blow that waits."""
    margin = " " * len(lead)
    if len(choices) > most:
        yield f"{lead}{len(choices) - most} older choices: see pbta status --json"
        lead = margin
    for view in choices[-most:]:
        options = (f"{o.number} {o.id}" for o in view.options if not o.taken)
        yield from flow(
            [f"#{view.entry} {view.who} · {view.move}", f"{view.prompt}:", *options],
            lead,
            "  ",
            len(lead) + 2,
        )
        lead = margin
    for blow in blows:
        yield from wrap(
            f"#{blow.entry} {blow.harm} harm from {blow.by} waits: pbta harm {word(blow.who)}", lead
        )
        lead = margin


def _difference(found: Difference) -> str:
    was, now = (
        str(value).replace("-", "−") if isinstance(value, int) else value
        for value in (found.before, found.after)
    )
    if found.before is None and not (found.what and now not in ("", "1", "open")):
        return f"+ {found.what or 'added'}"
    if found.before is None:
        return f"+ {found.what} ({now})"
    if found.after is None:
        return f"− {found.what or 'gone'}"
    return f"{found.what} {was or 'none'} → {now or 'none'}".strip()


def differences(found: Iterable[Difference], lead: str = INDENT) -> Iterator[str]:
    for who, changes in groupby(found, key=lambda difference: difference.who):
        yield from flow(map(_difference, changes), f"{lead}{who}: " if who else lead, indent=len(lead) + 2)
