"""`torchrun` with two local ranks."""

import os
import signal

import torch

from commands import ROOT, TINY_RUN, run, start, wait_for_checkpoints
from ninelives_agents.training.checkpoint import load_checkpoint

TORCHRUN = ("-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1")
TWO_RANKS = (*TORCHRUN, "--nproc-per-node=2")

# train.py, with each rank's process id and last weights left where the test can see them
WATCHED = """
import os, pathlib, torch
from ninelives_agents.training import command, learner

folder, rank = pathlib.Path(__file__).parent, os.environ["RANK"]
(folder / f"pid{rank}").write_text(str(os.getpid()))
state_dict = learner.Learner.state_dict

def watched(self):
    torch.save(self.network.state_dict(), folder / f"weights{rank}.pt")
    return state_dict(self)

learner.Learner.state_dict = watched
command.main()
"""


def watched_trainer(folder):
    (folder / "watched.py").write_text(WATCHED)
    return *TWO_RANKS, folder / "watched.py", *TINY_RUN, "threads=1", f"run_dir={folder}/run"


def test_ranks_play_their_own_games_and_keep_equal_weights(tmp_path):
    run(*watched_trainer(tmp_path), "decisions=5120")
    weights = [torch.load(tmp_path / f"weights{rank}.pt") for rank in (0, 1)]
    torch.testing.assert_close(*weights, rtol=0, atol=0)
    saved = load_checkpoint(tmp_path / "run").learner
    assert (saved["updates"], saved["decisions"]) == (10, 5120)
    assert not torch.equal(*(threads[0]["games"]["games"] for threads in saved["collectors"]))
    assert len(list((tmp_path / "run" / "tensorboard").iterdir())) == 1
    assert (tmp_path / "run" / "policy" / "policy.onnx").exists()


def test_a_killed_rank_loses_no_checkpoint_and_the_run_resumes_with_other_ranks(tmp_path):
    run_dir = tmp_path / "run"
    process = start(*watched_trainer(tmp_path), "checkpoint_seconds=0", "decisions=10000000")
    wait_for_checkpoints(run_dir, 5, process)
    os.kill(int((tmp_path / "pid1").read_text()), signal.SIGKILL)
    process.communicate(timeout=120)
    assert process.returncode != 0
    decisions = load_checkpoint(run_dir).learner["decisions"]
    assert decisions >= 4 * 512
    for launcher, ranks in (((), 1), (TWO_RANKS, 2)):
        decisions += 512
        run(*launcher, ROOT / "train.py", f"resume={run_dir}", f"decisions={decisions}")
        saved = load_checkpoint(run_dir).learner
        assert (saved["decisions"], len(saved["collectors"])) == (decisions, ranks)
