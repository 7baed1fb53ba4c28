"""Noticing that training has diverged, before its numbers are played with or saved."""

import torch
from torch import Tensor

_DIVERGED = (
    "training diverged: the network's numbers have grown out of range. "
    "Start again with a lower ppo.learning_rate"
)


def check_finite(*tensors: Tensor) -> None:
    if not torch.cat([tensor.detach().flatten() for tensor in tensors]).isfinite().all():
        raise ValueError(_DIVERGED)


def check_logits(logits: Tensor, legal: Tensor) -> None:
    """Finite weights may still overflow, or put the legal moves below the masked ones."""
    if not ((logits.softmax(1) * legal).sum(1) > 0.5).all():
        raise ValueError(_DIVERGED)
