"""Weaker policies with no teaching: one that draws its moves, at a higher temperature."""

from dataclasses import dataclass, replace

from ninelives_agents.policy.stored_policy import StoredPolicy

_LAST_LAYER = "score.weight"  # it has no bias, so scaling it scales every logit


@dataclass(frozen=True)
class Tempering:
    policy: StoredPolicy

    def __post_init__(self) -> None:
        if _LAST_LAYER not in self.policy.weights:
            raise ValueError("network: this game's tiers are made from our network, not your own")

    def at(self, weakness: float) -> StoredPolicy:
        """From the policy itself at 0, to any legal move, each as likely, at 1."""
        weights = self.policy.weights
        cooled = {_LAST_LAYER: weights[_LAST_LAYER] * (1 - weakness)}
        return replace(self.policy, weights=weights | cooled)
