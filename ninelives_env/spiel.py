"""Nine Lives for OpenSpiel. Importing this module registers the game with `pyspiel`."""

import copy
import hashlib
import json
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pyspiel

from ninecommon.engine.chance import seed_streams
from ninecommon.events import FIELDS, check_events

from .cards.loader import Cards, as_pool
from .encodings import FEATURE_COUNT
from .engine import kernels
from .engine.constants import MOVES_PER_TURN
from .engine.state import GAME, OBSERVATION
from .events import EVENTS
from .game import Game
from .match_setup import MatchSetup
from .moves import MOVES
from .network_layout import ENV_VERSION
from .sight import observe_view
from .solving.spiel import TreeGame, asks_for_recall

NAME = f"nine_lives_v{ENV_VERSION}"
_SEED_BYTES, _BYTE = 4, 256
_PARAMETERS: dict[str, Any] = {
    "deck_0": "random",
    "deck_1": "random",
    "yard_rules": "",
    "cards": "",
    "events": 64,
    "variant": "",
}
_TYPE = pyspiel.GameType(
    short_name=NAME,
    long_name="Nine Lives",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_PARAMETERS,
)


class Past(NamedTuple):
    """What a seat remembers of the game that a state was resampled from."""

    seat: int
    tokens: np.ndarray
    digest: bytes


class Recall:
    """All that each seat has seen and done, worked out only when it is asked for.

    Beside its events is a digest of its observations, for such details as the order of a hand.
    """

    def __init__(self, game: Game, past: Past | None = None) -> None:
        self._game, self._past = copy.copy(game), past
        self._digests = [past.digest if past and past.seat == seat else b"" for seat in (0, 1)]
        self._opening = len(game._tokens(past.seat)) if past else 0  # the past has told of it
        self.unseen: list[int] = []

    def tokens(self, game: Game, seat: int) -> np.ndarray:
        if self._past is None or self._past.seat != seat:
            return game._tokens(seat)
        return np.concatenate([self._past.tokens, game._tokens(seat)[self._opening :]])

    def before_now(self, seat: int) -> bytes:
        for action in self.unseen:
            for each in (0, 1):
                own_move = bytes([action]) if each == self._game.to_move else b""
                self._digests[each] = _digest(self._digests[each] + own_move, self._game, each)
            self._game.play(action)
        self.unseen.clear()
        return self._digests[seat]


def _digest(past: bytes, game: Game, seat: int) -> bytes:
    return hashlib.blake2b(past + game._look(seat).compact.tobytes(), digest_size=16).digest()


class NineLivesState(pyspiel.State):
    """Four chance nodes pick the bytes of a seed, which settles every shuffle and draw."""

    def __init__(self, spiel_game: "NineLivesGame") -> None:
        super().__init__(spiel_game)
        self.game: Any = None  # the `Game`, once it is dealt
        self._seed = b""

    def _begin(self, game: Game, past: Past | None = None) -> "NineLivesState":
        self.game, self._recall = game, Recall(game, past)
        return self

    def current_player(self) -> int:
        if self.game is None:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.game.over else self.game.to_move

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(byte, 1 / _BYTE) for byte in range(_BYTE)]

    def _legal_actions(self, player: int) -> list[int]:
        return self.game._look(player).mask.nonzero()[0].tolist()

    def _apply_action(self, action: int) -> None:
        if self.game is not None:
            self.game.play(action)
            self._recall.unseen.append(action)
            return
        self._seed += bytes([action])
        if len(self._seed) == _SEED_BYTES:
            self._begin(self.get_game().deal(int.from_bytes(self._seed)))

    def _action_to_string(self, player: int, action: int) -> str:
        return f"seed byte {action}" if player == pyspiel.PlayerId.CHANCE else MOVES[action]

    def is_terminal(self) -> bool:
        return self.game is not None and self.game.over

    def returns(self) -> list[float]:
        winner = None if self.game is None else self.game.winner
        return [0.0, 0.0] if winner is None else [1.0 - 2 * winner, 2 * winner - 1.0]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> Any:
        """`Game.redeal`. The new state has no `history()`, and the other seat remembers nothing."""
        state = self.get_game().new_initial_state()
        if self.game is None:
            return state
        recall = self._recall
        past = Past(player, recall.tokens(self.game, player).copy(), recall.before_now(player))
        return state._begin(self.game.redeal(player, int(sampler() * 2**53)), past)

    def __str__(self) -> str:
        return json.dumps(self.game.position()) if self.game else f"seed {self._seed.hex()}"


