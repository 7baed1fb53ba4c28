"""What a position or a view may say. `docs/position.schema.json` is generated from this."""

from typing import Annotated, Any, Literal

from pydantic import Field

from ninecommon.formats import refuse_newer
from ninecommon.validation import Model, Words

from ..cards.deck_file import HEROES
from ..cards.phrase_fields import Change, Count
from ..engine.constants import (
    DIG_OPTIONS,
    FULL_LIVES,
    HAND_SIZE,
    LANES,
    MAX_PURR,
    PILE_SIZE,
    PLANK_SIZE,
    SHOWN_MEMORY,
    TRAP_SLOTS,
    WAITING_DIGS,
)
from ..engine.vocabulary import HAND_TYPES, CardClass, DigSource, Keyword, Phase, Result, YardRule
from ..match_setup import YARD_RULES

POSITION_FORMAT = 1
MAX_WORDS = 32  # in a list of keywords or yard rules, which may repeat
_MAX_LISTED = 1000  # moves or strikes

Seat = Literal[0, 1]
Lane = Annotated[int, Field(ge=0, lt=LANES)]
Source = Annotated[DigSource, Words("dig source", DigSource)]
MinionKeyword = Annotated[Keyword, Words("minion keyword", set(Keyword) - {Keyword.ECHO})]


def _up_to(length: int, description: str | None = None, default: Any = ()) -> Any:
    """Bad entries do not count towards the length, so the first of them ends the reading."""
    return Field(default, max_length=length, description=description, fail_fast=True)


class _NamedCard(Model):
    card: str

    @classmethod
    def from_shorthand(cls, data: Any) -> Any:
        return {"card": data} if isinstance(data, str) else data

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: Any, handler: Any) -> Any:
        return {"anyOf": [{"type": "string"}, handler(core_schema)]}


class LastSpell(_NamedCard):
    twin: bool = False


class HandCard(_NamedCard):
    charge: Count = 0
    twin: bool = False
    known: bool = Field(False, description="The enemy saw it enter the hand.")
    cost_change: Change = Field(0, description="What `change_cost` steps have added to its cost.")


class Minion(_NamedCard):
    attack: Count | None = Field(
        None, description="Own attack, with `aura_attack`. Default: as printed."
    )
    health: Count | None = Field(None, description="Default: as printed.")
    asleep: bool = False
    keywords: tuple[MinionKeyword, ...] | None = _up_to(MAX_WORDS, "Default: as printed.", None)
    full_health: Count | None = Field(
        None, description="Never below `health`. Default: the printed health."
    )
    passing_attack: Change = Field(0, description="The part of `attack` that ends with the turn.")
    passing_keywords: tuple[MinionKeyword, ...] = _up_to(
        MAX_WORDS, "Those of `keywords` that end with the turn."
    )
    gathered: bool = Field(False, description="It came out with Gathering met.")
    silenced: bool = Field(False, description="Its aura, triggers and Farewell Gift are gone.")
    deep_sleep: bool = Field(False, description="It stays asleep through its owner's next turn.")
    aura_attack: Change = Field(0, description="The part of `attack` that auras give.")
    aura_health: Count = Field(0, description="The part of `full_health` that auras give.")
    aura_keywords: tuple[MinionKeyword, ...] = _up_to(
        MAX_WORDS, "Those of `keywords` that it has only from auras."
    )


class Choice(Model):
    """The `choose` that is due: for the Purrcry of the mover's minion in `lane`, or for an item."""

    lane: Lane
    item: str | None = Field(None, description="Magnet, which moves that minion.")


