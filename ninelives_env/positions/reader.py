"""From JSON data to a game record, refusing what the engine could not play."""

from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np
import pydantic

from ninecommon.direct_calls import direct
from ninecommon.validation import problems_in

from ..cards.card_pool import CardPool
from ..cards.settings import Settings
from ..engine import kernels
from ..engine.constants import HAND_SIZE, LANES, MAX_NUMBER, OWNER
from ..engine.state import GAME, HAND_CARD, LANE_MARKS, MINION
from ..engine.vocabulary import FROM_AURA, LASTING, MINION_KEYWORDS, PASSING, DigSource, Phase
from .card_rows import card_rows
from .extras_reader import inside, needs_extras, read_extras
from .offsets import (
    IN_GAME,
    IN_HAND_CARD,
    IN_LANE_MARKS,
    IN_MARKS,
    IN_MINION,
    IN_SECRETS,
    IN_SIDE,
    words_of_seat,
)
from .omissions import with_opening
from .pending_choice import read_choice
from .plain_view import read_plain_view
from .power_cost import heed_power_cost
from .schema import Minion, Player, Position

_HAND_STARTS = [IN_SECRETS["hand"] + index * HAND_CARD.words for index in range(HAND_SIZE)]
_LANE_PATHS = [f"lanes[{lane}]" for lane in range(LANES)]
_AURA_KEYS = {"aura_attack", "aura_health", "aura_keywords"}
_KEYS_WITH_AURAS = {"attack", "health", "full_health", "keywords"}


