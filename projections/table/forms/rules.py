"""Writing a move of the table's own, and changing a house ruling."""

from ledger.domain import fields
from ledger.mechanics.rules.adopting import ChangeSetting
from ledger.mechanics.rules.custom_moves import WriteMove
from ledger.mechanics.rules.enabling import enabling
from ledger.rulesets import common, settings
from projections.table.forms.model import (
    FORMS,
    SHEET_FORMS,
    Asked,
    Control,
    Form,
    Group,
    Link,
    Option,
    buttons,
    gone,
)
from projections.words import wording
from projections.words.untyped import untyped

_NO_ROLL = "no roll"


@SHEET_FORMS("write-move")
def write_move_form(asked: Asked) -> Form:
    """Return the form by which the GM writes a move, and gives it to one PC."""
    state, sheet, stat = asked.for_the_gm().state, asked.sheet, asked.one("stat")
    stats = [Option(name, fields.label(state, sheet, name)) for name in fields.stats(state, sheet)]
    rolled = [
        Option(key, move.name) for key, move in state.rules.moves.items() if move.stat and not move.learned
    ]

    def request() -> WriteMove:
        swap = "=".join((asked.one("swapped"), asked.one("swap-stat")))
        return WriteMove(
            asked.one("name"),
            "" if stat == _NO_ROLL else stat,
            when=asked.one("when"),
            strong=asked.one("strong"),
            weak=asked.one("weak"),
            miss=asked.one("miss"),
            options=asked.lines("options"),
            counts=asked.one("counts"),
            who=sheet.id,
            hold=asked.one("hold"),
            swaps=(swap,) if swap != "=" else (),
            no_roll=stat == _NO_ROLL,
            playbook=asked.one("playbook"),
        )

    bands = (("strong", "On a strong hit"), ("weak", "On a weak hit"), ("miss", "On a miss"))
    return Form(
        title=f"A new move for {sheet.name}",
        request=request,
        controls=[
            Control("text", "name", "What it is called"),
            Control("lines", "when", "When it happens"),
            Control("one", "stat", "It rolls", [*stats, Option("", "No stat"), Option(_NO_ROLL, "No dice")]),
            *(
                Control("text", *band)
                for band in ([("strong", "What happens")] if stat == _NO_ROLL else bands)
            ),
            Control("lines", "options", "Its options, one to a line"),
            Control("text", "hold", "The hold for each result, if any, such as 3,1"),
        ],
        more=[
            Control("text", "counts", "How many options are picked, such as 2,1"),
            Control("one", "swapped", "With it they roll", [Option("", "All as usual"), *rolled]),
            Control("one", "swap-stat", "With the stat", [Option("", "The usual"), *stats]),
            Control("text", "playbook", "The playbook that it belongs to", default=[sheet.playbook]),
        ],
        finish=[buttons(write="Write it")],
    )


@FORMS("settings")
def settings_form(asked: Asked) -> Form:
    """Return the list of the house rulings and the table's habits, as they stand."""
    holders = asked.for_the_gm().state.settable()
    lacking = [
        Link(_called(key), {"form": "enable", "rule": key}) for key in common.lacking(asked.state.rules)
    ]
    return Form(
        title="House rulings",
        links=[
            Link(
                _called(key), {"form": "setting", "name": key}, settings.shown(settings.current(holder, key))
            )
            for key, holder in holders.items()
        ],
        groups=[Group("Rules that most games have, and this one lacks", lacking)],
    )


def _called(setting: str) -> str:
    return wording.capital(setting.replace("-", " ").replace("xp", "XP"))


@FORMS("setting")
def setting_form(asked: Asked) -> Form:
    """Return the form that changes one setting."""
    key = asked.one("name")
    if not (holder := asked.for_the_gm().state.settable().get(key)):
        raise gone("The rules no longer have that setting.")
    words = [Option(word, wording.capital(word)) for word in settings.choices(holder, key)]
    now = settings.shown(settings.current(holder, key))
    return Form(
        title=_called(key),
        fixed={"name": key},
        request=lambda: ChangeSetting(key, asked.one("value")),
        lead=[untyped(holder.settings[key].text)],
        controls=[Control("one" if words else "text", "value", "From now on", words, [now])],
        finish=[buttons(save="Save")],
        never_secret=True,
    )


@FORMS("enable")
def enable_form(asked: Asked) -> Form:
    """Return the form that gives an imported game one of the common rules."""
    state, key = asked.for_the_gm().state, asked.one("rule")
    if key not in common.lacking(state.rules):
        raise gone("The game has that rule already.")
    return Form(
        title=_called(key),
        fixed={"rule": key},
        request=lambda: enabling(state, asked.view.source(state), key, asked.number("number")),
        lead=[f"From now on: {common.COMMON[key].text}."],
        controls=[Control("number", "number", "How much XP or how many boxes, if not the usual")],
        finish=[buttons(enable="Play by it")],
        never_secret=True,
    )
