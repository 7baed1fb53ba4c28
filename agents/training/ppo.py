"""One PPO update from one rollout."""

import torch
from torch import Tensor, nn

from .advantages import lambda_returns
from .options import PPOOptions
from .rollout import Rollout

_TINY = 1e-8


def _losses(
    logits: Tensor, values: Tensor, taken: dict[str, Tensor], clip: float
) -> dict[str, Tensor]:
    log_probabilities = logits.log_softmax(1)
    log_ratio = log_probabilities.gather(1, taken["actions"][:, None])[:, 0] - taken["old"]
    ratio, advantages = log_ratio.exp(), taken["advantages"]
    gain = torch.minimum(ratio * advantages, ratio.clamp(1 - clip, 1 + clip) * advantages)
    return {
        "loss/policy": -gain.mean(),
        "loss/value": (values - taken["returns"]).square().mean(),
        "policy/entropy": -(log_probabilities.exp() * log_probabilities).sum(1).mean(),
        "policy/kl": (ratio - 1 - log_ratio).mean(),
        "policy/clip_fraction": ((ratio - 1).abs() > clip).float().mean(),
    }


def update(
    network: nn.Module,
    optimiser: torch.optim.Optimizer,
    rollout: Rollout,
    card_table: Tensor,
    options: PPOOptions,
    entropy_weight: float,
    rng: torch.Generator,
) -> dict[str, float]:
    """Learn from the learner's own decisions. Gives the figures to log."""
    returns = lambda_returns(
        rollout.values, rollout.seats, rollout.rewards, rollout.done, options.gae_lambda
    )
    own = rollout.learner_moved.flatten().nonzero()[:, 0]
    if len(own) < 2:
        return {}
    advantages = (returns - rollout.values[:-1]).flatten()
    spread, centre = torch.std_mean(advantages[own])
    decisions = {
        "observations": rollout.observations.flatten(0, 1),
        "legal": rollout.legal.flatten(0, 1),
        "actions": rollout.actions.flatten(),
        "old": rollout.log_probabilities.flatten(),
        "returns": returns.flatten(),
        "advantages": (advantages - centre) / (spread + _TINY),
    }
    logs = []
    for _ in range(options.epochs):
        shuffled = own[torch.randperm(len(own), generator=rng).to(own.device)]
        for chosen in shuffled.tensor_split(min(options.minibatches, len(own))):
            taken = {name: values.index_select(0, chosen) for name, values in decisions.items()}
            logits, values = network(taken["observations"], taken["legal"], card_table)
            losses = _losses(logits, values, taken, options.clip)
            loss = losses["loss/policy"] + options.value_weight * losses["loss/value"]
            optimiser.zero_grad()
            (loss - entropy_weight * losses["policy/entropy"]).backward()
            nn.utils.clip_grad_norm_(network.parameters(), options.max_gradient_norm)
            optimiser.step()
            logs.append(torch.stack(list(losses.values())).detach())
    explained = 1 - spread.square() / (decisions["returns"][own].var() + _TINY)
    means = dict(zip(losses, torch.stack(logs).mean(0).tolist(), strict=True))
    return means | {"value/explained_variance": explained.item()}
