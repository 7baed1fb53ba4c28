"""Two `torchrun` nodes, which meet by a real rendezvous on loopback."""

import os
import signal
import socket
from pathlib import Path

import pytest

from commands import ROOT, TINY_RUN, start, wait_for_checkpoints
from ninelives_agents.training.checkpoint import load_checkpoint

PLAIN = *TINY_RUN, "threads=1", "variation.cards=0", "eval.opponents=[]"
LOOKAHEAD = *(word for word in PLAIN if not word.startswith("model.")), "experiment=lookahead"


@pytest.fixture
def two_nodes(monkeypatch):
    """Starts a node for each list of overrides. The first holds the rendezvous."""
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    nodes = []

    def start_nodes(*overrides):
        with socket.create_server(("127.0.0.1", 0)) as free:
            endpoint = f"--rdzv-endpoint=127.0.0.1:{free.getsockname()[1]}"
        meeting = "--nnodes=2", "--rdzv-backend=c10d", endpoint, "--local-addr=127.0.0.1"
        warm = "--start-method=fork", "--run-path", ROOT / "train.py"
        for is_host, own in zip((1, 0), overrides, strict=True):
            role = f"--rdzv-conf=is_host={is_host}"
            nodes.append(start("-m", "torch.distributed.run", *meeting, role, *warm, *own))
        return nodes[-2:]

    yield start_nodes
    for node in nodes:
        if node.poll() is None:
            lose(node)


def lose(node, how=signal.SIGKILL):
    ranks = Path(f"/proc/{node.pid}/task/{node.pid}/children").read_text().split()
    for process in (node.pid, *map(int, ranks)):
        os.kill(process, how)


@pytest.mark.parametrize(
    ("method", "lost"), [(PLAIN, 1), (LOOKAHEAD, 0)], ids=["plain", "lookahead"]
)
def test_losing_a_node_stops_the_other_and_the_run_resumes(two_nodes, tmp_path, method, lost):
    endless = *method, "decisions=1_000_000_000", "checkpoint_seconds=0", f"run_dir={tmp_path}"
    nodes = two_nodes(endless, endless)
    wait_for_checkpoints(tmp_path, 3, nodes[0])
    lose(nodes.pop(lost))
    output = nodes[0].communicate(timeout=200)[0]
    assert nodes[0].returncode != 0
    assert "error: another rank has stopped" in output, output

    before = load_checkpoint(tmp_path).learner
    again = f"resume={tmp_path}", f"decisions={before['decisions'] + 1}"
    for node in two_nodes(again, again):
        output = node.communicate(timeout=200)[0]
        assert node.returncode == 0, output
    assert load_checkpoint(tmp_path).learner["updates"] == before["updates"] + 1 > 2
    assert (tmp_path / "policy/weights.safetensors").exists()


def test_nodes_that_would_start_apart_are_refused(two_nodes, tmp_path):
    run = *PLAIN, f"run_dir={tmp_path}"
    for node in two_nodes(run, (*run, "seed=1")):
        assert "error: seed: ranks 0 and 1 differ" in node.communicate(timeout=200)[0]
    assert not (tmp_path / "checkpoint.pt").exists()
