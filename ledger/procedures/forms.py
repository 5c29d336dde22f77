"""Forms: shapes that a character masters, and holds while wearing one."""

from collections.abc import Iterator

from ledger.advice import Played, adviser
from ledger.decide import tally
from ledger.decide.scope import MoveScope, does, prepares
from ledger.domain import ids, names
from ledger.domain.commands import Learn, MakeMove
from ledger.domain.entry import Objection
from ledger.domain.errors import Notice, Refusal, give, remedy
from ledger.domain.events import FieldSet
from ledger.rulesets.move import Effect, Move


def family_of(move: Move) -> str:
    """The family of holds that the move's forms belong to, if it has forms."""
    return next((effect.field for effect in move.effects if effect.do == "take-form"), "")


@prepares
def _settle_form(scope: MoveScope, command: MakeMove) -> None:
    """The mastered form that was named, the only one if none was, or else one that is new."""
    family = family_of(scope.move)
    if not family:
        return
    sheet = scope.draft.sheet(scope.who)
    mastered = [(form.name, form.id) for form in sheet.features_of(family)]
    if scope.line in sheet.features:
        return
    if names.matches(scope.about, mastered):
        scope.line = names.match(scope.about, mastered, "form")
    elif scope.about.strip():
        scope.about = names.checked_name(scope.about, "form")
        if close := names.close_to(scope.about, (names.fold(name) for name, _ in mastered)):
            scope.draft.object(
                Objection("like-a-form", scope.who, name=scope.about), f"Did you mean {close}?"
            )
        return
    elif len(mastered) == 1:
        scope.line = mastered[0][1]
    else:
        raise Refusal(
            "which-form", "Which form?", give("about", *(name for name, _ in mastered or [("wolf", "")]))
        )
    scope.about = ""


@does("take-form")
def _take_form(scope: MoveScope, effect: Effect) -> None:
    draft, sheet = scope.draft, scope.draft.sheet(scope.who)
    form = sheet.features[scope.line].name if scope.line in sheet.features else scope.about
    name = ids.member_field(effect.field, names.fold(form))
    for other in sheet.values:
        if ids.field_name(other).family == effect.field and other != name:
            tally.lose(draft, scope.who, other)
    draft.emit(FieldSet(scope.who, name, scope.amount(effect)))


@adviser
def _unmastered(played: Played) -> Iterator[Notice]:
    command, made = played.command, played.made
    if made and made.about and played.move and family_of(played.move):
        who = played.after.name(made.who)
        master = remedy("learn-form", who=who, move=made.move, form=made.about)
        yield Notice("unmastered", "{who} has not mastered that form.", master, who=who)
    if (
        isinstance(command, Learn)
        and not (command.form or command.stat)
        and family_of(move := played.after.rules.moves[command.move])
    ):
        master = remedy("learn-form", who=played.after.name(command.who), move=command.move, form="NAME")
        yield Notice("no-form", "{move} comes with one mastered form.", master, move=move.name)
