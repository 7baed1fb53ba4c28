"""The table from one seat, with every card's text and live numbers. It is built from the view."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ninecommon.validation import spelled

from ..cards.card_pool import CardPool
from ..cards.deck_file import HEROES
from ..cards.steps import Step
from ..cards.text import keyword_name, option_texts, rules_text
from ..engine import kernels
from ..engine.constants import SEAT_SPOTS
from ..engine.state import GAME
from ..engine.verbs import Verb
from ..engine.vocabulary import CardType, Keyword
from ..game import Game
from ..positions.power_cost import power_cost
from ..positions.writer import write_position, write_view
from ..sight import Sight
from .abilities import grant_face, modifier_names
from .live_numbers import attack_parts, charged_stats, next_light

Json = dict[str, Any]
_PUBLIC = ("turn", "light", "yard_rules", "phase")
_PLAIN = ("class", "lives", "purr", "max_purr", "power_used", "wake", "fatigue", "fallen")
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


def _charged(steps: tuple[Step, ...], charge: int) -> tuple[Step, ...]:
    def charged(step: Step) -> Step:
        changed: Json = {
            key: _charged(getattr(step, key), charge) for key in ("steps", "otherwise")
        }
        changed["options"] = tuple(_charged(option, charge) for option in step.options)
        if (
            step.do in (Verb.DAMAGE, Verb.SPLIT)
            and isinstance(step.amount, int)
            and not step.for_each
        ):
            changed["amount"] = step.amount + charge
        return step.model_copy(update={key: value for key, value in changed.items() if value})

    return tuple(map(charged, steps))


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
        shown["text"] = rules_text(card.model_copy(update={"cast": _charged(card.cast, charge)}))
    return shown


def _keywords(names: list[str]) -> list[str]:
    return [keyword_name(Keyword[name.upper()]) for name in names]


def _buffed(shown: Json, entry: Json) -> Json:
    """With what the card has gained in hand, which `buff` puts in words."""
    attack, health = entry.get("buff_attack", 0), entry.get("buff_health", 0)
    stats = [f"{attack:+}/{health:+}"] * bool(attack or health)
    shown = shown | {"buff": ", ".join(stats + _keywords(entry.get("buff_keywords", [])))}
    if stats:
        shown |= {
            "attack": max(0, shown["attack"] + attack),
            "health": max(1, shown["health"] + health),
        }
    return shown


def _without_hidden_hand(state: np.ndarray, seat: int, hand: list[Json | None]) -> np.ndarray:
    """The cost of a known card may rest on the cards beside it, and must not give them away."""
    blanked = GAME.over(state["words"].copy())
    for index in (index for index, entry in enumerate(hand) if entry is None):
        blanked[0]["secrets"][seat]["hand"][index]["words"] = 0
        blanked[0]["extras"][seat]["hand_buffs"][index]["words"] = 0
        blanked[0]["marks"][seat]["cost_change"][index] = 0
    return blanked


def _side(state: np.ndarray, pool: CardPool, seat: int, player: Json) -> Json:
    has_secrets = None in player["hand"] and any(player["hand"])
    priced = _without_hidden_hand(state, seat, player["hand"]) if has_secrets else state

    def grants(holder: Json) -> list[Json]:
        return [grant_face(grant, pool) for grant in holder.get("grants", ())]

    def in_hand(index: int, entry: Json) -> Json:
        return _buffed(face(pool, pool.row(entry["card"]), entry["charge"]), entry) | {
            "cost": kernels.cost_in_hand(priced, pool.table, seat, index),
            **{key: entry[key] for key in ("charge", "twin", "known")},
        }

    def in_lane(lane: int, minion: Json) -> Json:
        held, printed = minion["keywords"], [*map(spelled, pool[minion["card"]].keywords)]
        return {
            **face(pool, pool.row(minion["card"])),
            "gained": _keywords([name for name in held if name not in printed]),
            "lost": _keywords([name for name in printed if name not in held]),
            **{k: _keywords(v) if k.endswith("keywords") else v for k, v in minion.items()},
            "grants": grants(minion),
            **attack_parts(state, pool, seat, lane),
            "id": int(state[0]["ids"][seat * SEAT_SPOTS + lane]),
        }

    option_row = pool.item_row if player["dig_source"] == "items" else pool.row
    hero, modifiers = HEROES.parse(player["class"]), player.get("modifiers", {})
    lanes = player["lanes"][: pool.settings.lanes]
    return {
        **{key: player[key] for key in (*_PLAIN, *_DIGS_AND_LIGHT, "shown")},
        "power": face(pool, int(hero))
        | {"cost": power_cost(pool, hero, modifiers.get("power_cost", 0))},
        "armour": player.get("armour", 0),
        "keywords": _keywords(player.get("keywords", [])),
        "grants": grants(player),
        "modifiers": modifier_names(modifiers),
        "parts": player["parts"][: len(lanes)],
        "hand": [entry and in_hand(index, entry) for index, entry in enumerate(player["hand"])],
        "lanes": [minion and in_lane(lane, minion) for lane, minion in enumerate(lanes)],
        "traps": [name and face(pool, pool.row(name)) for name in player["traps"]],
        "items": [face(pool, pool.item_row(name)) for name in player["items"]],
        "dig": [name and face(pool, option_row(name)) for name in player["dig"]],
        "deck_size": len(player["deck"]),
        "deck": [name for name in player["deck"] if name],
    }


def _choosing(state: np.ndarray, pool: CardPool, choice: Json) -> Json:
    """Both seats know what asks, and the answers so far. `aim` is from the mover's side."""
    row, question = int(state[0]["choosing"]), choice.get("question", "choice")
    options = option_texts(pool.at(row))
    asking = face(pool, row, choice.get("charge", 0))
    return {
        "name": asking["name"],
        "text": options[choice.get("option", 0)] if options else asking["text"],
        "question": question,
        "options": options if question == "option" else [],
        "aim": choice.get("aim"),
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
        "next_light": next_light(state, pool),
        "choosing": seen["choice"] and _choosing(state, pool, seen["choice"]),
        "result": winners.get(seen["result"], seen["result"]),
        **{eye.side(seat): _side(state, pool, seat, seen["players"][seat]) for seat in range(2)},
    }


def scene_of(game: Game, eye: Eye) -> Json:
    return scene_at(game._state, game.cards, eye)
