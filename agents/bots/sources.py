"""Which bots a server offers, and under which names."""

import os
from collections.abc import Sequence

from ninelives_agents.bots.registry import DIAL, bot_names
from ninelives_agents.core.games import DEFAULT_GAME, describe


def _shipped_bots(game: str) -> list[str]:
    description, every = describe(game), bot_names(game)
    names = [name for name in every if name not in description.baselines]
    has_tiers = set(description.tiers) <= set(names)  # the dial comes with them
    return [*names, DIAL] if has_tiers else names or every


def bot_sources(given: Sequence[str], game: str = DEFAULT_GAME) -> dict[str, str]:
    """By the name that callers use. `mine=runs/7/policy` keeps a path out of their requests."""
    sources: dict[str, str] = {}
    for entry in given or _shipped_bots(game):
        name, _, source = entry.partition("=")
        if not source or not name.replace("-", "_").isidentifier() or os.path.isdir(entry):
            name = source = entry
        if sources.setdefault(name, source) != source:
            raise ValueError(f"--bots: two bots are named {name!r}")
    return sources
