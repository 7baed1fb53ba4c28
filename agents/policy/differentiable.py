"""Lets autograd use a function of NumPy arrays that brings its own gradient."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np
import torch
from torch import Tensor

# An array or a tuple of them, and what turns their gradients into those of the first arguments.
WithGradient = tuple[Any, Callable[..., tuple[np.ndarray, ...]]]


def empty(*shape: int) -> np.ndarray:
    """Aligned, unlike NumPy's. How a matrix product rounds may hang on that."""
    return torch.empty(shape, dtype=torch.float32).numpy()


def zeroed(*shape: int) -> np.ndarray:
    return torch.zeros(shape, dtype=torch.float32).numpy()


def array(tensor: Tensor) -> np.ndarray:
    """As a kernel takes it. Only a tensor that is not contiguous is copied."""
    return tensor.contiguous().numpy()


def _call(function: Callable[..., WithGradient], given: tuple[Any, ...]) -> tuple[Any, Any]:
    arrays = [array(each) if isinstance(each, Tensor) else each for each in given]
    made, backward = function(*arrays)

    def tensor(result: np.ndarray) -> Tensor:
        return given[0] if result is arrays[0] else torch.from_numpy(result)

    return tuple(map(tensor, made)) if isinstance(made, tuple) else tensor(made), backward


class _Recorded(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, function: Callable[..., WithGradient], *given: Any) -> Any:
        made, ctx.gradients_of = _call(function, given)
        if (made[0] if isinstance(made, tuple) else made) is given[0]:
            ctx.mark_dirty(given[0])
            given = given[1:]
        ctx.save_for_backward(*(each for each in given if isinstance(each, Tensor)))
        return made

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        _ = ctx.saved_tensors  # raises if one has been changed since
        found = [None, *map(torch.from_numpy, ctx.gradients_of(*map(array, gradients)))]
        return *found, *[None] * (len(ctx.needs_input_grad) - len(found))


def differentiable(function: Callable[..., WithGradient]) -> Callable[..., Any]:
    """The result takes and gives tensors where `function` has arrays, and any other arguments.

    `function` may change its first argument, if that is contiguous and is its first result.
    """

    @wraps(function)
    def of_tensors(*given: Any) -> Any:
        if torch.is_grad_enabled():
            return _Recorded.apply(function, *given)
        return _call(function, given)[0]

    return of_tensors
