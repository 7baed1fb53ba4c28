"""The planner's advice, and training on it with cards that keep changing."""

from types import SimpleNamespace

import numpy as np
import pytest
import torch

from commands import TINY_RUN, run
from ninelives_agents.ninelives.planning.advice import score_moves
from ninelives_agents.ninelives.planning.drills import near_wins
from ninelives_agents.training.checkpoint import load_checkpoint
from ninelives_agents.training.coach import advice_on, put_in_drills
from ninelives_agents.training.options import CoachOptions
from ninelives_agents.training.ppo import Minibatch, ppo_loss
from ninelives_agents.training.rollout import Collector
from ninelives_agents.training.schedule import Rates
from ninelives_env import LAYOUT, Batch, action_to_move
from support import game_with, minion, rule_cards_with

COACHED = [*TINY_RUN, "coach.weight=2", "coach.final_weight=2", "variation.renew_every=2"]
COACHED += ["coach.regret=1", "coach.drills=0.2"]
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


def learn_from(logits, values, coach, advantage=0.0, **coached):
    """The logits' gradient, for decisions that each took action 0 with probability 1/3."""
    ones = torch.ones(len(logits))
    batch = Minibatch(
        observations=None,
        legal=logits > -1,
        actions=0 * ones.long(),
        log_probabilities=(ones / 3).log(),
        returns=advantage * ones,
        advantages=advantage * ones,
        **{name: torch.tensor(rows) for name, rows in coached.items()},
    )
    options = SimpleNamespace(ppo=SimpleNamespace(clip=0.2, value_weight=1), coach=coach)
    rates = Rates(learning_rate=0, entropy_weight=0, coach_weight=torch.tensor(coach.weight))
    ppo_loss(logits, values, batch, rates, options)[0].backward()
    return logits.grad


def test_coaching_raises_the_coachs_best_move_where_the_game_gave_no_sign():
    logits, coach = torch.zeros(1, 3, requires_grad=True), CoachOptions(weight=2)
    (found,) = learn_from(logits, torch.zeros(1), coach, advice=[[0, 0.1, 0]], drilled=[False])
    target = torch.tensor([1, np.e, 1]) / (2 + np.e)
    assert found.tolist() == pytest.approx((2 * (1 / 3 - target)).tolist())


def test_regret_pushes_hardest_against_the_costliest_legal_move():
    def gradient(regret):
        logits = torch.tensor([[0, 0, 0, -1e4]], requires_grad=True)
        coach, advice = CoachOptions(weight=0.5, regret=regret), [[-1, -2, -30, 0.0]]
        return learn_from(logits, torch.zeros(1), coach, advice=advice, drilled=[False])[0]

    added = gradient(6) - gradient(0)
    assert added.tolist() == pytest.approx([-1, 0, 1, 0], abs=1e-6)  # regrets 0, 1, 2


def test_the_games_result_teaches_nothing_about_a_drill():
    logits, values = torch.zeros(2, 3, requires_grad=True), torch.zeros(2, requires_grad=True)
    learn_from(logits, values, CoachOptions(), advantage=1, drilled=[False, True])
    assert logits.grad.any(1).tolist() == (values.grad != 0).tolist() == [True, False]


@pytest.mark.parametrize(
    ("lives", "left"), [(25, {*range(5, 11)}), (6, {5, 6}), (4, {4}), (1, {1})]
)
def test_a_drill_leaves_the_enemy_a_few_lives_beyond_the_bell(lives, left):
    game = game_with({"lanes": [minion("Large")]}, {"lives": lives}, cards=CARDS)
    seen = game.observe(0, "compact")["observation"][None].repeat(30, axis=0)
    drills = near_wins(CARDS, seen, np.arange(30, dtype=np.uint64))
    column = LAYOUT.fields.index("theirs.lives")
    assert set(drills[:, column]) == left
    np.testing.assert_equal(np.delete(drills, column, 1), np.delete(seen, column, 1))


def test_drills_take_their_share_of_a_rollout_and_are_marked():
    batch = Batch(32, seed=0, skip_forced=True)
    collector = Collector(batch, 24, 0, torch.as_tensor(batch.cards.features), seed=0)

    def uniform(observation, legal, table):
        return -1e4 * ~legal, torch.zeros(len(legal))

    rollout = collector.collect(uniform, uniform)
    played = rollout.observations.clone()
    drilled = put_in_drills(rollout, 0.5, "ninelives", batch.cards, collector.rng)
    assert torch.equal(drilled, (rollout.observations != played).any(2).flatten())
    assert 0.3 < drilled.float().mean() < 0.5  # the opening has none
    advice = advice_on(rollout, "ninelives", batch.cards, collector.rng, only=drilled)
    assert torch.equal(advice.any(1), drilled)


def test_a_coach_kept_to_drills_has_no_say_without_them(tmp_path):
    for weight in (1, 9):
        coach = f"coach.weight={weight}", "coach.drills=0", "experiment=polish"
        run("train.py", *TINY_RUN, *coach, "decisions=256", f"run_dir={tmp_path}/{weight}")
    light, heavy = (load_checkpoint(tmp_path / name).learner["network"] for name in "19")
    torch.testing.assert_close(light, heavy, rtol=0, atol=0)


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
