"""The two ways to train: a plain policy network, or a game's own look-ahead network."""

import pkgutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import torch

from ninecommon.card_pool import BasePool
from ninelives_agents.bots.base import Bot
from ninelives_agents.core.games import Ability, describe
from ninelives_agents.matches.match import LocalPlayer
from ninelives_agents.policy.export import write_policy
from ninelives_agents.policy.options import UserModel
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.training.base_learner import BaseLearner
from ninelives_agents.training.checkpoint import Checkpoint, training_record
from ninelives_agents.training.league import frozen_folder, has_frozen_copy
from ninelives_agents.training.learner import Learner
from ninelives_agents.training.model_choice import ModelChoice
from ninelives_agents.training.network_bot import frozen_network_bot
from ninelives_agents.training.network_trial import try_network
from ninelives_agents.training.options import TrainOptions
from ninelives_agents.training.ppo import PPO
from ninelives_agents.training.ranks import Ranks
from ninelives_agents.training.version import version_of_run


class Method(NamedTuple):
    # From the options, a pool, the ranks, any saved state and a ModelChoice.
    learner: Callable[..., BaseLearner]
    ppo: Callable[[BaseLearner], PPO]
    export: Callable[[Checkpoint, Path], None]
    # The averaged weights, with cards and a seed.
    bot: Callable[[Checkpoint, BasePool, int], Bot | LocalPlayer]


def _plain_learner(
    options: TrainOptions,
    pool: BasePool,
    ranks: Ranks,
    saved: dict[str, Any] | None,
    choice: ModelChoice,
) -> Learner:
    if saved:
        opponent = (
            StoredPolicy.from_data(saved["league"]) if has_frozen_copy(options, saved) else None
        )
        learner = Learner(options, pool, ranks, None, opponent)
        learner.load_state_dict(saved)
        return learner
    game, names = options.game.name, (options.init, frozen_folder(options) and options.opponents[0])
    start, opponent = (StoredPolicy.read(name, game) if name else None for name in names)
    options = choice.settled(options, start, opponent)
    if isinstance(options.model, UserModel):
        try_network(game, options.model, pool, version_of_run(options, pool, start))
    return Learner(options, pool, ranks, start, opponent)


def _export_plain(checkpoint: Checkpoint, folder: Path) -> None:
    write_policy(checkpoint.policy(), checkpoint.pool, folder, training_record(checkpoint))


def _plain_bot(checkpoint: Checkpoint, cards: BasePool, seed: int) -> Bot | LocalPlayer:
    data = checkpoint.policy().as_data()
    return frozen_network_bot(data, cards, torch.device("cpu"), seed).for_matches()


def method_of(options: TrainOptions) -> Method:
    if options.method == "plain":
        return Method(_plain_learner, PPO, _export_plain, _plain_bot)
    game = describe(options.game.name)
    game.require(Ability.LOOKAHEAD, "method")
    return pkgutil.resolve_name(game.lookahead_method)
