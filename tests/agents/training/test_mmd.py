"""Magnetic mirror descent, and training in the variant `mini`."""

from types import SimpleNamespace

import pytest
import torch
from torch.distributions import Categorical, kl_divergence

from commands import run
from ninelives_agents.matches.players import Rules
from ninelives_agents.ninelives import exploitability
from ninelives_agents.policy.network import MASKED
from ninelives_agents.training.checkpoint import load_checkpoint
from ninelives_agents.training.mmd import MagneticMirrorDescent
from ninelives_agents.training.options import MMDOptions
from ninelives_env import as_pool
from ninelives_env.solving.deals import all_deals
from ninelives_env.solving.tree import GameTree

SHORT = "variant=mini", "device=cpu", "threads=1", "eval.opponents=[]", "ppo.games=32"
RECURRENT = "network=examples.recurrent_network:RecurrentNetwork"


@pytest.mark.parametrize(("magnet", "proximal"), [(2, 0), (0, 3), (2, 3)])
def test_the_loss_is_the_two_divergences(magnet, proximal):
    """The rollout's policy played its moves once, once and twice."""
    now, slow = torch.tensor([[0.3, -1.0, 0.8, MASKED], [1.0, 0.0, -0.5, MASKED]])
    played, actions = torch.tensor([0.25, 0.25, 0.5, 0]), torch.tensor([0, 1, 2, 2])
    learner = SimpleNamespace(
        options=SimpleNamespace(mmd=MMDOptions(magnet=magnet, proximal=proximal)),
        average=lambda *inputs: (slow.expand(4, 4), None),
        card_table=None,
    )
    batch = SimpleNamespace(
        actions=actions, log_probabilities=played[actions].log(), legal=played > 0
    )
    vars(batch).update(observations=None, drilled=None, history=None)
    policy = Categorical(logits=now[:3])
    expected = magnet * kl_divergence(policy, Categorical(logits=slow[:3]))
    expected += proximal * kl_divergence(policy, Categorical(played[:3]))
    loss = MagneticMirrorDescent(learner).loss(batch, now.expand(4, 4), None)
    assert loss.item() == pytest.approx(expected.item(), rel=1e-5)


def test_a_run_in_mini_takes_its_defaults_resumes_and_is_changed_by_mmd(tmp_path):
    run("train.py", *SHORT, "decisions=256", f"run_dir={tmp_path}/ppo")
    run("train.py", *SHORT, "decisions=256", f"run_dir={tmp_path}/mmd", "experiment=mmd")
    ppo, mmd = (load_checkpoint(tmp_path / name) for name in ("ppo", "mmd"))
    assert ppo.options.model_dump(exclude={"mmd"}) == mmd.options.model_dump(exclude={"mmd"})
    assert (mmd.pool, mmd.policy().play) == (as_pool(variant="mini"), "sample")
    assert (mmd.options.yard_rules, mmd.options.varies_cards) == ([], False)
    assert not torch.equal(*(each.policy().weights["score.weight"] for each in (ppo, mmd)))
    run("train.py", f"resume={tmp_path}/mmd", "decisions=384")
    assert load_checkpoint(tmp_path / "mmd").options.mmd == mmd.options.mmd


def test_a_recurrent_policy_is_trained_and_measured(tmp_path, monkeypatch):
    run("train.py", *SHORT, RECURRENT, "decisions=256", "experiment=mmd", f"run_dir={tmp_path}")
    cards = as_pool(variant="mini")
    tree = GameTree(cards, all_deals(cards)[::400])
    monkeypatch.setattr(exploitability, "tree_of", lambda variant: tree)
    mixed, pure = (
        exploitability.exact_exploitability(name, "mini", Rules("ninelives", cards, 60, 60), 0)
        for name in (f"{tmp_path}/policy", f"{tmp_path}/policy@temperature=0")
    )
    assert mixed["best_response"]["asked"] == "probabilities"
    assert mixed["exploitability"] != pure["exploitability"]
