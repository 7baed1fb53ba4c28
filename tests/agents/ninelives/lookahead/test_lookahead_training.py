"""`experiment=lookahead`: its parts, and the command as a user runs it."""

import json
import shutil
import signal

import numpy as np
import pytest
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import ninelives_env
from commands import ROOT, TINY_RUN, run, start, wait_for_checkpoints
from evaluating import evaluated
from ninelives_agents import load_bot
from ninelives_agents.matches.match import play_match
from ninelives_agents.ninelives.lookahead.folder import read_weights
from ninelives_agents.ninelives.lookahead.network import compiled_network
from ninelives_agents.ninelives.lookahead.rows import BAGS, MOST_ROWS
from ninelives_agents.ninelives.lookahead.training import collector, model
from ninelives_agents.ninelives.lookahead.training.collector import GameCollector, tables_for
from ninelives_agents.ninelives.lookahead.training.selfplay import SHORTLIST, STEP
from ninelives_agents.ninelives.lookahead.training.targets import targets_and_advantages
from ninelives_agents.training.checkpoint import load_checkpoint
from wild_pools import wild_pool

TINY = [
    *("experiment=lookahead", "threads=2", "decisions=6000", "ppo.games=8", "ppo.minibatches=2"),
    *("variation.cards=20", "variation.renew_every=7", "eval.games=4", "eval.every=3000"),
    *("league.share=0.5", "league.add_every=3", "league.size=2", "league.switch_every=2"),
]
SHIPPED = read_weights(ROOT / "checkpoints/lookahead")[1]


def weights(run_dir):
    return (run_dir / "policy/weights.safetensors").read_bytes()


@pytest.fixture(scope="module")
def tiny_run(tmp_path_factory):
    run_dir = tmp_path_factory.mktemp("lookahead")
    run("train.py", *TINY, f"run_dir={run_dir}")
    return run_dir


def played(options, pool, games):
    tables, player = tables_for(options, pool, 0), GameCollector(0, games, 0.0)
    scores = player.collect(
        tables, lambda t: compiled_network(SHIPPED, t.features), None, np.random.default_rng(0)
    )
    return player.steps, scores, torch.from_numpy(tables[-1].features)


@pytest.fixture(scope="module")
def rollout(tiny_run):
    checkpoint = load_checkpoint(tiny_run)
    return played(checkpoint.options, checkpoint.pool, 40)


def shipped_model():
    network = model.LookaheadModel()
    network.load_arrays(SHIPPED)
    return network


@torch.no_grad()
def log_policy(steps):
    turns, values = torch.tensor(steps["turns"]["values"]), torch.tensor(steps["values"])
    logits = model.policy_logits(shipped_model().stored(), turns, values)
    logits[np.arange(SHORTLIST) >= steps["count"][:, None]] = -torch.inf
    return logits.log_softmax(1)


def test_weights_come_back_from_torch_as_they_went_in():
    for name, array in shipped_model().arrays().items():
        np.testing.assert_allclose(array, SHIPPED[name], atol=1e-4, err_msg=name)


@torch.no_grad()
def test_torch_and_compiled_code_agree_on_games_of_both_pools(rollout):
    steps, _, features = rollout
    stored, rows = shipped_model().stored(), np.flatnonzero(steps["ends"] == 0)
    ring, promise = model.evaluate(stored, features, steps, rows)
    values = ring.numpy() + steps["goes_on"][rows] * (promise.numpy() + steps["rest"][rows])
    as_played = steps["values"][rows, steps["chosen"][rows]]
    assert as_played.std() > 1
    np.testing.assert_allclose(values, as_played, atol=0.05)  # the rows are rounded

    chosen = log_policy(steps)[np.arange(len(steps)), steps["chosen"].copy()]
    np.testing.assert_allclose(chosen, steps["log_probability"], atol=1e-3)


def test_moves_are_drawn_as_often_as_their_probabilities_say(rollout):
    steps = rollout[0]
    odds = log_policy(steps).exp().numpy()
    expected, spread = odds.max(axis=1).sum(), np.sqrt((odds * (1 - odds)).max(axis=1).sum())
    assert len(steps) - expected > 6 * spread
    assert abs((odds.argmax(axis=1) == steps["chosen"]).sum() - expected) < 4 * spread


