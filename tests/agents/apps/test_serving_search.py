"""The service's worker process, and its start-up."""

import os
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from fastapi.testclient import TestClient

from commands import ROOT
from ninelives_agents.apps.commands.serve import parse_arguments, serve
from ninelives_agents.apps.serving import worker
from ninelives_agents.apps.serving.advisers import Advisers, SearchLimits
from ninelives_agents.apps.serving.app import create_app
from ninelives_agents.bots.registry import bot_sources
from ninelives_env import load_cards
from recorded_views import small_view
from serving_bots import EXITS, HANGS, RAISES, REPORTS, WAITS

pytestmark = pytest.mark.filterwarnings("ignore:.*trained on other cards")


def test_a_search_is_limited_queued_and_restarted_while_policies_go_on(tmp_path, monkeypatch):
    """One test, since each start of the worker costs seconds."""

    def ask(turn, bot="puppet", **keys):
        return client.post("/move", json={"bot": bot, "view": small_view(turn=turn), **keys})

    monkeypatch.setenv("PUPPET_GATE", str(gate := tmp_path / "gate"))
    sources = {"puppet": "serving_bots:Puppet", "random": "random", "policy": "default"}
    with (
        Advisers(sources, load_cards(), SearchLimits(2, 4, workers=1, queue=1)) as advisers,
        TestClient(create_app(advisers), "http://localhost") as client,
        ThreadPoolExecutor(3) as threads,
    ):
        advice = ask(3).json()
        assert (advice["move"], advice["chance_of_winning"]) == ("bell", 0.02)
        assert [one["move"] for one in advice["alternatives"]] == small_view()["legal_moves"][::-1]
        assert ask(3, seconds=4).json()["chance_of_winning"] == 0.04
        assert ask(REPORTS).json()["chance_of_winning"] == min(os.nice(0) + 10, 19) / 100
        assert ask(3, "random").json()["move"] in small_view()["legal_moves"]

        searches = as_completed([threads.submit(ask, WAITS) for _ in range(3)])
        turned_away = next(searches).result()
        assert (turned_away.status_code, turned_away.headers["retry-after"]) == (429, "1")
        assert ask(3, "policy").status_code == 200
        gate.touch()
        assert [search.result().status_code for search in searches] == [200, 200]

        assert "no idea" in ask(RAISES).json()["detail"]
        assert ask(EXITS).status_code == 503
        with monkeypatch.context() as patch:
            patch.setattr(worker, "GRACE_SECONDS", 0)
            assert ask(HANGS, seconds=0.05).status_code == 503
        assert ask(3).status_code == 200


def test_it_listens_on_loopback_and_offers_every_shipped_bot_by_default():
    options = parse_arguments([])
    assert options.host == "127.0.0.1"
    shipped = {path.parent.name for path in ROOT.glob("checkpoints/*/manifest.json")}
    assert set(bot_sources(options.bots)) >= shipped | (
        {"master", "dial"} if "expert" in shipped else set()
    )


def test_a_bot_can_be_renamed_but_no_name_is_shared():
    given = ["mine=runs/lr=3/policy", "runs/lr=4/policy"]
    assert bot_sources(given) == {"mine": "runs/lr=3/policy", given[1]: given[1]}
    with pytest.raises(ValueError, match="two bots are named 'greedy'"):
        bot_sources(["greedy", "greedy=random"])


def test_a_failed_start_says_why():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        with pytest.raises(ValueError, match=f"cannot listen on 127.0.0.1 port {port}"):
            serve(parse_arguments(["--port", port]))
    with pytest.raises(ValueError, match="unknown bot 'gredy'"):
        serve(parse_arguments(["--port", "0", "--bots", "gredy"]))
