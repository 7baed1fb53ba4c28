"""Which version of the observation a run's network reads."""

from ninecommon.card_pool import BasePool
from ninelives_agents.core.games import game_package
from ninelives_agents.policy.options import UserModel
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.training.options import TrainOptions


def version_needed(options: TrainOptions, pool: BasePool) -> int:
    """The earliest that shows all that the run's cards can do, the varied ones included."""
    if options.varies_cards and options.variation.grammar == "whole":
        return game_package(options.game.name).Game.core.latest
    return pool.version_needed


def version_of_run(options: TrainOptions, pool: BasePool, start: StoredPolicy | None) -> int:
    """Our network gains inputs if the cards need them. A user's gains none unasked."""
    least, is_users = start.version if start else 1, isinstance(options.model, UserModel)
    if options.version is None:
        return least if is_users else max(least, version_needed(options, pool))
    version = game_package(options.game.name).Game.core.check_version(options.version)
    if version < least or (start and is_users and version != least):
        raise ValueError(f"version: init={options.init} reads version {least}, not {version}")
    return version
