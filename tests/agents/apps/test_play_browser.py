"""The page, in headless Chromium."""

import re

import pytest
from playwright.sync_api import expect

from browsing import press, serving, sit_down, source, spot
from ninelives_agents.apps.ladder import ranked
from ninelives_env import Replay
from playing import MARKUP, OTHER_CARDS, table
from support import game_with, play
from wider_cards import ODD

pytestmark = pytest.mark.filterwarnings(OTHER_CARDS)
BLUE, GOLD = "rgb(88, 180, 255)", "rgb(255, 201, 51)"
NOTE_FLOATS = """() => {
  window.floats = [];
  const lives = () => document.querySelector(".them .lives").textContent;
  const note = (node) => node.matches(".float") && floats.push([node.textContent, lives()]);
  new MutationObserver((changes) => changes.forEach(({ addedNodes }) => addedNodes.forEach(note)))
    .observe(document.querySelector(".table"), { childList: true });
}"""


def test_a_whole_match_by_keyboard_with_a_reload(page, yard):
    page.goto(yard.url)
    page.click("text=One match")
    page.check("[value=random][name=bot]")
    page.check("[value=draught]")
    page.uncheck("[name=timer]")
    page.fill("[name=seed]", "1")
    page.click("text=Into the yard")
    press(page, "a")
    press(page, "1b")
    expect(page.locator(".log")).to_contain_text("You swap")
    page.wait_for_selector(".ready")
    before = page.inner_text(".table")
    page.reload()
    page.wait_for_selector(".ready")
    assert page.inner_text(".table") == before
    match = yard.matches.get(page.url.rpartition("/")[2])
    ply = None
    while page.wait_for_selector(".ready, .verdict").get_attribute("data-result") is None:
        assert match.ply != ply, "the keys made no move"
        best, ply = match.hint()["moves"][0], match.ply
        for selector in (f'[data-source="{best["source"]}"]', f'[data-spot="{best["target"]}"]'):
            keys = page.eval_on_selector_all(
                f".ready {selector}", "all => all.map(e => e.dataset.key)"
            )
            for key in keys:
                page.keyboard.press(key)
        if not best["target"] and best["source"] != "bell" and "dig" not in best["source"]:
            page.keyboard.press("Enter")
    assert match.game.over
    expect(page.locator(".verdict")).to_have_attribute("data-result", match.result)
    with page.expect_download() as download:
        page.click("text=Save the replay")
    assert Replay.load(download.value.path()).game().position() == match.game.position()


def test_a_dig_stays_open_while_play_goes_on_by_click_and_drag(page, yard):
    mine = {"hand": ["Digger", MARKUP, "Sniper", "Pit"], "lanes": {4: "Aunt"}}
    sit_down(page, yard, table(mine, {"lanes": ["Brute"], "traps": ["Net"]}))
    source(page, "play 0").click()
    expect(page.locator(".target")).to_have_count(4)
    spot(page, "my0").click()
    expect(page.locator(".ready .dig .slip")).to_have_count(3)
    leftmost = page.inner_text(".dig .slip .name")
    source(page, "play 0").drag_to(spot(page, "my3"))
    expect(page.locator(".ready [data-spot=my3] .name")).to_have_text(MARKUP)
    expect(spot(page, "my3").locator(".attack")).to_have_css("color", BLUE)
    source(page, "play 0").drag_to(spot(page, "my1"))
    page.click("[data-spot=their0].target")
    page.locator('.ready [data-source="play 0"]').dblclick()
    expect(page.locator(".ready .me .traps")).to_have_text("Pit")
    expect(page.locator(".them .traps")).to_have_text("1 trap")
    expect(page.locator(".dig .slip")).to_have_count(3)
    source(page, "bell").click()
    expect(page.locator(".log")).to_contain_text(f"The open dig gives {leftmost}.")
    assert page.locator("img").count() == 0


