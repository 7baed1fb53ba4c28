"""The network of a new plain run: as the command line asks, or else as its bots have it."""

from typing import Any, NamedTuple

from ninelives_agents.policy.options import ModelOptions, UserModel
from ninelives_agents.training.options import TrainOptions


def same_network(own: UserModel, stored: Any) -> bool:
    """Naming the class again is enough: its arguments are stored."""
    same_class = isinstance(stored, UserModel) and stored.network == own.network
    return same_class and own.network_args in ({}, stored.network_args)


class ModelChoice(NamedTuple):
    own: UserModel | None = None  # from `network=`
    typed: frozenset[str] = frozenset()  # the keys `model` and `model.*` of the command line

    def _typed_onto(self, stored: Any, given: ModelOptions | UserModel) -> ModelOptions | UserModel:
        """`stored` with each typed `model.` key. A model named whole stays as it is given."""
        both_ours = isinstance(stored, ModelOptions) and isinstance(given, ModelOptions)
        if not both_ours or "model" in self.typed:
            return given
        typed = {key.removeprefix("model.") for key in self.typed}
        return stored.model_copy(update=given.model_dump(include=typed))

    def settled(self, options: TrainOptions, start: Any, opponent: Any) -> TrainOptions:
        """A run takes the shape of the bot that it starts from, or else of the one it faces."""
        own, typed = self.own, bool(self.typed)
        if own and not ((stored := start or opponent) and same_network(own, stored.model)):
            options, typed = options.model_copy(update={"model": own}), True
        if start and typed and not options.model.grows_from(start.model):
            model = self._typed_onto(start.model, options.model)
            if not model.grows_from(start.model):
                raise ValueError(
                    f"model: init={options.init} fixes the network's shape: {start.model}. "
                    "Of our model's options, only blocks, card_layers and a foresight_width of 0 "
                    "may rise"
                )
            return options.model_copy(update={"model": model})
        source = None if typed else start or opponent
        return options.model_copy(update={"model": source.model}) if source else options
