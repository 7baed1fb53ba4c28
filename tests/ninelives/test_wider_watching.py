"""The log, the scenes and the renderings on the wider grammar, and under other settings."""

import copy

import pytest

from ninelives_env import load_campaign
from ninelives_env.cards.compiler import granting_steps
from ninelives_env.cards.text import keyword_name
from ninelives_env.engine.constants import SHOWN_MEMORY
from ninelives_env.engine.vocabulary import Keyword
from ninelives_env.rendering.picture import as_picture
from ninelives_env.rendering.text import as_text
from ninelives_env.watching.abilities import grant_face
from ninelives_env.watching.glossary import glossary_for
from ninelives_env.watching.prospects import prospects
from ninelives_env.watching.scene import Eye, scene_of
from playing import log, told
from support import minion, play, player
from wider_cards import GENRE, ODD, WIDER, moments, wide


@pytest.mark.parametrize(
    ("mine", "theirs", "moves", "lines"),
    [
        (
            {"hand": ["Fork"]},
            {},
            ["play 0", "dig 1"],
            ['You choose "Gain 4 armour".', "You gain 4 armour.", "You get Fork."],
        ),
        (
            {"hand": ["Fumble"]},
            {"hand": ["Adder"]},
            ["play 0"],
            ["Tom discards Adder from the hand."],
        ),
        (
            {"hand": ["Fumble"]},
            {"hand": ["Adder"], "shown": ["Filler"] * SHOWN_MEMORY},
            ["play 0"],
            ["Tom discards Adder from the hand."],
        ),
        ({"hand": ["Sweep"]}, {"traps": ["Pit"]}, ["play 0"], ["Tom discards Pit from the traps."]),
        (
            {"hand": ["Pinch"]},
            {"hand": ["Adder"]},
            ["play 0"],
            ["You get Adder.", "Tom loses a card from the hand."],
        ),
        (
            {"hand": ["Lure"]},
            {"lanes": ["Adder"]},
            ["play 0 their0"],
            ["Tom's Adder changes sides, to lane 1."],
        ),
        ({"hand": ["Seek"]}, {}, ["play 0"], ["You get Filler."]),
        (
            {"hand": ["Nurse", "Adder"]},
            {},
            ["play 0"],
            ["You hold Adder with +1/+1.", "You hold Adder with +1/+1, Lifesteal."],
        ),
        (
            {"hand": ["Will"], "lanes": ["Filler"]},
            {},
            ["play 0"],
            ['Your Filler gains "Farewell Gift: draw 1".'],
        ),
        (
            {"hand": ["Brace"], "lanes": ["Filler"]},
            {},
            ["play 0"],
            ["Your Filler is now 2/5.", "You gain Immune."],
        ),
    ],
)
def test_what_a_card_does_is_told(mine, theirs, moves, lines):
    assert log(told(wide(mine, theirs), *moves))[1:] == lines


@pytest.mark.parametrize(
    ("striker", "theirs", "lines"),
    [
        (
            "Filler",
            {"lanes": ["Adder"]},
            ["Filler hits Tom's Adder for 1.", "Tom's Adder loses Shield."],
        ),
        (
            "Filler",
            {"keywords": ["immune"]},
            ["Filler hits Tom for 1.", "Immune keeps Tom from harm."],
        ),
        ("Filler", {"armour": 3}, ["Filler hits Tom for 1.", "Tom loses 1 armour."]),
        ("Adder", {"lanes": ["Filler"]}, ["Adder hits Tom's Filler for 1.", "Tom's Filler falls."]),
        (
            "Twin Paw",
            {"lanes": [minion("Filler", health=1)]},
            [
                "Twin Paw hits Tom's Filler for 2.",
                "Tom's Filler falls.",
                "Tom loses 1 life.",
                "Twin Paw hits Tom for 2.",
            ],
        ),
    ],
)
def test_a_strike_is_told_with_what_it_really_did(striker, theirs, lines):
    steps = told(wide({"lanes": [striker]}, theirs), "bell")
    assert log([step for step in steps if step["kind"] == "strike"]) == lines


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"hand": ["Hunch", "Pit"]}, {"hand": ["Hunch", "Filler"]}),
        ({"hand": ["Nurse", "Adder"]}, {"hand": ["Nurse", "Fork"]}),
        ({"hand": ["Seek"], "deck": ["Adder"]}, {"hand": ["Seek"], "deck": ["Ward"]}),
        (
            {"hand": ["Will", {"card": "Snob", "known": True}, "Pit"]},
            {"hand": ["Will", {"card": "Snob", "known": True}, "Filler"]},
        ),
    ],
)
def test_the_enemys_secrets_change_nothing_that_is_told(one, other):
    assert told(wide(None, one, active=1), "play 0") == told(wide(None, other, active=1), "play 0")


