"""A training run: the loop, its logs, its checkpoints and its export."""

import signal
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from threading import Event

import safetensors.torch

from ninecommon.console import say
from ninelives_agents.core.files import sole_use, write_atomically
from ninelives_agents.training.base_learner import BaseLearner
from ninelives_agents.training.checkpoint import SNAPSHOT_FOLDER, Checkpoint, save_checkpoint
from ninelives_agents.training.export import export_policy
from ninelives_agents.training.methods import method_of
from ninelives_agents.training.options import MACHINE_OPTIONS
from ninelives_agents.training.ranks import on_every_rank
from ninelives_agents.training.reporter import Reporter

_OWN_TO_A_RANK = {*MACHINE_OPTIONS, "cards", "init"}  # each machine has its own path to a file


class Stopped(KeyboardInterrupt):
    """The run was asked to stop, and has saved all that it needs to go on."""


def sole_use_of(run_dir: Path) -> AbstractContextManager[None]:
    return sole_use(run_dir / ".lock", f"{run_dir}: another process is training here")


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


def _require_one_start(learner: BaseLearner) -> None:
    """Ranks share only gradients, so any that began apart would stay so, unnoticed."""
    first, *others = on_every_rank(
        learner.options.model_dump(exclude=_OWN_TO_A_RANK)
        | {"resume": (learner.decisions, learner.seconds)}
        | {"cards": learner.pool.hash, "init": learner.inherited}
    )
    for rank, other in enumerate(others, 1):
        for key in (key for key in first if first[key] != other.get(key)):
            raise ValueError(
                f"{key}: ranks 0 and {rank} differ. "
                "Every machine needs the same options, cards and checkpoint"
            )


def _save(learner: BaseLearner, run_dir: Path) -> Checkpoint:
    checkpoint = Checkpoint(learner.options, learner.pool, learner.state_dict())
    if learner.ranks.is_main:
        save_checkpoint(run_dir, checkpoint)
    return checkpoint


def _keep_snapshot(learner: BaseLearner, run_dir: Path) -> None:
    """Each time the updates double. Earlier selves are what weaker tiers are made from."""
    if learner.updates.bit_count() == 1:
        path = run_dir / SNAPSHOT_FOLDER / f"{learner.decisions}.safetensors"
        write_atomically(path, safetensors.torch.save(learner.average.state_dict()))


def train(learner: BaseLearner, run_dir: Path) -> None:
    """Go on to the run's end and export. Raises Stopped if interrupted before that."""
    _require_one_start(learner)
    options, ranks, ppo = learner.options, learner.ranks, method_of(learner.options).ppo(learner)
    with ExitStack() as stack:
        stop = stack.enter_context(_stop_requests())
        reporter = Reporter(learner, run_dir, stack) if ranks.is_main else None
        _save(learner, run_dir)
        saved, stopping = time.monotonic(), 0.0
        while learner.progress < 1 and not stopping:
            metrics = ppo.update()
            if reporter:
                reporter.after_update(metrics)
                _keep_snapshot(learner, run_dir)
            is_due = time.monotonic() - saved >= options.checkpoint_seconds
            stopping, saving = ranks.totals(stop.is_set(), is_due)  # all ranks must agree
            if saving:
                _save(learner, run_dir)
                saved = time.monotonic()
        checkpoint = _save(learner, run_dir)
    if learner.progress < 1:
        raise Stopped
    if ranks.is_main:
        export_policy(checkpoint, run_dir / "policy")
        say(f"Exported {run_dir / 'policy'}")
