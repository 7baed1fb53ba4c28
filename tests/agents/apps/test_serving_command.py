"""`ninelives serve` as the manual runs it, on a real socket."""

import json
import re
import signal
import subprocess

import httpx

from commands import start
from ninelives_agents.apps.serving.body import MAX_BYTES
from outside_tools import HARD, example, program
from recorded_views import minimal, movers_views


def test_the_manuals_service_answers_curl_and_searches_and_stops_cleanly(tmp_path):
    program("curl")
    (tmp_path / "view.json").write_text(example("json"))
    command = example("sh", "ninelives serve").replace("8000", "0").replace("hard", f"hard={HARD}")
    if HARD != "hard":
        command = command.replace("master", f"master=search:{HARD}")
    service = start("-m", "ninelives_agents", *command.split()[1:])
    try:
        said = []
        while not (url := re.search(r"http://127\.0\.0\.1:\d+", "".join(said))):
            said.append(service.stdout.readline())
            assert said[-1], "".join(said)
        curl = example("sh", "curl").replace("http://127.0.0.1:8000", url[0])
        answer = json.loads(subprocess.check_output(curl, shell=True, cwd=tmp_path))
        assert answer["move"] in json.loads(example("json"))["legal_moves"]

        views = movers_views([0])
        by_verb = {view["legal_moves"][0].split()[0]: view for view in views}
        with httpx.Client(base_url=url[0], timeout=60, trust_env=False) as client:
            for view in map(minimal, [views[0], *by_verb.values()]):
                question = {"bot": "master", "view": view, "seconds": 0.02}
                advice = client.post("/move", json=question).json()
                assert advice["move"] == advice["alternatives"][0]["move"]
                assert {one["move"] for one in advice["alternatives"]} <= {*view["legal_moves"]}
                assert 0 <= advice["chance_of_winning"] <= 1
            chunks = (b" " * 1024 for _ in range(MAX_BYTES // 1024 + 1))
            assert client.post("/move", content=chunks).status_code == 413
            assert client.get("/bots", headers={"Cookie": "x" * 66_000}).status_code == 431
            assert client.get("/bots", headers={"Host": "other.example"}).status_code == 403
        service.send_signal(signal.SIGINT)
        # The worker shares this pipe, so it closes only when both processes have gone.
        assert "Traceback" not in service.communicate(timeout=60)[0]
    finally:
        service.kill()
