"""The planner's advice, and training on it with cards that keep changing."""

import numpy as np
import pytest
import torch

from commands import TINY_RUN, run
from ninelives_agents.planning.advice import score_moves
from ninelives_agents.training.checkpoint import load_checkpoint
from ninelives_agents.training.ppo import Minibatch, losses
from ninelives_env import Batch, action_to_move
from support import game_with, rule_cards_with

COACHED = [*TINY_RUN, "coach.weight=2", "coach.final_weight=2", "variation.renew_every=2"]
CARDS = rule_cards_with("""
    cards:
      - {name: Small, type: minion, cost: 2, attack: 3, health: 3}
      - {name: Large, type: minion, cost: 3, attack: 4, health: 4}
      - {name: Dart, type: spell, cost: 1, cast: [{do: damage, amount: 2, to: chosen_any}]}
""")


def advice(mine, theirs=None):
    seen = game_with(mine, theirs, cards=CARDS).observe(0, "compact")
    legal = seen["action_mask"] != 0
    (scores,) = score_moves(CARDS, seen["observation"][None], legal[None], np.zeros(1, np.uint64))
    assert not scores[~legal].any()
    return {action_to_move(action): scores[action] for action in np.flatnonzero(legal)}


def test_advice_counts_what_the_rest_of_the_turn_can_do():
    for purr, best in [(3, "play 0"), (4, "play 1")]:
        scores = advice({"hand": ["Large", "Small", "Small"], "purr": purr, "power_used": True})
        assert max(scores, key=scores.get).startswith(best)


def test_advice_ranks_a_sooner_win_above_a_later_one_and_both_above_the_rest():
    now, later = (advice({"hand": ["Dart", "Dart"]}, {"lives": lives}) for lives in (2, 4))
    assert now["play 0 them"] > later["play 0 them"] > later["play 0 me"] + 10


def test_every_legal_move_of_random_games_gets_a_finite_score():
    batch = Batch(32, seed=0, yard_rules=None)
    for _ in range(80):
        streams = np.arange(32, dtype=np.uint64)
        scores = score_moves(batch.cards, batch.observation, batch.action_mask != 0, streams)
        assert np.abs(scores).max() < 100
        batch.step(batch.random_actions())


def test_coaching_raises_the_coachs_best_move_where_the_game_gave_no_sign():
    logits, zero = torch.zeros(1, 3, requires_grad=True), torch.zeros(1)
    played = zero, zero, zero.long(), torch.tensor([1 / 3]).log(), zero, zero
    batch = Minibatch(*played, advice=torch.tensor([[0, 0.1, 0]]), coach_weight=torch.tensor(2.0))
    losses(lambda *_: (logits, zero), zero, batch, 0.2)[0].backward()
    target = torch.tensor([1, np.e, 1]) / (2 + np.e)
    assert logits.grad[0].tolist() == pytest.approx((2 * (1 / 3 - target)).tolist())


def test_a_coached_run_renews_its_cards_and_resumes_to_the_same_weights(tmp_path):
    steady = "ppo.final_learning_rate=0.014", "ppo.final_entropy=0.07"  # whatever the length
    run("train.py", *COACHED, *steady, "decisions=1280", f"run_dir={tmp_path}/whole")
    run("train.py", *COACHED, *steady, "decisions=768", f"run_dir={tmp_path}/parts")
    midway = load_checkpoint(tmp_path / "parts").learner
    run("train.py", f"resume={tmp_path}/parts", "decisions=1280")
    whole, parts = (load_checkpoint(tmp_path / name).learner for name in ("whole", "parts"))
    torch.testing.assert_close(parts["network"], whole["network"], rtol=0, atol=0)
    assert len({state["collectors"][0][0]["games"]["cards"] for state in (midway, whole)}) == 2


def test_a_game_with_no_planner_refuses_a_coach(tmp_path):
    output = run("train.py", "game=ninetales", "coach.weight=1", f"run_dir={tmp_path}", fails=True)
    assert "coach: 9Tales has no planner" in output
