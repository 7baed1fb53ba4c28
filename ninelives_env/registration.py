"""The envs' ids in Gymnasium's and PettingZoo's registries. Their version is `ENV_VERSION`."""

import gymnasium
import pettingzoo

from .network_layout import ENV_VERSION

GYMNASIUM_ID = f"NineLives-v{ENV_VERSION}"
PETTINGZOO_ID = f"ninelives/nine_lives-v{ENV_VERSION}"


def register_envs() -> None:
    gymnasium.register(
        GYMNASIUM_ID,
        entry_point="ninelives_env:single_agent_env",
        vector_entry_point="ninelives_env:vector_env",
    )
    if hasattr(pettingzoo, "register"):  # its older releases have no registry
        pettingzoo.register("aec", PETTINGZOO_ID, entry_point="ninelives_env:env")
