"""The trainer's compiled CPU code, each part against the same in plain torch."""

import copy

import pytest
import torch
from torch import nn

from ninelives_agents.core.games import card_table_for, game_package, layout_of
from ninelives_agents.policy.network import MASKED, PointerNetwork
from ninelives_agents.policy.options import ModelOptions
from ninelives_agents.policy.sources import EverySource, ListedSources
from ninelives_agents.training import optimiser
from ninelives_agents.training.choices import log_probability_and_entropy, sample
from ninelives_agents.training.ranks import CPU, Ranks


def network_and_inputs(game="ninelives", version=1, depth=0):
    """Its widths are whole vectors of each size, with some columns left over."""
    torch.manual_seed(0)
    widths = dict.fromkeys(ModelOptions.model_fields, 32) | {"pointer_width": 83}
    options = ModelOptions(**widths | {"blocks": depth, "card_layers": depth, "gated": depth > 0})
    batch = game_package(game).Batch(40, seed=0, version=version)
    for _ in range(30):
        batch.step(batch.random_actions())
    arrays = batch.observation, batch.action_mask != 0, card_table_for(batch.cards, version)
    network = PointerNetwork(layout_of(game, version), options)
    nn.init.normal_(network.foresight.move_out.weight, std=0.01)
    return network, [*map(torch.tensor, arrays)]


@pytest.mark.parametrize("case", [("ninelives", 1, 0), ("ninelives", 2, 1), ("ninetales", 1, 1)])
def test_the_sparse_form_is_the_dense_one_at_any_width(case):
    network, inputs = network_and_inputs(*case)
    pull, results = torch.randn(inputs[1].shape), []
    for options in {"tables": network.card_tables(inputs[2])}, {"dense": True}:
        logits, values = network(*inputs, **options)
        loss = (logits * pull).sum() + values.sum()
        results.append([logits, values, *torch.autograd.grad(loss, network.parameters())])
    torch.testing.assert_close(*results, rtol=1e-3, atol=1e-4)


def test_the_readers_and_sources_agree_with_their_dense_forms_on_their_own():
    network, (observation, legal, _) = network_and_inputs()
    cards = torch.randn(200, 32).index_fill(0, torch.tensor(0), 0).requires_grad_()
    for reader in network.bags, network.places:
        torch.testing.assert_close(*(f(observation, cards) for f in (reader.sparse, reader.dense)))
    marks, reader = network._sources_in(observation, legal), network.pointers
    listed = ListedSources(*marks)
    totals = [
        listed.total(reader.listed(observation, cards, listed.picked)),
        EverySource(*marks).total(reader.dense(observation, cards)),
    ]
    results = [(total, *torch.autograd.grad(total.square().mean(), cards)) for total in totals]
    torch.testing.assert_close(*results)


def test_inputs_of_the_wrong_shape_never_reach_a_kernel():
    network, (observation, legal, table) = network_and_inputs()
    for wrong in observation[:, :100], observation[:3]:
        with pytest.raises(ValueError, match="observation: expected"):
            network(wrong, legal, table)
    with pytest.raises(ValueError, match="legal: expected"):
        network(observation, legal[:, :100], table)


def masked_logits():
    torch.manual_seed(0)
    legal = torch.rand(200, 30) < 0.2
    legal[:, 7] = True
    return (3 * torch.randn(legal.shape)).masked_fill(~legal, MASKED), legal


def test_the_kernel_samples_as_torch_does():
    (logits, legal), uniform = masked_logits(), torch.rand(200)
    got, wanted = sample(logits, legal, uniform), sample(logits.double(), legal, uniform)
    torch.testing.assert_close(got, wanted, check_dtype=False, rtol=1e-5, atol=1e-5)


def test_a_nan_samples_a_legal_move_and_shows_in_its_probability():
    logits, legal = masked_logits()
    logits[:, 7] = torch.nan
    actions, log_probabilities = sample(logits, legal, torch.rand(200))
    assert legal.gather(1, actions[:, None]).all()
    assert log_probabilities.isnan().all()


def test_log_probabilities_and_entropies_have_torchs_values_and_gradients():
    (logits, legal), pull, results = masked_logits(), torch.randn(2, 200), []
    actions, _ = sample(logits, legal, torch.rand(200))
    for given in logits.clone().requires_grad_(), logits.double().requires_grad_():
        both = torch.stack(log_probability_and_entropy(given, actions))
        results.append([both, *torch.autograd.grad((both * pull).sum(), given)])
    torch.testing.assert_close(*results, check_dtype=False, rtol=1e-4, atol=1e-5)


def test_muons_kernel_steps_as_torch_does_and_the_same_in_any_threads(monkeypatch):
    torch.manual_seed(0)
    network = nn.Sequential(nn.Linear(37, 20), nn.Linear(20, 20), nn.Linear(3, 64))
    networks = [copy.deepcopy(network) for _ in range(3)]
    steppers = [optimiser.Optimiser(networks[n], 0.1, Ranks(CPU, n + 1)) for n in range(2)]
    monkeypatch.setattr(optimiser, "_LARGEST_FOR_KERNEL", 0)
    steppers.append(optimiser.Optimiser(networks[2], 0.1))
    for gradient in torch.randn(3, sum(weight.numel() for weight in network.parameters())):
        for stepper in steppers:
            stepper.step(gradient, torch.tensor(0.1))
    alone, shared, in_torch = (each.weights for each in steppers)
    torch.testing.assert_close(alone, shared, rtol=0, atol=0)
    torch.testing.assert_close(alone, in_torch, rtol=1e-4, atol=1e-5)
