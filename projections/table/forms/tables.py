"""Writing a rollable table, and rolling on one."""

from ledger.mechanics import tables
from projections.table.forms import dice
from projections.table.forms.model import FORMS, Asked, Control, Form, Link, buttons
from projections.words import secrecy


@FORMS("table")
def table_form(asked: Asked) -> Form:
    """Return the form that rolls on a table."""
    key, table = tables.find(asked.state, asked.one("table"))
    throwing = dice.controls(asked, table.rolled_with)
    has_dice = asked.seat.own_dice and any(map(tables.dice_in, table.rows.values()))
    return Form(
        title=table.name,
        fixed={"table": key},
        request=lambda: tables.TableRequest(key, dice.thrown(asked, throwing), asked.many("effect-dice")),
        lead=[f"{totals}: {table.rows[totals]}" for totals in table.ranges],
        more=[Control("text", "effect-dice", "Your own dice, for any in the row")] if has_dice else [],
        finish=throwing,
        links=[Link("Rewrite it", {"form": "write-table", "table": key})] if asked.seat.is_gm else [],
    )


@FORMS("write-table")
def write_table_form(asked: Asked) -> Form:
    """Return the form that writes a table, or writes one anew in its place."""
    state = asked.for_the_gm().state
    key, old = tables.find(state, asked.one("table")) if asked.one("table") else ("", None)
    rows = "\n".join(f"{totals} {old.rows[totals]}" for totals in old.ranges) if old else ""
    is_prep = asked.one("prep") or not state.session

    return Form(
        title=f"Rewrite {old.name}" if old else "New table",
        fixed={"table": key, "ruling": "force"} if old else {"prep": asked.one("prep")},
        request=lambda: tables.WriteTable(
            old.name if old else asked.one("name"), asked.lines("rows"), asked.one("dice")
        ),
        lead=["Give one row to a line. A row may start with its totals, as in “1-3 Rain”."],
        controls=[
            *([] if old else [Control("text", "name", "Name")]),
            Control("lines", "rows", "Rows", default=[rows]),
        ],
        more=[Control("text", "dice", "Its dice, if not one die", default=[old.dice if old else ""])],
        finish=[buttons(write="Save")],
        secrecy=secrecy.of_table(asked.known, key) or (secrecy.PREP if is_prep else ""),
    )
