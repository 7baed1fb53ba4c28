"""A researcher's own loss term, reward and choice of opponents."""

import pytest
import torch

from commands import ROOT, TINY_RUN, run
from ninelives_agents.training.advantages import lambda_returns
from ninelives_agents.training.checkpoint import load_checkpoint

MODULE = """
from pathlib import Path
import torch
from ninelives_agents.training.hooks import Hooks

Path("imported").touch()

class Mine(Hooks):
    def __init__(self, learner, pull=0.0, bonus=0.0):
        super().__init__(learner)
        self.pull, self.bonus, self.values = pull, bonus, []

    def loss(self, batch, logits, values):
        self.latest = values.mean().item()
        return self.pull * values.mean()

    def reward(self, rollout, games):
        return self.bonus * (1.0 - 2 * rollout.seats[:-1])

    def opponent_odds(self, scores):
        return torch.arange(len(scores)) == 0

    def after_update(self):
        self.values.append((self.latest, self.learner.league.state_dict()["current"]))

    def state_dict(self):
        return {"values": self.values}

    def load_state_dict(self, state):
        self.values = state["values"]

class RowByRow(Hooks):
    def loss(self, batch, logits, values):
        return values

class OneStep(Hooks):
    def reward(self, rollout, games):
        return rollout.rewards[0]

class Nobody(Hooks):
    def opponent_odds(self, scores):
        return scores * 0
"""


@pytest.fixture
def train(tmp_path):
    (tmp_path / "mine.py").write_text(MODULE)
    return lambda *words, **options: run(str(ROOT / "train.py"), *words, cwd=tmp_path, **options)


def noted(run_dir):
    return load_checkpoint(run_dir).learner["hooks"][0]["values"]


def test_a_hook_pulls_the_values_picks_the_opponent_and_resumes_only_if_named(train, tmp_path):
    pulled = "hooks=mine:Mine", "+hooks_args.pull=100"
    train(*TINY_RUN, *pulled, "league.size=8", "league.add_every=1", "run_dir=run")
    before = noted(tmp_path / "run")
    assert before[-1][0] < -0.5
    assert {opponent for _, opponent in before} == {0}

    (tmp_path / "imported").unlink()
    assert "not imported unasked" in train("resume=run", "decisions=5632", fails=True)
    assert not (tmp_path / "imported").exists()
    train("resume=run", "decisions=5632", "hooks=mine:Mine")
    assert noted(tmp_path / "run")[:-2] == before


def test_a_shaped_reward_is_learnt(train, tmp_path):
    train(*TINY_RUN, "hooks=mine:Mine", "+hooks_args.bonus=-5", "run_dir=run")
    assert noted(tmp_path / "run")[-1][0] < -0.5


def test_a_reward_inside_a_game_counts_for_one_seat_and_against_the_other():
    seats, rewards = torch.tensor([[0], [1], [0], [1]]), torch.tensor([[0.0], [0.25], [1.0]])
    done = torch.tensor([[False], [False], [True]])
    returns = lambda_returns(torch.zeros(4, 1), seats, rewards, done, 1.0)
    assert returns.flatten().tolist() == [1.25, -1.25, 1.0]


def test_the_example_trains(tmp_path):
    example = "hooks=examples.own_hooks:Impatient", "+hooks_args.cost=0.002"
    assert "Exported" in run(
        "train.py", *TINY_RUN, *example, "decisions=768", f"run_dir={tmp_path}"
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["hooks=mine:Path"], "is not a subclass"),
        (["hooks=absent:Mine"], "No module named 'absent'"),
        (["+hooks_args.pull=1"], "they need hooks="),
        (["hooks=mine:Mine", "+hooks_args.push=1"], "hooks_args: "),
        (["hooks=mine:RowByRow"], "not a tensor of shape ()"),
        (["hooks=mine:OneStep"], "not a tensor of shape (16, 8)"),
        (["hooks=mine:Nobody"], "not all 0"),
    ],
)
def test_a_faulty_hook_is_named(train, words, message):
    assert message in train(*TINY_RUN, "eval.opponents=[]", *words, fails=True)
