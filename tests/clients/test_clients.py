"""Outside trainers. Those that `dev` does not install are skipped; `make clients` runs them all."""

import importlib
import sys
from functools import partial
from importlib.util import find_spec

import pytest
import torch

import ninelives_env
from examples.compare import PACKAGES
from ninelives_agents import load_bot
from ninelives_agents.matches.match import play_match


def needs(package):
    return pytest.mark.skipif(not find_spec(package), reason=f"`make clients` installs {package}")


@pytest.mark.parametrize(
    "client",
    ["sb3", *(pytest.param(c, marks=needs(PACKAGES[c])) for c in ("tianshou", "torchrl", "rllib"))],
)
def test_an_example_makes_an_update_and_its_bot_plays(client, tmp_path, monkeypatch, request):
    request.addfinalizer(partial(torch.set_num_threads, torch.get_num_threads()))
    example = importlib.import_module(f"examples.{client}_ppo")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [client, "--seconds", "0"])
    monkeypatch.setattr(example, "GAMES", 4)
    monkeypatch.setattr(example, "STEPS", 128)
    example.main()
    bot = load_bot(f"examples.{client}_ppo:Bot")
    assert play_match(bot, load_bot("random"), ninelives_env, 2, seed=0).rewards.all()


@needs("tianshou")
def test_tianshous_pettingzoo_wrapper_gives_both_final_rewards():
    from tianshou.env import PettingZooEnv

    env = PettingZooEnv(ninelives_env.env())
    (seen, _), over = env.reset(seed=0), False
    while not over:
        seen, rewards, over, _, _ = env.step(seen["mask"].index(True))
    assert (rewards[env.env.game.winner], sum(rewards)) == (1, 0)


@needs("torchrl")
def test_torchrls_pettingzoo_wrapper_plays_a_masked_game():
    from torchrl.envs import PettingZooWrapper

    env = PettingZooWrapper(ninelives_env.env(), use_mask=True, return_state=True, seed=0)
    last = env.rollout(10_000)[-1]["next"]
    rewards = [last[agent, "reward"].item() for agent in ("player_0", "player_1")]
    assert (rewards[env._env.game.winner], sum(rewards)) == (1, 0)


@needs("ray")
def test_rllibs_pettingzoo_wrapper_gives_both_final_rewards():
    importlib.import_module("examples.rllib_ppo")  # keeps Ray from starting a cluster
    from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv

    env = PettingZooEnv(ninelives_env.env())
    (seen, _), ended = env.reset(seed=0), {"__all__": False}
    while not ended["__all__"]:
        actions = {agent: own["action_mask"].argmax() for agent, own in seen.items()}
        seen, rewards, ended, _, _ = env.step(actions)
    assert (rewards[f"player_{env.env.game.winner}"], sum(rewards.values())) == (1, 0)
