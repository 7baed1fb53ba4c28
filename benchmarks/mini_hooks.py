"""Measures a run in `mini` as it goes, for `benchmarks.mini`."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import torch

from benchmarks.mini import mini
from ninelives_agents.training.hooks import Hooks

POINTS = 10


class Curve(Hooks):
    """Writes the games played and the averaged network's exploitability, to SEED.json."""

    def __init__(self, learner: Any, folder: str) -> None:
        super().__init__(learner)
        self.path, self.games = Path(folder, f"{learner.options.seed}.json"), 0
        self.points = [(0, self.exploitability())]

    def exploitability(self) -> float:
        form = mini()
        chances, choices = form.uniform(), np.flatnonzero(form.mask.sum(axis=1) > 1)
        seen = form.tree.observations[form.tree.seen[form.node, form.seat][choices]]
        inputs = map(torch.from_numpy, (seen, form.mask[choices]))
        logits, _ = self.learner.average(*inputs, self.learner.card_table)
        chances[choices] = logits.double().softmax(1).numpy()
        return float(form.best_responses(chances).mean())

    def reward(self, rollout: Any, games: Any) -> float:
        self.games += int(rollout.done.sum())
        return 0.0

    def after_update(self) -> dict[str, float]:
        if self.learner.progress * POINTS < len(self.points):
            return {}
        self.points.append((self.games, self.exploitability()))
        self.path.write_text(json.dumps(self.points))
        return {"exploitability": self.points[-1][1]}
