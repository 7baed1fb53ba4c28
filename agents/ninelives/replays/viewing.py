"""One open replay: any point of it through any eye, and the adviser's review of the whole."""

import threading
from collections import defaultdict
from copy import copy
from functools import cached_property

from ninecommon.validation import whole_number
from ninelives_agents.ninelives.replays.adviser import Opinion, adviser_for
from ninelives_agents.ninelives.replays.mistakes import costliest_mistakes, final_chance
from ninelives_env import Game, Replay
from ninelives_env.watching.commentary import commentary
from ninelives_env.watching.prospects import move_parts, prospects
from ninelives_env.watching.scene import Eye, Json, scene_of
from ninelives_env.watching.wording import YOU, Voices, move_in_words


def lines_of(steps: list[Json]) -> list[Json]:
    return [line for step in steps for line in step["lines"]]


def advice(game: Game, opinion: Opinion, moves: list[str]) -> list[Json]:
    """Those moves as the mover sees them, each with its chance of winning after it."""
    scene, voices = scene_of(game, Eye(game.to_move)), Voices(YOU, "the enemy")
    return [
        move_parts(move)
        | {"words": move_in_words(move, scene, voices), "chance": opinion.chances[move]}
        for move in moves
    ]


class Viewing:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        first, second = replay.players
        self.names = (first, second) if first != second else (f"{first} (0)", f"{second} (1)")
        self._adviser = adviser_for(replay.cards)
        self._games = list(replay.games())
        self._logs: dict[Eye, list[list[Json]]] = defaultdict(list)  # by eye, then by move
        self._log_lock = threading.Lock()

    def game(self, ply: int) -> Game:
        """A copy, after that many moves."""
        return copy(self._games[whole_number("ply", ply, 0, len(self.replay.moves))])

    def _steps(self, ply: int, eye: Eye) -> list[Json]:
        return commentary(self.game(ply), self.replay.moves[ply], eye, self.names)

    def _log(self, ply: int, eye: Eye) -> list[Json]:
        with self._log_lock:
            log = self._logs[eye]
            while len(log) < ply:
                log.append(lines_of(self._steps(len(log), eye)))
        return [line for lines in log[:ply] for line in lines]

    def _top_moves(self, game: Game, ply: int) -> list[Json]:
        opinion, played = self._adviser.opinion(game), self.replay.moves[ply : ply + 1]
        moves = advice(game, opinion, [*dict.fromkeys([*opinion.top_moves(), *played])])
        return [move | {"played": move["move"] in played} for move in moves]

    def at(self, ply: int, eye: Eye) -> Json:
        """`steps` lead here from the move before."""
        game = self.game(ply)
        sees_mover = eye.sees(game.to_move) and not game.over
        return {
            "ply": ply,
            "names": {eye.side(seat): name for seat, name in enumerate(self.names)},
            "scene": scene_of(game, eye),
            "prospects": prospects(game, eye.seat) | {"moves": [], "refusals": {}},
            "steps": self._steps(ply - 1, eye) if ply else [],
            "log": self._log(ply, eye),
            "top_moves": self._top_moves(game, ply) if sees_mover else None,
        }

    def outline(self) -> Json:
        """`turns` and `movers` have an entry for each point, the end included."""
        return {
            "players": self.names,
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
            made, missed = advice(games[ply], opinions[ply], [moves[ply], better])
            words = {"played": made["words"], "better": missed["words"]}
            mistakes.append({"ply": ply, "seat": seat, "cost": cost, **words})
        if games[-1].over:
            chances.append(final_chance(games[-1], 0))
        return {"chances": chances, "mistakes": mistakes}
