"""Partylog 1.0, Roberto Bisceglie's notation for group play, in its Markdown form."""

from collections.abc import Iterable, Iterator

from ledger import events as e
from ledger import fields
from projections.exports import markdown
from projections.exports.chronicle import Beat, Chronicle
from projections.exports.text import escaped, front_matter, one_line
from projections.narrate import Narrator
from projections.scope import Scope

_OUTCOMES = {"6-": "Miss", "7-9": "Weak Hit", "10+": "Strong Hit", "12+": "Strong Hit"}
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
    scribe, scene = _Scribe(chronicle.narrator), 0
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
                title = _text(beat.prose[0]) + " (secret)" * beat.view.secret
                yield "```\n\n" * fenced + f"### S{scene} *{escaped(title)}*\n\n"
                fenced = False
            else:  # each line opens with a symbol, so none can close the fence
                yield ("\n" if fenced else "```\n") + "".join(f"{line}\n" for line in scribe.lines(beat))
                fenced = True
        yield "```\n\n" * fenced


class _Scribe:
    def __init__(self, narrator: Narrator) -> None:
        self.narrator, self.state = narrator, narrator.state

    def _who(self, who: str) -> str:
        return _name(self.narrator.name(who))

    def lines(self, beat: Beat) -> Iterator[str]:
        lines = [line for event in beat.events for line in self._action(event)]
        lines += (f"=> {_text(text)}" for view in beat.views for text in view.picked)
        tags = " ".join(self._tags(beat.events))
        if tags:
            lines.append(f"=> {tags}" if lines else tags)
        said = _text("".join(beat.prose))
        if beat.view.kind == "rules":
            lines.append(f"(rule: {said.translate(_IN_ASIDES)})")
        yield from lines or [f"! {said}"]
        rulings = (_text(ruling) for view in beat.views for ruling in view.rulings)
        yield from (f"(rule: {ruling.translate(_IN_ASIDES)})" for ruling in rulings)
        if beat.view.secret:
            yield "(note: secret)"

    def _action(self, event: e.Event) -> Iterator[str]:
        match event:
            case e.MoveMade():
                target = f" on {self._who(event.target)}" if event.target not in ("", event.who) else ""
                about = f': "{_text(event.about)}"' if event.about else ""
                yield f"@({self._who(event.who)}) {_text(event.name)}{target}{about}"
                if roll := event.roll:
                    bare = getattr(self.state.rules.moves.get(event.move), "bare", False)
                    outcome = roll.band if bare else f"{_OUTCOMES[roll.band]} ({roll.band})"
                    added = f"{roll.modifier:+}" if roll.modifier else ""
                    context = self._context(roll.dice.faces, roll.terms)
                    yield f"d: 2d6{added}{context} = {roll.total} -> {outcome}"
            case e.BlowStruck():
                weapon = f" with the {_text(event.weapon)}" if event.weapon else ""
                target = self._who(event.who)
                yield (
                    f"@({self._who(event.by)}) Hit {target}{weapon}"
                    if event.by
                    else f"! Harm comes to {target}"
                )
                context = self._context(event.dice.faces if event.dice else (), event.terms)
                yield f"d: {_expression(event.expression) or 'no roll'}{context} -> {event.harm} harm"
            case e.HarmSuffered():
                yield f"=> {self._who(event.who)} takes {event.harm} harm. {_text(event.outcome)}".rstrip()
            case e.DiceRolled():
                result = _text(event.reason) or event.total
                context = self._context(event.dice.faces, ())
                yield f"d: {_expression(event.expression)}{context} = {event.total} -> {result}"

    def _context(self, faces: tuple[int, ...], terms: Iterable[e.Term]) -> str:
        reasons = ", ".join(
            f"{_text(term.reason)}{f' from {self._who(term.by)}' * bool(term.by)} {term.amount:+}"
            for term in terms
        )
        parts = [f"dice: {','.join(map(str, faces))}"] * bool(faces) + [f"mods: {reasons}"] * bool(reasons)
        return f" [{' | '.join(parts)}]" if parts else ""

    def _tags(self, events: Iterable[e.Event]) -> Iterator[str]:
        """One tag for each character that changed, and one for each turn in a goal."""
        changed: dict[str, list[str]] = {}
        goals = []
        for event in events:
            if (parts := self._change(event)) is not None:
                changed.setdefault(getattr(event, "who", ""), []).extend(map(_text, parts))
            elif tag := self._goal(event):
                goals.append(tag)
        for who, parts in changed.items():
            character = self.state.characters.get(who)
            kind = {"pc": "PC", "clock": "Clock"}.get(character.kind if character else "", "N")
            if kind == "Clock" and len(parts) == 1 and parts[0].startswith(("ticks+", "ticks-")):
                yield f"[Clock:{self._who(who)} {parts[0].removeprefix('ticks')}]"
            else:
                yield f"[{kind}:{'|'.join((self._who(who), *parts))}]"
        yield from goals

    def _change(self, event: e.Event) -> list[str] | None:
        match event:
            case e.Tally():
                label = self.narrator.label(event.who, event.field)
                amount = event.amount if isinstance(event, e.Gained | e.Marked) else -event.amount
                character = self.state.characters.get(event.who)
                field = fields.define(self.state, character, event.field) if character else None
                if field and field.type == "boxes" and field.boxes == 1 and not field.boxes_from:
                    return [f"{'+' if amount > 0 else '-'}{label}"]
                return [f"{label}{amount:+}"]
            case e.FieldSet():
                return [f"{self.narrator.label(event.who, event.field)} {event.value}"]
            case e.CharacterAdded():
                return [f"Playbook:{event.playbook}"] * bool(event.playbook)
            case e.CharacterRetired():
                return ["retired"]
            case e.TraitAdded():
                return [f"trait:{event.trait.name}"]
            case e.FeatureWritten():
                return [f"{event.kind}:{event.name}" + f" ({event.text})" * bool(event.text)]
            case e.InjuryNoted():
                return [f"injury:{event.text} ({event.state})"]
            case e.ItemGained() if not event.item.grants:
                return [f"+{event.item.name}" + f" x{event.count}" * (event.count > 1)]
            case e.ItemLost():
                return [f"-{event.name}" + f" x{event.count}" * (event.count > 1)]
            case e.Removed():
                return [f"-{event.name}"]
        return None

    def _goal(self, event: e.Event) -> str:
        key = getattr(event, "goal", "")
        goal = self.state.goal_of(key)
        if not goal:
            return ""
        match event:
            case e.GoalSet():
                status = "Active"
            case e.NeedsAdded():
                status = "needs:" + (" or " if event.any else ", ").join(text for _, text in event.needs)
            case e.NeedMet():
                met = "".join(need.text for _, need in goal.root.walk("") if need.id == key)
                status = "Done" if key == goal.root.id else f"met:{met}"
            case e.GoalDropped():
                status = "Abandoned"
            case _:
                return ""
        return f"[Goal:{_text(goal.root.text)}|{_text(status)}]"


def _expression(expression: str) -> str:
    """Square brackets hold a roll's context here, so `b[3d6]` is written `b(3d6)`."""
    return expression.replace("[", "(").replace("]", ")")
