"""A turn from its draw to its bell, and the ways a match ends."""

import pytest

from support import (
    assert_refused,
    board,
    game_with,
    hand,
    lane,
    light,
    lives,
    play,
    player,
    stats,
)


def test_the_bell_passes_the_turn_and_turns_count_over_both_players():
    game = play(game_with(turn=5), "bell")
    assert (game.to_move, game.position()["turn"]) == (1, 6)


@pytest.mark.parametrize(("before", "after"), [(0, 1), (3, 4), (7, 8), (8, 8)])
def test_purr_grows_by_one_up_to_eight_and_refills_whatever_the_turn_number(before, after):
    game = play(game_with(theirs={"purr": 0, "max_purr": before}, turn=41), "bell")
    assert (player(game, 1)["purr"], player(game, 1)["max_purr"]) == (after, after)


def test_temporary_purr_may_pass_eight_and_stays_until_the_players_next_turn():
    game = play(game_with({"hand": ["Yarn Ball"]}), "play 0", "bell")
    assert (player(game)["purr"], player(game)["max_purr"]) == (9, 8)
    assert player(play(game, "bell"))["purr"] == 8


def test_spent_purr_and_the_used_power_are_reset_only_at_the_players_own_start():
    game = play(game_with({"purr": 3}), "power my0", "bell")
    assert (player(game)["purr"], player(game)["power_used"]) == (1, True)
    game.play("bell")
    assert (player(game)["purr"], player(game)["power_used"]) == (4, False)


def test_playing_a_card_pays_its_cost_and_the_hand_closes_up():
    game = play(game_with({"purr": 2, "hand": ["Runt", "Cat", "Ox"]}), "play 1 my3")
    assert (player(game)["purr"], hand(game), board(game)) == (0, ["Runt", "Ox"], {3: "Cat"})


def test_a_card_of_another_class_can_be_played():
    assert board(play(game_with({"hand": ["Moon Cat"]}), "play 0 my0")) == {0: "Moon Cat"}


def test_the_top_card_is_drawn_to_the_end_of_the_hand():
    game = play(game_with(theirs={"hand": ["Runt"], "deck": ["Cat", "Ox"]}), "bell")
    assert (hand(game, 1), player(game, 1)["deck"], hand(game)) == (["Runt", "Cat"], ["Ox"], [])


@pytest.mark.parametrize(("held", "burnt"), [(7, []), (8, ["Ox"])])
def test_a_card_drawn_into_a_full_hand_burns_and_is_shown(held, burnt):
    game = play(game_with(theirs={"hand": ["Runt"] * held, "deck": ["Ox"]}), "bell")
    assert (len(hand(game, 1)), player(game, 1)["deck"], player(game, 1)["fallen"]) == (8, [], [])
    assert game.view(0)["players"][1]["shown"] == burnt


def test_fatigue_rises_by_one_with_each_empty_draw():
    game = play(game_with({"hand": ["Study"], "deck": []}), "play 0")
    assert (lives(game), player(game)["fatigue"]) == ((22, 25), 2)
    play(game, "bell", "bell")
    assert (lives(game), player(game)["fatigue"]) == ((19, 25), 3)


def test_drawing_the_last_card_is_not_fatigue():
    assert lives(play(game_with(theirs={"deck": ["Cat"]}), "bell")) == (25, 25)


def test_fatigue_can_lose_the_match():
    game = play(game_with(theirs={"deck": [], "lives": 3, "fatigue": 2}), "bell")
    assert game.winner == 0


@pytest.mark.parametrize("active", [0, 1])
@pytest.mark.parametrize(("before", "after"), [(0, 1), (3, 4), (4, 0)])
def test_the_light_moves_right_after_either_players_bell_and_wraps(active, before, after):
    assert light(play(game_with(light=before, active=active), "bell")) == after


def test_the_bell_answers_digs_before_a_bell_trap_fires():
    game = game_with({"dig": ["Cat"], "lanes": {0: "Giver"}}, {"traps": ["Bell Hail"]})
    assert hand(play(game, "bell")) == ["Cat", "Filler"]


