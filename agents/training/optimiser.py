"""Muon for the weight matrices, and Adam for the rest."""

from typing import Any

import torch
from torch import Tensor, nn

_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # the quintic of Jordan et al.'s Muon
_ITERATIONS = 4
_MOMENTUM = 0.9
_ADAM_SIZE = 0.2  # Adam's typical step, so that one learning rate serves both


def _orthogonalised(matrix: Tensor) -> Tensor:
    """Close to `U @ V.T` of the SVD. `torch.optim.Muon` does this in bf16, which many CPUs lack."""
    tall = matrix.shape[0] > matrix.shape[1]
    wide = matrix.T if tall else matrix
    wide = wide / (wide.norm() + 1e-12)
    a, b, c = _NEWTON_SCHULZ
    for _ in range(_ITERATIONS):
        gram = wide @ wide.T
        wide = torch.addmm(wide, torch.addmm(gram, gram, gram, beta=b, alpha=c), wide, beta=a)
    return wide.T if tall else wide


class Optimiser:
    def __init__(self, network: nn.Module) -> None:
        self.weights: list[Tensor] = list(network.parameters())
        self._matrices = [w for w in self.weights if w.ndim == 2 and len(w) > 1]
        self._momenta = [torch.zeros_like(matrix) for matrix in self._matrices]
        others = [w for w in self.weights if all(w is not matrix for matrix in self._matrices)]
        self._adam = torch.optim.Adam(others, eps=1e-6, fused=True)

    @torch.no_grad()
    def step(self, gradient: Tensor, learning_rate: float) -> None:
        """`gradient` is flat, in the order of `weights`."""
        parts = gradient.split([weight.numel() for weight in self.weights])
        for weight, part in zip(self.weights, parts, strict=True):
            weight.grad = part.view_as(weight)
        self._adam.param_groups[0]["lr"] = learning_rate
        self._adam.step()
        for matrix, momentum in zip(self._matrices, self._momenta, strict=True):
            momentum.lerp_(matrix.grad, 1 - _MOMENTUM)  # type: ignore[arg-type]
            size = learning_rate * _ADAM_SIZE * max(matrix.shape) ** 0.5
            matrix.sub_(_orthogonalised(momentum), alpha=size)

    def state_dict(self) -> dict[str, Any]:
        return {"adam": self._adam.state_dict(), "momenta": self._momenta}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._adam.load_state_dict(state["adam"])
        for momentum, saved in zip(self._momenta, state["momenta"], strict=True):
            momentum.copy_(saved)
