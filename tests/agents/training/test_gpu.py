"""The gradient as a GPU computes it, on a stand-in for a CUDA graph."""

from types import SimpleNamespace

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from ninelives_agents.policy.network import PointerNetwork
from ninelives_agents.policy.options import ModelOptions
from ninelives_agents.training.gpu import Graphed
from ninelives_agents.training.options import CoachOptions
from ninelives_agents.training.ppo import Minibatch, gradient
from ninelives_agents.training.schedule import Rates
from ninelives_env import LAYOUT, Batch


class StandInGraph(TorchDispatchMode):
    """Like a real one, it replays operations on the very tensors that it saw, and no Python."""

    def __init__(self):
        super().__init__()
        self.operations = []

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        result = operation(*args, **kwargs or {})
        assert torch.is_tensor(result) or operation.is_view, f"{operation} waits for the host"
        if not operation.is_view:
            self.operations.append((operation, args, kwargs or {}, result))
        return result

    @torch.no_grad()
    def replay(self):
        for operation, args, kwargs, result in self.operations:
            result.copy_(operation(*args, **kwargs))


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
    monkeypatch.setattr(torch.cuda, "CUDAGraph", StandInGraph)
    monkeypatch.setattr(torch.cuda, "graph", lambda graph, capture_error_mode: graph)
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
