"""Doubts about who will see an entry."""

import re
from collections.abc import Iterator

from cli import app
from cli.doubts.asking import Asked, Doubt, doubters, repeated
from cli.usage import is_like_secret
from ledger import requests
from ledger.state import Character

_GM_ONLY = r"(?:gm|mc|dm)[ -]only"
_ENDING = rf"(?is)(?P<text>.*?\S)[\s,;:–—-]+(?:in\s+)?(?P<word>{_GM_ONLY}|[a-z]+)[.!]?"
_OPENING = rf"(?is)(?P<word>{_GM_ONLY}|[a-z]+)[\s,.;:!–—-]+(?P<text>.+)"
_NOT_BEFORE_A_FLAG = r"(?i)(?:\b(?:a|the|his|her|their|its|our|my|your|no|whose)|['’]s)$"
_AS_AN_ADJECTIVE = r"(?i)\b(?:is|are|was|were|stays?|remains?|well|be|been|keeps?|kept)$"
_FOR_ONE = r"(?is)(?:only\s+)?(?:to|for)\s+([^:]{1,80}?)(?:\s+only|\s+alone)?\s*:\s*(.+)"


def _own_words(request: requests.Request) -> str:
    """The free text in which a line's last word may have landed."""
    match request:
        case requests.Note():
            return "" if request.to else request.text
        case requests.Time() | requests.Bond() | requests.Injury():
            return request.text
        case requests.Scene() | requests.StartSession() | requests.AddGoal():
            return request.title
        case requests.Change() | requests.Improve():
            return request.reason
        case requests.Dice():
            return request.reason or request.expression
        case requests.Add() | requests.Rename():
            return request.name
        case requests.Key():
            return request.text if " " in request.text else f"{request.name} {request.text}".strip()
    return ""


def _means_secret(word: str, text: str) -> bool:
    """`the door is hidden` and `it's her secret` don't."""
    word = word.lower()
    if word in ("hidden", "private"):
        return not (re.search(_NOT_BEFORE_A_FLAG, text) or re.search(_AS_AN_ADJECTIVE, text))
    is_the_word = word == "privately" or word.endswith(("-only", " only")) or is_like_secret(word)
    return is_the_word and not re.search(_NOT_BEFORE_A_FLAG, text)


def called_secret(request: requests.Request, asked: Asked) -> Iterator[Doubt]:
    text = "" if asked.secret else _own_words(request)
    if not text:
        return
    ending, opening = re.fullmatch(_ENDING, text), re.fullmatch(_OPENING, text)
    if ending and _means_secret(ending["word"], ending["text"]):
        found = ending
    elif opening and isinstance(request, requests.Note) and _means_secret(opening["word"], "be"):
        found = opening
    else:
        return
    words = asked.with_text(text, found["text"])
    name = app.name_of(words).split()
    hidden = (*name, "--secret", *words[len(name) :])
    why = f"That says {found['word']}, but not as the flag --secret."
    yield Doubt(why, (hidden,), ("for all to read", "in secret"), likelier=True, code="open-secret")


@doubters(requests.Note)
def _for_one_player(request: requests.Note, asked: Asked) -> Iterator[Doubt]:
    found = None if request.to or asked.secret else re.fullmatch(_FOR_ONE, request.text)
    if found and (reader := asked.state.find(found[1])).kind == "pc":
        private = ("note", *repeated("--about", [request.about]), "--to", reader.name, "--", found[2])
        why = f"That is addressed to {reader.name}, but not with --to."
        yield Doubt(why, (private,), ("for all to read", "for one player"), likelier=True)


def _is_hidden(sheet: Character, asked: Asked) -> bool:
    return bool(sheet.entry) and not asked.view.players and asked.view.entry(sheet.entry).secret


def on_the_hidden(attacker: str, victim: str, asked: Asked) -> Iterator[Doubt]:
    target = asked.state.find(victim)
    if not asked.secret and _is_hidden(target, asked) and not _is_hidden(asked.state.find(attacker), asked):
        why = f"{target.name} is hidden, so the players won't see who was hit, or what came of it."
        yield Doubt(why, (("reveal", target.name), asked.command), ("stay hidden", "reveal them first"))
