"""Where a researcher's own module changes the plain method: `hooks=module:Class`."""

from typing import Any

from torch import Tensor

from ninecommon.batch import BaseBatch
from ninecommon.validation import quote
from ninelives_agents.core.files import import_named
from ninelives_agents.training.rollout import RolloutBuffer


class Hooks:
    """Override what you need. Each rank builds one, as `Class(learner, **hooks_args)`."""

    def __init__(self, learner: Any) -> None:
        self.learner = learner

    def loss(self, batch: Any, logits: Tensor, values: Tensor) -> Tensor | float:
        """A term to add to a minibatch's loss. Several threads may call this at once."""
        return 0.0

    def reward(self, rollout: RolloutBuffer, games: BaseBatch) -> Tensor | float:
        """(steps, games), to add to seat 0's reward and take from seat 1's.

        `games` are as the last step left them. Several threads may call this at once.
        """
        return 0.0

    def opponent_odds(self, scores: Tensor) -> Tensor | None:
        """A weight for each opponent, given its recent score against the learner. None: ours."""
        return None

    def after_update(self) -> dict[str, float]:
        """Gives any metrics to log."""
        return {}

    def state_dict(self) -> dict[str, Any]:
        """Tensors and plain data, for the checkpoint."""
        return {}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        """Takes that back, as the run resumes."""


_named_by_user: dict[str, type[Hooks]] = {}


def import_hooks(name: str) -> None:
    """Only for a name that the user gave. A name in a stored file is looked up, never imported."""
    found = import_named("hooks", name)
    if not (isinstance(found, type) and issubclass(found, Hooks)):
        raise ValueError(f"hooks: {quote(name)} is not a subclass of {__name__}.Hooks")
    _named_by_user[name] = found


def users_hooks(name: str, arguments: dict[str, Any], learner: Any) -> Hooks:
    if name not in _named_by_user:
        raise ValueError(
            f"hooks: this run needs the class {quote(name)}, which is not imported unasked. "
            "If you trust it, name it again with hooks="
        )
    try:
        return _named_by_user[name](learner, **arguments)
    except TypeError as error:
        raise ValueError(f"hooks_args: {error}") from error


def shaped(name: str, given: Any, shape: tuple[int, ...]) -> Any:
    """What a hook gave. Broadcasting would hide a wrong shape."""
    found = tuple(given.shape) if isinstance(given, Tensor) else type(given).__name__
    if not isinstance(given, int | float) and found != tuple(shape):
        raise ValueError(f"hooks: `{name}` gave {found}, not a tensor of shape {tuple(shape)}")
    return given
