"""The server behind `ninelives play`."""

import json
import shutil

import pytest

from commands import ROOT
from ninelives_agents.apps.ladder.ladder import Ladder
from ninelives_agents.apps.play import match as match_module
from play_client import Page
from playing import CAMPAIGN, FIXTURES, OTHER_CARDS, table, take_over

pytestmark = pytest.mark.filterwarnings(OTHER_CARDS)


@pytest.fixture
def page(tmp_path):
    return Page(tmp_path)


def test_a_match_survives_a_restart_and_gives_no_secret_away(page, tmp_path):
    terms = {"deck": "yard_gang", "their_deck": "moon_hunt", "first": "me", "seed": 1}
    key = page.call("matches", bot="random", **terms)["id"]
    page.play(key, "dig 0", "mulligan 0")
    state = page.call(f"matches/{key}")
    assert state == Page(tmp_path).call(f"matches/{key}")
    mine, theirs = page.yard.matches.get(key).game.position()["players"]
    hidden = {*theirs["deck"], *(card["card"] for card in theirs["hand"] if not card["known"])}
    hidden -= {*mine["deck"], *(card["card"] for card in mine["hand"])}
    sent = json.dumps([state, page.call(f"matches/{key}/hint")])
    assert hidden
    assert [word for word in (*hidden, "random_state", "seed") if word in sent] == []
    assert page.call("replays")["replays"] == []
    assert [entry["id"] for entry in page.call("menu")["matches"]] == [key]
    ended = page.call(f"matches/{key}/concede")
    assert page.call(f"replays/{ended['replay']}")["note"] == "conceded"
    assert page.call("menu")["matches"] == []


def test_a_move_that_is_illegal_or_stale_or_out_of_turn_changes_nothing(page):
    path = f"matches/{take_over(page.yard, table())}"
    assert "no such card" in page.call(f"{path}/move", 422, ply=0, move="play 3")["detail"]
    page.call(f"{path}/bot", 409, ply=0)
    page.call(f"{path}/move", ply=0, move="bell")
    for route, body in [("move", {"ply": 0, "move": "bell"}), ("move", {"ply": 1, "move": "bell"})]:
        page.call(f"{path}/{route}", 409, **body)
    page.call(f"{path}/hint", 409)
    assert page.call(path)["ply"] == 1
    page.call("matches/progress", 404)


def test_the_server_keeps_the_clock(page, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(match_module, "monotonic", lambda: now[0])
    game = table({"hand": ["Sniper", "Brute"]}, {"lanes": ["Aunt"]}, turn=5)
    path = f"matches/{take_over(page.yard, game)}"
    assert page.call(f"{path}/clock", timer=True)["clock"] == {"left": 45, "allowed": 45}
    now[0] = 40
    assert page.call(f"{path}/clock", timer=True)["clock"]["left"] == 5
    assert page.call(f"{path}/clock", timer=False)["clock"] is None
    now[0] = 500
    page.call(f"{path}/clock", timer=True)
    page.call(f"{path}/move", ply=0, move="play 0 my0")
    now[0] = 600
    late = page.call(f"{path}/move", ply=1, move="choose their0")
    assert late["steps"][0]["lines"][0]["text"] == "Time is up."
    assert (late["ply"], late["scene"]["active"]) == (3, "them")


def test_a_pasted_deck_takes_the_chosen_class_and_its_faults_are_named(page):
    text = (CAMPAIGN / "decks/walkers.txt").read_text().replace("class: yard", "My deck")
    key = page.call("matches", bot="random", deck="yard", pasted=text)["id"]
    assert page.call(f"matches/{key}")["scene"]["me"]["class"] == "yard"
    fault = page.call("matches", 422, bot="random", deck="yard", pasted=f"{text}2 Nonesuch")
    assert "line 17: unknown card 'Nonesuch'" in fault["detail"]


@pytest.mark.parametrize(
    "asked",
    [
        {"bot": "os:getcwd"},
        {"bot": str(ROOT / "checkpoints/default")},
        {"bot": "random", "deck": str(CAMPAIGN / "decks/walkers.txt")},
        {"bot": "random", "their_deck": str(CAMPAIGN / "decks/walkers.txt")},
    ],
)
def test_the_page_can_name_no_code_and_no_path(page, asked):
    assert "unknown" in page.call("matches", 422, **asked)["detail"]


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://other.example"},
        {"origin": "http://127.0.0.1:3000"},
        {"origin": "null"},
        {"host": "rebound.example:8009"},
        {"sec-fetch-site": "same-site"},
        {"content-type": "text/plain"},
    ],
)
def test_another_site_cannot_call(page, headers):
    response = page.client.post("/api/matches", json={"bot": "random"}, headers=headers)
    assert response.status_code == 403
    assert page.call("menu")["matches"] == []
    assert "frame-ancestors 'none'" in page.client.get("/").headers["content-security-policy"]


def test_a_users_own_run_is_on_offer_until_the_server_starts_without_it(tmp_path):
    shutil.copytree(ROOT / "checkpoints/default", tmp_path / "runs/mine/policy")
    page = Page(tmp_path, bots=[str(tmp_path / "runs/mine")])
    assert page.call("menu")["bots"][0] == "runs/mine"
    key = page.call("matches", bot="runs/mine", first="them")["id"]
    assert "not on offer" in Page(tmp_path).call(f"matches/{key}/bot", 503, ply=0)["detail"]
    assert page.play(key)["ply"] == 1


