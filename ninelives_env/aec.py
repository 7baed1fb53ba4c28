"""The PettingZoo AEC environment. It makes the stock wrappers' checks itself, as they are slow."""

from os import PathLike
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ninecommon.engine.chance import seed_streams
from ninecommon.engine.spelling import FEATURE_LIMIT
from ninecommon.validation import one_of

from .campaigns.encounter import Encounter
from .campaigns.loader import load_scenario
from .cards.deck_choice import Decks
from .cards.loader import Cards, as_pool
from .encodings import FEATURE_COUNT, check_encoding
from .engine.state import OBSERVATION
from .game import Game
from .match_setup import MatchSetup, YardRules
from .moves import MOVES, IllegalMove
from .network_layout import ENV_VERSION
from .rendering import RENDER_MODES, render
from .replay import Replay

AGENTS = ("player_0", "player_1")
_SEATS = {agent: seat for seat, agent in enumerate(AGENTS)}


def _observation_box(encoding: str, views: int = 1) -> spaces.Box:
    if encoding == "features":
        return spaces.Box(-FEATURE_LIMIT, FEATURE_LIMIT, (views * FEATURE_COUNT,), np.float32)
    limits = np.iinfo(np.int16)
    return spaces.Box(limits.min, limits.max, (views * OBSERVATION.words,), np.int16)


class NineLivesEnv(AECEnv):
    """`decks`, `yard_rules`, `cards` and `first` are as for `Game`.

    An illegal action raises IllegalMove and changes nothing. With `illegal="forfeit"` it loses
    the game, for clients that ignore the mask.

    `scenario` deals a campaign's encounter, such as `night_trek/3`, with the player in seat 0.
    With `replay_dir`, each finished game is saved there.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": f"nine_lives_v{ENV_VERSION}",
        "render_modes": list(RENDER_MODES),
        "render_fps": 2,
        "is_parallelizable": False,
    }

    # An env pickled by an earlier release has neither.
    encounter: Encounter | None = None
    _replay_dir: Path | None = None

    def __init__(
        self,
        decks: Decks = None,
        yard_rules: YardRules = (),
        cards: Cards = None,
        render_mode: str | None = None,
        encoding: str = "features",
        illegal: str = "raise",
        first: int | None = None,
        scenario: str | PathLike[str] | None = None,
        replay_dir: str | PathLike[str] | None = None,
    ) -> None:
        super().__init__()
        one_of("render_mode", render_mode, (None, *RENDER_MODES))
        one_of("illegal", illegal, ("raise", "forfeit"))
        self.render_mode = render_mode
        self.encoding = check_encoding(encoding)
        self.cards = as_pool(cards)
        self._illegal = illegal
        self.encounter = None if scenario is None else load_scenario(scenario, self.cards)
        if self.encounter and (decks, first, yard_rules or ()) != (None, None, ()):
            raise ValueError("scenario: it sets `decks`, `yard_rules` and `first` itself")
        if not self.encounter:
            self._setup = MatchSetup.of(decks, yard_rules, first, self.cards)
        self.player_names = AGENTS  # as replays give them
        self._replay_dir = None if replay_dir is None else Path(replay_dir)
        if self._replay_dir:
            self._replay_dir.mkdir(parents=True, exist_ok=True)
        self._seeds = np.random.default_rng()
        self._game: Game | None = None
        self._ended = False
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(len(MOVES)) for agent in AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_observation_box(encoding),
                action_mask=spaces.Box(0, 1, (len(MOVES),), np.int8),
            )
            for agent in AGENTS
        }
        self.state_space = _observation_box(encoding, views=2)

    def _started_game(self) -> Game:
        if self._game is None:
            raise RuntimeError("call reset() first")
        return self._game

    @property
    def game(self) -> Game:
        return self._started_game()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals the game of `Game(seed=seed)`. The option `position` starts from one."""
        game_seed = int(self._seeds.integers(2**63)) if seed is None else seed
        if options and options.get("position") is not None:
            game = Game.from_position(options["position"], self.cards, game_seed)
            if game.over:
                raise ValueError("position: this game is over")
        elif self.encounter:
            game = self.encounter.game(game_seed)
        else:
            words = self._setup.deal(self.cards, seed_streams(game_seed, 1)[0])
            game = Game._from_words(words, self.cards)
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self._game = game
        self._ended = False
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self._pass_the_move()

    def _pass_the_move(self) -> None:
        mover = self.game.to_move
        self.agent_selection = AGENTS[mover]
        self.infos = {agent: {"action_mask": np.zeros(len(MOVES), np.int8)} for agent in AGENTS}
        if not self._ended:
            self.infos[AGENTS[mover]]["action_mask"][:] = self.game._look(mover).mask
        if self.render_mode == "human":
            self.render()

    def _end(self, winner: int | None, cut_off: bool) -> None:
        self._ended = True
        if winner is not None:
            self.rewards = {agent: 1.0 if _SEATS[agent] == winner else -1.0 for agent in AGENTS}
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(AGENTS, not cut_off)
        self.truncations = dict.fromkeys(AGENTS, cut_off)
        if self._replay_dir:
            note = "" if self.game.over else f"{self.agent_selection} forfeited by an illegal move"
            Replay.of(self.game, self.player_names, note).save(self._replay_dir)

    def step(self, action: Any) -> None:
        game = self.game
        if self._ended:
            if not self.agents:
                raise IllegalMove("the game is over: call reset()")
            if action is not None:
                raise IllegalMove("the game is over, so the only action is None")
            self._was_dead_step(action)
            return
        try:
            game.play(action)
        except IllegalMove:
            if self._illegal == "raise":
                raise
            self._end(1 - game.to_move, cut_off=False)
        if game.over:
            self._end(game.winner, game.truncated)
        self._pass_the_move()

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        one_of("agent", agent, AGENTS)
        observation = self.game.observe(_SEATS[agent], self.encoding)
        if self._ended:
            observation["action_mask"][:] = 0
        return observation

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        self._started_game()
        return super().last(observe)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        self._started_game()
        return super().agent_iter(max_iter)

    def state(self) -> np.ndarray:
        """Both seats' observations, seat 0 first: everything but the order of the decks."""
        return np.concatenate([self.observe(agent)["observation"] for agent in AGENTS])

    def render(self) -> np.ndarray | str | None:
        """The view of the seat to move."""
        return render(self.game, self.game.to_move, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""
