"""`agents/` knows a game only by its description."""

import ast

import pytest

from commands import ROOT
from ninelives_agents.core.games import GAMES, describe

AGENTS = ROOT / "agents"
NAMES = {text for game in GAMES for text in (game, describe(game).title, describe(game).package)}
CONSTANTS = {"DEFAULT_GAME", "NINE_LIVES", "NINE_TALES"}


def names_a_game(node):
    if isinstance(node, ast.Tuple | ast.List | ast.Set):
        return any(map(names_a_game, node.elts))
    if isinstance(node, ast.Attribute):
        is_identity = node.attr in ("name", "title", "package")
        return node.attr in CONSTANTS or (is_identity and names_a_game(node.value))
    return getattr(node, "id", None) in CONSTANTS or (
        isinstance(node, ast.Constant) and node.value in NAMES
    )


def branches_on_a_game(source):
    """The lines that compare with a game's name, match it or look something up by it."""
    lines = []
    for node in ast.walk(ast.parse(source)):
        operands = []
        if isinstance(node, ast.Compare):
            operands = [node.left, *node.comparators]
        elif isinstance(node, ast.MatchValue):
            operands = [node.value]
        elif isinstance(node, ast.Dict):
            operands = node.keys
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "").endswith("swith"):
            operands = node.args
        lines += [operand.lineno for operand in operands if names_a_game(operand)]
    return lines


def test_no_module_but_the_descriptions_branches_on_a_games_name():
    found = [
        f"{path.relative_to(ROOT)}:{line}"
        for path in AGENTS.rglob("*.py")
        if path != AGENTS / "core/games.py"
        for line in branches_on_a_game(path.read_text(encoding="utf-8"))
    ]
    assert found == []


@pytest.mark.parametrize(
    "source",
    [
        "a = 1 if game == 'ninetales' else 2",
        "game.name in ('ninelives', 'other')",
        "game != DEFAULT_GAME",
        "game == games.NINE_TALES.name",
        "{'ninetales': 1}[game]",
        "game.startswith('ninetales')",
        "match game:\n case 'ninetales': pass",
    ],
)
def test_each_way_of_branching_is_noticed(source):
    assert branches_on_a_game(source)
