"""Who strikes, whom, how hard and in what order."""

import pytest

from support import board, game_with, lives, minion, play, player, stats


def after_bell(mine, theirs=None, **position):
    return play(game_with({"lanes": mine}, {"lanes": theirs or {}}, **position), "bell")


def test_a_minion_facing_an_empty_lane_hits_the_enemy_owner():
    game = after_bell({1: "Cat"}, {3: "Cat"})
    assert (lives(game), stats(game, 1)) == ((25, 23), {3: (2, 3)})


def test_a_minion_hits_the_one_in_the_same_lane_and_nothing_strikes_back():
    game = after_bell({1: "Cat"}, {1: "Ox"})
    assert (lives(game), stats(game), stats(game, 1)) == ((25, 25), {1: (2, 3)}, {1: (5, 7)})


def test_the_second_seat_uses_the_same_lane_numbers():
    game = after_bell({1: "Ox", 3: "Ox"}, {1: "Cat"}, active=1)
    assert stats(game) == {1: (5, 7), 3: (5, 9)}


def test_excess_damage_is_lost():
    game = after_bell({0: "Ox"}, {0: "Runt"})
    assert (lives(game), board(game, 1)) == ((25, 25), {})


def test_damage_stays_from_turn_to_turn():
    game = play(after_bell({1: "Cat"}, {1: "Wall"}), "bell", "bell")
    assert stats(game, 1) == {1: (0, 1)}


def test_a_sleeping_minion_does_not_strike():
    assert lives(after_bell({0: minion("Ox", asleep=True), 1: "Runt"})) == (25, 24)


def test_lanes_strike_from_the_left_and_the_match_stops_at_the_lethal_strike():
    theirs = {"lives": 2, "lanes": {0: "Wall", 4: "Wall"}}
    game = play(game_with({"lanes": {0: "Cat", 1: "Cat", 4: "Cat"}}, theirs), "bell")
    assert (game.winner, stats(game, 1)) == (0, {0: (0, 3), 4: (0, 5)})


@pytest.mark.parametrize("active", [0, 1])
@pytest.mark.parametrize(("lit", "damage"), [(1, 3), (2, 2)])
def test_the_light_adds_one_attack_on_both_sides_of_its_lane(active, lit, damage):
    lanes = [{1: "Cat"}, {}] if active == 0 else [{}, {1: "Cat"}]
    game = after_bell(*lanes, active=active, light=lit)
    assert (lives(game)[1 - active], stats(game, active)) == (25 - damage, {1: (2, 3)})


@pytest.mark.parametrize(("lit", "damage"), [(0, 1), (1, 0)])
def test_a_wall_strikes_only_in_the_light(lit, damage):
    assert lives(after_bell({0: "Wall"}, light=lit)) == (25, 25 - damage)


def test_a_minion_with_no_attack_springs_no_trap():
    game = play(game_with({"lanes": {0: "Wall"}}, {"traps": ["Thorns"]}), "bell")
    assert player(game, 1)["traps"] == ["Thorns"]


def test_attack_is_read_at_the_moment_of_the_strike():
    fragile_neighbour = minion("Neighbour", attack=1, health=1)
    game = after_bell({0: fragile_neighbour, 1: "Cat"}, {0: "Avenger"})
    assert (board(game), lives(game)) == ({1: "Cat"}, (25, 23))


def test_all_that_a_strike_sets_off_is_resolved_before_the_next_lane():
    game = play(game_with({"lanes": {0: "Cat", 1: "Runt"}}, {"traps": ["Reprisal"]}), "bell")
    assert (board(game), lives(game)) == ({0: "Cat"}, (25, 23))


def test_a_blocker_that_arrives_during_the_volley_takes_the_next_strike():
    theirs = {"lanes": {0: "Wall", 1: "Wall"}, "traps": ["Hit Wall"]}
    game = play(game_with({"lanes": {1: "Clawer", 2: "Cat"}}, theirs, light=4), "bell")
    assert (stats(game, 1)[2], lives(game)) == ((0, 3), (25, 23))


def test_each_lane_is_visited_once():
    game = after_bell({0: "Ox Egg"}, {0: "Avenger"}, yard_rules=["draught"])
    assert (board(game), lives(game)) == ({0: "Ox"}, (25, 25))


def test_an_awake_minion_that_arrives_in_a_later_lane_strikes():
    mine = {"lanes": {0: "Cat", 3: "Ox Egg"}}
    game = play(game_with(mine, {"traps": ["Reprisal"]}, yard_rules=["draught"]), "bell")
    assert (board(game), lives(game)) == ({0: "Cat", 1: "Ox"}, (25, 18))
