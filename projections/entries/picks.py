"""What was picked from a move's lists, as the chronicle tells it."""

from collections import Counter
from collections.abc import Iterator

from ledger.domain.state import State
from ledger.mechanics.moves.events import ChoiceOpened, HelpGiven, OptionPicked
from ledger.mechanics.sheets.events import FeatureAmended
from projections.entries.presenter import Passage, Presenter
from projections.words.prose import Mention, Prose, listed, quoted, together

_SELF_EVIDENT = (
    "mark",
    "clear",
    "refresh",
    "injuries",
    "act-on-bond",
    "rewrite-bond",
    "new-bond",
    "lose-spell",
    "help",
)
"""An option that does only these is told by its consequences."""


def by_chooser(passage: Passage) -> dict[str, Counter[str]]:
    """Return what was picked, by the name or the title of whoever picked it."""
    opened = {deed.event.offer.list: deed for deed in passage.all(ChoiceOpened)}
    found: dict[str, Counter[str]] = {}
    for pick in passage.all(OptionPicked):
        chooser: str = pick.who
        if choice := opened.get(pick.event.list):
            offer = choice.event.offer
            is_told = passage.clauses or passage.has(HelpGiven)
            if is_told and _is_self_evident(passage.state, choice.event.move, pick.event):
                continue
            if offer.reply or offer.by == "target":
                chooser = choice.other or "The other side"
            elif offer.by:
                chooser = f"The {offer.by}"
        is_rewritten = pick.event.detail.words and passage.has(FeatureAmended)
        if not (pick.event.shared or (is_rewritten and pick.sort == "bond")):
            found.setdefault(chooser, Counter())[short_name(pick)] += 1
    return found


def short_name(pick: Presenter[OptionPicked]) -> str:
    """Return an option without what it comes to in the rules, which follows a colon."""
    text = pick.event.text
    name, _, effect = text.partition(": ")
    return pick.what.replace(text, name) if " " in name and not effect.endswith("?") else pick.what


def are_questions(picks: Counter[str]) -> bool:
    """Say whether they are asked, rather than chosen."""
    return all(text.endswith("?") for text in picks)


def options(picks: Counter[str]) -> Prose:
    """Return them as a list, each in quotation marks."""
    return listed([[quoted(text) + {1: "", 2: " twice"}.get(n, f" {n} times")] for text, n in picks.items()])


def chosen(state: State, choices: dict[str, Counter[str]]) -> Iterator[Prose]:
    """Yield a sentence for each who picked."""
    for chooser, picks in choices.items():
        subject = chooser if isinstance(chooser, Mention) else Mention(chooser, "")
        verb = "asks" if are_questions(picks) else "chooses"
        yield [chooser, *together(state, [subject], verb, *options(picks))[1:]]


def _is_self_evident(state: State, name: str, pick: OptionPicked) -> bool:
    move = state.rules.moves.get(name)
    offered = move.options_in(pick.list) if move else ()
    effects = [effect.do for option in offered if option.id == pick.option for effect in option.effects]
    return bool(effects) and all(effect in _SELF_EVIDENT for effect in effects)
