"""A bot against itself, and what is noted of each game."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from ninelives_agents.matches.match import LocalPlayer, play_games
from ninelives_env import Batch, CardPool
from ninelives_env.engine.actions import AIMS, DIG_GROUP, GROUP_OF, GROUP_START
from ninelives_env.engine.constants import DIG_OPTIONS, HAND_SIZE
from ninelives_env.engine.state import BASIC_OBSERVATION, GAME
from ninelives_env.engine.tables import NO_CARD, YARN_BALL
from ninelives_env.engine.vocabulary import Phase

USES = ("held", "playable", "played")
HELD, PLAYABLE, PLAYED = range(len(USES))


@dataclass(frozen=True)
class Job:
    """Some games. What happens in them depends on these fields alone."""

    bot: str
    pool: CardPool
    games: int
    seed: tuple[int, ...]
    decks: tuple[Sequence[str], Sequence[str]]
    yard_rules: Sequence[str] | None = ()
    assigned_items: float = 0.0  # the share of seats given a random one of the items on offer


@dataclass(frozen=True)
class Games:
    """Arrays by game and then by seat, except `uses`. Cards and items are rows of the pool."""

    score: np.ndarray  # seat 0's: 1, 0, or a half
    first: np.ndarray
    turns: np.ndarray
    cut_off: np.ndarray
    hero: np.ndarray
    order: np.ndarray  # the deck as shuffled, first card dealt first
    drawn: np.ndarray  # how far down the deck the game got
    item: np.ndarray  # the opening item if chance assigned it, and otherwise 0
    uses: np.ndarray  # (USES, rows), in seats. An item is held when offered, played when picked.

    def __len__(self) -> int:
        return len(self.score)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        names = [field.name for field in fields(cls) if field.name != "uses"]
        arrays = {name: np.concatenate([getattr(part, name) for part in parts]) for name in names}
        return cls(**arrays, uses=sum((part.uses for part in parts[1:]), parts[0].uses))

    def scores(self) -> np.ndarray:
        """By game and seat."""
        return np.stack([self.score, 1 - self.score], axis=1)


def _as_dealt(batch: Batch) -> Games:
    state = GAME.over(batch.get_state()["games"])
    size, deck_size = len(batch), batch.cards.settings.deck_size
    # A small hand burns some of the deal, which is then shown.
    places = state["secrets"]["hand"]["card"], state["sides"]["shown"]
    cards = np.concatenate([*places, state["decks"]["cards"][..., ::-1]], axis=2)
    order = cards[(cards != NO_CARD) & (cards != YARN_BALL)].reshape(size, 2, deck_size)
    return Games(
        score=np.zeros(size, np.float32),
        first=state["first"].copy(),
        turns=np.zeros(size, np.int16),
        cut_off=np.zeros(size, bool),
        hero=state["sides"]["hero"].copy(),
        order=order,
        drawn=np.zeros((size, 2), np.int16),
        item=np.zeros((size, 2), np.int16),
        uses=np.zeros((len(USES), len(batch.cards.names)), np.int64),
    )


class _Table:
    """One job's games, and the notes on them."""

    def __init__(self, job: Job) -> None:
        self.random = np.random.default_rng(job.seed)
        deal_seed, bot_seed = self.random.integers(2**63, size=2).tolist()
        with warnings.catch_warnings(action="ignore"):  # the command has shown them once
            self.player = LocalPlayer.named(job.bot, bot_seed, job.pool, skip_forced=True)
        self.batch = Batch(
            job.games, deal_seed, decks=job.decks, yard_rules=job.yard_rules, cards=job.pool
        )
        self.seen = BASIC_OBSERVATION.over(self.batch.observation)
        self.games = _as_dealt(self.batch)
        self.assigned = self.random.random((job.games, 2)) < job.assigned_items
        self.used = np.zeros((job.games, 2, *self.games.uses.shape), bool)

    def _settle_items(self, live: np.ndarray, actions: np.ndarray) -> None:
        """Note the bot's pick, then overrule it where chance is to choose."""
        seats, offers = self.batch.to_move[live], self.seen["own"]["dig"][live]
        self.used[live[:, None], seats[:, None], HELD, offers] = True
        picks = (actions[live] - GROUP_START[DIG_GROUP]) % DIG_OPTIONS
        self.used[live, seats, PLAYED, offers[np.arange(len(live)), picks]] = True
        assigned = np.flatnonzero(self.assigned[live, seats])
        picks = self.random.integers(self.seen["mine"]["dig_size"][live[0]], size=len(assigned))
        actions[live[assigned]] = GROUP_START[DIG_GROUP] + picks
        self.games.item[live[assigned], seats[assigned]] = offers[assigned, picks]

    def _note_cards(self, live: np.ndarray, legal: np.ndarray, actions: np.ndarray) -> None:
        seats, hands = self.batch.to_move[live], self.seen["own"]["hand"]["card"][live]
        playable = legal[:, : HAND_SIZE * AIMS].reshape(-1, HAND_SIZE, AIMS).any(axis=2)
        played = GROUP_OF[actions[live], None] == np.arange(HAND_SIZE)
        for use, cards in enumerate([hands, hands * playable, hands * played]):
            self.used[live[:, None], seats[:, None], use, cards] = True
        left = self.seen["mine"]["deck_size"][live]
        self.games.drawn[live, seats] = np.maximum(self.games.order.shape[2] - left, 0)
        self.games.turns[live] = self.seen["turn"][live]

    def _watch(self, live: np.ndarray, actions: np.ndarray) -> None:
        phase = self.seen["phase"][live[0]]  # all games go through the opening in step
        if phase[Phase.ITEMS]:
            self._settle_items(live, actions)
        elif phase[Phase.PLAY]:
            self._note_cards(live, self.batch.action_mask[live], actions)

    def play(self) -> Games:
        endings = play_games(self.batch, [self.player], (0, 0), self._watch)
        self.games.score[:] = (endings.rewards[:, 0] + 1) / 2
        self.games.cut_off[:] = endings.truncated
        self.games.uses[:] = self.used.sum(axis=(0, 1))
        return self.games


def play(job: Job) -> Games:
    return _Table(job).play()
