"""A game's envs in Gymnasium's and PettingZoo's registries."""

from typing import Any

import gymnasium
import pettingzoo


def register_envs(
    package: str, gymnasium_id: str, pettingzoo_id: str, vector: bool, **options: Any
) -> None:
    """`options` are the arguments that those ids stand for."""
    gymnasium.register(
        gymnasium_id,
        entry_point=f"{package}:single_agent_env",
        vector_entry_point=f"{package}.make_vec:make_vec" if vector else None,
        kwargs=options,
    )
    if hasattr(pettingzoo, "register"):  # its older releases have no registry
        pettingzoo.register("aec", pettingzoo_id, entry_point=f"{package}:env", kwargs=options)
