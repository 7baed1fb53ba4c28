"""A small pool in which random games soon reach all that positions of format 2 can say."""

import random

from commands import ROOT
from ninelives_env import Game, load_cards
from support import game_with, pool_from

WIDER_FILE = ROOT / "tests/fixtures/cards_v2_positions.csv"
WIDER = load_cards(WIDER_FILE, builtin=False)
GENRE = load_cards(ROOT / "benchmarks/genre_cards.csv", builtin=False)
# Every setting that a view's defaults or the table's looks depend on, with a power and an item
# that ask and grant.
ODD = pool_from(
    """
    settings: {lanes: 3, lives: 12, max_purr: 10, hand_size: 6, item_offer: false, mulligan: false}
    cards:
      - {name: Thimble, type: item, cast: [{do: gain_armour, amount: 2}]}
      - name: Cloak
        type: item
        cast:
          - do: choose_one
            options:
              - [{do: give, keyword: stealth, to: all_friends, until: next_turn}]
              - [{do: dig, source: items}]
      - name: Ponder
        type: power
        class: yard
        cost: 1
        cast:
          - do: choose_one
            options:
              - [{do: dig, source: items}]
              - [{do: give, keyword: docile, to: all_enemies, until: next_turn}]
    """,
    WIDER_FILE,
)


def wide(mine=None, theirs=None, **position):
    return game_with(mine, theirs, cards=WIDER, **position)


def rare_views(cards):
    """What random games seldom reach, in a whole view and in a bare one."""
    if "Sift" not in cards:
        return []
    mine = {
        "lanes": [{"card": "Flincher", "spent": [0]}, "Ward", "Adder"],
        "keywords": ["elusive"],
        "grants": [{"card": "Vigil", "spent": True}, {"card": "Brace", "health": 2, "turns": 2}],
        "hand": [{"card": "Filler", "buff_attack": 1, "buff_health": 2, "buff_keywords": ["rush"]}],
        "dig": ["Pit"],
        "waiting_digs": ["dump"],
        "waiting_dig_filters": [{"card": "Sift", "ability": 1}],
    }
    asked = {"card": "Shove", "aim": "my0", "charge": 2, "twin": True}
    whole = game_with(mine, {"lanes": ["Filler"]}, cards=cards, choice=asked).view(0)
    players = [{"class": "moon", "purr": 12, "lanes": ["Adder", "Waverer"]}, {"class": "yard"}]
    bare = {"seat": 0, "turn": 1, "players": players, "power_cost": 0, "choice": {"lane": 1}}
    return [whole, bare | {"legal_moves": ["dig 0", "dig 2"]}]


def moments(cards, seed, turns=14):
    """A game and the move that it is about to make. The bell is rare, so that much is played."""
    game, chooser = Game(("yard", None), None, cards, seed), random.Random(seed)
    while not game.over and game.turn <= turns:
        legal = game.legal_moves()
        move = chooser.choice(legal[:-1] if len(legal) > 1 and chooser.random() < 0.8 else legal)
        yield game, move
        game.play(move)
