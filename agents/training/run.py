"""A training run: the loop, its logs, its checkpoints and its export."""

import math
import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Event

import yaml
from filelock import FileLock, Timeout
from torch.utils.tensorboard import SummaryWriter
from tqdm import tqdm

from ninelives_agents.export.writer import export_policy
from ninelives_agents.files import write_atomically
from ninelives_agents.training.baselines import baseline_scores
from ninelives_agents.training.checkpoint import Checkpoint, save_checkpoint
from ninelives_agents.training.learner import Learner


@contextmanager
def sole_use_of(run_dir: Path) -> Iterator[None]:
    run_dir.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(run_dir / ".lock", blocking=False):
            yield
    except Timeout:
        raise ValueError(f"{run_dir}: another process is training here") from None


@contextmanager
def _stop_requests() -> Iterator[Event]:
    """Ctrl-C or SIGTERM lets the update finish, as a checkpoint inside one could not resume."""
    requested = Event()
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    for number in before:
        signal.signal(number, lambda *_: requested.set())
    try:
        yield requested
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _save(learner: Learner, run_dir: Path) -> Checkpoint:
    if not all(weight.isfinite().all() for weight in learner.network.parameters()):
        raise ValueError("the weights are no longer finite: lower ppo.learning_rate")
    checkpoint = Checkpoint(learner.options, learner.pool, learner.state_dict())
    if learner.team.leads:
        save_checkpoint(run_dir, checkpoint)
    return checkpoint


class _Reporter:
    """The progress bar and TensorBoard."""

    def __init__(self, learner: Learner, run_dir: Path, total: int, stack: ExitStack) -> None:
        self._learner = learner
        self._total = total
        done = learner.decisions
        print(f"Training on {learner.team.device} in {run_dir}", flush=True)
        scores = baseline_scores(learner)  # first, so that a misspelt opponent leaves no files
        settings = yaml.safe_dump(learner.options.model_dump())
        write_atomically(run_dir / "config.yaml", settings.encode())
        self._log = stack.enter_context(SummaryWriter(run_dir / "tensorboard", purge_step=done + 1))
        self._bar = stack.enter_context(
            tqdm(total=total, initial=done, unit=" decisions", unit_scale=True, smoothing=0.05)
        )
        self._show(scores, log=done == 0)

    def _show(self, scores: dict[str, float], log: bool = True) -> None:
        self._bar.set_postfix({name: f"{score:.0%}" for name, score in scores.items()})
        if log:
            self._write({f"win_rate/{name}": score for name, score in scores.items()})

    def _write(self, figures: dict[str, float]) -> None:
        for name, figure in figures.items():
            self._log.add_scalar(name, figure, self._learner.decisions)
        self._log.flush()

    def after_update(self, figures: dict[str, float]) -> None:
        learner = self._learner
        self._write(figures)
        self._bar.update(learner.decisions_per_update)
        passed_a_mark = (
            learner.decisions % learner.options.eval.every < learner.decisions_per_update
        )
        if passed_a_mark or learner.decisions >= self._total:
            self._show(baseline_scores(learner))


def train(learner: Learner, run_dir: Path) -> None:
    """Go on to `options.decisions` and export. Raises KeyboardInterrupt if stopped before that."""
    options, team, per_update = learner.options, learner.team, learner.decisions_per_update
    updates_left = math.ceil(max(0, options.decisions - learner.decisions) / per_update)
    total = learner.decisions + per_update * updates_left
    with ExitStack() as stack:
        stop = stack.enter_context(_stop_requests())
        reporter = _Reporter(learner, run_dir, total, stack) if team.leads else None
        _save(learner, run_dir)
        saved, stopping = time.monotonic(), 0.0
        while learner.decisions < total and not stopping:
            figures = learner.play_and_learn()
            if reporter:
                reporter.after_update(figures)
            is_due = time.monotonic() - saved >= options.checkpoint_seconds
            stopping, saving = team.totals(stop.is_set(), is_due)  # all ranks must agree
            if saving:
                _save(learner, run_dir)
                saved = time.monotonic()
        checkpoint = _save(learner, run_dir)
    if learner.decisions < total:
        print(f"Stopped and saved. Carry on with: resume={run_dir}")
        raise KeyboardInterrupt
    if team.leads:
        export_policy(checkpoint, run_dir / "policy")
        print(f"Exported {run_dir / 'policy'}")