@pytest.mark.parametrize("cards", [WIDER, ODD, GENRE], ids=["wider", "odd", "genre"])
def test_random_games_are_told_to_their_last_scene_and_drawn(cards):
    for count, (game, move) in enumerate(moments(cards, 2, turns=10)):
        after = copy.copy(game)
        steps = told(after, move)
        assert steps[-1]["scene"] == scene_of(after, Eye(0))
        assert (
            scene_of(game, Eye(0))["me"]["lanes"] == scene_of(game, Eye(1, True))["them"]["lanes"]
        )
        assert move in [one["move"] for one in prospects(game, game.to_move)["moves"]]
        view = game.view(game.to_move)
        assert as_text(view, cards).count("-+") == cards.settings.lanes
        if count % 20 == 0 or "options" in view:
            assert as_picture(view, cards).any()


def test_every_grant_of_the_genre_pool_has_the_engines_number_and_a_text():
    rows = [GENRE.at(row) for row in range(1, len(GENRE.names))]
    table, texts = GENRE.table[0], []
    for name in GENRE:
        row = GENRE.row(name)
        steps = (
            granting_steps(rows, GENRE.settings, GENRE.row, row) if not GENRE[name].is_basic else []
        )
        granted = table["abilities"]["card"][table["cards"][row]["first_granted"] :]
        assert len(steps) == (granted == row).sum()
        written = [
            {"card": name, "ability": n, "attack": 2} for n, s in enumerate(steps) if s.ability
        ]
        texts += [grant_face(grant, GENRE)["text"] for grant in written]
    assert len(texts) > 5
    assert all(text[0] in "+-" or text[0].isupper() for text in texts)


def test_a_scene_has_armour_grants_buffs_and_the_powers_cost():
    mine = {"hand": ["Brace", "Bargain", "Nurse", "Adder"], "lanes": ["Tutor"], "armour": 2}
    me = scene_of(play(wide(mine), *["play 0"] * 3), Eye(0))["me"]
    assert (me["armour"], me["keywords"], me["power"]["cost"]) == (2, ["Immune"], 1)
    assert me["modifiers"] == ["Spell Damage +1", "Power Cost -1"]
    assert [(grant["from"], grant["text"], grant["note"]) for grant in me["grants"]] == [
        ("Brace", "Immune.", "Ends in 2 turns."),
        ("Bargain", "Aura: minions in your hand cost 1 less.", "Ends when it is used."),
    ]
    assert me["lanes"][0]["grants"][0]["text"] == "+1/+2."
    keys = ("attack", "health", "buff", "cost")
    assert [me["hand"][0][key] for key in keys] == [2, 4, "+1/+1, Lifesteal", 0]


def test_an_option_with_no_target_says_so():
    ahead = prospects(play(wide({"hand": ["Fork"]}), "play 0"), 0)
    assert [move["move"] for move in ahead["moves"]] == ["dig 1"]
    assert ahead["refusals"]["dig 0"] == "that option has no legal target"


def test_the_text_shows_the_later_state():
    mine = {"hand": ["Will", "Nurse", "Fork", "Filler"], "lanes": ["Filler", "Adder"], "armour": 2}
    text = as_text(play(wide(mine), *["play 0"] * 3).view(0), WIDER)
    for words in ("an option is due for Fork", "dig 1: Gain 4 armour.", "armour 2", "+Will"):
        assert words in text
    assert "poison, shield" in text
    assert "Filler (cost 1, 1/3, +1/+1, lifesteal)" in text


def test_the_glossary_has_every_keyword_and_follows_the_settings():
    words = glossary_for(ODD.settings)
    assert set(map(keyword_name, Keyword)) <= set(words)
    assert words["Purr"].endswith("up to 10.")


CAMPAIGN = """
title: Narrow
chapters:
  - title: One
    deck: yard
    encounters:
      - title: Boss
        bot: random
        first: them
        opponents: [{name: Tom, deck: moon}]
        you: {max_purr: 2}
        them: {max_purr: 2, lanes: [%s]}
"""


def test_a_head_start_counts_the_same_with_no_opening(tmp_path):
    (tmp_path / "campaign.yaml").write_text(CAMPAIGN % "Adder")
    game = load_campaign(tmp_path, ODD).encounters[0].game(0)
    assert (game.turn, player(game, 1)["purr"], player(game, 1)["lives"]) == (1, 3, 12)
    assert player(play(game, "bell"))["purr"] == 3


def test_a_head_start_beyond_the_lanes_is_refused(tmp_path):
    (tmp_path / "campaign.yaml").write_text(CAMPAIGN % "null, null, null, Adder")
    with pytest.raises(ValueError, match=r"lanes\[3\]: the pool's `lanes` is 3"):
        load_campaign(tmp_path, ODD)
