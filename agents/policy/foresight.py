"""A head that forecasts what each move comes to, and steers the policy by that.

It predicts the damage dealt and threatened as numbers, and only then sets them against the lives
left. So every position teaches it, and not just the rare ones in which a game is about to end.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from ninecommon.layout import Layout
from ninelives_agents.policy.options import ModelOptions
from ninelives_agents.policy.readers import Numbers, constant
from ninelives_agents.policy.sources import Sources

_INPUT_SCALE = 0.3  # the trunk's vectors are large
_TYPICAL_DAMAGE = 4.0
_LEAST_SLOPE, _MOST_SLOPE = 0.25, 8.0  # in log-odds for each life
_ABSURD_PRIOR = -2.0
_GAINS = (40.0, -20.0, -12.0)  # in logits: a win outweighs a loss, and that an absurd move


class Forecast(NamedTuple):
    """For each move, if the turn ends after it."""

    overkill: Tensor  # (..., 2): damage less the lives left, for the enemy and then the mover
    log_odds: Tensor  # (..., 3): that the move wins, leaves a lethal Threat, and is absurd


class Foresight(nn.Module):
    """While `move_out` is zero, it adds the same to every move."""

    def __init__(self, layout: Layout, kinds: int, options: ModelOptions) -> None:
        super().__init__()
        width, pointer = options.foresight_width, options.pointer_width
        self.source_in = nn.Linear(pointer, width, bias=False)
        self.aim_in = nn.Linear(pointer, width, bias=False)
        self.summary_in = nn.Linear(options.summary_width, width)
        self.kind = nn.Parameter(0.3 * torch.randn(kinds, width))
        self.mix_in = nn.Linear(width, 2 * pointer)
        self.move_out = nn.Linear(pointer, 5)
        self.game_out = nn.Linear(options.summary_width, 2)
        for weight in self.move_out.parameters():
            nn.init.zeros_(weight)
        self.lives = Numbers(layout.lives)
        actions = range(len(layout.pointers))
        self.actions = constant(actions)
        # A subset's score is the sum of its members', and it ends no game.
        self.gains = constant(
            [(0, 0, 0) if action in layout.subsets else _GAINS for action in actions], torch.float32
        )

    def parts(
        self, summary: Tensor, aims: Tensor, sources: Tensor, held: Sources
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Sources, aims and kinds of its own, which add up to each move's pointer."""
        context = self.summary_in(_INPUT_SCALE * summary)
        sources = held.add_by_game(self.source_in(_INPUT_SCALE * sources), context)
        return sources, self.aim_in(_INPUT_SCALE * aims), self.kind

    def by_game(self, observation: Tensor, summary: Tensor) -> Tensor:
        """(games, 2): the part of `overkill` that all of a game's moves share."""
        damage = _TYPICAL_DAMAGE * (1 + self.game_out(_INPUT_SCALE * summary))
        return damage - self.lives(observation).sum(2)

    def forward(self, pointers: Tensor, by_game: Tensor) -> Forecast:
        """From each move's pointer after a ReLU, and its game's row of `by_game`."""
        mixed, width = self.mix_in(pointers), self.move_out.in_features
        out = self.move_out(mixed[..., :width].relu() * (1 + mixed[..., width:]))
        overkill = by_game + _TYPICAL_DAMAGE * out[..., :2]
        slopes = (_LEAST_SLOPE + softplus(out[..., 2:4])).clamp(max=_MOST_SLOPE)
        lethal = (overkill + 0.5) * slopes
        return Forecast(overkill, torch.cat([lethal, out[..., 4:] + _ABSURD_PRIOR], dim=-1))

    def steering(self, forecast: Forecast, actions: Tensor) -> Tensor:
        """What each move's logit gains."""
        return (forecast.log_odds.sigmoid() * self.gains.index_select(0, actions)).sum(-1)
