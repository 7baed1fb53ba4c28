"""What the service takes and gives. The OpenAPI page is made from these."""

from typing import Annotated

from pydantic import BaseModel, Field

from ninecommon.reading import Note
from ninecommon.validation import Model
from ninelives_env.positions.schema import Position


class Question(Model):
    bot: str = Field(description="One of `GET /bots`.")
    view: Position = Field(description="The view of the seat to move.")
    seconds: Annotated[float, Field(gt=0, allow_inf_nan=False, strict=True)] | None = Field(
        None, description="How long a search bot thinks. Other bots ignore it."
    )
    rating: Annotated[float, Field(allow_inf_nan=False, strict=True)] | None = Field(
        None, description="For the dial only: its strength, within the range in `GET /bots`."
    )
    seed: Annotated[int, Field(ge=0, lt=2**64, strict=True)] | None = Field(
        None, description="Makes a policy's draw repeatable. Default: a fresh draw."
    )
    strict: Annotated[bool, Field(strict=True)] | None = Field(
        None,
        description="If false, the view may hold what we do not know, and `cards` of its own. "
        "Default: as the service was started.",
    )


class Alternative(BaseModel):
    move: str
    probability: float | None = Field(None, description="From a policy: its liking for the move.")
    chance_of_winning: float | None = Field(None, description="From a search: after this move.")


class Advice(BaseModel):
    move: str = Field(description="What the bot plays. A weak tier may not play its best move.")
    alternatives: list[Alternative] = Field(description="The moves that it weighed, best first.")
    chance_of_winning: float | None = Field(
        description="The bot's own estimate for this seat, from 0 to 1. Null if it makes none."
    )
    not_understood: list[Note] | None = Field(None, description="Only if `strict` is false.")


class Offer(BaseModel):
    game: str = Field(description="The game that it plays.")
    bots: list[str]
    ratings: dict[str, tuple[float, float]] = Field(description="The range of each dial.")
    cards_hash: str = Field(description="Of the cards that views may name.")
    max_seconds: float = Field(description="The most that a search may be given.")


class Problem(BaseModel):
    field: str = Field(description="Such as `view.players[0].hand[2]`.")
    detail: str = Field(description="The field, and what is wrong with it.")
