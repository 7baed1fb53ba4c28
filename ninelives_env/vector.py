"""The Gymnasium vector environment: many games on one `Batch`."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import partial
from os import PathLike
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space, iterate

from ninecommon.aec import observation_box, with_events
from ninecommon.batch import MAX_GAMES
from ninecommon.core import Json
from ninecommon.encodings import check_encoding
from ninecommon.events import check_events, events_for
from ninecommon.memory import Instances, rows_among, view_among
from ninecommon.rendering import RENDER_MODES
from ninecommon.single_agent import Opponent, bot_loader
from ninecommon.validation import one_of, quote, whole_number

from .batch import Batch
from .cards.deck_choice import Decks
from .cards.loader import Cards, as_pool
from .core import CORE
from .match_setup import YardRules
from .moves import MOVES, IllegalMove, checked_action, move_to_action
from .rendering import render
from .staggered import StaggeredGames

SELF_PLAY = "self"
Infos = dict[str, Any]
_Deal = tuple[np.ndarray, Batch, np.ndarray]  # rows, and the batch and its games that fill them


class NineLivesVectorEnv(VectorEnv):
    """`num_envs` one-seat envs, whose arguments it takes. `opponent` may be replaced at any time.

    With `opponent="self"` the caller moves both seats: each observation is for `info["to_move"]`,
    each reward is for the seat that made the step, and the other seat's is its negative.

    `positions` and `redeal` are as in `Batch`. Against an opponent, seat 0 must be the one to move.
    """

    metadata = {  # noqa: RUF012
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": list(RENDER_MODES),
        "render_fps": 2,
    }

    # An env pickled by an earlier release has none of these.
    _instances = Instances(None)
    _positions: Sequence[Json] | None = None
    _starts_of_seat_1: Sequence[int] = ()
    version = 1
    events = 0

    def __init__(
        self,
        num_envs: int = 1,
        opponent: Opponent = "greedy",
        decks: Decks = None,
        yard_rules: YardRules = (),
        cards: Cards = None,
        encoding: str = "features",
        illegal: str = "raise",
        first: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        *,
        version: int = 1,
        positions: Sequence[Json] | None = None,
        redeal: bool = False,
        events: int = 0,
        variant: str | None = None,
    ) -> None:
        one_of("render_mode", render_mode, (None, *RENDER_MODES))
        one_of("illegal", illegal, ("raise", "forfeit"))
        modes = [mode.value for mode in AutoresetMode]
        one_of("autoreset_mode", getattr(autoreset_mode, "value", autoreset_mode), modes)
        self.num_envs = whole_number("num_envs", num_envs, 1, MAX_GAMES)
        self.cards, self.encoding = as_pool(cards, variant), check_encoding(encoding)
        self.version, self.events = CORE.check_version(version), check_events(events)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        box = observation_box(CORE, encoding, version=self.version)
        self.single_observation_space = with_events(box, self.events)
        self.single_action_space = spaces.Discrete(len(MOVES))
        self.single_state_space = observation_box(CORE, encoding, views=2, version=self.version)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.render_mode, self._illegal = render_mode, illegal
        self._positions = positions = deepcopy(positions)
        self._deal = partial(
            Batch, decks=decks, yard_rules=yard_rules, cards=self.cards, first=first,
            positions=positions, redeal=redeal,
        )  # fmt: skip
        starts = self._deal(len(positions) if positions else 1)  # names a bad deck or position now
        if positions:
            self._starts_of_seat_1 = starts.to_move.nonzero()[0].tolist()
        self._started: StaggeredGames | None = None
        self.opponent = opponent

    @property
    def opponent(self) -> Opponent:
        """Who plays the other seats. It may be set between steps."""
        return self._opponent

    @opponent.setter
    def opponent(self, opponent: Opponent) -> None:
        bot: Any = opponent
        another = None
        if opponent == SELF_PLAY:
            bot = None
        elif isinstance(opponent, str | PathLike):
            seed = int(self.np_random.integers(2**63))
            another = partial(_load, opponent, seed, self.cards)
            bot = another(0)
        elif not (hasattr(bot, "act") or callable(getattr(bot, "move", bot))):
            raise ValueError(f"opponent: expected a name, a bot or a function: {quote(opponent)}")
        if bot is not None and self._starts_of_seat_1:
            index = self._starts_of_seat_1[0]
            raise ValueError(f"positions[{index}]: against an opponent, seat 0 must be to move")
        if self._started and (bot is None) != (self._bot is None):
            self._started = None  # the seats change hands
        self._opponent: Opponent = opponent
        self._bot: Any = bot
        self._instances = Instances(bot, another)
        if self._started:
            self._started.keep_events(events_for(bot))

    @property
    def _games(self) -> StaggeredGames:
        if self._started is None:
            raise RuntimeError("call reset() first")
        return self._started

    def _screened(self, rows: np.ndarray, actions: np.ndarray, forgiving: bool) -> np.ndarray:
        """Which actions are legal. Unless `forgiving`, all must be."""
        legal = self._games.allows(rows, actions)
        if not forgiving and np.count_nonzero(legal) < len(legal):
            index = legal.argmin()
            try:
                self._games.game(rows[index]).play(actions[index].item())
            except IllegalMove as error:
                raise IllegalMove(f"game {rows[index]}: {error}") from None
        return legal

    def _restart(self, rows: np.ndarray) -> None:
        self._games.restart(rows)
        if self._instances.remembers:
            self._instances.end_games(rows.tolist())

    def _opponent_actions(self, rows: np.ndarray) -> np.ndarray:
        if not self._instances.remembers:
            return self._ask(self._bot, rows)
        answers = (self._ask(self._instances.at(row), np.array([row])) for row in rows.tolist())
        return np.concatenate([*answers])

    def _ask(self, bot: Any, rows: np.ndarray) -> np.ndarray:
        games, events = self._games, events_for(bot)
        if hasattr(bot, "act"):
            seen = rows_among(games, rows, CORE.version_for(bot), events)
            return _integers(bot.act(*seen), len(rows))
        moves = (getattr(bot, "move", bot)(view_among(games, row, events)) for row in rows)
        return np.array(
            [(move_to_action if isinstance(m, str) else checked_action)(m) for m in moves]
        )

    def _until_learner_moves(self) -> None:
        games = self._games
        try:
            while self._bot is not None and len(rows := games.to_move.nonzero()[0]):
                actions = self._opponent_actions(rows)
                self._screened(rows, actions, forgiving=False)
                games.play(rows, actions)
        except BaseException as error:
            self._started = None  # or the next step would move the opponent's seat
            if isinstance(error, IllegalMove):
                raise IllegalMove(f"the opponent's move: {error}") from None
            raise

    def _encoded(self, rows: np.ndarray | slice, seat: int | None = None) -> np.ndarray:
        compact = self._games.compact(rows, self.version, seat)
        if self.encoding == "compact":
            return compact.copy() if isinstance(rows, slice) else compact
        spelling = CORE.features(self.version)
        features = np.empty((len(compact), spelling.count), np.float32)
        spelling.write(compact, self.cards, features, 0, len(compact))
        return features

    def _observed(self, rows: np.ndarray | slice) -> Any:
        if not self.events:
            return self._encoded(rows)
        tokens = self._games.events[rows, -self.events :].copy()
        return {"observation": self._encoded(rows), "events": tokens}

    def _seen(self) -> tuple[Any, Infos]:
        if self.render_mode == "human":
            self.render()
        infos: Infos = {"action_mask": self.action_masks().view(np.int8)}
        if self._bot is None:
            infos["to_move"] = self._games.to_move.copy()
        present = {f"_{key}": np.ones(self.num_envs, bool) for key in infos}
        return self._observed(slice(None)), infos | present

    def _deals(self, rows: np.ndarray, seed: Any, position: Json | None) -> Iterator[_Deal]:
        """For those of `rows` that do not simply go on with their own random streams."""
        starts = self._positions if position is None else [position]
        if np.ndim(seed):
            for row in rows:
                if seed[row] is not None or position is not None:
                    own = starts and [starts[row % len(starts)]]
                    batch = self._deal(1, self._or_drawn(seed[row]), positions=own)
                    yield np.array([row]), batch, np.array([0])
        elif seed is not None or position is not None:
            yield rows, self._deal(self.num_envs, self._or_drawn(seed), positions=starts), rows

    def _or_drawn(self, seed: int | None) -> int:
        return int(self.np_random.integers(2**63)) if seed is None else seed

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, Infos]:
        """A seed deals the games of `Batch(seed=seed)`, and a list each one's `Game(seed=...)`.

        The option `reset_mask` picks some games, and `position` starts them from one.
        """
        options, shape = options or {}, (self.num_envs,)
        chosen = np.asarray(options.get("reset_mask", np.ones(shape, bool)))
        if chosen.shape != shape or chosen.dtype != bool:
            raise ValueError(f"reset_mask: expected {self.num_envs} booleans")
        seeds = np.array(seed, object)
        if seeds.shape not in ((), shape):
            raise ValueError(f"seed: expected one, or a list of {self.num_envs}, not {quote(seed)}")
        rows = chosen.nonzero()[0]
        is_first = self._started is None and chosen.all()
        if is_first and seed is None:
            seed = self._or_drawn(None)
        deals = list(self._deals(rows, seed, options.get("position")))
        if is_first:
            self._started = StaggeredGames(self._deal(self.num_envs))
            self._started.keep_events(max(self.events, events_for(self._bot)))
        self._restart(rows)
        for deal in deals:
            self._games.take(*deal)
        if chosen.all() and seed is not None and (seeds.ndim == 0 or None not in seeds):
            self._seed_opponent(seed)
        self._until_learner_moves()
        return self._seen()

    def _seed_opponent(self, seed: Any) -> None:
        if np.ndim(seed):
            seed = np.random.SeedSequence([*map(int, seed)]).generate_state(1, np.uint64)[0]
        super().reset(seed=int(seed))
        self.opponent = self._opponent  # a named one is built afresh

    def step(self, actions: Any) -> tuple[Any, np.ndarray, np.ndarray, np.ndarray, Infos]:
        games, given = self._games, _integers(actions, self.num_envs)
        waiting, rows = games.over.nonzero()[0], (~games.over).nonzero()[0]
        if len(waiting) and self.autoreset_mode == AutoresetMode.DISABLED:
            raise IllegalMove(f"game {waiting[0]}: the game is over: call reset()")
        legal = self._screened(rows, given[rows], forgiving=self._illegal == "forfeit")
        movers = games.to_move.copy()
        games.forfeit(rows[~legal])
        games.play(rows[legal], given[rows[legal]])
        self._restart(waiting)
        self._until_learner_moves()
        rewards = games.rewards[np.arange(self.num_envs), movers]
        over, truncated, finals = games.over.copy(), games.truncated.copy(), {}
        if self.autoreset_mode == AutoresetMode.SAME_STEP and over.any():
            finals = self._finals(over)
            self._restart(over.nonzero()[0])
            self._until_learner_moves()
        observations, infos = self._seen()
        return observations, rewards, over & ~truncated, truncated, infos | finals

    def _finals(self, over: np.ndarray) -> Infos:
        last, observed = np.full(self.num_envs, None), self._observed(over)
        for row, seen in zip(
            over.nonzero()[0], iterate(self.observation_space, observed), strict=True
        ):
            last[row] = seen
        flags = {"_final_obs": over.copy(), "_final_info": over.copy()}
        return {"final_obs": last, "final_info": {}} | flags

    def action_masks(self) -> np.ndarray:
        """A finished game's row is all true, so that a masked softmax over it stays finite."""
        masks = self._games.action_mask.astype(bool)
        masks[self._games.over] = True
        return masks

    def state(self) -> np.ndarray:
        """For each game, what the AEC env's `state` gives."""
        return np.hstack([self._encoded(np.arange(self.num_envs), seat) for seat in range(2)])

    def render(self) -> tuple[Any, ...]:
        """Each game, as the seat of its observation sees it."""
        games, seats = self._games, enumerate(self._games.to_move.tolist())
        return tuple(render(games.game(row), seat, self.render_mode) for row, seat in seats)

    def call(self, name: str) -> tuple[Any, ...]:
        """As `SyncVectorEnv` has it: a method's result or an attribute, for each game."""
        if name in ("action_masks", "state", "render"):
            return tuple(getattr(self, name)())
        return (
            getattr(self, f"single_{name}" if name.endswith("_space") else name),
        ) * self.num_envs

    get_attr = call


def _load(name: str | PathLike[str], seed: int, cards: Cards, instance: int) -> Any:
    return bot_loader()(name, seed=seed + instance, cards=cards)


def _integers(actions: Any, count: int) -> np.ndarray:
    given = np.asarray(actions)
    if given.shape != (count,) or given.dtype.kind not in "iu":
        found = f"{given.dtype} of shape {given.shape}"
        raise IllegalMove(f"actions: expected {count} integers, not {found}")
    return given
