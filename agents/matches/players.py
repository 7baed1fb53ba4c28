"""A bot at the table: timed, and in a process of its own if it is a user's code."""

import os
import random
import re
import time
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from ninecommon.batch import BaseBatch
from ninecommon.card_pool import BasePool
from ninecommon.events import events_for
from ninecommon.memory import Instances, rows_among, view_among
from ninecommon.validation import quote
from ninelives_agents.bots.registry import SEARCH_PREFIX, bot_names, load_bot, split_options
from ninelives_agents.core.games import GAMES, game_package
from ninelives_agents.core.processes import Fault, Remote
from ninelives_agents.matches.match import FORFEIT

STALLS = ("hung", "exited")  # the faults that cost time, as the bot must be started again
STALLS_TO_WITHDRAW = 8
WITHDRAWAL = "withdrawn", f"it hung or exited {STALLS_TO_WITHDRAW} times running"


def is_users_bot(name: str) -> bool:
    """Whether `load_bot` would take the name for `module:Class`."""
    bare = split_options(name)[0]
    policy = bare.removeprefix(SEARCH_PREFIX)
    is_ours = os.path.isdir(policy) or any(policy in bot_names(game) for game in GAMES)
    return not is_ours and bool(re.fullmatch(r"[\w.]+:[\w.]+", bare))


@dataclass(frozen=True)
class Rules:
    """What all the games of a run share."""

    game: str
    cards: BasePool
    move_seconds: float
    load_seconds: float


class BotHost:
    """Lives where the bot does, and passes on only plain data. Moves come with their seconds."""

    def warm_up(self, rules: Rules) -> None:
        """Where a new process has yet to load the game, the bot's time is not spent on that."""
        game_package(rules.game).Game(cards=rules.cards, seed=0).view(0)

    def load(self, name: str, seed: int, cards: BasePool, game: str) -> tuple[int, int, bool]:
        """The version of the rows that its `act` takes (0 with none), the events that it asks
        for, and whether it remembers.
        """

        def build(instance: int) -> Any:
            with warnings.catch_warnings(action="ignore"):  # they were shown before the games
                return load_bot(name, (seed + instance) % 2**32, cards, game)

        if is_users_bot(name):
            os.environ.setdefault("OMP_NUM_THREADS", "1")  # the other cores have workers too
            random.seed(seed)
            np.random.seed(seed)  # noqa: NPY002 (for a bot that draws from the global stream)
        self._bot = build(0)
        self._instances = Instances(self._bot, build)
        core = game_package(game).Game.core
        version = core.version_for(self._bot) * hasattr(self._bot, "act")
        return version, events_for(self._bot), self._instances.remembers

    def begin(self, seat: int) -> None:
        """A new game, which that seat's instance plays."""
        self._instances.end_games()
        self._bot = self._instances.at(seat)

    def move(self, view: dict[str, Any]) -> tuple[str, float]:
        start = time.perf_counter()
        move = self._bot.move(view)
        if not isinstance(move, str):
            raise Fault("illegal", f"`move` gave {quote(move)}, which is not a move's text")
        return str(move), time.perf_counter() - start

    def act(
        self, observations: np.ndarray, masks: np.ndarray, *events: np.ndarray
    ) -> tuple[list[int], float]:
        start = time.perf_counter()
        actions = np.asarray(self._bot.act(observations, masks, *events))
        if actions.shape != (len(masks),) or actions.dtype.kind not in "iu":
            found = f"{actions.dtype} of shape {actions.shape}"
            raise Fault("illegal", f"`act` gave {found}, not an integer for each row")
        return actions.tolist(), time.perf_counter() - start