class _SeatReader:
    def __init__(
        self, words: memoryview, seat: int, player: Player, pool: CardPool, viewer: int | None
    ) -> None:
        self.side, self.secrets, self.deck, self.marks = words_of_seat(words, seat)
        self.player = player
        self.pool = pool
        self.is_enemy = viewer == 1 - seat
        self.rows = card_rows(pool, self.is_enemy)

    def _fill(self, words: memoryview, start: int, count_field: str, rows: Sequence[int]) -> None:
        words[start : start + len(rows)] = array("h", rows)
        self.side[IN_SIDE[count_field]] = len(rows)

    def _read_minion(self, lane: int, given: Minion) -> None:
        minion = self.side[IN_SIDE["lanes"] + lane * MINION.words :]
        row = self.rows.minions.one(_LANE_PATHS[lane], given.card)
        printed = self.pool.at(row)
        attack, health, full_health = given.attack, given.health, given.full_health
        silenced, aura_attack, aura_health = given.silenced, given.aura_attack, given.aura_health
        if attack is None:
            attack = min(max(printed.attack + aura_attack, 0), MAX_NUMBER)
        if health is None or full_health is None:
            usual = min(printed.health + aura_health, MAX_NUMBER)
            health = usual if health is None else health
            full_health = usual if full_health is None else full_health
        minion[IN_MINION["card"]] = row
        minion[IN_MINION["attack"]] = attack
        minion[IN_MINION["health"]] = health
        minion[IN_MINION["full_health"]] = max(health, full_health)
        minion[IN_MINION["asleep"]] = 2 if given.deep_sleep else given.asleep
        minion[IN_MINION["passing_attack"]] = given.passing_attack
        minion[IN_MINION["gathered"]] = given.gathered
        if silenced or aura_attack or aura_health:
            marks = self.marks[IN_MARKS["lanes"] + lane * LANE_MARKS.words :]
            for key, offset in IN_LANE_MARKS.items():
                marks[offset] = getattr(given, key)
        keywords = given.keywords
        if keywords is None:
            keywords = () if silenced else printed.keywords
        for keyword in keywords:
            if keyword >= MINION_KEYWORDS:
                continue
            held = PASSING if keyword in given.passing_keywords else LASTING
            held = FROM_AURA if keyword in given.aura_keywords else held
            minion[IN_MINION["keywords"] + keyword] = held

    def _read_hand(self) -> None:
        hand, secrets = self.player.hand, self.secrets
        rows = self.rows.cards.each("hand", [one.card if one else None for one in hand])
        self.side[IN_SIDE["hand_size"]] = len(hand)
        for entry, held in zip(_HAND_STARTS[: len(hand)], self.player.held, strict=False):
            secrets[entry + IN_HAND_CARD["held"]] = held
        for index, given in enumerate(hand):
            if given:
                entry = _HAND_STARTS[index]
                secrets[entry + IN_HAND_CARD["card"]] = rows[index]
                secrets[entry + IN_HAND_CARD["charge"]] = given.charge
                secrets[entry + IN_HAND_CARD["twin"]] = given.twin
                secrets[entry + IN_HAND_CARD["known"]] = self.is_enemy or given.known
                self.marks[IN_MARKS["cost_change"] + index] = given.cost_change

    def _read_dig(self, phase: Phase) -> None:
        options = self.player.dig
        all_items = all(
            self.pool.is_item(name) if name else phase == Phase.ITEMS for name in options
        )
        source = self.player.dig_source or (DigSource.ITEMS if all_items else DigSource.DUMP)
        rows = self.rows.items if source == DigSource.ITEMS else self.rows.cards
        self._fill(self.secrets, IN_SECRETS["dig"], "dig_size", rows.each("dig", options))
        self.side[IN_SIDE["dig_source"]] = source

    def _read_piles(self) -> None:
        player, side, secrets, rows = self.player, self.side, self.secrets, self.rows
        deck = rows.cards.each("deck", player.deck)
        side[IN_SIDE["deck_size"]] = len(deck)
        if any(deck):
            self._fill(self.deck, 0, "deck_size", deck[::-1])
            self._fill(secrets, IN_SECRETS["deck_list"], "deck_size", sorted(deck))
        if traps := player.traps:
            self._fill(secrets, IN_SECRETS["traps"], "trap_count", rows.traps.each("traps", traps))
            for index, gathered in enumerate(player.traps_gathered[: len(traps)]):
                side[IN_SIDE["trap_gathered"] + index] = gathered
        if items := player.items:
            self._fill(side, IN_SIDE["items"], "item_count", rows.items.each("items", items))
        if fallen := player.fallen:
            self._fill(side, IN_SIDE["fallen"], "fallen_count", rows.cards.each("fallen", fallen))
        if shown := player.shown:
            self._fill(side, IN_SIDE["shown"], "shown_count", rows.cards.each("shown", shown))

    def read(self, phase: Phase) -> None:
        player, side, settings = self.player, self.side, self.pool.settings
        _check_room(player, settings)
        lives, purr, max_purr = player.lives, player.purr, player.max_purr
        side[IN_SIDE["hero"]] = player.hero
        side[IN_SIDE["lives"]] = settings.lives if lives is None else lives
        side[IN_SIDE["purr"]] = purr
        side[IN_SIDE["max_purr"]] = min(purr, settings.max_purr) if max_purr is None else max_purr
        side[IN_SIDE["power_used"]] = player.power_used
        side[IN_SIDE["wake"]] = player.wake
        side[IN_SIDE["fatigue"]] = player.fatigue
        side[IN_SIDE["light_held"]] = player.light_held
        self._read_hand()
        if player.dig:
            self._read_dig(phase)
        if player.waiting_digs:
            self._fill(side, IN_SIDE["waiting_digs"], "waiting_count", player.waiting_digs)
        self._read_piles()
        for lane, minion in enumerate(player.lanes):
            if minion:
                self._read_minion(lane, minion)
        for lane, part in enumerate(player.parts):
            if part:
                side[IN_SIDE["part_attack"] + lane], side[IN_SIDE["part_health"] + lane] = part
        for index, change in enumerate(player.aura_cost):
            self.marks[IN_MARKS["aura_cost"] + index] = change
        if spell := player.last_spell:
            side[IN_SIDE["last_spell"]] = self.rows.spells.one("last_spell", spell.card)
            side[IN_SIDE["last_twin"]] = spell.twin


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
    words[IN_GAME["light"]] = light = (
        settings.start_light if position.light is None else position.light
    )
    if light >= settings.lanes:
        raise ValueError(f"light: the pool's `lanes` is {settings.lanes}")
    for key in ("turn", "active", "phase", "moves"):
        words[IN_GAME[key]] = getattr(position, key)
    by_parity = position.active ^ (max(position.turn - 1, 0) % 2)
    words[IN_GAME["first"]] = first = by_parity if position.first is None else position.first
    words[IN_GAME["result"]] = position.result or 0
    for rule in position.yard_rules:
        words[IN_GAME["yard_rules"] + rule] = 1
    _check_phase(position, first, settings)
    for seat, player in enumerate(position.players):
        with inside(f"players[{seat}]."):
            _SeatReader(words, seat, player, pool, viewer).read(position.phase)
            if needs_extras(player, pool):
                read_extras(state[0]["extras"][seat], player, pool)
    stated = buffer.copy()
    direct(kernels.finish_loading)(state, pool.table)
    if viewer is not None and words[IN_GAME["standing"]]:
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
    if (state := read_plain_view(data, pool)) is not None:
        return state, data["seat"]
    with inside("view: "):
        view = _parse(data)
        if view.seat is None:
            raise ValueError("seat: is missing")
        return _build(with_opening(view), pool, view.seat), view.seat
