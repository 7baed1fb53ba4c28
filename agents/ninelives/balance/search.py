"""The search for each class's strongest deck."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse
from scipy.stats import median_abs_deviation

from ninecommon.validation import spelled
from ninelives_agents.ninelives.balance.deck_model import DeckRules, Pair, fit
from ninelives_agents.ninelives.balance.decks import buildable_classes, deck_list, deck_text
from ninelives_agents.ninelives.balance.effects import tally
from ninelives_agents.ninelives.balance.estimates import win_rate
from ninelives_agents.ninelives.balance.jobs import JobRunner, pieces
from ninelives_agents.ninelives.balance.play import Games, Job
from ninelives_agents.ninelives.balance.study import Plan
from ninelives_env import CardPool
from ninelives_env.cards.deck_file import Deck
from ninelives_env.engine.vocabulary import CardClass, CardType

# Each round's share of the games, and its noise as a multiple of the spread between cards. The
# first knows nothing and so tries all cards alike, which is where combinations show.
_ROUNDS = ((0.3, 1.0), (0.1, 1.5), (0.1, 1.0), (0.1, 0.8), (0.1, 0.6), (0.1, 0.5))
_CONFIRMING_SHARE = 0.2
_GAMES_A_DECK = 4  # reading a deck costs about as much as a quick bot's game
_LEAST_SPREAD = 0.003
_SEARCH, _SAMPLING, _CONFIRMING = range(2, 5)  # parts of a seed


def _weighted_copies(games: Games, seats: np.ndarray, width: int) -> sparse.csr_array:
    """Copies, each weighted by how often a game draws that deep. The mean weight is 1.

    A card at the bottom of the deck says nothing, and leaving it out takes away much noise.
    """
    reached = (games.drawn[..., None] > np.arange(games.order.shape[2])).mean(axis=(0, 1))
    return tally(games.order[seats], width, reached / reached.mean())


class _ClassSearch:
    """What is known so far about one class."""

    def __init__(self, hero: CardClass, pool: CardPool) -> None:
        cards = pool.deck_cards(hero)
        self.hero, self.pool = hero, pool
        self.rules = DeckRules(pool.settings.deck_size, pool.settings.max_copies)
        self.rows = np.array([pool.row(card.name) for card in cards])
        self.traits = np.array([[card.cost, card.type == CardType.MINION] for card in cards]).T
        self.gains = np.zeros(len(cards))
        self.best = np.zeros(len(cards), np.int64)
        self.pairs: list[Pair] = []

    def deck(self, copies: np.ndarray) -> Deck:
        return Deck(self.hero, tuple(sorted(self.rows.repeat(copies).tolist())))

    def candidate(self, noise: float, random: np.random.Generator) -> str:
        spread = max(_LEAST_SPREAD, median_abs_deviation(self.gains, scale="normal"))
        return deck_text(
            self.deck(self.rules.sample(self.gains, noise * spread, random)), self.pool
        )

    def learn(self, games: Games, rounds: np.ndarray) -> None:
        seats = games.hero == self.hero
        game, seat = seats.nonzero()
        # The field grows stronger by the round, and that must not be blamed on the cards.
        fields = rounds[game] * len(CardClass) + games.hero[game, 1 - seat]
        starts = (games.first[game] == seat)[:, None] - 0.5
        context = [tally(fields[:, None], len(_ROUNDS) * len(CardClass)), starts]
        copies = _weighted_copies(games, seats, len(self.pool.names))[:, self.rows]
        model = fit(copies, sparse.hstack(context, "csr"), games.scores()[seats], self.traits)
        self.best, self.pairs = self.rules.best(model), model.pairs
        self.gains = model.gains(self.best)

    def combinations(self) -> list[dict[str, Any]]:
        return [
            {
                "cards": [self.pool.names[self.rows[card]] for card in (pair.first, pair.second)],
                "bonus": pair.bonus,
                "error": pair.error,
                "in_deck": bool(self.best[pair.first] and self.best[pair.second]),
            }
            for pair in sorted(self.pairs, key=lambda pair: -pair.bonus)
        ]


def _with_candidates(
    job: Job, searches: Sequence[_ClassSearch], others: Sequence[Sequence[str]], noise: float
) -> Job:
    """Candidates meet each other and, as often as any one class, each list in `others`."""
    random = np.random.default_rng((*job.seed, _SAMPLING))
    count = -(-job.games // (_GAMES_A_DECK * len(searches)))
    near, far = (
        [search.candidate(noise, random) for search in searches for _ in range(count)]
        for _ in range(2)
    )
    far += [decks[place % len(decks)] for decks in others for place in range(count)]
    return replace(job, decks=(near, far))


def _confirm(
    best: Sequence[Deck], fixed: Sequence[Deck], pool: CardPool, plan: Plan, runner: JobRunner
) -> dict[CardClass, dict[str, Any]]:
    """Each best deck's win rate against several fields, on seeds that the search never saw."""
    texts = [deck_text(deck, pool) for deck in best]
    fields = {
        "random decks": ["random"],
        "fixed decks": [deck_text(deck, pool) for deck in fixed],
        "other best decks": texts if len(best) > 1 else [],
    }
    fields = {name: decks for name, decks in fields.items() if decks}
    rates: dict[CardClass, dict[str, Any]] = {deck.hero: {} for deck in best}
    for number, (name, decks) in enumerate(fields.items()):
        job = plan.job(pool, (plan.games + number) // len(fields), _CONFIRMING, number)
        games = runner.play(pieces(replace(job, decks=(texts, decks))))
        counted = games.hero != games.hero[:, ::-1] if decks is texts else np.array([True, False])
        for hero, by_field in rates.items():
            by_field[name] = win_rate(games.scores(), counted & (games.hero == hero))
    return rates


def search_decks(
    pool: CardPool,
    heroes: Sequence[CardClass],
    fixed: Mapping[str, Deck],
    plan: Plan,
    runner: JobRunner,
) -> dict[str, Any]:
    """A class that is not searched takes part with its `fixed` decks, or else with random ones."""
    searches = [_ClassSearch(hero, pool) for hero in heroes]
    others = [
        [deck_text(deck, pool) for deck in fixed.values() if deck.hero == hero] or [spelled(hero)]
        for hero in buildable_classes(pool)
        if hero not in heroes
    ]
    played: list[Games] = []
    for number, (share, noise) in enumerate(_ROUNDS):
        jobs = pieces(plan.job(pool, int(plan.games * share), _SEARCH, number))
        played.append(runner.play([_with_candidates(job, searches, others, noise) for job in jobs]))
        games, rounds = Games.joined(played), np.arange(len(played)).repeat(list(map(len, played)))
        for search in searches:
            search.learn(games, rounds)

    best = [search.deck(search.best) for search in searches]
    confirming = replace(plan, games=int(plan.games * _CONFIRMING_SHARE))
    rates = _confirm(best, list(fixed.values()), pool, confirming, runner)
    lists = [deck_list(deck, pool) for deck in best]
    shared = [name for name in lists[0] if all(name in cards for cards in lists)]
    legal = dict.fromkeys(card.name for hero in heroes for card in pool.deck_cards(hero))
    return {
        "cards_hash": pool.hash,
        "best": {
            spelled(deck.hero): {
                "cards": cards,
                "text": deck_text(deck, pool),
                "against": rates[deck.hero],
                "combinations": search.combinations(),
            }
            for search, deck, cards in zip(searches, best, lists, strict=True)
        },
        "in_every_deck": shared if len(best) > 1 else None,
        "in_no_deck": [name for name in legal if not any(name in cards for cards in lists)],
    }
