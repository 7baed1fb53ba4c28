"""What a selector reaches, and what amounts and conditions read."""

from collections import Counter

import pytest

from support import aims, board, costs, game_with, hand, lives, minion, minion_card, play, stats
from written_cards import after, holding, spell, written

MINE = {"lanes": ["Rat", minion("Cat", health=1), None, "Mole"]}
THEIRS = {"lanes": ["Ox", "Rat", minion("Rusher", asleep=True), "Pup"]}
ALL = {"my0", "my1", "my3", "their0", "their1", "their2", "their3"}


def destroyed(game):
    left = {
        f"{side}{lane}" for seat, side in enumerate(("my", "their")) for lane in board(game, seat)
    }
    return ALL - left


@pytest.mark.parametrize(
    ("selector", "reached"),
    [
        ("all Rodents", {"my0", "my3", "their1"}),
        ("friendly Rodent with attack >= 2", {"my3"}),
        ("enemy non Rodent", {"their0", "their2", "their3"}),
        ("all Rodent or Stray", {"my0", "my3", "their1", "their3"}),
        ('all "Ox"', {"their0"}),
        ("all tokens", {"their3"}),
        ("all damaged minions", {"my1"}),
        ("all sleeping minions", {"their2"}),
        ("all minions with rush", {"their2"}),
        ("friendly minions without farewell", {"my0", "my1"}),
        ("all minions with cost = 4", {"my3"}),
        ("all minions with attack > friends", {"their0"}),
        ("strongest minion", {"their0"}),
        ("2 weakest enemy minions", {"their1", "their3"}),
        ("rightmost friendly minion", {"my3"}),
        ("2 leftmost enemy minions", {"their0", "their1"}),
        ("dearest Rodent", {"my3"}),
    ],
)
def test_filters_and_picks(selector, reached):
    assert destroyed(after(f"destroy to {selector}", MINE, THEIRS)) == reached


@pytest.mark.parametrize(
    ("selector", "reached"),
    [
        ("minions beside chosen", {"their0", "their2"}),
        ("minions around chosen", {"their0", "their1", "their2"}),
        ("minion opposite chosen", {"my1"}),
        ("enemy minions except chosen", {"their0", "their2", "their3"}),
        ("all minions with health < health of chosen", {"my1", "their3"}),
    ],
)
def test_selectors_that_start_from_the_choice(selector, reached):
    game = after(f"pick chosen_enemy; destroy {selector}", MINE, THEIRS, "their1")
    assert destroyed(game) == reached


def test_a_minion_that_has_died_still_has_neighbours_and_an_owner():
    steps = "destroy chosen_minion; damage 1 to its owner; destroy minions beside chosen"
    game = after(steps, MINE, THEIRS, "their1")
    assert (destroyed(game), lives(game)) == ({"their0", "their1", "their2"}, (25, 24))


def test_several_at_random_are_different_and_equally_likely():
    game = holding("destroy to 2 random enemy minions", MINE, THEIRS)
    position = game.position() | {"random_state": None}
    pairs = Counter(
        frozenset(destroyed(play(type(game).from_position(position, game.cards, seed), "play 0")))
        for seed in range(300)
    )
    assert {len(pair) for pair in pairs} == {2}
    assert len(pairs) == 6
    assert min(pairs.values()) > 28  # 50 are expected


def test_a_filter_limits_what_can_be_chosen_and_is_not_checked_again():
    game = holding("buff +9/+0 chosen minion with attack <= 1; destroy chosen", MINE, THEIRS)
    assert aims(game, "play 0") == {"my0", "their1", "their3"}
    assert destroyed(play(game, "play 0 their1")) == {"their1"}


def test_a_spell_with_nothing_that_passes_cannot_be_cast():
    assert aims(holding("destroy chosen Stray", MINE), "play 0") == set()


def test_it_follows_a_minion_that_moves_and_not_a_newcomer():
    steps = "move leftmost friendly minion toward right; buff +5/+0 it"
    assert stats(after(steps, {"lanes": ["Cat"]})) == {1: (7, 3)}
    steps = "destroy leftmost friendly minion; buff +5/+0 it"
    game = after(steps, {"lanes": ["Cat Egg"]})
    assert stats(game) == {0: (2, 3)}


def test_it_is_what_the_last_step_made_or_drew():
    assert stats(after("summon 2 Pup; buff +1/+1 it", {"lanes": ["Cat"]})) == {
        0: (2, 3),
        1: (2, 2),
        2: (2, 2),
    }
    game = after("draw; change_cost -3 to it", {"hand": ["Ox"], "deck": ["Ox"]})
    assert (hand(game), costs(game)) == (["Ox", "Ox"], [5, 2])


@pytest.mark.parametrize(
    ("amount", "value"),
    [
        ("count of all Rodents", 3),
        ("attack of enemy minions", 9),
        ("health of strongest minion", 9),
        ("2 * friends + enemies - 1", 9),
        ("half enemy_lives", 12),
        ("count of Rodents in my hand", 1),
        ("count of minions in my deck with cost >= 2", 2),
        ("hand - 5", 0),
    ],
)
def test_amounts(amount, value):
    mine = MINE | {"hand": ["Rat", "Cat"], "deck": ["Ox", "Rat", "Cat", "Zap"]}
    assert lives(after(f"damage ({amount}) to enemy_owner", mine, THEIRS)) == (25, 25 - value)


