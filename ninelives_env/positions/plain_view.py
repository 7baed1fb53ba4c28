"""A short cut for the usual view: one of a basic pool, with just the keys that `Game.view` writes.

It gives the very record that `reader.py` would, in under half the time. It refuses nothing: any
view that it is not sure of is left to the reader, which has the defaults and the messages.
"""

import struct
from collections.abc import Sequence
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np

from ninecommon.direct_calls import direct
from ninecommon.validation import Model, spelled

from ..cards.card_pool import CardPool
from ..cards.deck_file import HEROES
from ..engine import kernels
from ..engine.constants import LANES, MAX_NUMBER, PILE_SIZE
from ..engine.state import BASIC_WORDS, GAME, HAND_CARD, LANE_MARKS, MINION
from ..engine.vocabulary import (
    FROM_AURA,
    LASTING,
    MINION_KEYWORDS,
    PASSING,
    DigSource,
    Keyword,
    Phase,
)
from ..match_setup import YARD_RULES
from .card_rows import card_rows
from .offsets import IN_GAME, IN_HAND_CARD, IN_MARKS, IN_MINION, IN_SECRETS, IN_SIDE, words_of_seat
from .schema import BASIC_FORMAT, HandCard, LastSpell, Minion, Player, Position

_KEYWORDS = {spelled(keyword): int(keyword) for keyword in Keyword if keyword < MINION_KEYWORDS}
_SOURCES = {spelled(source): source for source in DigSource}
_PHASES = {spelled(phase): phase for phase in Phase if phase != Phase.OVER}
_PACKERS = [struct.Struct(f"{count}h").pack_into for count in range(PILE_SIZE + 1)]
_SIDES_AND_MARKS = [
    slice(IN_GAME["sides"], IN_GAME["secrets"]),
    slice(IN_GAME["marks"], BASIC_WORDS),
]


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("not a plain view")


def _room(model: type[Model], key: str) -> int:
    rules = model.model_fields[key].metadata
    return next(rule.max_length for rule in rules if hasattr(rule, "max_length"))


class _Keys:
    """Takes the values of a dict that has these keys and no other, with `lists` last."""

    def __init__(self, model: type[Model], others: str, lists: str = "") -> None:
        keys = [*others.split(), *lists.split()]
        self._count, self._values = len(keys), itemgetter(*keys)
        self._lists = [(keys.index(key), _room(model, key)) for key in lists.split()]

    def of(self, data: Any) -> Any:
        if type(data) is not dict or len(data) != self._count:
            raise ValueError("other keys")
        values = self._values(data)
        for index, room in self._lists:
            if type(values[index]) is not list or len(values[index]) > room:
                raise ValueError("no list, or too long a one")
        return values


_VIEW = _Keys(
    Position,
    "version seat active first turn moves light threat turn_seconds phase result choice "
    "winning_blow players",
    "yard_rules legal_moves hand_costs threat_strikes volley",
)
_PLAYER = _Keys(
    Player,
    "class lives purr max_purr power_used wake fatigue light_held dig_source last_spell",
    "hand held lanes parts deck traps traps_gathered items fallen shown dig waiting_digs aura_cost",
)
_MINION = _Keys(
    Minion,
    "card attack health full_health passing_attack asleep deep_sleep gathered silenced "
    "aura_attack aura_health",
    "keywords passing_keywords aura_keywords",
)
_HAND_CARD = _Keys(HandCard, "card charge twin known cost_change")
_LAST_SPELL = _Keys(LastSpell, "card twin")


def _put(words: memoryview, start: int, values: Sequence[int]) -> None:
    """Raises struct.error for what is no int16."""
    _PACKERS[len(values)](words, 2 * start, *values)


