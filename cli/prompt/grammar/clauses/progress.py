"""How characters grow: `tolly learns high magick`, `nix improves hard`, bonds, keys and goals."""

from collections.abc import Iterator

from cli.prompt.grammar import finders, vocabulary
from cli.prompt.grammar.finders import NUMBER, SIGNED
from cli.prompt.grammar.frames import Clause, Filled, Frame, Shape, Slot, saying
from cli.prompt.grammar.scope import Scope
from cli.prompt.grammar.terms import Finder, Found, Term, either, phrases
from cli.prompt.grammar.tokens import Tokens
from cli.prompt.reading import Command
from ledger.mechanics.characters.improvements import improvable

_IMPROVING = """improve, advance, improvement, spend advance, spend improvement, use advance, use improvement,
    as advance, as improvement, put point, level up point"""
_BONDING = "bond, new bond, write bond, form bond, add bond, make bond, take bond, gain bond, get bond"
_SETTING_A_GOAL = "goal, new goal, add goal, goal add, set goal, start goal, take goal"
_ENDING_A_GOAL = {
    "done": "done, complete, finish, met, achieve, accomplish",
    "drop": "abandon, give up, drop, cancel",
}
_NEEDING = phrases("needs and a requirement", "needs, requires, first needs, which needs")


def _learnable(scope: Scope) -> Finder:
    moves = scope.rules.moves.items()
    return scope.among("a move", [Term(key, (key, move.name)) for key, move in moves if move.learned])


@Frame(saying("learn, teach, master, take move, gain move, get move, pick up move"))
def _learn(clause: Clause) -> Shape:
    move = Slot("move", _learnable(clause.scope), needed=True)
    return Shape([move], lambda filled: [("learn", clause.who, filled.one("move"))], "move new")


@Frame(saying(_IMPROVING), verb_anywhere=True)
def _improve(clause: Clause) -> Shape | None:
    scope, sheet = clause.scope, clause.sheet
    if sheet.kind != "pc":
        return None
    able = {name for _, name in improvable(scope.state, sheet)}
    what = either(
        "a stat or a move", vocabulary.field(scope, sheet).only(able.__contains__), _learnable(scope)
    )
    by_one = either("", SIGNED, NUMBER).only(lambda amount: int(amount) == 1)
    slots = [Slot("what", what, needed=True), Slot("", by_one)]
    idle = "take get raise increase learn to on in into by for with move new pick choose"
    return Shape(slots, lambda filled: [("improve", clause.who, filled.one("what"))], idle, cost=-2)


@Frame(saying("playbook, play, take playbook, class, be"))
def _playbook(clause: Clause) -> Shape | None:
    scope = clause.scope
    if clause.sheet.kind != "pc":
        return None
    books = [Term(key, (key, book.name)) for key, book in scope.rules.playbooks.items()]
    book = Slot("book", scope.among("", books, whole=True), "as", needed=True)
    return Shape([book], lambda filled: [("playbook", clause.who, filled.one("book"))])


@Frame(saying(_BONDING), to="for")
def _bond(clause: Clause) -> Shape | None:
    scope = clause.scope
    if "bonds" not in scope.rules.modules:
        return None
    subject = vocabulary.someone_else(scope, clause.sheet, scope.character).called("with whom")
    slots = [
        Slot("subject", subject, "with to toward about", needed=True),
        Slot("text", finders.text(scope, "what it says", to_the_end=True), needed=True),
    ]
    return Shape(slots, lambda filled: [("bond", clause.who, filled.one("subject"), filled.one("text"))])


@Frame(saying("key, take key, gain key, get key, choose key, pick key, new key"), to="for")
def _key(clause: Clause) -> Shape:
    key = Slot("key", vocabulary.keys(clause.scope, clause.sheet), "of", needed=True)
    return Shape([key], lambda filled: [("key", clause.who, filled.one("key"))])


@Frame(saying(_SETTING_A_GOAL), to="for")
def _goal(clause: Clause) -> Shape:
    def find_words(tokens: Tokens, at: int) -> Iterator[Found]:
        """Up to a pause, or the word `needs`."""
        end = at + (tokens[at].kind == "quoted")
        while tokens[at].kind != "quoted" and end < len(tokens) and not _ends_a_title(tokens, end):
            end += 1
        if end > at:
            yield Found(end, clause.scope.text(tokens[at:end]))

    slots = [
        Slot("title", Finder("its title", find_words), "to", needed=True),
        Slot("said", _NEEDING, many=True, needed=True),
        Slot("--need", Finder("a requirement", find_words), "and", many=True, needed=True),
    ]

    def build(filled: Filled) -> Iterator[Command]:
        if list(filled)[:2] == ["title", "said"]:
            yield ("goal", "add", clause.who, filled.one("title"), *filled.flags())

    return Shape(slots, build)


def _ends_a_title(tokens: Tokens, at: int) -> bool:
    return tokens[at].kind in ("pause", "flag") or any(_NEEDING.find(tokens, at))


@Frame(saying(_ENDING_A_GOAL), subject="optional", verb_anywhere=True)
def _goal_ends(clause: Clause) -> Shape:
    scope = clause.scope
    needs = [Term(path, aliases=(need.text,)) for path, _, need in scope.state.numbered_needs()]
    numbered = finders.of_kind("", "path", "number" if clause.has("goal") else "path")
    goal = either("", numbered, scope.among("", needs)).unlisted().called("a requirement, such as 1.2")
    idle = "goal requirement need mark as on"
    return Shape(
        [Slot("goal", goal, needed=True)], lambda filled: [("goal", clause.verb, filled.one("goal"))], idle
    )
