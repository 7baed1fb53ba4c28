"""The engine's limits, and the numbers that a card file may change."""

from collections import Counter

import pytest

from ninelives_env import Game
from support import (
    RULE_CARDS,
    board,
    game_with,
    hand,
    light,
    lives,
    minion,
    play,
    player,
    rule_cards_with,
    stats,
)

EXTREME_CARDS = rule_cards_with("""
    cards:
      - name: Phoenix
        type: minion
        cost: 1
        attack: 1
        health: 1
        farewell: [{do: summon, card: Phoenix}, {do: destroy, to: all_friends}]
      - name: Hydra
        type: minion
        cost: 1
        attack: 1
        health: 1
        farewell: [{do: summon, card: Hydra, amount: 5}, {do: destroy, to: all_friends}]
      - name: Fuse
        type: minion
        cost: 1
        attack: 1
        health: 1
        token: true
        farewell:
          - {do: damage, amount: 1, to: enemy_owner}
          - {do: summon, card: Fuse}
          - {do: destroy, to: all_friends}
      - name: Plenty
        type: spell
        cost: 0
        cast:
          - {do: buff, attack: 9999, health: 9999, to: all_friends}
          - {do: spare_part, attack: 9999, health: 9999, to: all_empty_lanes}
          - {do: gain_purr, amount: 9999}
          - {do: add_wake, amount: 2}
""")


@pytest.mark.parametrize(("pile", "rules"), [("fallen", []), ("deck", ["dumpster"])])
def test_a_pile_holds_sixty_four_cards_and_the_next_burns(pile, rules):
    mine = {"hand": ["Quake"], "lanes": ["Runt", "Bomb"], pile: ["Ox"] * 63}
    game = play(game_with(mine, yard_rules=rules), "play 0")
    assert player(game)[pile] == [*["Ox"] * 63, "Runt"]
    assert (player(game)["wake"], lives(game)) == (2, (25, 23))


def test_eight_digs_can_wait_and_the_next_is_lost():
    mine = {"hand": ["Dig Enemy", "Dig Deck"], "dig": ["Ox"], "waiting_digs": ["dump"] * 7}
    game = play(game_with(mine), "play 0", "play 0")
    assert player(game)["waiting_digs"] == [*["dump"] * 7, "enemy_deck"]


@pytest.mark.parametrize("card", ["Phoenix", "Hydra"])
def test_an_endless_chain_of_effects_cuts_the_match_off(card):
    game = play(game_with({"hand": ["Doom"], "lanes": [card]}, cards=EXTREME_CARDS), "play 0 my0")
    assert (game.over, game.truncated, game.winner, game.legal_moves()) == (True, True, None, [])


def test_sixty_four_deaths_can_wait():
    """Each Hydra resolved adds five to the queue, so the sixteenth would make it 65."""
    mine = {"hand": ["Doom"], "lanes": ["Hydra"]}
    assert player(play(game_with(mine, cards=EXTREME_CARDS), "play 0 my0"))["wake"] == 16


@pytest.mark.parametrize(("enemy_lives", "winner"), [(650, 0), (700, None)])
def test_a_move_may_run_two_thousand_steps(enemy_lives, winner):
    """Each life that the Fuse takes costs three steps."""
    game = game_with(
        {"hand": ["Doom"], "lanes": ["Fuse"]}, {"lives": enemy_lives}, cards=EXTREME_CARDS
    )
    assert (play(game, "play 0 my0").over, game.winner) == (True, winner)


def test_every_number_stops_at_9999():
    mine = {"hand": [*["Plenty"] * 4, "Cat"], "lanes": ["Cat"], "wake": 9998}
    game = play(game_with(mine, cards=EXTREME_CARDS), *["play 0"] * 4)
    keys = player(game)
    assert (keys["purr"], keys["wake"], keys["parts"][1]) == (9999, 9999, [9999, 9999])
    assert stats(play(game, "play 0 my1")) == {0: (9999, 9999), 1: (9999, 9999)}


def test_charge_and_fatigue_stop_at_9999():
    mine = {"hand": [{"card": "Charger", "charge": 9999}]}
    game = play(game_with(mine, {"deck": [], "fatigue": 9999}), "bell")
    assert (player(game)["hand"][0]["charge"], player(game, 1)["fatigue"]) == (9999, 9999)


def test_threat_is_a_sum_and_may_pass_9999():
    giants = [minion("Clawer", attack=9999)] * 5
    assert game_with(theirs={"lanes": giants}).view(0)["threat"] == (2 + 3 + 3 + 3 + 2) * 9999


def test_deck_size_and_copies_are_settings():
    game = Game(cards=rule_cards_with("settings: {deck_size: 40, max_copies: 1}"), seed=0, first=0)
    copies = Counter(hand(game) + player(game)["deck"])
    assert (copies.total(), max(copies.values())) == (40, 1)


def test_the_starting_lane_is_a_setting_and_the_lantern_stays_on_it():
    game = Game(yard_rules=["lantern"], cards=rule_cards_with("settings: {start_light: 4}"), seed=0)
    assert light(play(game, "dig 0", "dig 0", "mulligan", "mulligan", "bell")) == 4


def test_the_cut_off_turn_is_a_setting():
    game = game_with(cards=rule_cards_with("settings: {max_turns: 2}"))
    assert [play(game, "bell").truncated for _ in range(2)] == [False, True]


@pytest.mark.parametrize(("rules", "damage"), [(["lantern"], 2 + 5), ([], 2 + 3)])
def test_a_setting_adds_attack_in_the_lit_lane_under_the_lantern_only(rules, damage):
    cards = rule_cards_with("settings: {lantern_bonus: 2}")
    game = play(game_with({"lanes": {0: "Cat", 2: "Cat"}}, cards=cards, yard_rules=rules), "bell")
    assert lives(game) == (25, 25 - damage)


@pytest.mark.parametrize(
    ("last_lines", "fault"),
    [
        ("", "28 cards"),
        ("2 Cat", "4 copies"),
        ("2 Moon Cat", "moon card"),
        ("2 Kitten", "token"),
    ],
)
def test_a_deck_that_breaks_a_building_rule_is_refused(tmp_path, last_lines, fault):
    neutral = [n for n in RULE_CARDS if not (RULE_CARDS[n].token or RULE_CARDS[n].card_class)]
    names = ["Cat", "Yard Cat", *[name for name in neutral if name != "Cat"][:12]]
    path = tmp_path / "deck.txt"
    path.write_text("\n".join(["class: yard", *(f"2 {name}" for name in names), last_lines]))
    with pytest.raises(ValueError, match=fault):
        Game(decks=(path, "moon"), cards=RULE_CARDS, seed=0)


def test_deck_building_limits_do_not_bind_a_loaded_position():
    game = play(game_with({"hand": ["Moon Cat"] * 3}), "play 0 my0", "play 0 my1", "play 0 my2")
    assert list(board(game).values()) == ["Moon Cat"] * 3
