"""The table as a newcomer meets it, by mouse and on a phone, in headless Chromium."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from browsing import press, sit_down, source, spot
from ninelives_env import Game
from playing import OTHER_CARDS, table
from support import play

pytestmark = pytest.mark.filterwarnings(OTHER_CARDS)
COPY = """list => {
  getSelection().selectAllChildren(list);
  return getSelection().toString();
}"""
SMALLEST_TEXT = """all => Math.min(...all.filter((e) => e.checkVisibility())
  .map((e) => parseFloat(getComputedStyle(e).fontSize)))"""


def match_on(page, yard):
    page.wait_for_selector(".ready")
    return yard.matches.get(page.url.rpartition("/")[2])


def test_the_guided_match_is_played_by_following_what_is_lit(page, yard):
    page.goto(yard.url)
    page.click("text=Play a guided match")
    expect(page.locator(".me .purr")).to_contain_class("taught")
    source(page, "bell").click()
    expect(page.locator("#toast")).to_have_text("Follow the guide for now.")
    for words in [
        "Pick Doorstep",
        "asleep",
        "Block",
        "awake, and",
        "Spells",
        "Whistle",
        "to right",
    ]:
        expect(page.locator(".ready .lesson")).to_contain_text(words)
        page.click(".hinted[data-source]")
        if page.locator(".target").count():
            page.click(".hinted.target")
    expect(page.locator(".ready .lesson")).to_contain_text("your way")
    press(page, "z2")
    page.click(".bell.winning")
    expect(page.locator(".curtain .main")).to_have_text("Play a full match")


def test_an_enemy_shows_the_strike_that_is_coming(page, yard):
    sit_down(page, yard, table(None, {"lanes": {2: "Brute", 3: "Brute"}}))
    expect(page.locator(".minion .attack")).to_have_text(["3", "4"])
    for name, words in [("their2", "light will have moved on"), ("their3", "Next strikes for 4")]:
        spot(page, name).hover()
        expect(page.locator("#tip")).to_contain_text(words)


def test_a_copied_deck_and_a_seed_outlast_a_wrong_class_and_a_reload(page, yard):
    page.goto(f"{yard.url}#/new")
    page.click(".hero.moon")
    name = page.input_value("[name=deck]:checked")
    copied = page.eval_on_selector(".contents", COPY)
    page.click(".hero.yard")
    page.check("[value=pasted]")
    page.fill("textarea", copied)
    page.fill("[name=seed]", "7")
    page.check("[name=style][value=rush]")
    page.check("[name=bot][value=random]")
    page.click(".hero.moon")
    page.reload()
    expect(page.locator("textarea")).to_have_value(copied)
    expect(page.locator(".about")).to_contain_text(["any legal move", "one style only"])
    page.click("text=Into the yard")
    match = match_on(page, yard)
    assert match.game.history()[0] == Game((name, "starter"), seed=7).position()
    page.goto(f"{yard.url}#/new")
    expect(page.locator("[name=seed]")).to_have_value("")


def test_a_tap_only_shows_a_card_or_an_offer_until_its_button_is_pressed(page, yard):
    sit_down(page, yard, table({"hand": ["Pit"], "dig": ["Jolt", "Net"]}), timer=False)
    match, reading = match_on(page, yard), page.locator(".reading")
    for way_back in ["text=Put it back", '[data-source="play 0"]', ".reading h3", ".prompt"]:
        source(page, "play 0").tap()
        expect(reading).to_contain_text("Trap: when")
        page.tap(way_back)
        expect(reading).to_have_count(0)
    for ply, (name, button) in enumerate([("play 0", "Play it"), ("dig 1", "Take it")]):
        page.tap(f'.ready [data-source="{name}"]')
        assert match.ply == ply
        page.tap(f"text={button}")
    expect(page.locator(".ready .hand .name")).to_have_text("Net")


def overlap(one, other):
    sides = ("x", "width"), ("y", "height")
    return all(
        min(one[at] + one[size], other[at] + other[size]) - max(one[at], other[at]) > 1
        for at, size in sides
    )


def test_a_crowded_table_fits_every_phone_with_names_that_can_be_read(page, yard):
    mine = {"hand": ["Sleeper"] * 8, "dig": ["Jolt", "Net", "Martyr"], "traps": ["Pit"]}
    mine |= {"lanes": ["Aunt"] * 5, "items": ["Valerian", "Fish Skeleton", "Wind-up Mouse"]}
    sit_down(page, yard, table(mine, {"lanes": ["Brute"] * 5, "traps": ["Net"]}), timer=False)
    parts = ".them .lives, .me .lives, .me .purr, .threat, .lanes, .dig, .hand, .bell, .bar"
    for width, height in [(390, 844), (375, 553), (844, 340), (667, 331), (932, 380)]:
        page.set_viewport_size({"width": width, "height": height})
        boxes = [part.bounding_box() for part in page.locator(parts).all()]
        assert len(boxes) == 9
        assert [pair for pair in combinations(boxes, 2) if overlap(*pair)] == []
        assert max(box["y"] + box["height"] for box in boxes) <= height
        assert max(box["x"] + box["width"] for box in boxes) <= width
        assert page.eval_on_selector_all(".table :is(.name, .text, .words)", SMALLEST_TEXT) > 11


def test_the_timer_waits_behind_help_and_while_the_player_is_away(page, yard):
    def clock_call(paused):
        return page.expect_response(
            lambda got: f'"paused":{paused}' in (got.request.post_data or "")
        )

    page.clock.install()
    with clock_call("false"):
        sit_down(page, yard, table(turn=9))
    with clock_call("true"):
        page.click("text=Help")
    expect(page.locator("dialog .explained b")).to_contain_text(["Purr", "Asleep", "Light"])
    page.clock.fast_forward(600_000)
    with clock_call("false"):
        page.click("text=Close")
    assert match_on(page, yard).ply == 0
    with clock_call("true"):
        page.click("[aria-label='Back to the yard']")


def test_the_mulligan_hint_lights_the_swap_that_it_advises(page, yard):
    sit_down(page, yard, play(Game(seed=4, first=1), "dig 0", "dig 0", "mulligan"))
    match = match_on(page, yard)
    advised = match.hint()["moves"][0]
    assert advised["swap"]
    page.click("button.hint")
    expect(page.locator(".hinted")).to_have_text(f"Swap {len(advised['swap'])}")
    page.click(".hinted")
    expect(page.locator(".log")).to_contain_text(f"You {advised['words']}.")


def test_a_match_is_discarded_and_a_card_is_looked_up(page, yard):
    sit_down(page, yard, table({"class": "robo", "lives": 13}), timer=False)
    page.goto(f"{yard.url}#/")
    entry = page.locator(".unfinished li", has_text="Robo 13")
    entry.locator("button").click()
    page.click("dialog .main")
    expect(entry).to_have_count(0)
    page.click(".door >> text=Cards")
    page.fill("input", "doorstep")
    expect(page.locator(".catalogue .name")).to_have_text("Doorstep Stray")
