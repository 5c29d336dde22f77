"""The closed set of things that a move can do. docs/rulesets.md describes each."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from ledger import events as e
from ledger import fields, names
from ledger.commands import AddBond, AddKey, Aid
from ledger.decide import features, harm_clock, inventory, tally
from ledger.decide.draft import Draft
from ledger.dice import Throw, parse_expression
from ledger.errors import Refusal
from ledger.rules.model import Effect, Move, Option, Result

_CHANGE_A_SHEET = frozenset(
    ("gain", "spend", "lose", "mark", "clear", "refresh", "harm", "injuries", "progress", "complete")
)


@dataclass(slots=True)
class Scope:
    """What effects act on. They write `detail`, `item` and `die` back resolved, to be stored."""

    draft: Draft
    entry: int
    who: str
    move_id: str
    target: str = ""
    goal: str = ""
    on: int = 0
    about: str = ""
    item: str = ""
    detail: str = ""
    die: Throw | None = None
    option: str = ""
    taken: tuple[str, ...] = ()
    used_detail: bool = False

    @property
    def move(self) -> Move:
        return self.draft.rules.moves[self.move_id]

    def take_detail(self, what: str, choices: Iterable[str] = ()) -> str:
        """The detail that the user gave with the pick, or with `--mark`."""
        if not self.detail:
            example = f"{self.option}:{what.upper()}" if self.option else f"--mark {what.upper()}"
            listed = names.either(fields.typed_id(self.draft.state, choice) for choice in choices)
            among = f" One of: {listed}." if choices else ""
            raise Refusal(f"{self.move.name} needs to know which {what}.{among}", f"Say which: {example}")
        self.used_detail = True
        return self.detail


def run(scope: Scope, effects: Iterable[Effect]) -> None:
    for effect in effects:
        if not effect.if_picked or effect.if_picked in scope.taken:
            _EFFECTS[effect.do](scope, effect)


def offer(scope: Scope, result: Result, only: tuple[str, ...] = (), reply: bool = False) -> None:
    options = scope.move.options_in(result.list)
    least = result.pick if result.least is None else result.least
    opened = e.Offer(result.list, result.pick, least, result.by, only, reply, any(map(_matters, options)))
    scope.draft.emit(e.ChoiceOpened(scope.who, scope.entry, scope.move_id, opened, scope.target, scope.goal))


def _matters(option: Option) -> bool:
    return any(effect.do in _CHANGE_A_SHEET for effect in option.effects)


def field_for(name: str, who: str, target: str) -> str:
    """`hx.target` and `hx.self` stand for the characters in the move."""
    family, _, member = name.partition(".")
    if member == "target" and not target:
        raise Refusal("This move needs a target.", "Name one: --target WHO")
    return {"self": f"{family}.{who}", "target": f"{family}.{target}"}.get(member, name)


def _subject(scope: Scope, effect: Effect) -> str:
    if effect.who == "named":
        scope.detail = scope.draft.find(scope.take_detail("character"))
        return scope.detail
    if effect.who == "target" and not scope.target:
        raise Refusal(f"{scope.move.name} needs a target for that.", "Name one: --target WHO")
    return scope.target if effect.who == "target" else scope.who


def candidates(draft: Draft, who: str, effect: Effect) -> list[str]:
    """The fields that an effect lets the user choose among. A hold that pays stands in for a trait."""
    sheet = draft.sheet(who)
    found = fields.among(draft.state, sheet, effect.among)
    if effect.do == "mark" and "trait" in effect.among:
        found += fields.paying(draft.state, sheet)
    return found


def _field(scope: Scope, effect: Effect, who: str) -> str:
    """The effect's own field, else the one that the user names, else the only one there is to clear."""
    draft = scope.draft
    if not effect.among:
        return field_for(effect.field, scope.who, scope.target)
    choices, useful = candidates(draft, who, effect), _useful(draft, who, effect)
    if (
        effect.field
        and not scope.detail
        and (effect.field in useful or effect.field not in choices or not useful)
    ):
        return field_for(effect.field, scope.who, scope.target)
    if not scope.detail and len(useful) == 1 and effect.do in ("clear", "refresh"):
        scope.detail = useful[0]
    typed = scope.take_detail(effect.among[0] if len(effect.among) == 1 else "field", useful or choices)
    named = fields.spellings(draft.state, draft.sheet(who), choices)
    hint = f"See the sheet: pbta sheet {draft.word(who)}"
    scope.detail = names.match(typed, named, f"field for {scope.move.name} called", hint)
    return scope.detail


