"""The rules as WebAssembly against Python, in Node and in a worker of headless Chromium."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

import js_runtimes
from js_core_jobs import (
    BAD_FOLDERS,
    BAD_MOVES,
    BAD_OPTIONS,
    IMPOSSIBLE_VIEWS,
    POOLS,
    SEED,
    all_jobs,
    bad_tables,
    decisions,
    games,
    views,
)
from js_jobs import LAYOUT
from js_lenient import assert_lenient
from ninelives_agents import load_bot
from ninelives_env.positions.rehearsal import observe_for_planning
from outside_tools import example
from recorded_views import BAD_VIEWS
from walkthroughs import follow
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
    (folder / "jobs.json").write_text(json.dumps(all_jobs(folder)))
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
            differing = np.flatnonzero(found[0] != observation)
            assert [LAYOUT.fields[column] for column in differing] == [], view
            assert found[1] == mask.tolist(), view


def test_with_one_seed_the_bots_make_pythons_moves(results):
    differing = []
    for job, (name, pool, its_views) in decisions().items():
        bot = load_bot(name, seed=SEED, cards=pool)
        answers = zip(its_views, results[job], strict=True)
        differing += [(job, answer) for view, answer in answers if answer["move"] != bot.move(view)]
    assert len(differing) <= 1, "more than rounding, with and without FMA, can explain"


def test_what_is_not_understood_never_costs_a_lenient_bot_its_move(results):
    assert_lenient(results, has_rules=True)


def test_a_bad_view_is_refused_by_its_field(results):
    found = [(answer.get("error"), answer.get("field")) for answer in results["bad views"]]
    assert found == [("ViewError", field) for field, _ in BAD_VIEWS + IMPOSSIBLE_VIEWS]


def test_a_bad_folder_is_refused_by_its_file(results):
    for number, start in enumerate(BAD_FOLDERS):
        assert results[start]["error"] == "BotFolderError"
        assert results[start]["message"].startswith(f"bad{number}/{start}")


def test_master_beats_a_player_who_only_rings_on_the_static_page(window):
    with window.new_page() as page:
        faults = []
        page.on("pageerror", faults.append)
        page.goto("/checkout/clients/js/demo/?seed=1&pause=0")
        status = page.get_by_role("status")
        page.locator("#offer button:enabled").first.click()
        page.get_by_role("button", name="Go on").click()
        while True:
            expect(status).to_have_text(re.compile("your move|won"), timeout=60_000)
            if "won" in status.inner_text():
                break
            page.get_by_role("button", name="Ring the bell").click()
        assert status.inner_text() == "master won."
        expect(page.locator("#log")).to_contain_text("master plays")
        assert faults == []


def test_bad_options_and_moves_are_refused_and_change_nothing(results):
    found = results["misuse"]
    for start, error in zip(BAD_OPTIONS, found["options"], strict=True):
        assert (error["error"], error["message"][: len(start)]) == ("RangeError", start)
    assert found["moves"] == [{"error": "IllegalMove", "message": text} for text in BAD_MOVES]
    assert found["seat"]["message"] == "seat: expected 0 or 1, not 2"
    assert results["bad option"]["message"] == 'options: unknown field "mastre"'
    assert results["bad rating"]["message"].startswith("rating: expected a number from -")
    assert results["bad style"]["message"].startswith("options.style: expected one of plain")
    assert found["views"][0] == found["views"][1]


def test_the_manuals_example_plays_a_game(project):
    assert js_runtimes.run_in(project, "node", "game.mjs").strip() in ("0", "1")


def test_a_studio_goes_from_a_spreadsheet_to_a_bot_in_a_page(project, window):
    follow("studio", project, done=[example("sh", "npm install", "browser.md")])
    with window.new_page() as page:
        page.goto("/play.html")
        table = page.locator("pre")
        expect(table).to_have_text(example("page", page="walkthrough-studio.md"))
        for move in ("dig 0", "mulligan"):
            page.get_by_role("button", name=move, exact=True).click()
        while "You, 0 lives" not in table.inner_text():
            page.get_by_role("button", name="bell").click()
        expect(page.get_by_role("button")).to_have_count(0)


def test_games_without_a_seed_differ(results):
    one, other = results["misuse"]["deals"]
    assert one != other


def test_a_bad_card_table_is_refused(results):
    for start in bad_tables():
        assert results[start]["error"] == "BotFolderError"
        assert results[start]["message"].startswith(f"options.cards: {start}")
