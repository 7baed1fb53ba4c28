"""This project's entries in the benchmark."""

import tracemalloc
import warnings
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import gymnasium
import hydra
from omegaconf import OmegaConf

import ninelives_env
from ninelives_agents.apps.bench.loops import aec_loop, batch_loop, vector_loop, view_loop
from ninelives_agents.apps.bench.processes import in_two_processes
from ninelives_agents.apps.bench.strength import OPPONENT, Goal, time_to_strength
from ninelives_agents.apps.bench.timing import Entry, Work, pinned
from ninelives_agents.bots.registry import load_bot
from ninelives_agents.core.games import DEFAULT_GAME, GAMES, describe, game_package
from ninelives_agents.core.machine import usable_cores
from ninelives_agents.training.options import TrainOptions
from ninelives_env import Batch, CardPool, load_cards
from ninelives_env.registration import GYMNASIUM_ID

if TYPE_CHECKING:
    from ninelives_agents.training.ppo import PPO

BATCH = "Batch"
THREADED = "Batch, 2 threads"
BATCHES_APART = "Batch, 2 unconnected"
MORE_GAMES = "Batch, 10x the games"
MORE_CARDS = "Batch, 10x the cards"
FEATURES = "Batch, features encoding"
CARD_FILE = "Batch, card_file"
OTHER_GAMES = {f"Batch, {describe(game).title}": game for game in GAMES[1:]}
AEC = "AEC env"
VECTOR = "vector_env"
SYNC_VECTOR = "SyncVectorEnv"
TRAINER = "train.py"
TRAINER_THREADS = "train.py, 2 threads"
TRAINER_RANKS = "train.py, 2 ranks"
TRAINERS_APART = "train.py, 2 unconnected"
_GPU_GAMES = 262_144
_MOST_VECTOR_GAMES = 1024
_VIEWS = 100
_LOOKAHEAD = "experiment=lookahead"
_ONE_CORE = "device=cpu", "threads=1"


def _tenfold_pool() -> CardPool:
    pool = load_cards()
    copies = [
        card.model_copy(update={"name": f"{card.name} {number}"})
        for card in pool.values()
        for number in range(9)
        if not card.token
    ]
    return CardPool([*pool.values(), *copies], pool.settings)


def _batch(games: int, game: str = DEFAULT_GAME, **options: Any) -> Work:
    return batch_loop(game_package(game).Batch(games, seed=0, **options))


def _vector(games: int, mode: str = "vector_entry_point", **options: Any) -> Work:
    count = min(games, _MOST_VECTOR_GAMES)
    with warnings.catch_warnings(action="ignore"):  # Gymnasium recommends the later version
        envs = gymnasium.make_vec(GYMNASIUM_ID, count, mode, opponent="random", **options)
    return vector_loop(envs)


def _views(bot: str) -> Work:
    """From random games, each at another stage."""
    batch, views = Batch(_VIEWS, seed=0), []
    for index in range(_VIEWS):
        game = batch.game(index)
        views.append(game.view(game.to_move))
        batch.step(batch.random_actions())
    return view_loop(load_bot(bot, seed=0), views)


def _cuda_batch() -> Work:
    from ninelives_env.cuda_batch import CudaBatch  # imports torch

    batch = CudaBatch(Batch(_GPU_GAMES, seed=0), "cuda")

    def work() -> int:
        for _ in range(100):
            batch.step(batch.random_actions(), check=False)
        batch.done.sum().item()  # waits for the GPU
        return 100 * len(batch)

    return work


def _settings(*overrides: str) -> Any:
    return OmegaConf.to_container(hydra.compose("train", list(overrides)))


def _ppo(settings: dict[str, Any]) -> "PPO":
    """With all that it asks of a GPU: a benchmark should fail, and not fall back."""
    from ninelives_agents.training.methods import method_of
    from ninelives_agents.training.model_choice import ModelChoice
    from ninelives_agents.training.ranks import Ranks, pick_device
    from ninelives_agents.training.speedups import speedups_asked

    options = TrainOptions(**{key: settings[key] for key in TrainOptions.model_fields})
    device, method = pick_device(options.device), method_of(options)
    ranks = Ranks(device, options.threads, speedups_asked(options, device))
    return method.ppo(method.learner(options, load_cards(), ranks, None, ModelChoice()))


