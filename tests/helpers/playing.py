"""What the tests of replays and of the play page share."""

import random

from commands import ROOT
from ninelives_env import Replay
from ninelives_env.watching.commentary import commentary
from ninelives_env.watching.scene import Eye
from support import game_with, minion_card, spell_card, step, with_cards

FIXTURES = ROOT / "tests/fixtures"
CAMPAIGN = FIXTURES / "campaign_v1"
OTHER_CARDS = "ignore:.*trained on other cards"
MARKUP = "<img src=x>"

CARDS = with_cards(
    Brute=minion_card(3, 4),
    Aunt=minion_card(1, 3, keywords=["neighbours"]),
    Sleeper=minion_card(1, 2, keywords=["charge"]),
    Digger=minion_card(1, 1, purrcry=[step("dig", source="dump")]),
    Sniper=minion_card(1, 1, purrcry=[step("damage", "chosen_enemy", amount=1)]),
    Martyr=minion_card(1, 1, farewell=[step("damage", "enemy_owner", amount=2)]),
    Patron=minion_card(aura=[step("change_cost", "my_hand", amount=-1)]),
    Jolt=spell_card(step("damage", "chosen_any", amount=2), keywords=["charge"], cost=3),
    Pit={"type": "trap", "cost": 1, "when": "owner_hit", "fire": [step("destroy", "that_minion")]},
    Net={"type": "trap", "cost": 1, "when": "spell_cast", "fire": [step("cancel")]},
    **{MARKUP: minion_card(1, 1)},
)


def table(mine=None, theirs=None, **position):
    return game_with(mine, theirs, cards=CARDS, **position)


def told(game, *moves):
    """All that seat 0 is sent about those moves."""
    steps = []
    for move in moves:
        steps += commentary(game, move, Eye(0), ("You", "Tom"))
        game.play(move)
    return steps


def log(steps):
    return [line["text"] for step in steps for line in step["lines"]]


def play_out(game, seed=0):
    chooser = random.Random(seed)
    while not game.over:
        game.play(chooser.choice(game.legal_moves()))
    return game


def take_over(yard, game, **terms):
    """The id of a match that goes on from that game, with the person in seat 0."""
    from ninelives_agents.apps.play.messages import TakeOver

    replay = Replay.of(game)
    asked = TakeOver(ply=len(replay.moves), **{"seat": 0, "bot": "random"} | terms)
    return yard.take_over(yard.shelf.add(replay), asked).key
