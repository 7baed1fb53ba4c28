"""The PettingZoo AEC environment. It makes the stock wrappers' checks itself, as they are slow."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.env import AECIterable

from .card_pool import Cards
from .core import Core, Json
from .encodings import check_encoding
from .engine.spelling import FEATURE_LIMIT
from .events import FIELDS, check_events
from .game import BaseGame
from .match_setup import Decks, YardRules
from .moves import IllegalMove
from .rendering import RENDER_MODES, Renderer
from .seeding import first_stream
from .validation import one_of

Game = TypeVar("Game", bound=BaseGame)

AGENTS = ("player_0", "player_1")
_SEATS = {agent: seat for seat, agent in enumerate(AGENTS)}


def observation_box(core: Core, encoding: str, views: int = 1, version: int = 1) -> spaces.Box:
    if encoding == "features":
        return spaces.Box(
            -FEATURE_LIMIT, FEATURE_LIMIT, (views * core.features(version).count,), np.float32
        )
    limits = np.iinfo(np.int16)
    return spaces.Box(limits.min, limits.max, (views * core.words(version),), np.int16)


def with_events(space: spaces.Box, events: int, **others: spaces.Space) -> Any:
    """The space of an `observation`, alone or in a Dict with what goes with it."""
    if events:
        limits = np.iinfo(np.int16)
        others["events"] = spaces.Box(limits.min, limits.max, (events, len(FIELDS)), np.int16)
    return spaces.Dict([("observation", space), *others.items()]) if others else space


def metadata_of(name: str, version: int) -> dict[str, Any]:
    return {
        "name": f"{name}_v{version}",
        "render_modes": list(RENDER_MODES),
        "render_fps": 2,
        "is_parallelizable": False,
    }


class _Turns(AECIterable):
    def __iter__(self) -> Iterator[str]:
        """As PettingZoo's own iterator, which is slower than a generator."""
        env, left = self.env, self.max_iter
        while env.agents and left > 0:
            left -= 1
            yield env.agent_selection


