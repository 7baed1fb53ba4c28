"""Plays on from a stored object, and gives a digest of all that it shows.

The fixtures' digests come from running this under the release that stored them.
"""

import hashlib

import numpy as np

STEPS = 250


def _batch(batch, words):
    for _ in range(STEPS):
        yield from (batch.observation[:, :words], batch.action_mask, batch.rewards)
        batch.step(batch.random_actions())


def _game(game, words, random):
    while not game.over:
        seen = game.observe(game.to_move, "compact")
        yield from (seen["observation"][:words], seen["action_mask"])
        game.play(random.choice(np.flatnonzero(seen["action_mask"])))


def _aec(env, random):
    for _ in range(STEPS):
        seen, reward, over, cut_off, _ = env.last()
        yield from (seen["observation"], seen["action_mask"], np.float32(reward))
        if over or cut_off:
            env.reset()
        else:
            env.step(random.choice(np.flatnonzero(seen["action_mask"])))


def _one_seat(env, random):
    for _ in range(STEPS // 4):
        seen, reward, over, cut_off, _ = env.step(random.choice(np.flatnonzero(env.action_masks())))
        yield from (seen, np.float32(reward))
        if over or cut_off:
            env.reset()


def _vector(envs, random):
    for _ in range(STEPS // 4):
        masks = envs.action_masks()
        yield from envs.step((masks * (1 + random.random(masks.shape))).argmax(axis=1))[:3]
    yield envs.state()


def digest_of(thing, words=None):
    """`words` keeps to the start of a batch's or a game's observations."""
    random = np.random.default_rng(0)
    if hasattr(thing, "random_actions"):
        shown = _batch(thing, words)
    elif hasattr(thing, "legal_moves"):
        shown = _game(thing, words, random)
    elif hasattr(thing, "agent_iter"):
        shown = _aec(thing, random)
    else:
        shown = (_vector if hasattr(thing, "num_envs") else _one_seat)(thing, random)
    digest = hashlib.sha256()
    for array in shown:
        digest.update(array.tobytes())
    return digest.hexdigest()[:16]
