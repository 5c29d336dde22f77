"""No Python asks which game or which move it is running."""

import ast

from ledger.rulesets import loader
from tests.driver import ROOT
from tests.rulesets.files import LIGHTHOUSE

GAMES = [*map(loader.builtin, loader.GAMES), loader.load(str(LIGHTHOUSE)).rules]
NAMES = {
    *loader.GAMES,
    "lighthouse",
    *(rules.name for rules in GAMES),
    *(name for rules in GAMES for key, move in rules.moves.items() for name in (key, move.name)),
} - {"help", "heal", "command", "Command"}  # these moves are named with words that the program has too


def deciding_parts(node):
    """The parts of a piece of syntax that choose between one thing and another."""
    match node:
        case ast.Compare() | ast.MatchValue():
            return [node]
        case ast.Subscript():
            return [node.slice]
        case ast.Dict():
            return [key for key in node.keys if key]
        case ast.Call(func=ast.Attribute(attr="get" | "startswith" | "endswith")):
            return node.args[:1]
        case ast.Assign(value=ast.Tuple() | ast.Set() | ast.List() | ast.Constant()):
            return [node.value]
    return []


def special_cases(source):
    parts = (part for node in ast.walk(ast.parse(source)) for part in deciding_parts(node))
    constants = (leaf.value for part in parts for leaf in ast.walk(part) if isinstance(leaf, ast.Constant))
    return sorted(NAMES.intersection(constants))


def test_the_search_finds_a_special_case():
    assert special_cases('if game == "apocalypse" or move in ("fight", "x"): pass') == ["apocalypse", "fight"]
    assert special_cases('rules.moves["go-aggro"]') == ["go-aggro"]


def test_no_code_branches_on_the_name_of_a_game_or_a_move():
    files = [file for package in ("ledger", "projections", "cli") for file in (ROOT / package).rglob("*.py")]
    found = {file.relative_to(ROOT).as_posix(): special_cases(file.read_text("utf-8")) for file in files}
    assert len(files) > 50
    assert {file: names for file, names in found.items() if names} == {
        "ledger/rulesets/loader.py": ["apocalypse", "dungeon-world", "fantasy"]  # the list of built-in files
    }
