"""Muon for the weight matrices, and Adam for the rest."""

from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from ninelives_agents.training.cpu_muon import (
    ITERATIONS,
    LEAST_NORM,
    MOMENTUM,
    NEWTON_SCHULZ,
    CpuMuon,
)
from ninelives_agents.training.ranks import Ranks

_LARGEST_FOR_KERNEL = 1 << 16  # weights in a matrix; beyond the cache, torch's products are faster
_ADAM_SIZE = 0.2  # Adam's typical step, so that one learning rate serves both


def _wide(matrix: Tensor) -> Tensor:
    return matrix.T if matrix.shape[0] > matrix.shape[1] else matrix


def orthogonalised(matrices: list[Tensor]) -> list[Tensor]:
    """Close to `U @ V.T` of each SVD, in one stack: the zeros that pad it change nothing.

    `torch.optim.Muon` does this in bf16, which many CPUs lack, and one matrix at a time.
    """
    shapes = [_wide(matrix).shape for matrix in matrices]
    stack = matrices[0].new_zeros(len(shapes), *map(max, zip(*shapes, strict=True)))
    for layer, matrix, (rows, columns) in zip(stack, matrices, shapes, strict=True):
        layer[:rows, :columns] = _wide(matrix)
    stack /= torch.linalg.vector_norm(stack, dim=(1, 2), keepdim=True) + LEAST_NORM
    a, b, c = NEWTON_SCHULZ
    for _ in range(ITERATIONS):
        gram = stack @ stack.mT
        stack = torch.baddbmm(
            stack, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), stack, beta=a
        )
    cut = [layer[:rows, :columns] for layer, (rows, columns) in zip(stack, shapes, strict=True)]
    return [c if c.shape == m.shape else c.T for c, m in zip(cut, matrices, strict=True)]


def _step_size(matrix: Tensor) -> float:
    return _ADAM_SIZE * max(matrix.shape) ** 0.5


def _suits_kernel(matrix: Tensor) -> bool:
    is_plain = matrix.is_cpu and matrix.dtype == torch.float32 and matrix.is_contiguous()
    return is_plain and matrix.numel() <= _LARGEST_FOR_KERNEL


def _even_shares(kernels: dict[str, CpuMuon], threads: int) -> list[dict[str, CpuMuon]]:
    """The first is the lightest."""
    shares: list[dict[str, CpuMuon]] = [{} for _ in range(threads)]
    for name in sorted(kernels, key=lambda name: -kernels[name].cost):
        shares[0][name] = kernels[name]
        shares.sort(key=lambda share: sum(kernel.cost for kernel in share.values()))
    return shares


class Optimiser:
    """With `ranks`, it shares the matrices among their threads."""

    def __init__(
        self, network: nn.Module, weight_decay: float = 0.0, ranks: Ranks | None = None
    ) -> None:
        self._network: Any = network
        self._weight_decay, self._ranks = weight_decay, ranks
        self._named = named = dict(network.named_parameters())
        self.weights: list[Tensor] = list(named.values())
        self._sizes = [weight.numel() for weight in self.weights]
        matrices = {name: w for name, w in named.items() if w.ndim == 2 and len(w) > 1}
        self._momenta = {name: torch.zeros_like(matrix) for name, matrix in matrices.items()}
        self._on_gpu = self.weights[0].is_cuda
        others = [weight for name, weight in named.items() if name not in matrices]
        self._adam = torch.optim.Adam(others, eps=1e-6, fused=True)
        kernels = {name: CpuMuon(w.shape) for name, w in matrices.items() if _suits_kernel(w)}
        self._shares = _even_shares(kernels, ranks.threads if ranks else 1)
        self._left_to_torch = [name for name in matrices if name not in kernels]

    def _directions(self, momenta: list[Tensor]) -> list[Tensor]:
        """A GPU is short of launches, and a CPU of arithmetic to spend on padding."""
        if self._on_gpu:
            return orthogonalised(momenta)
        return [orthogonalised([momentum])[0] for momentum in momenta]

    def _step_in_torch(self, learning_rate: Tensor) -> None:
        matrices: list[Any] = [self._named[name] for name in self._left_to_torch]
        momenta = [self._momenta[name] for name in self._left_to_torch]
        torch._foreach_lerp_(momenta, [matrix.grad for matrix in matrices], 1 - MOMENTUM)
        torch._foreach_mul_(matrices, 1 - learning_rate * self._weight_decay)
        for matrix, direction in zip(matrices, self._directions(momenta), strict=True):
            matrix.addcmul_(direction, learning_rate, value=-_step_size(matrix))

    @torch.no_grad()
    def _step_share(self, learning_rate: Tensor, thread: int) -> None:
        """The first thread also has all that is not for a kernel."""
        rate: Any = learning_rate if self._on_gpu else float(learning_rate)
        for name, kernel in self._shares[thread].items():
            matrix: Any = self._named[name]
            arrays = matrix.numpy(), self._momenta[name].numpy(), matrix.grad.numpy()
            kernel.step(*arrays, 1 - rate * self._weight_decay, rate * _step_size(matrix))
        if thread == 0:
            self._adam.param_groups[0].update(lr=rate, capturable=self._on_gpu)
            self._adam.step()
            if self._left_to_torch:
                self._step_in_torch(learning_rate)

    def step(self, gradient: Tensor, learning_rate: Tensor) -> None:
        """`gradient` is flat, in the order of `weights`."""
        for weight, part in zip(self.weights, gradient.detach().split(self._sizes), strict=True):
            weight.grad = part.view_as(weight)
        if self._ranks:
            work = partial(self._step_share, learning_rate)
            self._ranks.in_threads(work, range(self._ranks.threads))
        else:
            self._step_share(learning_rate, 0)

    def state_dict(self) -> dict[str, Any]:
        return {"adam": self._adam.state_dict(), "momenta": [*self._momenta.values()]}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._adam.load_state_dict(state["adam"])
        for (name, momentum), saved in zip(self._momenta.items(), state["momenta"], strict=True):
            momentum.copy_(self._network.widened(name, saved))
