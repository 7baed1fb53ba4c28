"""What the examples share: their command line, and a limit in CPU time on one thread."""

import argparse
import json
import time
from pathlib import Path

import torch

SECONDS = 120


class Budget:
    """The time counts from the process's start, so imports and set-up are paid for too."""

    def __init__(self, description: str | None, out: str) -> None:
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("--seconds", type=float, default=SECONDS, help="of CPU time")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--out", type=Path, default=out, help="the folder for the result")
        given = parser.parse_args()
        self.seconds, self.seed, self.out = given.seconds, given.seed, given.out
        self.out.mkdir(parents=True, exist_ok=True)
        self.decisions = 0
        torch.set_num_threads(1)
        torch.manual_seed(self.seed)

    def remains(self) -> bool:
        """There is always time for a first update."""
        return not self.decisions or time.process_time() < self.seconds

    def report(self, decisions: int, mean_reward: float | None = None) -> None:
        self.decisions, seconds = int(decisions), time.process_time()
        score = "" if mean_reward is None else f", scoring {(mean_reward + 1) / 2:.0%}"
        print(f"{seconds:4.0f} s {self.decisions:10,} decisions{score}", flush=True)
        spent = {"decisions": self.decisions, "seconds": seconds}
        (self.out / "spent.json").write_text(json.dumps(spent))
