"""The learner's score against fixed bots, which self-play's even score cannot show."""

import numpy as np
import torch

from ninelives_agents.bots.base import CompactBot
from ninelives_agents.bots.registry import load_bot
from ninelives_agents.evaluation.match import play_match
from ninelives_agents.training.learner import Learner
from ninelives_agents.training.seeds import Purpose, seed_for


class _LearnerBot(CompactBot):
    """The network's likeliest move, as its export would play."""

    def __init__(self, learner: Learner) -> None:
        super().__init__(0, learner.pool, learner.options.game.name)
        self._learner = learner

    @torch.no_grad()
    def _decide(self, observations: np.ndarray, legal: np.ndarray) -> np.ndarray:
        table = self._learner.card_table
        inputs = (torch.as_tensor(array, device=table.device) for array in (observations, legal))
        return self._learner.average(*inputs, table)[0].argmax(1).cpu().numpy()


def baseline_scores(learner: Learner) -> dict[str, float]:
    """The same deals each time, with no effect on what is learnt."""
    options = learner.options
    seed = seed_for(options.seed, Purpose.BASELINES)
    scores = {}
    for name in options.eval.opponents:
        opponent = load_bot(name, seed, learner.pool, options.game.name)
        scores[name] = play_match(
            *(_LearnerBot(learner), opponent, learner.package, options.eval.games // 2, seed),
            **learner.batch_options,
        ).score
    return scores
