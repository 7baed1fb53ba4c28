"""From a checkpoint to a policy folder."""

from pathlib import Path
from typing import Any

from ninelives_agents.policy.export import write_policy
from ninelives_agents.training.checkpoint import Checkpoint


def training_record(checkpoint: Checkpoint) -> dict[str, Any]:
    """A run's cost and options, for a manifest."""
    cost = {key: checkpoint.learner[key] for key in ("decisions", "seconds")}
    cost["inherited"] = checkpoint.learner.get("inherited", {})
    return cost | {"options": checkpoint.options.model_dump(exclude={"model"})}


def export_policy(checkpoint: Checkpoint, folder: Path) -> None:
    """Writes the checkpoint's averaged weights as a policy folder."""
    write_policy(checkpoint.policy(), checkpoint.pool, folder, training_record(checkpoint))
