"""What a run shows as it goes: the progress bar, TensorBoard and `curve.json`."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from torch.utils.tensorboard import SummaryWriter
from tqdm import tqdm

from ninecommon.console import say
from ninecommon.files import writing
from ninelives_agents.training.base_learner import BaseLearner
from ninelives_agents.training.baselines import baseline_scores
from ninelives_agents.training.curve import Point, read_curve, write_curve
from ninelives_agents.training.saved_config import write_config


@contextmanager
def _tensorboard(folder: Path, first_step: int) -> Iterator[SummaryWriter]:
    """Its writing thread hands any error to ours, so it need not print a traceback too."""
    usual = threading.excepthook

    def unless_the_writers(failure: threading.ExceptHookArgs) -> None:
        if not type(failure.thread).__module__.startswith("tensorboard."):
            usual(failure)

    threading.excepthook = unless_the_writers
    try:
        with writing(folder), SummaryWriter(folder, purge_step=first_step) as log:
            yield log
    finally:
        threading.excepthook = usual


class Reporter:
    def __init__(self, learner: BaseLearner, run_dir: Path, stack: ExitStack) -> None:
        self._learner = learner
        self._run_dir = run_dir
        options, done = learner.options, learner.decisions
        say(f"Training on {learner.ranks.device} in {run_dir}")
        scores = baseline_scores(learner)  # first, so that a misspelt opponent leaves no files
        write_config(run_dir, options)
        self._points = [p for p in read_curve(run_dir) if p.decisions <= done] if done else []
        self._log = stack.enter_context(_tensorboard(run_dir / "tensorboard", done + 1))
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
            point = Point(decisions=learner.decisions, seconds=learner.seconds, scores=scores)
            self._points.append(point)
            write_curve(self._run_dir, self._points)

    def _write(self, metrics: dict[str, float]) -> None:
        for name, value in metrics.items():
            self._log.add_scalar(name, value, self._learner.decisions)
        self._log.flush()

    def after_update(self, metrics: dict[str, float]) -> None:
        learner, step = self._learner, self._learner.decisions_per_update
        self._write(metrics)
        self._bar.update(min(step, self._bar.total - self._bar.n) if self._bar.total else step)
        if learner.decisions % learner.options.eval.every < step or learner.progress >= 1:
            self._show(baseline_scores(learner))
