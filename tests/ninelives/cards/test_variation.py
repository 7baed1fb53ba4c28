"""The varied cards that training mixes with the pool."""

import json

import numpy as np
import pytest

from grammar_parts import parts_unused
from ninelives_env import Batch, load_cards, vary_cards
from ninelives_env.cards.card_pool import pool_from_json
from ninelives_env.cards.schema import EFFECTS
from ninelives_env.cards.variation.prices import Pricer
from ninelives_env.engine.vocabulary import CardClass
from random_play import BASIC_GRAMMAR
from support import genre_pool, pool_from

BASE = load_cards()
POOL, (DECKS, _) = vary_cards(BASE, 1500, 0.5, seed=0)
ADDED = [POOL[name] for name in POOL if name not in BASE]


def test_the_pool_keeps_its_own_cards_and_gains_as_many_as_asked():
    assert len(ADDED) == 1500
    assert all(POOL[name] == BASE[name] for name in BASE)


def test_every_verb_and_every_kind_of_effect_is_met():
    assert {step.do for card in ADDED for _, step in card.placed_steps()} == set(BASIC_GRAMMAR)
    assert all(any(getattr(card, effect) for card in ADDED) for effect in EFFECTS)


def test_a_seed_gives_the_cards_that_it_gave_a_released_checkpoint():
    assert vary_cards(BASE, 400, 0.5, seed=1)[0].hash == "51265a353a9e0532"
    assert not POOL.table["extended"]


@pytest.fixture(scope="module")
def wide():
    return vary_cards(BASE, 1500, 1.0, seed=0, grammar="whole")


def test_the_whole_grammar_is_met_when_asked_for_and_reads_back_from_a_file(wide):
    pool, _ = wide
    assert parts_unused(pool[name] for name in pool if name not in BASE) == set()
    assert pool_from(pool.json).hash == pool_from_json(pool.json).hash == pool.hash


def test_a_pool_of_the_wider_grammar_is_varied_with_it_and_with_its_own_tags():
    base = genre_pool()
    pool, _ = vary_cards(base, 100, 0.5, seed=0)
    assert pool == vary_cards(base, 100, 0.5, seed=0, grammar="whole")[0]
    added = [pool[name] for name in pool if name not in base]
    assert sum(not card.is_basic for card in added) > 50
    assert {tag for card in added for tag in card.tags} == {
        tag for card in base.values() for tag in card.tags
    }


def test_an_unknown_grammar_is_refused():
    with pytest.raises(ValueError, match="unknown grammar 'hole'; the nearest is 'whole'"):
        vary_cards(BASE, 1, 0.5, seed=0, grammar="hole")


def test_dearer_minions_are_bigger(wide):
    """Less surely with the whole grammar, whose effects take more of a price."""
    for cards, least in ((ADDED, 0.6), (wide[0].values(), 0.5)):
        minions = [(card.cost, card.attack + card.health) for card in cards if card.health]
        assert np.corrcoef(np.transpose(minions))[0, 1] > least


def test_the_prices_of_steps_follow_those_of_designed_spells():
    cards = [*BASE.values(), *genre_pool().values()]
    pricer = Pricer({card.name: card.attack + card.health for card in cards})
    spells = [(card.cost, pricer.steps(card.cast)) for card in cards if card.cast]
    assert np.corrcoef(np.transpose(spells))[0, 1] > 0.5


def test_decks_are_legal_and_the_asked_share_of_them_is_varied():
    varied = 0
    for deck in DECKS[:1000]:
        cards = [POOL.at(row) for row in deck.rows]
        assert (len(cards), max(map(deck.rows.count, deck.rows)) <= 2) == (30, True)
        assert all(c.card_class in (CardClass.NEUTRAL, deck.hero) and not c.token for c in cards)
        varied += any(card.name not in BASE for card in cards)
    assert 450 < varied < 550


@pytest.mark.parametrize("is_wide", [False, True])
def test_games_with_them_end(wide, is_wide):
    pool, decks = (wide[0], wide[1][0]) if is_wide else (POOL, DECKS)
    batch, ended = Batch(128, seed=0, cards=pool, decks=(decks[:200],) * 2, yard_rules=None), 0
    for _ in range(400):
        batch.step(batch.random_actions())
        ended += batch.done.sum() - batch.truncated.sum()
    assert ended > 256


def test_a_seed_gives_the_same_cards_and_decks():
    first, again, other = (vary_cards(BASE, 30, 0.5, seed) for seed in (1, 1, 2))
    assert first == again
    assert first[0] != other[0]


@pytest.mark.parametrize("grammar", ["basic", "whole"])
@pytest.mark.parametrize("count", [1, 50])
def test_a_small_pool_keeps_its_settings_and_powers(count, grammar):
    cards = [
        {"name": "Varied 1", "type": "spell", "cost": 1, "class": "moon"},
        {"name": "Nap", "type": "power", "cost": 5, "class": "moon", "cast": [{"do": "draw"}]},
    ]
    base = pool_from(json.dumps({"settings": {"deck_size": 5, "max_copies": 5}, "cards": cards}))
    pool, (decks, _) = vary_cards(base, count, 1.0, seed=0, grammar=grammar)
    assert (pool.powers, pool.settings, len(pool)) == (
        base.powers,
        base.settings,
        len(base) + count,
    )
    assert {(deck.hero, len(deck.rows)) for deck in decks} == {(CardClass.MOON, 5)}
