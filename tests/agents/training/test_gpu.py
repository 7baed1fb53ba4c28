"""Training as a GPU does it, on a stand-in."""

import gc
import weakref
from types import SimpleNamespace

import pytest
import torch

from ninelives_agents.policy.network import PointerNetwork
from ninelives_agents.policy.options import ModelOptions
from ninelives_agents.training.gpu import PLAIN_CALLS, GpuCollector, Graphed
from ninelives_agents.training.options import CoachOptions
from ninelives_agents.training.ppo import PPO, Minibatch, gradient
from ninelives_agents.training.ranks import pick_device
from ninelives_agents.training.rollout import Collector
from ninelives_agents.training.schedule import Rates
from ninelives_env import LAYOUT, Batch
from stand_in_gpu import StandInGraph, gpu_learner, stand_in_gpu, stand_in_graphs


def random_minibatch(batch, coached):
    for _ in range(10):
        batch.step(batch.random_actions())
    minibatch = Minibatch(
        observations=torch.tensor(batch.observation),
        legal=torch.tensor(batch.action_mask != 0),
        actions=torch.tensor(batch.random_actions()),
        log_probabilities=-torch.rand(len(batch)),
        returns=torch.randn(len(batch)),
        advantages=torch.randn(len(batch)),
    )
    coaching = {"advice": torch.randn(minibatch.legal.shape), "drilled": minibatch.returns > 0}
    return minibatch._replace(**coaching) if coached else minibatch


@pytest.mark.parametrize("coached", [False, True])
def test_a_replayed_gradient_follows_its_minibatch_its_rates_and_the_weights(monkeypatch, coached):
    stand_in_graphs(monkeypatch)
    monkeypatch.setattr(torch.Tensor, "is_cpu", False, raising=False)  # or Numba would do some
    torch.manual_seed(0)
    shape = dict.fromkeys(ModelOptions.model_fields, 8) | {
        "blocks": 1,
        "card_layers": 1,
        "gated": True,
    }
    network = PointerNetwork(LAYOUT, ModelOptions(**shape))
    batch, calls = Batch(8, seed=0), []
    learner = SimpleNamespace(
        network=network.packed,
        hooks=[],
        card_table=torch.as_tensor(batch.cards.features),
        optimiser=SimpleNamespace(weights=list(network.parameters())),
        options=SimpleNamespace(
            ppo=SimpleNamespace(clip=0.2, value_weight=2),
            coach=CoachOptions(weight=1, regret=2, drills_only=True),
        ),
    )
    graphed = Graphed(lambda *inputs: calls.append(1) or gradient(learner, *inputs))
    for _ in range(6):
        inputs = random_minibatch(batch, coached), Rates(*torch.rand(3))
        torch.testing.assert_close(graphed(*inputs), gradient(learner, *inputs))
        with torch.no_grad():
            network.mix.weight += 0.1
    assert len(calls) == 3


def captured(function=lambda: torch.zeros(1)):
    graphed = Graphed(function)
    for _ in range(PLAIN_CALLS + 1):
        graphed()
    return graphed


def test_no_garbage_is_collected_during_a_capture(monkeypatch):
    stand_in_graphs(monkeypatch)
    collecting = []
    captured(lambda: collecting.append(gc.isenabled()))
    assert collecting == [True] * PLAIN_CALLS + [False]
    with pytest.raises(AssertionError, match="waits for the host"):
        captured(lambda: torch.zeros(1).item())
    assert gc.isenabled()


def test_live_graphs_never_share_a_stream_however_many_come_and_go(monkeypatch):
    stand_in_graphs(monkeypatch)
    streams = []

    def note_stream():
        if StandInGraph.capturing:
            streams.append(StandInGraph.capturing.stream)

    lasting = [captured(note_stream), captured(note_stream)]
    for _ in range(100):
        captured(note_stream)
    assert len(streams) == 102
    assert all(streams.count(stream) == 1 for stream in streams[: len(lasting)])


def test_a_replaced_collector_takes_its_graph_with_it_at_once(monkeypatch):
    stand_in_gpu(monkeypatch)
    graphs = weakref.WeakSet()
    monkeypatch.setattr(torch.cuda, "CUDAGraph", lambda: graphs.add(new := StandInGraph()) or new)
    learner = gpu_learner("games_on=cuda", "variation.renew_every=1")
    for _ in range(PLAIN_CALLS + 1):
        learner.collectors[0].collect(learner.network, learner.league.opponent)
    assert len(graphs) == 1
    gc.disable()
    try:
        learner.finish_update()
        assert len(graphs) == 0
    finally:
        gc.enable()


def test_the_place_of_the_games_is_timed_once(monkeypatch):
    stand_in_gpu(monkeypatch)
    offered = []

    def the_gpu_wins(collectors, *networks):
        offered.append([type(each) for each in collectors])
        return collectors[-1]

    monkeypatch.setattr("ninelives_agents.training.learner.fastest", the_gpu_wins)
    gpu_learner("games_on=auto", "variation.renew_every=1").finish_update()
    assert offered == [[Collector, GpuCollector], [GpuCollector]]


def test_a_game_with_no_gpu_batch_stays_on_the_cpu(monkeypatch):
    stand_in_gpu(monkeypatch)
    other = "game=ninetales", "variation.cards=0"
    assert type(gpu_learner(*other, "games_on=auto").collectors[0]) is Collector
    with pytest.raises(ValueError, match="games_on: 9Tales has no games that run on a GPU"):
        gpu_learner(*other, "games_on=cuda")


@pytest.mark.parametrize(
    ("switches", "capability", "graphs", "bf16"),
    [(["bf16=false"], 9, 3, False), (["graphs=false"], 9, 0, True), ([], 7, 3, False)],
)
def test_graphs_and_bf16_have_a_switch_each(monkeypatch, switches, capability, graphs, bf16):
    stand_in_gpu(monkeypatch, capability=(capability, 0))
    made, kinds = [], set()
    monkeypatch.setattr(torch.cuda, "CUDAGraph", lambda: made.append(1) or StandInGraph())
    learner = gpu_learner("games_on=cuda", *switches)
    learner.network.mix.register_forward_hook(lambda layer, given, out: kinds.add(out.dtype))
    ppo = PPO(learner)
    for _ in range(PLAIN_CALLS + 1):
        ppo.update()
    assert (len(made), kinds) == (graphs, {torch.bfloat16 if bf16 else torch.float32})


def test_more_ranks_than_gpus_is_said_plainly(monkeypatch, capsys):
    stand_in_gpu(monkeypatch, count=2)
    monkeypatch.setenv("LOCAL_RANK", "1")
    monkeypatch.setenv("LOCAL_WORLD_SIZE", "2")
    assert pick_device("auto") == torch.device("cuda", 1)
    monkeypatch.setenv("LOCAL_WORLD_SIZE", "3")
    with pytest.raises(ValueError, match="3 ranks needs a GPU, and torch finds 2; give torchrun"):
        pick_device("cuda")
    assert pick_device("auto") == torch.device("cpu")
    assert "Going on with device=cpu" in capsys.readouterr().err
