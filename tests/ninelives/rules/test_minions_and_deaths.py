"""Coming out, sleeping, dying and leaving the board."""

import pytest

from support import (
    aims,
    assert_refused,
    board,
    game_with,
    hand,
    lane,
    lives,
    minion,
    play,
    player,
    stats,
)


def test_a_minion_needs_an_empty_lane_on_its_own_side():
    game = game_with({"hand": ["Cat"], "lanes": {1: "Runt"}}, {"lanes": {2: "Runt"}})
    assert aims(game, "play 0") == {"my0", "my2", "my3", "my4"}


def test_a_minion_sleeps_through_its_first_bell_and_wakes_at_its_owners_next_turn():
    game = play(game_with({"hand": ["Cat"]}), "play 0 my0", "bell")
    assert (lives(game), lane(game, 0)["asleep"]) == ((25, 25), True)
    assert not lane(play(game, "bell"), 0)["asleep"]
    assert lives(play(game, "bell")) == (25, 23)


def test_a_minion_that_came_out_on_the_enemys_turn_strikes_at_its_owners_next_bell():
    game = play(game_with({"hand": ["Zap"]}, {"lanes": {4: "Cat Egg"}}), "play 0 their4")
    assert lane(game, 0, seat=1)["asleep"]
    assert lives(play(game, "bell", "bell")) == (23, 25)


@pytest.mark.parametrize(
    ("taken", "kittens"), [((), [0, 1]), ((0, 2), [1, 3]), ((0, 1, 2, 3), [4]), (range(5), [])]
)
def test_a_summon_takes_the_leftmost_empty_lanes_while_there_is_room(taken, kittens):
    game = play(game_with({"hand": ["Litter"], "lanes": dict.fromkeys(taken, "Cat")}), "play 0")
    assert board(game) == dict.fromkeys(taken, "Cat") | dict.fromkeys(kittens, "Kitten")
    assert all(lane(game, number)["asleep"] for number in kittens)


def test_a_death_raises_only_its_owners_wake_and_joins_their_fallen():
    game = play(game_with({"hand": ["Doom"]}, {"lanes": {0: "Ox"}}), "play 0 their0")
    assert (player(game, 1)["wake"], player(game, 1)["fallen"], board(game, 1)) == (1, ["Ox"], {})
    assert (player(game)["wake"], player(game)["fallen"]) == (0, [])


def test_deaths_are_resolved_from_left_to_right():
    mine = {"hand": ["Quake"], "lanes": {3: "Ox Egg", 4: "Cat Egg"}}
    game = play(game_with(mine), "play 0")
    assert (board(game), player(game)["fallen"]) == ({0: "Ox", 1: "Cat"}, ["Ox Egg", "Cat Egg"])


@pytest.mark.parametrize("active", [0, 1])
def test_the_active_players_deaths_are_resolved_first(active):
    mover = {"hand": ["Quake"], "lives": 2, "lanes": {4: "Bomb"}}
    waiter = {"lives": 2, "lanes": {0: "Bomb"}}
    seats = (waiter, mover) if active else (mover, waiter)
    assert play(game_with(*seats, active=active), "play 0").winner == active


def test_the_dead_leave_together_before_any_gift_fires():
    mine = {"hand": ["Quake"], "lanes": {0: "Kitten Egg", 1: "Runt"}}
    assert board(play(game_with(mine), "play 0")) == {0: "Kitten", 1: "Kitten"}


def test_wake_rises_for_one_death_at_a_time_and_before_its_gift():
    mine = {"hand": ["Quake"], "lanes": {0: "Mourner", 1: "Mourner"}}
    assert lives(play(game_with(mine), "play 0")) == (25, 25 - 1 - 2)


def test_a_card_joins_the_fallen_before_its_gift_fires():
    game = play(game_with({"hand": ["Doom"], "lanes": {0: "Grave Digger"}}), "play 0 my0")
    assert player(game)["dig"] == ["Grave Digger"]


