"""From JSON data to a game record, refusing what the engine could not play."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
import pydantic

from ninecommon.validation import problems_in, spelled

from ..cards.card_pool import CardPool, is_item, item_row
from ..cards.kit import MAGNET
from ..engine import kernels
from ..engine.constants import MAX_NUMBER, MAX_PURR
from ..engine.state import GAME
from ..engine.tables import NO_CARD
from ..engine.vocabulary import FROM_AURA, LASTING, PASSING, CardType, DigSource, Phase
from .schema import Minion, Player, Position


@contextmanager
def _inside(path: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{path}{error}") from None


class _SeatReader:
    def __init__(self, game: Any, seat: int, player: Player, pool: CardPool, viewer: int | None):
        self.side, self.secrets = game["sides"][seat], game["secrets"][seat]
        self.deck = game["decks"][seat]["cards"]
        self.marks = game["marks"][seat]
        self.player = player
        self.pool = pool
        self.is_enemy = viewer == 1 - seat

    def _row(self, path: str, name: str | None, find: Callable[[str], int]) -> int:
        if name is None:
            if not self.is_enemy:
                raise ValueError(f"{path}: null stands only for the enemy's hidden cards in a view")
            return NO_CARD
        try:
            return find(name)
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None

    def _rows(self, key: str, names: Sequence[str | None], find: Callable[[str], int]) -> list[int]:
        with suppress(ValueError):  # the paths are spelled out only when one is at fault
            if self.is_enemy or None not in names:
                return [NO_CARD if name is None else find(name) for name in names]
        return [self._row(f"{key}[{index}]", name, find) for index, name in enumerate(names)]

    def _of_type(self, kind: CardType) -> Callable[[str], int]:
        def find(name: str) -> int:
            row = self.pool.row(name)
            if self.pool.at(row).type != kind:
                raise ValueError(f"{name!r} is not a {spelled(kind)}")
            return row

        return find

    def _fill(self, entries: np.ndarray, count_field: str, rows: Sequence[int]) -> None:
        entries[: len(rows)] = rows
        self.side[count_field] = len(rows)

    def _read_minion(self, lane: int, given: Minion) -> None:
        minion = self.side["lanes"][lane]
        row = self._row(f"lanes[{lane}]", given.card, self._of_type(CardType.MINION))
        printed = self.pool.at(row)
        usual_attack = min(max(printed.attack + given.aura_attack, 0), MAX_NUMBER)
        usual_health = min(printed.health + given.aura_health, MAX_NUMBER)
        health = usual_health if given.health is None else given.health
        full_health = usual_health if given.full_health is None else given.full_health
        minion["card"] = row
        minion["attack"] = usual_attack if given.attack is None else given.attack
        minion["health"], minion["full_health"] = health, max(health, full_health)
        minion["asleep"] = 2 if given.deep_sleep else given.asleep
        for key in ("passing_attack", "gathered"):
            minion[key] = getattr(given, key)
        for key in ("silenced", "aura_attack", "aura_health"):
            self.marks["lanes"][lane][key] = getattr(given, key)
        usual_keywords = () if given.silenced else printed.keywords
        for keyword in usual_keywords if given.keywords is None else given.keywords:
            held = PASSING if keyword in given.passing_keywords else LASTING
            minion["keywords"][keyword] = FROM_AURA if keyword in given.aura_keywords else held

    def _read_hand(self) -> None:
        self.side["hand_size"] = len(self.player.hand)
        for index, given in enumerate(self.player.hand):
            entry = self.secrets["hand"][index]
            row = self._row(f"hand[{index}]", given.card if given else None, self.pool.row)
            entry["held"] = self.player.held[index] if index < len(self.player.held) else 0
            if given:
                entry["card"], entry["charge"], entry["twin"] = row, given.charge, given.twin
                entry["known"] = given.known or self.is_enemy
                self.marks["cost_change"][index] = given.cost_change

    def _read_dig(self, phase: Phase) -> None:
        options = self.player.dig
        if options:
            all_items = all(is_item(name) if name else phase == Phase.ITEMS for name in options)
            source = self.player.dig_source or (DigSource.ITEMS if all_items else DigSource.DUMP)
            find = item_row if source == DigSource.ITEMS else self.pool.row
            self._fill(self.secrets["dig"], "dig_size", self._rows("dig", options, find))
            self.side["dig_source"] = source
        self._fill(self.side["waiting_digs"], "waiting_count", self.player.waiting_digs)

    def read(self, phase: Phase) -> None:
        player, side = self.player, self.side
        for key in ("hero", "lives", "purr", "power_used", "wake", "fatigue", "light_held"):
            side[key] = getattr(player, key)
        side["max_purr"] = (
            min(player.purr, MAX_PURR) if player.max_purr is None else player.max_purr
        )
        self._read_hand()
        self._read_dig(phase)
        deck = self._rows("deck", player.deck, self.pool.row)
        self._fill(self.deck, "deck_size", deck[::-1])
        self._fill(self.secrets["deck_list"], "deck_size", sorted(deck))
        traps = self._rows("traps", player.traps, self._of_type(CardType.TRAP))
        self._fill(self.secrets["traps"], "trap_count", traps)
        gathered = player.traps_gathered[: len(traps)]
        side["trap_gathered"][: len(gathered)] = gathered
        self._fill(side["items"], "item_count", self._rows("items", player.items, item_row))
        for key in ("fallen", "shown"):
            rows = self._rows(key, getattr(player, key), self.pool.row)
            self._fill(side[key], f"{key}_count", rows)
        for lane, minion in enumerate(player.lanes):
            if minion:
                self._read_minion(lane, minion)
        for lane, part in enumerate(player.parts):
            side["part_attack"][lane], side["part_health"][lane] = part or (0, 0)
        if player.last_spell:
            is_spell = self._of_type(CardType.SPELL)
            side["last_spell"] = self._row("last_spell", player.last_spell.card, is_spell)
            side["last_twin"] = player.last_spell.twin


def _read_choice(state: np.ndarray, position: Position, pool: CardPool) -> None:
    game, choice = state[0], position.choice
    if choice is None:
        return
    minion = game["sides"][position.active]["lanes"][choice.lane]["card"]
    if minion == NO_CARD or position.phase != Phase.PLAY:
        raise ValueError(f"the mover has no minion in play in lane {choice.lane}")
    if choice.item is not None and pool.at(item_row(choice.item)) is not MAGNET:
        raise ValueError(f"only {MAGNET.name} has a second choice")
    game["choosing"] = minion if choice.item is None else item_row(choice.item)
    game["choosing_lane"] = choice.lane
    if not kernels.pending_choices(state, pool.table):
        raise ValueError(f"{pool.names[game['choosing']]!r} has nothing to choose")


def _check_phase(position: Position, first: int) -> None:
    if (position.phase == Phase.OVER) != (position.result is not None):
        raise ValueError("result: is given when, and only when, the phase is 'over'")
    if (position.phase < Phase.PLAY) != (position.turn == 0):
        raise ValueError("turn: is 0 when, and only when, the phase is 'items' or 'mulligan'")
    if position.phase == Phase.ITEMS:
        for seat in {position.active, 1 - first}:
            if not position.players[seat].dig:
                raise ValueError(f"players[{seat}].dig: this seat's item offer is still to come")


def _build(position: Position, pool: CardPool, viewer: int | None) -> np.ndarray:
    state = GAME.zeros()
    game = state[0]
    for key in ("turn", "active", "light", "phase", "moves"):
        game[key] = getattr(position, key)
    by_parity = position.active ^ (max(position.turn - 1, 0) % 2)
    game["first"] = by_parity if position.first is None else position.first
    game["result"] = position.result or 0
    game["yard_rules"][list(position.yard_rules)] = 1
    _check_phase(position, game["first"])
    for seat, player in enumerate(position.players):
        with _inside(f"players[{seat}]."):
            _SeatReader(game, seat, player, pool, viewer).read(position.phase)
    with _inside("choice: "):
        _read_choice(state, position, pool)
    kernels.finish_loading(state, pool.table)
    return state


def _parse(data: Any) -> Position:
    try:
        return Position.model_validate(data)
    except pydantic.ValidationError as error:
        raise ValueError("; ".join(problems_in(error))) from None


def read_position(data: Any, pool: CardPool, random_state: np.uint64) -> np.ndarray:
    """One GAME record. `random_state` serves if the position has none."""
    with _inside("position: "):
        position = _parse(data)
        state = _build(position, pool, viewer=None)
    state["random"] = int(position.random_state, 16) if position.random_state else random_state
    return state


def read_view(data: Any, pool: CardPool) -> tuple[np.ndarray, int]:
    """A GAME record with blanks for what is hidden, good only for observing, and the seat."""
    with _inside("view: "):
        view = _parse(data)
        if view.seat is None:
            raise ValueError("seat: is missing")
        return _build(view, pool, view.seat), view.seat
