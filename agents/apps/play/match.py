"""A person against a bot. All that leaves here is made through the person's eye."""

import secrets
from dataclasses import replace
from functools import cached_property
from time import monotonic
from typing import Any, Literal

import pydantic

from ninecommon.memory import begin_game, view_for
from ninecommon.replay import Stint
from ninecommon.validation import quote
from ninelives_agents.apps.play.guide import lesson_for
from ninelives_agents.apps.serving.errors import Refusal
from ninelives_agents.bots.base import Bot
from ninelives_agents.bots.registry import load_bot
from ninelives_agents.core.processes import Fault
from ninelives_agents.ninelives.replays.adviser import adviser_for
from ninelives_agents.ninelives.replays.viewing import advice, lines_of, log_of_move
from ninelives_env import Game, Replay
from ninelives_env.watching.commentary import commentary
from ninelives_env.watching.prospects import prospects
from ninelives_env.watching.scene import Eye, Json, scene_of
from ninelives_env.watching.wording import YOU

GRACE_SECONDS = 2.0  # for a move that was on its way when the time ran out
_FOLLOW_THE_GUIDE = "follow the guide for now"


class Terms(pydantic.BaseModel):
    """What a match is besides its game."""

    opponent: str  # as the page calls it
    bot: str
    style: str = "plain"
    seat: Literal[0, 1] = 0
    title: str = ""
    campaign: str | None = None
    encounter: int | None = None
    timer: bool = True
    bot_seed: int = pydantic.Field(default_factory=lambda: secrets.randbits(63))
    conceded: bool = False
    replay: str | None = None  # its id, once the match has ended
    ranked: str | None = None  # the person's name on the ladder
    ticket: str | None = None  # the ladder's, for this match
    gain: float | None = None  # in rating, once the match has counted
    forfeit: str | None = None  # how the bot failed, which in a ranked match loses it
    guided: bool = False

    @property
    def counts(self) -> bool:
        """For a rating or a run."""
        return bool(self.ranked or self.campaign)


