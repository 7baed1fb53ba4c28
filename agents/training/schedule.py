"""What changes as a run goes on: its rates, and its varied cards."""

from typing import Any, NamedTuple

from ninecommon.card_pool import BasePool
from ninelives_agents.core.games import game_package
from ninelives_agents.training.options import TrainOptions
from ninelives_agents.training.seeds import Purpose, seed_for


class Rates(NamedTuple):
    learning_rate: float
    entropy_weight: float
    coach_weight: float


def rates_at(options: TrainOptions, progress: float) -> Rates:
    """Each falls in a line. A bot that is trained already is handled gently."""
    ppo, coach = options.ppo, options.coach
    first = Rates(ppo.learning_rate, ppo.entropy, coach.weight)
    final = Rates(ppo.final_learning_rate, ppo.final_entropy, coach.final_weight)
    now = Rates(*(a + (b - a) * progress for a, b in zip(first, final, strict=True)))
    if options.init:
        return final._replace(learning_rate=now.learning_rate * ppo.init_rate_factor)
    return now


def cards_and_decks(options: TrainOptions, pool: BasePool, updates: int) -> tuple[Any, Any]:
    """What is trained on after so many updates."""
    if not options.varies_cards:
        return pool, options.decks
    variation = options.variation
    renewals = updates // variation.renew_every if variation.renew_every else 0
    seed = seed_for(options.seed, Purpose.CARDS, *([renewals] if renewals else []))
    return game_package(options.game.name).vary_cards(pool, variation.cards, variation.share, seed)