class Player:
    """Holds one bot at a time. Whatever the bot does wrong comes out as a Fault."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._package = game_package(rules.game)
        self._host = BotHost()
        self._remote: Remote | None = None
        self._remote_name = ""  # the bot that it was started for
        self.remembers, self.observation_events = False, 0
        self.faults: dict[int, Fault] = {}  # by game, for each FORFEIT that `choose` gave
        self.moves, self.seconds = 0, 0.0

    def seat(self, name: str, seed: int, cards: BasePool) -> None:
        """Make a fresh bot. Its process is kept if it can be, as imports may be slow."""
        self._name, self._seed, self._cards = name, seed, cards
        self._guarded = is_users_bot(name)
        if self._guarded and name != self._remote_name:
            self.close()
        self._loaded, self._too_slow_for_batches = False, False
        self._load()

    def close(self) -> None:
        if self._remote:
            self._remote.kill()

    def _call(self, seconds: float, method: str, *arguments: Any) -> Any:
        if not self._guarded:
            try:
                return getattr(self._host, method)(*arguments)
            except Exception as error:
                raise error if isinstance(error, Fault) else Fault.of(error) from None
        if not (self._remote and self._remote.alive):
            self._remote = Remote(BotHost(), [self._name], self._rules.game)
            self._remote_name = self._name
            self._remote.call("warm_up", self._rules)
        return self._remote.call(method, *arguments, seconds=seconds)

    def _load(self) -> None:
        arguments = self._name, self._seed, self._cards, self._rules.game
        try:
            needs = self._call(self._rules.load_seconds, "load", *arguments)
        except Fault as fault:
            raise Fault(fault.kind, f"while loading: {fault.cause}") from None
        self._version, self.observation_events, self.remembers = needs
        self._loaded, self._in_a_game = True, False

    def end_games(self) -> None:
        self._in_a_game = False

    def _ask(self, seat: int, moves: int, method: str, *arguments: Any) -> Any:
        if not self._loaded:
            self._seed = (self._seed + 1) % 2**32  # or it would repeat the draws that failed
            self._load()
        try:
            if self.remembers and not self._in_a_game:
                self._call(self._rules.load_seconds, "begin", seat)
                self._in_a_game = True
            answer, seconds = self._call(self._rules.move_seconds, method, *arguments)
        except Fault as fault:
            self._loaded = fault.kind not in STALLS
            raise
        self.moves += moves
        self.seconds += seconds
        return answer

    def move(self, view: dict[str, Any]) -> str:
        """One of the view's legal moves."""
        given = self._ask(view["seat"], 1, "move", view)
        try:
            move = self._package.LAYOUT.moves[self._package.move_to_action(given)]
        except ValueError as error:
            raise Fault("illegal", str(error)) from None
        if move not in view["legal_moves"]:
            raise Fault("illegal", f"{move!r} is illegal: it is not in the view's `legal_moves`")
        return move

    def _act(self, batch: BaseBatch, games: np.ndarray) -> list[int]:
        rows = rows_among(batch, games, self._version, self.observation_events)
        return self._ask(int(batch.to_move[games[0]]), len(games), "act", *rows)

    def _choose_one(self, batch: BaseBatch, game: int) -> int | Fault:
        try:
            if self._version:
                return self._act(batch, np.array([game]))[0]
            view = view_among(batch, game, self.observation_events)
            return self._package.move_to_action(self.move(view))
        except Fault as fault:
            return fault

    def _answers(self, batch: BaseBatch, games: np.ndarray) -> list[int | Fault]:
        """An action for each of those games, not yet checked, or what went wrong in it."""
        failure = None
        if self._version and len(games) > 1 and not self._too_slow_for_batches:
            try:
                return [*self._act(batch, games)]
            except Fault as fault:
                failure = fault
        before = self.seconds
        answers = [self._choose_one(batch, game) for game in games]
        if failure and not any(isinstance(answer, Fault) for answer in answers):
            # No one game is the cause. Unless the moves merely add up to the limit, one must pay.
            if failure.kind == "hung" and self.seconds - before > self._rules.move_seconds / 2:
                self._too_slow_for_batches = True
            else:
                answers[0] = failure
        return answers

    def choose(self, batch: BaseBatch, games: np.ndarray) -> np.ndarray:
        actions, masks = np.full(len(games), FORFEIT), batch.action_mask
        answers = zip(games.tolist(), self._answers(batch, games), strict=True)
        for index, (game, answer) in enumerate(answers):
            if isinstance(answer, Fault):
                self.faults[game] = answer
            elif 0 <= answer < masks.shape[1] and masks[game, answer]:
                actions[index] = answer
            else:
                self.faults[game] = _refusal(batch, game, answer)
        return actions


def _refusal(batch: BaseBatch, game: int, action: int) -> Fault:
    try:
        batch.game(game).play(action)
    except ValueError as error:
        return Fault("illegal", str(error))
    raise AssertionError(f"the mask bars action {action}, and the rules allow it")
