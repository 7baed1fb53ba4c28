"""`ninelives tiers` on a tiny run, its parts, the dial, and the shipped tiers."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import pytest
import torch
from hydra import compose, initialize_config_module
from omegaconf import OmegaConf
from scipy.special import expit

from commands import ROOT
from ninelives_agents import load_bot
from ninelives_agents.core.options import checked
from ninelives_agents.ninelives.judging.judge import ABSURDITIES
from ninelives_agents.policy.manifest import read_checked, read_manifest
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.policy.tiers_manifest import TIERS, TIERS_FILE, read_tiers
from ninelives_agents.tiers import pipeline, teaching
from ninelives_agents.tiers.arena import Arena
from ninelives_agents.tiers.cache import taught
from ninelives_agents.tiers.checks import run_checks, unportable_parts
from ninelives_agents.tiers.fitting import best_policy, fit_weakness
from ninelives_agents.tiers.installing import WORK_FOLDER, replacing_tiers
from ninelives_agents.tiers.options import TiersOptions
from ninelives_agents.training.checkpoint import load_checkpoint
from ninelives_env import Batch, load_cards

SHIPPED = ROOT / "checkpoints"
RUN = ROOT / "tests/fixtures/run_v1"
TINY = [
    *("threads=1", "select_games=2", "fit_games=2", "least_blocks=0", "checks.games=4"),
    *(f"{c}.{k}" for c in ("finish", "weaken") for k in ("updates=2", "games=8", "minibatch=8")),
    *(f"checks.{name}=0" for name in ("least_gap", "against_random", "against_source")),
    *("checks.wins_taken=0", "checks.gap_spread=1", "checks.class_lead=-1.01"),
    *("checks.absurd_rate=100", "checks.dial_elo=10000"),
]


def options_of(*overrides):
    with initialize_config_module("ninelives_agents.configs", version_base="1.3"):
        config = compose("tiers", [f"run_dir={RUN}", "out=unused", *overrides])
    return checked(TiersOptions, OmegaConf.to_container(config))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def fill(folder, text):
    for name in TIERS:
        (folder / name).mkdir()
        (folder / name / "manifest.json").write_text(text)
    (folder / TIERS_FILE).write_text(text)


def test_a_run_becomes_tiers_for_patched_cards(tmp_path, monkeypatch, capsys):
    patch, out = tmp_path / "patch.yaml", tmp_path / "out"
    card = "{name: Tier Cat, type: minion, cost: 1, attack: 1, health: 2}"
    patch.write_text(f"settings: {{max_turns: 4}}\ncards: [{card}]")
    shutil.copytree(RUN / "policy", out / "mine")
    fill(out, "old")
    kept, cards = contents(out / "mine"), load_cards(patch)
    monkeypatch.setattr("ninelives_agents.tiers.fitting._HALVINGS", 1)
    monkeypatch.setattr("ninelives_agents.tiers.fitting._CLOSE_ROUNDS", 1)
    monkeypatch.setattr("ninelives_agents.tiers.measuring._TIMED_ROUNDS", 1)
    monkeypatch.setattr(teaching, "_WARM_UP_MOVES", 4)
    made = pipeline.make_tiers(options_of(*TINY, f"out={out}", f"cards={patch}"))

    assert sorted(path.name for path in out.iterdir()) == sorted([*TIERS, TIERS_FILE, "mine"])
    assert contents(out / "mine") == kept
    assert read_tiers(out) == made
    assert made.cards_hash == cards.hash != made.training["cards_hash"]
    assert str(tmp_path) not in (out / TIERS_FILE).read_text()
    assert (made.tiers[-1].weakness, len(made.dial)) == (0, 4)
    for tier in made.tiers:
        manifest = load_bot(out / tier.name, cards=cards).manifest
        assert (manifest.sha256, manifest.takes_winning_blow) == (tier.sha256, True)
        assert tier.conduct["turns"] > 0
    assert "expert" in capsys.readouterr().out

    before = contents(out)

    def fill_and_judge_strictly(folder, options, checkpoint):
        fill(folder, "new")
        return made.model_copy(update={"checks": run_checks(made, out, options.checks)})

    monkeypatch.setattr(pipeline, "_fill", fill_and_judge_strictly)
    with pytest.raises(ValueError, match=r"(?s)is unchanged.*least_gap of easy v beginner"):
        pipeline.make_tiers(options_of(f"out={out}"))
    assert contents(out) == before


def test_teaching_cuts_absurd_moves_and_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(teaching, "_LEAST_SHARE", 1)
    monkeypatch.setattr(teaching, "_WARM_UP_MOVES", 12)
    checkpoint = load_checkpoint(RUN)
    arena = Arena("ninelives", load_cards(), seed=0, threads=2)
    _, source = best_policy(checkpoint, RUN, arena, 2)
    sizes = "updates=30", "games=64", "minibatch=128", "learning_rate=0.04"
    course = teaching.Course(options_of(*(f"finish.{s}" for s in sizes)).finish, arena.pool, 0, 2)
    (finished,), _ = taught(teaching.finish, source, course, tmp_path)
    conduct = arena.meet("test", arena.maker(finished), arena.maker(source), 60, True).conduct
    after, before = (sum(side[kind] for kind in ABSURDITIES) / side["turns"] for side in conduct)
    assert after < before / 2

    def finish(*_):
        raise LookupError

    (again,), _ = taught(finish, source, course, tmp_path)
    assert all(torch.equal(again.weights[name], w) for name, w in finished.weights.items())
    with pytest.raises(LookupError):
        taught(finish, source, replace(course, seed=1), tmp_path)


def test_a_deepened_policy_plays_as_it_did():
    policy, batch = StoredPolicy.read("default", "ninelives"), Batch(16, seed=0)
    for _ in range(20):
        batch.step(batch.random_actions())
    inputs = [
        *map(torch.as_tensor, (batch.observation, batch.action_mask > 0, batch.cards.features))
    ]
    deeper = teaching.deepened(policy, policy.model.blocks + 1).network()
    assert len(deeper.depth.blocks) == policy.model.blocks + 1
    torch.testing.assert_close(deeper(*inputs), policy.network()(*inputs))


def test_a_snapshot_is_chosen_only_if_it_is_stronger(tmp_path):
    checkpoint = load_checkpoint(RUN)
    trained = StoredPolicy.read("default", "ninelives")
    backwards = trained.weights | {"score.weight": -trained.weights["score.weight"]}
    options = checkpoint.options.model_copy(update={"model": trained.model})
    (tmp_path / "snapshots").mkdir()
    snapshot = shutil.copy(
        SHIPPED / "default/weights.safetensors", tmp_path / "snapshots/8.safetensors"
    )
    arena = Arena("ninelives", load_cards(), seed=0, threads=1)

    def chosen(last):
        run = type(checkpoint)(options, arena.pool, {"average": last})
        return best_policy(run, tmp_path, arena, 20)[0]

    assert (chosen(backwards), chosen(trained.weights)) == ("snapshot 8", "last")
    snapshot.write_bytes(b"cut short")
    with pytest.raises(ValueError, match=r"8\.safetensors: damaged"):
        chosen(backwards)


@pytest.mark.parametrize("logits", [lambda w: 4 * w, lambda w: 5 * w**4, lambda w: 2 * w**0.7])
def test_fitting_finds_the_gap_on_a_noisy_curve(logits):
    random = np.random.default_rng(0)

    def score(weakness, games):
        return random.binomial(games, expit(logits(weakness))) / games

    gaps = [expit(logits(fit_weakness(score, 0, 0.66, 6000))) for _ in range(40)]
    assert np.abs(np.array(gaps) - 0.66).mean() < 0.009


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("renames", range(13))
def test_a_swap_that_is_cut_short_is_undone(tmp_path, monkeypatch, renames, killed):
    fill(tmp_path, "old")
    before, rename, done = contents(tmp_path), Path.rename, []

    def failing(path, target):
        done.append(path)
        if len(done) == renames + 1 or (killed and len(done) > renames):
            raise OSError("cut short")
        return rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", failing)
        with pytest.raises(OSError, match="cut short"), replacing_tiers(tmp_path) as folder:
            fill(folder, "new")
    if killed:
        with pytest.raises(LookupError), replacing_tiers(tmp_path):
            raise LookupError
    assert contents(tmp_path) == before


def test_out_is_refused_if_it_is_in_use_or_holds_something_else(tmp_path):
    with replacing_tiers(tmp_path) as folder:
        with pytest.raises(ValueError, match="another process"), replacing_tiers(tmp_path):
            pass
        fill(folder, "new")
    assert not (tmp_path / WORK_FOLDER).exists()
    (tmp_path / "easy/manifest.json").rename(tmp_path / "easy/notes.txt")
    with pytest.raises(ValueError, match="easy is not an exported"), replacing_tiers(tmp_path):
        pass


def test_an_operator_outside_the_subset_is_found(tmp_path):
    model = onnx.load(RUN / "policy/policy.onnx")
    model.graph.node[0].op_type, model.opset_import[0].version = "Loop", 17
    onnx.save(model, tmp_path / "policy.onnx")
    assert unportable_parts(tmp_path / "policy.onnx") == ["opset 17", "Loop"]


def test_a_stored_manifest_opens_and_a_bad_one_says_why(tmp_path):
    text = (ROOT / "tests/fixtures/tiers_v1.json").read_text()
    (tmp_path / TIERS_FILE).write_text(text)
    assert tuple(tier.name for tier in read_tiers(tmp_path).tiers) == TIERS
    for content, message in [
        (text[:99], "not valid JSON"),
        (json.dumps(json.loads(text) | {"format": 2}), "upgrade"),
        (json.dumps(json.loads(text) | {"tiers": []}), "two or more"),
        (text.replace('"beginner"', '"../beginner"'), "name"),
    ]:
        (tmp_path / TIERS_FILE).write_text(content)
        with pytest.raises(ValueError, match=f"tiers.json: .*{message}"):
            load_bot(tmp_path, rating=0)


def test_the_shipped_tiers_are_those_that_were_checked():
    tiers = read_tiers(SHIPPED)
    assert tiers.cards_hash == load_cards().hash
    limits = options_of().checks
    assert [check for check in run_checks(tiers, SHIPPED, limits) if not check.passed] == []
    assert sum(path.stat().st_size for path in SHIPPED.rglob("*")) < 25_000_000
    for tier in tiers.tiers:
        manifest = read_manifest(SHIPPED / tier.name, "ninelives")
        files = {name: read_checked(SHIPPED / tier.name, name, manifest) for name in tier.sha256}
        assert (manifest.sha256, len(files["policy.onnx"])) == (tier.sha256, tier.model_bytes)


def test_the_shipped_dial_shares_moves_between_two_tiers():
    easy, medium = read_tiers(SHIPPED).tiers[1:3]
    batch = Batch(400, seed=0, skip_forced=True)
    for _ in range(25):
        batch.step(batch.random_actions())
    seen = batch.observation, batch.action_mask
    lower, upper = (load_bot(tier.name).act(*seen) for tier in (easy, medium))
    dial = load_bot(f"dial@rating={easy.elo + 0.8 * (medium.elo - easy.elo)}")
    actions = dial.act(*seen)
    assert ((actions == lower) | (actions == upper)).all()
    assert 0.65 < (actions == upper)[lower != upper].mean() < 0.95
    dial.rating = easy.elo
    assert (dial.act(*seen) == lower).all()
    for rating in (None, "high", True, float("nan"), dial.lowest - 1, dial.highest + 1):
        with pytest.raises(ValueError, match="rating: expected a number from"):
            dial.rating = rating


def test_the_shipped_ratings_do_not_serve_for_another_policy(tmp_path):
    shutil.copy(SHIPPED / TIERS_FILE, tmp_path)
    for name in TIERS:
        (tmp_path / name).symlink_to(SHIPPED / "easy")
    with pytest.raises(ValueError, match=r"beginner: not the policy that tiers\.json rates"):
        load_bot(tmp_path, rating=0)
