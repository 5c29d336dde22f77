"""Making a move: its costs, its roll, its results, and any picks made with it."""

from msgspec.structs import replace

from ledger import fields, names
from ledger.commands import MakeMove, Picked
from ledger.decide import choices, effects, features, goals, rolls
from ledger.decide.bookkeeping import from_menu
from ledger.decide.draft import Draft
from ledger.decide.effects import Scope
from ledger.errors import Refusal
from ledger.events import ChoiceClosed, GainDeferred, MoveMade, Offer, Roll
from ledger.rules.model import MAIN_LIST, Move, Result, Ruleset


def find_move(rules: Ruleset, typed: str) -> str:
    if typed in rules.moves:
        return typed
    named = [(name, key) for key, move in rules.moves.items() for name in (key, move.name)]
    return names.match(typed, named, "move", "List them: pbta rules")


def helps(move: Move) -> bool:
    return any(effect.do == "help" for effect in move.effects())


def make_move(draft: Draft, command: MakeMove) -> MakeMove:
    who, name = draft.find(command.who), find_move(draft.rules, command.move)
    move = draft.rules.moves[name]
    draft.secret = draft.secret or move.secret
    _check_fits(draft, who, move, command)
    scope = Scope(draft, draft.number, who, name, on=command.on, item=command.item, detail=command.field)
    scope.target = _target(scope, command)
    scope.about, trait = _question(scope, command.text)
    if family := features.form_family(move):
        scope.about = features.form_named(draft, who, family, command.text)
    goal = None
    if move.goal:
        goal, need = goals.to_work_on(draft, command.goal)
        scope.goal = need.id
    _advise(scope)

    chosen = _choose_first(scope, command.picks)
    with draft.paying():
        effects.run(scope, move.costs)
    uses, bonuses = rolls.use_holds(draft, who, command.uses)
    if bonuses and not move.roll:
        raise Refusal(f"{move.name} has no roll for a bonus to help.", "Leave out --use.")
    roll = rolls.roll(scope, command, bonuses, trait, goal) if move.roll else None
    _resolve(scope, roll)
    picks = chosen or _pick_now(scope, command.picks)
    if command.field and not scope.used_detail:
        raise Refusal(
            f"{move.name} has nothing for --mark to name here.",
            f"Mark by hand: pbta mark {draft.word(who)} FIELD",
        )

    return replace(
        command,
        who=who,
        move=name,
        dice=roll.dice if roll else None,
        ifs=tuple(modifier.id for modifier in rolls.ticked(move, command.ifs)),
        uses=uses,
        picks=picks,
        target=scope.target,
        field=scope.detail,
        goal=scope.goal,
        item=scope.item,
        text=scope.about,
    )


def _check_fits(draft: Draft, who: str, move: Move, command: MakeMove) -> None:
    """Refuse what this move would otherwise ignore."""
    if move.command:
        raise Refusal(f"{move.name} has a command of its own.", f"See: pbta {move.command} --help")
    if draft.sheet(who).kind != "pc":
        draft.object(f"{draft.name(who)} is not a PC, and only PCs make moves.", "For an attack: pbta hit")
    if not move.roll and (command.dice or command.ifs or command.mod or command.amount):
        raise Refusal(f"{move.name} has no roll.", "Leave out the dice and modifiers.")
    if move.ends_session and who in draft.state.reviewed:
        draft.object(f"{draft.name(who)} has made {move.name} this session.", "Undo it to make it again.")
    for flag, unused in (
        ("--on", command.on and not helps(move)),
        ("--goal", command.goal and not move.goal),
        ("--item", command.item and not any(effect.do == "produce" for effect in move.effects())),
    ):
        if unused:
            raise Refusal(f"{move.name} takes no {flag}.", "Leave it out.")


def _target(scope: Scope, command: MakeMove) -> str:
    draft, move = scope.draft, scope.move
    target = command.target and draft.find(command.target)
    helpers = []
    if command.on:
        cited = draft.cited()
        made = cited.first(MoveMade)
        if not (made and made.roll and isinstance(cited.command, MakeMove)) or _is_bare(draft, made.move):
            raise Refusal(f"#{command.on} is not a roll that can be helped.", "Find the roll: pbta rolls")
        if target and target != made.who:
            raise Refusal(f"#{command.on} is {draft.name(made.who)}'s roll.", "Leave out --target.")
        target, late = draft.find(made.who), {aid.by: aid.entry for aid in cited.command.aid}
        helpers = [term.by for term in made.roll.terms if late.get(term.by, 0) < draft.number]
    if move.against_pc and target == scope.who:
        raise Refusal(f"{move.name} is for someone else.", "Name them: --target WHO")
    if move.target == "other-pc":
        if not target or target == scope.who or draft.sheet(target).kind != "pc":
            raise Refusal(f"{move.name} is for another PC.", "Name one: --target WHO")
        if not command.on:
            helpers = [aid.by for aid in draft.sheet(target).aid]
        if scope.who in helpers and helps(move):
            draft.object(
                f"{draft.name(scope.who)} has already weighed in on that roll.", "Each helper counts once."
            )
    return target or (scope.who if move.target == "self" else "")


