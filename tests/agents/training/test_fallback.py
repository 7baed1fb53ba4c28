"""The check that a GPU run starts with, on a stand-in that is sound or has one fault."""

import pytest
import torch

from ninelives_agents.core.processes import Fault
from ninelives_agents.training import fallback
from ninelives_agents.training.fallback import checked_ranks, speedups_that_pass
from ninelives_agents.training.speedups import PLAIN, Speedups, speedups_asked
from stand_in_gpu import GPU, CrashingTrial, StandInGpu, StandInGraph, stand_in_gpu, trial_of

EVERYTHING = Speedups("auto", graphs=True, bf16=True, compile=True)


@pytest.fixture(autouse=True)
def _gpu(monkeypatch):
    stand_in_gpu(monkeypatch)


def tried(*overrides, **options):
    trial = trial_of(*overrides, **options)
    return trial.run(GPU, speedups_asked(trial.options, GPU))


@pytest.mark.parametrize(
    "overrides",
    [[], ["coach.weight=1", "coach.drills=0.2"], ["opponent=greedy"], ["method=lookahead"]],
    ids=str,
)
def test_a_sound_gpu_passes(overrides):
    assert tried(*overrides) is None


def test_a_resumed_run_is_tried_with_its_own_weights(finished_run):
    assert tried("init=gone", resumed=finished_run) is None
    assert "gone" in tried("init=gone")


def test_games_that_go_wrong_are_caught(monkeypatch):
    launch = StandInGpu.launch
    monkeypatch.setattr(StandInGpu, "launch", lambda gpu, k, n, *rest: launch(gpu, k, n - 1, *rest))
    with pytest.raises(Fault, match="the games' `observations` differ"):
        tried("graphs=false")


@pytest.mark.parametrize(("graph", "what"), [(0, "games'"), (1, "gradients"), (2, "steps")])
def test_any_graph_that_goes_stale_is_caught(monkeypatch, graph, what):
    replayed, replay = [], StandInGraph.replay

    def only_once(self):
        if self not in replayed:
            replayed.append(self)
        elif replayed.index(self) == graph:
            return
        replay(self)

    monkeypatch.setattr(StandInGraph, "replay", only_once)
    with pytest.raises(Fault, match=f"the {what}"):
        tried("bf16=false")


def test_half_precision_that_overflows_is_caught(monkeypatch):
    linear = torch.nn.functional.linear

    def overflowing(*inputs):
        result = linear(*inputs)
        return result * torch.inf if result.dtype == torch.bfloat16 else result

    monkeypatch.setattr(torch.nn.functional, "linear", overflowing)
    with pytest.raises(Fault, match="differ from the CPU's"):
        tried("graphs=false")


def test_only_what_fails_is_given_up(capsys):
    trials = []

    def fault_in(speedups):
        trials.append(speedups)
        return "no capture" if speedups.graphs and speedups.games_on != "cpu" else None

    assert speedups_that_pass(EVERYTHING, fault_in) == EVERYTHING._replace(graphs=False)
    assert len(trials) == len(set(trials))
    warning = "warning: graphs=true failed its check: no capture. Going on with graphs=false\n"
    assert capsys.readouterr().err == warning


def test_a_trial_that_crashes_takes_only_its_own_process(capsys):
    ranks = checked_ranks(trial_of("games_on=cpu", "bf16=false", kind=CrashingTrial))
    assert (ranks.device, ranks.speedups) == (GPU, PLAIN)
    assert "its process ended with signal 9. Going on with graphs=false" in capsys.readouterr().err


def test_a_gpu_that_fails_outright_is_left_unless_it_was_demanded(monkeypatch, capsys):
    monkeypatch.setattr(fallback, "speedups_that_pass", lambda *_: None)
    assert checked_ranks(trial_of()).device.type == "cpu"
    assert "the GPU does not work. Going on with device=cpu" in capsys.readouterr().err
    with pytest.raises(ValueError, match="device: the GPU does not work; device=auto"):
        checked_ranks(trial_of("device=cuda"))
    assert checked_ranks(trial_of("check_gpu=false")).device == GPU


def test_a_rank_leaves_its_gpu_if_another_has_none(monkeypatch, capsys):
    monkeypatch.setattr(fallback, "on_every_rank", lambda own: [own, False])
    assert checked_ranks(trial_of("check_gpu=false")).device.type == "cpu"
    assert "rank 1 has no GPU that works" in capsys.readouterr().err
