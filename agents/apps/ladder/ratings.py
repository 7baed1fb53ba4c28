"""Ratings by OpenSkill, and who should meet whom."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()
_SIGMAS_SHOWN = 2  # about 95%


class Rating(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma


@dataclass(frozen=True)
class Entrant:
    id: int
    name: str
    source: str  # what `load_bot` takes; empty for a person
    rating: Rating
    wins: int
    draws: int
    losses: int

    @property
    def kind(self) -> str:
        return "bot" if self.source else "person"

    @property
    def margin(self) -> float:
        return _SIGMAS_SHOWN * self.rating.sigma


def rated(one: Rating, other: Rating, score: float) -> tuple[Rating, Rating]:
    """After a game in which `one` scored 1, a half or 0. Sigma does not depend on the score."""
    teams = [[_MODEL.rating(*rating)] for rating in (one, other)]
    (first,), (second,) = _MODEL.rate(teams, scores=[score, 1 - score])
    return Rating(first.mu, first.sigma), Rating(second.mu, second.sigma)


def nearest(rating: Rating, entrants: Sequence[Entrant]) -> Entrant:
    return min(entrants, key=lambda entrant: abs(entrant.rating.mu - rating.mu))


def pairings(
    entrants: Sequence[Entrant], shifted: bool, chance: random.Random
) -> list[tuple[Entrant, Entrant]]:
    """Neighbours, by ratings drawn within their uncertainty, so that a newcomer meets many.

    In a `shifted` round the lowest sits out, or each would only ever meet one of its neighbours.
    """
    ranked = sorted(entrants, key=lambda entrant: chance.gauss(*entrant.rating))
    ranked = ranked[shifted and len(ranked) > 2 :]
    return list(zip(ranked[::2], ranked[1::2], strict=False))