class _Reader:
    """Fields are written in runs, in the order that their records have them.

    What it reads is gathered by kind, so that each kind's limits are checked once.
    """

    def __init__(self, words: memoryview, pool: CardPool) -> None:
        self.words, self.settings = words, pool.settings
        self.rows, self.enemy_rows = card_rows(pool, False), card_rows(pool, True)
        self.counts: list[int] = []
        self.changes: list[int] = []
        self.flags: list[bool] = []

    def _read_minion(self, side: memoryview, marks: memoryview, lane: int, given: Any) -> None:
        (
            card, attack, health, full_health, passing_attack, asleep, deep_sleep, gathered,
            silenced, aura_attack, aura_health, keywords, passing, from_auras,
        ) = _MINION.of(given)  # fmt: skip
        self.counts += attack, health, full_health, aura_health
        self.changes += passing_attack, aura_attack
        self.flags += asleep, deep_sleep, gathered, silenced
        _require(health <= full_health)
        start, row = IN_SIDE["lanes"] + lane * MINION.words, self.rows.minions[card]
        sleep = 2 if deep_sleep else asleep
        _put(side, start, (row, attack, health, full_health, passing_attack, sleep, gathered))
        marked = silenced, aura_attack, aura_health
        _put(marks, IN_MARKS["lanes"] + lane * LANE_MARKS.words, marked)
        for name in keywords + passing + from_auras:
            _require(name in keywords)
            held = FROM_AURA if name in from_auras else PASSING if name in passing else LASTING
            side[start + IN_MINION["keywords"] + _KEYWORDS[name]] = held

    def _read_hand(
        self, secrets: memoryview, marks: memoryview, hand: Any, held: Any, is_enemy: bool
    ) -> None:
        entries: list[int] = []
        for index, (given, bells) in enumerate(zip(hand, held, strict=True)):
            if given is None and is_enemy:
                entries += 0, 0, 0, 0, bells
                continue
            card, charge, twin, known, cost_change = _HAND_CARD.of(given)
            entries += self.rows.cards[card], charge, twin, is_enemy or known, bells
            self.flags += twin, known
            self.changes.append(cost_change)
            marks[IN_MARKS["cost_change"] + index] = cost_change
        self.counts += held + entries[IN_HAND_CARD["charge"] :: HAND_CARD.words]
        _put(secrets, IN_SECRETS["hand"], entries)

    def _read_player(self, seat: int, player: Any, is_enemy: bool) -> None:
        (
            hero, lives, purr, max_purr, power_used, wake, fatigue, light_held, dig_source,
            last_spell, hand, held, lanes, parts, deck, traps, traps_gathered, items, fallen, shown,
            dig, waiting_digs, aura_cost,
        ) = _PLAYER.of(player)  # fmt: skip
        side, secrets, cards, marks = words_of_seat(self.words, seat)
        rows, settings = self.rows, self.settings
        hideable = self.enemy_rows if is_enemy else rows
        _require(len(hand) <= settings.hand_size and len(traps_gathered) == len(traps))
        if settings.lanes < LANES:
            _require(not any(lanes[settings.lanes :] + parts[settings.lanes :]))
        _require(bool(dig) == (dig_source is not None))
        source = _SOURCES[dig_source] if dig else 0
        spell, twin = (None, False) if last_spell is None else _LAST_SPELL.of(last_spell)
        self.counts += lives, purr, max_purr, wake, fatigue
        self.changes += aura_cost
        self.flags += power_used, light_held, twin, *traps_gathered
        numbers = (
            HEROES.members[hero], lives, purr, max_purr, power_used, wake, fatigue, light_held,
            len(hand), len(deck), len(traps), len(items), len(fallen), len(shown), len(dig), source,
            len(waiting_digs), 0 if last_spell is None else rows.spells[spell], twin,
        )  # fmt: skip
        _put(side, 0, numbers)
        _put(marks, IN_MARKS["aura_cost"], aura_cost)
        self._read_hand(secrets, marks, hand, held, is_enemy)
        if not is_enemy or deck.count(None) < len(deck):
            bottom_first = [*map(hideable.cards.__getitem__, deck[::-1])]
            _put(cards, 0, bottom_first)
            _put(secrets, IN_SECRETS["deck_list"], sorted(bottom_first))
        offered = hideable.items if dig_source == "items" else hideable.cards
        for words, start, names, numbered in (
            (side, IN_SIDE["fallen"], fallen, rows.cards),
            (side, IN_SIDE["shown"], shown, rows.cards),
            (side, IN_SIDE["items"], items, rows.items),
            (side, IN_SIDE["waiting_digs"], waiting_digs, _SOURCES),
            (secrets, IN_SECRETS["traps"], traps, hideable.traps),
            (secrets, IN_SECRETS["dig"], dig, offered),
        ):
            if names:
                _put(words, start, [*map(numbered.__getitem__, names)])
        if traps:
            _put(side, IN_SIDE["trap_gathered"], traps_gathered)
        for lane, minion in enumerate(lanes):
            if minion is not None:
                self._read_minion(side, marks, lane, minion)
        for lane, part in enumerate(parts):
            if part is not None:
                _require(type(part) is list)
                side[IN_SIDE["part_attack"] + lane], side[IN_SIDE["part_health"] + lane] = part
                self.counts += part

    def read(self, view: Any) -> None:
        (
            *numbers, phase, result, choice, winning_blow, players,
            yard_rules, legal_moves, hand_costs, threat_strikes, volley,
        ) = _VIEW.of(view)  # fmt: skip
        version, seat, active, first, turn, moves, light, _, _ = numbers
        _require(version == BASIC_FORMAT and result is None and choice is None)
        _require({*map(type, numbers + hand_costs)} == {int} and {seat, active, first} <= {0, 1})
        strikes = threat_strikes + volley
        _require({*map(type, strikes)} <= {dict})
        _require({*map(type, chain(legal_moves, *strikes))} <= {str})
        _require(type(players) is list and len(players) == 2)
        settings, words = self.settings, self.words
        _require(light < settings.lanes and (phase == "play") == (turn > 0))
        _require(phase != "mulligan" or settings.mulligan)
        if phase == "items":
            _require(settings.item_offer and players[active]["dig"] and players[1 - first]["dig"])
        _put(words, IN_GAME["phase"], (_PHASES[phase], 0, first, active, turn, moves, light))
        for rule in yard_rules:
            words[IN_GAME["yard_rules"] + YARD_RULES.members[rule]] = 1
        for index, player in enumerate(players):
            self._read_player(index, player, index != seat)
        counts, changes = {*self.counts, turn, moves, light}, {0, *self.changes}
        _require(min(counts) >= 0 and max(*counts, *changes, -min(changes)) <= MAX_NUMBER)
        _require({*map(type, self.flags), type(winning_blow)} == {bool})


def read_plain_view(view: Any, pool: CardPool) -> np.ndarray | None:
    """The GAME record, or None."""
    if pool.version_needed > 1:
        return None
    buffer = np.zeros(GAME.words, np.int16)
    words = buffer.data
    try:
        _Reader(words, pool).read(view)
    except (LookupError, TypeError, ValueError, struct.error):
        return None
    state, stated = np.frombuffer(buffer, GAME.dtype), buffer[:BASIC_WORDS].copy()
    direct(kernels.finish_loading)(state, pool.table)
    if words[IN_GAME["standing"]]:  # the view has taken account of every aura
        for part in _SIDES_AND_MARKS:
            buffer[part] = stated[part]
    return state
