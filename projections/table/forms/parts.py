"""A control for any part of a stored command, read off the type and the marks of its field in the request."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import NoneType
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from ledger.dice.throws import Throw
from ledger.domain import limits, marks
from ledger.domain.commands import Command, Request, stored_fields
from ledger.domain.errors import Refusal
from ledger.mechanics import REQUESTS
from ledger.mechanics.moves.commands import Picked
from ledger.resolving.reading import stored_names
from projections.exports.text import printable
from projections.table.forms.model import Asked, Control, Option

_OTHER = Option("*", "Another…")
_COMPANY = {"who": "fellows", "target": "others"}
"""Where a command keeps the rest, when several were named in one's place."""


class Part(NamedTuple):
    """One field of a request. `was` is what a command has for it, as it would be typed.

    It `takes` a `bool`, an `int` or a `str`, or several if it `is_a_list`, or a `Mapping` of named values.
    `fixed_words` are all that it can be, if its type says. `empty` is what it is when nothing is given.
    """

    name: str
    stored_name: str
    was: list[str]
    takes: type = str
    is_a_list: bool = False
    marks: frozenset[str] = frozenset()
    fixed_words: Sequence[str] = ()
    is_needed: bool = False
    empty: object = ""
    command: str = ""

    @property
    def key(self) -> str:
        """Return its control's name, which is none of a form's own."""
        return f"new.{self.name}"

    def controls(self, asked: Asked, label: str, options: Sequence[Option] = ()) -> list[Control]:
        """Return what asks for it: a choice among any options, with room to type another; or else a box."""
        if self.takes is bool:
            return [Control("any", self.key, "", [Option("yes", label)], self.was)]
        if not options:
            return [self._box(self.key, label, self.was)]
        nothing = [] if self.is_a_list or self.is_needed else [Option("", "None")]
        offered = [*nothing, *options, *([] if self.fixed_words else [_OTHER])]
        again = list((Counter(self.was) - Counter(set(self.was))).elements())  # which one tick can't say
        ticked = [*self.was, *([_OTHER.value] if again else [])]
        found = [Control("any" if self.is_a_list else "one", self.key, label, offered, ticked)]
        if _OTHER.value in (asked.many(self.key) if "basis" in asked.values else ticked):
            found.append(self._box(f"{self.key}.other", "Type it", again))
        return found

    def _box(self, key: str, label: str, words: list[str]) -> Control:
        if self.takes is int:
            return Control("number", key, label, default=words)
        if self.is_a_list:
            return Control("lines", key, f"{label}, one to a line", default=["\n".join(words)])
        is_long = any(len(text) > limits.NAME // 2 or "\n" in text for text in words)
        return Control("lines" if is_long else "text", key, label, default=words)

    def typed(self, asked: Asked) -> list[str]:
        """Return what the form now has for it. A browser sends nothing for boxes of which none is ticked."""
        if self.key not in asked.values and not ("basis" in asked.values and self._may_be_ticked):
            return self.was
        order = [*self.was, *asked.many(self.key)]  # ticks come in the options' order, which is no change
        given = sorted(asked.many(self.key), key=order.index)
        if _OTHER.value in given and f"{self.key}.other" in asked.values:
            given = [*(one for one in given if one != _OTHER.value), *asked.many(f"{self.key}.other")]
        lines = (line.strip() for text in given for line in text.splitlines())
        return list(filter(None, lines)) if self.is_a_list else given

    @property
    def _may_be_ticked(self) -> bool:
        return self.is_a_list or self.takes is bool

    def is_changed(self, asked: Asked) -> bool:
        """Say whether the form has more than what it was, as that comes back from a page."""
        typed = self.typed(asked)
        if marks.DICE in self.marks and not (typed or self.is_a_list):
            return False  # only other dice, or a total, can replace dice
        return _plain(typed) != _plain(self.was)

    def value(self, asked: Asked) -> object:
        """Return what the form has for it, in the type that a request wants."""
        typed = self.typed(asked)
        if self.takes is bool or self.is_a_list:
            return bool(typed) if self.takes is bool else typed
        if not typed and self.is_needed:
            raise Refusal("empty", "That can't be left empty.", "Fill it in, or undo the entry.")
        if not typed:
            return self.empty
        return limits.integer(typed[0], "That") if self.takes is int else typed[0]


def _plain(words: Iterable[str]) -> list[list[str]]:
    return [printable(text).strip().splitlines() for text in words if text.strip()]


def part_of(command: Command, name: str) -> Part:
    """Return one part of the request behind a command."""
    kind = REQUESTS[type(command)]
    pieces, stored_name = list(_pieces(marks.hints(kind)[name])), stored_names(kind)[name]
    stored, (outer, _, inner) = stored_fields(command), stored_name.rpartition(".")
    value = getattr(stored[outer], inner, None) if outer else stored[inner] or stored.get(name, stored[inner])
    takes = next((one for one in (Mapping, str, bool, int) if one in pieces), str)
    is_unset = value == 0 and takes is not bool and (NoneType not in pieces or outer or takes is str)
    was = [] if is_unset else _as_typed(value)
    if company := stored.get(_COMPANY.get(name, "")):
        was = [", ".join((*was, *company))]
    return Part(
        name,
        stored_name,
        was,
        takes,
        is_a_list=Sequence in pieces or tuple in pieces,
        marks=frozenset(piece for piece in pieces if isinstance(piece, str)),
        fixed_words=[word for piece in pieces if get_origin(piece) is Literal for word in get_args(piece)],
        is_needed=_is_needed(kind, stored_name) or _is_needed(type(command), stored_name),
        empty=_empty(pieces, takes, is_within=bool(outer)),
        command=type(command).__name__,
    )


def _is_needed(kind: type[Request], stored_name: str) -> bool:
    names = kind.__struct_encode_fields__
    return stored_name in names[: len(names) - len(kind.__struct_defaults__)]


def _pieces(hint: Any) -> Iterator[Any]:
    """The types, containers and marks of which a field's type is made."""
    origin = get_origin(hint)
    if origin is Annotated:
        yield from (*marks.marks_of(hint), *_pieces(get_args(hint)[0]))
    elif origin in (None, Literal):
        yield hint
    else:
        yield from (origin, *(piece for inner in get_args(hint) for piece in _pieces(inner)))


def _empty(pieces: list[Any], takes: type, *, is_within: bool) -> object:
    may_be_none = NoneType in pieces and not is_within and marks.ENTRY not in pieces
    return None if may_be_none else 0 if takes is int else ""


def _as_typed(value: Any) -> list[str]:
    match value:
        case Throw():
            return [",".join(map(str, value.as_given))]
        case Picked():
            return [":".join(filter(None, (value.option, value.detail or "".join(_as_typed(value.die)))))]
        case tuple():
            return [text for one in value for text in _as_typed(one)]
        case bool():
            return ["yes"] if value else []
    return [] if value in (None, "") else [str(value)]
