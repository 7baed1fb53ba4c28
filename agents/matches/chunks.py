"""The unit of work: a few deals, played from both seats by freshly seeded bots."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ninecommon.batch import BaseBatch
from ninelives_agents.core.games import describe, game_package
from ninelives_agents.core.processes import Fault
from ninelives_agents.matches.match import play_games
from ninelives_agents.matches.players import WITHDRAWAL, Player, Rules

KINDS_JOINED = "+"


@dataclass(frozen=True)
class Condition:
    """How games are dealt. `decks` holds deck files' text, never their paths."""

    name: str
    decks: Any
    yard_rules: Any
    encounter: dict[str, Any] | None = None  # a campaign's, as data; it replaces the two above


@dataclass(frozen=True)
class Chunk:
    bots: tuple[str, str]  # the agent and the opponent
    condition: Condition
    seed: int
    pairs: int
    withdrawn: tuple[str, ...] = ()
    recorded: int = 0  # how many of its games, from the first, are kept as replays


class Pair(NamedTuple):
    """One deal, and the agent's reward in seat 0 and in seat 1."""

    classes: tuple[str, str]  # by seat: its deck's class, or its races with KINDS_JOINED between
    first: int
    yard_rules: tuple[str, ...]
    rewards: tuple[int, int]

    def for_opponent(self) -> "Pair":
        return self._replace(rewards=(-self.rewards[1], -self.rewards[0]))


class Forfeit(NamedTuple):
    pair: int
    side: int  # 0 for the agent, 1 for the opponent
    kind: str
    cause: str


@cache
def _shared(pair: Pair) -> Pair:
    """Few pairs differ, so a long match need not hold a copy of each."""
    return pair


@dataclass
class Played:
    pairs: list[Pair]
    forfeits: list[Forfeit]
    moves: Sequence[int]  # by side
    seconds: Sequence[float]
    records: list[dict[str, Any]] = field(default_factory=list)  # `start`, `actions`, `seat`

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Played":
        pairs = [
            _shared(Pair(tuple(classes), first, tuple(rules), tuple(rewards)))
            for classes, first, rules, rewards in data["pairs"]
        ]
        forfeits = [Forfeit(*forfeit) for forfeit in data["forfeits"]]
        return cls(pairs, forfeits, data["moves"], data["seconds"], data.get("records", []))


def deal(rules: Rules, condition: Condition, size: int, seed: int) -> BaseBatch:
    if condition.encounter:
        campaigns = describe(rules.game).load_campaigns()
        encounter = campaigns.Encounter.from_data(condition.encounter, rules.cards)
        positions = [encounter.position(seed << 32 | game) for game in range(size)]
        return game_package(rules.game).Batch(size, seed, cards=rules.cards, positions=positions)
    return game_package(rules.game).Batch(
        size, seed, cards=rules.cards, decks=condition.decks, yard_rules=condition.yard_rules
    )


def _twin_games(chunk: Chunk, rules: Rules) -> BaseBatch:
    """Games `2n` and `2n + 1` are the same deal, unless they are an encounter's."""
    batch = deal(rules, chunk.condition, 2 * chunk.pairs, chunk.seed)
    if chunk.condition.encounter:
        return batch
    state = batch.get_state()
    state["games"][1::2] = state["games"][::2]
    batch.set_state(state)
    return batch


def _seat_players(chunk: Chunk, players: Sequence[Player], rules: Rules) -> dict[int, Fault]:
    """Gives the sides that cannot play."""
    absent = {}
    seeds = np.random.SeedSequence(chunk.seed).generate_state(2).tolist()
    for side, name in enumerate(chunk.bots):
        players[side].moves, players[side].seconds = 0, 0.0
        try:
            if name in chunk.withdrawn:
                raise Fault(*WITHDRAWAL)
            players[side].seat(name, seeds[side], rules.cards)
        except Fault as fault:
            absent[side] = fault
    return absent


def play_chunk(chunk: Chunk, players: Sequence[Player], rules: Rules) -> Played:
    batch = _twin_games(chunk, rules)
    deal_of = describe(rules.game).deal_of
    deals = [deal_of(batch.game(game).position(), rules.cards) for game in range(0, len(batch), 2)]
    agent_seat = np.arange(len(batch)) % (1 if chunk.condition.encounter else 2)
    records = [
        {"start": batch.game(game).position(), "actions": [], "seat": int(agent_seat[game])}
        for game in range(chunk.recorded)
    ]

    def record(games: np.ndarray, actions: np.ndarray) -> None:
        for game in games[games < len(records)].tolist():
            records[game]["actions"].append(int(actions[game]))

    games = np.arange(len(batch))
    if absent := _seat_players(chunk, players, rules):
        rewards = np.full(len(batch), (1 in absent) - (0 in absent))  # a draw, if neither loads
        faults = [(game, side, fault) for side, fault in absent.items() for game in games.tolist()]
    else:
        endings = play_games(batch, players, agent_seat[:, None] ^ np.arange(2), record)
        rewards = endings.rewards[games, agent_seat]
        faults = [(game, side, players[side].faults[game]) for game, side in endings.forfeits]
    forfeits = [Forfeit(game // 2, side, fault.kind, fault.cause) for game, side, fault in faults]
    pairs = [
        Pair((KINDS_JOINED.join(kinds[0]), KINDS_JOINED.join(kinds[1])), first, yard, tuple(both))
        for (kinds, first, yard), both in zip(deals, rewards.reshape(-1, 2).tolist(), strict=True)
    ]
    moves, seconds = [p.moves for p in players], [p.seconds for p in players]
    return Played(pairs, forfeits, moves, seconds, records)
