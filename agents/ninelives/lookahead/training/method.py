"""What `train` and `export` ask of the look-ahead method."""

from pathlib import Path

from ninelives_agents.ninelives.lookahead.folder import write_weights
from ninelives_agents.ninelives.lookahead.training.learner import LookaheadLearner
from ninelives_agents.ninelives.lookahead.training.model import LookaheadModel
from ninelives_agents.ninelives.lookahead.training.update import collect, gradient
from ninelives_agents.training.checkpoint import Checkpoint, training_record
from ninelives_agents.training.methods import Method
from ninelives_agents.training.ppo import PPO


def _export(checkpoint: Checkpoint, folder: Path) -> None:
    model = LookaheadModel()
    model.load_state_dict(checkpoint.learner["average"])
    write_weights(folder, model.arrays(), checkpoint.pool.hash, training_record(checkpoint))


LOOKAHEAD = Method(LookaheadLearner, lambda learner: PPO(learner, collect, gradient), _export)
