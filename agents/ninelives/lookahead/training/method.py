"""What `train` and `export` ask of the look-ahead method."""

from pathlib import Path
from typing import Any

import numpy as np

from ninecommon.card_pool import BasePool
from ninelives_agents.ninelives.lookahead.efforts import POLICY_ALONE
from ninelives_agents.ninelives.lookahead.folder import write_weights
from ninelives_agents.ninelives.lookahead.player import Player
from ninelives_agents.ninelives.lookahead.training.learner import LookaheadLearner
from ninelives_agents.ninelives.lookahead.training.model import LookaheadModel
from ninelives_agents.ninelives.lookahead.training.update import collect, gradient
from ninelives_agents.training.checkpoint import Checkpoint, training_record
from ninelives_agents.training.methods import Method
from ninelives_agents.training.model_choice import ModelChoice
from ninelives_agents.training.options import TrainOptions
from ninelives_agents.training.ppo import PPO
from ninelives_agents.training.ranks import Ranks
from ninelives_env import CardPool


def _learner(
    options: TrainOptions,
    pool: CardPool,
    ranks: Ranks,
    saved: dict[str, Any] | None,
    choice: ModelChoice,
) -> LookaheadLearner:
    """Its network has one shape and plays in the compiled core, on the CPU."""
    asked = {
        "network": choice.own,
        "model": choice.typed,
        "hooks": options.hooks,
        "mmd": options.mmd.is_on,
        "coach": options.coach.is_on,
        "version": options.version == 1,
        "games_on": options.games_on == "cuda",
    }
    for key, is_asked in asked.items():
        if is_asked:
            raise ValueError(f"{key}: this is for method=plain, and the run's method is lookahead")
    return LookaheadLearner(options, pool, ranks, saved)


def _weights(checkpoint: Checkpoint) -> dict[str, np.ndarray]:
    model = LookaheadModel()
    model.load_state_dict(checkpoint.learner["average"])
    return model.arrays()


def _export(checkpoint: Checkpoint, folder: Path) -> None:
    write_weights(folder, _weights(checkpoint), checkpoint.pool.hash, training_record(checkpoint))


def _bot(checkpoint: Checkpoint, cards: BasePool, seed: int) -> Player:
    return Player(_weights(checkpoint), POLICY_ALONE, seed, cards)


LOOKAHEAD = Method(_learner, lambda learner: PPO(learner, collect, gradient), _export, _bot)
