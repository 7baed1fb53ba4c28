"""The trainer's parts, each against a worked answer."""

from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from ninelives_agents.policy.network import PointerNetwork
from ninelives_agents.policy.options import ModelOptions
from ninelives_agents.training.advantages import lambda_returns
from ninelives_agents.training.league import League
from ninelives_agents.training.optimiser import orthogonalised
from ninelives_agents.training.options import LeagueOptions
from ninelives_agents.training.ppo import METRICS, Minibatch, ppo_loss
from ninelives_agents.training.rollout import Collector, sample
from ninelives_agents.training.schedule import Rates
from ninelives_env import LAYOUT, Batch, load_cards, move_to_action
from random_play import random_pool
from support import game_with


def network(seed=0, blocks=1):
    torch.manual_seed(seed)
    widths = dict.fromkeys(ModelOptions.model_fields, 12)
    depths = {"blocks": blocks, "card_layers": blocks, "gated": blocks > 0}
    made = PointerNetwork(LAYOUT, ModelOptions(**widths | depths))
    for weight in made.parameters():  # a new network is too near uniform to show a fault
        torch.nn.init.normal_(weight, std=0.25)
    return made


def inputs(cards=None):
    batch, seen = Batch(4, seed=0, cards=cards, yard_rules=None), []
    for _ in range(70):
        seen.append((batch.observation.copy(), batch.action_mask != 0))
        batch.step(batch.random_actions())
    observations, legal = (torch.from_numpy(np.concatenate(a)) for a in zip(*seen, strict=True))
    return observations, legal, torch.from_numpy(batch.cards.features)


def returns(seats, values, rewards, done, gae_lambda, discount=1.0):
    columns = (torch.tensor(column)[:, None] for column in (values, seats, rewards, done))
    return lambda_returns(*columns, gae_lambda, discount)[:, 0].tolist()


def test_returns_follow_each_seats_own_decisions():
    """Seat 0 moves twice, then seat 1, then seat 0 wins. The next game is left unfinished."""
    game = {
        "seats": [0, 0, 1, 0, 1, 0, 0],
        "values": [0.1, 0.2, -0.3, 0.6, 0.5, 0.2, 0.4],
        "rewards": [0, 0, 0, 1.0, 0, 0],
        "done": [False, False, False, True, False, False],
    }
    assert returns(**game, gae_lambda=1) == pytest.approx([1, 1, -1, 1, -0.4, 0.4])
    assert returns(**game, gae_lambda=0) == pytest.approx([0.2, 0.6, -1, 1, -0.4, 0.4])
    assert returns(**game, gae_lambda=0.5) == pytest.approx([0.5, 0.8, -1, 1, -0.4, 0.4])


def test_the_discount_counts_changes_of_seat_and_not_moves():
    game = [0, 0, 1, 0, 0, 1], [0.0] * 6, [0, 0, 0, 0, 1.0], [False] * 4 + [True]
    assert returns(*game, gae_lambda=1, discount=0.5) == [0.25, 0.25, -0.5, 1, 1]


def test_a_seat_that_loses_on_its_own_move_is_told_so():
    found = returns([0, 1, 0], [0.0, 0.0, 0.9], [0, 1.0], [False, True], gae_lambda=0.9)
    assert found == [1, -1]


def test_the_loss_is_clipped_only_where_a_change_would_pay():
    """Both moves became twice as likely. The first was good, and the second bad."""
    logits = torch.zeros(2, 2, requires_grad=True)
    batch = Minibatch(
        observations=None,
        legal=None,
        actions=torch.tensor([0, 0]),
        log_probabilities=torch.tensor([0.25, 0.25]).log(),
        returns=torch.tensor([1.0, -1.0]),
        advantages=torch.tensor([1.0, -1.0]),
    )
    options = SimpleNamespace(ppo=SimpleNamespace(clip=0.2, value_weight=2))
    rates = Rates(learning_rate=0, entropy_weight=0.1, coach_weight=0)
    loss, metrics = ppo_loss(logits, torch.tensor([0.5, 0.5]), batch, rates, options)
    assert {name: metrics[name].item() for name in METRICS} == pytest.approx(
        {
            "loss/policy": (-1.2 + 2) / 2,
            "loss/value": (0.5**2 + 1.5**2) / 2,
            "policy/entropy": np.log(2),
            "policy/kl": 1 - np.log(2),
            "policy/clip_fraction": 1,
        }
    )
    assert loss.item() == pytest.approx(0.4 + 2 * 1.25 - 0.1 * np.log(2))
    loss.backward()
    assert logits.grad.flatten().tolist() == pytest.approx([0, 0, 0.5, -0.5], abs=1e-6)


@pytest.mark.parametrize("form", ["dense", "packed"])
@pytest.mark.parametrize(("cards", "blocks"), [(None, 0), (random_pool(0), 2)], ids=str)
def test_the_networks_forms_agree_in_outputs_and_gradients(cards, blocks, form):
    net, (observations, legal, table) = network(blocks=blocks), inputs(cards)
    pull, results = torch.randn(legal.shape) * legal, []
    for forward in (net, net.packed if form == "packed" else partial(net, dense=True)):
        logits, values = forward(observations, legal, table)
        gradients = torch.autograd.grad((logits * pull).sum() + values.sum(), net.parameters())
        results.append([logits, values, *gradients])
    for sparse, dense in zip(*results, strict=True):
        assert dense.abs().max() > 0
        torch.testing.assert_close(
            sparse, dense, rtol=1e-3, atol=1e-4 * min(dense.abs().max().item(), 1e2)
        )


