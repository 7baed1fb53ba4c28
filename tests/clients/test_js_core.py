"""The rules as WebAssembly against Python, in Node and in a worker of headless Chromium."""

import json

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

import js_runtimes
from js_core_jobs import BAD_MOVES, BAD_OPTIONS, POOLS, all_jobs, bad_tables, games, views
from js_jobs import LAYOUT
from ninelives_env.positions.rehearsal import observe_for_planning
from wasm_exports import MODULE, stamp

IN_NODE = """
import { readFileSync } from "node:fs";
import { runJobs } from "./core_jobs.mjs";
console.log(JSON.stringify(await runJobs(JSON.parse(readFileSync("jobs.json", "utf8")))));
"""
IN_A_WORKER = """async () => {
  const worker = new Worker("core_worker.mjs", { type: "module" });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
  });
}"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("js-core")
    js_runtimes.install_core(folder)
    (folder / "jobs.json").write_text(json.dumps(all_jobs()))
    return folder


@pytest.fixture(scope="module")
def window(project):
    with js_runtimes.serving(project) as site, sync_playwright() as playwright:
        path = js_runtimes.chromium()
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser.new_context(base_url=site.url)


@pytest.fixture(scope="module", params=["node", "chromium"])
def results(request, project):
    if request.param == "node":
        return json.loads(js_runtimes.run_in(project, "node", "--input-type=module", "-e", IN_NODE))
    with request.getfixturevalue("window").new_page() as page:
        page.goto("/")
        return json.loads(page.evaluate(IN_A_WORKER))


def test_the_packaged_module_is_built_from_todays_sources():
    assert MODULE.read_bytes().endswith(stamp()), "it is stale: run `make wasm`"


def test_the_core_needs_no_onnx_runtime(project):
    assert [path.name for path in project.glob("node_modules/[!.]*")] == ["ninelives-bot"]


@pytest.mark.parametrize("name", POOLS)
def test_games_from_one_seed_are_pythons(results, name):
    for (job, expected), found in zip(games(name), results[name], strict=True):
        assert "error" not in found, (job["options"], found)
        for view, expected_view in zip(found["views"], expected["views"], strict=True):
            assert view == expected_view, job["options"]
        assert found == expected, job["options"]


def test_a_bot_starts_from_the_same_numbers_as_in_python(results):
    for name, (pool, its_views) in views().items():
        for view, found in zip(its_views, results[name], strict=True):
            observation, mask = observe_for_planning(view, pool)
            assert "error" not in found, (view, found)
            differing = np.flatnonzero(found["observation"] != observation)
            assert [LAYOUT.fields[column] for column in differing] == [], view
            assert sorted(found["legal"]) == np.flatnonzero(mask).tolist(), view


def test_bad_options_and_moves_are_refused_and_change_nothing(results):
    found = results["misuse"]
    for start, error in zip(BAD_OPTIONS, found["options"], strict=True):
        assert (error["error"], error["message"][: len(start)]) == ("RangeError", start)
    assert found["moves"] == [{"error": "IllegalMove", "message": text} for text in BAD_MOVES]
    assert found["seat"]["message"] == "seat: expected 0 or 1, not 2"
    assert found["views"][0] == found["views"][1]


def test_the_manuals_example_plays_a_game(project):
    assert js_runtimes.run_in(project, "node", "game.mjs").strip() in ("0", "1")


def test_games_without_a_seed_differ(results):
    one, other = results["misuse"]["deals"]
    assert one != other


def test_a_bad_card_table_is_refused(results):
    for start in bad_tables():
        assert results[start]["error"] == "BotFolderError"
        assert results[start]["message"].startswith(f"options.cards: {start}")
