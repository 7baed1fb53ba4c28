import json
import re
import zipfile

import httpx
import pytest
import yaml

from commands import ROOT, TINY_RUN
from installed import FOLDERS, Installed, build_wheel
from ninelives_agents.bots.registry import bot_names

BEST = "expert" if "expert" in bot_names() else "default"
WITHOUT_EXTRAS = f"""
import importlib.util, os, sys
import gymnasium, ninelives_env
from ninelives_agents import load_bot

env = gymnasium.make("NineLives-v1", opponent="{BEST}")
env.reset(seed=0)
bot, game = load_bot("{BEST}"), env.unwrapped.game
while not game.over:
    env.step(ninelives_env.move_to_action(bot.move(game.view(0))))
assert load_bot("lookahead").move(ninelives_env.Game(seed=0, first=0).view(0))
(folder,) = ninelives_env.__path__
assert folder.startswith(sys.prefix) and not os.access(folder, os.W_OK)
assert not any(map(importlib.util.find_spec, ["torch", "fastapi", "agents", "configs"]))
"""


def check_contents(wheel):
    names = set(zipfile.ZipFile(wheel).namelist())
    in_checkout = {
        f"{package}/{path.relative_to(ROOT / folder).as_posix()}"
        for folder, package in FOLDERS.items()
        for path in (ROOT / folder).rglob("*.*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert {"ninelives_env/py.typed", "ninelives_agents/py.typed"} <= in_checkout
    assert in_checkout - names == set()
    assert {n.rpartition("/")[2] for n in names if "/licenses/" in n} == {"LICENSE", "CITATION.cff"}


def check_play(installed):
    server = installed.start("ninelives", "play", "--port", "0", "--no-browser")
    try:
        lines = []
        while not (found := re.search(r"http://127\.0\.0\.1:\d+", "".join(lines))):
            lines.append(server.stdout.readline())
            assert lines[-1], lines
        with httpx.Client(base_url=found[0], timeout=120, trust_env=False) as page:
            assert "<script" in page.get("/").text
            match = page.post("/api/matches", json={"bot": BEST, "first": "them"}).json()["id"]
            assert page.post(f"/api/matches/{match}/bot", json={"ply": 0}).json()["steps"]
    finally:
        server.terminate()
        server.communicate()


@pytest.mark.usefixtures("finished_run")  # so that the trainer's kernels are compiled
def test_the_wheel_works_read_only_outside_the_checkout(tmp_path, request):
    wheel = build_wheel(tmp_path)
    check_contents(wheel)
    installed = Installed(wheel, tmp_path)
    request.addfinalizer(lambda: installed.set_writable(True))

    installed.run("python", "-c", WITHOUT_EXTRAS)
    assert "ninelives-rl[train]" in installed.run("ninelives", "train", fails=True)
    match = f"agent={BEST}", "opponent=random", "games=20", "workers=1", "out=rated"
    installed.run("ninelives", "evaluate", *match)
    results = json.loads((installed.home / "rated/results.json").read_text())
    assert results["matches"][0]["score"] > 0.75

    installed.add_extras("serve")
    check_play(installed)

    installed.add_extras("train")
    installed.run("ninelives", "train", *TINY_RUN, "decisions=512", "run_dir=run")
    assert (installed.home / "run/policy/policy.onnx").exists()


def test_the_citation_file_has_what_its_format_requires():
    citation = yaml.safe_load((ROOT / "CITATION.cff").read_text())
    assert {"cff-version", "message", "title", "authors"} <= citation.keys()
    assert (ROOT / "LICENSE").read_text().startswith(f"{citation['license']} License")
