"""The JavaScript client against Python, in Node and in headless Chromium."""

import json
import os
import re
import shutil
from collections import Counter

import numpy as np
import pytest
from fastapi.testclient import TestClient
from filelock import FileLock

import js_runtimes
from commands import ROOT
from js_jobs import BAD_FOLDERS, DRAWS, LAYOUT, RARE_VIEW, SHIPPED, recorded, views_of_other_games
from js_lenient import assert_lenient
from ninelives_agents import load_bot
from ninelives_agents.apps.serving.advisers import Advisers, SearchLimits
from ninelives_agents.apps.serving.app import create_app
from ninelives_env import move_to_action, observe_view
from ninelives_env.positions.omissions import with_opening
from ninelives_env.positions.schema import Position
from outside_tools import example
from overruling import POOL
from recorded_views import BAD_VIEWS

pytestmark = pytest.mark.filterwarnings("ignore:.*trained on other cards")
ROUNDING = 1e-4


def made_once(path, make):
    """Once in a run, however many processes share it."""
    with FileLock(f"{path}.lock"):
        if not path.exists():
            path.write_text(json.dumps(make()))
    return json.loads(path.read_text())


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "js"

    def install():
        shutil.rmtree(folder, ignore_errors=True)
        js_runtimes.install(folder)

    made_once(folder.with_name("js-installed.json"), install)
    return folder


@pytest.fixture(scope="module", params=["node", "chromium"])
def results(request, project):
    run = getattr(js_runtimes, f"in_{request.param}")
    return made_once(project / f"{request.param}.json", lambda: run(project))


def probabilities_of(answer):
    probabilities = np.zeros(len(LAYOUT.moves))
    for one in answer["alternatives"]:
        probabilities[move_to_action(one["move"])] = one["probability"]
    return probabilities


def assert_agrees(answer, observation, mask, probabilities, value):
    assert "error" not in answer, answer
    columns = zip(LAYOUT.fields, answer["observation"], observation, strict=False)
    assert [field for field, found, expected in columns if found != expected] == []
    assert (len(answer["observation"]), answer["mask"]) == (len(observation), list(mask))
    assert np.abs(probabilities_of(answer) - probabilities).max() < 10 * ROUNDING
    assert answer["chance_of_winning"] == pytest.approx((value + 1) / 2, abs=10 * ROUNDING)
    # Two copies of a card tie, and rounding may put either first.
    best = move_to_action(answer["alternatives"][0]["move"])
    assert probabilities[best] >= max(probabilities) - ROUNDING


def test_views_of_all_pools_give_the_same_inputs_and_best_move(results, project):
    seen_in_all = []
    for name, (pool, views) in recorded().items():
        bot = load_bot(project / "bots/wide", cards=pool)
        for view, answer in zip(views, results[name], strict=True):
            if view["turn"] == 0:
                opening = with_opening(Position.model_validate(view))
                view = view | opening.model_dump(include={"phase", "first"}, mode="json")
            seen = observe_view(view, pool, "compact", version=LAYOUT.version)
            observation, mask = seen["observation"], seen["action_mask"]
            (probabilities,), (value,) = bot.evaluate(observation[None], mask[None])
            assert_agrees(answer, observation, mask, probabilities, value)
            assert answer["move"] == answer["alternatives"][0]["move"]
            seen_in_all.append(observation)
    assert len(seen_in_all) == 1300
    kinds = [
        re.sub(r"\[\d+]|^(mine|theirs|(my|their)_(marks|extras))\.", "", f) for f in LAYOUT.fields
    ]
    used = {kinds[column] for column in np.flatnonzero(np.any(seen_in_all, axis=0))}
    assert set(kinds) - used == {"result"}, "no view tests these fields"


@pytest.mark.parametrize("folder", SHIPPED, ids=lambda folder: folder.name)
def test_a_shipped_bot_gives_its_golden_vectors(results, folder):
    golden = json.loads((folder / "golden.json").read_text("utf-8"))
    if "views" not in golden:
        pytest.skip("it was exported before golden vectors had views")
    tensors = [golden[key] for key in ("observation", "action_mask", "probabilities", "value")]
    for answer, *expected in zip(results[folder.name], *tensors, strict=True):
        assert_agrees(answer, *expected)


def test_the_manuals_example_and_the_oldest_format_give_a_legal_move(results):
    legal = json.loads(example("json"))["legal_moves"]
    assert results["example"] in legal
    assert results["oldest"][0]["move"] in legal


def test_a_sampling_bot_draws_by_its_probabilities(results):
    counts = Counter(answer["move"] for answer in results["draws"])
    assert len(counts) > 1
    for one in results["draws"][0]["alternatives"]:
        assert counts[one["move"]] == pytest.approx(DRAWS * one["probability"], abs=1.01)


def test_the_winning_blow_is_forced_only_if_the_manifest_says_so(results):
    assert [one["move"] for one in results["weak and winning"][0]["alternatives"]] == ["bell"]
    assert len(results["winning"][0]["alternatives"]) > 1


def test_the_service_and_the_client_agree_on_the_callers_numbers_and_on_bosses(results):
    views = views_of_other_games()
    assert any(player["lives"] == 32 for view in views[6:] for player in view["players"])
    with (
        Advisers({"hard": "hard"}, POOL, SearchLimits()) as advisers,
        TestClient(create_app(advisers), "http://localhost") as client,
    ):
        for view, answer in zip(views, results["other games"], strict=True):
            advice = client.post("/move", json={"bot": "hard", "view": view}).json()
            expected = pytest.approx(probabilities_of(advice), abs=10 * ROUNDING)
            assert probabilities_of(answer) == expected


def test_a_folder_whose_line_endings_git_changed_still_loads(results):
    assert results["crlf"][0]["move"] in RARE_VIEW["legal_moves"]


def test_a_bad_view_is_refused_by_its_field(results):
    found = [(answer.get("error"), answer.get("field")) for answer in results["bad views"]]
    assert found == [("ViewError", field) for field, _ in BAD_VIEWS]


def test_what_is_not_understood_never_costs_a_lenient_bot_its_move(results):
    assert_lenient(results, has_rules=False)


def test_a_bad_folder_is_refused_by_its_file(results):
    for message in BAD_FOLDERS:
        assert results[message]["error"] == "BotFolderError"
        assert re.match(rf"bots/bad\d+/{message}", results[message]["message"])


def test_the_types_take_pythons_views_and_no_misspelling(project):
    views = [view for _, views in recorded().values() for view in views[::10]]
    (project / "typed.mts").write_text(
        'import type { View } from "ninelives-bot";\n'
        f"const views: View[] = {json.dumps(views)};\n"
        "// @ts-expect-error\n"
        'views[0].players[0].class = "mono";\n'
    )
    compiler = project / "checkout/clients/js/node_modules/.bin/tsc"
    js_runtimes.run_in(
        project, compiler, "--noEmit", "--strict", "--module", "nodenext", "typed.mts"
    )


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (ROOT / "clients/js/package-lock.json").read_text()


def test_the_tensor_description_names_every_field_and_every_key_of_a_view():
    page = (ROOT / "agents/policy/data/TENSORS.md").read_text("utf-8")
    described = set(re.findall(r"\w+", " ".join(re.findall(r"`(.*?)`", page))))
    schema = Position.model_json_schema()
    models = [schema, *schema["$defs"].values()]
    keys = {key for model in models for key in model.get("properties", ())} - {"random_state"}
    assert (keys | set(re.findall(r"[a-z_]+", " ".join(LAYOUT.fields)))) - described == set()