class Observer:
    """The tensor is the `features` encoding, and the string the view.

    With recall, the tensor goes on with the latest events, and the string is all of them.
    """

    def __init__(self, recalls: bool, events: int) -> None:
        self._recalls, self._length = recalls, events * recalls
        self.tensor = np.zeros(FEATURE_COUNT + self._length * len(FIELDS), np.float32)
        self.dict = {"features": self.tensor[:FEATURE_COUNT]}
        if self._length:
            self.dict["events"] = self.tensor[FEATURE_COUNT:].reshape(self._length, -1)

    def set_from(self, state: NineLivesState, player: int) -> None:
        self.tensor[:] = 0
        if state.game:
            self.dict["features"][:] = state.game.observe(player)["observation"]
        if state.game and self._length:
            latest = state._recall.tokens(state.game, player)[-self._length :]
            self.dict["events"][-len(latest) :] = latest / EVENTS.scales(state.game.cards)

    def string_from(self, state: NineLivesState, player: int) -> str:
        if state.game is None:
            return f"seat {player}: dealing"
        if not self._recalls:
            return json.dumps(state.game.view(player))
        digest = _digest(state._recall.before_now(player), state.game, player)
        events = EVENTS.as_json(state._recall.tokens(state.game, player), player, state.game.cards)
        return "\n".join([f"seat {player}: {digest.hex()}", *map(_line, events)])


def _line(event: dict[str, Any]) -> str:
    return json.dumps({key: value for key, value in event.items() if value or key == "seat"})


class NineLivesGame(pyspiel.Game):
    """`yard_rules` is names joined by `+`, or `random`. `pool` overrides the `cards` file."""

    def __new__(cls, params: dict[str, Any] | None = None, pool: Cards = None) -> Any:
        if not (params and params.get("variant")):
            return super().__new__(cls)
        for key, value in (params | {"pool": pool}).items():
            if key != "variant" and value != _PARAMETERS.get(key):
                raise ValueError(f"{key}: a variant takes no other parameter")
        return TreeGame(_TYPE, params)

    def __init__(self, params: dict[str, Any] | None = None, pool: Cards = None) -> None:
        given = _PARAMETERS | (params or {})
        self.cards = as_pool(given["cards"] or None if pool is None else pool)
        self._events = check_events(given["events"])
        rules = None if given["yard_rules"] == "random" else given["yard_rules"].split("+")
        decks = given["deck_0"], given["deck_1"]
        self._setup = MatchSetup.of(decks, rules and filter(None, rules), None, self.cards)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(MOVES),
            max_chance_outcomes=_BYTE,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            # Generous: a move can bring a choice and digs with it, and the opening has moves too.
            max_game_length=16 * MOVES_PER_TURN * (self.cards.settings.max_turns + 1),
        )
        super().__init__(_TYPE, info, params or {})

    def deal(self, seed: int) -> Game:
        """The match that a seed deals."""
        return Game._from_words(self._setup.deal(self.cards, seed_streams(seed, 1)[0]), self.cards)

    def new_initial_state(self) -> NineLivesState:
        return NineLivesState(self)

    def max_chance_nodes_in_history(self) -> int:
        return _SEED_BYTES

    def state_from_view(self, view: dict[str, Any], seed: int | None = None) -> NineLivesState:
        """A state that gives this view, with the hidden cards drawn as by `Game.redeal`."""
        seen = observe_view(view, self.cards, "compact", version=2)["observation"]
        state = GAME.zeros()
        state["random"] = seed_streams(seed, 1)
        kernels.deal_from(state, self.cards.table, OBSERVATION.over(seen[None]), view["seat"])
        return self.new_initial_state()._begin(Game._from_words(state["words"], self.cards))

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        """OpenSpiel calls this for what one seat observes."""
        return Observer(asks_for_recall(iig_obs_type, params), self._events)


pyspiel.register_game(_TYPE, NineLivesGame)
