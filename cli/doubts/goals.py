"""Doubts about which goal a number means. The players' numbers leave out what is secret, or it would show."""

from collections.abc import Iterator

from cli.doubts.asking import Asked, Doubt
from ledger import requests

_NUMBERING = (requests.AddNeeds, requests.MeetNeed, requests.DropGoal, requests.Move)


def numbered_by_players(request: requests.Request, asked: Asked) -> Iterator[Doubt]:
    """In plain English, a number has mostly been looked up from the goal's words."""
    typed = request.goal if isinstance(request, _NUMBERING) else ""
    if asked.secret or asked.style == "plain" or not (typed and typed[0].isdigit()):
        return
    if (known := asked.view.known()) is None:
        return
    state = asked.state
    (goal, need), (their_goal, their_need) = state.find_need(typed), known.find_need(typed)
    if need.id == their_need.id or their_need.done or their_goal.dropped:
        return
    roller = state.find(request.who).id if isinstance(request, requests.Move) else None
    is_settled_by_who_rolls = goal.who == roller and their_goal.who != roller
    if is_settled_by_who_rolls:
        return
    for number, _, other in state.numbered_needs():
        if other.id == their_need.id:
            why = (
                f"Secrets shift the numbers: the players' {typed} is {other.text}, which for you is {number}."
            )
            yield Doubt(why, (_renumbered(asked, typed, number),), (need.text, other.text))


def _renumbered(asked: Asked, old: str, new: str) -> tuple[str, ...]:
    words = [f"--goal={new}" if word == f"--goal={old}" else word for word in asked.command]
    if f"--goal={new}" not in words:
        words[words.index(old, words.index("--goal") if "--goal" in words else 0)] = new
    return tuple(words)
