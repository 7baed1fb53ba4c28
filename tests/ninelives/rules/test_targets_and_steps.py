"""What a step may aim at, and what it does there."""

import pytest

from support import (
    aims,
    assert_refused,
    board,
    game_with,
    hand,
    lane,
    light,
    lives,
    parts,
    play,
    player,
    stats,
)

MY_LANES = {f"my{number}" for number in range(5)}


@pytest.mark.parametrize(
    ("spell", "targets"),
    [
        ("Zap", {"my1", "their3", "me", "them"}),
        ("Doom", {"my1", "their3"}),
        ("Grow", {"my1"}),
        ("Bounce", {"their3"}),
        ("Part", MY_LANES - {"my1"}),
        ("Shine", MY_LANES),
        ("Quake", {""}),
    ],
)
def test_a_spell_is_offered_exactly_its_kind_of_target(spell, targets):
    game = game_with({"hand": [spell], "lanes": {1: "Cat"}}, {"lanes": {3: "Cat"}})
    assert aims(game, "play 0") == targets


@pytest.mark.parametrize("spell", ["Doom", "Grow", "Bounce", "Gathering Zap"])
def test_a_spell_that_needs_a_target_is_unplayable_without_one(spell):
    assert_refused(game_with({"hand": [spell]}), "play 0", "no legal target")


@pytest.mark.parametrize("spell", ["Quake", "Stray Shot"])
def test_a_spell_that_would_achieve_nothing_is_still_cast(spell):
    game = play(game_with({"hand": [spell]}), "play 0")
    assert (hand(game), player(game)["purr"], lives(game)) == ([], 7, (25, 25))


@pytest.mark.parametrize(
    ("card", "moves"),
    [("Gathering Zap", ["play 0 their0"]), ("Gathering Spitter", ["play 0 my0", "choose their0"])],
)
def test_a_card_is_aimed_even_if_its_condition_fails(card, moves):
    game = play(game_with({"hand": [card]}, {"lanes": {0: "Cat"}}), *moves[:-1])
    assert_refused(game, "play 0", "choose|not a legal target")
    assert stats(play(game, moves[-1]), 1) == {0: (2, 3)}


def test_a_purrcry_may_choose_any_lane_even_its_own_or_the_lit_one():
    assert aims(play(game_with({"hand": ["Lamplighter"]}), "play 0 my0"), "choose") == MY_LANES


@pytest.mark.parametrize(
    ("played", "chosen", "body"), [(0, 0, (2, 1)), (2, 0, (1, 2)), (2, 2, (2, 2)), (0, 4, (1, 1))]
)
def test_being_lit_is_read_as_each_step_starts(played, chosen, body):
    game = play(game_with({"hand": ["Lamplighter"]}), f"play 0 my{played}", f"choose my{chosen}")
    assert (stats(game), light(game)) == ({played: body}, chosen)


@pytest.mark.parametrize(("wake", "drawn"), [(1, 0), (2, 1), (5, 1)])
def test_wake_is_read_as_each_step_starts(wake, drawn):
    mine = {"hand": ["Grief"], "lanes": {0: "Runt"}, "wake": wake}
    game = play(game_with(mine, {"wake": 9}), "play 0 my0")
    assert (lives(game), len(hand(game))) == ((25, 25 - wake - 1), drawn)


@pytest.mark.parametrize(
    ("card", "move", "mine", "theirs"),
    [
        ("Rallier", "play 0 my0", {0: (2, 2), 1: (3, 4)}, {1: (2, 3)}),
        ("Quaker", "play 0 my0", {0: (1, 2), 1: (2, 2)}, {1: (2, 2)}),
        ("Hail", "play 0", {1: (2, 3)}, {1: (2, 2)}),
    ],
)
def test_groups_include_the_cards_own_minion_and_no_owner(card, move, mine, theirs):
    game = play(game_with({"hand": [card], "lanes": {1: "Cat"}}, {"lanes": {1: "Cat"}}), move)
    assert (stats(game), stats(game, 1), lives(game)) == (mine, theirs, (25, 25))


@pytest.mark.parametrize(("played", "health"), [(1, 1), (0, 3)])
def test_opposite_is_a_minion_and_never_the_owner(played, health):
    game = play(game_with({"hand": ["Pusher"]}, {"lanes": {1: "Cat"}}), f"play 0 my{played}")
    assert (stats(game, 1), lives(game)) == ({1: (2, health)}, (25, 25))


def test_a_random_enemy_is_any_one_enemy_minion():
    hit = set()
    for seed in range(20):
        mine, theirs = {"hand": ["Stray Shot"], "lanes": {0: "Runt"}}, {1: "Runt", 4: "Runt"}
        game = play(game_with(mine, {"lanes": theirs}, seed=seed), "play 0")
        assert (len(board(game)), len(board(game, 1)), lives(game)) == (1, 1, (25, 25))
        hit |= theirs.keys() - board(game, 1).keys()
    assert hit == {1, 4}


