"""Cutting a line into clauses, and finding each one's frame, subject and verb. The cheapest reading wins."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cli.app import with_flags
from cli.prompt.grammar import english
from cli.prompt.grammar.cover import SKIP, Cover, Search
from cli.prompt.grammar.english import Words
from cli.prompt.grammar.frames import FRAMES, HEADING, NARRATION, Clause, Frame, Span
from cli.prompt.grammar.scope import Scope
from cli.prompt.grammar.terms import PART, SPAN
from cli.prompt.grammar.tokens import Token, Tokens, too_tangled
from cli.prompt.reading import Command, Commands

_CLAUSE = 12
_LATE_SUBJECT = 6
_MENTIONS = 300  # ways to find a name in one line: `wolf` is one for each wolf
_SHARED_FLAGS = (
    "--secret",
    "--open",
    "--force",
    "--sure",
    "--after",
    "--cascade",
    "--replay",
    "--dry-run",
    "--json",
)
_THROWING = Words("roll get dice")
_PASSIVE = Words("be get")


class Parse(NamedTuple):
    """Its `subject`, `frame` and `verb` are those of its last clause, for the next to carry over."""

    cost: int
    commands: Commands
    passed: tuple[Token, ...]
    subject: str
    frame: Frame
    verb: str


class Parser:
    """The search for ways to cover one line with clauses."""

    def __init__(self, scope: Scope, tokens: Tokens) -> None:
        self.scope = scope
        self.tokens = tokens
        self.shared_flags = _flags(filter(_is_shared, tokens))
        self.search = Search(len(tokens), terse=scope.terse)
        self._frames = [frame for frame in FRAMES if frame.terse or not scope.terse]
        self._rests: dict[tuple[int, Parse | None], list[Parse]] = {}
        self._fronts: dict[tuple[int, int, bool], list[int]] = {}
        self._mentions: dict[tuple[int, int], list[Span]] = {}

    def parses(self) -> list[Parse]:
        """The cheapest. Several are as many different meanings."""
        shared = self.shared_flags
        return [
            parse._replace(commands=tuple(with_flags(command, shared) for command in parse.commands))
            for parse in (self._rest(0, None) if self.tokens else ())
        ]

    # Clauses

    def _rest(self, start: int, before: Parse | None) -> list[Parse]:
        """The line from this token on, as one clause or as several."""
        key = (start, before and before._replace(cost=0, passed=()))
        if key not in self._rests:
            found = self._clause(start, len(self.tokens), before)
            for cut in self._cuts(start):
                if found and found[0].cost <= _CLAUSE + 2 * SPAN:  # no two clauses cost less
                    break
                if found and not found[0].passed and all(map(_is_of_the_dice, self.tokens[cut:])):
                    break
                for first in self._clause(start, cut, before):
                    wholes = (_joined(first, rest) for rest in self._rest(cut, first))
                    found = _cheapest([*found, *filter(None, wholes)])
            self._rests[key] = found
        return self._rests[key]

    def _cuts(self, start: int) -> Iterator[int]:
        """Where another clause may start: at a joiner, at a signed number, or at a name after dice."""
        if self.scope.terse:
            return
        tokens = self.tokens
        names = {span.start for span in self._named_in(tokens, start)}
        for at in range(start + 1, len(tokens) - 1):
            token, before = tokens[at], tokens[at - 1]
            is_a_start = token.is_a_joiner or token.kind == "signed"
            is_another_roll = at in names and before.kind in ("number", "faces")
            if (is_a_start or is_another_roll) and not before.is_a_joiner:
                yield at

    def _clause(self, start: int, end: int, before: Parse | None) -> list[Parse]:
        tokens, found = self.tokens[:end], []
        costs: list[int] = []
        own_flags = _flags(
            token for token in tokens[start:] if token.kind == "flag" and not _is_shared(token)
        )
        for frame, clause in self._heads(tokens, start, before):
            self.search.step()
            is_too_dear = (
                not self.scope.terse and costs and clause.named.cost + clause.said.cost > min(costs) + SPAN
            )
            if is_too_dear or not (shape := frame.shape(clause)):
                continue
            for way in Cover(self.search, clause, shape).ways(costs):
                for built in shape.build(way.slots()):
                    first, *rest = _as_several(built)
                    commands = (with_flags(first, own_flags), *rest)
                    found.append(Parse(way.cost, commands, way.passed, clause.who, frame, clause.verb))
                    costs.append(way.cost)
        return _cheapest(found)

    # Subjects and verbs

    def _heads(self, tokens: Tokens, start: int, before: Parse | None) -> Iterator[tuple[Frame, Clause]]:
        for frame in self._frames:
            for subject in self._subjects(frame, tokens, start, before):
                self.search.step()
                for verb in self._verbs(frame, tokens, start, subject, before):
                    clause = Clause(
                        self.scope, tokens, start, subject, verb, before.commands if before else ()
                    )
                    if self.scope.terse or not (verb.is_said and subject.value) or self._agree(frame, clause):
                        yield frame, clause

    def _front(self, tokens: Tokens, at: int, *, run_up: bool = False) -> list[int]:
        """This place, and each after it while there are only small words before it."""
        key = (at, len(tokens), run_up)
        if key not in self._fronts:
            places = self._fronts[key] = []
            for place, token in enumerate(tokens[at:], at):
                places.append(place)
                if self.scope.terse or not (token.is_idle or (run_up and token.stem in english.RUN_UP)):
                    break
        return self._fronts[key]

    def _named_in(self, tokens: Tokens, start: int) -> list[Span]:
        key = (start, len(tokens))
        if key not in self._mentions:
            places = [start] if self.scope.terse else range(start, len(tokens))
            finder = self.scope.anyone
            self._mentions[key] = [Span(at, *found) for at in places for found in finder.find(tokens, at)]
            if len(self._mentions[key]) > _MENTIONS:
                raise too_tangled()
            self.search.reach(tokens, self._front(tokens, start)[-1], [finder])
        return self._mentions[key]

    def _subjects(self, frame: Frame, tokens: Tokens, start: int, before: Parse | None) -> Iterator[Span]:
        """Whoever is named first; or after one of the frame's leads; or was the subject before."""
        if frame.subject != "needed":
            yield Span(start, start, "")
        if frame.subject == "none":
            return
        named, front = self._named_in(tokens, start), self._front(tokens, start)
        sure = [span.start for span in named if span.cost <= SPAN + PART]
        leads = Words(frame.to, "by" if frame.agent else "")
        for span in named:
            lead = span.start - 1
            while lead > start and tokens[lead].stem in english.ARTICLES:
                lead -= 1
            if span.start in front:
                yield span
            elif tokens[lead].stem in leads:
                yield span._replace(start=lead, cost=span.cost + _LATE_SUBJECT)
            elif span.start <= min(sure, default=span.start):
                yield span._replace(cost=span.cost + _LATE_SUBJECT)
        if before and before.subject and not set(sure) & set(front):
            yield Span(start, start, before.subject)

    def _verbs(
        self, frame: Frame, tokens: Tokens, start: int, subject: Span, before: Parse | None
    ) -> Iterator[Span]:
        if frame.verbs is None:
            yield Span(start, start, "")
            return
        finder = frame.verbs(self.scope, self.scope.who(subject.value) if subject.value else None)
        is_late = subject.start not in self._front(tokens, start)
        after = start if is_late else subject.end
        if frame.verb_anywhere and not self.scope.terse:
            places: Iterable[int] = range(start, len(tokens))
        elif is_late and frame.agent:
            places = range(start, subject.start)
        else:
            places = self._front(tokens, after, run_up=True)
        if not is_late and (subject.value or frame.subject == "none" or self.scope.terse):
            self.search.reach(tokens, max(self._front(tokens, after), default=after), [finder])
        for at in places:
            if not subject.start <= at < subject.end:
                upto = tokens[: subject.start] if at < subject.start else tokens
                yield from (Span(at, *found) for found in finder.find(upto, at))
        if (
            before
            and before.frame is frame
            and before.verb
            and (subject.is_said or not frame.agent)
            and not any(t.starts_a_deed for t in tokens[start:])
        ):
            yield Span(start, start, before.verb, SKIP)

    def _agree(self, frame: Frame, clause: Clause) -> bool:
        """Whether English lets this one be the subject of that verb."""
        tokens, subject, verb = clause.tokens, clause.named, clause.said
        named, word = self._named_in(tokens, clause.start), tokens[verb.start].key
        is_inflected = word.endswith(("s", "ed", "ing")) and not word.endswith("ss")
        if not subject.is_said:  # carried over, unless this is an order that names someone of its own
            return is_inflected or not named
        if clause.is_an_order:
            is_led = all(span.start != subject.start for span in named)
            opens_the_clause = verb.start in self._front(tokens, clause.start, run_up=True)
            is_set_off = tokens[subject.start - 1].kind == "pause"
            return is_led or is_set_off or (opens_the_clause and not (clause.start and is_inflected))
        follows_be = verb.start > subject.end and tokens[verb.start - 1].stem in _PASSIVE
        return not (frame.agent and follows_be and (word.endswith("ed") or clause.has("by")))