def test_its_reads_each_target_and_other_terms_are_read_once():
    game = after("buff all_friends attack (its health + attack of all_friends)", MINE)
    assert stats(game) == {0: (9, 2), 1: (9, 1), 3: (13, 4)}


def test_for_each_multiplies_both_numbers():
    game = after("buff +1/+2 leftmost friendly minion for each enemy non Rodent", MINE, THEIRS)
    assert stats(game)[0] == (4, 8)


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("friendly Rodent", True),
        ("friendly Stray", False),
        ("no friendly Stray", True),
        ("enemies > friends", True),
        ("lives <= 12", False),
        ("friendly Stray or enemy Stray", True),
        ("friendly Stray and enemy Stray or lives != 25", False),
        ("lives = 25 and friends = 3 or friendly Stray", True),
        ("holding Rodent", False),
        ("combo", False),
        ("my_turn", True),
        ("chance 100", True),
        ("chance 0", False),
    ],
)
def test_conditions_and_else(condition, holds):
    steps = (
        f"damage 1 to enemy_owner if {condition} else (damage 2 to my_owner; damage 1 to my_owner)"
    )
    assert lives(after(steps, MINE, THEIRS)) == ((25, 24) if holds else (22, 25))


def test_a_condition_is_read_once_for_a_group_and_its_else():
    steps = (
        "(destroy all_enemies; damage 1 to enemy_owner) if enemies > 0 else damage 5 to my_owner"
    )
    assert lives(after(steps, theirs=THEIRS)) == (25, 24)


def test_whether_the_target_died():
    steps = "damage 2 to chosen_minion; draw if chosen is dead"
    assert [len(hand(after(steps, theirs=THEIRS, aim=aim))) for aim in ("their0", "their1")] == [
        0,
        1,
    ]


def test_counts_of_this_turn_leave_out_the_card_itself_and_end_with_the_turn():
    count = spell("damage cards_played to enemy_owner; damage minions_died to my_owner")
    last = spell("damage (count of Rodents played last turn) to enemy_owner")
    mine = {"hand": ["Rat", "Count", "Doom", "Count", "Count", "Last"]}
    game = game_with(mine, {"lanes": ["Pup"]}, cards=written(Count=count, Last=last))
    assert lives(play(game, "play 0 my4", "play 0")) == (25, 24)
    assert lives(play(game, "play 0 their0", "play 0")) == (24, 21)
    assert lives(play(game, "bell", "bell", "play 0")) == (24, 21)
    assert lives(play(game, "play 0")) == (24, 20)


def test_repeat_settles_deaths_between_its_rounds():
    game = after(
        "repeat 3 (damage 1 to leftmost enemy minion)", theirs={"lanes": ["Runt", "Runt", "Cat"]}
    )
    assert stats(game, 1) == {2: (2, 2)}
    assert lives(after("repeat enemies (damage 1 to my_owner); damage 1 to enemy_owner")) == (
        25,
        24,
    )


def test_chance_picks_one_option_and_previews_leave_it_out():
    steps = "random_one " + " or ".join(f"(damage {n} to enemy_owner)" for n in (1, 2, 4))
    assert {lives(after(steps, seed=seed))[1] for seed in range(20)} == {24, 23, 21}
    cards = written(Dicer=minion_card(bell=f"{steps}; damage 8 to enemy_owner if chance 99"))
    assert game_with({"lanes": ["Dicer"]}, cards=cards).view(1)["threat"] == 0


def test_a_preview_does_not_look_at_hidden_cards():
    cards = written(
        Teller=minion_card(bell="damage (count of Rodents in my hand + hand) to enemy_owner")
    )
    game = game_with({"lanes": ["Teller"], "hand": ["Rat", "Cat"]}, cards=cards)
    assert game.view(1)["threat"] == 2
    assert lives(play(game, "bell")) == (25, 22)


def test_a_card_can_need_something_or_be_cheaper_for_it():
    cards = written(
        Picky=spell("draw", needs="enemies >= 2"),
        Giant=minion_card(
            cost=9, cheaper_by="2 * count of all Rodents", cheaper_if="holding Stray"
        ),
    )
    game = game_with({"hand": ["Picky", "Giant", "Pup"]}, {"lanes": ["Rat"]}, cards=cards)
    assert (aims(game, "play 0"), costs(game)) == (set(), [0, 7, 0])
    game = game_with({"hand": ["Picky", "Giant"]}, {"lanes": ["Rat", "Rat"]}, cards=cards)
    assert (aims(game, "play 0"), costs(game)) == ({""}, [0, 9])


def test_an_owner_has_no_tribe_and_so_is_not_of_one():
    assert lives(after("damage 1 to all non Rodent characters")) == (24, 24)
    assert lives(after("damage 1 to all Rodent characters")) == (25, 25)