def test_new_deaths_queue_behind_those_already_waiting():
    lanes = {0: "Grenade", 1: minion("Cat", health=2), 4: "Runt"}
    game = play(game_with({"hand": ["Quake"], "lanes": lanes}), "play 0")
    assert player(game)["fallen"] == ["Grenade", "Runt", "Cat"]


def test_a_gift_finishes_its_steps_before_a_death_that_it_caused_is_resolved():
    game = play(game_with({"hand": ["Doom"], "lanes": {0: "Ox Egg", 4: "Grenade"}}), "play 0 my4")
    assert board(game) == {0: "Wall", 1: "Ox"}


def test_deaths_are_resolved_before_the_cards_next_step():
    mine = {"hand": ["Zap and Draw"], "lanes": {0: "Nurse"}, "deck": []}
    assert lives(play(game_with(mine), "play 0 my0")) == (24, 25)


@pytest.mark.parametrize("token", ["Kitten", "Ghost", "Wind-up Mouse"])
def test_a_token_counts_for_wake_but_never_joins_the_fallen(token):
    game = play(game_with({"hand": ["Doom"], "lanes": {0: token}}), "play 0 my0")
    assert (player(game)["wake"], player(game)["fallen"]) == (1, [])


@pytest.mark.parametrize(
    ("token", "cost", "body"),
    [("Kitten", 1, (1, 1)), ("Ghost", 2, (2, 2)), ("Wind-up Mouse", 1, (1, 1))],
)
def test_a_token_returned_to_hand_is_played_for_its_cost(token, cost, body):
    game = play(game_with({"items": ["Feather"], "lanes": {0: token}}), "item 0 my0", "play 0 my1")
    assert (player(game)["purr"], stats(game)) == (8 - cost, {1: body})


def test_a_minion_returned_to_hand_is_its_printed_card_again():
    changed = minion("Survivor", attack=7, health=1, keywords=["claws"])
    game = play(game_with({"hand": ["Bounce"]}, {"lanes": {0: changed}}), "play 0 their0")
    assert (hand(game), hand(game, 1), player(game, 1)["wake"]) == ([], ["Survivor"], 0)
    play(game, "bell", "play 0 my0")
    assert (stats(game, 1), lane(game, 0, seat=1)["keywords"]) == ({0: (2, 2)}, ["nine_lives"])


@pytest.mark.parametrize(("given", "full"), [(1, 3), (6, 6)])
def test_a_loaded_minions_full_health_is_the_greater_of_printed_and_given(given, full):
    mine = {"hand": ["Mend"], "lanes": {0: minion("Cat", health=given)}}
    assert stats(play(game_with(mine), "play 0 my0")) == {0: (2, full)}


def test_a_loaded_attack_is_permanent():
    game = play(game_with({"lanes": {0: minion("Cat", attack=6)}}), "bell", "bell")
    assert stats(game) == {0: (6, 3)}


def test_loaded_keywords_replace_the_printed_ones():
    game = game_with({"hand": ["Zap"], "lanes": {0: minion("Survivor", keywords=["claws"])}})
    assert lane(game, 0)["keywords"] == ["claws"]
    assert board(play(game, "play 0 my0")) == {}


@pytest.mark.parametrize("move", ["play 0", "bell"])
def test_a_minion_loaded_with_no_health_dies_at_the_next_step_or_strike(move):
    mine = {"hand": ["Study"], "lanes": {0: "Cat"}}
    game = game_with(mine, {"lanes": {4: minion("Ox", health=0)}})
    assert board(game, 1) == {4: "Ox"}
    game.play(move)
    assert (board(game, 1), player(game, 1)["fallen"]) == ({}, ["Ox"])


def test_a_minion_cannot_be_played_on_a_full_board():
    assert_refused(game_with({"hand": ["Cat"], "lanes": ["Runt"] * 5}), "play 0 my0", "no legal")
