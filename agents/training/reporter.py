"""What a run shows as it goes: the progress bar, TensorBoard and `curve.json`."""

import json
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import yaml
from torch.utils.tensorboard import SummaryWriter
from tqdm import tqdm

from ninelives_agents.core.files import json_bytes, write_atomically
from ninelives_agents.training.baselines import baseline_scores
from ninelives_agents.training.learner import Learner

CURVE_FORMAT = 1
CURVE_FILE = "curve.json"


class Reporter:
    def __init__(self, learner: Learner, run_dir: Path, stack: ExitStack) -> None:
        self._learner = learner
        self._curve_file = run_dir / CURVE_FILE
        options, done = learner.options, learner.decisions
        print(f"Training on {learner.team.device} in {run_dir}", flush=True)
        scores = baseline_scores(learner)  # first, so that a misspelt opponent leaves no files
        write_atomically(run_dir / "config.yaml", yaml.safe_dump(options.model_dump()).encode())
        self._points: list[dict[str, Any]] = []
        if done and self._curve_file.exists():
            saved = json.loads(self._curve_file.read_bytes())["points"]
            self._points = [point for point in saved if point["decisions"] <= done]
        self._log = stack.enter_context(SummaryWriter(run_dir / "tensorboard", purge_step=done + 1))
        total = None if options.minutes else options.decisions
        self._bar = stack.enter_context(
            tqdm(total=total, initial=done, unit=" decisions", unit_scale=True, smoothing=0.05)
        )
        self._show(scores, log=done == 0)

    def _show(self, scores: dict[str, float], log: bool = True) -> None:
        self._bar.set_postfix({name: f"{score:.0%}" for name, score in scores.items()})
        if log:
            learner = self._learner
            self._write({f"win_rate/{name}": score for name, score in scores.items()})
            point = {"decisions": learner.decisions, "seconds": learner.seconds, "scores": scores}
            self._points.append(point)
            curve = {"format": CURVE_FORMAT, "points": self._points}
            write_atomically(self._curve_file, json_bytes(curve))

    def _write(self, figures: dict[str, float]) -> None:
        for name, figure in figures.items():
            self._log.add_scalar(name, figure, self._learner.decisions)
        self._log.flush()

    def after_update(self, figures: dict[str, float]) -> None:
        learner, step = self._learner, self._learner.decisions_per_update
        self._write(figures)
        self._bar.update(min(step, self._bar.total - self._bar.n) if self._bar.total else step)
        if learner.decisions % learner.options.eval.every < step or learner.progress >= 1:
            self._show(baseline_scores(learner))
