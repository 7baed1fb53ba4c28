"""A researcher's own loss term, reward and choice of opponents."""

from functools import partial

import pytest
import torch

from commands import ROOT, TINY_RUN, run
from learners import tiny_learner, updated
from ninelives_agents.training.advantages import lambda_returns
from ninelives_agents.training.checkpoint import load_checkpoint
from ninelives_agents.training.hooks import Hooks, import_hooks

MODULE = """
from pathlib import Path
from ninelives_agents.training.hooks import Hooks

Path("imported").touch()

class Counter(Hooks):
    def __init__(self, learner, step):
        self.step, self.count = step, 0

    def after_update(self):
        self.count += self.step

    def state_dict(self):
        return {"count": self.count}

    def load_state_dict(self, state):
        self.count = state["count"]
"""


def hooked(updates, *overrides, **methods):
    learner = tiny_learner(*overrides)
    learner.hooks.append(type("Mine", (Hooks,), methods)(learner))
    return updated(learner, updates)


def mean_value(learner):
    return learner.collectors[0].buffer.values.mean()


def test_hooks_keep_their_state_and_are_imported_only_when_named(tmp_path):
    (tmp_path / "mine.py").write_text(MODULE)
    train = partial(run, str(ROOT / "train.py"), cwd=tmp_path)
    named = "hooks=mine:Counter"
    train(
        *TINY_RUN, "eval.opponents=[]", named, "+hooks_args.step=5", "decisions=512", "run_dir=run"
    )
    (tmp_path / "imported").unlink()
    assert "not imported unasked" in train("resume=run", "decisions=768", fails=True)
    assert not (tmp_path / "imported").exists()
    train("resume=run", "decisions=768", named)
    assert load_checkpoint(tmp_path / "run").learner["hooks"] == [{"count": 15}]


@pytest.mark.parametrize("sign", [-1, 1])
def test_a_loss_term_and_a_shaped_reward_are_each_learnt(sign):
    pulled = hooked(20, loss=lambda self, batch, logits, values: -100 * sign * values.mean())
    paid = hooked(20, reward=lambda self, rollout, games: 5 * sign * (1 - 2 * rollout.seats[:-1]))
    assert min(sign * mean_value(pulled), sign * mean_value(paid)) > 0.5


def test_a_hook_picks_among_past_selves():
    met = []
    hooked(
        8,
        *("league.size=8", "league.add_every=1"),
        opponent_odds=lambda self, scores: torch.arange(len(scores)) == 1,
        after_update=lambda self: met.append(self.learner.league.state_dict()["current"]),
    )
    assert met == [1] * 8


def test_a_reward_inside_a_game_counts_for_one_seat_and_against_the_other():
    seats, rewards = torch.tensor([[0], [1], [0], [1]]), torch.tensor([[0.0], [0.25], [1.0]])
    done = torch.tensor([[False], [False], [True]])
    returns = lambda_returns(torch.zeros(4, 1), seats, rewards, done, 1.0)
    assert returns.flatten().tolist() == [1.25, -1.25, 1.0]


def test_the_example_changes_what_is_learnt():
    import_hooks(name := "examples.own_hooks:Impatient")
    usual, own = (updated(tiny_learner(*words), 3) for words in ([], [f"hooks={name}"]))
    assert not torch.equal(usual.network.mix.weight, own.network.mix.weight)
    with pytest.raises(ValueError, match=r"hooks_args: .*'price'"):
        tiny_learner(f"hooks={name}", "+hooks_args.price=1")


@pytest.mark.parametrize(
    ("name", "message"), [("pathlib:Path", "not a subclass"), ("absent:Mine", "No module named")]
)
def test_a_wrong_class_is_named(name, message):
    with pytest.raises(ValueError, match=message):
        import_hooks(name)


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ({"loss": lambda self, batch, logits, values: values}, r"of shape \(\)"),
        ({"loss": lambda self, *_: None}, "gave NoneType"),
        ({"reward": lambda self, rollout, games: rollout.rewards[0]}, r"of shape \(16, 8\)"),
        ({"opponent_odds": lambda self, scores: scores * 0}, "not all 0"),
    ],
)
def test_a_faulty_hook_is_named(method, message):
    with pytest.raises(ValueError, match=message):
        hooked(2, **method)
