"""The HTTP service, playing 9Tales."""

import copy
import json
import random
from collections import Counter

import jsonschema
import pytest
from fastapi.testclient import TestClient

from ninelives_agents import load_bot
from ninelives_agents.apps.serving.advisers import Advisers, SearchLimits
from ninelives_agents.apps.serving.app import create_app
from ninelives_agents.apps.serving.decision import Decision
from ninelives_agents.apps.serving.errors import Refusal
from ninelives_agents.apps.serving.questions import read_question
from ninetales_env import Game, load_cards, observe_view
from ninetales_env.positions.schema import Position
from recorded_views import damaged, small_view

GAME, POOL = "ninetales", load_cards()
CREATURE = next(name for name, card in POOL.items() if card.attack and not card.token)
SPELL = next(name for name, card in POOL.items() if card.cast)


@pytest.fixture(scope="module")
def client():
    with (
        Advisers({"easy": "easy"}, POOL, SearchLimits(), GAME) as advisers,
        TestClient(create_app(advisers), "http://localhost") as client,
    ):
        yield client


@pytest.fixture(scope="module")
def views():
    views, chooser = [], random.Random(0)
    for seed in range(2):
        game = Game(seed=seed)
        while not game.over:
            views.append(game.view(game.to_move))
            game.play(chooser.choice(game.legal_moves()))
    return views


def ask(client, view, **keys):
    return client.post("/move", json={"bot": "easy", "view": view, **keys})


def view_with(mine=None, theirs=None, **keys):
    return {"seat": 0, "players": [mine or {}, theirs or {}]} | keys


def test_every_view_of_a_real_game_is_read_back_whole(views):
    for view in views:
        decision = Decision(Position.model_validate(view), POOL, GAME)
        assert json.loads(json.dumps(decision.view())) == view


def test_it_gives_the_policys_own_odds_and_chance_of_winning(client, views):
    bot = load_bot("easy", game=GAME)
    for view in views[::40]:
        advice, seen = ask(client, view).json(), observe_view(view, encoding="compact")
        (shares,), (value,) = bot.evaluate(seen["observation"][None], seen["action_mask"][None])
        odds = {one["move"]: one["probability"] for one in advice["alternatives"]}
        expected = dict(zip(view["legal_moves"], shares[seen["action_mask"] != 0], strict=True))
        assert odds == pytest.approx(expected, abs=1e-5)
        assert advice["chance_of_winning"] == pytest.approx(min(max((value + 1) / 2, 0), 1))


def test_a_secret_choice_is_drawn_afresh_for_each_request(client, views):
    def best_share(view):
        return ask(client, view).json()["alternatives"][0]["probability"]

    choices = [v for v in views if v["phase"] == "attackers" and len(v["legal_moves"]) > 2]
    view = min(choices[:20], key=best_share)
    assert best_share(view) < 0.7  # so 60 equal draws come once in a billion runs
    assert len({ask(client, view).json()["move"] for _ in range(60)}) > 1
    with (
        Advisers({"easy": "easy@temperature=0"}, POOL, SearchLimits(), GAME) as advisers,
        TestClient(create_app(advisers), "http://localhost") as cold,
    ):
        assert len({ask(cold, view).json()["move"] for _ in range(20)}) == 1


@pytest.mark.parametrize(
    ("field", "view"),
    [
        ("view.seat", view_with(seat=None)),
        ("view.seat", view_with(active=1)),
        ("view.seat", view_with(initiative=1)),
        ("view.game", view_with(game="chess")),
        ("view.turn", view_with(turn=POOL.settings.max_turns + 1)),
        ("view.phase", view_with(phase="over", result="draw")),
        ("view.random_state", view_with(random_state="0" * 16)),
        ("view.legal_moves[1]", view_with(legal_moves=["pass", "level"])),
        ("view.legal_moves[0]", view_with(legal_moves=["bell"])),
        ("view.players[0].health", view_with({"health": 0})),
        ("view.players[0].health", view_with({"health": 10_000})),
        ("view.players[0].hand[0]", view_with({"hand": ["Kitten"]})),
        ("view.players[1].hand[1]", view_with(theirs={"hand": [None, CREATURE]})),
        ("view.players[1].camp[0].card", view_with(theirs={"camp": [SPELL]})),
        ("view.players[1].camp[0].preparation", view_with(theirs={"camp": [{"preparation": 1}]})),
        ("view.players[1].choice", view_with(theirs={"choice": {"attackers": [0]}})),
        ("view.cascade[0].card", view_with(cascade=[{"card": CREATURE, "seat": 1}])),
    ],
)
def test_a_bad_or_impossible_view_is_refused_by_its_field(client, field, view):
    response = ask(client, view)
    assert (response.status_code, response.json()["field"]) == (422, field)


def test_a_view_of_the_other_game_is_refused_by_name(client, views):
    detail = "view: is a view of Nine Lives, and this service plays 9Tales"
    assert ask(client, small_view()).json()["detail"] == detail
    with pytest.raises(Refusal, match="of 9Tales, and this service plays Nine Lives"):
        read_question({"bot": "easy", "view": views[0]}, "ninelives")


def test_no_damage_to_a_view_gives_a_server_error(client, views):
    chooser, statuses = random.Random(0), Counter()
    for _ in range(200):
        view = damaged(copy.deepcopy(chooser.choice(views)), chooser)
        response = ask(client, chooser.choice([view, view | {"legal_moves": None}]))
        statuses[response.status_code] += 1
        assert response.is_success or response.json()["field"].startswith("view"), response.text
    assert set(statuses) == {200, 422}


def test_the_api_page_is_of_this_game(client, views):
    document = client.get("/openapi.json").json()
    schema = {"$ref": "#/components/schemas/Question", **document}
    body = document["paths"]["/move"]["post"]["requestBody"]["content"]["application/json"]
    assert (document["info"]["title"], client.get("/bots").json()["game"]) == ("9Tales bots", GAME)
    assert client.post("/move", json=body["example"]).is_success
    jsonschema.validate({"bot": "easy", "view": views[50]}, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"bot": "easy", "view": small_view()}, schema)
