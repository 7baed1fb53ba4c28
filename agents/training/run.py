"""A training run: the loop, its logs, its checkpoints and its export."""

import math
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event

import torch
import yaml
from filelock import FileLock, Timeout
from torch.utils.tensorboard import SummaryWriter
from tqdm import tqdm

from ..export.writer import export_policy
from ..files import write_atomically
from .checkpoint import Checkpoint, save_checkpoint
from .learner import Learner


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
    save_checkpoint(run_dir, checkpoint)
    return checkpoint


def _log_baselines(learner: Learner, log: SummaryWriter, progress: tqdm) -> None:
    scores = learner.baseline_scores()
    for name, score in scores.items():
        log.add_scalar(f"win_rate/{name}", score, learner.decisions)
    progress.set_postfix({name: f"{score:.0%}" for name, score in scores.items()})


def train(learner: Learner, run_dir: Path) -> None:
    """Go on to `options.decisions` and export. Raises KeyboardInterrupt if stopped before that."""
    options = learner.options
    if options.threads:
        torch.set_num_threads(options.threads)
    per_update = options.ppo.games * options.ppo.steps
    total = learner.decisions + per_update * math.ceil(
        max(0, options.decisions - learner.decisions) / per_update
    )
    with (
        _stop_requests() as stop,
        SummaryWriter(run_dir / "tensorboard", purge_step=learner.decisions + 1) as log,
        tqdm(total=total, initial=learner.decisions, unit=" decisions", unit_scale=True) as bar,
    ):
        if learner.updates == 0:
            _log_baselines(learner, log, bar)
        _save(learner, run_dir)
        write_atomically(run_dir / "config.yaml", yaml.safe_dump(options.model_dump()).encode())
        saved = time.monotonic()
        while learner.decisions < total and not stop.is_set():
            for name, figure in learner.play_and_learn().items():
                log.add_scalar(name, figure, learner.decisions)
            bar.update(per_update)
            passed_a_mark = learner.decisions % options.eval.every < per_update
            if passed_a_mark or learner.decisions >= total:
                _log_baselines(learner, log, bar)
            if time.monotonic() - saved >= options.checkpoint_seconds:
                log.flush()
                _save(learner, run_dir)
                saved = time.monotonic()
        checkpoint = _save(learner, run_dir)
    if learner.decisions < total:
        print(f"Stopped and saved. Carry on with: resume={run_dir}")
        raise KeyboardInterrupt
    export_policy(checkpoint, run_dir / "policy")
    print(f"Exported {run_dir / 'policy'}")
