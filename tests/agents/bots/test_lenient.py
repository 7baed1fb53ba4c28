"""`strict=False`, in `load_bot` and in the service."""

import copy
import json
import random
import re
from functools import cache

import pytest
from fastapi.testclient import TestClient

from commands import ROOT
from ninelives_agents import load_bot
from ninelives_agents.apps.commands.serve import parse_arguments
from ninelives_agents.apps.serving.advisers import Advisers, SearchLimits
from ninelives_agents.apps.serving.app import create_app
from ninelives_agents.bots.registry import bot_names
from ninelives_env import load_cards, observe_view, read_leniently
from ninelives_env.lenient.inline_cards import MAX_INLINE_CARDS, MAX_INLINE_LENGTH
from ninelives_env.lenient.notes import MAX_NOTES
from recorded_views import BAD_VIEWS, damaged, minimal, movers_views, small_view
from support import genre_pool
from wider_cards import ODD

pytestmark = pytest.mark.filterwarnings("ignore:.*trained on other cards")
CASES = {c["name"]: c for c in json.loads((ROOT / "tests/fixtures/lenient_views.json").read_text())}
POOL = load_cards()
IMP = {"name": "Imp", "type": "minion", "cost": 1, "attack": 3, "health": 4}
SPELL = {"name": "Hex", "type": "spell", "cost": 0}


@cache
def lenient(name):
    return load_bot(name, strict=False)


def places(notes):
    return sorted([note["kind"], note["field"]] for note in notes)


def details(reading):
    return [f"{note.field}: {note.detail}" for note in reading.not_understood]


class Fussy:
    def __init__(self, seed, cards, strict=True):
        self.strict = strict

    def move(self, view):
        return "bell"


class Counting:
    def __init__(self, seed, cards):
        self.cards = cards

    def new_game(self):
        self.moves = 0

    def move(self, view):
        self.moves += 1
        return view["legal_moves"][-self.moves]


@pytest.fixture(scope="module")
def advisers():
    with Advisers({"hard": "hard", "scripted": "scripted"}, POOL, SearchLimits()) as ready:
        yield ready


@pytest.fixture(scope="module")
def client(advisers):
    with TestClient(create_app(advisers), "http://localhost") as client:
        yield client


def ask(client, view, bot="hard", **keys):
    return client.post("/move", content=json.dumps({"bot": bot, "view": view, **keys}))


@pytest.mark.parametrize("bot", ["hard", "scripted"])
@pytest.mark.parametrize("name", CASES)
def test_the_shared_cases(client, name, bot):
    case, before = CASES[name], copy.deepcopy(CASES[name]["view"])
    assert lenient(bot).move(case["view"]) in case["moves"]
    assert places(lenient(bot).not_understood) == sorted(case["not_understood"])
    assert case["view"] == before
    advice = ask(client, case["view"], bot, strict=False).json()
    assert advice["move"] in case["moves"]
    assert {one["move"] for one in advice["alternatives"]} <= {*case["view"]["legal_moves"]}
    assert advice["not_understood"] == lenient(bot).not_understood


@pytest.mark.parametrize("name", [*bot_names(), "dial@rating=100"])
def test_every_bot_can_be_lenient(name):
    view, bot = CASES["a spell is defined inline"]["view"], load_bot(f"{name}@strict=false")
    assert bot.move(view) in view["legal_moves"]
    assert bot.rank(view)[0][0] in view["legal_moves"]
    note = {"kind": "card", "field": "players[1].lanes[1]", "name": "Ogre"}
    assert bot.not_understood == [note | {"detail": "unknown card 'Ogre'"}]


