"""What a position or a view may say. `docs/ninetales-position.schema.json` is made from this."""

from typing import Annotated, Any, Literal

from pydantic import Field

from ninecommon.formats import refuse_newer
from ninecommon.validation import Model, Words

from ..cards.schema import Change, Count, KeywordName, Positive
from ..engine.constants import (
    CAMP_SLOTS,
    CASCADE_SIZE,
    HAND_SIZE,
    MAX_RACES,
    OPENING_CARDS,
    PILE_SIZE,
)
from ..engine.vocabulary import KEYWORDS, Phase, Result

POSITION_FORMAT = 1
_MAX_MOVES = 1000

Seat = Literal[0, 1]
SlotIndex = Annotated[int, Field(ge=0, lt=CAMP_SLOTS)]


def _up_to(length: int, description: str) -> Any:
    """Bad entries do not count towards the length, so the first of them ends the reading."""
    return Field((), max_length=length, description=description, fail_fast=True)


class CampCard(Model):
    """A ready creature, or a face-down card. A bare name stands for `{"card": name}`."""

    card: str | None = Field(None, description="In a view, null if hidden.")
    face_down: bool | None = Field(
        None, description="Default: true for a spell, a hidden card or one with preparation left."
    )
    since: Count | None = Field(None, description="The turn it entered. Default: this one.")
    preparation: Count | None = Field(
        None, description="Face down: what is left. Default: 0. In a view, null if hidden."
    )
    progress: Count = Field(
        0, description="Face down: what any card in this slot would have lost by now. Public."
    )
    attack: Count | None = Field(None, description="Default: as printed.")
    health: Positive | None = Field(None, description="Default: as printed.")
    full_health: Positive | None = Field(None, description="Default: printed, or `health` if more.")
    passing_attack: Change = Field(0, description="The part of `attack` that ends with the turn.")
    keywords: tuple[KeywordName, ...] | None = Field(
        None, max_length=KEYWORDS, fail_fast=True, description="Default: as printed."
    )
    stunned: bool = False
    attacking: bool = False
    foe: SlotIndex | None = Field(None, description="The enemy slot that it fights.")
    blocking: bool | None = Field(None, description="Default: it has a foe and is not attacking.")
    blocked: bool | None = Field(None, description="Default: it has a foe and is attacking.")

    @classmethod
    def from_shorthand(cls, data: Any) -> Any:
        return {"card": data} if isinstance(data, str) else data

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: Any, handler: Any) -> Any:
        return {"anyOf": [{"type": "string"}, handler(core_schema)]}


class Choice(Model):
    """A secret choice that is not shown yet."""

    mulligan: tuple[Annotated[int, Field(ge=0, lt=OPENING_CARDS)], ...] = _up_to(
        OPENING_CARDS, "The hand cards to exchange."
    )
    attackers: tuple[SlotIndex, ...] = _up_to(CAMP_SLOTS, "Slots.")
    blocks: tuple[tuple[SlotIndex, SlotIndex], ...] = _up_to(CAMP_SLOTS, "[own slot, enemy slot].")
    levels: Count = Field(0, description="Level-ups, not yet in `level` and `points`.")


class Player(Model):
    health: Count | None = Field(None, description="Default: the starting health.")
    points: Count = Field(0, description="Action points.")
    level: Positive | None = Field(None, description="The camp's. Default: the starting level.")
    played: Count = Field(0, description="Cards played from the hand this turn.")
    shown_races: tuple[str, ...] = _up_to(MAX_RACES, "Those of the face-up cards are added.")
    hand: tuple[str | None, ...] = _up_to(HAND_SIZE, "In a view, null if hidden.")
    deck: tuple[str | None, ...] = _up_to(PILE_SIZE, "Top card first. In a view, null if hidden.")
    cemetery: tuple[str, ...] = _up_to(PILE_SIZE, "Oldest first.")
    camp: tuple[CampCard | None, ...] = _up_to(CAMP_SLOTS, "Null for an empty slot.")
    choice: Choice | None = Field(None, description="In a view, null for the enemy.")


class Spell(Model):
    card: str
    seat: Seat
    target: str | None = Field(
        None, description="As in a `target` move of its caster. Null if it has none, or none yet."
    )


class Position(Model):
    """A 9Tales position, or one seat's view of it."""

    version: Annotated[int, Field(ge=1, le=POSITION_FORMAT), refuse_newer(POSITION_FORMAT)] = (
        POSITION_FORMAT
    )
    game: Literal["ninetales"] = "ninetales"
    turn: Count | None = Field(None, description="0 in the mulligan. Default otherwise: 1.")
    phase: Annotated[Phase, Words("phase", Phase)] = Phase.ACTIONS
    initiative: Seat = 0
    active: Seat | None = Field(
        None, description="The seat to move. Default: as the cascade needs, or `initiative`."
    )
    passes: Literal[0, 1] = Field(0, description="Made in a row.")
    result: Annotated[Result, Words("result", filter(None, Result))] | None = Field(
        None, description="Given when, and only when, the phase is `over`."
    )
    cascade: tuple[Spell, ...] = _up_to(CASCADE_SIZE, "Spells yet to resolve, oldest first.")
    players: tuple[Player, Player]
    random_state: Annotated[str, Field(pattern="^[0-9a-f]{16}$")] | None = Field(
        None, description="Default: from the `seed` argument. Never in a view."
    )

    seat: Seat | None = Field(None, description="Views only: whose view it is.")
    legal_moves: tuple[str, ...] = _up_to(_MAX_MOVES, "Views only.")
