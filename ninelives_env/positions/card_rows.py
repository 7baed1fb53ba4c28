"""From the names in a position to rows of the card table."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from ninecommon.validation import spelled

from ..cards.card_pool import CardPool
from ..engine.tables import NO_CARD
from ..engine.vocabulary import CardType


class Rows(dict[str | None, int]):
    """What `find` gives, kept for each name that is spelled as the pool spells it."""

    def __init__(self, pool: CardPool, find: Callable[[str], int], may_hide: bool) -> None:
        super().__init__({None: NO_CARD} if may_hide else {})
        self._names, self._find = pool.names, find

    def __missing__(self, name: str | None) -> int:
        if not isinstance(name, str):
            raise ValueError("null stands only for the enemy's hidden cards in a view")
        row = self._find(name)
        if name == self._names[row]:
            self[name] = row
        return row

    def one(self, path: str, name: str | None) -> int:
        try:
            return self[name]
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None

    def each(self, key: str, names: Sequence[str | None]) -> list[int]:
        try:
            return [*map(self.__getitem__, names)]
        except ValueError:  # again, to say which
            return [self.one(f"{key}[{index}]", name) for index, name in enumerate(names)]


def _row_of_type(pool: CardPool, kind: CardType, name: str) -> int:
    row = pool.row(name)
    if pool.at(row).type != kind:
        raise ValueError(f"{name!r} is not a {spelled(kind)}")
    return row


class CardRows:
    """For each kind of place. With `may_hide`, None is a hidden card."""

    def __init__(self, pool: CardPool, may_hide: bool) -> None:
        self.cards, self.items = Rows(pool, pool.row, may_hide), Rows(pool, pool.item_row, may_hide)
        self.minions, self.spells, self.traps = (
            Rows(pool, partial(_row_of_type, pool, kind), may_hide)
            for kind in (CardType.MINION, CardType.SPELL, CardType.TRAP)
        )


card_rows = lru_cache(maxsize=16)(CardRows)
