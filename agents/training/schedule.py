"""What changes as a run goes on: its rates, and its varied cards."""

from typing import NamedTuple

import torch
from torch import Tensor

from ninecommon.card_pool import BasePool
from ninecommon.match_setup import Decks
from ninelives_agents.core.games import game_package
from ninelives_agents.training.options import TrainOptions
from ninelives_agents.training.seeds import Purpose, seed_for


class Rates(NamedTuple):
    """Tensors, as a CUDA graph would keep a float's first value."""

    learning_rate: Tensor
    entropy_weight: Tensor
    coach_weight: Tensor


def rates_at(options: TrainOptions, progress: float, device: torch.device) -> Rates:
    """Each falls in a line. A bot that is trained already is handled gently."""
    ppo, coach = options.ppo, options.coach
    rate = ppo.learning_rate + (ppo.final_learning_rate - ppo.learning_rate) * progress
    entropy = ppo.entropy + (ppo.final_entropy - ppo.entropy) * progress
    coaching = coach.weight + (coach.final_weight - coach.weight) * progress
    if options.init:
        rate, entropy, coaching = rate * ppo.init_rate_factor, ppo.final_entropy, coach.final_weight
    return Rates(*torch.tensor([rate, entropy, coaching], device=device))


def cards_seed(options: TrainOptions, updates: int) -> int:
    every = options.variation.renew_every
    renewals = updates // every if every else 0
    return seed_for(options.seed, Purpose.CARDS, *([renewals] if renewals else []))


def cards_and_decks(options: TrainOptions, pool: BasePool, updates: int) -> tuple[BasePool, Decks]:
    """What is trained on after so many updates."""
    if not options.varies_cards:
        return pool, options.decks
    variation, seed = options.variation, cards_seed(options, updates)
    return game_package(options.game.name).vary_cards(
        pool, variation.cards, variation.share, seed, variation.grammar
    )
