"""The HTTP service, called in this process."""

import asyncio
import copy
import json
import random
import shutil
from collections import Counter
from itertools import chain

import jsonschema
import pytest
from fastapi.testclient import TestClient

from commands import ROOT
from ninelives_agents import load_bot
from ninelives_agents.apps.serving.advisers import Advisers, SearchLimits
from ninelives_agents.apps.serving.app import create_app
from ninelives_agents.apps.serving.batching import Batcher, evaluate_all
from ninelives_agents.apps.serving.body import MAX_BYTES
from ninelives_agents.apps.serving.decision import Decision
from ninelives_agents.apps.serving.errors import Refusal
from ninelives_env import load_cards, observe_view
from ninelives_env.positions.schema import Position
from random_play import random_pool
from recorded_views import BAD_VIEWS, damaged, minimal, movers_views, small_view
from support import RULE_CARDS, rule_cards_with
from wider_cards import GENRE, ODD, WIDER, moments

pytestmark = pytest.mark.filterwarnings("ignore:.*trained on other cards")
SITE = "https://game.example"


@pytest.fixture(scope="module")
def tiers(tmp_path_factory):
    """One policy as two tiers: `sample`, rated 0, and `best`, rated 100."""
    folder, rated = tmp_path_factory.mktemp("tiers"), []
    for play, elo in (("sample", 0), ("best", 100)):
        path = shutil.copytree(ROOT / "checkpoints/default", folder / play) / "manifest.json"
        manifest = json.loads(path.read_text()) | {"play": play, "takes_winning_blow": not elo}
        path.write_text(json.dumps(manifest))
        tier = {"name": play, "elo": elo, "interval": [elo, elo], "sha256": manifest["sha256"]}
        unread = dict.fromkeys(("weakness", "model_bytes", "milliseconds_a_move"), 0)
        rated.append(tier | unread | {"play": play, "conduct": {}})
    listing = {key: manifest[key] for key in ("game", "env_version", "cards_hash", "versions")}
    listing |= {"format": 1, "anchor": "greedy", "training": {}, "making": {}, "matches": []}
    (folder / "tiers.json").write_text(json.dumps(listing | {"tiers": rated}))
    return folder


@pytest.fixture(scope="module")
def advisers(tiers):
    sources = {"best": f"{tiers}/best", "sample": f"{tiers}/sample", "dial": str(tiers)}
    with Advisers(sources | {"fixed": f"{tiers}@rating=0"}, load_cards(), SearchLimits()) as ready:
        yield ready


@pytest.fixture(scope="module")
def client(advisers):
    with TestClient(create_app(advisers, ["bots.example"], [SITE]), "http://localhost") as client:
        yield client


@pytest.fixture(scope="module")
def views():
    return movers_views(range(3))


def ask(client, view, bot="best", **keys):
    return client.post("/move", content=json.dumps({"bot": bot, "view": view, **keys}))


def refusal(response):
    problem = response.json()
    assert problem["detail"].startswith(f"{problem['field']}: ")
    return response.status_code, problem["field"]


def test_it_answers_as_the_bot_does_in_python(client, tiers, views):
    bot = load_bot(tiers / "best")
    for view in views[::3]:
        advice, seen = ask(client, view).json(), observe_view(view, encoding="compact")
        _, (value,) = bot.evaluate(seen["observation"][None], seen["action_mask"][None])
        assert advice["move"] == bot.move(view) == advice["alternatives"][0]["move"]
        assert advice["chance_of_winning"] == pytest.approx((value + 1) / 2)
        assert sorted(one["move"] for one in advice["alternatives"]) == sorted(view["legal_moves"])
        shares = [one["probability"] for one in advice["alternatives"]]
        assert shares == sorted(shares, reverse=True)
        assert sum(shares) == pytest.approx(1, abs=1e-4)


def test_decisions_that_arrive_together_share_a_call_and_get_their_own_answers(views, monkeypatch):
    async def together():
        return await asyncio.gather(*(batcher.evaluate(bot, one) for one in decisions))

    bot, batcher, sizes = load_bot("default"), Batcher(), []
    decisions = [Decision(Position.model_validate(view), bot.cards) for view in views[:30:3]]
    alone, evaluate = [evaluate_all(bot, [one])[0] for one in decisions], bot.evaluate
    monkeypatch.setattr(
        bot, "evaluate", lambda *rows: sizes.append(len(rows[0])) or evaluate(*rows)
    )
    for found, expected in zip(asyncio.run(together()), alone, strict=True):
        assert [*found[0], found[1]] == pytest.approx([*expected[0], expected[1]], abs=1e-4)
    assert sizes == [len(decisions)]