def test_previews_tips_the_hint_and_a_volley_played_out(page, yard):
    theirs = {"lives": 4, "lanes": {0: "Aunt", 4: "Brute"}}
    sit_down(page, yard, table({"lanes": ["Aunt", "Brute"]}, theirs))
    expect(page.locator(".me .threat")).to_have_text("Threat 3")
    spot(page, "their4").hover()
    expect(page.locator("[data-hit=me]")).to_have_text("-3")
    spot(page, "their0").hover()
    expect(page.locator("[data-hit=my0]")).to_have_text("-1")
    expect(page.locator("#tip")).to_contain_text("Neighbours: The friends directly left and right")
    source(page, "bell").hover()
    expect(page.locator("[data-hit=them]")).to_have_text("-4")
    expect(source(page, "bell")).to_have_css("color", GOLD)
    page.click("button.hint")
    expect(page.locator(".prompt")).to_contain_text("Hint: ")
    assert page.locator(".hinted").count() > 0
    page.click("button.pace")
    page.evaluate(NOTE_FLOATS)
    source(page, "bell").click()
    expect(page.locator(".verdict")).to_have_attribute("data-result", "me")
    assert page.evaluate("floats") == [["-1", "4"], ["-4", "0"]]


def test_the_timer_warns_and_rings_the_bell_unless_it_is_off(page, yard):
    page.clock.install()
    sit_down(page, yard, table(turn=9))
    expect(page.locator(".clock")).to_be_visible()
    for seconds, look in [(38, ".warning"), (28, ".countdown")]:
        page.clock.fast_forward(seconds * 1000)
        expect(page.locator(f".clock{look}")).to_be_visible()
    page.clock.fast_forward(10_000)
    expect(page.locator(".log")).to_contain_text("Time is up.You ring the bell.")
    expect(page.locator(".ready .turn")).to_have_text("Turn 11")
    with page.expect_response(lambda answer: "false" in (answer.request.post_data or "")):
        page.click("text=Timer: on")
    page.clock.fast_forward(600_000)
    expect(page.locator(".clock")).to_be_hidden()
    expect(page.locator(".ready .turn")).to_have_text("Turn 11")


def test_a_replay_steps_both_ways_through_any_eye_and_is_taken_over(page, yard, tmp_path):
    mine = {"class": "basement", "lives": 1, "lanes": ["Brute"]}
    game = table(mine, {"lives": 3, "hand": ["Jolt"], "lanes": {4: "Brute"}})
    Replay.of(play(game, "power my0", "bell", "bell"), (MARKUP, "Tom")).save(tmp_path / "a.replay")
    page.goto(f"{yard.url}#/replays")
    page.set_input_files("[type=file]", tmp_path / "a.replay")
    expect(page.locator(".chart .mistake")).not_to_have_count(0)
    expect(page.locator(".top-moves .played")).to_contain_text("use Give Up on their own Brute")
    for key, ply, lanes in [
        ("ArrowRight", 1, 0),
        ("End", 3, 0),
        ("ArrowLeft", 2, 0),
        ("Home", 0, 1),
    ]:
        page.keyboard.press(key)
        expect(page.locator(".table")).to_have_attribute("data-ply", str(ply))
        assert spot(page, "my0").locator(".minion").count() == lanes
    assert "Jolt" not in page.content()
    page.check("[type=checkbox]")
    expect(page.locator(".their-hand")).to_contain_text("Jolt")
    page.click("button.seat")
    expect(page.locator(".hand")).to_contain_text("Jolt")
    for key, ply in ("ArrowRight", "1"), ("ArrowLeft", "0"):
        page.keyboard.press(key)
        expect(page.locator(".table")).to_have_attribute("data-ply", ply)
        expect(page.locator("button.seat")).to_have_text("Seat: Tom")
    page.click("text=Take over")
    page.check("[name=seat][value='0']")
    page.click("text=Play on")
    press(page, "b")
    expect(page.locator(".verdict")).to_have_attribute("data-result", "me")


def test_a_failed_step_leaves_the_controls_and_the_take_over_at_the_point_shown(page, yard):
    key = yard.shelf.add(Replay.of(play(table(), "bell", "bell", "bell"), ("Ann", "Tom")))
    page.goto(f"{yard.url}#/replay/{key}/1")
    expect(page.locator(".table")).to_have_attribute("data-ply", "1")
    page.evaluate("() => { window.online = fetch; fetch = () => Promise.reject(); }")
    page.keyboard.press("End")
    page.click("text=All cards", force=True)
    expect(page.locator("#toast")).to_contain_text("The server does not answer")
    expect(page.locator("[type=range]")).to_have_value("1")
    expect(page.locator("[type=checkbox]")).not_to_be_checked()
    page.evaluate("() => { fetch = online; }")
    page.click("text=Take over")
    page.check("[name=seat][value='1']")
    page.click("text=Play on")
    expect(page.locator(".log")).to_contain_text("You take over from Tom.")
    assert yard.matches.get(page.url.rpartition("/")[2]).ply == 1


