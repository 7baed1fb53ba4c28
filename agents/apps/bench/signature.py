"""A hash of fixed games. A change that is only about speed leaves it as it was."""

import hashlib

from ninelives_agents.evaluation.suite import DEFAULT_SUITE, load_suite
from ninelives_env import Batch

_GAMES, _STEPS = 64, 500


def signature() -> str:
    cards = load_suite(DEFAULT_SUITE, "ninelives").cards  # which a patch does not move
    batch = Batch(_GAMES, seed=0, cards=cards, yard_rules=None)
    digest = hashlib.sha256()
    for _ in range(_STEPS):
        batch.step(batch.random_actions())
        for array in (batch.observation, batch.action_mask, batch.to_move, batch.rewards):
            digest.update(array.astype("<i2").tobytes())
    return digest.hexdigest()[:16]
