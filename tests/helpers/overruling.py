"""Views from a game whose rules or cards differ from ours."""

from ninelives_env import load_cards
from ninelives_env.cards.card_pool import CardPool
from ninelives_env.cards.schema import Card

_CARDS = [
    {"name": "Captain", "type": "minion", "cost": 3, "attack": 0, "health": 3, "aura": [
        {"do": "buff", "to": "other_friends", "attack": 1, "health": 1},
        {"do": "change_cost", "to": "my_hand", "amount": 1},
    ]},
    {"name": "Zap", "type": "spell", "cost": 1, "cast": [
        {"do": "damage", "to": "enemy_owner", "amount": 2},
    ]},
]  # fmt: skip
POOL = CardPool([*load_cards().values(), *map(Card.model_validate, _CARDS)], load_cards().settings)


def view_of(kitten, lives=2, mine=None, **keys):
    """A Kitten beside a Captain, facing an open lane in the dark, and a Zap in hand."""
    lanes = [{"card": "Kitten", **kitten}, "Captain"]
    players = [
        {"class": "robo", "purr": 1, "hand": ["Zap"], "lanes": lanes, "deck": ["Kitten"] * 9},
        {"class": "yard", "lives": lives, "hand": [None], "deck": [None] * 9},
    ]
    players[0] |= mine or {}
    view = {"turn": 9, "seat": 0, "light": 4, "players": players}
    return view | {"legal_moves": ["play 0", "bell"]} | keys


UNBOOSTED = {"attack": 1, "aura_attack": 0}
# Each with the one move that wins in the caller's game.
OVERRULING_VIEWS = {
    "no aura": (view_of(UNBOOSTED, winning_blow=False), "play 0"),
    "no aura keys": (view_of({"attack": 1}, winning_blow=False, hand_costs=[1]), "play 0"),
    "no blow": (view_of({"attack": 2, "aura_attack": 0}, winning_blow=False), "play 0"),
    "a blow": (view_of(UNBOOSTED, lives=20, winning_blow=True), "bell"),
    "a discount": (
        view_of(UNBOOSTED, mine={"purr": 0, "aura_cost": [0, -1, 0]}, winning_blow=False),
        "play 0",
    ),
    "a lower cost": (
        view_of(UNBOOSTED, mine={"purr": 0}, winning_blow=False, hand_costs=[0]),
        "play 0",
    ),
}