def _useful(draft: Draft, who: str, effect: Effect) -> list[str]:
    """The candidates that the effect would change: those with marks to clear, or with room for one."""
    choices = candidates(draft, who, effect)
    if effect.do == "refresh":
        return [
            name for name in choices if any(draft.value(who, b) for b in _with_qualities(draft, who, name))
        ]
    if effect.do == "clear":
        return [name for name in choices if draft.value(who, name)]
    return [name for name in choices if tally.can_pay(draft, who, name)]


def _with_qualities(draft: Draft, who: str, name: str) -> tuple[str, ...]:
    trait = draft.sheet(who).traits.get(name)
    return (name, *map(names.fold, trait.qualities if trait else ()))


def _nothing_to_clear(scope: Scope, effect: Effect, who: str) -> bool:
    """With nothing marked and nothing named there is no question to ask."""
    if scope.detail or effect.field or _useful(scope.draft, who, effect):
        return False
    scope.draft.warn(f"{scope.draft.name(who)} had no {names.either(effect.among)} to clear.")
    return True


def _amount(scope: Scope, effect: Effect) -> int:
    if not isinstance(effect.amount, str):
        return 1 if effect.amount is None else effect.amount
    expression = parse_expression(effect.amount)
    scope.die = expression.throw(scope.die, scope.draft.roller)
    total = scope.die.value + expression.add
    scope.draft.emit(e.DiceRolled(str(expression), scope.die, total))
    return max(total, 0)


def _tally(change: Callable[[Draft, str, str, int], object]) -> Callable[[Scope, Effect], None]:
    def apply(scope: Scope, effect: Effect) -> None:
        who = _subject(scope, effect)
        change(scope.draft, who, _field(scope, effect, who), _amount(scope, effect))

    return apply


def _mark(scope: Scope, effect: Effect) -> None:
    draft, who = scope.draft, _subject(scope, effect)
    goes_first = effect.first and draft.free(who, effect.first) > 0
    name = effect.first if goes_first and not scope.detail else _field(scope, effect, who)
    if goes_first and name != effect.first:
        first = draft.label(who, effect.first)
        draft.object(f"{draft.name(who)} marks {first} before any other.", f"Leave out '{name}'.")
    amount = _amount(scope, effect)
    kind = draft.field(who, name).type
    if kind == "hold" and effect.among:
        tally.spend(draft, who, name, amount)
    elif kind == "boxes" and not effect.among:  # the rules' own mark fills what room there is
        tally.gain(draft, who, name, min(amount, max(draft.free(who, name), 0)))
    else:
        tally.gain(draft, who, name, amount)


def _clear(scope: Scope, effect: Effect) -> None:
    draft, who = scope.draft, _subject(scope, effect)
    if effect.first and tally.lose(draft, who, effect.first):
        if scope.detail and not names.matches(scope.detail, [(effect.first, effect.first)]):
            draft.warn(f"{scope.move.name} clears {draft.label(who, effect.first)} instead.")
        scope.used_detail = True
        return
    if effect.among and _nothing_to_clear(scope, effect, who):
        return
    amount = None if effect.amount is None else _amount(scope, effect)
    if effect.among:
        tally.clear(draft, who, _field(scope, effect, who), amount)
    elif (
        draft.has(who, effect.field)
        and not tally.lose(draft, who, _field(scope, effect, who), amount)
        and scope.option
    ):
        draft.warn(f"{draft.name(who)} had no {draft.label(who, effect.field)} to clear.")


def _refresh(scope: Scope, effect: Effect) -> None:
    draft, who = scope.draft, scope.who
    effect = replace(effect, among=("trait",))
    if _nothing_to_clear(scope, effect, who):
        return
    name = _field(scope, effect, who)
    if not sum(tally.lose(draft, who, box) for box in _with_qualities(draft, who, name)):
        draft.warn(f"{draft.name(who)} had no {draft.label(who, name)} to clear.")


def _offer(scope: Scope, effect: Effect) -> None:
    result = Result(list=effect.list, pick=_amount(scope, effect), by=effect.text)
    offer(scope, result, reply=effect.do == "ask")


def _help(scope: Scope, effect: Effect) -> None:
    aid = Aid(scope.who, _amount(scope, effect), scope.entry, scope.draft.secret)
    scope.draft.emit(e.HelpGiven(scope.target, aid, scope.on))


def _injuries(scope: Scope, effect: Effect) -> None:
    draft, who = scope.draft, _subject(scope, effect)
    order = ("open", "stable", "compensated", "healed")
    worse = [
        injury
        for injury in draft.sheet(who).injuries.values()
        if injury.state != "compensated"
        and order.index(injury.state) < order.index(effect.text)
        and (not effect.among or injury.box in effect.among)
    ]
    note = scope.take_detail("text") if effect.text == "compensated" and scope.detail else ""
    for injury in worse:
        text = f"{injury.text} ({note})" if note else injury.text
        draft.emit(replace(injury, state=effect.text, text=text))
    if note and not worse:  # the injury was never written down, but how they make do is worth keeping
        box = effect.among[0] if effect.among else ""
        draft.emit(e.InjuryNoted(who, f"@{draft.number}", note, box, "compensated"))


