"""What the page may ask."""

from typing import Annotated, Literal

from pydantic import Field

from ninecommon.validation import MAX_NAME_LENGTH
from ninelives_agents.core.options import Options

Seed = Annotated[int, Field(ge=0, lt=2**53)]  # what a page's numbers hold exactly
Count = Annotated[int, Field(ge=0)]


class DeckChoice(Options):
    deck: str = "starter"
    pasted: str | None = None
    seed: Seed | None = None


class NewMatch(DeckChoice):
    bot: str
    style: str = "plain"
    their_deck: str = "starter"
    yard_rules: tuple[str, ...] = ()
    first: Literal["toss", "me", "them"] = "toss"
    timer: bool = True


class Person(Options):
    name: Annotated[str, Field(max_length=MAX_NAME_LENGTH)]


class RankedMatch(Person):
    """It has no seed, from which the deal could be learnt."""

    deck: str = "starter"
    pasted: str | None = None
    timer: bool = True
    concede_open: bool = False  # or else the person's open match is taken up again


class AtPly(Options):
    """`ply` counts the moves that the page knows of, which gives away a tab that is behind."""

    ply: Count


class Move(AtPly):
    move: Annotated[str, Field(max_length=40)]


class Timer(Options):
    timer: bool = True


class ClockState(Timer):
    paused: bool = False  # the table is out of sight


class Meeting(Timer):
    encounter: Count


class Point(Options):
    ply: Count
    seat: Literal[0, 1]
    sees_all: bool = False


class TakeOver(Timer):
    ply: Count
    seat: Literal[0, 1]
    bot: str
