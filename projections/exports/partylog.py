"""Partylog 1.0, Roberto Bisceglie's notation for group play, in its Markdown form."""

from collections.abc import Iterable, Iterator

from ledger import events as e
from ledger import ids, world
from ledger.state import State
from projections import wording
from projections.deeds import Deed, Mention, Reason, added_up
from projections.details import is_one_box
from projections.exports import markdown
from projections.exports.chronicle import Beat, Chronicle
from projections.exports.telling import tell
from projections.exports.text import escaped, front_matter, one_line
from projections.scope import Scope

_OUTCOMES = {"miss": "Miss", "weak": "Weak Hit", "strong": "Strong Hit", "best": "Strong Hit"}
_TAGS = {"pc": "PC", "place": "L", "faction": "Faction", world.PARTY: "Party"} | dict.fromkeys(
    world.COUNTDOWNS, "Clock"
)
_END_OF_FENCE = "```\n\n"
# The notation has no escapes, so its marks in users' words become look-alikes.
_IN_TEXT = str.maketrans("[]|", "［］｜")
_IN_NAMES = str.maketrans("()>+", "（）＞＋")
_IN_ASIDES = str.maketrans("()", "（）")


def _text(text: str) -> str:
    return one_line(text).translate(_IN_TEXT).replace("=>", "⇒").replace("->", "→").replace("@(", "＠(")


def _name(text: str) -> str:
    return _text(text).translate(_IN_NAMES)


def document(scope: Scope) -> Iterator[str]:
    chronicle, state = Chronicle(scope), scope.now
    scene = 0
    yield front_matter(
        {
            "title": state.title,
            "ruleset": state.rules.name,
            "pcs": [character.name for character in scope.cast if character.kind == "pc"],
            "start_date": scope.sessions[0].date if scope.sessions else "",
            "last_update": scope.sessions[-1].date if scope.sessions else "",
            "notes": ", ".join(scope.caption[1:]),
        }
    )
    yield markdown.heading(1, _text(state.title))
    for chapter, beats in chronicle.chapters():
        if chapter.is_session:
            yield f"## {chapter.name}\n*Date: {chapter.date}*\n\n"
            yield markdown.aside([_text(chapter.title)])
        else:
            yield f"## Interlude: {chapter.when or 'Before play'}\n\n"
        fenced = False
        for beat in beats:
            if beat.kind == "scene":
                scene += 1
                title = _text(wording.aside(beat.prose[0], beat.secrecy))
                yield (_END_OF_FENCE if fenced else "") + f"### S{scene} *{escaped(title)}*\n\n"
                fenced = False
            else:  # each line opens with a symbol, so none can close the fence
                yield ("\n" if fenced else "```\n") + "".join(f"{line}\n" for line in _lines(state, beat))
                fenced = True
        if fenced:
            yield _END_OF_FENCE


def _lines(state: State, beat: Beat) -> Iterator[str]:
    deeds = beat.deeds
    lines = [line for deed in deeds for line in _action(state, deed)]
    lines += (f"=> {_text(text)}" for view in beat.views for text in view.picked)
    if tags := " ".join(_tags(state, deeds)):
        lines.append(f"=> {tags}" if lines else tags)
    said = _text(wording.joined(" ", beat.lead, "".join(beat.prose)))
    if beat.view.kind == "rules":
        lines.append(f"(rule: {said.translate(_IN_ASIDES)})")
    yield from lines or [" ".join(("!", said, *_references(state, beat)))]
    if lines and (turns := "".join(tell(state, beat.view.entry, (), beat.turns))):
        yield f"=> {_text(turns)}"
    rulings = (_text(ruling) for view in beat.views for ruling in view.rulings)
    yield from (f"(rule: {ruling.translate(_IN_ASIDES)})" for ruling in rulings)
    if lines and beat.is_revealed:
        yield "(note: a secret until now)"
    if beat.secrecy:
        yield f"(note: {beat.secrecy})"


def _action(state: State, deed: Deed) -> Iterator[str]:
    who, other = _name(deed.who), _name(deed.other)
    match event := deed.event:
        case e.MoveMade():
            about = f': "{_text(deed.what)}"' if deed.what else ""
            yield f"@({who}) {wording.joined(' on ', _text(event.name), other)}{about}"
            if roll := event.roll:
                is_plain = roll.scale.high_is_bad or state.rules.answers_a_blow(event.move)
                outcome = roll.band if is_plain else f"{_OUTCOMES[roll.scale.tone(roll.band)]} ({roll.band})"
                added = f"{roll.modifier:+}" if roll.modifier else ""
                dice = f"{_expression(roll.scale.dice)}{added}{_context(roll.dice.faces, deed.reasons)}"
                yield f"d: {dice} = {roll.total} -> {outcome}"
        case e.BlowStruck():
            weapon = f" with the {_text(deed.what)}" if deed.what else ""
            attackers = "+".join((other, *map(_name, deed.allies)))
            yield f"@({attackers}) Hit {who}{weapon}" if other else f"! Harm comes to {who}"
            context = _context(event.dice.faces if event.dice else (), deed.reasons)
            yield f"d: {_expression(event.expression) or 'no roll'}{context} -> {event.harm} harm"
        case e.HarmSuffered():
            yield f"=> {who} takes {event.harm} harm. {_text(wording.harm_outcome(event))}".rstrip()
        case e.DiceRolled():
            result = _text(event.reason) or event.total
            context = _context(event.dice.faces, ())
            yield f"d: {_expression(event.expression)}{context} = {event.total} -> {result}"


