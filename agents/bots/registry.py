"""`load_bot`: from a name to a bot."""

import os
import pkgutil
import re
from importlib.resources import files
from pathlib import Path
from typing import Any

from ninelives_agents.bots.base import Bot
from ninelives_agents.export.manifest import MANIFEST_FILE
from ninelives_agents.games import game_package
from ninelives_env.validation import unknown

# Imported on demand, as each brings a compiled kernel or a runtime with it.
BASELINES = {
    "random": "ninelives_agents.bots.base:RandomBot",
    "greedy": "ninelives_agents.bots.greedy:GreedyBot",
}
_CLASS_NAME = re.compile(r"[\w.]+:[\w.]+")


def _shipped() -> dict[str, Path]:
    folder = Path(str(files("ninelives_agents.checkpoints")))
    return {found.parent.name: found.parent for found in sorted(folder.glob(f"*/{MANIFEST_FILE}"))}


def _users_bot(name: str, seed: int | None, cards: Any) -> Bot:
    try:
        bot_class = pkgutil.resolve_name(name)
    except (ImportError, AttributeError) as error:
        raise ValueError(f"bot {name!r}: {error}") from error
    if not hasattr(bot_class, "move"):
        raise ValueError(f"bot {name!r}: it has no `move` method")
    return bot_class(seed=seed, cards=cards)


def load_bot(
    name: str | os.PathLike[str], seed: int | None = 0, cards: Any = None, game: str = "ninelives"
) -> Bot:
    """A baseline, a shipped policy, an exported policy's folder, or `module:Class`."""
    pool = game_package(game).as_pool(cards)
    if name in BASELINES:
        return pkgutil.resolve_name(BASELINES[str(name)])(seed, pool, game)
    folder = _shipped().get(name, Path(name))  # type: ignore[arg-type]
    if folder.is_dir():
        from ninelives_agents.bots.exported import ExportedBot

        return ExportedBot(folder, seed, pool, game)
    if _CLASS_NAME.fullmatch(str(name)):
        return _users_bot(str(name), seed, pool)
    reason = unknown("bot", os.fspath(name), [*BASELINES, *_shipped()])
    raise ValueError(f"{reason}. It is not an exported policy's folder or a `module:Class` either")
