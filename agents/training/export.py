"""From a checkpoint to a policy folder."""

from pathlib import Path

from ninelives_agents.training.checkpoint import Checkpoint
from ninelives_agents.training.methods import method_of


def export_policy(checkpoint: Checkpoint, folder: Path) -> None:
    """Writes the checkpoint's averaged weights as a policy folder."""
    method_of(checkpoint.options).export(checkpoint, folder)
