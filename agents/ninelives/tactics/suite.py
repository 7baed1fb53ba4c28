"""The tactics suite, and how a bot's attempt at a position is judged."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from ninecommon.memory import begin_game, view_for
from ninelives_agents.bots.base import Bot
from ninelives_env import CardPool, Game
from ninelives_env.cards.card_pool import pool_from_json

SUITE_VERSION = 1
SUITE_FILE = f"data/tactics_v{SUITE_VERSION}.json"
SURVIVE = "survive"  # the other kinds are win_in_1 to win_in_4


@dataclass(frozen=True)
class Tactic:
    id: str
    kind: str
    answer: list[str]  # a shortest one, without the bell; there may be others
    position: dict[str, Any]


@cache
def load_tactics() -> tuple[CardPool, tuple[Tactic, ...]]:
    """The suite's own cards, and its positions."""
    suite = json.loads((files(__package__) / SUITE_FILE).read_bytes())
    cards = pool_from_json(json.dumps(suite["cards"]))
    return cards, tuple(Tactic(**entry) for entry in suite["tactics"])


def is_solved(game: Game, seat: int, must_win: bool) -> bool:
    """For a game in which the seat's turn is over. To test survival, it rings the enemy's bell."""
    if not must_win and not game.over:
        game.play("bell")
        if not game.over:
            return True
    return game.winner == seat


def _solves(bot: Bot, tactic: Tactic, cards: CardPool) -> bool:
    game = Game.from_position(tactic.position, cards=cards)
    seat = game.to_move
    try:
        begin_game(bot)
        while not game.over and game.to_move == seat:
            game.play(bot.move(view_for(bot, game, seat)))
    except Exception:  # whatever a user's bot does wrong costs it this position only
        return False
    return is_solved(game, seat, tactic.kind != SURVIVE)


def run_tactics(make_bot: Callable[[CardPool], Bot]) -> dict[str, Any]:
    """Have the bot that `make_bot(cards)` gives play out the turn in every position."""
    cards, tactics = load_tactics()
    bot = make_bot(cards)
    kinds: dict[str, dict[str, int]] = {}
    failed = []
    for tactic in tactics:
        solved = _solves(bot, tactic, cards)
        counts = kinds.setdefault(tactic.kind, {"positions": 0, "solved": 0})
        counts["positions"] += 1
        counts["solved"] += solved
        if not solved:
            failed.append(tactic.id)
    return {"version": SUITE_VERSION, "cards_hash": cards.hash, "kinds": kinds, "failed": failed}
