"""Each kind of refusal gives its reason and leaves the game as it was."""

import copy

import pytest

from ninelives_env import Game, IllegalMove, action_to_move
from support import RULE_CARDS, assert_refused, game_with, play


@pytest.mark.parametrize(
    ("mine", "move", "reason"),
    [
        ({"hand": ["Cat"]}, "play 1 my0", "no such card"),
        ({"items": ["Box"]}, "item 1", "no such item"),
        ({"power_used": True}, "power my0", "used this turn"),
        ({"purr": 1}, "power my0", "more purr"),
        ({"purr": 4, "hand": ["Ox"]}, "play 0 my0", "more purr"),
        ({"hand": ["Snare"], "traps": ["Snare"] * 3}, "play 0", "three traps"),
        ({"items": ["Little Mirror"]}, "item 0", "no spell"),
        ({"hand": ["Doom"]}, "play 0 their0", "no legal target"),
        ({"hand": ["Cat"], "lanes": ["Ox"]}, "play 0 my0", "not a legal target; try play 0 my1"),
        ({"hand": ["Cat"]}, "play 0 their0", "not a legal target"),
        ({"hand": ["Cat"]}, "play 0", "not a legal target"),
        ({"hand": ["Quake"]}, "play 0 them", "not a legal target; try play 0$"),
        ({"items": ["Little Bell"]}, "item 0 my2", "not a legal target"),
        ({}, "choose my0", "no choice"),
        ({}, "dig 0", "no dig"),
        ({"dig": ["Cat", "Ox"]}, "dig 2", "not a legal option; try dig 0, dig 1"),
        ({}, "mulligan", "mulligan is over"),
    ],
)
def test_a_move_that_the_position_does_not_allow_is_refused(mine, move, reason):
    assert_refused(game_with(mine), move, reason)


@pytest.mark.parametrize(
    ("made", "move", "reason"),
    [
        (0, "bell", "key item"),
        (1, "mulligan", "key item"),
        (2, "dig 0", "mulligan comes first"),
        (2, "bell", "mulligan comes first"),
        (2, "mulligan 3", "not a legal swap"),
        (3, "mulligan 4", "mulligan 4"),
        (3, "mulligan 1 0", "mulligan 1 0"),
    ],
)
def test_a_move_out_of_place_in_the_opening_is_refused(made, move, reason):
    game = play(Game(cards=RULE_CARDS, seed=0), *["dig 0", "dig 0", "mulligan"][:made])
    assert_refused(game, move, reason)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        *((move, "`choose` is due") for move in ["bell", "play 0 my1", "item 0", "dig 0"]),
        ("choose my0", "not a legal target; try choose my4"),
    ],
)
def test_nothing_but_a_legal_choice_is_accepted_while_one_is_due(move, reason):
    mine = {"hand": ["Spitter", "Cat"], "lanes": {4: "Ox"}, "items": ["Box"], "dig": ["Ox"]}
    assert_refused(play(game_with(mine), "play 0 my0"), move, reason)


def test_a_sixty_first_move_is_refused():
    assert_refused(game_with(moves=60), "power my0", "only the bell")


def test_no_move_is_accepted_after_the_end():
    assert_refused(play(game_with({"lanes": ["Ox"]}, {"lives": 1}), "bell"), "bell", "is over")


@pytest.mark.parametrize("move", ["", "pass", "play", "play 8 my0", "play 0 my5", "bell 1"])
def test_text_that_is_no_move_is_refused(move):
    assert_refused(game_with({"hand": ["Cat"]}), move, "move")


@pytest.mark.parametrize("action", [-1, 10_000, 1.0, None])
def test_an_action_that_is_no_index_is_refused(action):
    assert_refused(game_with(), action, "an action is an integer")


def test_a_refusal_is_a_value_error():
    assert issubclass(IllegalMove, ValueError)


def test_exactly_the_listed_moves_are_accepted():
    mine = {"hand": ["Cat", "Zap", "Snare", "Ox"], "purr": 4, "lanes": {1: "Cat"}}
    game = game_with(mine | {"items": ["Magnet"], "dig": ["Ox"]}, {"lanes": {3: "Cat"}})
    accepted = []
    for action in range(len(game.observe(0)["action_mask"])):
        try:
            copy.deepcopy(game).play(action)
        except IllegalMove:
            continue
        accepted.append(action_to_move(action))
    assert accepted == game.legal_moves()
