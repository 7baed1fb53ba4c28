"""What the commands' options share. Defaults live in `configs/`."""

from collections.abc import Iterator
from typing import Annotated, Any, TypeVar

import pydantic
from pydantic import BeforeValidator, Field

from ninecommon.deck_choice import for_both_seats
from ninecommon.validation import problems_in, quote

Checked = TypeVar("Checked", bound=pydantic.BaseModel)
MAX_SEED = 2**63 - 1  # training draws its seeds from above this
MAX_GAMES = 100_000_000
Games = Annotated[int, Field(ge=2, le=MAX_GAMES, multiple_of=2)]


class Options(pydantic.BaseModel):
    """Defaults live in `configs/`; these classes only check."""

    model_config = pydantic.ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True
    )


def yes_or_no(name: str, given: object) -> bool:
    try:
        return pydantic.TypeAdapter(bool).validate_python(given)
    except pydantic.ValidationError:
        raise ValueError(f"{name}: expected true or false, not {quote(given)}") from None


def checked(model: type[Checked], data: Any) -> Checked:
    try:
        return model.model_validate(data)
    except pydantic.ValidationError as error:
        raise ValueError("\n".join(problems_in(error))) from None


class GameOptions(Options):
    """The `game` group of a command's config."""

    name: str
    commands: dict[str, Any] = Field({}, exclude=True)  # see `add_game_defaults`


class DealOptions(Options):
    """The decks and yard rules that games are dealt with."""

    decks: Annotated[list[Any] | None, BeforeValidator(for_both_seats)]
    yard_rules: list[str] | str | None


def leaves(config: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each setting under its dotted key."""
    for key, value in config.items():
        if isinstance(value, dict):
            yield from leaves(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
