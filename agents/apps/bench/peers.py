"""Other projects' environments and trainer, each driven as its own documentation drives it."""

import random
import warnings
from importlib.util import find_spec
from typing import Any

import gymnasium
import numpy as np

from ninelives_agents.apps.bench.loops import aec_loop
from ninelives_agents.apps.bench.timing import Entry, Work

TEXAS_HOLDEM = "PettingZoo texas_holdem_v4"
LEDUC_HOLDEM = "Pgx leduc_holdem"
MASKABLE_PPO = "MaskablePPO on connect_four_v3"
_PGX_GAMES = 1024


def _pettingzoo(name: str) -> Any:
    with warnings.catch_warnings(action="ignore"):  # it asks for a newer way to make envs
        return getattr(__import__("pettingzoo.classic", fromlist=[name]), name).env()


def _uno() -> Work:
    import rlcard

    env, chooser = rlcard.make("uno", {"seed": 0}), random.Random(0)

    def work() -> int:
        (state, _), decisions = env.reset(), 0
        while not env.is_over():
            legal = list(state["legal_actions"])
            np.zeros(env.num_actions, np.int8)[legal] = 1
            state, _ = env.step(chooser.choice(legal))
            decisions += 1
        return decisions

    return work


def _gin_rummy() -> Work:
    import pyspiel

    game, chooser = pyspiel.load_game("gin_rummy"), random.Random(0)

    def work() -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():  # its deals are uniform, so one choice serves both
                np.asarray(state.observation_tensor(), np.float32)
                np.asarray(state.legal_actions_mask(), np.int8)
                decisions += 1
            state.apply_action(chooser.choice(state.legal_actions()))
        return decisions

    return work


def _leduc_holdem() -> Work:
    import jax
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    cpu, env = jax.devices("cpu")[0], pgx.make("leduc_holdem")
    step = jax.vmap(auto_reset(env.step, env.init))

    def advance(state: Any, key: Any) -> Any:
        key, for_actions, for_games = jax.random.split(key, 3)
        actions = act_randomly(for_actions, state.legal_action_mask)
        return step(state, actions, jax.random.split(for_games, _PGX_GAMES)), key

    compiled, key = jax.jit(advance), jax.device_put(jax.random.PRNGKey(0), cpu)
    carried = [jax.jit(jax.vmap(env.init))(jax.random.split(key, _PGX_GAMES)), key]

    def work() -> int:
        for _ in range(20):
            carried[:] = compiled(*carried)
        carried[0].observation.block_until_ready()
        return 20 * _PGX_GAMES

    return work


class _ConnectFourSeat(gymnasium.Env):
    """The first player's seat, against random moves."""

    def __init__(self) -> None:
        self._env = _pettingzoo("connect_four_v3")
        self.observation_space = self._env.observation_space("player_0")["observation"]
        self.action_space = self._env.action_space("player_0")

    def reset(self, *, seed: int | None = None, options: Any = None) -> Any:
        super().reset(seed=seed)
        self._env.reset()
        return self._env.observe("player_0")["observation"], {}

    def action_masks(self) -> np.ndarray:
        return self._env.observe(self._env.agent_selection)["action_mask"]

    def step(self, action: Any) -> Any:
        env = self._env
        env.step(action)
        if not env.terminations["player_0"]:
            env.step(self.np_random.choice(self.action_masks().nonzero()[0]))
        seen = env.observe("player_0")["observation"]
        return seen, env.rewards["player_0"], env.terminations["player_0"], False, {}


def _maskable_ppo() -> Work:
    import torch
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.logger import Logger

    torch.set_num_threads(1)
    model = MaskablePPO("MlpPolicy", _ConnectFourSeat(), seed=0, device="cpu")
    model.set_logger(Logger(None, []))  # its own leaves a temporary folder behind

    def work() -> int:
        model.learn(model.n_steps, reset_num_timesteps=False)
        return model.n_steps

    return work


def installed_peers() -> list[Entry]:
    peers = [
        (
            ["rlcard", "pygame"],
            Entry(TEXAS_HOLDEM, lambda: aec_loop(_pettingzoo("texas_holdem_v4"))),
        ),
        (["rlcard"], Entry("RLCard uno", _uno)),
        (["pyspiel"], Entry("OpenSpiel gin_rummy", _gin_rummy)),
        (["pgx"], Entry(LEDUC_HOLDEM, _leduc_holdem)),
        (["sb3_contrib", "pygame"], Entry(MASKABLE_PPO, _maskable_ppo)),
    ]
    return [entry for modules, entry in peers if all(map(find_spec, modules))]
