"""A logged position as a game that our rules can play on from."""

from typing import Any

from ninecommon.core import Json
from ninelives_env import CardPool
from ninelives_env.engine.vocabulary import CardType, DigSource
from ninelives_env.positions.reader import parse_view, read_view
from ninelives_env.positions.rehearsal import Rehearsal
from ninelives_env.positions.schema import HandCard, Player, Position
from ninelives_env.positions.writer import write_position

SECRET_ZONES = ("hand", "deck", "traps", "dig")


def _filler(zone: str, player: Player, turn: int, pool: CardPool) -> Any:
    if zone == "traps":
        for name, card in pool.items():
            if card.type == CardType.TRAP:
                return name
        raise ValueError("traps: one is set, and our cards have no trap")
    if zone == "dig" and (player.dig_source == DigSource.ITEMS or turn == 0):
        return pool.key_items[0].name
    return HandCard.model_validate("Kitten") if zone == "hand" else "Kitten"


class Snapshot:
    """The log's numbers stand, whatever our auras would make of them.

    `hidden` has the places of the log's nulls by seat and zone. `state` and `position` hold some
    card there.
    """

    def __init__(self, data: Json, pool: CardPool) -> None:
        self.given: Position = parse_view(data)
        self.hidden: dict[tuple[int, str], list[int]] = {}
        players = [self._filled(seat, pool) for seat in range(2)]
        changes = {"players": players, "seat": self.given.active}
        view = self.given.model_copy(update=changes | {"hand_costs": (), "power_cost": None})
        stated = read_view(view, pool)[0]
        for seat, player in enumerate(players):  # a view takes all that it shows for known
            known = [bool(card and card.known) for card in player.hand]
            stated[0]["secrets"][seat]["hand"]["known"][: len(known)] = known
        self.position = write_position(stated, pool)
        self.rehearsal = Rehearsal(view, pool, stated)
        self.state = self.rehearsal.state

    def _filled(self, seat: int, pool: CardPool) -> Player:
        player = self.given.players[seat]
        for zone in SECRET_ZONES:
            cards = getattr(player, zone)
            if places := [place for place, card in enumerate(cards) if card is None]:
                self.hidden[seat, zone] = places
                filler = _filler(zone, player, self.given.turn, pool)
                filled = tuple(filler if card is None else card for card in cards)
                player = player.model_copy(update={zone: filled})
        return player

    @property
    def secret_seats(self) -> set[int]:
        """Those with a hidden card. A view hides the enemy's opening even if it has none."""
        enemy = set() if self.given.seat is None else {1 - self.given.seat}
        return enemy | {seat for seat, _ in self.hidden}
