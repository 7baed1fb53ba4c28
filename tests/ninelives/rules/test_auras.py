"""What a minion gives for as long as it stands."""

import pytest

from ninelives_env import Game
from support import (
    assert_refused,
    board,
    costs,
    game_with,
    lane,
    lives,
    minion,
    minion_card,
    play,
    player,
    spell_card,
    stats,
    step,
    with_cards,
)


def aura(*steps, **fields):
    return minion_card(aura=steps, **fields)


CARDS = with_cards(
    Captain=aura(step("buff", "other_friends", attack=1, health=2)),
    Gloom=aura(step("buff", "all_enemies", attack=-3)),
    Coach=aura(*(step("give", "adjacent_friends", keyword=word) for word in ("rush", "claws"))),
    Basker=aura(step("buff", "self", attack=3, when="lit")),
    Hoarder=aura(step("buff", "self", attack="hand")),
    Mentor=aura(step("buff", "other_friends", attack="own_attack"), attack=2),
    Patron=aura(step("change_cost", "my_hand", amount=-1, only="minion")),
    Taxer=aura(step("change_cost", "enemy_hand", amount=2)),
    Hush=spell_card(step("silence", "chosen_minion")),
    Nudge=spell_card(step("move", "chosen_minion", toward="right")),
    Wither=spell_card(step("buff", "chosen_minion", health=-2)),
    Sap=spell_card(step("buff", "chosen_minion", attack=-9, until="end_of_turn")),
    Nap=spell_card(step("sleep", "chosen_minion")),
    Sharpen=spell_card(step("give", "chosen_friend", keyword="claws", until="end_of_turn")),
    Clone=spell_card(step("copy", "chosen_minion", into="board")),
    Flip=spell_card(step("swap_stats", "chosen_minion")),
)


def game_of(lanes, hand=(), theirs=None, **position):
    return game_with({"lanes": lanes, "hand": list(hand)}, theirs, cards=CARDS, **position)


def test_an_aura_reaches_those_present_and_newcomers_and_no_one_else():
    game = game_of(["Cat"], ["Captain", "Runt"], {"lanes": ["Cat"]})
    play(game, "play 0 my1", "play 0 my2")
    assert (stats(game), stats(game, 1)) == ({0: (3, 5), 1: (0, 5), 2: (2, 3)}, {0: (2, 3)})
    assert (lane(game, 0)["aura_attack"], lane(game, 0)["aura_health"]) == (1, 2)


@pytest.mark.parametrize("removal", ["Doom", "Hush"])
def test_auras_stack_and_each_goes_with_its_minion_or_its_silence(removal):
    game = game_of(["Cat", "Captain", "Captain"], [removal] * 2)
    assert stats(game)[0] == (4, 7)
    assert stats(play(game, "play 0 my1"))[0] == (3, 5)
    assert stats(play(game, "play 0 my2"))[0] == (2, 3)


@pytest.mark.parametrize("harm", ["Zap", "Wither"])
def test_losing_aura_health_never_kills(harm):
    game = play(game_of(["Runt", "Captain"], [harm, "Doom"]), "play 0 my0", "play 0 my1")
    assert (lane(game, 0)["health"], lane(game, 0)["full_health"]) == (1, 1)


def test_an_aura_does_not_heal_again_at_each_refresh():
    game = play(game_of(["Cat", "Captain"], ["Zap"]), "play 0 my0", "bell", "bell")
    assert stats(game)[0] == (3, 3)


def test_a_negative_aura_stops_at_0_and_gives_back_only_what_it_took():
    game = game_of(["Cat"], ["Grow", "Doom"], {"lanes": ["Gloom"]})
    assert stats(game)[0] == (0, 3)
    assert stats(play(game, "play 0 my0"))[0] == (0, 5)
    assert stats(play(game, "play 0 their0"))[0] == (3, 5)


def test_a_passing_loss_of_attack_leaves_the_auras_share_and_ends_exactly():
    game = play(game_of(["Cat", "Captain"], ["Sap"]), "play 0 my0")
    assert stats(game)[0] == (1, 5)
    assert stats(play(game, "bell"))[0] == (3, 5)


