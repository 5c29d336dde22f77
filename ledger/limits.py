"""Everything has a limit, well above real use. docs/limits.md lists them."""

from datetime import date

from ledger.errors import Refusal

DICE = 100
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
RULESET_BYTES = 1_000_000
RULESET_DEPTH = 12
SCRIPT_BYTES = 50_000_000
SCRIPT_LINES = 500_000
LINE = 20_000
ENTRY_BYTES = 20_000_000


def number(value: int) -> int:
    if abs(value) > NUMBER:
        raise Refusal(f"That number is too large: the limit is {NUMBER:,}.", "Give a smaller one.")
    return value


def integer(typed: str, what: str) -> int:
    """A whole number as people type it, with or without a sign."""
    digits = typed.strip().replace("−", "-")
    bare = digits[1:] if digits.startswith(("+", "-")) else digits
    if not (bare.isascii() and bare.isdigit()):
        raise Refusal(f"{what} takes a whole number, not '{typed[:NAME]}'.", "Give one such as 2 or -1.")
    return number(int(digits) if len(bare) < 20 else NUMBER + 1)


def day(typed: str) -> str:
    """A date as it is stored. Only the year-first form is taken, as 01/02 could be either month."""
    try:
        return date.fromisoformat(typed).isoformat()
    except ValueError:
        raise Refusal(f"Can't read '{typed}' as a date.", "Write it year first: 2026-03-14") from None
