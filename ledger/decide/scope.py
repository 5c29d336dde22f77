"""A move being made or answered, as its effects and a game's procedures see it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ledger import fields, ids, names
from ledger.commands import MakeMove
from ledger.decide.draft import Draft
from ledger.dice import Throw, parse_expression
from ledger.errors import Refusal, give
from ledger.events import Detail, DiceRolled, Term
from ledger.registry import Hooks, Registry
from ledger.rules.model import Effect, Move


@dataclass(slots=True)
class MoveScope:
    """Effects write `detail`, `item` and `die` back settled, and say in `named` what a pick named.

    The move is `about` some words, or about the sheet's `line`. `trait` is the one that its question is from.
    """

    draft: Draft
    entry: int
    who: str
    move_id: str
    target: str = ""
    goal: str = ""
    on: int = 0
    about: str = ""
    line: str = ""
    trait: str = ""
    item: str = ""
    detail: str = ""
    named: Detail | None = None
    die: Throw | None = None
    option: str = ""
    taken: tuple[str, ...] = ()
    used_detail: bool = False
    covert: bool = False

    @property
    def move(self) -> Move:
        return self.draft.rules.moves[self.move_id]

    @property
    def against_pc(self) -> bool:
        return bool(self.target) and self.draft.sheet(self.target).kind == "pc"

    def take_detail(self, what: str, choices: Iterable[str] = ()) -> str:
        """The detail that the user gave with the pick, or with the move as what it marks."""
        if not self.detail:
            listed = [fields.typed_id(self.draft.state, choice) for choice in choices]
            raise Refusal(
                "needs-detail",
                "{move} needs to know which {what}." + (" One of: {choices}." if listed else ""),
                f"Say which: {self.option}:{what.upper()}" if self.option else give("mark", what.upper()),
                move=self.move.name,
                what=what,
                choices=names.either(listed),
            )
        self.used_detail = True
        return self.detail

    def field_for(self, name: str) -> str:
        """`hx.target` and `hx.self` stand for the characters in the move."""
        family, member = ids.field_name(name)
        if member == "target":
            return ids.member_field(family, self._the_target())
        return ids.member_field(family, self.who) if member == "self" else name

    def subject(self, effect: Effect) -> str:
        """The character whom an effect acts on."""
        if effect.who == "named":
            self.detail = self.draft.in_play(self.draft.state.find(self.take_detail("character")).id)
            self.named = Detail(subject=self.detail)
            return self.detail
        return self._the_target() if effect.who == "target" else self.who

    def _the_target(self) -> str:
        if not self.target:
            template = "{move} needs a target for that."
            raise Refusal("needs-target", template, give("target", "WHO"), move=self.move.name)
        return self.target

    def amount(self, effect: Effect) -> int:
        """An effect's amount, thrown if it is a die."""
        if not isinstance(effect.amount, str):
            return 1 if effect.amount is None else effect.amount
        expression = parse_expression(effect.amount)
        self.die = expression.throw(self.die, self.draft.roller)
        total = self.die.value + expression.add
        self.draft.emit(DiceRolled(str(expression), self.die, total))
        return max(total, 0)


does: Registry[str, Callable[[MoveScope, Effect], None]] = Registry()
"""For each `do` of docs/rulesets.md, the function that carries the effect out."""

prepares: Hooks[Callable[[MoveScope, MakeMove], None]] = Hooks()
"""Run before a move's costs, to settle what it is about."""

adds_to_roll: Hooks[Callable[[MoveScope, int, int], Iterable[Term]]] = Hooks()
"""Run once a roll's stake is paid, with its amount and the XP that it earned."""
