"""Muon for the weight matrices, and Adam for the rest."""

from typing import Any

import torch
from torch import Tensor, nn

_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # the quintic of Jordan et al.'s Muon
_ITERATIONS = 4
_MOMENTUM = 0.9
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
    stack /= torch.linalg.vector_norm(stack, dim=(1, 2), keepdim=True) + 1e-12
    a, b, c = _NEWTON_SCHULZ
    for _ in range(_ITERATIONS):
        gram = stack @ stack.mT
        stack = torch.baddbmm(
            stack, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), stack, beta=a
        )
    cut = [layer[:rows, :columns] for layer, (rows, columns) in zip(stack, shapes, strict=True)]
    return [c if c.shape == m.shape else c.T for c, m in zip(cut, matrices, strict=True)]


class Optimiser:
    def __init__(self, network: nn.Module, weight_decay: float = 0.0) -> None:
        self._network: Any = network
        self._weight_decay = weight_decay
        named = dict(network.named_parameters())
        self.weights: list[Tensor] = list(named.values())
        self._matrices = {name: w for name, w in named.items() if w.ndim == 2 and len(w) > 1}
        self._momenta = [torch.zeros_like(matrix) for matrix in self._matrices.values()]
        self._on_gpu = self.weights[0].is_cuda
        others = [weight for name, weight in named.items() if name not in self._matrices]
        self._adam = torch.optim.Adam(others, eps=1e-6, fused=True)

    def _directions(self) -> list[Tensor]:
        """A GPU is short of launches, and a CPU of arithmetic to spend on padding."""
        if self._on_gpu:
            return orthogonalised(self._momenta)
        return [orthogonalised([momentum])[0] for momentum in self._momenta]

    @torch.no_grad()
    def step(self, gradient: Tensor, learning_rate: Tensor) -> None:
        """`gradient` is flat, in the order of `weights`."""
        parts = gradient.split([weight.numel() for weight in self.weights])
        for weight, part in zip(self.weights, parts, strict=True):
            weight.grad = part.view_as(weight)
        rate = learning_rate if self._on_gpu else float(learning_rate)
        self._adam.param_groups[0].update(lr=rate, capturable=self._on_gpu)
        self._adam.step()
        matrices: list[Any] = list(self._matrices.values())
        torch._foreach_lerp_(self._momenta, [matrix.grad for matrix in matrices], 1 - _MOMENTUM)
        torch._foreach_mul_(matrices, 1 - learning_rate * self._weight_decay)
        for matrix, direction in zip(matrices, self._directions(), strict=True):
            matrix.addcmul_(direction, learning_rate, value=-_ADAM_SIZE * max(matrix.shape) ** 0.5)

    def state_dict(self) -> dict[str, Any]:
        return {"adam": self._adam.state_dict(), "momenta": self._momenta}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._adam.load_state_dict(state["adam"])
        saved = zip(self._matrices, state["momenta"], strict=True)
        torch._foreach_copy_(self._momenta, [self._network.widened(*entry) for entry in saved])
