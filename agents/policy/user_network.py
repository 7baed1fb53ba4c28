"""A user's own network class, in place of ours."""

from typing import Any, TypeGuard

from torch import Tensor, nn
from torch.onnx import is_in_onnx_export

from ninecommon.events import FIELDS, events_for
from ninecommon.layout import Layout
from ninecommon.validation import quote, whole_number
from ninelives_agents.core.files import import_named
from ninelives_agents.policy.manifest import MAX_MEMORY
from ninelives_agents.policy.network import MASKED, PointerNetwork
from ninelives_agents.policy.options import ModelOptions, UserModel

_named_by_user: dict[str, type[nn.Module]] = {}


def import_network(name: str) -> None:
    """Only for a name that the user gave. A name in a stored file is looked up, never imported."""
    found = import_named("network", name)
    if not (isinstance(found, type) and issubclass(found, nn.Module)):
        raise ValueError(f"network: {quote(name)} is not a torch.nn.Module class")
    _named_by_user[name] = found


class UserNetwork(nn.Module):
    """Gives the class the same types in training and in an export, and masks its logits."""

    def __init__(self, layout: Layout, model: UserModel) -> None:
        super().__init__()
        if model.network not in _named_by_user:
            raise ValueError(
                f"network: these weights need the class {model.network!r}, which is not imported "
                f"unasked. If you trust it, give `train` or `export` network={model.network}"
            )
        try:
            self.own = _named_by_user[model.network](layout, **model.network_args)
        except TypeError as error:
            raise ValueError(f"network_args: {error}") from error
        self._name, self.version = model.network, layout.version
        self._fields, self._columns = len(layout.fields), len(layout.card_columns)
        self.observation_events = events_for(self.own)
        size = getattr(self.own, "memory_size", 0)
        self.memory_size = whole_number("network: memory_size", size, 0, MAX_MEMORY)

    def forward(
        self, observation: Tensor, legal: Tensor, card_table: Tensor, dense: bool = False
    ) -> tuple[Tensor, Tensor]:
        """With nothing recalled."""
        games = observation.shape[0]
        events = observation.new_zeros(games, self.observation_events, len(FIELDS))
        memory = observation.new_zeros(games, self.memory_size).float()
        return self.recall(observation, legal, card_table, events, memory, dense)[:2]

    def recall(
        self,
        observation: Tensor,
        legal: Tensor,
        card_table: Tensor,
        events: Tensor,
        memory: Tensor,
        dense: bool = False,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Also gives the next memory. The class gets `events` and `memory` only if it asks."""
        if not dense:  # the inputs may be of a later version
            observation, card_table = observation[:, : self._fields], card_table[:, : self._columns]
        recalled = {"events": events.long()} if self.observation_events else {}
        shapes = {"logits": legal.shape, "values": legal.shape[:1]}
        if self.memory_size:
            recalled["memory"], shapes["memory"] = memory, memory.shape
        outputs = self.own(observation.long(), legal, card_table.float(), **recalled)
        if not is_in_onnx_export() and [x.shape for x in outputs] != [*shapes.values()]:
            expected = " and ".join(f"{name} {tuple(shape)}" for name, shape in shapes.items())
            found = " and ".join(str(tuple(x.shape)) for x in outputs)
            raise ValueError(f"network: expected {expected}, not {found}")
        logits, values, memory = (*outputs, memory)[:3]
        return logits.masked_fill(~legal, MASKED), values, memory

    def widened(self, name: str, saved: Tensor) -> Tensor:
        return saved

    def load_state_dict(self, state_dict: Any, strict: bool = True, assign: bool = False) -> Any:
        try:
            return super().load_state_dict(state_dict, strict, assign)
        except RuntimeError as error:
            raise ValueError(f"network: the weights do not fit {self._name}: {error}") from None


Network = PointerNetwork | UserNetwork


def recalls(network: object) -> TypeGuard[UserNetwork]:
    """Whether it needs more than the present position."""
    return isinstance(network, UserNetwork) and network.observation_events + network.memory_size > 0


def build_network(layout: Layout, model: ModelOptions | UserModel) -> Network:
    if isinstance(model, UserModel):
        return UserNetwork(layout, model)
    return PointerNetwork(layout, model)