class BaseEnv(AECEnv, Generic[Game]):
    """`decks`, `yard_rules`, `cards`, `first` and `variant` are as for `Game`.

    An illegal action raises IllegalMove and changes nothing. With `illegal="forfeit"` it loses
    the game, for clients that ignore the mask.

    With `replay_dir`, each finished game is saved there. `version` is that of the observation.
    With `events`, it also has that many of the latest that the seat has seen, as tokens.
    """

    metadata: dict[str, Any]
    game_type: type[Game]
    replay_type: ClassVar[Any]
    renderer: ClassVar[Renderer]

    # An env pickled by an earlier release has none of these.
    _replay_dir: Path | None = None
    version = 1
    events = 0
    _infos: dict[str, Json] | None = None

    def __init__(
        self,
        decks: Decks = None,
        yard_rules: YardRules = (),
        cards: Cards = None,
        render_mode: str | None = None,
        encoding: str = "features",
        illegal: str = "raise",
        first: int | None = None,
        *,
        replay_dir: str | PathLike[str] | None = None,
        version: int = 1,
        events: int = 0,
        variant: str | None = None,
    ) -> None:
        super().__init__()
        one_of("render_mode", render_mode, (None, *RENDER_MODES))
        one_of("illegal", illegal, ("raise", "forfeit"))
        self.render_mode = render_mode
        self.encoding = check_encoding(encoding)
        core = self.game_type.core
        self.version, self.events = core.check_version(version), check_events(events)
        if self.version > 1:
            name = self.metadata["name"].removesuffix("_v1")
            self.metadata = self.metadata | {"name": f"{name}_v{self.version}"}
        self.cards = core.as_pool(cards, variant)
        self._illegal = illegal
        self._prepare(decks, yard_rules, first)
        self.player_names = AGENTS  # as replays give them
        self._replay_dir = None if replay_dir is None else Path(replay_dir)
        if self._replay_dir:
            self._replay_dir.mkdir(parents=True, exist_ok=True)
        self._seeds = np.random.default_rng()
        self._game: Game | None = None
        self._ended = False
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(len(core.moves)) for agent in AGENTS}
        self.observation_spaces = {
            agent: with_events(
                observation_box(core, encoding, version=self.version),
                self.events,
                action_mask=spaces.Box(0, 1, (len(core.moves),), np.int8),
            )
            for agent in AGENTS
        }
        self.state_space = observation_box(core, encoding, views=2, version=self.version)

    def _prepare(self, decks: Decks, yard_rules: YardRules, first: int | None) -> None:
        core = self.game_type.core
        self._setup = core.match_setup.of(decks, yard_rules, first, self.cards)

    def _deal(self, seed: int) -> Game:
        words = self._setup.deal(self.cards, first_stream(seed))
        return self.game_type._from_words(words, self.cards)

    def _started_game(self) -> Game:
        if self._game is None:
            raise RuntimeError("call reset() first")
        return self._game

    @property
    def game(self) -> Game:
        """The match in play."""
        return self._started_game()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals the game of `Game(seed=seed)`. The option `position` starts from one."""
        # The same as `integers(2**63)`, and far quicker.
        game_seed = self._seeds.bit_generator.random_raw() >> 1 if seed is None else seed
        if options and options.get("position") is not None:
            game = self.game_type.from_position(options["position"], self.cards, game_seed)
            if game.over:
                raise ValueError("position: this game is over")
        else:
            game = self._deal(game_seed)
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self._game = game
        self._ended = False
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self._pass_the_move(game.to_move, game._look(game.to_move).mask.copy())

    def _pass_the_move(self, mover: int, mask: np.ndarray) -> None:
        self.agent_selection = self._mover = AGENTS[mover]
        self._movers_info, self._infos = {"action_mask": mask}, None
        if self.render_mode == "human":
            self.render()

    @property
    def infos(self) -> dict[str, Json]:
        """Each agent's info, which holds its `action_mask`."""
        if self._infos is None:  # made late, as `last` needs only the mover's
            waiting = {"action_mask": np.zeros(len(self._movers_info["action_mask"]), np.int8)}
            self._infos = dict.fromkeys(AGENTS, waiting) | {self._mover: self._movers_info}
        return self._infos

    @infos.setter
    def infos(self, infos: dict[str, Json]) -> None:
        self._infos = infos

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        for name, value in attributes.items():  # an earlier release's have `infos`
            setattr(self, name, value)

    def _end(self, winner: int | None, cut_off: bool) -> None:
        self._ended = True
        if winner is not None:
            self.rewards = {agent: 1.0 if _SEATS[agent] == winner else -1.0 for agent in AGENTS}
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(AGENTS, not cut_off)
        self.truncations = dict.fromkeys(AGENTS, cut_off)
        if self._replay_dir:
            note = "" if self.game.over else f"{self.agent_selection} forfeited by an illegal move"
            replay = self.replay_type.of(self.game, self.player_names, note, awarded_to=winner)
            replay.save(self._replay_dir)
        self._pass_the_move(self.game.to_move, np.zeros(len(self.game.core.moves), np.int8))

    def _retire(self, action: Any) -> None:
        if not self.agents:
            raise IllegalMove("the game is over: call reset()")
        if action is not None:
            raise IllegalMove("the game is over, so the only action is None")
        self._was_dead_step(action)

    def step(self, action: Any) -> None:
        game = self._game or self._started_game()
        if self._ended:
            return self._retire(action)
        try:
            mover = game._play_and_look(action)
        except IllegalMove:
            if self._illegal == "raise":
                raise
            return self._end(1 - game.to_move, cut_off=False)
        if mover is None:
            return self._end(game.winner, game.truncated)
        self._pass_the_move(mover, game._sight.mask.copy())

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        if agent not in AGENTS:
            one_of("agent", agent, AGENTS)
        game, seat = self._game or self._started_game(), _SEATS[agent]
        if seat == game._seat_in_sight and not self.events:
            observation = game._sight.encoded(game.cards, self.encoding, self.version)
        else:
            observation = game.observe(seat, self.encoding, self.version, self.events)
        if self._ended:
            observation["action_mask"][:] = 0
        return observation

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if self._game is None:
            self._started_game()
        agent = self.agent_selection
        seen, reward = self.observe(agent) if observe else None, self._cumulative_rewards[agent]
        is_at_hand = self._infos is None and agent == self._mover
        info = self._movers_info if is_at_hand else self.infos[agent]
        return seen, reward, self.terminations[agent], self.truncations[agent], info

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._started_game()
        return _Turns(self, max_iter)

    def state(self) -> np.ndarray:
        """Both seats' observations, seat 0 first: everything but the order of the decks."""
        return np.concatenate([self.observe(agent)["observation"] for agent in AGENTS])

    def render(self) -> np.ndarray | str | None:
        """The view of the seat to move."""
        return self.renderer(self.game, self.game.to_move, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""
