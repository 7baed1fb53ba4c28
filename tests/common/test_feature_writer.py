"""The CPU's way of writing features gives the bytes of the plain kernel, which a GPU runs."""

import numpy as np
import pytest

import ninelives_env
import ninetales_env
from commands import ROOT
from ninecommon import feature_writer
from ninecommon.engine.spelling import spell_out

GENRE_CARDS = ninelives_env.load_cards(ROOT / "benchmarks/genre_cards.csv")
GAMES = 24


@pytest.mark.parametrize("streamed_bytes", [0, 1 << 40], ids=["streamed", "cached"])
@pytest.mark.parametrize(
    ("package", "options"),
    [
        (ninelives_env, {}),
        (ninelives_env, {"version": 2, "cards": GENRE_CARDS}),
        (ninetales_env, {}),
    ],
    ids=["ninelives", "version 2", "ninetales"],
)
def test_it_writes_its_own_rows_at_any_alignment(monkeypatch, package, options, streamed_bytes):
    monkeypatch.setattr(feature_writer, "STREAMED_BYTES", streamed_bytes)
    batch = package.Batch(GAMES, seed=0, **options)
    features = batch.core.features(batch.version)
    size = GAMES * features.count
    for step in range(96):
        batch.step(batch.random_actions())
        offset, rows = step % 16, [(0, GAMES), (3, 4), (5, 19), (7, 7), (23, 24)][step % 5]
        found, expected = np.full((2, size + 32), 7, np.float32)
        outs = [room[offset : offset + size].reshape(GAMES, -1) for room in (found, expected)]
        features.write(batch.observation, batch.cards, outs[0], *rows)
        spell_out(batch.observation, *features.tables(batch.cards), outs[1], *rows)
        assert found.tobytes() == expected.tobytes()
