"""Cells of the whole grammar: what they read as, how they are written, and how they are refused."""

import csv
import io

import pytest

from ninelives_env import load_cards
from ninelives_env.cards.notation_writer import ability_text, steps_text
from ninelives_env.cards.writer import pool_as_csv

CUB = {"name": "Cub", "type": "minion", "cost": 1, "attack": 1, "health": 1, "tags": "Wolf"}


@pytest.fixture
def load(tmp_path):
    def pool_with(*others, **cells):
        is_minion = cells.keys() & {"purrcry", "aura", "triggers", "keywords"}
        card = CUB | {"tags": ""} if is_minion else {"type": "spell", "cost": 1}
        rows = [card | {"name": "Tom"} | cells, CUB, *(CUB | other for other in others)]
        text = io.StringIO()
        table = csv.DictWriter(text, list(CUB | cells))
        table.writeheader()
        table.writerows(rows)
        (tmp_path / "mine.csv").write_text(text.getvalue(), "utf-8")
        return load_cards(tmp_path / "mine.csv", builtin=False)

    return pool_with


# As typed, as written back, and as rules text.
CASTS = """
damage 3 to 2 random enemy minions
=
Deal 3 damage to 2 random enemy minions.

Deal 3 damage to a minion. If it dies, draw a card.
damage 3 to chosen_minion; draw 1 if it is dead
Deal 3 damage to a minion; if it is gone, draw 1.

Silence a friendly minion and give it +0/+2 this turn
silence chosen_friend; buff +0/+2 to it until end_of_turn
Silence a friendly minion; give it +0/+2 until end of turn.

Draw two cards, then discard a random card
draw 2; discard random card in my hand
Draw 2; discard a random card in your hand.

Choose One - Restore 4 health to your hero; or gain 3 armor
choose_one (heal 4 to my_owner) or (gain_armour 3)
Choose one: heal your owner for 4; or gain 3 armour.

buff other friendly wolves +1/+0
buff +1/+0 to all other friendly Wolf minions
Give all other friendly Wolf minions +1/+0.

damage (attack of chosen_friend) to second chosen enemy minion
=
Choose a friendly minion and a second enemy minion; deal X damage to the second target \
(X is the attack of the first target).

if chosen is friendly Wolf (draw) else (destroy chosen_minion); gain_purr
draw if chosen is friendly Wolf else destroy chosen_minion; gain_purr
Choose a minion; if the target is a friendly Wolf, draw 1; otherwise destroy the target. \
Then gain 1 purr this turn.

set attack of all minions to 1; remove Divine Shield from them
set_attack 1 to all_minions; remove shield from it
Set the attack of all minions to 1; take Shield from them.

boost spell_damage 2 until end of turn
boost spell_damage 2 until end_of_turn
You have Spell Damage +2 until end of turn.

Your next spell this turn costs 2 less
change_cost -2 to all spells in my hand until next_use_this_turn
The next spell you play this turn costs 2 less.

change_cost -1 to traps or spells in my hand
change_cost -1 to all spells or traps in my hand
Spells or traps in your hand cost 1 less.

damage random 1 to 3 to strongest enemy minion if lives <= 12
damage (random 1 to 3) to strongest enemy minion if lives <= 12
If you have 12 or fewer lives, deal X damage to the enemy minion with the highest attack \
(X is a random number from 1 to 3).

draw (count of friends with cost <= (3) + 1)
draw ((count of friendly minions with cost <= 3) + 1)
Draw X (X is the number of friendly minions with cost 3 or less plus 1).

summon three Cubs; summon one of Kitten or cub
summon 3 Cub; summon random Cub or Kitten
Summon 3 Cub; summon one of Cub or Kitten at random.

summon copy of all friendly minions that died this turn
=
Summon a copy of each of the friendly minions that died this turn.

grant all_friends (farewell: create random Wolf)
=
Give your minions "Farewell Gift: add a random Wolf to your hand".

grant my_owner (when enemy spell is cast: cancel) until next_use
=
The next time the enemy casts a spell, cancel the spell.

silence chosen minion with Deathrattle or aura
silence chosen minion with aura or farewell
Silence a minion with an aura or a Farewell Gift.

deal 3 damage randomly split among all enemy characters
split 3 among all enemy characters
Deal 3 damage split at random among all enemy characters.

strike chosen_enemy with random minion
strike chosen_enemy from random_minion
Have a random minion strike an enemy minion.
"""


