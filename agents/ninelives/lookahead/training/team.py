"""For a run whose update is on a GPU: one rollout, played on all cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor

from ninelives_agents.ninelives.lookahead.training.collector import GameCollector
from ninelives_agents.training.league import Roster

Result = TypeVar("Result")

_FEWEST_GAMES = 16  # a thread; with fewer, its Python would outweigh its compiled code
_COLUMNS = ("settles", "rest", "values", "count", "chosen", "log_probability")


class Team:
    """The league's games are kept to few threads, as a rival's moves hold the GIL."""

    def __init__(self, cores: int, games: int, league_share: float, roster: Roster | None) -> None:
        size = max(1, min(cores, games // _FEWEST_GAMES))
        shares = np.clip(league_share * size - np.arange(size), 0, 1).tolist()
        self.members = [
            GameCollector(n, len(range(n, games, size)), shares[n], roster) for n in range(size)
        ]
        self._threads = ThreadPoolExecutor(size, initializer=torch.set_num_threads, initargs=(1,))

    def each(self, work: Callable[[GameCollector], Result]) -> list[Result]:
        return list(self._threads.map(work, self.members))

    def decisions(self) -> int:
        return sum(member.decisions() for member in self.members)

    def league_record(self) -> Any:
        return np.sum([member.league_record() for member in self.members], axis=0)


def uploaded(steps: np.ndarray, device: torch.device) -> dict[str, Tensor]:
    """The fields that the loss reads."""
    columns = {name: steps[name].copy() for name in _COLUMNS}
    columns["turns"] = steps["turns"]["values"].copy()
    columns |= {name: steps["inputs"][name].astype(np.int32) for name in ("rows", "starts")}
    return {name: torch.as_tensor(column, device=device) for name, column in columns.items()}


def joined(parts: Sequence[dict[str, Tensor]]) -> dict[str, Any]:
    """Indexed as an array of STEP records is."""
    columns = {name: torch.cat([part[name] for part in parts]) for name in parts[0]}
    inputs = {name: columns.pop(name) for name in ("rows", "starts")}
    return {**columns, "turns": {"values": columns["turns"]}, "inputs": inputs}