def test_an_end_of_turn_buff_counts_in_the_volley_and_then_ends():
    game = play(game_with({"hand": ["Fury"], "lanes": {0: "Cat"}}), "play 0 my0")
    assert stats(game) == {0: (5, 3)}
    game.play("bell")
    assert (lives(game), stats(game)) == ((25, 20), {0: (2, 3)})


def test_the_bell_ends_the_passing_buffs_of_the_enemy_too():
    game = play(game_with({"hand": ["Fury"]}, {"lanes": {0: "Cat"}}), "play 0 their0", "bell")
    assert lane(game, 0, seat=1)["attack"] == 2


@pytest.mark.parametrize(("target", "winner"), [("them", 0), ("me", 1)])
def test_an_owner_at_no_lives_loses_and_lives_stop_at_zero(target, winner):
    game = play(game_with({"hand": ["Zap"], "lives": 1}, {"lives": 1}), f"play 0 {target}")
    assert (game.over, game.winner, game.truncated) == (True, winner, False)
    assert (min(lives(game)), game.legal_moves()) == (0, [])


def test_a_lethal_step_stops_the_card_before_its_next_step():
    game = play(game_with({"hand": ["Charge Zap"], "lives": 1}, {"lives": 2}), "play 0")
    assert (game.winner, lives(game), hand(game)) == (0, (1, 0), [])


def test_a_lethal_strike_resolves_no_deaths_or_traps():
    theirs = {"lives": 2, "lanes": {1: "Bomb"}, "traps": ["Bandage"]}
    game = play(game_with({"lives": 1, "lanes": {0: "Clawer"}}, theirs), "bell")
    assert (game.winner, lives(game)) == (0, (1, 0))
    assert (player(game, 1)["wake"], player(game, 1)["traps"]) == (0, ["Bandage"])


def test_both_owners_at_no_lives_is_a_draw():
    game = play(game_with({"lives": 0, "hand": ["Zap"]}, {"lives": 2}), "play 0 them")
    assert (game.over, game.winner, game.truncated) == (True, None, False)


def test_an_owner_loaded_at_no_lives_loses_at_the_next_step():
    game = game_with({"hand": ["Study"]}, {"lives": 0})
    assert not game.over
    assert play(game, "play 0").winner == 0


def test_the_match_is_cut_off_after_the_bell_of_turn_one_hundred():
    game = play(game_with(theirs={"lanes": {0: "Cat"}}, turn=99), "bell")
    assert not game.over
    game.play("bell")
    assert (game.over, game.truncated, game.winner) == (True, True, None)
    assert (lives(game), game.legal_moves()) == ((23, 25), [])


def test_the_last_turns_volley_can_still_win():
    game = play(game_with({"lanes": {0: "Cat"}}, {"lives": 2}, turn=100), "bell")
    assert (game.winner, game.truncated) == (0, False)


@pytest.mark.parametrize("sixtieth", ["play 0 my0", "dig 0", "item 0", "power my0"])
def test_after_sixty_moves_only_the_bell_is_legal(sixtieth):
    mine = {"hand": ["Runt", "Runt"], "dig": ["Cat"], "items": ["Candle"]}
    game = play(game_with(mine, moves=59), sixtieth)
    assert game.legal_moves() == ["bell"]


def test_a_choice_that_is_due_is_made_even_after_sixty_moves():
    game = game_with({"hand": ["Spitter"], "lanes": {4: "Cat"}}, moves=59)
    assert play(game, "play 0 my0").legal_moves() == ["choose my4"]
    assert play(game, "choose my4").legal_moves() == ["bell"]


def test_a_choice_counts_as_a_move():
    game = game_with({"hand": ["Spitter"], "lanes": {4: "Cat"}}, moves=58)
    assert_refused(play(game, "play 0 my0", "choose my4"), "power my1", "60 moves")


def test_moves_count_from_zero_on_load_and_in_each_turn():
    assert game_with(turn=30).position()["moves"] == 0
    assert "power my0" in play(game_with(moves=60), "bell").legal_moves()