def test_an_auras_keywords_work_and_stay_behind_when_the_minion_moves_away():
    game = play(game_of(["Coach"], ["Cat", "Nudge"], light=4), "play 0 my1")
    assert lane(game, 1)["keywords"] == lane(game, 1)["aura_keywords"] == ["rush", "claws"]
    assert game.view(0)["volley"] == [{"lane": 1, "target": "them", "damage": 2}] * 3
    play(game, "play 0 my1")
    assert (lane(game, 2)["keywords"], lane(game, 2)["asleep"]) == ([], False)


def test_a_minions_own_keyword_outlasts_the_aura_and_the_aura_outlasts_a_passing_one():
    game = game_of(["Clawer", "Coach", "Cat"], ["Sharpen"])
    play(game, "play 0 my2", "bell")
    assert lane(game, 0)["aura_keywords"] == ["rush"]
    assert lane(game, 2)["aura_keywords"] == ["rush", "claws"]


def test_rush_from_an_aura_wakes_once_and_not_at_each_refresh():
    game = play(game_of(["Coach", "Cat"], ["Nap", "Hush"]), "play 0 my1", "play 0 my1")
    assert lane(game, 1)["asleep"]


def test_a_condition_follows_the_light_and_so_does_threat():
    game = game_of({2: "Basker"}, theirs={"lanes": {3: "Basker"}}, light=2)
    assert (stats(game), stats(game, 1), game.view(0)["threat"]) == ({2: (3, 5)}, {3: (0, 5)}, 4)
    play(game, "bell")
    assert (stats(game), stats(game, 1), lives(game)) == ({2: (0, 5)}, {3: (3, 5)}, (25, 21))


def test_a_count_follows_a_move_without_steps_and_the_turns_draw():
    game = play(game_of(["Hoarder"], ["Snare", "Cat"]), "play 0")
    assert stats(game)[0] == (1, 5)
    assert stats(play(game, "bell", "bell"))[0] == (2, 5)


def test_auras_that_count_attack_do_not_feed_each_other():
    game = play(game_of(["Mentor", "Mentor"]), "bell")
    assert stats(game) == {0: (4, 5), 1: (4, 5)}


def test_cost_auras_reach_their_hand_and_type_until_their_minion_goes():
    theirs = {"lanes": ["Taxer"], "hand": ["Cat"]}
    game = game_of(["Patron"], ["Doom", "Ox", "Snare", "Ox"], theirs)
    assert (costs(game), costs(game, 1), player(game)["aura_cost"]) == (
        [3, 6, 3, 6],
        [2],
        [1, 2, 2],
    )
    play(game, "play 0 their0")
    assert (costs(game), player(game)["purr"]) == ([4, 1, 4], 5)
    assert_refused(play(game, "play 0 my1"), "play 1 my2", "costs more")


def test_a_silenced_minion_still_gains_from_other_minions_auras():
    game = play(game_of([minion("Cat", attack=7), "Captain"], ["Hush"]), "play 0 my0")
    assert stats(game)[0] == (3, 5)


def test_copies_and_swapped_stats_leave_the_auras_share_out():
    game = game_of([], ["Clone", "Flip"], {"lanes": ["Cat", "Captain"]})
    play(game, "play 0 their0", "play 0 their0")
    assert (stats(game), stats(game, 1)[0]) == ({0: (2, 3)}, (4, 4))


def test_a_position_is_not_boosted_twice_and_loses_a_share_without_a_source():
    position = game_of(["Cat", "Captain"]).position()
    assert Game.from_position(position, CARDS).position() == position
    position["players"][0]["lanes"][1] = None
    assert stats(Game.from_position(position, CARDS)) == {0: (2, 3)}


def test_a_redeal_keeps_the_auras_alive():
    game = play(game_of(["Cat", "Captain"], ["Doom"]).redeal(0, seed=0), "play 0 my1")
    assert (board(game), stats(game)) == ({0: "Cat"}, {0: (2, 3)})


def test_an_aura_stops_at_the_greatest_number_and_comes_off_exactly():
    game = game_of([minion("Cat", attack=9999, health=9998), "Captain"], ["Doom"])
    assert stats(game)[0] == (9999, 9999)
    assert stats(play(game, "play 0 my1"))[0] == (9999, 9998)