def test_a_sampling_bot_draws_by_its_probabilities_and_a_seed_repeats_the_draw(client, views):
    def best_share(view):
        return ask(client, view, "sample").json()["alternatives"][0]["probability"]

    view = min(views[:60], key=lambda view: abs(best_share(view) - 0.5))
    answers = [ask(client, view, "sample", seed=seed).json() for seed in range(100)]
    counts, best = Counter(answer["move"] for answer in answers), answers[0]["alternatives"][0]
    assert counts[best["move"]] / 100 == pytest.approx(best["probability"], abs=0.2)
    assert [ask(client, view, "sample", seed=seed).json() for seed in range(10)] == answers[:10]


def test_the_dial_shares_moves_between_tiers_by_each_requests_rating(client):
    def by_the_weaker(bot, **keys):
        """Only `sample` is held to the winning blow."""
        advice = ask(client, small_view(theirs={"lives": 1}), bot, **keys).json()
        return advice["alternatives"][1]["probability"] == 0

    assert client.get("/bots").json()["ratings"]["dial"] == [0, 100]
    assert not by_the_weaker("fixed", rating=100)
    assert by_the_weaker("fixed")
    assert 5 <= sum(by_the_weaker("dial", rating=75, seed=seed) for seed in range(60)) <= 25


@pytest.mark.parametrize("pool_seed", [None, 1, 2])
def test_every_view_of_a_real_game_passes_with_or_without_the_optional_keys(pool_seed):
    pool = load_cards() if pool_seed is None else random_pool(pool_seed)
    for view in movers_views(range(5), pool):
        whole = Decision(Position.model_validate(view), pool)
        assert json.loads(json.dumps(whole.view())) == view
        guessed = Decision(Position.model_validate(minimal(view)), pool).view()
        for key in ("legal_moves", "phase", "first"):
            assert guessed[key] == view[key]
        assert bool(guessed["choice"]) == bool(view["choice"])


def test_a_bot_in_python_also_works_out_the_opening(client, tiers, views):
    bot = load_bot(tiers / "best")
    for view in (view for view in views if view["turn"] == 0):
        assert bot.move(minimal(view)) == ask(client, minimal(view)).json()["move"]


def test_a_usable_mirror_needs_no_last_spell(client):
    view = small_view({"items": ["Little Mirror"]}, legal_moves=["item 0"])
    assert ask(client, view).json()["move"] == "item 0"


def test_a_discount_is_worked_out_only_if_it_is_left_out_and_a_card_could_have_given_it():
    def cost_change(entry, pool):
        view = small_view({"purr": 0, "hand": [entry]}, legal_moves=["play 0 my1"])
        decision = Decision(Position.model_validate(view), pool)
        return decision.view()["players"][0]["hand"][0]["cost_change"]

    sale = "{name: Sale, type: spell, cost: 0, cast: [{do: change_cost, amount: -2, to: my_hand}]}"
    with_sale = rule_cards_with(f"cards: [{sale}]")
    assert cost_change("Ghost", with_sale) == -2
    with pytest.raises(Refusal, match="costs more purr"):
        cost_change({"card": "Ghost", "cost_change": 0}, with_sale)
    with pytest.raises(Refusal, match="costs more purr"):
        cost_change("Ghost", RULE_CARDS)


def test_legal_moves_may_be_left_out_or_narrowed(client):
    alternatives = ask(client, small_view(legal_moves=None)).json()["alternatives"]
    assert {one["move"] for one in alternatives} == set(small_view()["legal_moves"])
    assert ask(client, small_view(legal_moves=["Power  ME"])).json()["move"] == "power me"


@pytest.mark.parametrize(
    ("field", "view"),
    [
        *BAD_VIEWS,
        ("view.turn", small_view(turn=101)),
        ("view.random_state", small_view(random_state="0" * 16)),
        ("view.players[0].parts[0]", small_view({"parts": [[1, 1]]})),
        ("view.legal_moves[0]", small_view({"purr": 1})),
        ("view.legal_moves[1]", small_view(legal_moves=["bell", "play 0"])),
        ("view.legal_moves[0]", small_view(legal_moves=["choose me"])),
        ("view.legal_moves[0]", small_view(legal_moves=["mulligan"])),
        ("view.players[0].hand[0]", small_view({"hand": ["\ud800"]})),
    ],
)
def test_a_bad_or_impossible_view_is_refused_by_its_field(client, field, view):
    assert refusal(ask(client, view)) == (422, field)


@pytest.mark.parametrize(
    ("field", "keys"),
    [
        ("bot", {"bot": "greedy"}),
        ("bot", {"bot": str(ROOT / "checkpoints/default")}),
        ("bot", {"bot": "serving_bots:Puppet"}),
        ("bot", {"bot": None}),
        ("seconds", {"seconds": 5.5}),
        ("seconds", {"seconds": 0}),
        ("rating", {"rating": 50}),
        ("rating", {"bot": "dial"}),
        ("rating", {"bot": "dial", "rating": 101}),
        ("seed", {"seed": -1}),
        ("body", {"cards": "patch.yaml"}),
    ],
)
def test_only_what_was_named_at_start_up_can_be_asked_for(client, field, keys):
    assert refusal(ask(client, small_view(), **keys)) == (422, field)