def test_the_whole_viewer_is_in_view_on_a_phone_and_tells_of_a_concession(page, yard):
    game = play(table({"hand": ["Brute"]}), "bell", "bell")
    key = yard.shelf.add(Replay.of(game, ("Ann", "Tom"), "conceded", awarded_to=1))
    page.goto(f"{yard.url}#/replay/{key}/2")
    expect(page.locator(".prompt")).to_contain_text("Ann conceded, and Tom won.")
    for width, height in (390, 844), (375, 553), (844, 340):
        page.set_viewport_size({"width": width, "height": height})
        for part in ".panel.them", ".lanes", ".panel.me", ".hand", ".action":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    page.click("button:text-is('Review')")
    expect(page.locator(".chart")).to_be_in_viewport(ratio=0.99)


def test_a_campaign_step_at_phone_width_survives_a_restart(page, tmp_path):
    page.set_viewport_size({"width": 375, "height": 667})
    with serving(tmp_path) as yard:
        page.goto(f"{yard.url}#/campaign/campaign_v1")
        page.click("text=Set out")
        page.click("text=Face <i>Tom</i>")
        for name in ("dig 0", "mulligan"):
            source(page, name).click()
        page.wait_for_selector(".winning")
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        expect(page.locator(".hand .card").last).to_be_in_viewport(ratio=0.95)
        source(page, "bell").click()
        page.click("text=Go on")
        expect(page.locator(".stop.cleared")).to_contain_text("That was easy.")
    with serving(tmp_path) as yard:
        page.goto(f"{yard.url}#/campaign/campaign_v1")
        expect(page.locator(".stop.next")).to_contain_text("2. A Wall")


def test_a_person_joins_the_ladder_by_playing_and_stays_text(page, yard, monkeypatch):
    monkeypatch.setattr(ranked, "usual_bots", lambda game: ["random", "greedy"])
    page.goto(f"{yard.url}#/ladder")
    page.fill("[name=name]", MARKUP)
    page.click("text=Play a ranked match")
    press(page, "h")
    expect(page.locator(".hint")).to_have_count(0)
    page.goto(f"{yard.url}#/ladder")
    expect(page.locator(".note").first).to_contain_text(f"{MARKUP} has a ranked match open")
    page.click(".hero.moon")
    page.click("text=Play a ranked match")
    page.click("dialog >> text=Concede, and play Moon")
    expect(page.locator(".me .owner")).to_contain_text("Moon")
    page.click("text=Concede")
    page.click("dialog >> text=Concede")
    expect(page.locator(".gain")).to_contain_text("Rating \N{MINUS SIGN}")
    page.click("text=To the ladder")
    expect(page.locator(".standings tbody tr")).to_have_count(3)
    expect(page.locator(".standings tbody tr").first).to_contain_text("greedy")
    expect(page.locator(".standings .person")).to_contain_text(MARKUP)
    expect(page.locator(".history tbody")).to_contain_text("loss")


def test_an_option_and_a_second_choice_are_picked_and_the_later_state_is_seen(page, yard):
    mine = {"hand": ["Fork", "Shove", "Will", "Nurse", "Filler"], "lanes": ["Adder"]}
    sit_down(page, yard, game_with(mine, {"lanes": {1: "Flincher"}}, cards=ODD), timer=False)
    expect(page.locator(".lane")).to_have_count(3)
    source(page, "play 0").dblclick()
    expect(page.locator(".ready .dig .slip")).to_have_text([re.compile("Deal 3"), "Gain 4 armour."])
    press(page, "s")
    expect(page.locator(".ready .me .traits")).to_have_text("Armour 4")
    source(page, "play 0").click()
    spot(page, "my0").click()
    expect(page.locator(".prompt")).to_contain_text("Pick a second target.")
    page.click("[data-spot=their1].target")
    expect(page.locator(".log")).to_contain_text("Flincher loses 1 health")
    for left in (3, 2):
        page.locator('.ready [data-source="play 0"]').dblclick()
        expect(page.locator(".ready .hand .card")).to_have_count(left)
    expect(source(page, "play 0").locator(".charge")).to_have_text("+1/+1, Lifesteal")
    expect(spot(page, "my0").locator(".words")).to_have_text("Poison · Shield · +Will")
    spot(page, "my0").hover()
    expect(page.locator("#tip")).to_contain_text("From Will: Farewell Gift: draw 1.")
    expect(page.locator("#tip")).to_contain_text("Shield: Stops the next damage")