def test_a_run_counts_wins_and_losses_once_and_survives_a_restart(page, tmp_path):
    path = "campaigns/campaign_v1"
    assert page.call(f"{path}/begin", seed=5)["encounters"][1]["story"] == ""
    page.call(f"{path}/meet", 422, encounter=2)
    for _ in range(2):  # the second time for practice
        key = page.call(f"{path}/meet", encounter=1)["id"]
        assert page.play(key, "dig 0", "mulligan", "bell")["result"] == "me"
    key = page.call(f"{path}/meet", encounter=2)["id"]
    page = Page(tmp_path)
    assert page.call(f"{path}/meet", encounter=2)["id"] == key
    assert page.play(key, "dig 0", "mulligan")["result"] == "them"
    page.call(f"matches/{key}/concede")
    assert [page.call(path)["run"][field] for field in ("cleared", "losses", "lost")] == [
        1,
        1,
        False,
    ]
    page.call(f"matches/{page.call(f'{path}/meet', encounter=2)['id']}/concede")
    assert "begin a new one" in page.call(f"{path}/meet", 422, encounter=2)["detail"]
    assert [page.call(f"{path}/begin")["run"][field] for field in ("cleared", "best")] == [0, 1]


def test_a_stored_folder_opens_and_a_damaged_file_is_left_alone(tmp_path):
    home = shutil.copytree(FIXTURES / "play_v1", tmp_path / "home")
    (home / "matches" / f"{'0' * 16}.json").write_text("{")
    page = Page(home)
    (unfinished,) = page.call("menu")["matches"]
    assert page.play(unfinished["id"], "bell")["scene"]["turn"] > unfinished["turn"]
    assert page.call("campaigns/night_trek")["run"]["cleared"] == 3
    (home / "progress.json").write_text('{"format": 1, "runs": ')
    with pytest.raises(ValueError, match=r"progress\.json: .* move it away"):
        Page(home)
    assert (home / "progress.json").read_text() == '{"format": 1, "runs": '


def test_an_uploaded_replay_is_checked(page):
    def upload(content):
        headers = {"content-type": "application/octet-stream"}
        return page.client.post("/api/replays", content=content, headers=headers)

    content = (FIXTURES / "replay_v1.replay").read_bytes()
    assert "cut short" in upload(content[:-9]).json()["detail"]
    assert upload(bytes(9_000_000)).status_code == 413
    key = upload(content).json()["id"]
    assert [entry["id"] for entry in page.call("replays")["replays"]] == [key]
    page.call(f"replays/{key}/point", 422, ply=9999, seat=0)


def ladder_with(home, **bots):
    ladder = Ladder(home / "ladder.sqlite", "ninelives")
    return ladder, [ladder.enter(name, source) for name, source in bots.items()]


def record_of(page, name):
    (found,) = [e for e in page.call("ladder", name="")["entrants"] if e["name"] == name]
    return found["wins"], found["draws"], found["losses"]


def test_a_ranked_match_meets_the_nearest_bot_and_gives_no_help(page, tmp_path):
    ladder, (top, _, bottom) = ladder_with(tmp_path, top="greedy", mid="random", bottom="random")
    ladder.record(top, bottom, [1, 1])
    page.call("ladder/matches", 422, name="Ann", seed=1)
    page.call("ladder/matches", 422, name="Ann", deck="no such deck")
    assert not ladder.knows("Ann")
    key = page.call("ladder/matches", name="Ann")["id"]
    state = page.play(key, "dig 0")
    assert (state["names"]["them"], state["ranked"]) == ("mid", "Ann")
    assert "ticket" not in state
    page.call(f"matches/{key}/hint", 403)
    assert page.call("replays")["replays"] == []


def test_leaving_a_ranked_match_is_a_loss_and_a_result_counts_once(page, tmp_path):
    ladder_with(tmp_path, bot="random")
    key = page.call("ladder/matches", name="Ann", timer=False)["id"]
    page = Page(tmp_path)
    assert record_of(page, "Ann") == (0, 0, 1)
    assert page.call("ladder/matches", name=" ANN ")["id"] == key
    file = tmp_path / f"matches/{key}.json"
    unfinished = file.read_bytes()
    page.yard.matches.get(key).game = table({"lanes": ["Brute"]}, {"lives": 1})
    assert page.play(key, "bell")["gain"] > 0
    file.write_bytes(unfinished)
    assert Page(tmp_path).call(f"matches/{key}/concede")["gain"] is None
    assert (record_of(page, "Ann"), record_of(page, "bot")) == ((1, 0, 0), (0, 0, 1))
    assert [game["outcome"] for game in page.call("ladder", name="ann")["games"]] == ["win"]


def test_a_ranked_opponent_is_code_only_if_the_server_was_given_it(tmp_path, monkeypatch):
    ladder, _ = ladder_with(tmp_path, own="serving_bots:Puppet", random="random")
    page = Page(tmp_path)
    assert page.call(f"matches/{page.call('ladder/matches', name='Ann')['id']}")["bot"] == "random"
    monkeypatch.delenv("PUPPET_GATE", raising=False)  # so it raises
    page = Page(tmp_path, bots=["serving_bots:Puppet"])
    state = page.play(page.call("ladder/matches", name="Tom")["id"], "dig 0", "mulligan")
    assert (state["bot"], state["result"]) == ("own", "me")
    assert "PUPPET_GATE" in state["forfeit"]
    assert ladder.history("Tom", 1)[0].outcome == "win"