def _as_several(built: Command | Sequence[Command]) -> Commands:
    several = tuple(part for part in built if not isinstance(part, str))
    return several or (tuple(part for part in built if isinstance(part, str)),)


def _is_of_the_dice(token: Token) -> bool:
    """`and rolls a 3 and a 4` is no clause of its own, where the line can be read without one."""
    return token.is_idle or token.kind in ("number", "faces") or token.stem in _THROWING


def _is_shared(token: Token) -> bool:
    return token.kind == "flag" and token.text.partition("=")[0] in _SHARED_FLAGS


def _flags(tokens: Iterable[Token]) -> Command:
    return tuple(word for token in tokens for word in (token.text, token.value) if word is not None)


def _joined(first: Parse, rest: Parse) -> Parse | None:
    """A heading must be followed by what it announces; and narration by a deed of theirs that is no move."""
    own = first.commands
    if own[0][0] == HEADING:
        if first.verb not in rest.commands[0]:
            return None
        own = ()
    elif own[0][0] == NARRATION:
        if rest.subject != first.subject or rest.commands[0][0] in ("move", "pick", "sheet"):
            return None
        own = ()
    cost = first.cost + _CLAUSE + rest.cost
    return rest._replace(cost=cost, commands=(*own, *rest.commands), passed=(*first.passed, *rest.passed))


def _cheapest(parses: list[Parse]) -> list[Parse]:
    """One for each meaning."""
    least = min((parse.cost for parse in parses), default=0)
    found: dict[Commands, Parse] = {}
    for parse in parses:
        if parse.cost == least:
            found.setdefault(parse.commands, parse)
    return list(found.values())