def _lasting(scope: Scope, effect: Effect) -> None:
    kind = effect.text or scope.move_id
    target = scope.draft.name(scope.target) if scope.target else ""
    name = ": ".join(filter(None, (target, scope.about))) or f"#{scope.entry}"
    text = ", ".join(scope.taken)
    key = f"{kind}:#{scope.entry}:{scope.target}".removesuffix(
        ":"
    )  # the secrecy filter reads the target here
    scope.draft.emit(e.FeatureWritten(scope.who, key, kind, name, text, effect.field))


def _falter(scope: Scope, effect: Effect) -> None:
    """Note on what the move left in force that the option picked will fail."""
    for feature in scope.draft.sheet(scope.who).features.values():
        if f"#{scope.entry}" in feature.id.split(":"):
            scope.draft.emit(replace(feature, text=f"{feature.text}; {scope.option} will fail", secret=False))


def _take_form(scope: Scope, effect: Effect) -> None:
    draft, who = scope.draft, scope.who
    name = f"{effect.field}.{names.fold(scope.about)}"
    if not features.holds(draft, who, effect.field, scope.about):
        learn = f"pbta learn {draft.word(who)} {scope.move_id} --form {names.word(scope.about)}"
        draft.warn(f"{draft.name(who)} has not mastered that form: {learn}")
    for other in [
        key for key in draft.sheet(who).values if key.startswith(f"{effect.field}.") and key != name
    ]:
        tally.lose(draft, who, other)
    draft.emit(e.FieldSet(who, name, _amount(scope, effect)))


def _produce(scope: Scope, effect: Effect) -> None:
    scope.item = inventory.produce(scope.draft, scope.who, scope.item)


def _two_parts(scope: Scope, first: str, second: str) -> tuple[str, str]:
    left, _, right = scope.take_detail(f"{first}={second}").partition("=")
    if not (left.strip() and right.strip()):
        raise Refusal(
            f"That needs the {first} and the {second}.", f'Write: "{scope.option}:{first}={second}"'
        )
    return left.strip(), right.strip()


def _act_on_bond(scope: Scope, effect: Effect) -> None:
    scope.detail = features.find(scope.draft, scope.who, "bond", scope.take_detail("subject")).name
    tally.gain(scope.draft, scope.who, effect.field, _amount(scope, effect))


def _rewrite_bond(scope: Scope, effect: Effect) -> None:
    subject, text = _two_parts(scope, "subject", "text")
    bond = features.find(scope.draft, scope.who, "bond", subject)
    name = scope.draft.state.feature_name(bond)
    scope.draft.emit(replace(bond, name=name, text=text, secret=False))
    scope.detail = f"{name}={text}"


def _new_bond(scope: Scope, effect: Effect) -> None:
    tally.spend(scope.draft, scope.who, effect.field, _amount(scope, effect))
    bond = features.add_bond(scope.draft, AddBond(scope.who, *_two_parts(scope, "subject", "text")))
    scope.detail = f"{bond.subject}={bond.text}"


def _swap_key(scope: Scope, effect: Effect) -> None:
    old, new = _two_parts(scope, "old", "new")
    key = features.find(scope.draft, scope.who, "key", old)
    scope.detail = f"{key.name}={features.add_key(scope.draft, AddKey(scope.who, new)).name}"
    scope.draft.emit(e.Removed(scope.who, key.id, key.name))


_EFFECTS: dict[str, Callable[[Scope, Effect], None]] = {
    "gain": _tally(tally.hold),
    "spend": _tally(tally.spend),
    "lose": _tally(tally.lose),
    "mark": _mark,
    "clear": _clear,
    "refresh": _refresh,
    "offer": _offer,
    "ask": _offer,
    "remind": lambda scope, effect: scope.draft.warn(effect.text),
    "help": _help,
    "edge": lambda scope, effect: scope.draft.emit(
        e.EdgeGained(scope.who, scope.entry, _amount(scope, effect))
    ),
    "harm": lambda scope, effect: harm_clock.adjust(scope.draft, scope.who, _amount(scope, effect)),
    "injuries": _injuries,
    "lasting": _lasting,
    "falter": _falter,
    "take-form": _take_form,
    "produce": _produce,
    "progress": lambda scope, effect: scope.draft.emit(e.ProgressBanked(scope.goal, _amount(scope, effect))),
    "complete": lambda scope, effect: scope.draft.emit(e.NeedMet(scope.goal)),
    "act-on-bond": _act_on_bond,
    "rewrite-bond": _rewrite_bond,
    "new-bond": _new_bond,
    "swap-key": _swap_key,
}
