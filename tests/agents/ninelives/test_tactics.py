from collections import Counter
from copy import copy

import pytest

from ninelives_agents import load_bot
from ninelives_agents.ninelives.tactics.suite import load_tactics, run_tactics
from ninelives_env import Game

CARDS, TACTICS = load_tactics()
COUNTS = {"win_in_1": 25, "win_in_2": 25, "win_in_3": 25, "win_in_4": 25, "survive": 40}


def works(game, moves, kind):
    """Judged afresh here, so that a fault in the suite's own judge would show."""
    game, seat = copy(game), game.to_move
    for move in [*moves, "bell", *["bell"] * (kind == "survive")]:
        if not game.over:
            game.play(move)
    return game.winner == seat or (kind == "survive" and not game.over)


def works_within(game, count, kind):
    legal = game.legal_moves()
    if (game.over or "bell" in legal) and works(game, [], kind):
        return True
    for move in legal if count else []:
        if move != "bell":
            after = copy(game)
            after.play(move)
            if works_within(after, count - 1, kind):
                return True
    return False


def solved(result):
    return {kind: counts["solved"] for kind, counts in result["kinds"].items()}


def test_the_suite_is_the_published_one():
    assert Counter(tactic.kind for tactic in TACTICS) == COUNTS
    assert len({tactic.id for tactic in TACTICS}) == len(TACTICS)
    assert CARDS.hash == "8e57ce0162a9f432"


def test_every_answer_holds_on_redeals_and_the_bell_alone_fails():
    for tactic in TACTICS:
        game = Game.from_position(tactic.position, cards=CARDS)
        assert not works(game, [], tactic.kind), tactic.id
        for world in [game, *(game.redeal(game.to_move, seed) for seed in range(100, 104))]:
            assert works(world, tactic.answer, tactic.kind), tactic.id


@pytest.mark.parametrize("tactic", TACTICS[::10], ids=lambda tactic: tactic.id)
def test_brute_force_finds_no_shorter_answer(tactic):
    assert tactic.kind in ("survive", f"win_in_{len(tactic.answer)}")
    game = Game.from_position(tactic.position, cards=CARDS)
    assert not works_within(game, len(tactic.answer) - 1, tactic.kind)


def test_scripted_finds_every_win_and_most_defences():
    result = run_tactics(lambda cards: load_bot("scripted", cards=cards))
    assert (result["version"], result["cards_hash"]) == (1, CARDS.hash)
    assert all(name.startswith("survive") for name in result["failed"])
    assert solved(result)["survive"] == 40 - len(result["failed"]) >= 36


@pytest.mark.parametrize("answer", [lambda: "bell", lambda: "play 9", lambda: None, lambda: 1 / 0])
def test_ringing_at_once_or_failing_to_move_solves_nothing(answer):
    class Hopeless:
        def move(self, view):
            return answer()

    result = run_tactics(lambda cards: Hopeless())
    assert result["kinds"] == {kind: {"positions": n, "solved": 0} for kind, n in COUNTS.items()}
    assert result["failed"] == [tactic.id for tactic in TACTICS]
