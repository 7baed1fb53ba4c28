"""Saved configs, sweeps that resume, and `ninelives compare`."""

import json
import shutil
import signal

import numpy as np
import pytest
import yaml
from safetensors.torch import save_file

from commands import ROOT, TINY_RUN, run, start, wait_for_checkpoints, wait_until
from ninelives_agents.evaluation.comparing.cross_play import compare
from ninelives_agents.evaluation.comparing.report import comparison_page
from ninelives_agents.evaluation.comparing.runs import grouped, read_runs
from ninelives_agents.evaluation.comparing.seeds import mean_curve, over_seeds
from ninelives_agents.training.checkpoint import load_checkpoint
from ninelives_env import Batch

FIXTURES = ROOT / "tests/fixtures"
SHORT = [*TINY_RUN, "threads=1", "decisions=1024", "eval.opponents=[random]", "eval.every=512"]


def weights(run_dir):
    return [w.tolist() for w in load_checkpoint(run_dir).learner["average"].values()]


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    """Killed in its first job, and resumed as a whole."""
    home = tmp_path_factory.mktemp("sweep")
    process = start(str(ROOT / "train.py"), *SHORT, "-m", "seed=1,2", cwd=home)
    wait_until(lambda: process.poll() is not None or any(home.glob("multirun/*/*/0")))
    (first,) = home.glob("multirun/*/*/0")
    wait_for_checkpoints(first, 1, process)
    process.send_signal(signal.SIGKILL)
    folder = first.parent
    assert f"resume={folder}\n" in process.communicate()[0]
    assert not (folder / "1/checkpoint.pt").exists()
    run("train.py", f"resume={folder}")
    return folder


def test_a_resumed_sweep_also_runs_the_jobs_that_never_began(sweep):
    first, second = (load_checkpoint(sweep / job).options for job in "01")
    assert (first.seed, second) == (1, first.model_copy(update={"seed": 2}))
    assert len(list(sweep.glob("*/policy/policy.onnx"))) == 2


def test_a_sweep_refuses_another_sweeps_folder_and_changes_nothing(sweep, tmp_path):
    swept = "-m", "seed=5,6,7", f"run_dir={sweep}", f"hydra.sweep.dir={tmp_path}"
    assert f"use resume={sweep}," in run("train.py", *swept, fails=True)
    assert not (sweep / "2").exists()


def test_a_saved_config_gives_the_same_run_by_hydras_own_flags(sweep, tmp_path):
    run("train.py", f"--config-path={sweep}/0", "--config-name=config", f"run_dir={tmp_path}")
    assert weights(tmp_path) == weights(sweep / "0")


def test_a_released_config_runs_with_the_changes_that_are_typed(tmp_path):
    stored = FIXTURES / "config_v1.yaml"
    run("train.py", f"config={stored}", "seed=0", "eval.opponents=[]", f"run_dir={tmp_path}")
    expected, found = yaml.safe_load(stored.read_text()), load_checkpoint(tmp_path).options
    assert (expected["seed"], found.seed, found.decisions) == (3, 0, expected["decisions"])
    assert found.ppo.model_dump().items() >= expected["ppo"].items()
    assert found.model.model_dump().items() >= expected["model"].items()


def test_a_job_that_never_began_still_takes_the_shape_of_its_init(sweep, tmp_path):
    unshaped = [option for option in SHORT if not option.startswith("model")]
    swept = "-m", f"init={tmp_path}/absent,{sweep}/0/policy", f"hydra.sweep.dir={tmp_path}"
    run("train.py", *unshaped, *swept, "decisions=256", "eval.opponents=[]", fails=True)
    run("train.py", f"resume={tmp_path}/1")
    assert load_checkpoint(tmp_path / "1").options.model.card_width == 8


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"model": {"network": "planted:Class", "network_args": {}}}, "not imported unasked"),
        ({"hooks": "planted:Class"}, "not imported unasked"),
        ({"opponent": "planted:Class"}, "not imported unasked"),
        ({"seed": "many"}, "config.yaml: seed: "),
    ],
)
def test_a_bad_config_is_refused_and_none_of_its_code_runs(tmp_path, change, message):
    (tmp_path / "planted.py").write_text("open('ran', 'w')")
    config = yaml.safe_load((FIXTURES / "config_v1.yaml").read_text())
    (tmp_path / "config.yaml").write_text(yaml.safe_dump(config | change))
    assert message in run(str(ROOT / "train.py"), "config=.", cwd=tmp_path, fails=True)
    assert not (tmp_path / "ran").exists()


