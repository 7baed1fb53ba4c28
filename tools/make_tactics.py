"""Collect the tactics suite from games between the baselines, and prove each answer.

A published suite never changes: raise SUITE_VERSION before running this again.
"""

import json
from collections import Counter
from collections.abc import Iterator
from copy import copy
from dataclasses import asdict
from itertools import count
from pathlib import Path

import numpy as np

from ninelives_agents.core.files import write_atomically
from ninelives_agents.matches.match import LocalPlayer, play_games
from ninelives_agents.ninelives.bots.greedy import GreedyBot
from ninelives_agents.ninelives.bots.scripted import ScriptedBot
from ninelives_agents.ninelives.planning.wins import NO_WIN, sure_wins
from ninelives_agents.ninelives.tactics.suite import (
    SUITE_FILE,
    SUITE_VERSION,
    SURVIVE,
    Tactic,
    is_solved,
)
from ninelives_env import Batch, Game, load_cards
from ninelives_env.engine.state import OBSERVATION

FIRST_SEED = 2_000_000
WIN_QUOTAS = {1: 25, 2: 25, 3: 25, 4: 25}  # by the moves in the shortest answer
SURVIVAL_QUOTAS = {1: 15, 2: 25}
REDEALS = 50


def turn_starts(seed: int) -> list[tuple[int, Game, int | None]]:
    """Each turn with no enemy trap set: its game's number, the game, and the moves to a win."""
    batch, found = Batch(200, seed=seed, yard_rules=None, version=2), []

    def note(live: np.ndarray, _: np.ndarray) -> None:
        seen = OBSERVATION.over(batch.observation)
        starting = (seen["moves"] == 0) & (seen["turn"] > 0) & (seen["theirs"]["trap_count"] == 0)
        rows = live[starting[live]]
        views = batch.observation[rows], batch.action_mask[rows] != 0
        wins, lengths = sure_wins(batch.cards, *views, rows.astype(np.uint64), 1_000_000)
        for row, win, length in zip(rows.tolist(), wins, lengths, strict=True):
            found.append((row, batch.game(row), None if win == NO_WIN else int(length)))

    sides = (np.arange(len(batch))[:, None] >> np.arange(2)) % 2  # a quarter for each pairing
    play_games(batch, [LocalPlayer(ScriptedBot(seed)), LocalPlayer(GreedyBot(seed))], sides, note)
    return found


def after(game: Game, *moves: str) -> Game:
    game = copy(game)
    for move in moves:
        if not game.over:
            game.play(move)
    return game


def needs_no_luck(game: Game, line: list[str], must_win: bool) -> bool:
    """No random number and no card of the mover's deck is used. Redeals confirm it."""
    seat, end = game.to_move, after(game, *line, "bell")
    before = game.position()
    if end.position()["players"][seat]["deck"] != before["players"][seat]["deck"]:
        return False
    is_solved(end, seat, must_win)
    return end.position()["random_state"] == before["random_state"] and all(
        is_solved(after(game.redeal(seat, seed), *line, "bell"), seat, must_win)
        for seed in range(REDEALS)
    )


def lines_of(game: Game, moves: int) -> Iterator[tuple[Game, list[str]]]:
    """Every order of so many moves after which the turn can end, with where it leads."""
    legal = game.legal_moves()
    if moves == 0 and (game.over or "bell" in legal):
        yield game, []
    for move in legal if moves else []:
        if move != "bell":
            for reached, rest in lines_of(after(game, move), moves - 1):
                yield reached, [move, *rest]


def shortest_answer(game: Game, must_win: bool, most_moves: int) -> list[str] | None:
    """None if there is none, if the bell alone does it, or if luck gives a shorter one."""
    for moves in range(most_moves + 1):
        lucky = False
        for reached, line in lines_of(game, moves):
            if is_solved(after(reached, "bell"), game.to_move, must_win):
                if not line:
                    return None
                if needs_no_luck(game, line, must_win):
                    return line
                lucky = True
        if lucky:
            break
    return None


def collect() -> list[Tactic]:
    """The first positions met that fit a quota, one from a game at most."""
    wanted = {True: Counter(WIN_QUOTAS), False: Counter(SURVIVAL_QUOTAS)}
    tactics: list[Tactic] = []
    for seed in count(FIRST_SEED):
        print(f"{len(tactics)} positions", flush=True)
        used = set()
        for number, game, moves_to_win in turn_starts(seed):
            must_win = moves_to_win is not None
            quotas = wanted[must_win] = +wanted[must_win]
            if not any(wanted.values()):
                return sorted(tactics, key=lambda tactic: (tactic.kind == SURVIVE, tactic.kind))
            if number in used or not quotas or (must_win and moves_to_win not in quotas):
                continue
            answer = shortest_answer(game, must_win, moves_to_win or max(quotas))
            if answer and quotas[len(answer)] > 0:
                quotas[len(answer)] -= 1
                used.add(number)
                kind = f"win_in_{len(answer)}" if must_win else SURVIVE
                name = f"{kind}-{sum(tactic.kind == kind for tactic in tactics) + 1:02}"
                tactics.append(Tactic(name, kind, answer, game.position()))
    raise AssertionError("the seeds never run out")


def main() -> None:
    lines = ",\n".join(json.dumps(asdict(tactic), separators=(",", ":")) for tactic in collect())
    text = (
        f'{{"version":{SUITE_VERSION},\n"cards":{load_cards().json},\n"tactics":[\n{lines}\n]}}\n'
    )
    write_atomically(
        Path(__file__).parent.parent / "agents/ninelives/tactics" / SUITE_FILE, text.encode()
    )


if __name__ == "__main__":
    main()
