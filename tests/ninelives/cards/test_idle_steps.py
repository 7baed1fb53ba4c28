"""`cards check` warns of what is allowed and yet can never do anything."""

import re

import pytest

from commands import ROOT
from ninelives_env.cards.loader import Loader
from support import GENRE_CARDS

SPELL, MINION, TRAP = "type: spell", "type: minion, attack: 1, health: 1", "type: trap"


def notes_on(tmp_path, card):
    others = (
        f"{{name: Cub, cost: 1, tags: Wolf, {MINION}}}, {{name: Zap, cost: 1, tags: Fire, {SPELL}}}"
    )
    (tmp_path / "a.yaml").write_text(f"[{{name: Tom, cost: 1, {card}}}, {others}]")
    return Loader.load_with_notes([tmp_path / "a.yaml"], False, 20)[1]


@pytest.mark.parametrize(
    ("kind", "field", "cell", "reason"),
    [
        (SPELL, "cast", "damage 3 to opposite", r"\[0\].to: .*a spell stands in no lane"),
        (SPELL, "cast", "damage own_attack to chosen_any", r"\[0\].amount: .*no attack of its own"),
        (SPELL, "cast", "draw; draw if lit", r"\[1\].if: .*whether it stands in the light"),
        (SPELL, "cast", "summon Cub to this_lane", "speaks of its lane"),
        (SPELL, "cast", "heal 2 to self", "'self' is the spell"),
        (SPELL, "cast", "copy chosen_minion into self", "no minion of its own"),
        (SPELL, "cast", "sleep it", "no earlier step"),
        (SPELL, "cast", "buff +0/+0 to all_friends", "it is 0"),
        (SPELL, "cast", "draw if chance 0", "the chance is 0"),
        (SPELL, "cast", "draw if 1 > 2", "never holds"),
        (SPELL, "cast", "give claws to my_owner", "an owner has no use for 'claws'"),
        (SPELL, "cast", "steal chosen_friend", "on that side already"),
        (SPELL, "cast", "buff +1/+1 to spells in my hand", "only a minion gains"),
        (SPELL, "cast", "summon random spell", "only a minion can stand"),
        (SPELL, "cast", "destroy all Fire minions", "no card of the pool is 'any Fire'"),
        (SPELL, "cast", "create random Wolf with cost 7", "no card of the pool"),
        (SPELL, "cast", "sleep all minions with attack > 3 and attack < 4", "nothing can be"),
        (SPELL, "cast", "fetch random damaged minion in my deck", "nothing can be"),
        (SPELL, "cast", "grant my_owner (when my turn ends: sleep self)", "'self' is the owner"),
        (SPELL, "keywords", "lifesteal", "needs a step that deals damage"),
        (SPELL, "needs", "lit", "a card in hand stands in no lane"),
        (MINION, "farewell", "buff +1/+1 to self", "has left before a Farewell Gift"),
        (MINION, "triggers", "when friendly minion dies: heal 1 to that", "cannot act on"),
        (MINION, "triggers", "when minion is summoned: sleep victim", "has no victim"),
        (MINION, "triggers", "when self kills: draw that_much", "come with an amount"),
        (MINION, "triggers", "when self is drawn: draw", "listens only from the board"),
        (MINION, "triggers", "when enemy spell dies: draw", "only a minion dies"),
        (f"{TRAP}, fire: draw", "when", "my turn ends", "only on the enemy's turn"),
        (f"{TRAP}, when: bell", "fire", "destroy that_minion", "cannot act on"),
    ],
)
def test_an_idle_part_is_noted_with_its_place(tmp_path, kind, field, cell, reason):
    (note,) = notes_on(tmp_path, f'{kind}, {field}: "{cell}"')
    assert re.search(rf"card 1 \('Tom'\): {field}\S* has no effect here", note)
    assert re.search(reason, note)


@pytest.mark.parametrize(
    "card",
    [
        f"{MINION}, farewell: 'damage own_attack to opposite if lit; create copy of self'",
        f"{SPELL}, cast: 'grant chosen_friend (when self strikes: buff +1/+0 to self if lit)'",
        f"{SPELL}, cast: 'set_attack 0 to all_minions; create random Fire; set_cost 0 to it'",
        f"{SPELL}, keywords: charge, cast: 'damage 0 to chosen_any'",
        f"{TRAP}, when: owner_hit, fire: 'destroy that_minion'",
    ],
)
def test_what_works_is_not_noted(tmp_path, card):
    assert notes_on(tmp_path, card) == []


@pytest.mark.parametrize("files", [[], [GENRE_CARDS], [ROOT / "benchmarks/unseen_cards.csv"]])
def test_the_shipped_pools_earn_no_note(files):
    assert Loader.load_with_notes(files, not files, 20)[1] == []


def test_a_tag_that_is_a_word_of_the_grammar_is_noted(tmp_path):
    (note,) = notes_on(tmp_path, f"{MINION}, tags: Hero, purrcry: 'heal 2 to all Wolves'")
    assert 'write "Hero" in quotes' in note