BAD_BODIES = {
    "empty": (400, b""),
    "cut short": (400, b'{"bot": "best", "view": {'),
    "not text": (400, b"\xff\xfe\xfd"),
    "not a number": (400, b'{"seconds": NaN}'),
    "endless number": (400, b"9" * 5000),
    "repeated key": (400, b'{"bot": "best", "bot": "best"}'),
    "repeated key beside a colon": (400, b'{"bot": "a:b", "view": {"seat": 0, "seat": 0}}'),
    "large": (413, b" " * (MAX_BYTES + 1)),
    "deep": (413, b"[" * 18 + b"]" * 18),
    "very deep": (413, b"[" * 100_000),
    "many values": (413, b"[" + b"0," * 3000 + b"0]"),
    "no object": (422, b"[]"),
}


@pytest.mark.parametrize("name", BAD_BODIES)
def test_a_bad_body_is_refused_whole_or_in_chunks(client, name):
    status, body = BAD_BODIES[name]
    for content in (body, iter([body[:5], body[5:]])):
        assert refusal(client.post("/move", content=content)) == (status, "body")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_saved_on_windows_reads_the_same(client, encoding):
    body = json.dumps({"bot": "best", "view": small_view()}, indent=4).replace("\n", "\r\n")
    answer = client.post("/move", content=body.encode(encoding)).json()
    assert answer == ask(client, small_view()).json()


def test_no_damage_to_a_view_gives_a_server_error(client, views):
    chooser, statuses = random.Random(0), Counter()
    for _ in range(400):
        view = copy.deepcopy(chooser.choice(views))
        view = chooser.choice([view, minimal(view), view | {"legal_moves": None}])
        response = ask(client, damaged(view, chooser), chooser.choice(["best", "sample"]))
        statuses[response.status_code] += 1
        assert response.is_success or refusal(response)[1].startswith("view"), response.text
    assert set(statuses) == {200, 422}
    assert min(statuses.values()) > 30


@pytest.mark.parametrize(
    ("headers", "field"),
    [
        ({"Host": "127.0.0.1:8000"}, None),
        ({"Host": "[::1]:8000"}, None),
        ({"Host": "Bots.Example:443"}, None),
        ({"Host": "localhost.other.example"}, "Host"),
        ({"Host": "[broken"}, "Host"),
        ({"Origin": "http://localhost"}, None),
        ({"Origin": SITE}, None),
        ({"Origin": "https://other.example"}, "Origin"),
        ({"Origin": "null"}, "Origin"),
    ],
)
def test_only_known_hosts_and_origins_are_served(client, headers, field):
    response = client.post("/move", json={"bot": "best", "view": small_view()}, headers=headers)
    assert refusal(response) == (403, field) if field else response.is_success


def test_an_allowed_site_passes_the_browsers_preflight(client):
    headers = {"Origin": SITE, "Access-Control-Request-Method": "POST"}
    response = client.options(
        "/move", headers=headers | {"Access-Control-Request-Headers": "content-type"}
    )
    assert (response.status_code, response.headers["access-control-allow-origin"]) == (200, SITE)


def test_the_api_page_describes_what_is_taken_and_given(client, views):
    def check(data, name):
        jsonschema.validate(data, {"$ref": f"#/components/schemas/{name}", **document})

    assert "/openapi.json" in client.get("/").text
    document = client.get("/openapi.json").json()
    example = document["paths"]["/move"]["post"]["requestBody"]["content"]["application/json"]
    check(example["example"], "Question")
    check({"bot": "best", "view": views[30]}, "Question")
    check(client.post("/move", json=example["example"]).json(), "Advice")
    check(ask(client, None).json(), "Problem")
    with pytest.raises(jsonschema.ValidationError):
        check({"bot": "best", "view": small_view(light=5)}, "Question")
    assert client.get("/bots").json()["bots"] == ["best", "sample", "dial", "fixed"]


@pytest.mark.parametrize("pool", [WIDER, ODD, GENRE], ids=["wider", "odd", "genre"])
def test_a_shipped_policy_plays_the_whole_grammar_as_in_python(pool):
    bot, answers = load_bot("hard", cards=pool), set()
    with (
        Advisers({"hard": "hard"}, pool, SearchLimits()) as advisers,
        TestClient(create_app(advisers), "http://localhost") as client,
    ):
        for count, (game, _) in enumerate(chain(*(moments(pool, seed) for seed in range(5)))):
            view = game.view(game.to_move)
            if view["choice"] or count % 12 == 0:
                move = ask(client, view, "hard").json()["move"]
                assert move == bot.move(view)
                answers.add((move.split()[0], "options" in view))
                assert Decision(Position.model_validate(view), pool).view() == view
    assert {("dig", True), ("play", False)} <= answers
