"""The varied cards that training mixes with the pool."""

import json

import numpy as np
import pytest

from ninelives_env import Batch, load_cards, vary_cards
from ninelives_env.cards.schema import EFFECTS, GRAMMAR
from ninelives_env.engine.vocabulary import CardClass
from support import pool_from

BASE = load_cards()
POOL, (DECKS, _) = vary_cards(BASE, 1500, 0.5, seed=0)
ADDED = [POOL[name] for name in POOL if name not in BASE]


def test_the_pool_keeps_its_own_cards_and_gains_as_many_as_asked():
    assert len(ADDED) == 1500
    assert all(POOL[name] == BASE[name] for name in BASE)


def test_every_verb_and_every_kind_of_effect_is_met():
    assert {step.do for card in ADDED for _, step in card.placed_steps()} == set(GRAMMAR)
    assert all(any(getattr(card, effect) for card in ADDED) for effect in EFFECTS)


def test_dearer_minions_are_bigger():
    minions = [(card.cost, card.attack + card.health) for card in ADDED if card.health]
    assert np.corrcoef(np.transpose(minions))[0, 1] > 0.6


def test_decks_are_legal_and_the_asked_share_of_them_is_varied():
    varied = 0
    for deck in DECKS[:1000]:
        cards = [POOL.at(row) for row in deck.rows]
        assert (len(cards), max(map(deck.rows.count, deck.rows)) <= 2) == (30, True)
        assert all(c.card_class in (CardClass.NEUTRAL, deck.hero) and not c.token for c in cards)
        varied += any(card.name not in BASE for card in cards)
    assert 450 < varied < 550


def test_games_with_them_end():
    batch, ended = Batch(128, seed=0, cards=POOL, decks=(DECKS[:200],) * 2, yard_rules=None), 0
    for _ in range(400):
        batch.step(batch.random_actions())
        ended += batch.done.sum() - batch.truncated.sum()
    assert ended > 256


def test_a_seed_gives_the_same_cards_and_decks():
    first, again, other = (vary_cards(BASE, 30, 0.5, seed) for seed in (1, 1, 2))
    assert first == again
    assert first[0] != other[0]


@pytest.mark.parametrize("count", [1, 50])
def test_a_small_pool_keeps_its_settings_and_powers(count):
    cards = [
        {"name": "Varied 1", "type": "spell", "cost": 1, "class": "moon"},
        {"name": "Nap", "type": "power", "cost": 5, "class": "moon", "cast": [{"do": "draw"}]},
    ]
    base = pool_from(json.dumps({"settings": {"deck_size": 5, "max_copies": 5}, "cards": cards}))
    pool, (decks, _) = vary_cards(base, count, 1.0, seed=0)
    assert (pool.powers, pool.settings, len(pool)) == (
        base.powers,
        base.settings,
        len(base) + count,
    )
    assert {(deck.hero, len(deck.rows)) for deck in decks} == {(CardClass.MOON, 5)}
