"""The four powers, Basement's Ghosts and Moon's waking light."""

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
    parts,
    play,
    player,
    stats,
)

CLASSES = ["yard", "robo", "basement", "moon"]
EMPTY_LANES = {"my0", "my2", "my3", "my4"}


@pytest.mark.parametrize(
    ("hero", "targets"),
    [
        ("yard", EMPTY_LANES),
        ("robo", EMPTY_LANES),
        ("basement", {"my1"}),
        ("moon", {"my1", "their3", "me", "them"}),
    ],
)
def test_a_power_has_its_targets_costs_two_and_is_used_once_a_turn(hero, targets):
    game = game_with({"class": hero, "lanes": {1: "Cat"}}, {"lanes": {3: "Cat"}})
    assert aims(game, "power") == targets
    game.play(f"power {min(targets)}")
    assert (player(game)["purr"], aims(game, "power")) == (6, set())


@pytest.mark.parametrize(("hero", "minions"), [("yard", 5), ("robo", 5), ("basement", 0)])
def test_a_power_with_no_target_cannot_be_used(hero, minions):
    game = game_with({"class": hero, "lanes": ["Cat"] * minions})
    assert_refused(game, "power my0", "no legal target")


def test_whistle_summons_a_sleeping_kitten_in_the_chosen_lane():
    game = play(game_with({"class": "yard"}), "power my3")
    assert (board(game), stats(game), lane(game, 3)["asleep"]) == ({3: "Kitten"}, {3: (1, 1)}, True)


def test_the_robo_power_leaves_one_health_in_the_chosen_lane():
    assert parts(play(game_with({"class": "robo"}), "power my3")) == {3: (0, 1)}


def test_give_up_is_a_death_and_a_draw():
    game = play(game_with({"class": "basement", "lanes": {1: "Ox"}}), "power my1")
    assert (player(game)["fallen"], player(game)["wake"], hand(game)) == (["Ox"], 1, ["Filler"])


def test_give_up_draws_after_the_gift():
    game = game_with({"class": "basement", "lanes": {1: "Nurse"}, "deck": []})
    assert lives(play(game, "power my1")) == (24, 25)


@pytest.mark.parametrize(("wake", "rises"), [(0, 0), (1, 0), (2, 1), (3, 0), (5, 1), (8, 1)])
def test_every_third_wake_raises_a_ghost_where_the_minion_died(wake, rises):
    game = play(game_with({"class": "basement", "wake": wake, "lanes": {3: "Ox"}}), "power my3")
    assert (board(game), stats(game)) == (({3: "Ghost"}, {3: (2, 2)}) if rises else ({}, {}))


@pytest.mark.parametrize("hero", CLASSES)
def test_only_basement_raises_ghosts_and_on_the_enemys_turn_too(hero):
    theirs = {"class": hero, "wake": 2, "lanes": {3: "Kitten"}}
    game = play(game_with({"class": "basement", "hand": ["Zap"]}, theirs), "play 0 their3")
    assert (board(game), board(game, 1)) == ({}, {3: "Ghost"} if hero == "basement" else {})


def test_a_ghost_whose_lane_the_gift_filled_takes_the_leftmost_empty_one():
    mine = {"class": "basement", "wake": 2, "lanes": {0: "Cat Egg", 1: "Ox"}}
    game = play(game_with(mine), "power my0")
    assert (board(game), lane(game, 2)["asleep"]) == ({0: "Cat", 1: "Ox", 2: "Ghost"}, True)


def test_among_several_deaths_the_ghost_belongs_to_the_third():
    mine = {"class": "basement", "wake": 1, "hand": ["Quake"], "lanes": [None, *["Runt"] * 3]}
    assert board(play(game_with(mine), "play 0")) == {2: "Ghost"}


def test_a_ghost_with_no_room_is_lost():
    mine = {"class": "basement", "wake": 2, "hand": ["Doom"], "lanes": ["Cat Egg", *["Ox"] * 4]}
    game = play(game_with(mine), "power my0", "play 0 my4")
    assert list(board(game).values()) == ["Cat", "Ox", "Ox", "Ox"]


@pytest.mark.parametrize(("wake", "ghosts"), [(0, [1]), (2, [1, 2])])
def test_each_multiple_of_three_that_added_wake_passes_raises_a_ghost_on_the_left(wake, ghosts):
    mine = {"class": "basement", "wake": wake, "hand": ["Vigil"], "lanes": {0: "Ox"}}
    game = play(game_with(mine), "play 0")
    assert board(game) == {0: "Ox"} | dict.fromkeys(ghosts, "Ghost")
    assert player(game)["wake"] == wake + 4


@pytest.mark.parametrize(("target", "seat"), [("their2", 1), ("my2", 0)])
def test_moonbeam_deals_two_to_a_minion_in_the_light(target, seat):
    oxen = {"class": "moon", "lanes": {1: "Ox", 2: "Ox"}}
    game = play(game_with(oxen, oxen), f"power {target}")
    assert (stats(game, seat), stats(game, 1 - seat)[2]) == ({1: (5, 9), 2: (5, 7)}, (5, 9))


@pytest.mark.parametrize("lit", [0, 4])
def test_moonbeam_deals_one_to_an_owner_or_a_minion_in_the_dark(lit):
    mine, theirs = {"class": "moon"}, {"lanes": {1: "Ox"}}
    assert lives(play(game_with(mine, theirs, light=lit), "power them")) == (25, 24)
    assert stats(play(game_with(mine, theirs, light=lit), "power their1"), 1) == {1: (5, 8)}


@pytest.mark.parametrize(
    ("hero", "card", "number", "asleep"),
    [
        ("moon", "Moon Cat", 2, False),
        ("moon", "Cat", 2, False),
        ("moon", "Moon Cat", 1, True),
        ("yard", "Moon Cat", 2, True),
    ],
)
def test_a_moon_players_minion_comes_out_awake_in_the_light(hero, card, number, asleep):
    game = play(game_with({"class": hero, "hand": [card]}), f"play 0 my{number}")
    assert lane(game, number)["asleep"] == asleep


def test_a_moon_players_summon_in_the_light_is_awake():
    game = play(game_with({"class": "moon", "hand": ["Litter"]}, light=1), "play 0")
    assert [lane(game, number)["asleep"] for number in (0, 1)] == [True, False]


@pytest.mark.parametrize(
    ("hero", "number", "asleep"), [("moon", 2, False), ("moon", 3, True), ("robo", 2, True)]
)
def test_a_moon_players_minion_wakes_when_moved_into_the_light(hero, number, asleep):
    mine = {"class": hero, "items": ["Magnet"], "lanes": {0: minion("Cat", asleep=True)}}
    game = play(game_with(mine), "item 0 my0", f"choose my{number}")
    assert lane(game, number)["asleep"] == asleep


def test_the_light_arriving_wakes_nobody():
    game = play(game_with({"class": "moon", "hand": ["Cat", "Shine"]}), "play 0 my0", "play 0 my0")
    assert lane(game, 0)["asleep"]
