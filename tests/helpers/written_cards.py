"""Games with cards that are written as a spreadsheet's cells are."""

import pytest

from ninelives_env.cards.card_faults import read_card
from ninelives_env.cards.card_pool import CardPool
from support import RULE_CARDS, game_with, minion_card, play

TRIBES = {
    "Rat": minion_card(1, 2, cost=1, tags="Rodent"),
    "Mole": minion_card(3, 4, cost=4, tags="Rodent", farewell="draw"),
    "Pup": minion_card(1, 1, token=True, tags="Stray"),
}


def spell(steps, **fields):
    return {"type": "spell", "cost": 0, "cast": steps, **fields}


def trap(when, steps):
    return {"type": "trap", "cost": 0, "when": when, "fire": steps}


def written(**cards):
    """The rule cards, the tribes and some more, each named by its keyword."""
    more = [
        read_card({"name": n, **card}, pytest.fail, ())[0] for n, card in (TRIBES | cards).items()
    ]
    return CardPool([*RULE_CARDS.values(), *more], RULE_CARDS.settings)


def holding(steps, mine=None, theirs=None, seed=0, **cards):
    """A game in which seat 0 has a free spell of these steps at the front of its hand."""
    mine = (mine or {}) | {"hand": ["Spell", *(mine or {}).get("hand", [])]}
    return game_with(mine, theirs, cards=written(Spell=spell(steps), **cards), seed=seed)


def after(steps, mine=None, theirs=None, aim="", seed=0, **cards):
    """The same game, once that spell has been cast."""
    return play(holding(steps, mine, theirs, seed, **cards), f"play 0 {aim}")
