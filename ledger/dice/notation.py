"""Dice as people write them: `2d6 + 1`, `3d6kh2`, `d%`, and the faces that they call out."""

import re
from functools import lru_cache

from ledger.dice.throws import TWO_D6, Expression, Pool, Throw
from ledger.domain import limits
from ledger.domain.errors import Refusal

_DICE = r"(?P<count>[0-9]{0,9})\s{0,9}d\s{0,9}(?P<sides>[0-9]{1,9}|%|f(?=k[hl]|[^a-z]|$))"
_TERM = (
    rf"(?ai)(?P<signs>[-+\s]*+)(?:(?:(?P<one>[wmb])\s*\[\s*+)?{_DICE}"
    r"(?(one)\s*\]|(?:\s*(?P<keep>k[hl]|k(?=[0-9]))(?P<kept>[0-9]{0,9}))?)|(?P<number>[0-9]{1,9}))(?!\w)"
)
_MORE_SUMS = (
    r"(?i)[+*×/!<>=\[]|x\s*[0-9]|-[^\s]|[0-9]*d[0-9]|[a-z]{1,2}[0-9]+\b"
    r"|(keep|drop|plus|minus|times|explod\w*|(dis)?adv(antage)?)\b"
)
"""Words after the dice that would have changed their total, and so are no purpose: `drop lowest`, `e6`."""

_FATE = {"+": 1, "-": -1}


def _unreadable(typed: str) -> Refusal:
    return Refusal(
        "not-an-expression",
        "'{typed}' is not a dice expression.",
        "Write one like 2d6, 1d6+1d8+1, 3d6kh2, d%, 4dF or d66; or 'b[3d6]' for the best die.",
        typed=typed[: limits.NAME],
    )


def _pool(term: re.Match[str], sign: int) -> Pool:
    count, sides = int(term["count"] or 1), term["sides"].lower()
    keep = (term["one"] or term["keep"] or "").lower()
    if sides == "66" and not (term["count"] or keep):
        return Pool(2, 6, sign=sign, form="digits")
    pool = Pool(
        count,
        int({"%": "100", "f": "3"}.get(sides, sides)),
        "kh" if keep == "k" else keep,
        int(term["kept"] or 1),
        sign,
        "fate" if sides == "f" else "",
    )
    if not (1 <= pool.kept <= count <= limits.DICE and 1 <= pool.sides <= limits.SIDES):
        raise _unrollable(str(pool))
    return pool


def _unrollable(dice: str) -> Refusal:
    advice = f"Roll 1 to {limits.DICE} dice of 1 to {limits.SIDES} sides, and keep no more than are rolled."
    return Refusal("unrollable", "Can't roll {dice}.", advice, dice=dice)


def with_purpose(typed: str) -> tuple[Expression, str]:
    """Return the dice at the start of a text, and what they are for: `1d6 + 1 days of rain`."""
    text = typed.replace("−", "-")
    pools: list[Pool] = []
    add = end = 0
    while (term := re.compile(_TERM).match(text, end)) and (term["signs"].strip() or not end):
        sign = (-1) ** term["signs"].count("-")
        if term["number"]:
            add += sign * int(term["number"])
        else:
            pools.append(_pool(term, sign))
        end = term.end()
    rest = typed[end:]
    if not pools or rest[:1].strip(" \t:,") or (rest and re.match(_MORE_SUMS, text[end:].lstrip(" \t:,"))):
        raise _unreadable(typed)
    expression = Expression(tuple(pools), limits.number(add))
    if expression.dice > limits.DICE:
        raise _unrollable(str(expression)[: limits.NAME])
    return expression, rest.strip(" \t:,").removeprefix("- ").removeprefix("for ")


@lru_cache(maxsize=256)
def parse_expression(typed: str) -> Expression:
    """Return the dice that a text gives, or refuse it if it holds anything else."""
    if typed == str(TWO_D6):  # which spares most commands the compiling of a pattern
        return TWO_D6
    expression, purpose = with_purpose(typed.strip())
    if purpose:
        raise _unreadable(typed)
    return expression


def looks_like_dice(typed: str) -> bool:
    """Return whether a text has dice anywhere in it, whether or not they could be rolled."""
    return bool(re.search(rf"(?<![\w.-])-?{_DICE}(k[hl]?[0-9]*)?(?![\w.])", typed, re.IGNORECASE))


def parse_throw(typed: str) -> Throw:
    """Return the faces or the sum that a user called out, or refuse the text.

    `3,4` is two faces; `7` is a sum, or the one die that counts. Fate dice are `+,0,-,+` or `+0-+`.
    """
    text = " ".join(typed.split()).replace("−", "-")
    if re.fullmatch(r"[-+0,\s]*", text) and re.search("[-+]", text):
        parts = re.findall(r"[-+0]", text)
    else:
        parts = re.split(r" ?, ?\+?| ?\+ ?| ", text.removeprefix("+"), maxsplit=limits.DICE)
    if len(parts) > limits.DICE or not all(re.fullmatch(r"[-+]|-?[0-9]{1,7}", part) for part in parts):
        raise Refusal(
            "not-dice",
            "Can't read '{typed}' as dice.",
            "Give the faces, such as 3,4, or their sum.",
            typed=typed[: limits.NAME],
        )
    numbers = tuple(_FATE.get(part) or int(part) for part in parts)
    return Throw(faces=numbers) if len(numbers) > 1 else Throw(value=numbers[0])
