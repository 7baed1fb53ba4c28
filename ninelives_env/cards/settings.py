"""The rules that a card file may change. Each default is the published rule, or our ruling."""

import re
from typing import Annotated, Any, Literal, Self

import pydantic
from pydantic import Field

from ninecommon.card_fields import Name
from ninecommon.validation import Model, word_key

from ..engine.constants import (
    FULL_LIVES,
    HAND_SIZE,
    LANES,
    MAX_NUMBER,
    MAX_PURR,
    PILE_SIZE,
    STARTER_HAND,
)
from ..engine.tables import ITEMS

Positive = Annotated[int, Field(ge=1, le=MAX_NUMBER)]


def _split_names(given: object) -> object:
    return (
        [name for name in re.split("[,;\n]", given) if name.strip()]
        if isinstance(given, str)
        else given
    )


class Settings(Model):
    deck_size: Annotated[int, Field(ge=STARTER_HAND + 1, le=PILE_SIZE)] = 30
    max_copies: Annotated[int, Field(ge=1, le=PILE_SIZE)] = 2
    start_light: Annotated[int, Field(ge=0, lt=LANES)] = LANES // 2
    max_turns: Positive = 100
    lantern_bonus: Annotated[int, Field(ge=0, le=MAX_NUMBER)] = 0
    lives: Positive = FULL_LIVES
    hand_size: Annotated[int, Field(ge=1, le=HAND_SIZE)] = HAND_SIZE
    max_purr: Positive = MAX_PURR
    lanes: Annotated[int, Field(ge=1, le=LANES)] = LANES
    items: Annotated[
        tuple[Name, ...], Field(max_length=ITEMS), pydantic.BeforeValidator(_split_names)
    ] = ()
    item_offer: bool = True
    mulligan: bool = True
    mulligan_returns_first: bool = False
    candle_adds_fallen: bool = False
    dumpster_takes_tokens: bool = False
    gathering_counts_itself: bool = True
    moved_minions_take_parts: bool = True
    light_helps_walls: bool = True
    timer_counts: Annotated[
        Literal["own_turns", "all_turns"], pydantic.BeforeValidator(word_key)
    ] = "own_turns"

    def together(self) -> Self:
        """The settings as a pool has them, once all its files have had their say."""
        if "start_light" not in self.model_fields_set:
            return self.model_copy(update={"start_light": self.lanes // 2})
        if self.start_light >= self.lanes:
            raise ValueError(f"start_light: with {self.lanes} lanes it is at most {self.lanes - 1}")
        return self

    def written(self) -> dict[str, Any]:
        """For a file: every setting, but no empty list."""
        return {name: value for name, value in self.model_dump(mode="json").items() if value != []}
