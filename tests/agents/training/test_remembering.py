"""Networks that keep a memory or read events, from training to evaluation."""

import copy
import json

import numpy as np
import pytest
import torch

import ninelives_env
from both_games import each_game
from commands import TINY_RUN, run
from evaluating import evaluated
from ninecommon.memory import begin_game, view_for
from ninelives_agents import load_bot
from ninelives_agents.matches.match import LocalPlayer, play_match
from ninelives_agents.policy.export import write_policy
from ninelives_agents.policy.options import UserModel
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.policy.user_network import UserNetwork, import_network
from ninelives_agents.training.checkpoint import load_checkpoint
from ninelives_agents.training.methods import method_of
from ninelives_agents.training.network_bot import NetworkBot, RecallingPlayer
from ninelives_agents.training.remembering import remembering_collector

RECURRENT = "examples.recurrent_network:RecurrentNetwork"
SHORT = [option for option in TINY_RUN if not option.startswith("model")]
MODULE = """
import torch
from examples.own_network import FlatNetwork

class Attentive(FlatNetwork):
    observation_events = 6

    def forward(self, observation, legal, card_table, events):
        logits, values = super().forward(observation, legal, card_table)
        return logits * (events[:, :, :1].sum(1) % 7 - 3), values

class Reader:
    observation_events = 5

    def __init__(self, seed, cards):
        pass

    def move(self, view):
        assert len(view["events"]) == 5 and view["events"][-1]["turn"] == view["turn"]
        return view["legal_moves"][-1]
"""


