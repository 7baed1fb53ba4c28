"""A game's envs in Gymnasium's and PettingZoo's registries."""

import gymnasium
import pettingzoo


def register_envs(package: str, gymnasium_id: str, pettingzoo_id: str, vector: bool) -> None:
    gymnasium.register(
        gymnasium_id,
        entry_point=f"{package}:single_agent_env",
        vector_entry_point=f"{package}.make_vec:make_vec" if vector else None,
    )
    if hasattr(pettingzoo, "register"):  # its older releases have no registry
        pettingzoo.register("aec", pettingzoo_id, entry_point=f"{package}:env")
