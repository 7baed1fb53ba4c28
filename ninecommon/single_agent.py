"""The Gymnasium environment: one seat, with a bot in the other."""

from collections.abc import Callable
from functools import cache
from importlib.metadata import entry_points
from os import PathLike
from typing import Any, Generic, SupportsIndex, TypeVar

import gymnasium
import numpy as np

from .aec import AGENTS, BaseEnv, with_events
from .events import events_for
from .game import BaseGame
from .memory import begin_game, view_for
from .moves import IllegalMove
from .rendering import RENDER_MODES
from .validation import one_of, quote

Game = TypeVar("Game", bound=BaseGame)
Opponent = str | PathLike[str] | Callable[[dict[str, Any]], str | SupportsIndex]
_LEARNER, _OPPONENT = AGENTS


@cache
def bot_loader() -> Callable[..., Any]:
    """Found through an entry point, so that the game imports no bots."""
    for loader in entry_points(group="ninelives.bot_loaders"):
        return loader.load()
    raise RuntimeError("an opponent can be named only when the ninelives-rl package is installed")


class BaseSingleAgentEnv(gymnasium.Env, Generic[Game]):
    """The learner holds seat 0 of `table`. `opponent` is a name for `load_bot`, a bot, or a
    function from a view to a move.
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 2}  # noqa: RUF012

    def __init__(self, table: BaseEnv[Game], opponent: Opponent, render_mode: str | None) -> None:
        one_of("render_mode", render_mode, (None, *RENDER_MODES))
        self.render_mode = render_mode
        self._table = table
        box: Any = table.observation_space(_LEARNER)["observation"]
        self.observation_space = with_events(box, table.events)
        self.action_space = self._table.action_space(_LEARNER)
        self.state_space = self._table.state_space
        self._opponent_name = opponent if isinstance(opponent, str | PathLike) else None
        self._opponent: Any = opponent
        self._table.player_names = ("learner", str(self._opponent_name or "opponent"))
        self._load_opponent(seed=None)
        if not callable(getattr(self._opponent, "move", self._opponent)):
            raise ValueError(f"opponent: expected a name, a bot or a function: {quote(opponent)}")

    @property
    def game(self) -> Game:
        """The match in play."""
        return self._table.game

    def _load_opponent(self, seed: int | None) -> None:
        if self._opponent_name is not None:
            cards, game = self._table.cards, self._table.game_type.core.name
            self._opponent = bot_loader()(self._opponent_name, seed=seed, cards=cards, game=game)

    def _seed_opponent(self, seed: int) -> None:
        """Only one that was given by name. Any other is the caller's to seed."""
        if self._opponent_name is not None and hasattr(self._opponent, "reseed"):
            self._opponent.reseed(seed)
        else:
            self._load_opponent(seed)

    def _opponent_move(self) -> Any:
        bot = self._opponent
        if hasattr(bot, "act"):
            seen = self.game.observe(1, "compact", self.game.core.version_for(bot), events_for(bot))
            return bot.act(*(array[None] for array in seen.values()))[0]
        return getattr(bot, "move", bot)(view_for(bot, self.game, 1))

    def _is_over(self) -> bool:
        return self._table.terminations[_LEARNER] or self._table.truncations[_LEARNER]

    def _until_learner_moves(self) -> tuple[Any, dict[str, Any]]:
        while self._table.agent_selection == _OPPONENT and not self._is_over():
            try:
                self._table.step(self._opponent_move())
            except IllegalMove as error:
                raise IllegalMove(f"the opponent's move: {error}") from None
        if self.render_mode == "human":
            self.render()
        seen = self._table.observe(_LEARNER)
        info = {"action_mask": seen.pop("action_mask")}
        return seen if self._table.events else seen["observation"], info

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None:
            self._seed_opponent(int(self.np_random.integers(2**63)))
        self._table.reset(seed, options)
        begin_game(self._opponent)
        return self._until_learner_moves()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        table = self._table
        if table.agents and self._is_over():
            raise IllegalMove("the game is over: call reset()")
        table.step(action)
        observation, info = self._until_learner_moves()
        ending = table.terminations[_LEARNER], table.truncations[_LEARNER]
        return observation, table.rewards[_LEARNER], *ending, info

    def action_masks(self) -> np.ndarray:
        """The legal actions as booleans, where sb3-contrib looks for them."""
        mask = self.game.observe(0, "compact")["action_mask"]  # spells out no cards
        return mask.astype(bool) & (not self._is_over())

    def state(self) -> np.ndarray:
        """Both seats' observations, for a centralised critic."""
        return self._table.state()

    def render(self) -> Any:
        """The learner's view."""
        return self._table.renderer(self.game, 0, self.render_mode)
