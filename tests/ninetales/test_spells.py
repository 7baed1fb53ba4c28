"""Slow spells, quick spells, cascades and windows."""

import pytest

from tales_support import (
    camp,
    finish_turn,
    game_with,
    healths,
    phase,
    play,
    player,
    quick,
    refused,
    step,
)

HIDDEN_GIANT = {"card": "Giant", "preparation": 3}


def test_a_slow_spell_resolves_unanswered_and_gives_the_move_away():
    game = play(game_with({"hand": ["Blast"]}, {"hand": ["Deny"]}), "cast hand 0")
    assert (healths(game), game.to_move, player(game, 0)["cemetery"]) == ([20, 17], 1, ["Blast"])
    refused(game, "cast hand 0", "only be cast as an answer")


def test_a_spell_waits_face_down_and_is_then_cast_for_nothing():
    game = game_with({"hand": ["Ambush", "Grunt"]})
    refused(game, "cast hand 0", "more preparation")
    refused(game, "cast hand 1", "no spell")
    play(game, "play 0, pass")
    refused(game, "cast camp 0", "more preparation")
    refused(game, "cast camp 1", "no spell")
    finish_turn(finish_turn(game))
    assert camp(game, 0) == ["Ambush in 0"]
    play(game, "cast camp 0, pass")
    assert (healths(game), camp(game, 0), player(game, 0)["points"]) == ([20, 19], [], 5)


def test_a_spell_with_no_target_waits():
    game = game_with({"hand": ["Slay"]}, {"camp": [HIDDEN_GIANT], "hand": ["Grunt"]})
    refused(game, "cast hand 0", "no legal target")
    play(game, "play 0, play 0, cast camp 0")
    assert game.legal_moves() == ["target their1"]


def test_the_target_comes_before_anything_else():
    game = game_with({"hand": ["Zap"], "points": 5, "camp": ["Wall"]}, {"camp": [HIDDEN_GIANT]})
    assert play(game, "cast hand 0").legal_moves() == ["target my0", "target them"]
    refused(game, "level", "`target` first; try target my0")
    refused(game, "target their0", "cannot target")


def test_quick_spells_keep_the_move_and_end_a_row_of_passes():
    game = play(game_with(theirs={"hand": ["Zap", "Zap"]}), "pass")
    play(game, "cast hand 0, target them, cast hand 0, target them, pass")
    assert (healths(game), phase(game), game.to_move) == ([16, 20], "actions", 0)


def test_a_cascade_resolves_newest_first_and_the_move_returns():
    game = game_with({"hand": ["Zap", "Blast"]}, {"hand": ["Grow", "Grunt"], "camp": ["Grunt"]})
    play(game, "cast hand 0, target their0")
    refused(game, "play 1", "not the moment")
    play(game, "cast hand 0, target my0")
    refused(game, "cast hand 0", "only a quick spell")
    assert camp(game, 1) == ["Grunt 2/2"]
    assert (camp(play(game, "pass"), 1), game.to_move) == (["Grunt 4/2"], 0)


@pytest.mark.parametrize(("answers", "health"), [("pass", 20), ("cast hand 0", 18)])
def test_a_cancel_can_be_cancelled(answers, health):
    game = game_with({"hand": ["Zap", "Deny"]}, {"hand": ["Deny"]})
    play(game, f"cast hand 0, target them, cast hand 0, {answers}")
    assert (healths(game)[1], game.to_move) == (health, 0)
    assert "Zap" in player(game, 0)["cemetery"]


def test_a_spell_whose_target_has_gone_does_nothing_even_if_the_slot_is_taken_again():
    cards = {
        "Sting": quick(step("draw", amount=1), step("damage", "chosen_enemy", amount=9)),
        "Swap": quick(step("return_to_hand", "chosen_friend"), step("summon", card="Token")),
    }
    game = game_with({"hand": ["Sting"]}, {"hand": ["Swap"], "camp": ["Wall"]}, cards=cards)
    play(game, "cast hand 0, target their0, cast hand 0, target my0")
    assert (camp(game, 1), player(game, 1)["hand"]) == (["Token 1/1"], ["Wall"])
    assert (player(game, 0)["hand"], player(game, 0)["cemetery"]) == ([], ["Sting"])


def test_a_cascade_closes_at_sixteen():
    both = {"hand": ["Zap"] * 10, "points": 10}
    game = play(game_with(both, both), "cast hand 0, target them, " * 15)
    assert healths(game) == [20, 20]
    assert (healths(play(game, "cast hand 0, target them")), game.to_move) == ([4, 4], 0)


def test_a_loss_ends_the_cascade():
    both = {"hand": ["Zap"], "health": 2}
    game = play(game_with(both, both), "cast hand 0, target them, " * 2)
    assert (game.winner, healths(game), player(game, 0)["cemetery"]) == (1, [0, 2], ["Zap"])


@pytest.mark.parametrize(
    ("theirs", "is_asked"),
    [
        ({"hand": ["Grunt"]}, True),
        ({"camp": [HIDDEN_GIANT], "points": 0}, True),
        ({"hand": ["Deny"], "points": 0}, False),
        ({"hand": ["Deny"], "camp": ["Grunt"] * 8}, False),
        ({}, False),
    ],
)
def test_an_answer_is_asked_for_on_public_facts(theirs, is_asked):
    game = play(game_with({"hand": ["Zap"]}, theirs), "cast hand 0, target them")
    assert (game.to_move == 1, healths(game)[1] == 20) == (is_asked, is_asked)


def test_a_level_up_can_make_an_answer_ready():
    game = game_with({"hand": ["Zap"]}, {"hand": ["Ambush"], "points": 4, "level": 2})
    refused(play(game, "cast hand 0, target them"), "cast hand 0", "more preparation")
    assert healths(play(game, "level, cast hand 0")) == [19, 18]


def test_each_reveal_is_followed_by_a_window_for_quick_spells():
    game = game_with({"camp": ["Grunt", "Blast"]}, {"hand": ["Zap", "Zap", "Wall"]})
    play(game, "pass, pass, attack 0, confirm, confirm")
    assert (phase(game), game.legal_moves()) == ("attack_window", ["pass"])
    play(game, "pass")
    assert game.legal_moves() == ["cast hand 0", "cast hand 1", "pass"]
    play(game, "cast hand 0, target them, pass")
    assert (phase(game), game.to_move) == ("attack_window", 1)
    play(game, "pass, pass, confirm, confirm, pass")
    assert (phase(game), game.to_move) == ("defence_window", 1)
    play(game, "cast hand 0, target their0, pass, pass")
    assert (game.turn, healths(game)) == (2, [18, 20])


def test_with_no_attackers_the_turn_ends():
    game = game_with({"hand": ["Zap"], "camp": ["Grunt"]})
    assert play(game, "pass, pass, confirm, confirm").turn == 2
