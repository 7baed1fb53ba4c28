"""The table from one seat, with every card's text and live numbers. It is built from the view."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ninecommon.validation import spelled

from ..cards.card_pool import CardPool
from ..cards.deck_file import HEROES
from ..cards.phrase_fields import TALLIES
from ..cards.text import keyword_name, rules_text
from ..engine import kernels
from ..engine.constants import SEAT_SPOTS
from ..engine.verbs import Verb
from ..engine.vocabulary import CardType, Keyword
from ..game import Game
from ..positions.writer import write_position, write_view
from ..sight import Sight
from .live_numbers import attack_parts, charged_stats

Json = dict[str, Any]
_PUBLIC = ("turn", "light", "yard_rules", "phase")
_PLAIN = ("class", "lives", "purr", "max_purr", "power_used", "wake", "fatigue", "parts", "fallen")
_DIGS_AND_LIGHT = ("dig_source", "waiting_digs", "light_held")


@dataclass(frozen=True)
class Eye:
    """Who is looking. `seat` is the side called `me`."""

    seat: int
    sees_all: bool = False

    def side(self, seat: int) -> str:
        return "me" if seat == self.seat else "them"

    def sees(self, seat: int) -> bool:
        return self.sees_all or seat == self.seat


@lru_cache(maxsize=4096)
def face(pool: CardPool, row: int, charge: int = 0) -> Json:
    """A card, item or power as it reads with that much Charge."""
    card = pool.at(row)
    shown = {
        "name": card.name,
        "class": spelled(card.card_class),
        "type": spelled(card.type),
        "cost": card.cost,
        "printed_cost": card.cost,
        "text": rules_text(card),
        "verb": spelled(card.on_play[0].do) if card.on_play else None,
    }
    if card.type == CardType.MINION:
        return shown | charged_stats(pool, row, charge) | {"printed": [card.attack, card.health]}
    if charge:
        steps = [
            step.model_copy(update={"amount": step.amount + charge})
            if step.do == Verb.DAMAGE and step.amount not in TALLIES
            else step
            for step in card.cast
        ]
        shown["text"] = rules_text(card.model_copy(update={"cast": tuple(steps)}))
    return shown


def _keywords(names: list[str]) -> list[str]:
    return [keyword_name(Keyword[name.upper()]) for name in names]


def _side(state: np.ndarray, pool: CardPool, seat: int, player: Json) -> Json:
    def in_hand(index: int, entry: Json) -> Json:
        return face(pool, pool.row(entry["card"]), entry["charge"]) | {
            "cost": kernels.cost_in_hand(state, pool.table, seat, index),
            **{key: entry[key] for key in ("charge", "twin", "known")},
        }

    def in_lane(lane: int, minion: Json) -> Json:
        held, printed = minion["keywords"], [*map(spelled, pool[minion["card"]].keywords)]
        return {
            **face(pool, pool.row(minion["card"])),
            "gained": _keywords([name for name in held if name not in printed]),
            "lost": _keywords([name for name in printed if name not in held]),
            **{k: _keywords(v) if k.endswith("keywords") else v for k, v in minion.items()},
            **attack_parts(state, pool, seat, lane),
            "id": int(state[0]["ids"][seat * SEAT_SPOTS + lane]),
        }

    option_row = pool.item_row if player["dig_source"] == "items" else pool.row
    return {
        **{key: player[key] for key in (*_PLAIN, *_DIGS_AND_LIGHT, "shown")},
        "power": face(pool, int(HEROES.parse(player["class"]))),
        "hand": [entry and in_hand(index, entry) for index, entry in enumerate(player["hand"])],
        "lanes": [minion and in_lane(lane, minion) for lane, minion in enumerate(player["lanes"])],
        "traps": [name and face(pool, pool.row(name)) for name in player["traps"]],
        "items": [face(pool, pool.item_row(name)) for name in player["items"]],
        "dig": [name and face(pool, option_row(name)) for name in player["dig"]],
        "deck_size": len(player["deck"]),
        "deck": [name for name in player["deck"] if name],
    }


def scene_at(state: np.ndarray, pool: CardPool, eye: Eye) -> Json:
    """`state` is a GAME record, which may be in the middle of a move."""
    if eye.sees_all:
        seen = write_position(state, pool)
    else:
        sight = Sight()
        sight.look(state, pool, eye.seat)
        seen = write_view(state, sight.record, eye.seat, pool)
    winners = {f"seat_{seat}_won": eye.side(seat) for seat in range(2)}
    return {
        **{key: seen[key] for key in _PUBLIC},
        **{key: eye.side(seen[key]) for key in ("active", "first")},
        "result": winners.get(seen["result"], seen["result"]),
        **{eye.side(seat): _side(state, pool, seat, seen["players"][seat]) for seat in range(2)},
    }


def scene_of(game: Game, eye: Eye) -> Json:
    return scene_at(game._state, game.cards, eye)
