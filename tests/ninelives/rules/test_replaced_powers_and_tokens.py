"""A card file's own powers and tokens."""

import pickle

from ninelives_env import Game
from ninelives_env.cards.card_pool import CardPool
from support import (
    RULE_CARDS,
    aims,
    assert_refused,
    game_with,
    hand,
    lives,
    play,
    player,
    rule_cards_with,
    stats,
    step,
    with_cards,
)


def power(*steps, cost=1):
    return {"type": "power", "class": "yard", "cost": cost, "cast": steps}


def test_a_power_replaces_that_of_its_class_only():
    cards = with_cards(Swipe=power(step("damage", "chosen_enemy", amount=2)))
    game = game_with(theirs={"class": "robo", "lanes": ["Cat"]}, cards=cards)
    assert aims(game, "power") == {"their0"}
    play(game, "power their0")
    assert (stats(game, 1), player(game)["purr"]) == ({0: (2, 1)}, 7)
    assert_refused(game, "power their0", "has been used")
    assert [card.name for card in cards.powers] == ["Swipe", "Spare Part", "Give Up", "Moonbeam"]
    assert "Swipe" not in cards


def test_the_last_power_for_a_class_wins_and_can_need_gathering():
    shout = power(step("damage", "enemy_owner", amount=3, when="gathering"))
    cards = with_cards(Ponder=power(step("draw")), Shout=shout)
    for lanes, left in ((2, 25), (3, 22)):
        game = play(game_with({"lanes": ["Cat"] * lanes}, cards=cards), "power")
        assert (lives(game), hand(game)) == ((25, left), [])


def test_a_replaced_power_is_in_the_hash_the_pickle_and_the_card_table():
    cards = with_cards(Ponder=power(step("draw")))
    assert cards != RULE_CARDS
    assert pickle.loads(pickle.dumps(cards)).powers == cards.powers
    changed = (cards.features != RULE_CARDS.features).any(axis=1)
    assert changed.nonzero()[0].tolist() == [1]


def test_the_usual_powers_given_again_change_nothing():
    assert CardPool([*RULE_CARDS.values(), *RULE_CARDS.powers], RULE_CARDS.settings) == RULE_CARDS


def test_the_rules_use_a_files_own_tokens():
    cards = rule_cards_with("""
        - {name: Ghost, type: minion, cost: 1, attack: 7, health: 7}
        - {name: Wind-up Mouse, type: minion, cost: 1, attack: 4, health: 4}
        - {name: Yarn Ball, type: spell, cost: 0, cast: [{do: gain_purr, amount: 3}]}
    """)
    mine = {"class": "basement", "wake": 2, "items": ["Candle", "Wind-up Mouse"]}
    game = play(game_with(mine, cards=cards), "item 0", "item 0 my3")
    assert stats(game) == {0: (7, 7), 3: (4, 4)}
    game = play(Game(cards=cards, seed=0, first=0), *["dig 0"] * 2, *["mulligan"] * 2, "bell")
    play(game, f"play {hand(game, 1).index('Yarn Ball')}")
    assert player(game, 1)["purr"] == 4
