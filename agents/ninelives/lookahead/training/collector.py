"""One thread's rollout: whole games on the run's own cards, and on varied ones."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ninelives_agents.ninelives.lookahead.network import card_features
from ninelives_agents.ninelives.lookahead.outcomes import outlook
from ninelives_agents.ninelives.lookahead.rows import FIRST_CARD_ROW, ROLES
from ninelives_agents.ninelives.lookahead.training.selfplay import (
    NO_ACTION,
    STEP,
    play_on,
    renumber_rows,
)
from ninelives_agents.ninelives.planning.workspace import workspace
from ninelives_agents.training.league import Roster
from ninelives_agents.training.options import TrainOptions
from ninelives_agents.training.rivals import Rivals
from ninelives_agents.training.rollout import OPPONENT_SEAT
from ninelives_agents.training.schedule import cards_seed
from ninelives_env import Batch, CardPool, vary_cards
from ninelives_env.engine.move_sets import MASK
from ninelives_env.engine.state import GAME, OBSERVATION
from ninelives_env.engine.tables import FIRST_CARD
from ninelives_env.engine.vocabulary import Phase, Result
from ninelives_env.match_setup import MatchSetup

_STEPS_A_GAME = 96  # at first; the buffer doubles when it fills


class Table(NamedTuple):
    """Cards that a share of the games are played with."""

    share: float
    cards: CardPool
    features: np.ndarray
    setup: MatchSetup
    numbers: np.ndarray  # of its input rows, in the last table's first layer


def _table(share: float, cards: CardPool, decks: Any, last: CardPool, yard_rules: Any) -> Table:
    rows = np.array([*range(FIRST_CARD), *map(last.row, cards.names[FIRST_CARD:])])
    card_rows = FIRST_CARD_ROW + rows[:, None] * ROLES + np.arange(ROLES)
    numbers = np.concatenate([np.arange(FIRST_CARD_ROW), card_rows.ravel()])
    setup = MatchSetup.of(decks, yard_rules, None, cards)
    return Table(share, cards, card_features(cards), setup, numbers)


def tables_for(options: TrainOptions, pool: CardPool, updates: int) -> list[Table]:
    """The pool's own games are kept apart, as one card of the wider grammar slows them all."""
    if not options.varies_cards:
        return [_table(1.0, pool, options.decks, pool, options.yard_rules)]
    variation, seed = options.variation, cards_seed(options, updates)
    varied = vary_cards(pool, variation.cards, 1.0, seed, variation.grammar)
    own = vary_cards(pool, 0, 0.0, seed)
    return [
        _table(1 - variation.share, *own, varied[0], options.yard_rules),
        _table(variation.share, *varied, varied[0], options.yard_rules),
    ]


class GameCollector:
    def __init__(
        self, number: int, games: int, league_share: float, roster: Roster | None = None
    ) -> None:
        self._rivals = Rivals(roster, games) if roster else None
        self.number, self._games, self._league_share = number, games, league_share
        self._buffer = STEP.zeros(games * _STEPS_A_GAME)
        self._count = self._rival_decisions = 0
        self._league_scores: list[float] = []

    @property
    def steps(self) -> np.ndarray:
        """Of the last rollout, until the next overwrites them."""
        return self._buffer[: self._count]

    def decisions(self) -> int:
        """Of both seats in the last rollout, forced moves not counted."""
        return int(np.count_nonzero(self.steps["count"] > 1) + self._rival_decisions)

    def league_record(self) -> Any:
        """The opponent's points in the last rollout, and its games."""
        if self._rivals:
            return self._rivals.take_record()
        return sum(self._league_scores), len(self._league_scores)

    def _play(
        self, table: Table, net: np.ndarray, count: int, rival: Callable[[Table], Any], random: Any
    ) -> np.ndarray:
        """Gives seat 0's score in each of `count` games."""
        deals, streams = random.integers(2**64, size=(2, count), dtype=np.uint64)
        games = GAME.over(np.concatenate([table.setup.deal(table.cards, each) for each in deals]))
        rivals = round(count * self._league_share)
        bot = rival(table) if rivals and not self._rivals else None
        if self._rivals:
            self._rivals.begin(table.cards, int(random.integers(2**63)))
            batch = Batch(count, 0, cards=table.cards)
        actions = np.full(rivals, NO_ACTION)
        seen, masks = OBSERVATION.zeros(rivals + 1), MASK.zeros(rivals)
        while (games["phase"] != Phase.OVER).any():
            self._count = play_on(
                workspace(), outlook(), net, table.cards.table, games, streams,
                actions, seen, masks, self._buffer, self._count,
            )  # fmt: skip
            if self._count == len(self._buffer):
                words = self._buffer["words"]  # joined as records, they would be laid out anew
                self._buffer = STEP.over(np.concatenate([words, np.zeros_like(words)]))
            actions[:] = NO_ACTION
            live = (games["phase"] != Phase.OVER) & (games["active"] == OPPONENT_SEAT)
            if len(due := np.flatnonzero(live[:rivals])):
                legal = masks["quads"][due].view(bool)
                if bot:
                    actions[due] = bot.act(seen["words"][due], legal)
                elif self._rivals:  # a batch holds no finished game, so a due one fills in
                    shown = games["words"][np.where(live, np.arange(count), due[0])]
                    batch.set_state(batch.get_state() | {"games": shown})
                    actions[due] = self._rivals.choose(batch, due)
                self._rival_decisions += int((legal.sum(axis=1) > 1).sum())
        result = games["result"]
        scores = 0.5 + 0.5 * (result == Result.SEAT_0_WON) - 0.5 * (result == Result.SEAT_1_WON)
        self._league_scores += (1 - scores[:rivals]).tolist()
        if self._rivals:
            self._rivals.finish(np.arange(count), 1 - scores)
        return scores

    def collect(
        self, tables: list[Table], network_for: Callable[[Table], np.ndarray],
        rival: Callable[[Table], Any], random: np.random.Generator,
    ) -> np.ndarray:  # fmt: skip
        """Fills `steps`, and gives the scores by game and seat."""
        self._count, self._rival_decisions, self._league_scores = 0, 0, []
        scores = np.empty(0)
        ends = np.rint(self._games * np.cumsum([table.share for table in tables])).astype(int)
        for table, end in zip(tables, ends, strict=True):
            if count := end - len(scores):
                first, played = self._count, len(scores)
                scores = np.append(
                    scores, self._play(table, network_for(table), count, rival, random)
                )
                self.steps["game"][first:] += played
                renumber_rows(self.steps[first:], table.numbers)
        return np.stack([scores, 1 - scores], axis=1)