@pytest.mark.parametrize("pool", [POOL, genre_pool(), ODD], ids=["built-in", "genre", "odd"])
def test_a_view_that_is_understood_reads_as_it_does_strictly(pool):
    for view in movers_views([0], pool):
        reading = read_leniently(view, pool)
        assert (reading.not_understood, reading.pool) == ([], pool)
        assert list(reading.callers_moves.items()) == [(m, m) for m in view["legal_moves"]]
        ours, theirs = (observe_view(one, pool, "compact", 2) for one in (reading.view, view))
        assert ours["observation"].tolist() == theirs["observation"].tolist()


@pytest.mark.parametrize("their_pool", [genre_pool(), ODD], ids=["genre", "odd"])
def test_a_game_of_other_cards_altogether_always_gets_its_move(their_pool):
    bot, chosen = lenient("hard"), []
    for view in movers_views(range(2), their_pool):
        chosen.append(bot.move(view))
        assert chosen[-1] in view["legal_moves"]
        assert "card" in {note["kind"] for note in bot.not_understood}
        is_open = "bell" in view["legal_moves"]
        assert not (is_open and "view" in {note["kind"] for note in bot.not_understood})
    assert sum(bool(re.fullmatch(r"play \d my\d", move)) for move in chosen) > 10


def test_no_damage_to_a_view_costs_the_move(client):
    chooser = random.Random(0)
    views = [*movers_views([1]), *movers_views([1], ODD), *(c["view"] for c in CASES.values())]
    for view in chooser.choices(views, k=400):
        moves = view["legal_moves"]
        view = damaged(copy.deepcopy(view), chooser) | {"legal_moves": moves}
        assert lenient("greedy").move(view) in moves
        assert ask(client, view, strict=False).json()["move"] in moves


@pytest.mark.parametrize(("field", "view"), BAD_VIEWS)
def test_what_is_refused_strictly_is_noted(client, field, view):
    answer = ask(client, view, strict=False).json()
    if isinstance(view, dict) and view["legal_moves"]:
        assert answer["move"] in view["legal_moves"]
        assert answer["not_understood"]
    else:
        assert answer["field"] == field


def test_an_unknown_minion_keeps_the_numbers_and_keywords_that_are_known():
    ogre = {"card": "Ogre", "attack": 7, "health": 1, "keywords": ["claws", "flying"]}
    view = small_view({"hand": ["Imp"]}, {"lanes": [None, ogre]}, hand_costs=[9])
    ours = read_leniently(view, POOL).view
    minion = ours["players"][1]["lanes"][1]
    assert (minion["attack"], minion["health"], minion["full_health"]) == (7, 1, 1)
    assert (minion["keywords"], POOL.text(minion["card"])) == (["claws"], "")
    card = ours["players"][0]["hand"][0]
    assert POOL[card["card"]].cost + card["cost_change"] == 9


def test_without_legal_moves_ours_are_given_in_the_callers_places():
    view = small_view({"items": ["Wand", "Candle"], "purr": 0}, legal_moves=None)
    assert read_leniently(view, POOL).callers_moves == {"item 0": "item 1", "bell": "bell"}


def test_a_choice_that_is_left_out_is_worked_out():
    views = [minimal(view) for view in movers_views(range(3)) if view["choice"]]
    assert views
    for view in views:
        assert read_leniently(view, POOL).not_understood == []


def test_inline_cards_replace_and_add_cards_powers_and_items():
    power = SPELL | {"type": "power", "class": "moon", "cast": "summon Imp"}
    item = {"name": "Wand", "type": "item", "cast": "draw 1"}
    cards = [IMP, IMP | {"name": "ghost"}, power, item]
    moves = ["item 0", "item 1", "power", "bell"]
    mine = {"items": ["Wand", "Little Mirror"], "last_spell": "Hiss"}
    reading = read_leniently(small_view(mine, cards=cards, legal_moves=moves), POOL)
    assert (details(reading), reading.view["legal_moves"]) == ([], moves)
    assert (reading.pool["Ghost"].attack, reading.pool["Ghost"].token) == (3, True)
    assert read_leniently(small_view(mine, cards=cards), POOL).pool is reading.pool


