"""A deck's win rate as a quadratic in its copies of each card, and the deck that maximises it."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ninelives_agents.ninelives.balance.estimates import FALSE_ALARMS

_SCORE_VARIANCE = 0.25
_PRIOR_SPREAD = 0.05  # of a term's weight
_PAIRS_TRIED = 16
_CURVE_EVIDENCE = 2.0  # in standard errors
_COPY_NOISE = 0.25  # beside 1 for the card, so a card's copies mostly come together


class Pair(NamedTuple):
    """Two cards that are worth more together than apart."""

    first: int
    second: int
    bonus: float  # for one copy of each
    error: float


@dataclass(frozen=True)
class DeckModel:
    """A deck is a vector of copies `x`, and is worth `x @ linear + x @ quadratic @ x`."""

    linear: np.ndarray
    quadratic: np.ndarray
    pairs: list[Pair]

    def worth(self, deck: np.ndarray) -> float:
        return float(deck @ self.linear + deck @ self.quadratic @ deck)

    def gains(self, deck: np.ndarray) -> np.ndarray:
        """What one more copy of each card would add."""
        return self.linear + 2 * self.quadratic @ deck


def _ridge(terms: sparse.csr_array, outcome: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The weights and their standard errors."""
    prior = np.eye(terms.shape[1]) * _SCORE_VARIANCE / _PRIOR_SPREAD**2
    inverse = np.linalg.inv((terms.T @ terms).toarray() + prior)
    return inverse @ (terms.T @ outcome), np.sqrt(_SCORE_VARIANCE * inverse.diagonal())


def _likely_pairs(copies: sparse.csr_array, residuals: np.ndarray) -> np.ndarray:
    """The pairs of cards with which decks most outdid the sum of their parts."""
    surplus = (copies.T @ copies.multiply(residuals[:, None])).toarray()
    spread = np.sqrt((copies.power(2).T @ copies.power(2)).toarray() + 1)
    pairs = np.array(np.triu_indices(copies.shape[1], 1))
    return pairs[:, np.argsort(-(surplus / spread)[*pairs], kind="stable")[:_PAIRS_TRIED]]


def fit(
    copies: sparse.csr_array, context: sparse.csr_array, scores: np.ndarray, traits: np.ndarray
) -> DeckModel:
    """From a row for each deck played. `context` holds what else bears on its score.

    `traits` (traits, cards) are those that a deck can have too much or too little of, like cost.
    """
    cards, outcome = copies.shape[1], scores - 0.5
    plain_terms = sparse.hstack([copies, context], "csr")
    pairs = _likely_pairs(copies, outcome - plain_terms @ _ridge(plain_terms, outcome)[0])
    traits = traits - traits.mean(axis=1, keepdims=True)
    traits /= np.maximum((copies @ traits.T).std(axis=0), 1)[:, None]
    together = copies[:, pairs[0]].multiply(copies[:, pairs[1]])
    extras = sparse.hstack([together, -((copies @ traits.T) ** 2)], "csr")

    # A pair has to stand out among all the pairs that there are.
    pair_evidence = -NormalDist().inv_cdf(FALSE_ALARMS / max(1, cards * (cards - 1) // 2))
    needed = np.repeat([pair_evidence, _CURVE_EVIDENCE], [pairs.shape[1], len(traits)])
    plain_count = plain_terms.shape[1]
    weights, errors = _ridge(sparse.hstack([plain_terms, extras], "csr"), outcome)
    kept = np.flatnonzero(weights[plain_count:] > needed * errors[plain_count:])
    weights, errors = _ridge(sparse.hstack([plain_terms, extras[:, kept]], "csr"), outcome)

    quadratic, found = np.zeros((cards, cards)), []
    for term, weight, error in zip(kept, weights[plain_count:], errors[plain_count:], strict=True):
        if term < pairs.shape[1]:
            first, second = pairs[:, term].tolist()
            quadratic[[first, second], [second, first]] += weight / 2
            found.append(Pair(first, second, float(weight), float(error)))
        else:
            trait = traits[term - pairs.shape[1]]
            quadratic -= weight * np.outer(trait, trait)
    return DeckModel(weights[:cards], quadratic, found)


@dataclass(frozen=True)
class DeckRules:
    size: int
    max_copies: int

    def _fill(self, priorities: np.ndarray) -> np.ndarray:
        """The deck of the best entries of (cards, max_copies)."""
        taken = np.argsort(-priorities, axis=None, kind="stable")[: self.size]
        return np.bincount(taken // self.max_copies, minlength=len(priorities))

    def sample(self, gains: np.ndarray, noise: float, random: np.random.Generator) -> np.ndarray:
        """A deck of the cards that look best through the noise."""
        shape = len(gains), self.max_copies
        luck = random.normal(size=(len(gains), 1)) + _COPY_NOISE * random.normal(size=shape)
        luck -= np.arange(self.max_copies) // max(2, self.size // 10)  # or one card could fill it
        return self._fill(gains[:, None] + noise * luck)

    def _climb(self, model: DeckModel, deck: np.ndarray) -> np.ndarray:
        """Swap one copy for another until no swap helps."""
        squares = model.quadratic.diagonal()
        bend = squares[:, None] + squares - 2 * model.quadratic
        while True:
            gains = model.gains(deck)
            allowed = (deck > 0)[:, None] & (deck < self.max_copies)
            swaps = np.where(allowed, gains - gains[:, None] + bend, 0)
            out, into = np.unravel_index(swaps.argmax(), swaps.shape)
            if swaps[out, into] < 1e-9:
                return deck
            deck[out] -= 1
            deck[into] += 1

    def best(self, model: DeckModel) -> np.ndarray:
        """Single swaps cannot reach a pair of cards that are poor apart, so each gets a start."""
        decks = []
        for forced in [[], *([pair.first, pair.second] for pair in model.pairs)]:
            priorities = np.repeat(model.linear[:, None], self.max_copies, axis=1)
            priorities[forced, : self.size // 2] = np.inf
            decks.append(self._climb(model, self._fill(priorities)))
        return max(decks, key=model.worth)
