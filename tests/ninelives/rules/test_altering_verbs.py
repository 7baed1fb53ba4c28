"""Silence, sleep, moving, swapping, copying and transforming."""

import pytest

from support import (
    board,
    cast,
    game_with,
    hand,
    lane,
    lives,
    minion,
    minion_card,
    parts,
    play,
    player,
    spell_card,
    stats,
    step,
    with_cards,
)

SILENCE = step("silence", "all_minions")


def test_silence_takes_keywords_and_buffs_and_leaves_wounds():
    buffed = minion("Survivor", attack=6, passing_attack=2, health=7)
    game = cast(SILENCE, mine={"lanes": [buffed, minion("Ox", attack=0, health=4)]})
    assert stats(game) == {0: (2, 2), 1: (5, 4)}
    assert (lane(game, 0)["keywords"], lane(game, 0)["silenced"]) == ([], True)
    assert stats(play(game, "bell"))[0] == (2, 2)


def test_a_silenced_minion_dies_without_its_gift_but_raises_wake():
    game = cast(SILENCE, step("destroy", "all_minions"), mine={"lanes": ["Cat Egg"]})
    assert (board(game), player(game)["wake"], player(game)["fallen"]) == ({}, 1, ["Cat Egg"])


def test_silence_does_not_bar_later_buffs_or_pass_to_the_lanes_next_minion():
    mine = {"lanes": ["Cat"], "hand": ["Grow", "Doom", "Runt"]}
    game = play(cast(SILENCE, mine=mine), "play 0 my0")
    assert stats(game) == {0: (3, 5)}
    assert not lane(play(game, "play 0 my0", "play 0 my0"), 0)["silenced"]


@pytest.mark.parametrize("verb", ["silence", "sleep", "swap_stats"])
def test_a_verb_for_minions_does_nothing_to_an_owner(verb):
    game = cast(step(verb, "chosen_any"), theirs={"lanes": ["Clawer"]}, aim="them")
    assert player(game, 1) == player(game_with(theirs={"lanes": ["Clawer"]}), 1)


def test_a_minion_put_to_sleep_misses_exactly_its_owners_next_bell():
    game = cast(step("sleep", "all_minions"), mine={"lanes": ["Cat"]}, theirs={"lanes": {4: "Ox"}})
    assert (lane(game, 0)["deep_sleep"], lane(game, 4, 1)["deep_sleep"]) == (False, True)
    assert game.view(0)["threat"] == 0
    assert lives(play(game, "bell", "bell")) == (25, 25)
    assert lives(play(game, "bell", "bell")) == (20, 23)


def test_rush_wakes_even_a_deep_sleeper():
    steps = step("sleep", "all_enemies"), step("give", "all_enemies", keyword="rush")
    assert not lane(cast(*steps, theirs={"lanes": ["Cat"]}), 0, 1)["asleep"]


@pytest.mark.parametrize(
    ("toward", "before", "after"),
    [
        ("left", {1: "Cat", 2: "Ox"}, {0: "Cat", 1: "Ox"}),
        ("right", {1: "Cat", 2: "Ox"}, {2: "Cat", 3: "Ox"}),
        ("left", {0: "Cat", 1: "Ox"}, {0: "Cat", 1: "Ox"}),
        ("right", {3: "Cat", 4: "Ox"}, {3: "Cat", 4: "Ox"}),
        ("light", {0: "Cat", 4: "Ox"}, {2: "Cat", 4: "Ox"}),
        ("light", {0: "Cat", 2: "Ox"}, {0: "Cat", 2: "Ox"}),
    ],
)
def test_move_needs_an_empty_lane_and_takes_a_row_along(toward, before, after):
    game = cast(step("move", "all_enemies", toward=toward), theirs={"lanes": before})
    assert (board(game, 1), board(game)) == (after, {})


def test_a_moved_minion_takes_a_spare_part_and_its_silence_and_stays_the_target():
    steps = [step(verb, "chosen_friend") for verb in ("silence", "move", "buff")]
    steps[1]["toward"], steps[2]["attack"] = "right", 1
    game = cast(*steps, mine={"lanes": ["Cat"], "parts": {1: [0, 2]}}, aim="my0")
    assert (stats(game), parts(game), lane(game, 1)["silenced"]) == ({1: (3, 5)}, {}, True)


def test_a_minions_later_steps_go_by_the_lane_that_it_moved_to():
    steps = [step("move", "self", toward="light"), step("destroy", "opposite", when="lit")]
    cards = with_cards(Dancer=minion_card(purrcry=steps))
    game = game_with({"hand": ["Dancer"]}, {"lanes": ["Cat", None, "Ox"]}, cards=cards)
    assert board(play(game, "play 0 my0"), 1) == {0: "Cat"}


