"""`train.py`, run as a user runs it."""

import json
import os
import shutil
import signal

import pytest
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from commands import ROOT, TINY_RUN, run, start, wait_for_checkpoints
from ninelives_agents.training.checkpoint import load_checkpoint
from ninelives_agents.training.run import sole_use_of


def weights(run_dir):
    return (run_dir / "policy" / "weights.safetensors").read_bytes()


def logged(run_dir, tag):
    return EventAccumulator(str(run_dir / "tensorboard")).Reload().Scalars(tag)


def test_tensorboard_has_the_curves(finished_run):
    for tag in ("loss/policy", "loss/value", "policy/entropy", "policy/kl"):
        assert len(logged(finished_run, tag)) == 20
    assert min(event.value for event in logged(finished_run, "speed/decisions_per_second")) > 0
    for opponent in ("random", "greedy"):
        steps = [event.step for event in logged(finished_run, f"win_rate/{opponent}")]
        assert steps == [0, 2048, 4096, 5120]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "kill -9"])
def test_a_stopped_run_resumes_to_the_same_weights(finished_run, tmp_path, stop):
    process = start("train.py", *TINY_RUN, f"run_dir={tmp_path}", "checkpoint_seconds=0")
    wait_for_checkpoints(tmp_path, 5, process)
    process.send_signal(stop)
    output, _ = process.communicate()
    assert (f"resume={tmp_path}" in output) == (stop == signal.SIGINT)
    assert 0 < load_checkpoint(tmp_path).learner["decisions"] < 5120
    assert not (tmp_path / "policy").exists()
    run("train.py", f"resume={tmp_path}", "checkpoint_seconds=30")
    assert weights(tmp_path) == weights(finished_run)
    assert [event.step for event in logged(tmp_path, "policy/kl")] == list(range(256, 5121, 256))


def test_another_seed_gives_other_weights(finished_run, tmp_path):
    run("train.py", *TINY_RUN, f"run_dir={tmp_path}", "seed=1")
    assert weights(tmp_path) != weights(finished_run)


def test_the_smoke_run_learns_and_its_policy_can_be_evaluated(tmp_path):
    run("train.py", "experiment=smoke", f"run_dir={tmp_path}", "seed=1")
    run(
        "evaluate.py", f"agent={tmp_path}/policy", "opponent=random", "games=200", f"out={tmp_path}"
    )
    assert json.loads((tmp_path / "results.json").read_text())["matches"][0]["interval"][0] > 0.75


def test_a_checkpoint_holds_its_cards_and_decks(tmp_path):
    cards, deck = tmp_path / "cards.yaml", tmp_path / "deck.txt"
    cards.write_text("{settings: {max_copies: 30}, cards: [{name: Nap, type: spell, cost: 1}]}")
    deck.write_text("class: moon\n15 Nap\n15 Fence Runner")
    files = [f"cards={cards}", f"decks=['{deck}', yard]"]
    run("train.py", *TINY_RUN, *files, "decisions=256", f"run_dir={tmp_path}/run")
    cards.unlink()
    deck.unlink()
    run("train.py", f"resume={tmp_path}/run", "decisions=512")
    checkpoint = load_checkpoint(tmp_path / "run")
    assert ("Nap" in checkpoint.pool, checkpoint.learner["decisions"]) == (True, 512)


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("ppo.learning_rat=1", "learning_rat"),
        ("ppo.clip=-1", "ppo.clip: "),
        ("decisions=lots", "decisions: "),
        ("cards=absent.yaml", "absent.yaml: cannot be read"),
        ("eval.opponents=[gredy]", "nearest is 'greedy'"),
    ],
)
def test_a_bad_option_is_named_and_starts_no_run(tmp_path, override, message):
    assert message in run("train.py", *TINY_RUN, override, f"run_dir={tmp_path}", fails=True)
    assert not (tmp_path / "checkpoint.pt").exists()


def test_a_run_is_never_overwritten_or_changed_by_accident(finished_run):
    before = (finished_run / "checkpoint.pt").read_bytes()
    assert "holds a run" in run("train.py", *TINY_RUN, f"run_dir={finished_run}", fails=True)
    assert "seed: the run has 0" in run("train.py", f"resume={finished_run}", "seed=2", fails=True)
    with sole_use_of(finished_run):
        assert "another process" in run("train.py", f"resume={finished_run}", fails=True)
    assert (finished_run / "checkpoint.pt").read_bytes() == before


class RunsCode:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def test_a_bad_checkpoint_is_refused_and_runs_no_code(finished_run, tmp_path):
    path, good = tmp_path / "checkpoint.pt", (finished_run / "checkpoint.pt").read_bytes()
    with pytest.raises(ValueError, match="not a run's folder"):
        load_checkpoint(tmp_path)
    middle = len(good) // 2
    for damaged in (good[:middle], good[:middle] + b"\xff" * 999 + good[middle + 999 :]):
        path.write_bytes(damaged)
        with pytest.raises(ValueError, match="damaged"):
            load_checkpoint(tmp_path)
    torch.save({"format": 2}, path)
    with pytest.raises(ValueError, match="format 2"):
        load_checkpoint(tmp_path)
    torch.save(RunsCode(tmp_path / "ran"), path)
    with pytest.raises(ValueError, match="not a checkpoint"):
        load_checkpoint(tmp_path)
    assert not (tmp_path / "ran").exists()


def test_a_checkpoint_of_format_1_still_resumes(tmp_path):
    shutil.copy(ROOT / "tests/fixtures/run_v1/checkpoint.pt", tmp_path)
    before = load_checkpoint(tmp_path).learner["decisions"]
    run("train.py", f"resume={tmp_path}", f"decisions={before + 256}")
    assert load_checkpoint(tmp_path).learner["decisions"] == before + 256
