"""The guided first match: three set turns for each side, and then free play."""

from typing import NamedTuple

from ninelives_env import Game

OPPONENT, BOT, TITLE = "Old Tom", "beginner", "Your first match"


class Lesson(NamedTuple):
    move: str | None  # the one move allowed, or None for any
    text: str = f"It is {OPPONENT}'s turn. Watch what he does."
    look_at: str | None = None  # a part of the table, as the page names it


_PLAYERS = [
    {
        "class": "yard",
        "purr": 1,
        "max_purr": 1,
        "hand": ["Doorstep Stray", "Courtyard Tabby", "Pile On"],
        "items": ["Valerian"],
        "deck": ["Drainpipe Acrobat"] * 2 + ["Stairwell Bruiser", "Bakery Mouser"] * 6,
    },
    {
        "class": "yard",
        "lives": 10,
        "purr": 0,
        "max_purr": 0,
        "hand": ["Sandbox Rascal", "Doorstep Stray", "Cardboard Fort"],
        "deck": ["Courtyard Tabby", "Doorstep Stray"] * 7,
    },
]
_LESSONS = (
    Lesson(
        "play 0 my2",
        "Take Old Tom's 10 lives to win. Cards cost purr, and you have 1. "
        "Pick Doorstep Stray, then lane 3.",
        "purr",
    ),
    Lesson(
        "bell",
        "It has 1 attack and 3 health. A new minion is asleep, so it will not strike yet. "
        "Ring the bell to end your turn.",
        "my2",
    ),
    Lesson("play 0 my3"),
    Lesson("bell"),
    Lesson(
        "play 0 my3",
        "Purr refills, and grows by 1 each turn. Threat says that Tom will hit you for 3. "
        "Block: put Courtyard Tabby in lane 4.",
        "threat",
    ),
    Lesson(
        "bell",
        "Your Stray is awake, and the light adds 1 to its attack. Nothing stands opposite, "
        "so it will hit Tom. Ring the bell.",
        "my2",
    ),
    Lesson("play 0 my0"),
    Lesson("bell"),
    Lesson(
        "play 0 their3",
        "Your Tabby took the blow. Wounds stay, and nothing strikes back. "
        "Spells act at once: cast Pile On at Sandbox Rascal.",
        "my3",
    ),
    Lesson(
        "power my1",
        "Your class power costs 2. Whistle a Kitten into lane 2: the light moves one lane "
        "at every bell, and will be there when it wakes.",
        "light",
    ),
    Lesson("bell", "Your awake minions strike from left to right. Ring the bell."),
    Lesson("play 0 my2"),
    Lesson("bell"),
)
_ON_YOUR_OWN = Lesson(
    None,
    "Now finish it your way. Rush strikes at once, and your item is free. "
    "The bell turns gold when ringing wins. Stuck? Take a hint.",
)


def first_game() -> Game:
    """With the built-in cards, whatever others the server has."""
    return Game.from_position({"players": _PLAYERS, "light": 0}, seed=0)


def lesson_for(game: Game) -> Lesson:
    """The next one. A game that has left the set moves has no more."""
    made = game.history()[1]
    is_set = len(made) < len(_LESSONS) and made == [one.move for one in _LESSONS[: len(made)]]
    return _LESSONS[len(made)] if is_set else _ON_YOUR_OWN
