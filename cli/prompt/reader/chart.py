"""Everything that a line may mention, and what it costs to leave each of its tokens unexplained."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial

from cli.prompt.reader import english, phrases, secrecy, shorthand, vocabulary
from cli.prompt.reader.context import Context
from cli.prompt.reader.lexicon import Lexicon
from cli.prompt.reader.mention import Mention, covered
from cli.prompt.reader.scale import CLEAR, GUESS, PLAIN, SLIGHT, STORY, TELLING, WORDY
from cli.prompt.reader.tokens import BLANK, Token, linked, tokens_of, too_tangled
from ledger.domain import world
from ledger.domain.errors import Refusal
from ledger.domain.registry import Registry

finders: Registry[str, Callable[["Chart"], Iterable[Mention]]] = Registry()
"""For each kind that takes more than a lexicon or a phrase to find, the function that finds more of it."""

TROUBLES = ("harm", "condition", "debility", "status")
"""The groups of the boxes that one would rather not have marked."""

_MENTIONS, _MOVES = 400, 6
_TELLING = "WHO MOVE FIELD MODIFIER PIERCING LEANING UNDO PAIR SECRECY FOR_ME JARGON"
_PLAIN = "SPELL OPTION CHANGE HEAL FATE FELL GOODS UNIT WAY SIGN TAKE TIMES"


class Chart:
    """A line's tokens, and its mentions by kind. Those that are made of others are found when asked for."""

    def __init__(self, line: str, context: Context) -> None:
        state = context.state
        self.line, self.context = line, context
        self._tokenized = partial(tokens_of, takes_a_number=partial(vocabulary.takes_a_number, state))
        ids, tokens = shorthand.ids_in(line, state), secrecy.with_flag_tokens(self._tokenized(line))
        self.tokens = list(linked(shorthand.with_ids(tokens, ids, line)))
        self._known = self.where(lambda token: token.stem in english.SMALL or token.key in english.VAGUE)
        self._ids: set[int] = set()
        self._listed: dict[str, dict[object, Mention]] = {}
        self._sifted: dict[str, list[Mention]] = {}
        self._found: dict[str, list[Mention]] = {}
        for at, token in enumerate(self.tokens):
            if term := ids.get(range(token.start, token.end)):
                self._add([Mention(term.kind, term.value, at, at + 1, of=term.of)])
                self._ids.add(at)
            elif token.kind.isupper():
                self._add([Mention(token.kind, token.key, at, at + 1)])
        self.lexicons = vocabulary.of_a_line(state)
        self._look_up(self.lexicons)
        self.unknown = self.where(lambda token: token.is_a_word) - self._ids - self._known
        self._mend(self.lexicons)
        of_moves = [
            vocabulary.of_a_move(state, key, key, state.rules.move(key).all_options(), state.active("pc"))
            for key in self._moves()[:_MOVES]
        ]
        if self.named("ENDING") or any(state.rules.move(key).goal for key in self._moves()):
            of_moves.append(vocabulary.of_the_goals(state))
        self._look_up(of_moves)
        self._mend(of_moves)
        self.lexicons += of_moves

    def _moves(self) -> list[str]:
        """Those that the line may name, after the one that it may correct."""
        named = [one.value for one in sorted(self.named("MOVE"), key=lambda one: one.cost)]
        made = self.context.last_move if self.named("FIX") or self.named("DENIAL") else None
        return [key for key in dict.fromkeys((made and made.move, *named)) if key in self.context.rules.moves]

    def _look_up(self, lexicons: Sequence[Lexicon]) -> None:
        """Add what the words mean as they stand. Those that mean something are then seldom mended."""
        found = [mention for lexicon in lexicons for mention in lexicon.find(self.tokens)]
        self._add(found)
        self._known |= covered(one for one in found if one.is_sure)
        for at in self.where(lambda token: token.kind == "QUOTED"):
            with suppress(Refusal):
                inner = self._tokenized(self.tokens[at].text)
                words = {place for place, token in enumerate(inner) if token.is_a_word}
                for one in (one for lexicon in lexicons for one in lexicon.find(inner) if words):
                    is_whole = words <= {*one.places} and one.kind not in ("STRIKE", "UNIT")
                    if is_whole or (one.kind == "OPTION" and not one.loose):
                        self._add([one._replace(start=at, end=at + 1)])

    def _mend(self, lexicons: Sequence[Lexicon]) -> None:
        for one in (mention for lexicon in lexicons for mention in lexicon.find(self.tokens, self._known)):
            is_a_name = one.kind == "WHO" and one.cost < CLEAR and self.tokens[one.start].text.istitle()
            if is_a_name or not one.loose or (len(self.unknown) <= WORDY and one.kind != "LABEL"):
                self._add([one])

    def _add(self, mentions: Iterable[Mention]) -> None:
        for one in (one for one in mentions if self._ids.isdisjoint(one.places)):
            self._sifted.pop(one.kind, None)
            listed, key = self._listed.setdefault(one.kind, {}), (one.value, one.start, one.end, one.of)
            if key not in listed or (one.cost, one.loose) < (listed[key].cost, listed[key].loose):
                listed[key] = one

    def _placed(self, mentions: Iterable[Mention]) -> list[Mention]:
        found = [
            one._replace(first=self.at(one.start), last=self.at(one.end - 1)) if one.places else one
            for one in mentions
        ]
        if len(found) > _MENTIONS:
            raise too_tangled()
        return found

    def named(self, kind: str) -> list[Mention]:
        """Return what the lexicons found, but for a worse match of the same words, or a piece of a name."""
        if kind not in self._sifted:
            found = self._placed(self._listed.get(kind, {}).values())
            if len(self.unknown) > WORDY and kind not in ("WHO", "MOVE"):
                found = [one for one in found if not one.loose]
            if any(one.cost < CLEAR and not one.loose for one in found):
                found = [one for one in found if one.cost < GUESS]
            others = {"WHO", "MOVE", "SPELL"} - {kind} if kind not in ("WHO", "N", "QUOTED") else ()
            names = [one for name in others for one in self._listed.get(name, {}).values() if one.is_sure]
            self._sifted[kind] = [
                one
                for one in found
                if not any(name.holds(one) and name.places != one.places for name in names)
                and not any(
                    o.holds(one) and o.cost < one.cost and (o.of == one.of or kind != "OPTION") for o in found
                )
            ]
        return self._sifted[kind]

    def of(self, kind: str) -> list[Mention]:
        """Return all the mentions of a kind."""
        if kind not in self._found:
            found = self._found[kind] = self.named(kind)[:]
            ways = english.DATA["phrases"].get(kind, ())
            made = [one for phrase in ways for one in self.fitting(phrase, kind)]
            found += self._placed((*made, *(finders[kind](self) if kind in finders else ())))
        return self._found[kind]

    def fitting(self, phrase: str, kind: str) -> Iterator[Mention]:
        """Yield a mention of this kind for each run of tokens that fits a phrase."""
        for start, end, parts in phrases.matches(phrase, self.tokens, self.of):
            cost, loose = sum(one.cost for one in parts), sum(one.loose for one in parts)
            yield Mention(kind, "".join(one.value for one in parts), start, end, cost, loose, parts=parts)

    def sure(self, kinds: str) -> list[Mention]:
        """Return what the lexicons found of these kinds, but for typos and prefixes."""
        return [one for kind in kinds.split() for one in self.named(kind) if one.is_sure]

    def near(self, kinds: str) -> list[Mention]:
        """Return all the mentions of these kinds, but for far-fetched ones."""
        return [one for kind in kinds.split() for one in self.of(kind) if one.cost < CLEAR]

    def where(self, holds: Callable[[Token], object]) -> set[int]:
        """Return the places of the tokens of which something holds."""
        return {at for at, token in enumerate(self.tokens) if holds(token)}

    @cached_property
    def weights(self) -> list[int]:
        """For each token, the cost of passing it over."""
        weights = [STORY if token.is_a_word else 0 for token in self.tokens]
        for one in self.sure(f"{_TELLING} {_PLAIN}"):
            for at in (at for at in one.places if weights[at]):
                weights[at] = max(weights[at], self._weight(one))
        for one in self.named("MOVE") if len(self.unknown) == 1 else ():  # a line's one strange word
            if one.cost == SLIGHT and {*one.places} == self.unknown:
                weights[one.start] = TELLING
        for at, token in enumerate(self.tokens):
            after = self.at(at + 1)
            is_a_sign = token.key in ("+", "-", "+=", "-=") and (
                after.kind == "N" or after.start == token.end
            )
            has_digits = token.kind == "word" and re.search(r"\d", token.key)
            if is_a_sign or (token.kind == "N" and (token.stem == "one" or after.stem in english.SPANS)):
                weights[at] = PLAIN
            elif token.kind.isupper() or at in self._ids or has_digits:
                weights[at] = TELLING
            elif weights[at] == STORY and token.key.endswith("ly") and len(token.key) > 6:
                weights[at] = 0
        if any(one.value == "said" and not (one.start or one.cost) for one in self.of("FIX")):
            weights[0] = CLEAR if self.tokens[0].stem in english.SMALL else TELLING
        return weights

    @cached_property
    def names_of_rules(self) -> set[int]:
        """The places at which the whole name of a thing in the rules starts. `charges` is not Charge."""
        spelt = (one for one in self.sure("SPELL LESSON") if one.places[1:] or one.first.key == one.value)
        return {one.start for one in (*spelt, *self.sure("ITEM MONSTER PLAYBOOK")) if not one.cost}

    def is_a_prop(self, at: int) -> bool:
        """Say whether a name is only scenery: `the grenade`, `her old staff`, `out of the shadows`."""
        is_known = any(one.means("the her his their") or one.is_possessive for one in self.tokens[:at][-2:])
        places = (one for one in self.named("MONSTER") if one.follows("of in"))
        return is_known and any(one.start == at for one in (*self.named("ITEM"), *places))

    @cached_property
    def within_faces(self) -> set[int]:
        """The places at which nothing can start or end, as they lie within faces such as `3,4`."""
        runs = [found.span() for found in re.finditer(r"\b\d+(?:,\d+)+\b", self.line)]
        return self.where(lambda token: any(start < token.start < end for start, end in runs))

    def _weight(self, one: Mention) -> int:
        """Part of a name, a move as a noun and a field that needs a number have everyday senses too."""
        rules, is_telling = self.context.rules, one.kind in _TELLING.split()
        if one.kind == "WHO":
            is_telling = world.is_a_creature(one.of) or not one.cost
        elif one.kind == "MOVE" and len(one.places) == 1:
            is_a_noun = any(self.at(one.start - back).stem in english.ARTICLES for back in (1, 2))
            is_a_verb = not is_a_noun or any(who.end == one.start for who in self.named("WHO"))
            is_its_name = not one.cost and one.first.means(one.value.replace("-", " "))
            is_telling = is_its_name and is_a_verb and rules.moves[one.value].roll
        elif one.kind == "FIELD":
            field = rules.fields["pc"].get(one.value)
            is_its_name = english.words_of(one.value)[0] == one.first.key
            is_a_trouble = field and field.type == "boxes" and field.group in TROUBLES and is_its_name
            is_telling = not one.cost and (bool(is_a_trouble) or one.value == rules.rolls.xp)
        return TELLING if is_telling else PLAIN

    def at(self, place: int) -> Token:
        """Return the token at a place, which is blank outside the line."""
        return self.tokens[place] if 0 <= place < len(self.tokens) else BLANK

    def after(self, one: Mention) -> Token:
        """Return the first token after a mention that is no article or the like."""
        return next((token for token in self.tokens[one.end :] if not token.is_a_filler), BLANK)

    def between(self, one: Mention, other: Mention) -> list[Token]:
        """Return the tokens between two mentions, whichever is the first."""
        return self.tokens[min(one.end, other.end) : max(one.start, other.start)]

    def is_parted(self, one: Mention, other: Mention) -> bool:
        """Say whether a joiner stands between two mentions."""
        return any(token.is_a_joiner for token in self.between(one, other))

    def adjoins(self, one: Mention, other: Mention) -> bool:
        """Say whether only small words stand between two mentions."""
        return not any(token.is_a_word for token in self.between(one, other))

    def text(self, start: int, end: int) -> str:
        """Return some tokens as they were typed."""
        if end == start + 1 and self.tokens[start].kind == "QUOTED":
            return self.tokens[start].text
        return self.line[self.tokens[start].start : self.tokens[end - 1].end]
