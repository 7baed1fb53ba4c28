"""The shape of a network, as a run's options and a manifest give it."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, JsonValue

from ninelives_agents.core.options import Options

Width = Annotated[int, Field(ge=1, le=8192)]


class ModelOptions(Options):
    card_width: Width
    bag_width: Width
    pointer_width: Width
    trunk_width: Width
    summary_width: Width
    score_width: Width
    blocks: Annotated[int, Field(ge=0, le=64)] = 0
    card_layers: Annotated[int, Field(ge=0, le=64)] = 0
    gated: Annotated[bool, BeforeValidator(lambda on: bool(on) if type(on) is int else on)] = False
    foresight_width: Annotated[int, Field(ge=0, le=8192)] = 0

    def grows_from(self, other: object) -> bool:
        """Whether this is `other`, or `other` with more layers."""
        depths = {"blocks", "card_layers"}
        if not isinstance(other, ModelOptions):
            return False
        free = depths if other.foresight_width else {*depths, "foresight_width"}
        return self.model_dump(exclude=free) == other.model_dump(exclude=free) and all(
            getattr(self, depth) >= getattr(other, depth) for depth in depths
        )


class UserModel(Options):
    """The `network` and `network_args` options, which a run stores in place of `model`."""

    network: Annotated[str, Field(pattern=r"^[\w.]+:[\w.]+$", max_length=200)]
    network_args: dict[str, JsonValue]

    def grows_from(self, other: object) -> bool:
        return self == other


def model_class(data: Any) -> type[ModelOptions | UserModel]:
    is_users = isinstance(data, UserModel) or (isinstance(data, dict) and "network" in data)
    return UserModel if is_users else ModelOptions
