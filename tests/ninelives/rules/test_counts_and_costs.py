"""Counted numbers, changes of cost, and the wider targets."""

import pytest

from support import (
    assert_refused,
    board,
    cast,
    costs,
    game_with,
    hand,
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

MINE = {
    "wake": 9,
    "lanes": ["Cat"] * 2,
    "hand": ["Cat"] * 5,
    "traps": ["Snare"],
    "fallen": ["Cat"] * 6,
    "lives": 18,
}
THEIRS = {"lanes": ["Ox"] * 3, "hand": ["Cat"] * 4}
COUNTS = {
    "wake": 9,
    "friends": 2,
    "enemies": 3,
    "hand": 5,
    "enemy_hand": 4,
    "traps": 1,
    "fallen": 6,
    "missing_lives": 7,
    "purr": 8,
    "own_attack": 0,
}


@pytest.mark.parametrize("tally", COUNTS)
def test_each_tally_counts_its_own_thing(tally):
    game = cast(step("damage", "enemy_owner", amount=tally, times=2), mine=MINE, theirs=THEIRS)
    assert lives(game)[1] == 25 - 2 * COUNTS[tally]


def test_a_count_is_read_once_as_the_step_starts():
    steps = [step("buff", "all_friends", attack="own_attack", health=1, times=2)]
    cards = with_cards(Leader=minion_card(attack=1, purrcry=steps))
    game = play(game_with({"hand": ["Leader"], "lanes": {1: "Cat"}}, cards=cards), "play 0 my0")
    assert stats(game) == {0: (3, 6), 1: (4, 4)}


def test_own_attack_is_the_printed_one_once_the_minion_has_left():
    hit = [step("damage", "enemy_owner", amount="own_attack")]
    cards = with_cards(Brute=minion_card(attack=2, bell=hit, farewell=hit))
    mine = {"hand": ["Doom"], "lanes": [minion("Brute", attack=7, asleep=True)]}
    assert lives(play(game_with(mine, cards=cards), "bell")) == (25, 18)
    assert lives(play(game_with(mine, cards=cards), "play 0 my0")) == (25, 23)


def test_counts_stay_within_their_bounds():
    hit = step("damage", "enemy_owner", amount="missing_lives")
    grow = step("buff", "all_friends", attack="purr", times=9999)
    game = cast(hit, grow, mine={"lives": 30, "lanes": ["Cat"]})
    assert (lives(game), stats(game)) == ((30, 25), {0: (9999, 3)})


def test_a_change_of_cost_stays_with_the_cards_that_were_in_hand():
    game = cast(step("change_cost", "my_hand", amount=-3), mine={"hand": ["Study", "Ox", "Cat"]})
    assert costs(game) == [0, 2, 0]
    assert costs(play(game, "play 0")) == [2, 0, 1, 1]
    assert (player(play(game, "play 0 my0"))["purr"], costs(game)) == (6, [0, 1, 1])


def test_a_change_of_cost_reaches_one_type_and_is_hidden_with_its_card():
    theirs = {"hand": ["Zap", "Cat", {"card": "Zap", "known": True}], "purr": 0, "max_purr": 2}
    game = cast(step("change_cost", "enemy_hand", amount=3, only="spell"), theirs=theirs)
    assert costs(game, 1) == [4, 2, 4]
    seen = game.view(0)["players"][1]["hand"]
    assert [card and card["cost_change"] for card in seen] == [None, None, 3]
    assert_refused(play(game, "bell"), "play 0 them", "costs more")


def test_a_twin_or_a_returned_minion_has_no_change_of_cost():
    mine = {"hand": ["Echo Study", "Ox"], "items": ["Feather"]}
    game = cast(step("change_cost", "my_hand", amount=-1), mine=mine)
    play(game, "play 0", "play 0 my0", "item 0 my0")
    assert dict(zip(hand(game), costs(game), strict=True)) == {
        "Filler": 1,
        "Echo Study": 2,
        "Ox": 5,
    }


@pytest.mark.parametrize(("wake", "cost"), [(0, 10), (3, 7), (12, 0)])
def test_cheaper_by_lowers_the_cards_own_cost(wake, cost):
    cards = with_cards(Giant=spell_card(cost=10, cheaper_by="wake"))
    game = game_with({"hand": ["Giant", "Cat"], "wake": wake}, cards=cards)
    assert costs(game) == [cost, 2]
    if cost > 8:
        assert_refused(game, "play 0", "costs more")
    else:
        assert player(play(game, "play 0"))["purr"] == 8 - cost


def test_lit_minions_are_those_of_both_sides():
    side = {"lanes": {2: "Cat", 3: "Ox"}}
    game = cast(step("destroy", "lit_minions"), mine=side, theirs=side)
    assert board(game) == board(game, 1) == {3: "Ox"}


@pytest.mark.parametrize(
    ("target", "outcomes"),
    [("random_minion", {(2, 3, 25), (3, 2, 25)}), ("random_foe", {(3, 2, 25), (3, 3, 24)})],
)
def test_a_random_target_is_one_of_its_candidates(target, outcomes):
    side, hit = {"lanes": ["Cat"]}, step("damage", target, amount=1)
    games = [cast(hit, mine=side, theirs=side, seed=seed) for seed in range(12)]
    assert {(stats(g)[0][1], stats(g, 1)[0][1], lives(g)[1]) for g in games} == outcomes


def test_a_random_empty_lane_is_on_the_players_side_and_may_be_none():
    part = step("spare_part", "random_empty_lane", attack=1)
    games = [cast(part, mine={"lanes": ["Cat"] * 3}, seed=seed) for seed in range(12)]
    assert {tuple(parts(game)) for game in games} == {(3,), (4,)}
    assert parts(cast(part, mine={"lanes": ["Cat"] * 5})) == {}
