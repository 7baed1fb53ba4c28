"""The GPU path. Without a GPU: its kernels compile to PTX, and its Python runs on stand-ins."""

import copy
import types
from importlib.util import find_spec

import numba
import numpy as np
import pytest
import torch

from commands import ROOT, TINY_RUN, run
from ninecommon.engine.jit import signature_of
from ninelives_agents.policy.network import PointerNetwork
from ninelives_agents.policy.options import ModelOptions
from ninelives_agents.training.checkpoint import load_checkpoint
from ninelives_agents.training.gpu import GpuCollector, fastest
from ninelives_agents.training.rollout import Collector
from ninelives_agents.training.speedups import speedups_asked
from ninelives_env import LAYOUT, Batch, IllegalMove, cuda_batch, load_cards
from ninelives_env.engine.actions import BELL
from ninelives_env.engine.batch_kernels import screen_actions
from ninelives_env.engine.move_sets import MOVE_SET
from random_play import random_pool
from stand_in_driver import stand_in_driver
from stand_in_gpu import GPU, StandInGpu, trial_of

ARRAYS = ("observation", "action_mask", "to_move", "rewards", "done", "truncated")
HAS_GPU = torch.cuda.is_available() and find_spec("numba_cuda") is not None
needs_gpu = pytest.mark.skipif(not HAS_GPU, reason="needs a GPU")


@pytest.fixture(params=["stand-in", pytest.param("real_gpu", marks=needs_gpu)])
def gpu(request, monkeypatch):
    if request.param == "stand-in":
        monkeypatch.setattr(cuda_batch, "Gpu", StandInGpu)


def network(device):
    options = ModelOptions(**dict.fromkeys(ModelOptions.model_fields, 8) | {"blocks": 1})
    return PointerNetwork(LAYOUT, options).to(device)


def assert_same(on_cpu, on_gpu):
    for name in ARRAYS:
        assert getattr(on_gpu, name).cpu().numpy().tobytes() == getattr(on_cpu, name).tobytes()


@pytest.mark.skipif(not find_spec("numba_cuda"), reason="needs the cuda extra")
def test_every_kernel_compiles_to_ptx(monkeypatch):
    from numba import cuda

    from ninelives_env.cuda_kernels import KERNELS, one_thread_a_game

    h100 = types.SimpleNamespace(compute_capability=(9, 0))
    if not HAS_GPU:
        monkeypatch.setattr("numba.cuda.dispatcher.get_current_device", lambda: h100)
    for kernel in KERNELS:
        arguments = numba.types.Tuple(signature_of(kernel.py_func).args[:-2])
        ptx, _ = cuda.compile_ptx(one_thread_a_game(kernel), (numba.int64, arguments), cc=(9, 0))
        assert ".visible .entry" in ptx
        assert "NRT_" not in ptx, "a rule allocates"


@pytest.mark.parametrize(
    "options",
    [
        {"skip_forced": True},
        {"encoding": "features"},
        {"cards": random_pool(0)},
        {
            "version": 2,
            "encoding": "features",
            "cards": load_cards(ROOT / "benchmarks/genre_cards.csv"),
        },
    ],
    ids=lambda options: next(iter(options)),
)
def test_cpu_and_gpu_games_are_identical_byte_for_byte(gpu, options):
    on_cpu, on_gpu = (Batch(70, 3, yard_rules=None, device=d, **options) for d in ("cpu", "cuda"))
    for _ in range(150):
        for batch in (on_cpu, on_gpu):
            batch.step(batch.random_actions())
        assert_same(on_cpu, on_gpu)
    np.testing.assert_equal(on_gpu.get_state(), on_cpu.get_state())
    assert on_gpu.game(69).position() == on_cpu.game(69).position()


def test_a_state_moves_from_the_cpu_into_the_same_tensors_and_into_copies(gpu):
    on_cpu, on_gpu = Batch(4, seed=1), Batch(4, seed=2, device="cuda")
    address = on_gpu.observation.data_ptr()
    for _ in range(30):
        on_cpu.step(on_cpu.random_actions())
    on_gpu.set_state(on_cpu.get_state())
    for batch in (on_cpu, on_gpu):
        batch.step(batch.random_actions())
    assert on_gpu.observation.data_ptr() == address
    assert_same(on_cpu, on_gpu)
    assert_same(on_cpu, copy.deepcopy(on_gpu))


def test_a_reset_and_the_critics_state_are_the_cpus(gpu):
    on_cpu, on_gpu = (Batch(4, seed=1, device=device) for device in ("cpu", "cuda"))
    for batch in (on_cpu, on_gpu):
        for _ in range(10):
            batch.step(batch.random_actions())
        batch.reset(seed=2, games=batch.to_move == 0)
        batch.step(batch.random_actions())
    np.testing.assert_equal(on_gpu.state().cpu().numpy(), on_cpu.state())
    assert_same(on_cpu, on_gpu)


