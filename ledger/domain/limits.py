"""Everything has a limit, well above real use. docs/reference/limits.md lists them."""

from datetime import date

from msgspec import Struct, structs

from ledger.domain.errors import Refusal

DICE = 100
FURTHER_DICE = 100  # that explosions and rerolls add to one throw; after that, faces stand as they fell
PRODUCTS = 20  # in one dice expression
BRACKETS = 2 * PRODUCTS  # since it is stored with some around either side of each
SIDES = 1_000
NUMBER = 1_000_000
STEPS = 100  # of a track that rolls over, in one change
BOXES = 24
NAME = 80
TEXT = 10_000
LIST = 100  # modifiers, picks, tags and the like, in one command
NEEDS = 4
GOAL_DEPTH = 8
OPEN_CHOICES = 200  # that have no effect on a sheet; older ones lapse
FORMULA = 200  # names, numbers and signs
FORMULA_WORK = 300  # steps in one, with those of the fields that it reads
FORMULA_CHAIN = 12  # fields, each reading the next
ROLL_FACES = 240  # dice times sides in a move's roll, so that its odds can be exact
RULESET_BYTES = 8_000_000
RULESET_DEPTH = 12
SCRIPT_BYTES = 50_000_000
SCRIPT_LINES = 500_000
LINE = 20_000
ENTRY_BYTES = 20_000_000
IMPORT_BYTES = 50_000_000  # held at once: all of Foundry's files, or a stretch of an export
EXPORT_STRETCH = 1_000  # lines
EXPORT_PARTS = 1_500_000  # in a stretch, as `Allowance` counts them
FOUNDRY_PARTS = 4_000_000
FOUNDRY_DEPTH = 40
FOUNDRY_VALUES = 100_000  # in one actor, message or roll
FOUNDRY_SHEET = 200_000  # characters in a sheet configuration
FOUNDRY_ACTORS = 2_000
FOUNDRY_LINES = 500  # attributes, moves and gear of one actor; fields of one kind of sheet
FOUNDRY_ALL_LINES = 40_000
FOUNDRY_FILES = 50_000  # looked at, in the folders of one import
FOUNDRY_CHAT = 100_000  # notes and rolls
KEY_MEMORY = 2_000  # entries, within which a request's key is recognised


def too_large(problem: str, limit: int, unit: str, remedy: str) -> Refusal:
    """Return the refusal of something that is past a limit."""
    template = "{problem}: the limit is {limit:,} {unit}." if unit else "{problem}: the limit is {limit:,}."
    return Refusal("too-large", template, remedy, problem=problem, limit=limit, unit=unit)


class Allowance:
    """What an import may hold in memory. Parsed data takes room by its parts, more than by its length."""

    _PART_MARKS = (",", ":", "[", "{", "<", "&", "%", "\\u00")
    """Every key, value, tag or escape has one, even where it is in JSON that is itself inside a text."""

    def __init__(self, parts: int, remedy: str) -> None:
        self._most_parts = parts
        self._remedy = remedy
        self._length = 0
        self._parts = 0

    def take(self, text: str, what: str) -> None:
        """Refuse a text, before it is parsed, if it is too much together with those before it."""
        self._length += len(text)
        self._parts += sum(map(text.count, self._PART_MARKS))
        if self._length > IMPORT_BYTES:
            raise too_large(f"{what} makes the import too large", IMPORT_BYTES, "characters", self._remedy)
        if self._parts > self._most_parts:
            raise too_large(
                f"{what} makes the import too large", self._most_parts, "keys, values and tags", self._remedy
            )


def number(value: int) -> int:
    """Return the same number, and refuse one that is too large."""
    if abs(value) > NUMBER:
        raise too_large("That number is too large", NUMBER, "", "Give a smaller one.")
    return value


def integer(typed: str, what: str) -> int:
    """Return a whole number as people type it, with or without a sign."""
    digits = typed.strip().replace("−", "-")
    bare = digits[1:] if digits.startswith(("+", "-")) else digits
    if not (bare.isascii() and bare.isdigit()):
        raise Refusal(
            "not-a-number",
            "{what} takes a whole number, not '{typed}'.",
            "Give one such as 2 or -1.",
            what=what,
            typed=typed[:NAME],
        )
    return number(int(digits) if len(bare) < 20 else NUMBER + 1)


def day(typed: str) -> str:
    """Return a date as it is stored. Only the year-first form is taken, as 01/02 could be either month."""
    try:
        return date.fromisoformat(typed).isoformat()
    except ValueError:
        raise Refusal(
            "not-a-date", "Can't read '{typed}' as a date.", "Write it year first: 2026-03-14", typed=typed
        ) from None


def check(value: object) -> None:
    """Refuse input that is too large or is not text, wherever in this value it is."""
    if isinstance(value, str):
        _check_text(value)
    elif isinstance(value, int):
        number(value)
    elif isinstance(value, tuple | list | dict):
        check_count(len(value))
        for part in value.values() if isinstance(value, dict) else value:
            check(part)
    elif isinstance(value, Struct):
        check(structs.astuple(value))


def check_count(count: int) -> None:
    """Refuse more things than one command may hold."""
    if count > LIST:
        raise too_large("That is too many at once", LIST, "", "Give fewer.")


def _check_text(text: str) -> None:
    if len(text) > TEXT:
        raise too_large("That text is too long", TEXT, "characters", "Split it up.")
    if not text.isascii() and any("\ud800" <= letter <= "\udfff" for letter in text):
        raise Refusal(
            "not-text",
            "That text holds bytes that are not UTF-8.",
            "Set the terminal to UTF-8 and retype it, or save its file as UTF-8.",
        )