def test_the_gradient_of_the_bags_is_torchs_own(rollout):
    steps = rollout[0]
    picked, inputs = np.arange(0, len(steps), 29), steps["inputs"]
    table = torch.randn(int(inputs["rows"].max()) + 1, 64, requires_grad=True)
    factors = torch.randn(len(picked), 3 * 64)

    def by_torch(index):
        rows, starts = inputs["rows"][index].astype(int), inputs["starts"][index]
        bags = [table[rows[starts[bag] : starts[bag + 1]]].sum(0).relu() for bag in range(BAGS)]
        return torch.cat([sum(bags[:-2]), *bags[-2:]])

    ours = model.PooledBags.apply(table, steps, picked)
    theirs = torch.stack([by_torch(index) for index in picked])
    torch.testing.assert_close(ours, theirs)
    gradients = (torch.autograd.grad((each * factors).sum(), table)[0] for each in (ours, theirs))
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


def test_targets_follow_each_seats_own_bells_and_pay_back_exploring():
    steps = STEP.zeros(5)
    steps["seat"] = 0, 0, 1, 0, 0
    steps["settles"] = 0, 1, 1, 0, 1
    steps["chance"] = 0.5, 0.6, 0.3, 0.7, 0.8
    steps["expected"] = 0.5
    steps["regret"] = 0, 0, 0.04, 0.1, 0
    targets, advantages = targets_and_advantages(steps, np.array([[0.5, 0.5]]), 0.25, 1.0)
    later = 0.25 * 0.5 + 0.75 * 0.8 + 0.1 - 0.04
    np.testing.assert_allclose(targets, [0.6, later, 0.5 - 0.1, 0.8, 0.5], atol=1e-6)
    np.testing.assert_allclose(advantages, [0.1, 0.1, -0.2, 0.3, 0.3], atol=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_senseless_cards_and_long_games_fit_the_records(tiny_run, seed):
    options = load_checkpoint(tiny_run).options
    options = options.model_copy(update={"decks": ["random", "random"]})
    steps, scores, _ = played(options, wild_pool(seed), 4)
    assert (scores.sum(axis=1) == 1).all()
    assert {*steps["game"]} == {0, 1, 2, 3}
    assert steps["inputs"]["starts"].max() < MOST_ROWS
    assert np.isfinite(steps["values"]).all()


def test_a_full_buffer_grows_and_changes_no_game(tiny_run, rollout, monkeypatch):
    monkeypatch.setattr(collector, "_STEPS_A_GAME", 1)
    checkpoint = load_checkpoint(tiny_run)
    steps, scores, _ = played(checkpoint.options, checkpoint.pool, 40)
    assert (scores == rollout[1]).all()
    assert (steps["chance"] == rollout[0]["chance"]).all()


def test_a_run_logs_its_curves_and_exports_a_bot(tiny_run, tmp_path):
    log = EventAccumulator(str(tiny_run / "tensorboard")).Reload()
    for tag in ("loss/policy", "loss/value", "policy/sharpness", "league/score"):
        assert len(log.Scalars(tag)) == load_checkpoint(tiny_run).learner["updates"]
    assert len(log.Scalars("win_rate/greedy")) == 3
    run("-m", "ninelives_agents", "export", f"run_dir={tiny_run}", f"out={tmp_path}/policy")
    assert weights(tmp_path) == weights(tiny_run)
    with pytest.raises(ValueError, match="this is a run; its policy is"):
        load_bot(tiny_run)


def test_a_killed_run_resumes_to_the_same_weights(tiny_run, tmp_path):
    process = start("train.py", *TINY, f"run_dir={tmp_path}", "checkpoint_seconds=0")
    wait_for_checkpoints(tmp_path, 9, process)
    process.send_signal(signal.SIGKILL)
    process.communicate()
    assert 0 < load_checkpoint(tmp_path).learner["decisions"] < 6000
    run("train.py", f"resume={tmp_path}")
    assert weights(tmp_path) == weights(tiny_run)


def test_a_checkpoint_of_format_1_still_resumes(tmp_path):
    shutil.copy(ROOT / "tests/fixtures/lookahead_v1/checkpoint.pt", tmp_path)
    before = load_checkpoint(tmp_path).learner
    run("train.py", f"resume={tmp_path}", f"decisions={before['decisions'] + 1}")
    assert load_checkpoint(tmp_path).learner["updates"] == before["updates"] + 1


def test_a_short_run_from_random_weights_beats_greedy(tmp_path):
    short = "decisions=200_000", "ppo.games=128", "variation.cards=0", "eval.opponents=[]"
    run("train.py", "experiment=lookahead", *short, f"run_dir={tmp_path}")
    match = play_match(load_bot(tmp_path / "policy"), load_bot("greedy"), ninelives_env, 100, 0)
    assert match.summary()["interval"][0] > 0.55


def test_two_ranks_count_each_others_games(tiny_run, tmp_path):
    ranks = "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"
    run(*ranks, "--nproc-per-node=2", ROOT / "train.py", *TINY, "threads=1", f"run_dir={tmp_path}")
    alone, together = (load_checkpoint(each).learner["updates"] for each in (tiny_run, tmp_path))
    assert 0.35 < together / alone < 0.65
    load_bot(tmp_path / "policy")


@pytest.mark.parametrize("opponent", ["lookahead", "easy"])
def test_a_run_starts_from_a_bot_and_faces_one_of_either_kind(tmp_path, opponent):
    roles = "init=lookahead", f"opponent={opponent}", "decisions=600", "variation.cards=0"
    run("train.py", *TINY, *roles, f"run_dir={tmp_path}")
    run("train.py", f"resume={tmp_path}", "decisions=1500")
    manifest, trained = read_weights(tmp_path / "policy")
    assert 0 < np.abs(trained["from_lanes"] - SHIPPED["from_lanes"]).max() < 0.05
    assert manifest.whole_cost()["decisions"] > 1_000_000
    points = json.loads((tmp_path / "curve.json").read_text())["points"]
    assert list(points[-1]["scores"]) == ["greedy", opponent]


def test_exploit_trains_one_of_its_own_kind(tiny_run, tmp_path):
    tiny = [f"+train.{word}" for word in TINY if not word.startswith(("exp", "decisions"))]
    words = f"agent={tiny_run}/policy", "games=8", "exploit=scratch", "attackers=[]"
    results = evaluated(tmp_path, *words, *tiny)
    (entry,) = results["exploiters"]
    assert entry["decisions"] >= entry["target_decisions"] // 4
    assert read_weights(tmp_path / "exploiters/scratch/policy")[0].training["options"]["opponent"]


def test_it_can_teach_an_onnx_policy(tmp_path):
    coached = *TINY_RUN, "decisions=512", "coach.weight=1"
    for name, teacher in ("scripted", "null"), ("taught", "lookahead"):
        run("train.py", *coached, f"coach.teacher={teacher}", f"run_dir={tmp_path}/{name}")
    assert weights(tmp_path / "taught") != weights(tmp_path / "scripted")


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ([*TINY, "init=easy"], "not a look-ahead policy"),
        ([*TINY, "game=ninetales", "variation.cards=0"], "9Tales has no look-ahead"),
        ([*TINY, "model.blocks=2"], "model: this is for method=plain"),
        ([*TINY, "games_on=cuda"], "games_on: this is for method=plain"),
        ([*TINY, "ppo.minibatches=50"], "ppo.minibatches: too many"),
        ([*TINY_RUN, "init=lookahead"], "give experiment=lookahead"),
        ([*TINY_RUN, "coach.weight=1", "coach.teacher=easy"], "coach.teacher: 'easy' is not"),
    ],
)
def test_a_bad_option_is_named_and_starts_no_run(tmp_path, overrides, message):
    assert message in run("train.py", *overrides, f"run_dir={tmp_path}", fails=True)
    assert not (tmp_path / "checkpoint.pt").exists()
