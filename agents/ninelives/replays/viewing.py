"""One open replay: any point of it through any eye, and the adviser's review of the whole."""

import threading
from collections import defaultdict
from copy import copy
from dataclasses import replace
from functools import cached_property

from ninecommon.labels import short_labels
from ninecommon.replay import Stint
from ninelives_agents.ninelives.replays.adviser import Opinion, adviser_for
from ninelives_agents.ninelives.replays.mistakes import costliest_mistakes, final_chance
from ninelives_agents.ninelives.replays.outcome import winner_of
from ninelives_env import Game, Replay
from ninelives_env.watching.commentary import commentary
from ninelives_env.watching.prospects import move_parts, prospects
from ninelives_env.watching.scene import Eye, Json, scene_of
from ninelives_env.watching.wording import YOU, Voices, move_in_words

_NAME_LENGTH = 18  # what an owner's panel holds
_TO_THE_MOVER = Voices(YOU, "the enemy")


def lines_of(steps: list[Json]) -> list[Json]:
    return [line for step in steps for line in step["lines"]]


def log_of_move(replay: Replay, ply: int, before: Game, eye: Eye) -> list[Json]:
    """In the names of those who held the seats then, and saying so if others took over after it."""
    names, next_names = replay.players_at(ply), replay.players_at(ply + 1)
    lines = lines_of(commentary(before, replay.moves[ply], eye, names))
    for seat, (old, new) in enumerate(zip(names, next_names, strict=True)):
        side = eye.side(seat)
        for line in lines:
            if replay.earlier and line["kind"] == "turn" and line["side"] == side:
                line["name"] = new
        if new != old:
            action = f"take over from {'you' if old == YOU else old}."
            lines.append({"side": side, "text": Voices(new, new).does(side, action), "kind": "end"})
    return lines


def _with_short_names(replay: Replay) -> Replay:
    """No two look the same, even where a bot met itself."""
    pairs = [*(stint.players for stint in replay.earlier), replay.players]
    short = short_labels((name for pair in pairs for name in pair), _NAME_LENGTH)

    def shown(players: tuple[str, str]) -> tuple[str, str]:
        first, second = (short[name] for name in players)
        return (first, second) if first != second else (f"{first} (0)", f"{second} (1)")

    earlier = tuple(Stint(until, shown(players)) for until, players in replay.earlier)
    return replace(replay, players=shown(replay.players), earlier=earlier)


def advice(
    game: Game, opinion: Opinion, moves: list[str], voices: Voices = _TO_THE_MOVER
) -> list[Json]:
    """Those moves as the mover sees them, each with its chance of winning after it."""
    scene = scene_of(game, Eye(game.to_move))
    return [
        move_parts(move)
        | {"words": move_in_words(move, scene, voices), "chance": opinion.chances[move]}
        for move in moves
    ]


class Viewing:
    def __init__(self, replay: Replay) -> None:
        self.replay, self._winner = _with_short_names(replay), winner_of(replay)
        self._adviser = adviser_for(replay.cards)
        self._games = list(replay.games())
        self._logs: dict[Eye, list[list[Json]]] = defaultdict(list)  # by eye, then by move
        self._log_lock = threading.Lock()

    def game(self, ply: int) -> Game:
        """A copy, after that many moves."""
        if not 0 <= ply < len(self._games):
            raise ValueError(
                f"the replay has {len(self.replay.moves):,} moves, and no move {ply:,}"
            )
        return copy(self._games[ply])

    def stints_until(self, ply: int) -> tuple[Stint, ...]:
        """Who made the moves before that point, for a match that takes over there."""
        before = [stint for stint in self.replay.earlier if stint.until < ply]
        return (*before, Stint(ply, self.replay.players_at(ply - 1))) if ply else ()

    def _voices(self, ply: int) -> Voices:
        """The mover first."""
        names, mover = self.replay.players_at(ply), self._games[ply].to_move
        return Voices(names[mover], names[1 - mover])

    def _steps(self, ply: int, eye: Eye) -> list[Json]:
        return commentary(self.game(ply), self.replay.moves[ply], eye, self.replay.players_at(ply))

    def _log(self, ply: int, eye: Eye) -> list[Json]:
        with self._log_lock:
            log = self._logs[eye]
            while len(log) < ply:
                log.append(log_of_move(self.replay, len(log), self.game(len(log)), eye))
        return [line for lines in log[:ply] for line in lines]

    def _top_moves(self, game: Game, ply: int) -> list[Json]:
        opinion, played = self._adviser.opinion(game), self.replay.moves[ply : ply + 1]
        shown = [*dict.fromkeys([*opinion.top_moves(), *played])]
        moves = advice(game, opinion, shown, self._voices(ply))
        return [move | {"played": move["move"] in played} for move in moves]

    def at(self, ply: int, eye: Eye) -> Json:
        """`steps` lead here from the move before."""
        game = self.game(ply)
        sees_mover = eye.sees(game.to_move) and not game.over
        return {
            "ply": ply,
            "names": {
                eye.side(seat): name for seat, name in enumerate(self.replay.players_at(ply))
            },
            "scene": scene_of(game, eye),
            "prospects": prospects(game, eye.seat) | {"moves": [], "refusals": {}},
            "steps": self._steps(ply - 1, eye) if ply else [],
            "log": self._log(ply, eye),
            "top_moves": self._top_moves(game, ply) if sees_mover else None,
        }

    def outline(self) -> Json:
        """`turns` and `movers` have an entry for each point, the end included."""
        return {
            "players": self.replay.players,
            "winner": self._winner,
            "note": self.replay.note,
            "adviser": self._adviser.name,
            "turns": [game.turn for game in self._games],
            "movers": [game.to_move for game in self._games],
        }

    @cached_property
    def review(self) -> Json:
        """Seat 0's chance at each point, as the seat to move could judge it, and the mistakes."""
        games, moves = [*map(copy, self._games)], self.replay.moves
        opinions = self._adviser.opinions([game for game in games if not game.over])
        chances = [
            1 - opinion.chance if game.to_move else opinion.chance
            for game, opinion in zip(games, opinions, strict=False)
        ]
        mistakes = []
        for ply, seat, better, cost in costliest_mistakes(games, moves, opinions, self._adviser):
            voices = self._voices(ply)
            made, missed = advice(games[ply], opinions[ply], [moves[ply], better], voices)
            words = {"player": voices.me, "played": made["words"], "better": missed["words"]}
            mistakes.append({"ply": ply, "seat": seat, "cost": cost, **words})
        if games[-1].over:
            chances.append(final_chance(games[-1], 0))
        return {"chances": chances, "mistakes": mistakes}
