"""A view that another engine wrote, read as the mover's decision in a live match."""

from collections.abc import Iterator
from typing import Any

from ninecommon.sight import Sight

from ..cards.card_pool import CardPool
from ..core import CORE
from ..engine import kernels
from ..engine.vocabulary import CardType
from ..moves import MOVE_LIST, illegal_move
from .reader import read_view
from .schema import Player, Position
from .writer import write_view


def _secrets_shown(enemy: Player) -> Iterator[str]:
    for key in ("hand", "deck"):
        yield from (f"{key}[{i}]" for i, name in enumerate(getattr(enemy, key)) if name is not None)
    for slot, entry in enumerate(enemy.camp):
        if entry and (entry.face_down or entry.preparation):
            yield from (f"camp[{slot}].{k}" for k in ("card", "preparation") if getattr(entry, k))
    if enemy.choice:
        yield "choice"


def _is_spell(name: str | None, pool: CardPool) -> bool:
    return name is not None and name in pool and pool[name].type != CardType.CREATURE


class LiveView:
    """No key needs guessing from the moves on offer, as every default can hold."""

    schema = Position

    @staticmethod
    def example(pool: CardPool) -> dict[str, Any]:
        name = next(card.name for card in pool.values() if not card.token)
        mine = {"points": 2, "hand": [name], "deck": [name, name]}
        theirs = {"points": 2, "hand": [None], "deck": [None, None]}
        return {"game": CORE.name, "seat": 0, "players": [mine, theirs]}

    @staticmethod
    def faults(view: Position, pool: CardPool) -> Iterator[tuple[str, str]]:
        """What a position that is set up by hand may say, but no view in a live match does."""
        settings, hidden = pool.settings, "the enemy's is hidden, so a view has null here"
        if (view.turn or 0) > settings.max_turns:
            yield "turn", f"the game is over after turn {settings.max_turns}"
        for seat, player in enumerate(view.players):
            path = f"players[{seat}]"
            if seat != view.seat:
                yield from ((f"{path}.{field}", hidden) for field in _secrets_shown(player))
                for slot, entry in enumerate(player.camp):
                    if entry and _is_spell(entry.card, pool):
                        yield f"{path}.camp[{slot}].card", hidden

    def __init__(self, view: Position, offered: list[int], pool: CardPool) -> None:
        self._pool, self._sight = pool, Sight(CORE)
        self._state, self._seat = read_view(view, pool)
        if (active := self._state[0]["active"]) != self._seat:
            raise ValueError(f"view: seat: it is not seat {self._seat}'s move, but seat {active}'s")
        self._sight.look(self._state, pool, self._seat)
        self.observation, self.mask = self._sight.compact[0], self._sight.mask

    def why_illegal(self, action: int) -> str:
        """Of an action that the mask bars, so that `advance` only gives the reason."""
        refusal = kernels.advance(self._state, self._pool.table, action)
        return str(illegal_move(action, refusal, MOVE_LIST.moves_in(self.mask)))

    def winning_action(self) -> int:
        """No view of 9Tales shows one."""
        return -1

    def whole(self) -> dict[str, Any]:
        """With every key but `legal_moves`, as `Game.view` spells it."""
        return write_view(self._sight.record, self._seat, self._pool)
