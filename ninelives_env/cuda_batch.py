"""`Batch(device="cuda")`: the games stay on the GPU, and the arrays are torch tensors."""

from typing import Any

import numpy as np
import torch

from ninecommon.engine.spelling import spell_out

from .batch import Batch
from .engine import batch_kernels
from .game import Game

_OUTPUTS = ("observation", "action_mask", "to_move", "rewards", "done", "truncated")
_SAVED = ("_words", "_action_streams", "rewards", "done", "truncated")
_CHANGING = (*_SAVED, "_moves", "_basic", "_compact", "observation", "action_mask", "to_move")


class Gpu:
    """All that touches CUDA itself."""

    def __init__(self, name: str) -> None:
        if not torch.cuda.is_available():
            raise ValueError(f"device: torch finds no CUDA device for {name!r}")
        if name not in ("cuda", *(f"cuda:{n}" for n in range(torch.cuda.device_count()))):
            last = f"cuda:{torch.cuda.device_count() - 1}"
            raise ValueError(f"device: there is no {name!r}; the last that torch finds is {last}")
        try:
            from . import cuda_kernels
        except ImportError as error:
            raise ValueError("device: a CUDA batch needs the `cuda` extra installed") from error
        self._kernels = cuda_kernels
        self.device = torch.empty(0, device=name).device
        cuda_kernels.select_device(self.device.index)

    def view(self, tensor: torch.Tensor, dtype: np.dtype) -> Any:
        return self._kernels.device_view(tensor, dtype)

    def launch(self, kernel: Any, games: int, *arguments: Any) -> None:
        stream = torch.cuda.current_stream(self.device).cuda_stream
        self._kernels.launch(kernel, games, stream, arguments)


def _as_tensor(array: np.ndarray) -> torch.Tensor:
    """Shares the array's memory. Records become bytes."""
    return torch.from_numpy(array.view(np.uint8) if array.dtype.names else array)


class CudaBatch:
    """A CPU batch deals the first games and explains errors; each of its arrays has a GPU twin."""

    observation: torch.Tensor
    action_mask: torch.Tensor
    to_move: torch.Tensor
    rewards: torch.Tensor
    done: torch.Tensor
    truncated: torch.Tensor

    def __init__(self, host: Batch, device: str) -> None:
        if host.redeal:
            raise ValueError("redeal: only a batch on the CPU deals its positions afresh")
        if host.events is not None:
            raise ValueError("events: only a batch on the CPU keeps them")
        self._gpu = Gpu(device)
        self._host = host
        self._twins: dict[int, torch.Tensor] = {}
        self.device = self._gpu.device
        self.size, self.cards, self.encoding = host.size, host.cards, host.encoding
        self.version = host.version
        for name in _OUTPUTS:
            setattr(self, name, self._twin(getattr(host, name)))
        self._actions = torch.zeros(host.size, dtype=torch.int64, device=self.device)
        self._actions_view = self._gpu.view(self._actions, np.dtype(np.int64))
        self._step_arrays = tuple(map(self._view, host._step_arrays))
        self._moves, self._streams = self._view(host._moves), self._view(host._action_streams)
        self._observe_arrays = tuple(map(self._view, host._observe_arrays))
        tables = host.core.features(host.version).tables(host.cards)
        spelling = (host._compact, *tables, host.observation)
        self._spelling = tuple(map(self._view, spelling)) if host.encoding == "features" else None

    def _twin(self, array: np.ndarray) -> torch.Tensor:
        """Host arrays that view the same memory get twins that do."""
        shaped = _as_tensor(array)
        if array.ctypes.data not in self._twins:
            self._twins[array.ctypes.data] = shaped.view(torch.uint8).to(self.device, copy=True)
        return self._twins[array.ctypes.data].view(-1).view(shaped.dtype).view(shaped.shape)

    def _view(self, array: np.ndarray) -> Any:
        return self._gpu.view(self._twin(array), array.dtype)

    def _copy(self, names: tuple[str, ...], to_host: bool) -> None:
        for array in (getattr(self._host, name) for name in names):
            here, there = (t.view(torch.uint8) for t in (_as_tensor(array), self._twin(array)))
            here.copy_(there) if to_host else there.copy_(here)

    def __len__(self) -> int:
        return self.size

    def __reduce__(self) -> tuple[Any, ...]:
        self._copy(_CHANGING, to_host=True)
        return CudaBatch, (self._host, str(self.device))

    def step(self, actions: Any, check: bool = True) -> None:
        """As `Batch.step`, which has to wait for the GPU to learn of an illegal action.

        With `check=False` it never waits, and a game that is given an illegal action stands still.
        """
        given = torch.as_tensor(actions)
        well_formed = given.shape == (self.size,) and not given.is_floating_point()
        if well_formed and given.dtype != torch.bool:
            self._actions.copy_(given)
            screen = batch_kernels.screen_actions
            self._gpu.launch(screen, self.size, self._moves, self._actions_view)
            if not check or self._actions.min() >= 0:
                return self._run()
        self._copy(_CHANGING, to_host=True)
        self._host.step(given.cpu().numpy())  # raises, with the reason

    def _run(self) -> None:
        arguments = (*self._step_arrays, self._actions_view, self._host._skip_forced)
        self._gpu.launch(batch_kernels.step_games, self.size, *arguments)
        if self._observe_arrays:
            self._gpu.launch(batch_kernels.observe_games, self.size, *self._observe_arrays)
        if self._spelling:
            self._gpu.launch(spell_out, self.size, *self._spelling)

    def random_actions(self) -> torch.Tensor:
        arguments = (self._moves, self._streams, self._actions_view)
        self._gpu.launch(batch_kernels.sample_actions, self.size, *arguments)
        return self._actions.clone()

    def reset(self, seed: int | None = None, games: Any = None) -> None:
        """As `Batch.reset`, by way of the CPU."""
        self._copy(_CHANGING, to_host=True)
        self._host.reset(seed, games.cpu().numpy() if torch.is_tensor(games) else games)
        self._copy(_CHANGING, to_host=False)

    def state(self) -> torch.Tensor:
        """As `Batch.state`, by way of the CPU."""
        self._copy(_SAVED, to_host=True)
        return torch.from_numpy(self._host.state()).to(self.device)

    def game(self, index: int) -> Game:
        return Game._from_words(self._twin(self._host._words)[index].cpu().numpy(), self.cards)

    def get_state(self) -> dict[str, Any]:
        """NumPy arrays, which a CPU batch takes too."""
        self._copy(_SAVED, to_host=True)
        return self._host.get_state()

    def set_state(self, state: dict[str, Any]) -> None:
        self._host.set_state(state)
        self._copy(_CHANGING, to_host=False)