def test_moves_past_the_packed_forms_room_stay_legal_and_leave_the_others_alone(monkeypatch):
    net, (observations, legal, table) = network(), inputs()
    roomy, _ = net.packed(observations, legal, table)
    monkeypatch.setattr("ninelives_agents.policy.network._SPARE_MOVES", 0)
    monkeypatch.setattr("ninelives_agents.policy.network._MOVES_A_GAME", 2)
    cramped, _ = net.packed(observations, legal, table)
    assert torch.equal(cramped > -1e3, legal)
    torch.testing.assert_close(cramped[:20], roomy[:20])
    assert not torch.equal(cramped[-20:], roomy[-20:])


def test_the_network_knows_a_card_by_its_features_not_its_row(tmp_path):
    (tmp_path / "more.yaml").write_text("cards: [{name: Aardvark, type: spell, cost: 1}]")
    mine = {"hand": ["Hiss", "Sofa Ripper"], "lanes": ["Boiler Wisp"], "deck": ["Puddle"]}
    outputs, observations = [], []
    for cards in (load_cards(), load_cards(tmp_path / "more.yaml")):
        seen = game_with(mine, {"deck": []}, cards=cards).observe(0, "compact")
        observation, mask = (torch.from_numpy(array)[None] for array in seen.values())
        observations.append(observation)
        outputs.append(network()(observation, mask != 0, torch.from_numpy(cards.features)))
    assert not torch.equal(*observations)
    torch.testing.assert_close(*outputs)


@pytest.mark.parametrize(
    ("card", "keys", "excess"),
    [
        ("Weight of the Departed", {"wake": 7}, [3, 0]),
        ("Weight of the Departed", {"wake": 99}, [8, 0]),
        ("Damp Stalker", {"wake": 1}, [0, 3]),
        ("Pile On", {"lanes": ["Kitten"] * 3}, [1, 0]),
        ("Hiss", {"wake": 7}, [0, 0]),
    ],
)
def test_a_card_is_told_how_far_its_own_count_is_from_the_usual(card, keys, excess):
    cards = load_cards()
    seen = game_with({"hand": [card], **keys}, cards=cards).observe(0, "compact")["observation"]
    inputs = torch.from_numpy(seen)[None], torch.from_numpy(cards.features)
    found = network().counts.excess(*inputs, torch.tensor([[cards.row(card)]]))
    assert (3 * found).flatten().tolist() == pytest.approx(excess)


def test_a_mulligans_logit_is_the_sum_of_its_cards():
    observations, legal, table = inputs()
    logits, _ = network()(observations, legal, table)
    rows = logits[legal[:, move_to_action("mulligan")]]
    first, third, both = (rows[:, move_to_action(f"mulligan {n}")] for n in ("0", "2", "0 2"))
    assert len(rows) >= 8
    torch.testing.assert_close(first + third, both)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16, torch.float16])
@pytest.mark.parametrize("uniform", [0, 0.5, 1 - 2**-24])
def test_sampling_never_picks_a_masked_action(dtype, uniform):
    observations, legal, table = inputs()
    logits = network()(observations, legal, table)[0].detach().to(dtype)
    actions, log_probabilities = sample(logits, legal, torch.full((len(legal),), uniform))
    assert legal.gather(1, actions[:, None]).all()
    assert log_probabilities.isfinite().all()


def test_sampling_follows_the_probabilities():
    logits = torch.tensor([0.1, 1e-30, 0.6, 0.3]).log().expand(1000, 4)
    legal = torch.tensor([True, False, True, True]).expand(1000, 4)
    actions, _ = sample(logits, legal, (torch.arange(1000) + 0.5) / 1000)
    assert actions.bincount().tolist() == [100, 0, 600, 300]


def test_the_past_self_holds_one_seat_of_the_league_games_and_is_not_learnt_from():
    def last_legal_move(observation, legal, table):
        return torch.where(legal, 100.0 * torch.arange(legal.shape[1]), -1e4), None

    batch = Batch(8, seed=0, skip_forced=True)
    collector = Collector(batch, 20, 3, torch.from_numpy(batch.cards.features), seed=0)
    rollout = collector.collect(network(), last_legal_move)
    theirs = (rollout.seats[:-1] == 1) & (torch.arange(8) < 3)
    last = (rollout.legal * torch.arange(len(LAYOUT.moves))).argmax(2)
    assert torch.equal(rollout.learner_moved, ~theirs)
    assert torch.equal(rollout.actions[theirs], last[theirs])
    assert not torch.equal(rollout.actions[~theirs], last[~theirs])


def test_the_league_favours_and_keeps_the_selves_that_win():
    learner = torch.nn.Linear(1, 1, bias=False).requires_grad_(False)
    options = LeagueOptions(share=0.5, size=3, add_every=10, switch_every=1)
    learner.weight.fill_(0)
    league, met = League(learner, options, seed=0), []
    for update in range(1, 200):
        met.append(int(league.opponent.weight))
        league.record(points=90 if met[-1] == 10 else 20, games=100)
        learner.weight.fill_(update)
        league.advance(update, learner)
    assert len(league.state_dict()["members"]) == 3
    assert met[100:].count(10) > 70


@pytest.mark.parametrize("shape", [(8, 30), (30, 8)])
def test_muon_evens_out_singular_values_and_keeps_their_vectors(shape):
    matrix = torch.randn(shape, generator=torch.Generator().manual_seed(0))
    u, _, vt = torch.linalg.svd(matrix, full_matrices=False)
    (alone,), (stacked, _) = orthogonalised([matrix]), orthogonalised([matrix, torch.ones(40, 50)])
    torch.testing.assert_close(u.T @ alone @ vt.T, torch.eye(8), atol=0.35, rtol=0)
    torch.testing.assert_close(alone, stacked, atol=1e-4, rtol=0)
