"""What a position or a view may say. `docs/position.schema.json` is generated from this."""

from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from ninecommon.formats import refuse_newer
from ninecommon.validation import Model, Words, spelled

from ..cards.deck_file import HEROES
from ..cards.phrase_fields import Change, Count
from ..cards.steps import GIVEN_KEYWORDS
from ..engine.constants import (
    DIG_OPTIONS,
    GRANT_SLOTS,
    HAND_SIZE,
    LANES,
    MAX_GRANTED,
    MAX_OPTIONS,
    PILE_SIZE,
    PLANK_SIZE,
    SHOWN_MEMORY,
    TRAP_SLOTS,
    TURN_MEMORY,
    WAITING_DIGS,
)
from ..engine.grammar import Question
from ..engine.vocabulary import (
    HAND_TYPES,
    CardClass,
    DigSource,
    Keyword,
    Modifier,
    Phase,
    Result,
    YardRule,
)
from ..match_setup import YARD_RULES
from ..moves import AIM_NAMES

BASIC_FORMAT = 1  # written wherever its keys and keywords suffice
POSITION_FORMAT = 2
MAX_WORDS = 32  # in a list of keywords or yard rules, which may repeat
_MAX_LISTED = 1000  # moves or strikes

Seat = Literal[0, 1]
Lane = Annotated[int, Field(ge=0, lt=LANES)]
Source = Annotated[DigSource, Words("dig source", DigSource)]
MinionKeyword = Annotated[Keyword, Words("minion keyword", set(Keyword) - {Keyword.ECHO})]
OwnerKeyword = Annotated[Keyword, Words("owner keyword", (k for k in Keyword if k > Keyword.ECHO))]
GivenKeyword = Annotated[Keyword, Words("keyword", GIVEN_KEYWORDS)]
Aim = Literal[*AIM_NAMES]  # type: ignore[valid-type]
_OWN_AND_AURA = "Those of `keywords`, from Double Strike on, that are its own and an aura's too."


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
    buff_attack: Change = Field(0, description="Added as the minion comes out.")
    buff_health: Change = Field(0, description="Added as the minion comes out.")
    buff_keywords: tuple[GivenKeyword, ...] = _up_to(MAX_WORDS, "Given as the minion comes out.")


class Origin(Model):
    """A card, an item or a class's power. An item may have the name of a card."""

    card: str | None = None
    item: str | None = None
    power: Annotated[CardClass, HEROES] | None = Field(None, description="The class.")


class GrantedAbility(Origin):
    ability: int = Field(
        0,
        ge=0,
        lt=MAX_GRANTED,
        description="Which of the card's grants, lasting steps and dig filters, from 0.",
    )


class Grant(GrantedAbility):
    turns: Count = Field(0, description="Until it ends, this one included. 0 if it stays.")
    attack: Change = Field(0, description="Of a buff, or the amount of a boost or change of cost.")
    health: Change = Field(0, description="Of a buff.")
    spent: bool = Field(False, description="It is once a turn, and has triggered.")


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
    own_and_aura_keywords: tuple[OwnerKeyword, ...] = _up_to(MAX_WORDS, _OWN_AND_AURA)
    grants: tuple[Grant, ...] = _up_to(GRANT_SLOTS, "Granted abilities, oldest first.")
    spent: tuple[Count, ...] = _up_to(
        MAX_WORDS, "Its printed abilities, from 0, that are once a turn and have triggered."
    )


class Choice(Origin):
    """What has been paid for and still asks: a minion's Purrcry, a spell, a power or an item."""

    lane: Lane | None = Field(None, description="Of the mover's minion that asks, or Magnet moves.")
    question: Annotated[Question, Words("question", Question)] | None = Field(
        None, description="`dig` answers `option`. Default: the first one that has no answer here."
    )
    option: int = Field(0, ge=0, lt=MAX_OPTIONS, description="The one taken, of a choose-one.")
    aim: Aim | None = Field(None, description="The first choice, from the mover's side.")
    charge: Count = Field(0, description="Of the spell.")
    twin: bool = Field(False, description="The spell is an Echo twin.")


_MODIFIERS: dict[str, Any] = {spelled(modifier): (Change, 0) for modifier in Modifier}
Modifiers = create_model("Modifiers", __base__=Model, **_MODIFIERS)


class Player(Model):
    hero: Annotated[CardClass, HEROES] = Field(alias="class")
    lives: Count | None = Field(None, description="Default: the pool's `lives`.")
    purr: Count = 0
    max_purr: Count | None = Field(None, description="Default: `purr`, at most the pool's.")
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
    armour: Count = 0
    keywords: tuple[OwnerKeyword, ...] = _up_to(MAX_WORDS, "The owner's.")
    aura_keywords: tuple[OwnerKeyword, ...] = _up_to(
        MAX_WORDS, "Those of `keywords` that it has only from auras."
    )
    own_and_aura_keywords: tuple[OwnerKeyword, ...] = _up_to(MAX_WORDS, _OWN_AND_AURA)
    grants: tuple[Grant, ...] = _up_to(GRANT_SLOTS, "The owner's, oldest first.")
    modifiers: Modifiers | None = Field(  # type: ignore[valid-type]
        None, description="What auras add for this player. Default: worked out."
    )
    spells_cast: Count = Field(0, description="In the match.")
    cards_drawn: Count = Field(0, description="This turn.")
    damage_taken: Count = Field(0, description="By the owner this turn.")
    played: tuple[str | None, ...] = _up_to(TURN_MEMORY, "This turn. Null stands for a trap.")
    played_before: tuple[str | None, ...] = _up_to(TURN_MEMORY, "The same, for its last turn.")
    died: tuple[str, ...] = _up_to(TURN_MEMORY, "Its minions and tokens that died this turn.")
    waiting_dig_filters: tuple[GrantedAbility | None, ...] = _up_to(
        WAITING_DIGS, "By waiting dig: whose `only` narrows it."
    )


class Position(Model):
    """A Nine Lives position, or one seat's view of it."""

    version: Annotated[int, Field(ge=1, le=POSITION_FORMAT), refuse_newer(POSITION_FORMAT)] = (
        POSITION_FORMAT
    )
    turn: Count = Field(1, description="Counted over both players; 0 before the first.")
    active: Seat = 0
    light: Lane | None = Field(None, description="Default: the pool's `start_light`.")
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
    power_cost: Count | None = Field(None, description="Views only: if auras have changed it.")
    options: tuple[str, ...] = _up_to(MAX_OPTIONS, "Views only: the texts of a due choose-one.")

    @property
    def stated_winning_blow(self) -> bool | None:
        return self.winning_blow if "winning_blow" in self.model_fields_set else None