class Player(Model):
    hero: Annotated[CardClass, HEROES] = Field(alias="class")
    lives: Count = FULL_LIVES
    purr: Count = 0
    max_purr: Count | None = Field(None, description=f"Default: `purr`, at most {MAX_PURR}.")
    power_used: bool = False
    wake: Count = 0
    fatigue: Count = Field(0, description="The damage of the last empty draw.")
    hand: tuple[HandCard | None, ...] = _up_to(HAND_SIZE, "In a view, null if hidden.")
    deck: tuple[str | None, ...] = _up_to(PILE_SIZE, "Top card first. In a view, null if hidden.")
    lanes: tuple[Minion | None, ...] = _up_to(LANES, "Null for an empty lane.")
    parts: tuple[tuple[Count, Count] | None, ...] = _up_to(LANES, "[attack, health] by lane.")
    traps: tuple[str | None, ...] = _up_to(TRAP_SLOTS, "Oldest first. In a view, null if hidden.")
    items: tuple[str, ...] = _up_to(PLANK_SIZE, "The plank.")
    fallen: tuple[str, ...] = _up_to(PILE_SIZE, "Oldest first.")
    dig: tuple[str | None, ...] = _up_to(DIG_OPTIONS, "On offer. In a view, null if hidden.")
    dig_source: Source | None = Field(
        None, description="Default: `items` if every option is an item, else `dump`."
    )
    waiting_digs: tuple[Source, ...] = _up_to(WAITING_DIGS, "Digs yet to open, in order.")
    last_spell: LastSpell | None = Field(None, description="For Little Mirror.")
    light_held: bool = Field(False, description="The light stays after this player's next bell.")
    held: tuple[Count, ...] = _up_to(
        HAND_SIZE, "By hand card: its holder's bells spent in hand. 0 where left out."
    )
    traps_gathered: tuple[bool, ...] = _up_to(
        TRAP_SLOTS, "By trap: it was set with Gathering met. False where left out."
    )
    shown: tuple[str, ...] = _up_to(SHOWN_MEMORY, "The latest cards played, fired or burnt.")
    aura_cost: tuple[Change, ...] = _up_to(
        HAND_TYPES, "What auras add to [minions, spells, traps] in hand. Default: worked out."
    )


class Position(Model):
    """A Nine Lives position, or one seat's view of it."""

    version: Annotated[int, Field(ge=1, le=POSITION_FORMAT), refuse_newer(POSITION_FORMAT)] = (
        POSITION_FORMAT
    )
    turn: Count = Field(1, description="Counted over both players; 0 before the first.")
    active: Seat = 0
    light: Lane = 2
    yard_rules: tuple[Annotated[YardRule, YARD_RULES], ...] = _up_to(MAX_WORDS)
    players: tuple[Player, Player]
    phase: Annotated[Phase, Words("phase", Phase)] = Phase.PLAY
    result: Annotated[Result, Words("result", filter(None, Result))] | None = Field(
        None, description="Given when, and only when, the phase is `over`."
    )
    first: Seat | None = Field(None, description="Who started. Default: from `turn` and `active`.")
    moves: Count = Field(0, description="Moves made this turn.")
    choice: Choice | None = None
    random_state: Annotated[str, Field(pattern="^[0-9a-f]{16}$")] | None = Field(
        None, description="Default: from the `seed` argument. Never in a view."
    )

    seat: Seat | None = Field(None, description="Views only: whose view it is.")
    legal_moves: tuple[str, ...] = _up_to(_MAX_LISTED, "Views only.")
    hand_costs: tuple[int, ...] = _up_to(HAND_SIZE, "Views only: of this seat's hand, now.")
    threat: int = Field(0, description="Views only: damage due to this seat's owner.")
    threat_strikes: tuple[dict[str, Any], ...] = _up_to(_MAX_LISTED, "Views only: those hits.")
    winning_blow: bool = Field(False, description="Views only: ringing now wins.")
    volley: tuple[dict[str, Any], ...] = _up_to(_MAX_LISTED, "Views only: ringing now hits these.")
    turn_seconds: int = Field(0, description="Views only: this turn's allowance.")

    @property
    def stated_winning_blow(self) -> bool | None:
        return self.winning_blow if "winning_blow" in self.model_fields_set else None
