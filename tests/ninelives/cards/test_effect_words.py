"""The effect vocabulary in the schema, the rules text, the card table and the manual."""

import json
import re

import pytest

from commands import ROOT
from ninecommon.validation import spelled
from ninelives_env import LAYOUT
from ninelives_env.cards.lexicon import PICKS, SHORT_AMOUNTS
from ninelives_env.cards.phrase_fields import TALLIES
from ninelives_env.cards.phrases import ANCHORS, CARD_STATS, FACTS, HAPPENINGS
from ninelives_env.cards.schema import EFFECTS, Settings
from ninelives_env.cards.steps import GRAMMAR
from ninelives_env.engine.vocabulary import Duration, Into, Keyword, Modifier, Toward
from random_play import random_pool
from support import genre_pool, minion_card, pool_from, spell_card, step, with_cards
from wild_pools import wild_pool

WORDS = {
    *EFFECTS,
    *TALLIES,
    *map(spelled, [*GRAMMAR, *Toward, *Into]),
    *(spelled(target) for _, _, targets in GRAMMAR.values() for target in targets),
}


@pytest.mark.parametrize(
    ("card", "message"),
    [
        (minion_card(aura=[step("draw")]), r"aura\[0\].do: an aura can only buff, give"),
        (minion_card(aura=[step("buff", "random_enemy", attack=1)]), "cannot have a random"),
        (minion_card(aura=[step("buff", "self", health=-1)]), "cannot take health"),
        (minion_card(aura=[step("buff", "self", health="hand", times=-1)]), "cannot take health"),
        (minion_card(aura=[step("give", "self", keyword="nine_lives")]), "give 'nine_lives'"),
        (minion_card(aura=[step("buff", "self", attack=1, until="end_of_turn")]), "until: an aura"),
        (minion_card(bell=[step("silence", "chosen_enemy")]), r"bell\[0\].to: .*cannot choose"),
        (minion_card(cheaper_by="own_attack"), "unknown count 'own_attack'"),
        (spell_card(aura=[step("buff", "self", attack=1)]), "aura: does not belong on a spell"),
        (spell_card(step("swap", "all_friends", toward="left")), "unknown target for 'swap'"),
        (spell_card(step("move", "all_friends")), "toward: is missing"),
        (spell_card(step("destroy", "enemy_owner")), "unknown target for 'destroy'"),
        (spell_card(step("draw", amount=2, times=2)), "times: multiplies a count"),
        (spell_card(step("draw", amount="hand", times=-1)), "only a buff may be negative"),
        (spell_card(step("change_cost", "my_hand", amount=1, only="power")), "unknown card type"),
        ({"type": "power", "cost": 1}, "class: a power needs"),
        ({"type": "power", "class": "moon", "cost": 1, "token": True}, "token: does not belong"),
    ],
)
def test_a_word_out_of_place_is_refused(card, message):
    with pytest.raises(ValueError, match=message):
        with_cards(Tom=card)


@pytest.mark.parametrize(
    ("card", "text", "columns"),
    [
        (
            minion_card(aura=[step("change_cost", "my_hand", amount=-1, only="spell")]),
            "Aura: spells in your hand cost 1 less.",
            {"steps_aura": 1, "change_cost_my_hand": -1, "only_one_type": 1},
        ),
        (
            minion_card(bell=[step("buff", "opposite", attack="traps", health="purr", times=-2)]),
            "When you ring the bell, give the minion opposite -X/-Y "
            "(X is 2 times the number of your traps, Y is 2 times the purr you have left).",
            {"steps_bell": 1, "buff_attack_enemy": -2, "buff_health_enemy": -4, "by_purr": 1},
        ),
        (
            spell_card(step("move", "all_enemies", toward="left"), cheaper_by="wake"),
            "Costs X less (X is your Wake). Move all enemy minions to the lane to the left.",
            {"move": 1, "toward_right": -1, "alters_enemy": 1, "alters_friend": 0, "cheaper_by": 4},
        ),
        (
            minion_card(ally_death=[step("transform", "self", card="Ox")]),
            "When another friendly minion dies, transform this minion into Ox.",
            {"steps_ally_death": 1, "transform": 1, "summon_health": 9, "summon": 0},
        ),
    ],
)
def test_the_text_and_the_card_table_say_what_a_card_does(card, text, columns):
    pool = with_cards(Tom=card)
    row = dict(zip(LAYOUT.card_columns, pool.features[pool.row("Tom")], strict=True))
    assert pool.text("Tom") == text
    assert {name: row[name] for name in columns} == columns


def test_the_random_pools_use_every_word_and_each_has_a_text():
    pools = [random_pool(0), random_pool(1), genre_pool(), *map(wild_pool, range(4))]
    written = "".join(pool.json for pool in pools)
    assert {word for word in WORDS if f'"{word}"' not in written} == set()
    assert not any("None" in pool.text(name) for pool in pools for name in pool)


def test_the_manual_has_every_word():
    manual = (ROOT / "docs/effects.md").read_text("utf-8")
    phrase_words = [*ANCHORS, *CARD_STATS, *FACTS, *HAPPENINGS, *PICKS, *SHORT_AMOUNTS]
    words = {*WORDS, *phrase_words, *map(spelled, [*Keyword, *Duration, *Modifier])}
    assert {word for word in words if f"`{word}`" not in manual} == set()
    settings = (ROOT / "docs/cards.md").read_text("utf-8")
    assert {name for name in Settings.model_fields if f"`{name}`" not in settings} == set()


def test_the_manuals_cells_have_the_text_that_it_gives():
    manual = (ROOT / "docs/effects.md").read_text("utf-8")
    table = manual.split("| cell | rules text |")[1].split("\n\n")[0]
    examples = re.findall(r"\| `(.+)` \| (.+) \|", table)
    cards = [spell_card(name=cell[:80], cast=cell) for cell, _ in examples]
    pool = pool_from(json.dumps([*cards, minion_card(name="Sewer Rat", tags="Rat")]))
    assert len(examples) > 10
    assert [pool.text(cell[:80]) for cell, _ in examples] == [text for _, text in examples]
