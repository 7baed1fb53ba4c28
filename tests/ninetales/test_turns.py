"""The opening, the turn, the camp and the end."""

from collections import Counter

import pytest

from ninetales_env import Game
from tales_support import (
    camp,
    creature,
    finish_turn,
    game_with,
    healths,
    phase,
    play,
    player,
    pool_with,
    refused,
    slow,
    step,
)

OPENING = {"hand": ["Zap", "Grow", "Deny", "Blast"], "points": 0}


def test_the_opening():
    games = [Game(seed=seed) for seed in range(12)]
    assert {game.to_move for game in games} == {0, 1}
    for seat in (0, 1):
        start = player(games[0], seat)
        assert (start["health"], start["level"], start["points"]) == (20, 1, 0)
        assert (len(start["hand"]), len(start["deck"])) == (4, 36)
    game = play(Game(seed=0, first=1), "mulligan, mulligan")
    assert (game.turn, game.to_move, player(game, 0)["points"]) == (1, 1, 2)
    assert len(player(game, 0)["hand"]) == 5


def test_a_mulligan_swaps_up_to_three_once_both_have_chosen():
    game = game_with(OPENING, OPENING, phase="mulligan")
    assert len(game.legal_moves()) == 15
    refused(game, "mulligan 0 1 2 3", "more cards than")
    refused(game, "mulligan 4", "no such card")
    refused(game, "pass", "not the moment")
    assert player(play(game, "mulligan 0 1 3"), 0)["hand"] == OPENING["hand"]
    after = player(play(game, "mulligan"), 0)
    assert after["hand"][:4] == ["Grunt", "Grunt", "Deny", "Grunt"]
    assert Counter(after["hand"] + after["deck"]) == Counter(OPENING["hand"] + ["Grunt"] * 10)


def test_a_mulligan_does_not_alter_the_other_seats_luck():
    games = [
        play(Game(seed=3, first=0), f"{m}, mulligan 0 2") for m in ("mulligan", "mulligan 1 3")
    ]
    assert player(games[0], 1) == player(games[1], 1)


def test_a_turn_draws_pays_and_passes_the_initiative_on():
    game = finish_turn(game_with())
    assert (game.turn, game.to_move) == (2, 1)
    assert [(player(game, s)["points"], player(game, s)["hand"]) for s in (0, 1)] == [
        (4, ["Grunt"])
    ] * 2
    assert finish_turn(game).to_move == 0


def test_a_card_costs_a_point_and_gives_the_move_away():
    game = play(game_with({"hand": ["Grunt", "Giant", "Wall"]}), "play 0")
    assert (game.to_move, player(game, 0)["points"]) == (1, 1)
    play(game, "pass, play 0, pass")
    assert camp(game, 0) == ["Grunt 2/2", "Giant in 3"]
    refused(game, "play 0", "action points")
    refused(game, "play 1", "no such card")


def test_only_two_passes_in_a_row_start_the_fight():
    game = play(game_with({"hand": ["Grunt"]}, {"hand": ["Grunt"]}), "pass, play 0, play 0, pass")
    assert phase(game) == "actions"
    assert phase(play(game, "pass")) == "attackers"


def test_a_level_up_keeps_the_move_the_row_of_passes_and_the_counters():
    waiting = {"points": 7, "camp": [{"card": "Giant", "preparation": 3}]}
    game = play(game_with(theirs=waiting), "pass, level, level")
    assert (game.to_move, player(game, 1)["level"], player(game, 1)["points"]) == (1, 3, 1)
    assert camp(game, 1) == ["Giant in 3"]
    refused(game, "level", "action points")
    assert phase(play(game, "pass")) == "attackers"


@pytest.mark.parametrize(("level", "turns"), [(1, 3), (2, 1), (3, 1), (4, 0), (9, 0)])
def test_preparation_falls_by_the_level(level, turns):
    game = play(game_with({"hand": ["Giant"], "level": level}), "play 0")
    for _ in range(turns):
        assert player(game, 0)["camp"][0]["face_down"]
        finish_turn(game)
    assert camp(game, 0) == ["Giant 5/5"]
    assert "attack 0" in play(game, "pass, pass" + ", confirm" * (turns % 2)).legal_moves()


def test_a_card_takes_the_lowest_free_slot_and_a_full_camp_bars_the_hand():
    mine = {"hand": ["Wall", "Zap"], "camp": ["Grunt", None, "Blast", *["Grunt"] * 5]}
    game = play(game_with(mine), "play 0, pass")
    assert camp(game, 0)[1] == "Wall 1/5"
    refused(game, "play 0", "camp is full")
    refused(game, "cast hand 0", "camp is full")
    assert "cast hand 0" in play(game, "cast camp 2, pass").legal_moves()


def test_a_full_hand_sends_a_draw_to_the_cemetery():
    after = player(finish_turn(game_with({"hand": ["Zap"] * 40})), 0)
    assert (len(after["hand"]), after["cemetery"]) == (40, ["Grunt"])


@pytest.mark.parametrize(("decks", "result"), [((0, 1), "seat_1_won"), ((0, 0), "draw")])
def test_drawing_from_an_empty_deck_loses(decks, result):
    game = finish_turn(game_with(*({"deck": ["Zap"] * size} for size in decks)))
    assert game.position()["result"] == result
    refused(game, "pass", "game is over")


def test_the_last_card_can_be_drawn():
    assert not finish_turn(game_with({"deck": ["Zap"]})).over


def test_an_effect_that_beats_both_players_is_a_draw():
    doom = slow(step("damage", "them", amount=20), step("damage", "me", amount=20))
    game = play(game_with({"hand": ["Doom"]}, cards={"Doom": doom}), "cast hand 0")
    assert (game.over, game.winner, game.truncated, healths(game)) == (True, None, False, [0, 0])


def test_a_game_is_cut_off():
    game = finish_turn(game_with(settings={"max_turns": 2}))
    assert finish_turn(game).truncated
    assert (game.turn, game.winner) == (2, None)


def test_a_card_that_pays_for_itself_cannot_be_played_for_ever():
    loop = creature(
        1, 1, when_played=[step("gain_points", amount=1), step("return_to_hand", "self")]
    )
    game = play(game_with({"hand": ["Loop"]}, cards={"Loop": loop}), "play 0, pass, " * 60)
    refused(game, "play 0", "limit of cards")
    assert player(finish_turn(game), 0)["played"] == 0


def test_the_numbers_are_settings():
    pool = pool_with(
        **{"deck_size": 12, "start_health": 7, "start_level": 2, "opening_hand": 6},
        **{"mulligan_cards": 1, "draws_per_turn": 2, "points_per_turn": 9, "play_cost": 2},
        **{"level_cost": 5, "camp_size": 1, "hand_limit": 7, "max_copies": 12},
    )
    game = Game(["12 Giant\n"] * 2, cards=pool, seed=0, first=0)
    assert len(game.legal_moves()) == 7
    after = player(play(game, "mulligan, mulligan, play 0, pass, level"), 0)
    assert [after[key] for key in ("health", "level", "points")] == [7, 3, 2]
    assert [len(after[key]) for key in ("hand", "deck", "cemetery")] == [6, 4, 1]
    assert camp(game, 0) == ["Giant in 2"]
    refused(game, "play 0", "camp is full")
