"""A hash of fixed games. A change that is only about speed leaves it as it was."""

import hashlib

from ninelives_env import Batch

_GAMES, _STEPS = 64, 500


def signature() -> str:
    batch = Batch(_GAMES, seed=0, yard_rules=None)
    digest = hashlib.sha256()
    for _ in range(_STEPS):
        batch.step(batch.random_actions())
        for array in (batch.observation, batch.action_mask, batch.to_move, batch.rewards):
            digest.update(array.astype("<i2").tobytes())
    return digest.hexdigest()[:16]
