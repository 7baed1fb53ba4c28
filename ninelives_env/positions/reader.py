"""From JSON data to a game record, refusing what the engine could not play."""

from array import array
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pydantic

from ninecommon.engine.records import Record
from ninecommon.validation import problems_in, spelled

from ..cards.card_pool import CardPool
from ..cards.settings import Settings
from ..engine import kernels
from ..engine.constants import LANES, MAX_NUMBER, OWNER
from ..engine.state import DECK, GAME, HAND_CARD, LANE_MARKS, MARKS, MINION, SECRETS, SIDE
from ..engine.tables import NO_CARD
from ..engine.vocabulary import (
    FROM_AURA,
    LASTING,
    MINION_KEYWORDS,
    PASSING,
    CardType,
    DigSource,
    Phase,
)
from .extras_reader import inside, needs_extras, read_extras
from .omissions import with_opening
from .pending_choice import read_choice
from .power_cost import heed_power_cost
from .schema import Minion, Player, Position


def _offsets(record: Record) -> dict[str, int]:
    return {field.name: record.offset(field.name) for field in record.fields}


# Records are written as plain words, several times faster than through NumPy's fields.
_GAME, _SIDE, _SECRETS, _MARKS = map(_offsets, (GAME, SIDE, SECRETS, MARKS))
_MINION, _LANE_MARKS, _HAND_CARD = map(_offsets, (MINION, LANE_MARKS, HAND_CARD))
_AURA_KEYS = {"aura_attack", "aura_health", "aura_keywords"}
_KEYS_WITH_AURAS = {"attack", "health", "full_health", "keywords"}


