"""A policy's `temperature`."""

import numpy as np
import pytest

from evaluating import evaluated
from ninelives_agents import load_bot
from ninetales_env import Batch


@pytest.mark.parametrize("temperature", [0, 1e-300, 0.5, 1, 4])
def test_moves_are_drawn_as_if_the_logits_were_divided_by_it(temperature):
    bot, batch = load_bot("medium", game="ninetales", temperature=temperature), Batch(20, seed=0)
    for _ in range(30):
        batch.step(batch.random_actions())
    row = [batch.action_mask.sum(axis=1).argmax()] * 1500
    seen = batch.observation[row], batch.action_mask[row]
    chances = bot.evaluate(*(part[:1] for part in seen))[0][0]
    expected = chances == chances.max() if temperature < 0.1 else chances ** (1 / temperature)
    drawn = np.bincount(bot.act(*seen), minlength=len(chances)) / len(row)
    assert drawn == pytest.approx(expected / expected.sum(), abs=0.04)
    assert not drawn[seen[1][0] == 0].any()


@pytest.mark.parametrize("given", [-1, 101, 10**400, float("nan"), "warm", True])
def test_a_bad_one_is_refused(given):
    with pytest.raises(ValueError, match="temperature: expected a number from 0 to 100"):
        load_bot("hard", game="ninetales", temperature=given)


def test_an_evaluation_tells_a_policy_from_itself_at_another_temperature(tmp_path):
    bots = "agent=hard", "opponent=hard@temperature:0"
    results = evaluated(tmp_path, "game=ninetales", *bots, "games=2")
    assert len(set(results["bot_hashes"].values())) == 2