def _trainer(settings: dict[str, Any]) -> Work:
    """Rollouts and updates together. Forced moves are played but not counted."""
    ppo = _ppo(settings)

    def work() -> int:
        ppo.update()
        return ppo.learner.decisions_per_update // ppo.learner.ranks.world_size

    for _ in range(4):  # past the openings
        work()
    return work


def _torch_entries() -> list[Entry]:
    import torch

    one, two = (partial(_trainer, _settings("device=cpu", f"threads={n}")) for n in (1, 2))
    entries = [
        Entry(TRAINER, one),
        Entry(TRAINER_THREADS, two, cores=2),
        Entry(TRAINER_RANKS, partial(in_two_processes, one, as_ranks=True), cores=2),
        Entry(TRAINERS_APART, partial(in_two_processes, one), cores=2),
        Entry("train.py, look-ahead", partial(_trainer, _settings(_LOOKAHEAD, *_ONE_CORE))),
    ]
    if torch.cuda.is_available():
        cores, places = len(usable_cores()), ["cpu", "cuda"] if find_spec("numba_cuda") else ["cpu"]
        for place in places:
            trainer = partial(_trainer, _settings("experiment=gpu", f"games_on={place}"))
            entries.append(Entry(f"train.py, GPU, games on {place}", trainer, cores))
        trainer = partial(_trainer, _settings(_LOOKAHEAD, "device=cuda"))
        entries.append(Entry("train.py, look-ahead, GPU", trainer, cores))
        if "cuda" in places:
            entries.append(Entry("Batch, GPU", _cuda_batch, cores))
    return entries


def our_entries(games: int, card_file: str | None = None) -> list[Entry]:
    entries = [
        Entry(BATCH, partial(_batch, games)),
        Entry(THREADED, partial(_batch, games, threads=2), cores=2),
        Entry(BATCHES_APART, partial(in_two_processes, partial(_batch, games), 50), cores=2),
        Entry(MORE_GAMES, partial(_batch, 10 * games)),
        Entry(MORE_CARDS, lambda: _batch(games, cards=_tenfold_pool())),
        Entry(FEATURES, partial(_batch, games, encoding="features")),
        *(Entry(name, partial(_batch, games, game)) for name, game in OTHER_GAMES.items()),
        Entry(AEC, lambda: aec_loop(ninelives_env.env())),
        Entry(VECTOR, partial(_vector, games)),
        Entry("vector_env, compact encoding", partial(_vector, games, encoding="compact")),
        Entry(SYNC_VECTOR, partial(_vector, games, "sync")),
        *(Entry(f"views read by {bot}", partial(_views, bot)) for bot in ("hard", "lookahead")),
    ]
    if card_file is not None:
        cards = load_cards(card_file, builtin=False)
        entries.append(Entry(CARD_FILE, partial(_batch, games, cards=cards)))
    return entries + _torch_entries() if find_spec("torch") else entries


def strength_entries(goal: Goal) -> dict[str, Callable[[], dict[str, Any]]]:
    """Each method with its own defaults, on one core and on any GPU."""
    if not find_spec("torch"):
        return {}
    import torch

    def measure(cores: int, *overrides: str) -> dict[str, Any]:
        settings = _settings(*overrides, f"eval.opponents=[{OPPONENT}]", f"eval.games={goal.games}")
        with pinned(cores):
            return time_to_strength(partial(_ppo, settings), goal)

    entries: dict[str, Callable[[], dict[str, Any]]] = {}
    for name, method in ("look-ahead", _LOOKAHEAD), ("plain", "method=plain"):
        entries[f"strength, {name}"] = partial(measure, 1, method, *_ONE_CORE)
        if torch.cuda.is_available():
            entries[f"strength, {name}, GPU"] = partial(measure, len(usable_cores()), method)
    return entries


def bytes_per_game(games: int) -> int:
    """All that a batch holds, with its observations and masks."""
    tracemalloc.start()
    batch = Batch(games)
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return used // len(batch)
