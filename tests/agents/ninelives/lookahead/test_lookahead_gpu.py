"""The look-ahead method as it trains on a GPU, on a stand-in."""

import numpy as np
import pytest
import torch

from ninelives_agents.ninelives.lookahead.training import learner as learner_module
from ninelives_agents.ninelives.lookahead.training.method import LOOKAHEAD
from ninelives_agents.ninelives.lookahead.training.team import Team
from ninelives_agents.ninelives.lookahead.training.update import collect, gradient
from ninelives_agents.training.schedule import Rates
from stand_in_gpu import gpu_learner, stand_in_gpu

RATES = Rates(*torch.tensor([0.01, 0.1, 0.0]))


@pytest.fixture(autouse=True)
def _gpu(monkeypatch):
    stand_in_gpu(monkeypatch)


def learner_with(*overrides):
    return gpu_learner("method=lookahead", "init=lookahead", *overrides)


def test_the_gpus_gradient_is_the_cpus():
    learner = learner_with()
    (team,) = learner.collectors
    on_gpu, on_cpu = (collect(learner, each).minibatch(0, 1) for each in (team, *team.members))
    assert (type(on_gpu.valued), type(on_cpu.valued)) == (torch.Tensor, np.ndarray)
    got, wanted = (gradient(learner, batch, RATES) for batch in (on_gpu, on_cpu))
    torch.testing.assert_close(got, wanted, atol=1e-5, rtol=1e-4)


def test_the_gradient_takes_nothing_from_the_host():
    """Meta tensors hold no data, and mix with the CPU's no more than a GPU's do."""

    def moved(part):
        return {k: moved(v) for k, v in part.items()} if type(part) is dict else part.to("meta")

    learner = learner_with()
    batch = collect(learner, learner.collectors[0]).minibatch(0, 0)
    learner.network, learner.features = moved(learner.network), moved(learner.features)
    learner.optimiser.weights = list(learner.network.parameters())
    assert gradient(learner, type(batch)(*map(moved, batch)), RATES).is_meta


def test_the_games_of_all_cores_make_one_update(monkeypatch):
    monkeypatch.setattr("ninelives_agents.training.ranks.usable_cores", lambda: range(3))
    learner = learner_with("threads=null", "ppo.games=50", "league.share=0.2")
    metrics = LOOKAHEAD.ppo(learner).update()
    members = learner.collectors[0].members
    assert [member.steps["game"].max() + 1 for member in members] == [17, 17, 16]
    assert [member.league_record()[1] for member in members] == [10, 0, 0]
    assert learner.decisions == sum(member.decisions() for member in members)
    assert metrics["policy/kl"] < 0.01, "the steps of the threads were mixed up"
    assert len(Team(64, 50, 0.2, None).members) == 3


@pytest.mark.parametrize(
    ("opponent", "maker"), [("lookahead", "Player"), ("easy", "frozen_network_bot")]
)
def test_a_frozen_opponent_is_built_once_for_each_table(monkeypatch, opponent, maker):
    built, build = [], getattr(learner_module, maker)
    monkeypatch.setattr(learner_module, maker, lambda *given: built.append(1) or build(*given))
    learner = learner_with(f"opponent={opponent}")
    bots = [learner.rival(table.cards, seed) for seed in (1, 2) for table in learner.tables]
    assert len(built) == len(learner.tables) == 2
    draws = [bot.random.random() for bot in bots]
    assert draws == [np.random.default_rng(seed).random() for seed in (1, 1, 2, 2)]