@pytest.mark.parametrize(
    ("toward", "aim", "after"),
    [
        ("right", "my0", {0: "Ox", 1: "Cat"}),
        ("left", "my1", {0: "Ox", 1: "Cat"}),
        ("random", "my0", {0: "Ox", 1: "Cat"}),
        ("light", "my0", {1: "Ox", 2: "Cat"}),
        ("left", "my0", {0: "Cat", 1: "Ox"}),
    ],
)
def test_swap_exchanges_with_whatever_stands_there(toward, aim, after):
    game = cast(
        step("swap", "chosen_friend", toward=toward), mine={"lanes": ["Cat", "Ox"]}, aim=aim
    )
    assert board(game) == after


def test_a_random_move_reaches_every_empty_lane():
    move, mine = step("move", "chosen_friend", toward="random"), {"lanes": ["Cat", "Ox"]}
    boards = [board(cast(move, mine=mine, aim="my0", seed=seed)) for seed in range(16)]
    assert {tuple(lanes) for lanes in boards} == {(1, 2), (1, 3), (1, 4)}


def test_swapped_stats_use_the_health_left_and_kill_a_wall():
    lanes = [minion("Ox", health=2, attack=6, passing_attack=1), "Wall"]
    game = play(cast(step("swap_stats", "all_enemies"), theirs={"lanes": lanes}), "bell")
    assert (stats(game, 1), lane(game, 0, 1)["full_health"]) == ({0: (2, 6)}, 6)
    assert player(game, 1)["fallen"] == ["Wall"]


def test_a_copy_on_the_board_keeps_changes_comes_out_asleep_and_has_no_purrcry():
    theirs = {"lanes": {3: minion("Drawer", attack=4, health=6, keywords=["claws"])}}
    game = cast(step("copy", "all_enemies", into="board"), mine={"lanes": ["Cat"]}, theirs=theirs)
    assert lane(game, 1) == lane(game, 3, 1) | {"asleep": True}
    assert hand(game) == []


@pytest.mark.parametrize("seat", [0, 1])
def test_copies_take_friends_first_and_stop_at_a_full_side(seat):
    players = [{"lanes": ["Cat"] * 4, "hand": ["Mirage"]}, {"lanes": ["Ox"]}]
    cards = with_cards(Mirage=spell_card(step("copy", "all_minions", into="board")))
    game = game_with(*(players[::-1] if seat else players), cards=cards, active=seat)
    assert list(board(play(game, "play 0"), seat).values()) == ["Cat"] * 5


def test_a_copy_in_hand_is_the_printed_card_and_known():
    game = cast(
        step("copy", "all_enemies", into="hand"), theirs={"lanes": [minion("Ox", attack=1)]}
    )
    assert [card["card"] for card in game.view(1)["players"][0]["hand"]] == ["Ox"]
    assert stats(play(game, "play 0 my0")) == {0: (5, 9)}
    assert board(game, 1) == {0: "Ox"}


@pytest.mark.parametrize(("model", "asleep"), [("Cat Egg", True), ("Rusher", False)])
def test_a_minion_that_becomes_a_copy_sleeps_on_unless_it_gains_rush(model, asleep):
    cards = with_cards(Mimic=minion_card(purrcry=[step("copy", "opposite", into="self")]))
    game = play(game_with({"hand": ["Mimic"]}, {"lanes": [model]}, cards=cards), "play 0 my0")
    assert lane(game, 0) == lane(game, 0, 1) | {"asleep": asleep}


def test_a_spell_has_no_self_to_copy_onto():
    assert board(cast(step("copy", "all_enemies", into="self"), theirs={"lanes": ["Ox"]})) == {}


def test_a_transformed_minion_is_the_printed_card_and_has_not_died():
    theirs = {"lanes": [minion("Cat Egg", attack=9, keywords=["claws"], silenced=True)]}
    game = cast(step("transform", "all_enemies", card="Drawer"), theirs=theirs)
    assert player(game, 1) == player(game_with(theirs={"lanes": ["Drawer"]}), 1)


def test_a_transformed_minion_has_the_new_cards_standing_effects():
    cards = with_cards(
        Hex=spell_card(step("transform", "all_friends", card="Ringer")),
        Ringer=minion_card(bell=[step("damage", "enemy_owner", amount=4)]),
    )
    game = game_with({"hand": ["Hex"], "lanes": ["Cat"]}, cards=cards)
    assert lives(play(game, "play 0", "bell")) == (25, 21)
