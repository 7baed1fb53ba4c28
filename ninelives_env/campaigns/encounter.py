"""One encounter: its conditions, and dealing a game under them. The player holds seat 0."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from ninecommon.validation import spelled

from ..cards.card_pool import CardPool
from ..cards.deck_choice import SeatDecks
from ..game import Game
from ..positions.schema import Minion
from .schema import EncounterEntry, HeadStart, Opponent

ANY_STARTER = "starter"
_FIRST_SEAT = {None: None, "you": 0, "them": 1}


class Draw(NamedTuple):
    """What an encounter leaves to a run's seed."""

    opponent: Opponent
    yard_rules: tuple[str, ...]


def _in_words(start: HeadStart) -> list[str]:
    """Traps are only counted, as they lie face down."""
    minions = [m if isinstance(m, str) else Minion.model_validate(m).card for m in start.lanes if m]
    counts = {"Spare Part": sum(map(bool, start.parts)), "trap": len(start.traps)}
    numbers = {"lives": start.lives, "extra purr": start.max_purr, "Wake": start.wake}
    return [
        *(f"{number} {name}" for name, number in numbers.items() if number),
        *(f"{name} in a lane" for name in minions),
        *(f"{count} {name}{'s' * (count > 1)}" for name, count in counts.items() if count),
        *start.items,
    ]


@dataclass(frozen=True)
class Encounter:
    """`deck` and the opponents' decks are names or text, never paths. None: the player chooses."""

    campaign: str
    number: int  # from 1, over the whole campaign
    chapter: int  # from 1
    entry: EncounterEntry
    deck: str | None
    cards: CardPool

    def data(self) -> dict[str, Any]:
        """All but the cards, as JSON data."""
        entry = self.entry.model_dump(mode="json", exclude_unset=True)
        return {key: value for key, value in vars(self).items() if key != "cards"} | {
            "entry": entry
        }

    @classmethod
    def from_data(cls, data: dict[str, Any], cards: CardPool) -> Self:
        entry = EncounterEntry.model_validate(data["entry"])
        return cls(data["campaign"], data["number"], data["chapter"], entry, data["deck"], cards)

    @property
    def name(self) -> str:
        return f"{self.campaign}/{self.number}"

    @property
    def bot(self) -> str:
        return self.entry.bot

    @property
    def is_drawn(self) -> bool:
        """Whether a run's seed changes it."""
        return len(self.entry.opponents) > 1 or len(self.entry.one_yard_rule_of) > 1

    def conditions(self) -> list[str]:
        """The head starts and the toss, in words."""
        entry = self.entry
        starts = {"You": _in_words(entry.you), "They": _in_words(entry.them)}
        lines = [f"{who} begin with {', '.join(parts)}." for who, parts in starts.items() if parts]
        if entry.first:
            lines.append(f"{'You' if entry.first == 'you' else 'They'} go first.")
        return lines

    def draw(self, seed: int | None) -> Draw:
        entry = self.entry
        chance = np.random.default_rng(None if seed is None else [seed, self.number])
        rules = list(entry.yard_rules)
        opponent = entry.opponents[chance.integers(len(entry.opponents))]
        if entry.one_yard_rule_of:
            rules.append(entry.one_yard_rule_of[chance.integers(len(entry.one_yard_rule_of))])
        return Draw(opponent, tuple(map(spelled, sorted(set(rules)))))

    def position(
        self, seed: int | None = None, deck: SeatDecks = None, draw: Draw | None = None
    ) -> dict[str, Any]:
        """Before the opening. `deck` serves if the chapter names none; without it, any starter."""
        entry = self.entry
        opponent, yard_rules = draw or self.draw(seed)
        decks = (self.deck or deck or ANY_STARTER, opponent.deck)
        position = Game(decks, yard_rules, self.cards, seed, _FIRST_SEAT[entry.first]).position()
        for seat, head_start in enumerate((entry.you, entry.them)):
            player = position["players"][seat]
            player |= head_start.model_dump(exclude_unset=True)
            if position["turn"] and seat == position["active"] and head_start.max_purr is not None:
                # With no opening, the first turn has begun, and brought its purr.
                purr = min(head_start.max_purr + 1, self.cards.settings.max_purr)
                player |= {"purr": purr, "max_purr": purr}
        return position if entry.light is None else position | {"light": entry.light}

    def game(
        self, seed: int | None = None, deck: SeatDecks = None, draw: Draw | None = None
    ) -> Game:
        return Game.from_position(self.position(seed, deck, draw), self.cards)