def test_seeds_make_one_group_and_each_run_meets_every_snapshot(sweep, tmp_path):
    arguments = sweep, sweep / "1", "games=2", "snapshots=1", f"out={tmp_path}"
    run("-m", "ninelives_agents", "compare", *map(str, arguments))
    found = json.loads((tmp_path / "compare.json").read_text())
    (group,) = found["groups"]
    assert (group["seeds"], len(found["matches"])) == ([1, 2], 1 + 2 * 3)
    assert f"{sweep}/1 at 512" in [rating["bot"] for rating in found["ratings"]["bots"]]
    curves = [json.loads((sweep / job / "curve.json").read_text())["points"] for job in "01"]
    means = np.mean([[point["scores"]["random"] for point in c] for c in curves], axis=0).tolist()
    assert [point["mean"] for point in group["curves"]["random"]["decisions"]] == means
    assert (tmp_path / "report.html").read_text().count("Against random, in each run") >= 2
    assert json.loads((FIXTURES / "compare_v1.json").read_text()).keys() <= found.keys()


def test_runs_of_the_two_methods_make_two_groups_and_meet(sweep):
    runs = read_runs([FIXTURES / "lookahead_v1", sweep / "0"])
    assert [label.split()[0] for label in grouped(runs)] == ["method=lookahead", "method=plain"]
    assert len(compare(runs, games=2, snapshots=0, seed=0)["matches"]) == 3


def test_a_snapshot_plays_with_its_own_weights(sweep, tmp_path):
    (found,) = read_runs([shutil.copytree(sweep / "0", tmp_path / "run")])
    cards, path = found.checkpoint.pool, found.snapshots(1)[512]
    save_file({name: 0 * w for name, w in found.checkpoint.learner["average"].items()}, path)
    batch = Batch(50, seed=0, cards=cards)
    asked, first_legal = (batch.observation, batch.action_mask), batch.action_mask.argmax(axis=1)
    assert (found.bot(cards, 0, path).act(*asked) == first_legal).all()
    assert (found.bot(cards, 0).act(*asked) != first_legal).any()
    path.write_text("damaged")
    with pytest.raises(ValueError, match=r"512\.safetensors: damaged"):
        found.bot(cards, 0, path)


def test_9tales_is_compared_but_not_with_nine_lives(sweep, tmp_path):
    tales = [option for option in SHORT if not option.startswith("variation")]
    tales += ["game=ninetales", "decisions=256", "eval.opponents=[]"]
    run("train.py", *tales, f"run_dir={tmp_path}")
    assert len(compare(read_runs([tmp_path]), games=2, snapshots=0, seed=0)["matches"]) == 1
    with pytest.raises(ValueError, match="is a run of ninetales"):
        read_runs([sweep, tmp_path])


def test_the_interval_over_seeds_is_students():
    assert over_seeds([1, 2, 3])["interval"] == pytest.approx([2 - 2.4841, 2 + 2.4841], abs=1e-4)
    assert over_seeds([1]) == {"mean": 1, "interval": None}


def test_curves_are_averaged_only_where_every_seed_has_one():
    curve = mean_curve([[(0, 0), (10, 1)], [(0, 0), (4, 0.8), (20, 0.8)]])
    assert [(p["at"], p["mean"]) for p in curve] == [(0, 0), (4, pytest.approx(0.6)), (10, 0.9)]


def test_a_stored_comparison_still_opens():
    stored = json.loads((FIXTURES / "compare_v1.json").read_text())
    assert stored["groups"][0]["runs"][0] in comparison_page(stored).html()
