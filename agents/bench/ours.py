"""This project's entries in the benchmark."""

import tracemalloc
from functools import partial
from importlib.util import find_spec
from typing import Any

import hydra
from omegaconf import OmegaConf

import ninelives_env
from ninelives_agents.bench.loops import aec_loop, batch_loop
from ninelives_agents.bench.timing import Entry, Work
from ninelives_agents.machine import usable_cores
from ninelives_env import Batch, CardPool, load_cards

BATCH = "Batch"
THREADED = "Batch, 2 threads"
MORE_GAMES = "Batch, 10x the games"
MORE_CARDS = "Batch, 10x the cards"
AEC = "AEC env"
TRAINER = "train.py"
_GPU_GAMES = 262_144


def _tenfold_pool() -> CardPool:
    pool = load_cards()
    copies = [
        card.model_copy(update={"name": f"{card.name} {number}"})
        for card in pool.values()
        for number in range(9)
        if not card.token
    ]
    return CardPool([*pool.values(), *copies], pool.settings)


def _batch(games: int, **options: Any) -> Work:
    return batch_loop(Batch(games, seed=0, **options))


def _cuda_batch() -> Work:
    batch: Any = Batch(_GPU_GAMES, seed=0, device="cuda")

    def work() -> int:
        for _ in range(100):
            batch.step(batch.random_actions(), check=False)
        batch.done.sum().item()  # waits for the GPU
        return 100 * len(batch)

    return work


def _trainer(*overrides: str) -> Work:
    """Rollouts and updates together. Forced moves are played but not counted."""
    from ninelives_agents.training.learner import Learner
    from ninelives_agents.training.options import TrainOptions
    from ninelives_agents.training.team import Team, pick_device

    config = hydra.compose("train", list(overrides))
    settings = OmegaConf.to_container(
        OmegaConf.masked_copy(config, list(TrainOptions.model_fields))
    )
    options = TrainOptions.model_validate(settings)
    learner = Learner(options, load_cards(), Team(pick_device(options.device), options.threads))

    def work() -> int:
        learner.play_and_learn()
        return learner.decisions_per_update

    for _ in range(4):  # past the openings
        work()
    return work


def _gpu_entries() -> list[Entry]:
    import torch

    if not torch.cuda.is_available():
        return []
    cores, on_gpu = len(usable_cores()), partial(_trainer, "experiment=gpu")
    entries = [Entry("train.py, GPU, games on the CPU", partial(on_gpu, "games_on=cpu"), cores)]
    if find_spec("numba_cuda"):
        entries.append(Entry("train.py, GPU", partial(on_gpu, "games_on=cuda"), cores))
        entries.append(Entry("Batch, GPU", _cuda_batch, cores))
    return entries


def our_entries(games: int) -> list[Entry]:
    entries = [
        Entry(BATCH, partial(_batch, games)),
        Entry(THREADED, partial(_batch, games, threads=2), cores=2),
        Entry(MORE_GAMES, partial(_batch, 10 * games)),
        Entry(MORE_CARDS, lambda: _batch(games, cards=_tenfold_pool())),
        Entry("Batch, features encoding", partial(_batch, games, encoding="features")),
        Entry(AEC, lambda: aec_loop(ninelives_env.env())),
    ]
    if find_spec("torch"):
        entries.append(Entry(TRAINER, partial(_trainer, "device=cpu", "threads=1")))
        entries.append(
            Entry("train.py, 2 threads", partial(_trainer, "device=cpu", "threads=2"), 2)
        )
        entries += _gpu_entries()
    return entries


def bytes_per_game(games: int) -> int:
    """All that a batch holds, with its observations and masks."""
    tracemalloc.start()
    batch = Batch(games)
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return used // len(batch)