def _context(faces: tuple[int, ...], reasons: Iterable[Reason]) -> str:
    dice = ",".join(map(str, faces))
    mods = ", ".join(f"{wording.joined(' from ', _text(r.text), _name(r.by))} {r.amount:+}" for r in reasons)
    parts = wording.joined(" | ", dice and f"dice: {dice}", mods and f"mods: {mods}")
    return f" [{parts}]" if parts else ""


def _tag(state: State, who: str) -> str:
    return _TAGS.get(state.characters[who].kind if who in state.characters else "", "N")


def _references(state: State, beat: Beat) -> list[str]:
    """A tag for each name in a note, by which a search finds all that is known of them."""
    named = dict.fromkeys(piece.id for piece in beat.prose if isinstance(piece, Mention))
    return [f"[#{_tag(state, who)}:{_name(state.name(who))}]" for who in named if beat.kind == "note"]


def _tags(state: State, deeds: list[Deed]) -> Iterator[str]:
    """One tag for each character that changed, and one for each turn in a goal."""
    changed: dict[str, list[Deed]] = {}
    for deed in added_up(deeds):
        if _change(deed) is not None:
            changed.setdefault(deed.who.id, []).append(deed)
    for who, own in changed.items():
        kind = _tag(state, who)
        only = own[0].event if len(own) == 1 else None
        if kind == "Clock" and isinstance(only, e.Tally) and only.field == "ticks":
            yield f"[Clock:{_name(own[0].who)} {only.signed:+}]"
        else:
            parts = (_text(part) for deed in own if (part := _change(deed)))
            name = [] if who == ids.PARTY else [_name(own[0].who)]
            yield f"[{kind}:{'|'.join((*name, *parts))}]"
    yield from filter(None, (_goal(state, deed) for deed in deeds))


def _change(deed: Deed) -> str | None:
    """What goes in a character's tag. It is empty for an arrival that needs no words."""
    what = deed.what
    match event := deed.event:
        case e.Tally():
            return (
                f"{'+' if event.signed > 0 else '-'}{what}" if is_one_box(deed) else f"{what}{event.signed:+}"
            )
        case e.FieldSet() if deed.is_a_description or ids.field_name(event.field).family == world.SEGMENT:
            return f"{what}:{event.value}"
        case e.FieldSet():
            return f"{what} {event.value}"
        case e.CharacterAdded() | e.PlaybookTaken():
            return event.playbook and f"Playbook:{event.playbook}"
        case e.CharacterRetired():
            return "retired"
        case e.TraitAdded():
            return f"trait:{event.trait.name}"
        case e.FeatureWritten():
            return wording.aside(f"{deed.sort}:{what}", event.text)
        case e.FeatureAmended():
            return wording.aside(f"{deed.sort}:{what}", event.text or event.note)
        case e.InjuryNoted() | e.InjuryChanged():
            return wording.aside(f"injury:{what}", event.state or event.place)
        case e.ItemGained() if not event.item.grants:
            return f"+{what} x{event.count}" if event.count > 1 else f"+{what}"
        case e.ItemLost():
            return f"-{what} x{event.count}" if event.count > 1 else f"-{what}"
        case e.ItemStowed():
            return f"{what} {'stowed' if event.stowed else 'worn'}"
        case e.Removed():
            return f"-{what}"
    return None


def _goal(state: State, deed: Deed) -> str:
    event = deed.event
    if not (isinstance(event, e.OfGoal) and (goal := state.goal_of(event.goal))):
        return ""
    match event:
        case e.GoalSet():
            status = "Active"
        case e.NeedsAdded():
            status = "needs:" + (" or " if event.any else ", ").join(text for _, text in event.needs)
        case e.NeedMet():
            status = "Done" if event.goal == goal.root.id else f"met:{deed.what}"
        case e.GoalDropped():
            status = "Abandoned"
        case _:
            return ""
    return f"[Goal:{_text(goal.root.text)}|{_text(status)}]"


def _expression(expression: str) -> str:
    """Square brackets hold a roll's context here, so `b[3d6]` is written `b(3d6)`."""
    return expression.replace("[", "(").replace("]", ")")
