"""Sheets, the party and goals, drawn in text."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cli.output import console
from cli.output.entries import open_things
from cli.output.layout import columns, flow, heading, pad, wrap
from cli.output.remedies import word
from ledger.domain import ids, world
from projections.sheets.goals import GoalView, NeedView
from projections.sheets.sheets import Cell, Sheet, at_a_glance
from projections.words import wording

if TYPE_CHECKING:
    from projections.sheets.lore import Lore

_MARGIN = 12
_NOTES = 6
_TROUBLE = ("harm", "condition", "debility", "status", "injuries")


def cell(shown: Cell) -> str:
    """Return one value of a sheet as text, with its boxes."""
    boxes = (
        "■" * shown.marks + "□" * (shown.boxes - shown.marks)
        if shown.boxes <= 30
        else f"{shown.marks}/{shown.boxes}"
    )
    time = shown.dial[shown.marks - 1] if shown.dial and shown.marks else ""
    return wording.marked(wording.joined(" ", shown.label, shown.text or boxes, time), shown.secrecy)


def _dial(shown: Cell) -> list[str]:
    """Six segments round a clock face, with the time in the middle."""
    box = ["■" if index < shown.marks else "□" for index in range(6)]
    hour = [label.partition(":")[0][:2] for label in shown.dial]
    time = shown.dial[shown.marks - 1] if shown.marks else "clear"
    return [
        f"   ╭───{hour[5]:>2} {box[5]}────╮",
        f"{hour[4]:>2} {box[4]}           │",
        f"{hour[3]:>2} {box[3]}{time:^11}{box[0]} {hour[0]}",
        f"{hour[2]:>2} {box[2]}           │",
        f"   ╰──────{box[1]} {hour[1]:─<2}──╯",
    ]


def _title(sheet: Sheet) -> str:
    kind = sheet.playbook or ("" if sheet.kind == "pc" else wording.kind(sheet.kind))
    return wording.marked(wording.joined(" · ", sheet.name, kind, sheet.status), sheet.secrecy)


def full(sheet: Sheet) -> Iterator[str]:
    """Yield the lines of a whole sheet."""
    yield heading(_title(sheet))
    for section in sheet.sections:
        lead = pad(section.title, _MARGIN - 1) + " "
        for row in section.rows:
            if len(row[0].dial) == 6 and all(":" in label for label in row[0].dial):
                yield from (
                    f"{lead if not n else ' ' * _MARGIN}{line}" for n, line in enumerate(_dial(row[0]))
                )
                if row[0].secrecy:
                    yield f"{' ' * _MARGIN}[{row[0].secrecy}]"
            else:
                yield from flow(map(cell, row), lead)
            lead = " " * _MARGIN
            if section.key == "stat" and any(shown.text.endswith("*") for shown in row):
                yield console.Styled(f"{lead}* highlighted: rolling it marks XP", "dim")
    for index, goal in enumerate(sheet.goals):
        yield from wrap(goal_line(goal), pad("" if index else "Goals", _MARGIN))
    yield from open_things(sheet.choices, sheet.blows, pad("Open", _MARGIN))
    if sheet.lore:
        yield from _lore(sheet.lore, sheet.name)


def _lore(lore: "Lore", name: str) -> Iterator[str]:
    if lore.met:
        yield from wrap(lore.met, " " * _MARGIN)
    notes, left_out = lore.latest(_NOTES)
    lines = [f"{left_out}: pbta log {word(name)} --kind note"] if left_out else []
    lines += (wording.marked(f"{note.text} ({note.when})", note.secrecy) for note in notes)
    for index, line in enumerate(lines):
        yield from wrap(line, pad("" if index else "Notes", _MARGIN), _MARGIN + 2)


def party(sheets: list[Sheet]) -> Iterator[str]:
    """Yield a line or two for each sheet: what they have, then what is wrong or waiting."""
    margin = min(max((columns(sheet.name) for sheet in sheets), default=0), 20) + 2
    for sheet in sheets:
        rows = {section.key: section.rows for section in sheet.sections}
        main = [shown for key in ("stat", "purse") for row in rows.get(key, ()) for shown in row]
        main += [row[0] for row in rows.get("trait", ()) if row[0].boxes]
        rest = at_a_glance(sheet, (*_TROUBLE, "hold", "bonus"))
        lead = pad(sheet.name, margin - 2) + "  "
        secrecy = [f"[{sheet.secrecy}]"] if sheet.secrecy else []
        if sheet.status == "absent":
            secrecy.append("(absent)")
        if not (main or rest):
            main = at_a_glance(sheet, ("about",))
        if sheet.id == ids.PARTY:
            main += [Cell(row[0].label) for row in rows.get("items", ())]
        if sheet.kind == "pc":
            yield from flow((*secrecy, *map(cell, main)), lead, indent=margin)
            if rest:
                yield from flow(map(cell, rest), " " * margin)
        else:
            yield from flow((*secrecy, *map(cell, (*main, *rest))), lead, indent=margin)


def goal_line(goal: GoalView) -> str:
    """Return a goal's number and title, and how far it has come."""
    done = sum(need.done for need in goal.needs)
    title = wording.marked(goal.text, goal.secrecy)
    met = f"{done} of {1 if goal.any else len(goal.needs)} met" if goal.needs else ""
    return wording.aside(
        f"{goal.number} {title}", "given up" if goal.dropped else "done" if goal.done else met
    )


def goal_lines(goals: list[GoalView], lead: str) -> Iterator[str]:
    """Yield a line for each goal, with its owner."""
    for goal in goals:
        who = goal.who.lower() if goal.who == world.PARTY_NAME else goal.who
        yield from wrap(f"{who}: {goal_line(goal)}", lead)


def _need(need: NeedView) -> str:
    return wording.marked(need.text, need.secrecy) + (
        (" (any one of)" if need.any else " (all of)") if len(need.needs) > 1 else ""
    )


def goal_tree(goal: GoalView) -> Iterator[str]:
    """Yield a goal and its requirements, drawn as a tree."""
    state = " · given up" if goal.dropped else " · done" if goal.done else ""
    yield from wrap(f"{_need(goal)} · {goal.who}{state}", f"{'■' if goal.done else '□'} {goal.number} ")
    yield from _branches(goal, "")
    banked = f"   progress banked {wording.signed(goal.progress)}" if goal.progress else ""
    yield f"  invested {goal.invested}   XP earned {goal.xp}{banked}"


def _branches(parent: NeedView, stem: str) -> Iterator[str]:
    for need in parent.needs:
        final = need is parent.needs[-1]
        yield from wrap(
            _need(need), f"{stem}{'└' if final else '├'}─ {'■' if need.done else '□'} {need.number} "
        )
        yield from _branches(need, stem + ("   " if final else "│  "))
