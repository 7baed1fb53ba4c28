"""From records to JSON data. A view is written from the observation, so it can show no more."""

from itertools import product
from typing import Any

import numpy as np

from ninecommon.validation import spelled

from ..cards.card_pool import CardPool
from ..cards.text import option_texts
from ..engine.constants import LANES
from ..engine.grammar import Question
from ..engine.state import MARKS, SECRETS, SIDE
from ..engine.vocabulary import (
    FROM_AURA,
    PASSING,
    POWER_COST,
    CardClass,
    DigSource,
    Keyword,
    Phase,
    Result,
    YardRule,
)
from .extras_writer import Json, add_extras
from .pending_choice import write_choice
from .power_cost import power_cost
from .schema import BASIC_FORMAT, POSITION_FORMAT

_KEYWORDS = [spelled(keyword) for keyword in Keyword]


def _minion(minion: Json, marks: Json, names: list[str]) -> Json | None:
    if not minion["card"]:
        return None
    keywords = list(zip(_KEYWORDS, minion["keywords"], strict=False))
    return {
        "card": names[minion["card"]],
        "attack": minion["attack"],
        "health": minion["health"],
        "asleep": bool(minion["asleep"]),
        "keywords": [name for name, held in keywords if held],
        "full_health": minion["full_health"],
        "passing_attack": minion["passing_attack"],
        "passing_keywords": [name for name, held in keywords if held == PASSING],
        "gathered": bool(minion["gathered"]),
        "silenced": bool(marks["silenced"]),
        "deep_sleep": minion["asleep"] > 1,
        "aura_attack": marks["aura_attack"],
        "aura_health": marks["aura_health"],
        "aura_keywords": [name for name, held in keywords if held == FROM_AURA],
    }


def _hand_card(entry: Json, cost_change: int, names: list[str]) -> Json | None:
    if not entry["card"]:
        return None
    return {
        "card": names[entry["card"]],
        "charge": entry["charge"],
        "twin": bool(entry["twin"]),
        "known": bool(entry["known"]),
        "cost_change": cost_change,
    }


def _player(
    side_record: Any, secrets_record: Any, marks_record: Any, deck: list[int], names: list[str]
) -> Json:
    """Row 0 inside a list stands for a hidden card."""
    side, secrets = SIDE.unpack(side_record), SECRETS.unpack(secrets_record)
    marks = MARKS.unpack(marks_record)
    hand = secrets["hand"][: side["hand_size"]]
    last_spell = {"card": names[side["last_spell"]], "twin": bool(side["last_twin"])}

    def named(rows: list[int], count_field: str) -> list[str | None]:
        return [names[row] or None for row in rows[: side[count_field]]]

    return {
        "class": spelled(CardClass(side["hero"])),
        **{key: side[key] for key in ("lives", "purr", "max_purr")},
        "power_used": bool(side["power_used"]),
        "wake": side["wake"],
        "fatigue": side["fatigue"],
        "hand": [_hand_card(entry, marks["cost_change"][n], names) for n, entry in enumerate(hand)],
        "deck": named(deck, "deck_size"),
        "lanes": [_minion(side["lanes"][n], marks["lanes"][n], names) for n in range(LANES)],
        "parts": [
            list(part) if any(part) else None
            for part in zip(side["part_attack"], side["part_health"], strict=True)
        ],
        "traps": named(secrets["traps"], "trap_count"),
        "items": named(side["items"], "item_count"),
        "fallen": named(side["fallen"], "fallen_count"),
        "dig": named(secrets["dig"], "dig_size"),
        "dig_source": spelled(DigSource(side["dig_source"])) if side["dig_source"] else None,
        "waiting_digs": [spelled(DigSource(source)) for source in side["waiting_digs"] if source],
        "last_spell": last_spell if side["last_spell"] else None,
        "light_held": bool(side["light_held"]),
        "held": [entry["held"] for entry in hand],
        "traps_gathered": [bool(flag) for flag in side["trap_gathered"][: side["trap_count"]]],
        "shown": named(side["shown"], "shown_count"),
        "aura_cost": marks["aura_cost"],
    }


def _with_public_facts(game: Any, players: list[Json], extras: list[Any], pool: CardPool) -> Json:
    choice = write_choice(game, pool)
    is_basic = not choice or "question" not in choice
    for player, record in zip(players, extras, strict=True) if game["standing"] else ():
        if record["words"].any():
            add_extras(player, record, pool.names)
            is_basic = False
    return {
        "version": BASIC_FORMAT if is_basic else POSITION_FORMAT,
        **{key: int(game[key]) for key in ("turn", "active", "light")},
        "yard_rules": [spelled(rule) for rule in YardRule if game["yard_rules"][rule]],
        "players": players,
        "phase": spelled(Phase(game["phase"])),
        "result": spelled(Result(game["result"])) if game["result"] else None,
        "first": int(game["first"]),
        "moves": int(game["moves"]),
        "choice": choice,
    }


def write_position(state: np.ndarray, pool: CardPool) -> Json:
    game = state[0]
    players = []
    for seat in range(2):
        side, secrets, marks, deck = (game[k][seat] for k in ("sides", "secrets", "marks", "decks"))
        top_first = deck["cards"][: side["deck_size"]].tolist()[::-1]
        players.append(_player(side, secrets, marks, top_first, pool.names))
    random_state = f"{int(game['random'][0]):016x}"
    position = _with_public_facts(game, players, list(game["extras"]), pool)
    return position | {"random_state": random_state}


def write_view(state: np.ndarray, observation: np.ndarray, seat: int, pool: CardPool) -> Json:
    seen = observation[0]
    own_deck = seen["own"]["deck_list"][: seen["mine"]["deck_size"]].tolist()
    own_deck.sort(key=pool.names.__getitem__)
    guessable = SECRETS.zeros()[0]
    guessable["hand"] = seen["their_hand"]
    mine = _player(seen["mine"], seen["own"], seen["my_marks"], own_deck, pool.names)
    hidden_deck = guessable["deck_list"].tolist()
    theirs = _player(seen["theirs"], guessable, seen["their_marks"], hidden_deck, pool.names)
    order = -1 if seat else 1
    players, extras = [mine, theirs][::order], [seen["my_extras"], seen["their_extras"]][::order]
    view = _with_public_facts(state[0], players, extras, pool) | {"seat": seat}
    if "modifiers" in mine and (change := int(seen["my_extras"]["modifiers"][POWER_COST])):
        view["power_cost"] = power_cost(pool, seen["mine"]["hero"], change)
    if view["choice"] and seen["asked"]["question"] == Question.OPTION:
        view["options"] = option_texts(pool.at(seen["choosing"]))
    return view


def write_strikes(state: np.ndarray, victim_is_viewer: bool) -> list[Json]:
    """The hits of the latest volley, in order, with targets named from the viewer's side."""
    side, owner = ("my", "me") if victim_is_viewer else ("their", "them")
    hits = []
    strikes = state[0]["volley"][["damage", "minion_lanes", "owner_lanes"]].tolist()
    for lane, second in product(range(LANES), range(2)):
        damage, minion_lanes, owner_lanes = strikes[lane + second * LANES]
        for hit_lane in range(LANES):
            if (minion_lanes | owner_lanes) >> hit_lane & 1:
                target = owner if owner_lanes >> hit_lane & 1 else f"{side}{hit_lane}"
                hits.append({"lane": lane, "target": target, "damage": damage})
    return hits
