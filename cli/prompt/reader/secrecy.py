"""The many ways of saying that a line is secret. None that is nearly right may give a public entry."""

import re
from collections.abc import Sequence

from cli.prompt.reader import english
from cli.prompt.reader.openers import out_of_its_sentence
from cli.prompt.reader.tokens import Token
from cli.usage import is_like_secret, is_nearly_secret

_FLAG = "--secret"
_GM_ONLY = r"(?:gm|mc|dm)(?:(?:['’]s)?[ ]eyes)?[ -]only"
_ENDINGS = re.compile(
    rf"(?i)(?:\s[-‐-―−]+\s+|(?<=[\w.!?])(?:--|[–—]))secret[.!]?$|\s[(\[]{_GM_ONLY}[)\]][.!]?$"
)
_LABEL = re.compile(
    r"(?i)^(note|scene)(?: (?:to|for) (?:self|me|myself))?[:,]?\s+(?:[-–—]\s+)?"
    rf"[(\[]?(?:secret|hidden|private|{_GM_ONLY})(?:[)\]]:?|:)\s+"
)
_THEM = r"(?:the\ )?(?:players|party|pcs|group|table|they|them)"
_OPENING = re.compile(
    rf"""(?isx)
    (?: (?P<note> (?:secret|hidden|private|gm|mc|dm)\ note | (?:gm|mc|dm)\ secret
                | {_GM_ONLY} | for\ (?:me|the\ gm|the\ mc)\ only
                | (?:do\ not|don['’]?t)\ (?:tell|show)\ (?:the\ )?(?:players|them|anyone)(?:\ this)?
                | (?:hidden|private)(?=:) )
      | (?P<aside> (?:keep\ this|this\ is)\ (?:secret|hidden|quiet|private)?\ ?(?:from\ {_THEM})?(?=[:,])
                | (?:what\ )?{_THEM}\ (?:do(?:es)?\ not|do(?:es)?n['’]?t|(?:must|should)n['’]?t)
                  \ (?:yet\ )?know(?:\ (?:this|it))?(?:\ yet)?(?:,?\ but|\ is)?(?:\ that)?
                | (?:unknown|unbeknownst)\ to\ (?:{_THEM}|\w+(?=,)) | behind\ the\ scenes | off\ the\ record
                | no(?:body|\ one)\ knows(?:\ this|\ that|\ it)?(?:,?\ but)?
                | (?:just\ )?between\ (?:us|you\ and\ me)(?=[:,])
                | (?:just\ |only\ )?for\ (?:me|my\ eyes)(?:\ only)?(?=[:,]) )
      | (?P<adverb> secretly | in\ secret ) | secret | {_FLAG} )
    (?: \s*[:,.–—-]+\s+ | :\s* | \s+ ) (?P<rest>.+)"""
)
_AGAIN = (
    r"(?i)^(?:(?:as|in|it['’]?s|this is) )?(?:(?:a|the|my) )?"
    r"(?:secret(?:ly)?|note)(?: is that\b|(?: is)?[:,])\s*"
)
_ORDERS = ("add", "new", "note", "scene", "roll", "move", "tick", "mark", "set", "hit", "harm", "rename")
_ADDED = ("npc", "place", "faction", "threat", "front", "clock", "gang")


def with_the_flag(line: str) -> str:
    """The line with `--secret` for whatever is nearly that. It goes last, unless it opens the line."""
    mended = _LABEL.sub(r"\1 ", _ENDINGS.sub("", line))
    words = list(re.finditer(r""""[^"]*"|“[^“”]*”|\S+""", mended))
    ends = (0, 1, len(words) - 1)
    nearly = [
        word
        for place, word in enumerate(words)
        if (place in ends or word[0][0] in "-–—") and word[0] != _FLAG and is_nearly_secret(word[0])
    ]
    if not nearly:
        return line if mended == line else f"{mended} {_FLAG}"
    cuts = [0, *(edge for word in nearly for edge in word.span()), len(mended)]
    rest = filter(None, (mended[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True)))
    return " ".join((_FLAG, *rest) if nearly[0] is words[0] else (*rest, _FLAG))


def opening(line: str) -> tuple[str, str] | None:
    """For a line that opens with a word for secrecy: its text, and the deed that this might be.

    That is nothing for `secret: orsk is dead`, which is a note however well it could be read.
    """
    found = _OPENING.fullmatch(line)
    if not found:
        return None
    rest = re.sub(_AGAIN, "", found["rest"]) or found["rest"]
    first = rest.lower().split()[0].rstrip(":")
    if found["note"] or found["aside"]:
        return out_of_its_sentence(rest) if found["aside"] else rest, ""
    if first in _ADDED:
        return rest, f"add {rest} {_FLAG}"
    is_a_deed = found["adverb"] or re.search(r"\d", rest) or first in _ORDERS
    return out_of_its_sentence(rest) if found["adverb"] else rest, f"{rest} {_FLAG}" if is_a_deed else ""


def with_flag_tokens(tokens: Sequence[Token]) -> list[Token]:
    """Return the tokens with the flag for `secret` at the end of a line, and for `secretly` anywhere."""
    found: list[Token] = []
    words = (at for at, token in enumerate(tokens) if token.kind not in ("pause", "flag", "mark"))
    last = max(words, default=0)
    for at, token in enumerate(tokens):
        before = found[-1] if found else token
        is_a_noun = before.stem in english.ARTICLES or before.is_possessive or before.key in ("be", "been")
        is_the_word = token.kind == "word" and is_like_secret(token.key) and not token.text.istitle()
        is_in_secret = (before.key, token.key) == ("in", "secret")
        is_the_last = at == last > 1 and is_the_word and not is_a_noun
        if is_the_last or is_in_secret or token.key in ("secretly", "privately"):
            found = found[:-1] if is_in_secret else found
            token = token._replace(kind="flag", key=_FLAG, stem="")
        found.append(token)
    return found
