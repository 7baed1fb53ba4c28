"""The two ways to train: a plain policy network, or a game's own look-ahead network."""

import pkgutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ninecommon.card_pool import BasePool
from ninelives_agents.core.games import describe
from ninelives_agents.policy.export import write_policy
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.training.base_learner import BaseLearner
from ninelives_agents.training.checkpoint import Checkpoint, training_record
from ninelives_agents.training.learner import Learner
from ninelives_agents.training.options import TrainOptions
from ninelives_agents.training.ppo import PPO
from ninelives_agents.training.ranks import Ranks


class Method(NamedTuple):
    learner: Callable[..., BaseLearner]  # from options, a pool, ranks and any saved state
    ppo: Callable[[BaseLearner], PPO]
    export: Callable[[Checkpoint, Path], None]


def _plain_learner(
    options: TrainOptions, pool: BasePool, ranks: Ranks, saved: dict[str, Any] | None
) -> Learner:
    if not saved:
        names = options.init, options.opponent
        stored = (StoredPolicy.read(name, options.game.name) if name else None for name in names)
        return Learner(options, pool, ranks, *stored)
    opponent = StoredPolicy.from_data(saved["league"]) if options.opponent else None
    learner = Learner(options, pool, ranks, None, opponent)
    learner.load_state_dict(saved)
    return learner


def _export_plain(checkpoint: Checkpoint, folder: Path) -> None:
    write_policy(checkpoint.policy(), checkpoint.pool, folder, training_record(checkpoint))


def method_of(options: TrainOptions) -> Method:
    if options.method == "plain":
        return Method(_plain_learner, PPO, _export_plain)
    return pkgutil.resolve_name(describe(options.game.name).lookahead_method)