def _is_bare(draft: Draft, name: str) -> bool:
    return name in draft.rules.moves and draft.rules.moves[name].bare


def _question(scope: Scope, typed: str) -> tuple[str, str]:
    """What the move is about; and, if that is one of a trait's questions or its name, the trait."""
    if not (scope.move.asks and typed):
        return typed, ""
    draft = scope.draft
    traits = {
        n: f for n, f in fields.declared(draft.state, draft.sheet(scope.who)).items() if f.group == "trait"
    }
    asked = {question: name for name, field in traits.items() for question in field.menu}
    if (key := names.fold(typed)) in traits:
        return draft.label(scope.who, key), key
    question = from_menu(typed, tuple(asked))
    return question, asked.get(question, "")


def _advise(scope: Scope) -> None:
    """Judgement calls warn, and record all the same."""
    draft, move, who = scope.draft, scope.move, scope.who
    if move.learned and not features.knows(draft, who, scope.move_id):
        draft.warn(
            f"{draft.name(who)} has not learned {move.name}: pbta learn {draft.word(who)} {scope.move_id}"
        )
    subject = scope.target or who
    if (
        move.expects
        and draft.sheet(subject).kind == "pc"
        and not any(draft.value(subject, n) for n in move.expects)
    ):
        draft.warn(f"{draft.name(subject)} is not {names.either(move.expects)}.")
    reminders: dict[str, list[str]] = {}
    for name, field in draft.rules.fields.get(draft.sheet(who).kind, {}).items():
        if field.reminder and move.roll and not (move.expects and subject == who) and draft.value(who, name):
            reminders.setdefault(field.reminder, []).append(draft.label(who, name))
    for reminder, labels in reminders.items():
        draft.warn(f"{draft.name(who)} is {names.either(labels, 'and')}: {reminder}.")


def _choose_first(scope: Scope, picks: tuple[Picked, ...]) -> tuple[Picked, ...]:
    move, resolved = scope.move, []
    taken: list[tuple[str, str, str]] = []
    if not move.choose_first:
        return ()
    if len(picks) < move.choose_first:
        listed = "  ".join(f"{number} {option.id}" for number, option in enumerate(move.options, 1))
        scope.draft.object(
            f"{move.name} takes {move.choose_first} or more picks before the roll.", f"Add --pick: {listed}"
        )
    for typed in picks:
        option, picked = choices.find_option(scope, move.options, typed)
        resolved.append(choices.take(scope, "before", option, picked, taken))
        taken.append(("before", option.id, resolved[-1].detail))
    scope.taken = tuple(picked.option for picked in resolved)
    return tuple(resolved)


def _results(scope: Scope, roll: Roll | None) -> list[Result]:
    table = rolls.results_for(scope)
    keys = ["always"]
    if roll:
        keys += [roll.band] if roll.band == "6-" else ["hit", roll.band]
    return [table[key] for key in keys if key in table]


def _resolve(scope: Scope, roll: Roll | None) -> None:
    draft, move, results = scope.draft, scope.move, _results(scope, roll)
    outcome = " ".join(result.text for result in results if result.text)
    if roll and roll.band == "6-" and not outcome:
        outcome = draft.rules.rolls.miss_text
    target = "" if scope.target == scope.who else scope.target
    draft.emit(
        MoveMade(scope.who, scope.move_id, move.name, roll, outcome, target, scope.about, move.ends_session)
    )
    if roll:
        rolls.mark_experience(scope, roll.band)
    for result in results:
        if result.pick:
            effects.offer(scope, result, only=scope.taken if result.among_chosen else ())
        effects.run(scope, result.effects)
        for option in move.options_in(result.list) if result.all else ():
            choices.take(scope, result.list, option, Picked(option.id))
        for effect in result.on_reveal:
            amount = effect.amount if isinstance(effect.amount, int) else 1
            draft.emit(GainDeferred(scope.who, effect.field, amount))


def _pick_now(scope: Scope, picks: tuple[Picked, ...]) -> tuple[Picked, ...]:
    if not picks:
        return ()
    choice = scope.draft.state.choices.get(scope.entry)
    if choice is None:
        if not scope.move.options:
            raise Refusal(f"{scope.move.name} has nothing to pick here.", "Leave out --pick.")
        return choices.take_all(scope, picks, Offer(MAIN_LIST, 0, 0), [])
    resolved = choices.take_all(scope, picks, choice.offers[-1], [])
    left = scope.draft.state.choices.get(scope.entry)
    if left and not left.offers[0].least:  # picking freely with the move says all that is wanted
        scope.draft.emit(ChoiceClosed(scope.who, scope.entry, left.offers[0].list))
    return resolved
