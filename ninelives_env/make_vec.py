"""What `gymnasium.make_vec` builds for the env's id."""

from copy import deepcopy
from functools import partial
from typing import Any

import gymnasium
from gymnasium.vector import SyncVectorEnv, VectorEnv

from ninecommon.memory import remembers

from .registration import GYMNASIUM_ID, LONG_GYMNASIUM_ID
from .vector import NineLivesVectorEnv

_NEED_AN_ENV_EACH = {"scenario", "replay_dir", "max_episode_steps", "observation_mode"}
_OF_SYNC_VECTOR_ENV = ("copy", "observation_mode", "autoreset_mode")


def _one_env(**options: Any) -> gymnasium.Env:
    if remembers(options.get("opponent")):
        options["opponent"] = deepcopy(options["opponent"])
    return gymnasium.make(
        LONG_GYMNASIUM_ID if options.get("version") == 2 else GYMNASIUM_ID, **options
    )


def make_vec(num_envs: int, **options: Any) -> VectorEnv:
    """Ours, or a `SyncVectorEnv` of one-seat envs for the options that only those have."""
    # None is the default of all but `yard_rules`, which it draws.
    options = {k: v for k, v in options.items() if v is not None or k == "yard_rules"}
    if options.keys() & _NEED_AN_ENV_EACH:
        own = {key: options.pop(key) for key in _OF_SYNC_VECTOR_ENV if key in options}
        return SyncVectorEnv([partial(_one_env, **options)] * num_envs, **own)
    for moot in ("copy", "disable_env_checker"):  # our arrays are fresh, and it has no checker
        options.pop(moot, None)
    return NineLivesVectorEnv(num_envs, **options)