def test_an_illegal_action_raises_or_if_unchecked_leaves_its_game_standing(gpu):
    batch = Batch(3, seed=0, device="cuda")
    actions = batch.random_actions()
    actions[1] = BELL
    before = batch.get_state()
    with pytest.raises(IllegalMove, match="game 1: 'bell' is illegal"):
        batch.step(actions)
    with pytest.raises(IllegalMove, match="expected 3 integers"):
        batch.step(actions.float())
    np.testing.assert_equal(batch.get_state(), before)
    batch.step(actions, check=False)
    assert (batch.get_state()["games"] != before["games"]).any(axis=1).tolist() == [
        True,
        False,
        True,
    ]


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs there to be no GPU")
def test_asking_for_a_missing_gpu_says_so():
    with pytest.raises(ValueError, match="device: torch finds no CUDA device"):
        Batch(1, device="cuda")


def test_a_gpu_never_waits_for_the_host():
    """Meta tensors hold no data, so anything that would wait for a value raises."""

    class MetaBatch:
        steps = 0

        def __len__(self):
            return 6

        def step(self, actions, check):
            self.steps += not check

    batch, real = MetaBatch(), Batch(6)
    for name in ARRAYS:
        setattr(batch, name, torch.as_tensor(getattr(real, name), device="meta"))
    collector = GpuCollector(batch, 3, 2, torch.as_tensor(real.cards.features, device="meta"), 0)
    with torch.no_grad():
        Collector._play(collector, network("meta"), network("meta"))
    assert batch.steps == 3


def test_timing_the_candidates_leaves_their_games_untouched():
    def collector():
        batch = Batch(4, seed=0, skip_forced=True)
        return Collector(batch, 5, 1, torch.from_numpy(batch.cards.features), seed=0)

    net = network("cpu")
    chosen = fastest([collector(), collector()], net, net)
    assert torch.equal(chosen.collect(net, net).actions, collector().collect(net, net).actions)


@needs_gpu
def test_a_graph_on_a_real_gpu_plays_the_same_games_as_a_cpu_batch():
    net, collectors = network("cuda"), []
    for kind, device in ((Collector, "cpu"), (GpuCollector, "cuda")):
        batch = Batch(64, seed=0, skip_forced=True, device=device)
        collectors.append(kind(batch, 8, 16, torch.as_tensor(batch.cards.features).cuda(), 0))
    for _ in range(4):
        on_cpu, on_gpu = (collector.collect(net, net) for collector in collectors)
        assert torch.equal(on_cpu.observations, on_gpu.observations)


@needs_gpu
def test_a_checkpoint_moves_between_a_real_gpu_and_the_cpu(tmp_path):
    run(
        "train.py",
        *TINY_RUN,
        "device=cuda",
        "games_on=cuda",
        "check_gpu=false",
        "decisions=512",
        f"run_dir={tmp_path}",
    )
    for decisions, device in ((1024, "cpu"), (1536, "cuda")):
        moved = f"device={device}", "games_on=auto", f"decisions={decisions}"
        run("train.py", f"resume={tmp_path}", *moved)
        assert load_checkpoint(tmp_path).learner["decisions"] == decisions


@needs_gpu
@pytest.mark.parametrize("method", ["plain", "lookahead"])
def test_a_real_gpu_agrees_with_the_cpu(method):
    trial = trial_of(f"method={method}", "ppo.games=128", "ppo.steps=16")
    assert trial.run(GPU, speedups_asked(trial.options, GPU)) is None


def test_asking_for_a_gpu_beyond_the_last_says_so(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    with pytest.raises(ValueError, match="no 'cuda:2'; the last that torch finds is cuda:1"):
        Batch(1, device="cuda:2")


@pytest.mark.skipif(not find_spec("numba_cuda"), reason="needs the cuda extra")
def test_a_kernel_is_compiled_once_for_all_processes_and_again_if_damaged(monkeypatch, tmp_path):
    from ninelives_env import cuda_kernels

    loaded, launched = stand_in_driver(monkeypatch)
    monkeypatch.setattr("numba.cuda.core.config.CACHE_DIR", str(tmp_path))
    built, build = [], cuda_kernels.one_thread_a_game
    monkeypatch.setattr(cuda_kernels, "one_thread_a_game", lambda k: built.append(k) or build(k))
    moves, actions = torch.zeros(3, MOVE_SET.dtype.itemsize, dtype=torch.uint8), torch.arange(3)
    views = tuple(map(cuda_kernels.device_view, (moves, actions), (MOVE_SET.dtype, np.dtype(int))))

    def builds_as_a_new_process():
        cuda_kernels.launch(copy.copy(screen_actions), 3, 0, views)
        return len(built)

    assert [builds_as_a_new_process(), builds_as_a_new_process()] == [1, 1]
    assert loaded[0] == loaded[1]
    assert loaded[0].startswith(b"\x7fELF")
    assert {moves.data_ptr(), actions.data_ptr()} <= {n for n in launched[1] if type(n) is int}
    (file,) = tmp_path.rglob("*.nbc")
    file.write_bytes(file.read_bytes().replace(b"\x7fELF", b"\x7fELG"))
    assert [builds_as_a_new_process(), builds_as_a_new_process()] == [2, 2]
