"""The play server's replays, campaign runs and ranked matches, and the wording of its errors."""

import os
import shutil
from pathlib import Path

import pytest

from ninelives_agents.apps.ladder.ladder import Ladder
from ninelives_env import Replay
from play_client import Page
from playing import FIXTURES, OTHER_CARDS, table, take_over
from support import play

pytestmark = pytest.mark.filterwarnings(OTHER_CARDS)
STORED = FIXTURES / "replay_v1.replay"


@pytest.fixture
def page(tmp_path):
    return Page(tmp_path)


def upload(page, content):
    headers = {"content-type": "application/octet-stream"}
    return page.client.post("/api/replays", content=content, headers=headers).json()


def winners(page):
    return [entry["winner"] for entry in page.call("replays")["replays"]]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_conceded_match_is_listed_with_its_winner(page, seat):
    key = page.call(f"matches/{take_over(page.yard, table(), seat=seat)}/concede")["replay"]
    assert set(winners(page)) == {"Random", None}  # and the replay that it began from
    assert page.call(f"replays/{key}")["winner"] == 1 - seat


@pytest.mark.parametrize(
    ("players", "note", "winner"),
    [
        (("Easy", "You"), "Taken over in turn 3, conceded", "Easy"),
        (("You", "own"), "Ranked: Ann against own, forfeited", "You"),
        (("learner", "random"), "player_0 forfeited by an illegal move", "random"),
        (("Ann", "Tom"), "conceded", None),
    ],
)
def test_the_first_formats_note_gives_the_winner_where_it_can(page, players, note, winner):
    page.yard.shelf.add(Replay.of(table(), players, note))
    assert winners(page) == [winner]


def test_moves_and_mistakes_stay_with_whoever_made_them_through_two_take_overs(page, tmp_path):
    theirs = {"lives": 3, "lanes": {4: "Aunt"}}
    game = table({"class": "basement", "lives": 2, "lanes": ["Brute"]}, theirs)
    key = page.yard.shelf.add(Replay.of(play(game, "power my0", "bell"), ("Ann", "Tom")))
    match = page.call(f"replays/{key}/take-over", ply=2, seat=1, bot="greedy")["id"]
    page.call(f"matches/{match}/move", ply=2, move="bell")
    log = Page(tmp_path).call(f"matches/{match}")["log"]
    told = [line["text"] for line in log if line["kind"] in ("move", "end")]
    assert told == [
        "Ann uses Give Up on their own Brute.",
        "Ann rings the bell.",
        "Greedy takes over from Ann.",
        "You take over from Tom.",
        "You ring the bell.",
    ]
    key = page.call(f"matches/{match}/concede")["replay"]
    match = page.call(f"replays/{key}/take-over", ply=3, seat=0, bot="random")["id"]
    key = page.call(f"matches/{match}/concede")["replay"]
    points = [page.call(f"replays/{key}/point", ply=ply, seat=0) for ply in (0, 2, 3)]
    assert [point["names"]["me"] for point in points] == ["Ann", "Greedy", "You"]
    assert [line["name"] for line in points[2]["log"] if line["kind"] == "turn"] == ["You", "You"]
    (made,) = [move["words"] for move in points[0]["top_moves"] if move["played"]]
    worst = page.call(f"replays/{key}/review")["mistakes"][0]
    assert (worst["player"], worst["played"]) == ("Ann", made)
    assert made == "use Give Up on their own Brute"


def test_the_viewer_and_the_list_tell_two_long_paths_apart(page):
    players = [f"/home/ann/runs/{run}/width=256,depth=4/policy" for run in ("old", "new")]
    key = page.yard.shelf.add(Replay.of(table(), players))
    assert page.call(f"replays/{key}")["players"] == ["home/ann/runs/old", "home/ann/runs/new"]
    assert page.call("replays")["replays"][0]["players"][0] == "old/width=256,depth=4/policy"


def test_opening_a_copy_leads_to_the_original_and_keeps_its_date(tmp_path):
    named = Path(shutil.copy(STORED, tmp_path))
    page = Page(tmp_path / "home", replays=[named])
    own = page.yard.shelf.path(page.yard.shelf.add(Replay.of(table())))
    for path in named, own:
        os.utime(path, (1e9, 1e9))
    before = page.call("replays")
    copies = named.read_bytes(), own.read_bytes(), Replay.load(own).to_bytes(packed=False)
    assert [page.yard.shelf.path(upload(page, copy)["id"]) for copy in copies] == [named, own, own]
    assert page.call("replays") == before


