"""The pool that uses every part of the grammar."""

from collections import Counter

from grammar_parts import parts_unused
from ninelives_env import Batch, load_cards
from ninelives_env.cards.loader import Loader
from ninelives_env.engine.vocabulary import CardClass
from support import GENRE_CARDS, genre_pool

POOL = genre_pool()
COLLECTIBLE = [card for card in POOL.values() if not card.token]


def test_it_uses_every_part_of_the_grammar_and_the_built_in_pool_does_not():
    assert parts_unused(POOL.values()) == set()
    assert {"Verb.STEAL", "event kills", "Zone.DECK"} < parts_unused(load_cards().values())


def test_every_class_has_cards_and_legendaries_of_its_own():
    assert len(COLLECTIBLE) >= 120
    assert min(Counter(card.card_class for card in COLLECTIBLE)[hero] for hero in CardClass) >= 20
    assert {card.card_class for card in COLLECTIBLE if "Legendary" in card.tags} == set(CardClass)
    assert set(POOL) & set(load_cards()) == set(load_cards(builtin=False))


def test_cards_check_has_no_warning():
    _, warnings = Loader.load_with_notes([GENRE_CARDS], builtin=False, most_problems=20)
    assert warnings == []


def test_random_games_end_with_a_winner():
    batch, ended, cut_off = Batch(128, seed=0, cards=POOL), 0, 0
    for _ in range(400):
        batch.step(batch.random_actions())
        ended, cut_off = ended + batch.done.sum(), cut_off + batch.truncated.sum()
    assert ended > 256
    assert cut_off == 0