class Match:
    """`source` is what `load_bot` takes for the terms' bot, or None if it is not on offer."""

    def __init__(
        self,
        key: str,
        game: Game,
        terms: Terms,
        source: str | None,
        earlier: tuple[Stint, ...] = (),
    ) -> None:
        self.key, self.game, self.terms, self._source = key, game, terms, source
        self._earlier = earlier
        self._eye = Eye(terms.seat)
        opponent = f"{YOU} (bot)" if terms.opponent == YOU else terms.opponent
        self.names = (opponent, YOU) if terms.seat else (YOU, opponent)
        self._deadlines: dict[int, float] = {}  # by turn
        self._paused_at: float | None = None
        past = self.replay()
        self.ply = len(past.moves)
        self.log = [
            line
            for ply, before in zip(range(self.ply), past.games(), strict=False)
            for line in log_of_move(past, ply, before, self._eye)
        ]

    @property
    def over(self) -> bool:
        return self.game.over or self.terms.conceded or self.terms.forfeit is not None

    @property
    def result(self) -> str | None:
        """`me`, `them` or `draw`, or None while it goes on."""
        if self.terms.conceded:
            return "them"
        if self.terms.forfeit is not None:
            return "me"
        if self.game.winner is None:
            return "draw" if self.game.over else None
        return self._eye.side(self.game.winner)

    @property
    def _persons_move(self) -> bool:
        return not self.over and self.game.to_move == self.terms.seat

    def replay(self) -> Replay:
        terms = self.terms
        notes = (
            terms.title,
            terms.campaign and f"against {terms.bot}",
            "conceded" * terms.conceded,
            terms.forfeit and "forfeited",
        )
        winner = {"me": terms.seat, "them": 1 - terms.seat}.get(self.result or "")
        replay = Replay.of(self.game, self.names, ", ".join(filter(None, notes)), awarded_to=winner)
        return replace(replay, earlier=self._earlier)

    def _play(self, move: str) -> list[Json]:
        steps = commentary(self.game, move, self._eye, self.names)
        self.game.play(move)
        self.ply += 1
        self.log += lines_of(steps)
        return steps

    def _expect_person(self) -> None:
        if not self._persons_move:
            raise Refusal("move", "the match is over" if self.over else "it is not your turn", 409)

    @property
    def _set_move(self) -> str | None:
        """The one that the guide allows now, of either side."""
        return lesson_for(self.game).move if self.terms.guided and not self.over else None

    def play(self, move: str) -> list[Json]:
        self._expect_person()
        if self._set_move not in (None, move):
            raise ValueError(_FOLLOW_THE_GUIDE)
        self.start_clock()
        if monotonic() > self._deadlines.get(self.game.turn, float("inf")) + GRACE_SECONDS:
            return self.time_out()
        return self._play(move)

    def time_out(self) -> list[Json]:
        """The bell rings itself, after any choice that bars it has been made."""
        self._expect_person()
        if not self.game.turn:
            raise Refusal("move", "the opening is not timed", 409)
        notice = {"side": "me", "text": "Time is up.", "kind": "trap"}
        steps, turn, place = [], self.game.turn, len(self.log)
        while self._persons_move and self.game.turn == turn:
            steps += self._play(self._move_on_time_out())
        steps[0]["lines"].insert(0, notice)
        self.log.insert(place, notice)
        return steps

    def _move_on_time_out(self) -> str:
        legal = self.game.legal_moves()
        if "bell" in legal:
            return "bell"
        return legal[0] if self.terms.ranked else self.hint()["moves"][0]["move"]

    @cached_property
    def _bot(self) -> Bot:
        if self._source is None:
            raise ValueError("it is not on offer; start `ninelives play` with it again")
        bot = load_bot(self._source, self.terms.bot_seed + self.ply, self.game.cards)
        begin_game(bot)
        return bot

    def play_bot(self) -> list[Json]:
        """One move."""
        if self.over or self._persons_move:
            raise Refusal("move", "it is not the bot's turn", 409)
        if self._set_move:
            return self._play(self._set_move)
        try:
            move: Any = self._bot.move(view_for(self._bot, self.game, self.game.to_move))
            if move not in self.game.legal_moves():
                raise ValueError(f"it gave {quote(move)}, which is not a legal move")
        except Exception as error:  # a user's own bot may raise anything
            if self.terms.ranked and self._source is not None:
                self.terms.forfeit = Fault.of(error).cause
                return []
            raise Refusal(f"the bot {self.terms.bot!r} failed", str(error), 503) from error
        return self._play(move)

    def hint(self) -> Json:
        if self.terms.ranked:
            raise Refusal("hint", "a ranked match has no hints", 403)
        self._expect_person()
        adviser = adviser_for(self.game.cards)
        opinion = adviser.opinion(self.game)
        moves = advice(self.game, opinion, opinion.top_moves())
        return {"adviser": adviser.name, "chance": opinion.chance, "moves": moves}

    def _allowance(self) -> int:
        return self.game.view(self.terms.seat)["turn_seconds"]

    def start_clock(self, paused: bool = False) -> None:
        """The page asks once it has shown the bot's turn. Asking again gains no time.

        A pause lasts until the next call or move. A ranked match has none.
        """
        turn, now = self.game.turn, monotonic()
        if self._paused_at is not None and turn in self._deadlines:
            self._deadlines[turn] += now - self._paused_at
        self._paused_at = now if paused and not self.terms.ranked else None
        if not self.terms.timer:
            self._deadlines.clear()
        elif self._persons_move and turn and turn not in self._deadlines:
            self._deadlines = {turn: now + self._allowance()}

    def clock(self) -> Json | None:
        deadline = self._deadlines.get(self.game.turn)
        if deadline is None or not self._persons_move:
            return None
        return {"left": max(0.0, deadline - monotonic()), "allowed": self._allowance()}

    def _prospects(self) -> Json:
        ahead, allowed = prospects(self.game, self.terms.seat), self._set_move
        if allowed:
            barred = {move["source"]: _FOLLOW_THE_GUIDE for move in ahead["moves"]}
            moves = [move for move in ahead["moves"] if move["move"] == allowed]
            return ahead | {"moves": moves, "refusals": ahead["refusals"] | barred, "guided": True}
        return ahead | {"moves": []} if self.over else ahead

    def state(self) -> Json:
        is_taught = self.terms.guided and not self.over
        return {
            "id": self.key,
            "ply": self.ply,
            "names": {self._eye.side(seat): name for seat, name in enumerate(self.names)},
            **self.terms.model_dump(exclude={"bot_seed", "opponent", "seat", "ticket"}),
            "result": self.result,
            "scene": scene_of(self.game, self._eye),
            "prospects": self._prospects(),
            "lesson": lesson_for(self.game)._asdict() if is_taught else None,
        }