def test_a_named_folder_is_searched_below_and_an_empty_one_is_reported(tmp_path):
    for folder in "evaluation/replays", "sweep/0/replays":
        Replay.of(table()).save(tmp_path / folder / "game.replay")
    (tmp_path / "bare").mkdir()
    folders = [tmp_path / name for name in ("evaluation", "sweep", "bare")]
    listing = Page(tmp_path / "home", replays=folders).call("replays")
    assert (listing["total"], listing["empty"]) == (2, ["bare"])


def test_beginning_again_ends_the_old_runs_matches_at_no_cost_to_the_new(page):
    path = "campaigns/campaign_v1"
    page.call(f"{path}/begin")
    page.play(page.call(f"{path}/meet", encounter=1)["id"], "dig 0", "mulligan", "bell")
    practice, attempt = (page.call(f"{path}/meet", encounter=n)["id"] for n in (1, 2))
    assert page.call(f"matches/{practice}")["title"].endswith("(practice)")
    page.call(f"{path}/begin", 422, deck="no such deck")
    assert len(page.call("menu")["matches"]) == 2
    assert page.call(f"{path}/begin")["run"]["losses"] == 0
    assert page.call("menu")["matches"] == []
    assert page.call(f"matches/{attempt}")["conceded"]


def test_an_open_ranked_match_is_told_of_and_is_given_up_only_for_a_sound_deck(page, tmp_path):
    ladder = Ladder(tmp_path / "ladder.sqlite", "ninelives")
    ladder.enter("bot", "random")
    key = page.call("ladder/matches", name="Ann", deck="moon")["id"]
    page.call("ladder/matches", 422, name="Ann", deck="yard", pasted="2 Nix", concede_open=True)
    unfinished = {"id": key, "name": "Ann", "class": "moon", "opponent": "bot", "turn": 0}
    assert page.call("ladder", name="ann")["open"] == unfinished
    assert page.call("ladder", name="Tom")["open"] is None
    page.call("ladder/matches", name="Ann", deck="robo", concede_open=True)
    assert page.call("ladder", name="Ann")["open"]["class"] == "robo"
    assert [game.outcome for game in ladder.history("Ann", 9)] == ["unfinished", "loss"]


def test_a_retired_bot_finishes_its_match(page, tmp_path):
    ladder = Ladder(tmp_path / "ladder.sqlite", "ninelives")
    ladder.enter("bot", "random")
    key = page.call("ladder/matches", name="Ann")["id"]
    ladder.retire("bot")
    assert Page(tmp_path).play(key, "dig 0", "mulligan")["scene"]["turn"] > 0


def test_errors_are_in_a_players_words(page, tmp_path):
    def said(path, status, **body):
        return page.call(path, status, **body)["detail"]

    assert upload(page, b"\x89PNG\xff")["detail"] == "not a replay: what it holds is not JSON"
    key = upload(page, STORED.read_bytes())["id"]
    end = len(Replay.load(STORED).moves)
    assert said(f"replays/{key}/point", 422, ply=end + 1, seat=0).startswith("the replay has")
    late = said(f"replays/{key}/take-over", 422, ply=end, seat=0, bot="random")
    assert late == "the game is over there; step back first"
    page.yard.shelf.path(key).unlink()
    for route in "", "/file":
        assert said(f"replays/{key}{route}", 404).startswith("there is no such replay")

    game = table({"hand": ["Sniper", "Brute"]}, {"lanes": ["Aunt"]})
    path = f"matches/{take_over(page.yard, play(game, 'play 0 my0'))}"
    assert page.call(path)["prospects"]["refusals"]["bell"] == "pick one of the lit targets first"
    assert said(f"{path}/move", 409, ply=0, move="bell").startswith("the match has moved on")
    shutil.rmtree(tmp_path / "replays")
    (tmp_path / "replays").touch()
    assert said(f"{path}/concede", 422) == f"File exists: '{tmp_path / 'replays'}'"
