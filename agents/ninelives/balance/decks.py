"""The fixed decks of a study, and decks as text."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ninecommon.validation import spelled, word_key
from ninelives_agents.ninelives.balance.play import Games
from ninelives_env import STARTER_DECKS, CardPool
from ninelives_env.cards.deck_choice import decks_by_seat
from ninelives_env.cards.deck_file import Deck
from ninelives_env.engine.vocabulary import CardClass

MAX_DECKS = 32


def buildable_classes(pool: CardPool) -> list[CardClass]:
    return [deck.hero for deck in decks_by_seat(None, pool)[0]]


def deck_list(deck: Deck, pool: CardPool) -> dict[str, int]:
    """Copies by name, cheapest first."""
    cards = sorted(map(pool.at, deck.rows), key=lambda card: (card.cost, card.name))
    return dict(Counter(card.name for card in cards))


def deck_text(deck: Deck, pool: CardPool) -> str:
    lines = [f"class: {spelled(deck.hero)}"]
    for name, copies in deck_list(deck, pool).items():
        # "2 Cats" would be read as one copy of a card of that name, if the pool had one.
        lines += [name] * copies if f"{copies} {name}" in pool else [f"{copies} {name}"]
    return "\n".join(lines) + "\n"


def _read(name: str, pool: CardPool) -> Deck:
    deck, *others = decks_by_seat((name, name), pool)[0]
    if others or not deck.rows:
        raise ValueError(f"decks: {name!r} is no fixed list; expected a starter deck or a file")
    return deck


def fixed_decks(
    given: Sequence[str], pools: Sequence[CardPool]
) -> list[tuple[dict[str, Deck], list[str]]]:
    """For each pool, the decks that it can build, by label, and notes on those that it cannot.

    A deck that was asked for by name or path must suit one of the pools.
    """
    groups = (STARTER_DECKS if word_key(name) == "starter" else [name] for name in given)
    stems = {name: Path(name).stem for group in groups for name in group}
    counts = Counter(stems.values())
    labels = {name: stem if counts[stem] == 1 else name for name, stem in stems.items()}
    if len(labels) > MAX_DECKS:
        raise ValueError(f"decks: more than the limit of {MAX_DECKS}")
    found: list[tuple[dict[str, Deck], list[str]]] = [({}, []) for _ in pools]
    for name, label in labels.items():
        faults = []
        for pool, (decks, notes) in zip(pools, found, strict=True):
            try:
                deck = _read(name, pool)
            except ValueError as error:
                faults.append(error)
                reason = str(error).splitlines()[0].partition(f"{stems[name]}.txt: ")[2]
                notes.append(f"Skipped {label}, which these cards cannot build. {reason}".strip())
                continue
            if twin := next((other for other in decks if decks[other] == deck), None):
                notes.append(f"Skipped {label}, which is the same list as {twin}.")
            else:
                decks[label] = deck
        if len(faults) == len(pools) and name in given:
            raise faults[0]
    return found


def which_deck(games: Games, decks: Sequence[Deck]) -> np.ndarray:
    """By game and seat, the place in `decks` of the deck dealt."""
    lists, places = np.sort(games.order, axis=2), np.full(games.hero.shape, -1)
    for place, deck in enumerate(decks):
        places[(games.hero == deck.hero) & (lists == deck.rows).all(axis=2)] = place
    return places