class _SeatReader:
    def __init__(
        self, words: memoryview, seat: int, player: Player, pool: CardPool, viewer: int | None
    ) -> None:
        self.side = words[_GAME["sides"] + seat * SIDE.words :]
        self.secrets = words[_GAME["secrets"] + seat * SECRETS.words :]
        self.deck = words[_GAME["decks"] + seat * DECK.words :]
        self.marks = words[_GAME["marks"] + seat * MARKS.words :]
        self.player = player
        self.pool = pool
        self.is_enemy = viewer == 1 - seat

    def _row(self, path: str, name: str, kind: CardType) -> int:
        try:
            return self._of_type(kind)(name)
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None

    def _rows(self, key: str, names: Sequence[str | None], find: Callable[[str], int]) -> list[int]:
        if not names:
            return []
        rows: dict[str | None, int] = {None: NO_CARD}
        for name in dict.fromkeys(names):  # a pile repeats its names
            try:
                if name is not None:
                    rows[name] = find(name)
                elif not self.is_enemy:
                    raise ValueError("null stands only for the enemy's hidden cards in a view")
            except ValueError as error:
                raise ValueError(f"{key}[{names.index(name)}]: {error}") from None
        return list(map(rows.__getitem__, names))

    def _of_type(self, kind: CardType) -> Callable[[str], int]:
        def find(name: str) -> int:
            row = self.pool.row(name)
            if self.pool.at(row).type != kind:
                raise ValueError(f"{name!r} is not a {spelled(kind)}")
            return row

        return find

    def _fill(self, words: memoryview, start: int, count_field: str, rows: Sequence[int]) -> None:
        if rows:
            words[start : start + len(rows)] = array("h", rows)
            self.side[_SIDE[count_field]] = len(rows)

    def _read_minion(self, lane: int, given: Minion) -> None:
        minion = self.side[_SIDE["lanes"] + lane * MINION.words :]
        marks = self.marks[_MARKS["lanes"] + lane * LANE_MARKS.words :]
        row = self._row(f"lanes[{lane}]", given.card, CardType.MINION)
        printed = self.pool.at(row)
        attack, health, full_health = given.attack, given.health, given.full_health
        if attack is None:
            attack = min(max(printed.attack + given.aura_attack, 0), MAX_NUMBER)
        if health is None or full_health is None:
            usual = min(printed.health + given.aura_health, MAX_NUMBER)
            health = usual if health is None else health
            full_health = usual if full_health is None else full_health
        minion[_MINION["card"]] = row
        minion[_MINION["attack"]] = attack
        minion[_MINION["health"]] = health
        minion[_MINION["full_health"]] = max(health, full_health)
        minion[_MINION["asleep"]] = 2 if given.deep_sleep else given.asleep
        minion[_MINION["passing_attack"]] = given.passing_attack
        minion[_MINION["gathered"]] = given.gathered
        for key, offset in _LANE_MARKS.items():
            marks[offset] = getattr(given, key)
        usual_keywords = () if given.silenced else printed.keywords
        for keyword in usual_keywords if given.keywords is None else given.keywords:
            if keyword >= MINION_KEYWORDS:
                continue
            held = PASSING if keyword in given.passing_keywords else LASTING
            held = FROM_AURA if keyword in given.aura_keywords else held
            minion[_MINION["keywords"] + keyword] = held

    def _read_hand(self) -> None:
        hand, held = self.player.hand, self.player.held
        rows = self._rows("hand", [one.card if one else None for one in hand], self.pool.row)
        self.side[_SIDE["hand_size"]] = len(hand)
        for index, given in enumerate(hand):
            entry = self.secrets[_SECRETS["hand"] + index * HAND_CARD.words :]
            entry[_HAND_CARD["held"]] = held[index] if index < len(held) else 0
            if given:
                entry[_HAND_CARD["card"]] = rows[index]
                entry[_HAND_CARD["charge"]] = given.charge
                entry[_HAND_CARD["twin"]] = given.twin
                entry[_HAND_CARD["known"]] = given.known or self.is_enemy
                self.marks[_MARKS["cost_change"] + index] = given.cost_change

    def _read_dig(self, phase: Phase) -> None:
        options = self.player.dig
        if options:
            all_items = all(
                self.pool.is_item(name) if name else phase == Phase.ITEMS for name in options
            )
            source = self.player.dig_source or (DigSource.ITEMS if all_items else DigSource.DUMP)
            find = self.pool.item_row if source == DigSource.ITEMS else self.pool.row
            self._fill(self.secrets, _SECRETS["dig"], "dig_size", self._rows("dig", options, find))
            self.side[_SIDE["dig_source"]] = source
        self._fill(self.side, _SIDE["waiting_digs"], "waiting_count", self.player.waiting_digs)

    def read(self, phase: Phase) -> None:
        player, side, secrets = self.player, self.side, self.secrets
        settings = self.pool.settings
        _check_room(player, settings)
        side[_SIDE["lives"]] = settings.lives if player.lives is None else player.lives
        for key in ("hero", "purr", "power_used", "wake", "fatigue", "light_held"):
            side[_SIDE[key]] = getattr(player, key)
        side[_SIDE["max_purr"]] = (
            min(player.purr, settings.max_purr) if player.max_purr is None else player.max_purr
        )
        self._read_hand()
        self._read_dig(phase)
        deck = self._rows("deck", player.deck, self.pool.row)
        self._fill(self.deck, 0, "deck_size", deck[::-1])
        self._fill(secrets, _SECRETS["deck_list"], "deck_size", sorted(deck))
        traps = self._rows("traps", player.traps, self._of_type(CardType.TRAP))
        self._fill(secrets, _SECRETS["traps"], "trap_count", traps)
        for index, gathered in enumerate(player.traps_gathered[: len(traps)]):
            side[_SIDE["trap_gathered"] + index] = gathered
        self._fill(
            side,
            _SIDE["items"],
            "item_count",
            self._rows("items", player.items, self.pool.item_row),
        )
        for key in ("fallen", "shown"):
            rows = self._rows(key, getattr(player, key), self.pool.row)
            self._fill(side, _SIDE[key], f"{key}_count", rows)
        for lane, minion in enumerate(player.lanes):
            if minion:
                self._read_minion(lane, minion)
        for lane, part in enumerate(player.parts):
            if part:
                side[_SIDE["part_attack"] + lane], side[_SIDE["part_health"] + lane] = part
        for index, change in enumerate(player.aura_cost):
            self.marks[_MARKS["aura_cost"] + index] = change
        if player.last_spell:
            spell = self._row("last_spell", player.last_spell.card, CardType.SPELL)
            side[_SIDE["last_spell"]] = spell
            side[_SIDE["last_twin"]] = player.last_spell.twin


def _check_room(player: Player, settings: Settings) -> None:
    for key in ("lanes", "parts") if settings.lanes < LANES else ():
        for lane, held in enumerate(getattr(player, key)):
            if held and lane >= settings.lanes:
                raise ValueError(f"{key}[{lane}]: the pool's `lanes` is {settings.lanes}")
    if len(player.hand) > settings.hand_size:
        raise ValueError(f"hand: the pool's `hand_size` is {settings.hand_size}")