@pytest.mark.parametrize("case", CASTS.strip().split("\n\n"), ids=lambda case: case[:40])
def test_a_cell_is_written_back_and_put_in_english(load, case):
    typed, written, text = case.split("\n")
    pool = load(cast=typed)
    assert steps_text(pool["Tom"].cast) == (typed if written == "=" else written)
    assert pool.text("Tom") == text
    assert load(cast=steps_text(pool["Tom"].cast)) == pool


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        (
            "Whenever you cast a spell, gain +1/+1",
            "when friendly spell is cast: buff +1/+1 to self",
        ),
        ("At the end of your turn, summon a Cub.", "when my turn ends: summon Cub"),
        ("when enemy minion is summoned: sleep it", "when enemy minion is summoned: sleep that"),
        (
            "when self kills: draw; draw 2\nwhen Wolf dies: draw",
            "when self kills: draw; draw 2; when any Wolf dies: draw",
        ),
    ],
)
def test_triggers_as_people_type_them(load, typed, written):
    assert "; ".join(map(ability_text, load(triggers=typed)["Tom"].triggers)) == written


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("destroy all damaged enemy Wolves", "DESTROY ALL ENEMY wolf DAMAGED MINIONS"),
        ("create random Cub or Kitten", "create one of kitten or Cubs"),
        ("draw (1 + friends - hand)", "draw (friends - hand + 1)"),
        ("draw if combo and no Wolf", "draw if not any wolves and combo"),
        ("destroy all minions with rush with cost < 3", "destroy minions with cost < 3 and rush"),
        ("heal 1 to my owner of my class", "heal 1 to friendly owners of my class"),
        ("damage 2 to chosen_enemy", "Deal 2 damage to an enemy minion."),
    ],
)
def test_the_hash_does_not_depend_on_how_a_phrase_is_typed(load, one, other):
    assert load(cast=one) == load(cast=other) != load(cast="draw")


def test_other_games_words_are_taken_where_they_mean_one_thing(load):
    theirs = load(keywords="Windfury, Divine Shield", Battlecry="freeze opposite")
    assert theirs == load(keywords="shield, double strike", purrcry="sleep opposite")


@pytest.mark.parametrize(
    "name",
    [
        *("random cat", "Copy of Tom", "an owl", "Cut and Copy", "Gift for enemy owner"),
        *("the three cats", "Mr. Draw", "Somebody Else", "(3) Cat", "Turn into Frog", "Windfury"),
    ],
)
def test_a_cards_name_wins_over_a_phrase(load, name):
    pool = load({"name": name}, cast=f"summon {name} if lit; transform to opposite into {name}")
    assert [step.card for step in pool["Tom"].cast] == [name, name]


def test_a_phrase_that_spells_a_name_or_a_tag_that_spells_a_word_is_written_apart(load, tmp_path):
    others = {"name": "Random Wolf"}, {"name": "Moth", "tags": "moon, Hero, Lives"}
    pool = load(*others, cast='summon from random Wolf; sleep all "moon" moon; draw if "Lives"')
    assert pool["Tom"].cast[0].origin
    assert len(pool["Tom"].cast[1].selector.filters) == 2
    (tmp_path / "out.csv").write_text(pool_as_csv(pool), "utf-8")
    assert load_cards(tmp_path / "out.csv", builtin=False) == pool


@pytest.mark.parametrize(
    ("column", "cell", "message"),
    [
        ("cast", "damage 2 to enemy minion", "step 1: to: say which, with a word such as 'chosen'"),
        ("cast", "destroy all Wolfs; sleep all Wlf minions", "step 2: to: .*nearest is 'Wolf'"),
        ("cast", "draw if combo else (draw; damge 2)", "step 1, else, step 2: do: .*'damage'"),
        ("cast", "choose one: (draw) or (drow)", "step 1, option 2, step 1: do: .*'draw'"),
        ("cast", "destroy 0 random minions", "step 1: to: a selector picks from 1"),
        ("cast", "draw (random 3 to 1)", "step 1: amount: a random number goes from low"),
        ("cast", "move_light to lane of chosen", "step 1: to: .* such as 'pick chosen_enemy'"),
        ("cast", "if combo (draw) draw", "step 1: put ';' before 'draw'"),
        ("cast", "repeat 3 draw", "step 1: put its steps in brackets"),
        ("cast", "give taunt to all_friends", "step 1: keyword: .*guards its own lane"),
        ("cast", "strike chosen_enemy from my_hand", "step 1: from: only a minion on the board"),
        ("triggers", "when self strikes draw", "trigger 1: put ':' between"),
        ("triggers", "when self sneezes: draw", "trigger 1: when: expected what happens"),
    ],
)
def test_a_fault_is_told_by_row_field_and_step(load, column, cell, message):
    with pytest.raises(ValueError, match=rf"row 2 \('Tom'\): {column}, {message}"):
        load(**{column: cell})


def test_a_fault_inside_a_step_is_told_once(load):
    with pytest.raises(ValueError, match="drow") as refusal:
        load(cast="choose one: (draw) or (drow); repeat 2 (sleep)")
    assert len(str(refusal.value).splitlines()) == 2
