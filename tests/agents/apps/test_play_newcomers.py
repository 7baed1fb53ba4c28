"""What the play server does for a newcomer: the guide, a clock that waits, and its lists."""

import pytest

from ninelives_agents.apps.ladder.ladder import Ladder
from ninelives_agents.apps.play import match as match_module
from ninelives_agents.apps.play.catalogue import card_counts, catalogue
from ninelives_agents.apps.play.roster import ABOUT_STYLES, about_bots, offered_bots
from ninelives_agents.bots.registry import load_bot
from ninelives_agents.ninelives.lookahead.styles import STYLES
from ninelives_env import load_cards
from play_client import Page
from playing import OTHER_CARDS, table, take_over

pytestmark = pytest.mark.filterwarnings(OTHER_CARDS)


@pytest.fixture
def page(tmp_path):
    return Page(tmp_path)


def post(page, path):
    response = page.client.post(f"/api/{path}", json={})
    assert response.status_code == 200, response.text
    return response.json()


def ranked_match(page, home):
    Ladder(home / "ladder.sqlite", "ninelives").enter("bot", "random")
    return page.call("ladder/matches", name="Ann")["id"]


def test_the_guided_match_goes_as_its_lessons_say_and_can_then_be_won(page, tmp_path):
    key = post(page, "guide")["id"]
    refused = page.call(f"matches/{key}/move", 422, ply=0, move="bell")
    assert "follow the guide" in refused["detail"].lower()
    state, seen = page.play(key), []
    while move := state["lesson"]["move"]:
        assert [one["move"] for one in state["prospects"]["moves"]] == [move]
        seen.append((state["scene"]["me"]["purr"], state["prospects"]["threat"]))
        state = page.play(key, move)
    assert [purr for purr, _ in seen] == [1, 0, 2, 0, 3, 2, 0]
    assert seen[2][1] == 3
    log = [line["text"] for line in Page(tmp_path).call(f"matches/{key}")["log"]]
    assert [line for line in log if " hits " in line] == [
        "Doorstep Stray hits Old Tom for 2.",
        "Sandbox Rascal hits your Courtyard Tabby for 3.",
        "Doorstep Stray hits Old Tom for 1.",
        "Courtyard Tabby hits Old Tom for 2.",
        "Doorstep Stray hits you for 2.",
    ]
    assert state["scene"]["me"]["lanes"][1]["from_light"] == 1
    assert not state["prospects"]["winning_blow"]
    while not state["result"]:
        state = page.play(key, page.call(f"matches/{key}/hint")["moves"][0]["move"])
    assert (state["result"], state["scene"]["turn"], state["lesson"]) == ("me", 7, None)


def test_the_clock_waits_unless_the_match_is_ranked(page, tmp_path, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(match_module, "monotonic", lambda: now[0])
    ranked = ranked_match(page, tmp_path)
    page.play(ranked, "dig 0", "mulligan")
    for key, left in [(take_over(page.yard, table()), 20), (ranked, 0)]:
        for seconds, paused in [(0, False), (10, True), (100, True), (100, False)]:
            now[0] += seconds
            clock = page.call(f"matches/{key}/clock", paused=paused)["clock"]
        assert clock == {"left": left, "allowed": 30}


def test_unfinished_matches_can_be_told_apart_and_discarded(page, tmp_path):
    game = table({"class": "moon", "lives": 7}, {"class": "robo", "lives": 9})
    first, second = (take_over(page.yard, game, seat=seat) for seat in range(2))
    replays = page.call("replays")["replays"]
    sides = {entry["id"]: entry["sides"] for entry in page.call("menu")["matches"]}
    moon, robo = {"hero": "moon", "lives": 7}, {"hero": "robo", "lives": 9}
    assert sides == {first: [moon, robo], second: [robo, moon]}
    post(page, f"matches/{first}/discard")
    page.call(f"matches/{first}", 404)
    assert [entry["id"] for entry in page.call("menu")["matches"]] == [second]
    assert page.call("replays")["replays"] == replays


def test_discarding_a_match_that_counts_loses_it(page, tmp_path):
    page.call("campaigns/campaign_v1/begin")
    met = page.call("campaigns/campaign_v1/meet", encounter=1)["id"]
    for key in met, ranked_match(page, tmp_path):
        post(page, f"matches/{key}/discard")
        assert page.call(f"matches/{key}")["result"] == "them"
    assert page.call("campaigns/campaign_v1")["run"]["losses"] == 1
    assert page.call("menu")["matches"] == []


def test_every_shipped_bot_has_its_own_description():
    about = about_bots(offered_bots(["mine=greedy@strict=false"], load_cards()))
    assert len(set(about.values())) == len(about)
    assert about["mine"].startswith("Your own")


@pytest.mark.parametrize(("bot", "rating"), [("easy", "easy"), ("lookahead", None)])
def test_a_bot_keeps_its_style_and_strength_after_a_restart(
    page, tmp_path, monkeypatch, bot, rating
):
    loaded = []

    def note(*arguments):
        loaded.append(load_bot(*arguments))
        return loaded[-1]

    monkeypatch.setattr(match_module, "load_bot", note)
    key = page.call("matches", bot=bot, style="rush", first="them")["id"]
    assert Page(tmp_path).play(key)["names"]["them"] == f"{bot.capitalize()} (rush)"
    assert [(one.style, one.rating) for one in loaded] == [("rush", rating)]


def test_every_style_is_offered_but_only_to_a_bot_that_has_it(page):
    assert tuple(ABOUT_STYLES) == STYLES
    for bot, style in [("greedy", "rush"), ("easy", "sleepy")]:
        assert "has no style" in page.call("matches", 422, bot=bot, style=style)["detail"]


def test_the_catalogue_marks_what_a_card_file_adds_and_changes(tmp_path):
    (tmp_path / "patch.yaml").write_text(
        "settings: {lives: 30}\n"
        "cards:\n"
        "- {name: Attic Owl, type: minion, cost: 3, attack: 2, health: 5}\n"
        "- {name: Courtyard Tabby, type: minion, cost: 2, attack: 3, health: 4}\n"
    )
    listed = catalogue(load_cards(tmp_path / "patch.yaml"))
    own = {card["name"]: card["origin"] for card in listed["cards"] if card["origin"] != "built-in"}
    assert own == {"Attic Owl": "new", "Courtyard Tabby": "changed"}
    assert listed["settings"] == {"lives": 30}
    assert card_counts(load_cards()) == {"all": len(listed["cards"]) - 1, "new": 0, "changed": 0}