def test_a_step_aimed_at_a_minion_that_has_left_spares_its_successor():
    game = play(game_with({"hand": ["Double Zap"]}, {"lanes": {0: "Cat Egg"}}), "play 0 their0")
    assert (stats(game, 1), lives(game)) == ({0: (2, 3)}, (25, 25))


def test_a_spell_whose_target_a_trap_removed_spares_its_successor():
    theirs = {"lanes": {0: "Cat Egg"}, "traps": ["Spell Quake"]}
    game = play(game_with({"hand": ["Zap and Draw"]}, theirs), "play 0 their0")
    assert (stats(game, 1), hand(game)) == ({0: (2, 3)}, ["Filler"])


def test_a_spare_part_aimed_at_a_lane_that_has_filled_does_nothing():
    game = play(game_with({"hand": ["Late Part"]}), "play 0 my0")
    assert (stats(game), parts(game)) == ({0: (1, 1)}, {})


@pytest.mark.parametrize(
    ("aimed", "after"), [(0, {0: "Cat"}), (3, {0: "Cat", 1: "Kitten", 3: "Kitten"})]
)
def test_a_summon_aimed_at_a_lane_that_has_filled_does_nothing(aimed, after):
    assert board(play(game_with({"hand": ["Crowded Litter"]}), f"play 0 my{aimed}")) == after


def test_after_the_aimed_summon_the_rest_take_the_leftmost_lanes():
    assert list(board(play(game_with({"hand": ["Aimed Litter"]}), "play 0 my3"))) == [0, 1, 3]


@pytest.mark.parametrize(("lit", "drawn"), [(3, 1), (2, 0)])
def test_a_gift_uses_its_minions_last_lane_for_opposite_and_lit(lit, drawn):
    mine = {"hand": ["Doom"], "lanes": {3: "Avenger"}}
    game = play(game_with(mine, {"lanes": {3: "Cat"}}, light=lit), "play 0 my3")
    assert (stats(game, 1), len(hand(game))) == ({3: (2, 1)}, drawn)


@pytest.mark.parametrize(
    "mine", [{"hand": ["Doom"], "lanes": {0: "Vain Egg"}}, {"hand": ["Vanisher"]}]
)
def test_self_is_nobody_once_the_minion_has_left(mine):
    assert stats(play(game_with(mine), "play 0 my0")) == {0: (2, 3)}


@pytest.mark.parametrize("lit", [0, 4])
def test_spells_and_traps_have_no_self_or_opposite_and_are_never_lit(lit):
    walls = {"lanes": ["Wall"] * 5}
    mine, theirs = walls | {"hand": ["Laneless Spell"]}, walls | {"traps": ["Laneless Trap"]}
    game = play(game_with(mine, theirs, light=lit), "play 0", "bell")
    assert (len(board(game)), len(board(game, 1)), hand(game)) == (5, 5, [])
    assert (player(game, 1)["traps"], player(game, 1)["wake"]) == ([], 0)


@pytest.mark.parametrize(("before", "after"), [(10, 14), (23, 25), (25, 25), (30, 30)])
def test_healing_an_owner_stops_at_twenty_five_and_never_lowers(before, after):
    assert lives(play(game_with({"hand": ["Mend"], "lives": before}), "play 0 me"))[0] == after


def test_healing_a_minion_stops_at_its_full_health_with_buffs():
    game = game_with({"hand": ["Grow", "Zap", "Mend"], "lanes": {0: "Cat"}})
    assert stats(play(game, *["play 0 my0"] * 3)) == {0: (3, 5)}


def test_a_negative_buff_stops_attack_at_zero_and_lowers_full_health():
    game = play(game_with({"hand": ["Shrink", "Mend"], "lanes": {0: "Cat"}}), *["play 0 my0"] * 2)
    assert (stats(game), lane(game, 0)["full_health"]) == ({0: (0, 1)}, 1)


def test_attack_lowered_until_end_of_turn_comes_back_to_what_it_was():
    game = play(game_with({"hand": ["Daze"]}, {"lanes": {0: "Cat"}}), "play 0 their0")
    assert stats(game, 1) == {0: (0, 3)}
    assert stats(play(game, "bell"), 1) == {0: (2, 3)}


def test_attack_stays_at_zero_when_a_passing_buff_ends_after_a_lasting_loss():
    game = game_with({"hand": ["Fury", "Shrink"], "lanes": {0: "Cat"}})
    assert stats(play(game, "play 0 my0", "play 0 my0", "bell")) == {0: (0, 1)}