def _check_phase(position: Position, first: int, settings: Settings) -> None:
    if (position.phase == Phase.OVER) != (position.result is not None):
        raise ValueError("result: is given when, and only when, the phase is 'over'")
    if (position.phase < Phase.PLAY) != (position.turn == 0):
        raise ValueError("turn: is 0 when, and only when, the phase is 'items' or 'mulligan'")
    for phase, setting in ((Phase.ITEMS, "item_offer"), (Phase.MULLIGAN, "mulligan")):
        if position.phase == phase and not getattr(settings, setting):
            raise ValueError(f"phase: the pool's `{setting}` is off")
    if position.phase == Phase.ITEMS:
        for seat in {position.active, 1 - first}:
            if not position.players[seat].dig:
                raise ValueError(f"players[{seat}].dig: this seat's item offer is still to come")


def _restore_stated(state: np.ndarray, stated: np.ndarray, view: Position) -> None:
    """Undo what our auras did to the numbers that the view gives.

    A view with a minion's `aura_` key has taken account of every aura, so all of it stands.
    """
    minions = {
        (seat, lane): minion.model_fields_set
        for seat, player in enumerate(view.players)
        for lane, minion in enumerate(player.lanes)
        if minion
    }
    tracks_auras = any(keys & _AURA_KEYS for keys in minions.values())
    game, given = state[0], stated[0]
    for place, keys in minions.items():
        if tracks_auras or keys & _KEYS_WITH_AURAS:
            for part in ("sides", "marks"):
                game[part]["lanes"][place] = given[part]["lanes"][place]
            game["extras"]["traits"][place] = given["extras"]["traits"][place]
    for seat, player in enumerate(view.players):
        if tracks_auras or "aura_cost" in player.model_fields_set:
            game["marks"]["aura_cost"][seat] = given["marks"]["aura_cost"][seat]
        extras = game["extras"][seat]
        if "keywords" in player.model_fields_set:
            extras["traits"][OWNER] = given["extras"][seat]["traits"][OWNER]
        if player.modifiers:
            extras["modifiers"] = given["extras"][seat]["modifiers"]


def _build(position: Position, pool: CardPool, viewer: int | None) -> np.ndarray:
    buffer = np.zeros(GAME.words, np.int16)
    state, words = GAME.over(buffer), buffer.data
    settings = pool.settings
    words[_GAME["light"]] = light = (
        settings.start_light if position.light is None else position.light
    )
    if light >= settings.lanes:
        raise ValueError(f"light: the pool's `lanes` is {settings.lanes}")
    for key in ("turn", "active", "phase", "moves"):
        words[_GAME[key]] = getattr(position, key)
    by_parity = position.active ^ (max(position.turn - 1, 0) % 2)
    words[_GAME["first"]] = first = by_parity if position.first is None else position.first
    words[_GAME["result"]] = position.result or 0
    for rule in position.yard_rules:
        words[_GAME["yard_rules"] + rule] = 1
    _check_phase(position, first, settings)
    for seat, player in enumerate(position.players):
        with inside(f"players[{seat}]."):
            _SeatReader(words, seat, player, pool, viewer).read(position.phase)
            if needs_extras(player, pool):
                read_extras(state[0]["extras"][seat], player, pool)
    stated = buffer.copy()
    kernels.finish_loading(state, pool.table)
    if viewer is not None and words[_GAME["standing"]]:
        _restore_stated(state, GAME.over(stated), position)
    if viewer is not None:
        heed_power_cost(state, position, pool)
    if position.choice:
        with inside("choice: "):
            read_choice(state, position, pool)
    return state


def _parse(data: Any) -> Position:
    if isinstance(data, Position):
        return data
    try:
        return Position.model_validate(data)
    except pydantic.ValidationError as error:
        raise ValueError("; ".join(problems_in(error))) from None


def read_position(data: Any, pool: CardPool, random_state: np.uint64) -> np.ndarray:
    """One GAME record. `random_state` serves if the position has none."""
    with inside("position: "):
        position = _parse(data)
        state = _build(position, pool, viewer=None)
    state["random"] = int(position.random_state, 16) if position.random_state else random_state
    return state


def parse_view(data: Any) -> Position:
    with inside("view: "):
        return _parse(data)


def read_view(data: Any, pool: CardPool) -> tuple[np.ndarray, int]:
    """A GAME record with blanks for what is hidden, good only for observing, and the seat.

    The numbers that the view gives stand, whatever our cards' auras would make of them.
    """
    with inside("view: "):
        view = _parse(data)
        if view.seat is None:
            raise ValueError("seat: is missing")
        return _build(with_opening(view), pool, view.seat), view.seat