@pytest.mark.parametrize(
    ("cards", "said", "has_imp"),
    [
        ({"Imp": IMP}, "cards: expected a list", False),
        ([7], r"cards\[0\]: expected `field: value` pairs", False),
        ([IMP | {"purrcry": "summon Nobody"}], "it names 'Nobody', which is not defined", True),
        ([IMP | {"purrcry": "summon Hiss"}], "it names 'Hiss'", True),
        ([IMP | {"purrcry": "juggle 3"}], r"cards\[0\]: purrcry", True),
        (
            [IMP, SPELL | {"name": "Kitten"}],
            r"cards\[1\]: type: ours of that name is a minion",
            True,
        ),
        ([IMP | {"tags": "x" * MAX_INLINE_LENGTH}], "longer than the limit of 2,000", False),
        ([*[SPELL] * MAX_INLINE_CARDS, IMP], "cards: only the first 32 are read", False),
    ],
)
def test_a_faulty_inline_card_is_noted(cards, said, has_imp):
    reading = read_leniently(small_view(cards=cards), POOL)
    assert re.search(said, details(reading)[0])
    assert ("Imp" in reading.pool, reading.pool["Kitten"].attack) == (has_imp, 1)
    assert reading.view["legal_moves"] == small_view()["legal_moves"]


def test_an_inline_card_may_look_for_a_tag_that_no_card_of_ours_has():
    hex_ = SPELL | {"cast": "destroy all enemy Dragons"}
    view = small_view({"hand": ["Hex"]}, cards=[hex_], legal_moves=["play 0"])
    assert (lenient("scripted").move(view), lenient("scripted").not_understood) == ("play 0", [])


def test_the_notes_are_limited_and_safe_to_print(client):
    moves = ["\x1b[2J\ud800" + "x" * 500, *(f"wait {n}" for n in range(300))]
    advice = ask(client, small_view(legal_moves=moves), strict=False).json()
    assert (advice["move"], len(advice["not_understood"])) == (moves[0], MAX_NOTES)
    assert advice["not_understood"][0]["name"] == "?[2J?" + "x" * 75
    assert advice["not_understood"][-1]["kind"] == "view"


def test_it_is_still_the_bot_within():
    dial = load_bot("dial", rating=100, strict=False)
    dial.rating = dial.highest
    assert (dial.rating, dial.share) == (dial.highest, 1)
    bot, view = load_bot(f"{__name__}:Counting", strict=False), small_view(cards=[IMP])
    for _ in range(2):
        bot.new_game()
        assert [bot.move(view), bot.move(view)] == ["bell", "power them"]
    assert copy.deepcopy(bot).move(view) == "power me"


def test_strict_is_the_default_and_is_checked(client, advisers):
    view = small_view({"hand": ["Imp"]})
    for bot in (load_bot("random"), load_bot("random", strict=True)):
        with pytest.raises(ValueError, match="unknown card 'Imp'"):
            bot.move(view)
    with pytest.raises(ValueError, match="strict: expected true or false, not 'maybe'"):
        load_bot("random@strict=maybe")
    with pytest.raises(ValueError, match="strict: 9Tales has no lenient reading"):
        load_bot("random", game="ninetales", strict=False)
    assert load_bot(f"{__name__}:Fussy", strict=False).strict is False

    assert ask(client, view).status_code == 422
    assert ask(client, view, strict="no").json()["field"] == "strict"
    assert "not_understood" not in ask(client, small_view()).json()
    assert parse_arguments(["--bots", "hard", "strict=false"]).strict == "false"
    with TestClient(create_app(advisers, strict=False), "http://localhost") as easy:
        assert ask(easy, view).json()["not_understood"][0]["name"] == "Imp"
        assert ask(easy, view, strict=True).status_code == 422
    with pytest.raises(ValueError, match="give `strict` to the service"):
        Advisers({"hard": "hard@strict=false"}, POOL, SearchLimits())
