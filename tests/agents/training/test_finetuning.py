"""Training from a bot, against a bot, and for a length of time."""

import json
import shutil

import pytest
import safetensors.torch
import torch

from commands import ROOT, TINY_RUN, run
from ninelives_agents import load_bot
from ninelives_agents.policy.manifest import read_manifest
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.training.checkpoint import load_checkpoint
from ninelives_agents.training.league import FrozenOpponent
from ninelives_agents.training.rollout import Collector
from ninelives_env import Batch

FORMAT_1 = ROOT / "tests/fixtures/run_v1/policy"
ANY_SHAPE = [override for override in TINY_RUN if not override.startswith("model.")]
pytestmark = pytest.mark.filterwarnings("ignore:.*trained on other cards")


def test_an_old_bot_is_fine_tuned_on_new_cards_from_its_own_weights(tmp_path):
    cards = ROOT / "benchmarks/unseen_cards.csv"
    new_pool = f"init={FORMAT_1}", f"cards={cards}", "builtin_cards=false"
    run("train.py", *ANY_SHAPE, *new_pool, "minutes=0.005", f"run_dir={tmp_path}")
    checkpoint = load_checkpoint(tmp_path)
    assert checkpoint.learner["seconds"] >= 0.3
    before, own = (read_manifest(f, "ninelives") for f in (FORMAT_1, tmp_path / "policy"))
    assert own.whole_cost()["decisions"] == before.training["decisions"] + own.training["decisions"]
    assert "Fence Runner" not in checkpoint.pool
    start = StoredPolicy.read(str(FORMAT_1), "ninelives").network().state_dict()
    early = safetensors.torch.load_file(tmp_path / "snapshots/256.safetensors")
    torch.testing.assert_close(early, start, atol=0.01, rtol=0)
    assert not torch.equal(checkpoint.learner["average"]["mix.weight"], start["mix.weight"])


def test_a_bot_may_gain_layers_as_it_is_trained_further_but_not_lose_them(tmp_path):
    grown = "init=default", "model.blocks=1", "model.card_layers=2", "decisions=256"
    run("train.py", *ANY_SHAPE, *grown, "ppo.init_rate_factor=1e-6", f"run_dir={tmp_path}/grown")
    batch = Batch(16, seed=0)
    for _ in range(20):
        batch.step(batch.random_actions())
    after, before = (
        load_bot(bot).evaluate(batch.observation, batch.action_mask)[0]
        for bot in (str(tmp_path / "grown/policy"), "default")
    )
    assert after == pytest.approx(before, abs=1e-3)
    assert read_manifest(tmp_path / "grown/policy", "ninelives").model["card_layers"] == 2
    again = f"init={tmp_path}/grown/policy", "model.blocks=2", "decisions=256"
    run("train.py", *ANY_SHAPE, *again, f"run_dir={tmp_path}/again")
    shape = read_manifest(tmp_path / "again/policy", "ninelives").model
    assert (shape["blocks"], shape["card_layers"]) == (2, 2)
    shrunk = f"init={tmp_path}/grown/policy", "model.blocks=0", f"run_dir={tmp_path}/shrunk"
    assert "fixes the network's shape" in run("train.py", *ANY_SHAPE, *shrunk, fails=True)


def test_a_run_keeps_its_frozen_opponent_and_its_curve_when_resumed(tmp_path):
    bot, run_dir = shutil.copytree(FORMAT_1, tmp_path / "bot"), tmp_path / "run"
    run("train.py", *ANY_SHAPE, f"opponent={bot}", "decisions=512", f"run_dir={run_dir}")
    shutil.rmtree(bot)
    run("train.py", f"resume={run_dir}", "decisions=1024")
    curve = json.loads((run_dir / "curve.json").read_text())
    assert [point["decisions"] for point in curve["points"]] == [0, 512, 1024]
    assert set(curve["points"][-1]["scores"]) == {"random", "greedy", str(bot)}
    kept = load_checkpoint(run_dir).learner["league"]["weights"]
    torch.testing.assert_close(kept, safetensors.torch.load_file(FORMAT_1 / "weights.safetensors"))
    stored = json.loads((ROOT / "tests/fixtures/curve_v1.json").read_text())
    assert (stored["format"], stored["points"][0].keys()) == (1, curve["points"][0].keys())


def test_a_frozen_opponent_plays_as_its_export_does_and_lends_the_learner_no_value():
    policy, batch = StoredPolicy.read("default", "ninelives"), Batch(32, seed=0, skip_forced=True)
    frozen = FrozenOpponent(policy, torch.device("cpu"))
    collector = Collector(batch, 30, 32, torch.from_numpy(batch.cards.features), seed=0)
    played = collector.collect(policy.network(), frozen.opponent)
    theirs = ~played.learner_moved
    exported = load_bot("default").act(played.observations[theirs], played.legal[theirs])
    assert (played.actions[theirs].numpy() == exported).mean() > 0.9  # equal cards tie
    just_passed = played.learner_moved[-1] & (played.seats[-1] == 1)
    assert just_passed.any()
    assert torch.equal(played.values[-1][just_passed], -played.values[-2][just_passed])


@pytest.mark.parametrize(
    ("name", "message"), [("greedy", "unknown policy 'greedy'"), (str(ROOT), "manifest.json")]
)
def test_only_a_policy_can_be_started_from(name, message):
    with pytest.raises(ValueError, match=message):
        StoredPolicy.read(name, "ninelives")