@pytest.fixture(autouse=True)
def one_thread():
    """On a busy machine, threads that wait for each other make small steps very slow."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture
def module(tmp_path, monkeypatch):
    (tmp_path / "attentive.py").write_text(MODULE)
    monkeypatch.syspath_prepend(tmp_path)


def network_of(subject, name=RECURRENT, **arguments):
    import_network(name)
    model = UserModel(network=name, network_args={"width": 16, **arguments})
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        return model, UserNetwork(subject.package.LAYOUT, model)


def second_rollout(subject, network):
    """So that it starts with memories. A different past self plays half of the games."""
    batch, rival = subject.package.Batch(6, seed=0, skip_forced=True), copy.deepcopy(network)
    torch.nn.init.ones_(rival.own.trunk[0].bias)
    table = torch.from_numpy(batch.cards.features)
    collector = remembering_collector(network, batch, 70, 3, table, 0)
    collector.collect(network, rival)
    return collector, collector.collect(network, rival)


@each_game
@pytest.mark.usefixtures("module")
@pytest.mark.parametrize("asks", [{}, {"events": 8}, {"name": "attentive:Attentive"}], ids=str)
def test_playing_a_rollout_over_gives_what_was_played(subject, asks):
    _, network = network_of(subject, **asks)
    collector, played = second_rollout(subject, network)
    ((*shares,),), (histories,) = collector.epochs(1, 2)
    assert played.done.any()
    assert sorted(torch.cat(shares)) == [*played.learner_moved.flatten().nonzero()[:, 0]]
    for rows, history in zip(shares, histories, strict=True):
        logits, values = history.play_over(network, collector.card_table)
        chosen = logits.log_softmax(1).gather(1, played.actions.flatten()[rows, None])[:, 0]
        torch.testing.assert_close(chosen, played.log_probabilities.flatten()[rows])
        torch.testing.assert_close(values, played.values[:-1].flatten()[rows])


@each_game
def test_a_memory_reaches_only_its_own_seats_later_decisions_in_that_game(subject):
    _, network = network_of(subject)
    collector, _ = second_rollout(subject, network)
    history = collector.epochs(1, 1)[1][0][0]
    history.memory.requires_grad_()
    _, values = history.play_over(network, collector.card_table)
    own = history.learner_moved
    is_first_game = (history.done.cumsum(0) - history.done.long() == 0)[own]
    is_later = (torch.arange(len(own))[:, None] >= 4).expand_as(own)[own]
    picked = is_first_game & is_later & (history.seats[own] == 0)
    (reach,) = torch.autograd.grad(values[picked].sum(), history.memory, retain_graph=True)
    assert reach[:, 0].any()
    assert not reach[:, 1].any()
    assert (~is_first_game).any()
    assert not torch.autograd.grad(values[~is_first_game].sum(), history.memory)[0].any()


@each_game
@pytest.mark.usefixtures("module")
@pytest.mark.parametrize("asks", [{"events": 8}, {"name": "attentive:Attentive"}], ids=str)
def test_the_export_plays_as_the_network_does(subject, asks, tmp_path):
    package, (model, network) = subject.package, network_of(subject, **asks)
    pool, name = package.load_cards(), package.Game.core.name
    write_policy(StoredPolicy(name, model, network.state_dict()), pool, tmp_path / "policy", {})
    bot, table = load_bot(tmp_path / "policy", game=name), torch.from_numpy(pool.features)
    drawing = load_bot(tmp_path / "policy", game=name, temperature=1)
    for seed in range(2):
        begin_game(bot)
        begin_game(drawing)
        memory, unlike_a_first_move = torch.zeros(1, network.memory_size), 0
        for game, _ in subject.random_states(2 * seed):
            if game.to_move == 0 and not game.over:
                seen = game.observe(0, "compact", events=network.observation_events)
                observation, mask, events = (torch.from_numpy(x[None]) for x in seen.values())
                logits, _, kept = network.recall(observation, mask > 0, table, events, memory)
                view = json.loads(json.dumps(view_for(bot, game, 0)))
                assert logits[0, package.move_to_action(bot.move(view))] > logits.max() - 1e-4
                stated = [*drawing.probabilities(view).values()]
                np.testing.assert_allclose(stated, logits.softmax(1)[mask > 0].detach(), atol=1e-4)
                memory = kept if mask.sum() > 1 else memory
                blank = network(observation, mask > 0, table)[0]
                unlike_a_first_move += blank.argmax() != logits.argmax()
        assert unlike_a_first_move

    players = bot, RecallingPlayer(NetworkBot(network, pool, name), network)
    matches = [
        play_match(each, LocalPlayer.named("greedy", 0, pool), package, 1, 0) for each in players
    ]
    np.testing.assert_equal(*(match.rewards for match in matches))
    with pytest.raises(ValueError, match="reads events: give `move` a view with `events`"):
        bot.move(package.Game(seed=0, first=0).view(0))


def test_it_trains_resumes_exactly_and_is_evaluated_and_trained_against(tmp_path):
    named = f"network={RECURRENT}"
    options = *SHORT, named, "+network_args={width:8,memory:4,events:4}", "eval.opponents=[random]"
    steady = "ppo.final_learning_rate=0.014", "ppo.final_entropy=0.07"
    whole, halves = tmp_path / "whole", tmp_path / "halves"
    run("train.py", *options, *steady, "decisions=1024", f"run_dir={whole}")
    run("train.py", *options, *steady, "decisions=512", f"run_dir={halves}")
    run("train.py", f"resume={halves}", named, "decisions=1024")
    torch.testing.assert_close(
        *(load_checkpoint(each).learner["network"] for each in (whole, halves)), rtol=0, atol=0
    )
    import_network(RECURRENT)
    checkpoint, policy = load_checkpoint(whole), whole / "policy"
    compared = method_of(checkpoint.options).bot(checkpoint, checkpoint.pool, 0)
    as_exported = play_match(
        compared, LocalPlayer.named(str(policy), 0, checkpoint.pool), ninelives_env, 3, 0
    )
    assert isinstance(compared, RecallingPlayer)
    assert not as_exported.rewards.sum(axis=1).any()  # one bot wins each deal from one seat
    inputs = json.loads((policy / "manifest.json").read_text())["inputs"]
    assert [tensor["shape"] for tensor in inputs[3:]] == [["batch", 4, 12], ["batch", 4]]
    evaluated(tmp_path / "out", f"agent={policy}", f"opponent={policy}", "games=4")
    (match,) = json.loads((tmp_path / "out/results.json").read_text())["matches"]
    assert (match["games"], match["score"]) == (4, 0.5)
    run("train.py", *options, "decisions=512", f"opponent={policy}", f"run_dir={tmp_path / 'foe'}")
    with pytest.raises(ValueError, match="a search cannot use a policy that remembers"):
        load_bot(f"search:{policy}")


@pytest.mark.usefixtures("module")
def test_a_users_bot_is_given_the_events_that_it_asks_for(tmp_path):
    evaluated(tmp_path / "out", "agent=attentive:Reader", "opponent=random", "games=4")
    results = json.loads((tmp_path / "out/results.json").read_text())
    assert results["matches"][0]["games"] == 4
    assert results["forfeits"] == []
