"""The balance report and the deck search, on small pools with faults planted in them."""

import argparse
import json
import re
import sys
from dataclasses import replace

import numpy as np
import pytest

from commands import ROOT
from ninelives_agents import load_bot
from ninelives_agents.ninelives.balance.arguments import add_commands
from ninelives_agents.ninelives.balance.balance_page import balance_page
from ninelives_agents.ninelives.balance.deck_model import DeckModel, DeckRules, Pair
from ninelives_agents.ninelives.balance.decks import deck_text
from ninelives_agents.ninelives.balance.decks_page import decks_page
from ninelives_agents.ninelives.balance.effects import effects
from ninelives_agents.ninelives.balance.estimates import Estimate, beyond_chance, win_rate
from ninelives_agents.ninelives.balance.findings import findings
from ninelives_agents.ninelives.balance.play import HELD, PLAYED, Job, play
from ninelives_env import Game, load_cards
from ninelives_env.cards.deck_file import HEROES, Deck, parse_deck
from support import genre_pool

FIXTURES = ROOT / "tests/fixtures"
TITAN = "<b>Титан</b> $\\x$"


def cat(name, cost=2, attack=2, health=3, **fields):
    stats = {"cost": cost, "attack": attack, "health": health}
    return {"name": name, "type": "minion", **stats, **fields}


def spell(name, cost, **step):
    return {"name": name, "type": "spell", "cost": cost, "cast": [step]}


CATS = [cat(f"Cat {number}") for number in range(24)]
USELESS = spell("Dud", 8, do="heal", amount=1, to="enemy_owner")
PLANTED = [*CATS, cat(TITAN, 1, 7, 7), USELESS]


def card_file(path, cards, **settings):
    path.write_text(json.dumps({"settings": {"deck_size": 16, **settings}, "cards": cards}))
    return path


def deck_file(path, hero, names):
    path.write_text("\n".join([f"class: {hero}", *(f"2 {name}" for name in names)]), "utf-8")
    return path


def run(command, out, *arguments):
    parser = argparse.ArgumentParser()
    add_commands(parser.add_subparsers())
    usual = ["--no-builtin", "--bot", "greedy", "--workers", "1", "--out", out]
    parsed = parser.parse_args([command, *map(str, [*usual, *arguments])])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", [*sys.path, str(ROOT / "tests")])
        parsed.run(parsed)
    return json.loads((out / f"{command}.json").read_text(encoding="utf-8"))


@pytest.fixture
def planted(tmp_path):
    return card_file(tmp_path / "cards.yaml", PLANTED)


def test_the_report_flags_an_overpowered_card_and_a_useless_one_and_no_other(tmp_path, planted):
    (pool,) = run("balance", tmp_path, planted, "--games", 4000)["pools"]
    flags = {name: card["flags"] for name, card in pool["cards"].items() if card["flags"]}
    assert flags == {TITAN: ["too strong"], "Dud": ["too weak", "unplayed"]}
    assert sum("Skipped" in note for note in pool["notes"]) == 8  # the starter decks
    assert sum(pool["pace"]["random decks"]["games_by_turns"]) == 4000
    moon, yard = pool["classes"]["moon"]["against"], pool["classes"]["yard"]["against"]
    assert moon["yard"]["value"] + yard["moon"]["value"] == pytest.approx(1)
    items = pool["items"]
    assert sum(item["picked"] for item in items.values()) == 8000
    assert items["Fish Skeleton"]["effect"]["value"] > items["Little Mirror"]["effect"]["value"]
    html = (tmp_path / "balance.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Титан" in html
    assert "<b>" not in html


def test_a_patch_shows_its_edits_and_what_they_did(tmp_path, planted):
    patched = card_file(tmp_path / "new.yaml", [*CATS, cat(TITAN), cat("Newcomer")], max_turns=90)
    names = [card["name"] for card in CATS]
    lists = {"plain": names[:8], "titan": [TITAN, *names[:7]], "dud": ["Dud", *names[:7]]}
    decks = [f"--deck={deck_file(tmp_path / f'{n}.txt', 'yard', lists[n])}" for n in lists]
    report = run("balance", tmp_path, planted, patched, "--games", 1200, *decks)
    edits = {edit["name"]: (edit["before"], edit["after"]) for edit in report["patch"]["edits"]}
    assert edits == {
        TITAN: ("Cost 1, neutral 7/7 minion.", "Cost 2, neutral 2/3 minion."),
        "Dud": ("Cost 8, neutral spell. Heal the enemy owner for 1.", None),
        "Newcomer": (None, "Cost 2, neutral 2/3 minion."),
        "max_turns": ("100", "90"),
    }
    for shift in (report["patch"]["cards"][TITAN], report["patch"]["decks"]["titan"]):
        assert shift["clear"]
        assert shift["change"]["interval"][1] < 0
    assert "Skipped dud" in report["pools"][1]["notes"][0]


def test_the_search_finds_two_cards_that_are_useless_apart(tmp_path):
    key = spell("Key", 0, do="add_wake", amount=50)
    lock = spell("Lock", 6, do="damage", amount=25, to="enemy_owner", **{"if": {"wake": 50}})
    cats = [cat(f"Cat {number}", keywords=["rush"]) for number in range(30)]
    cards = card_file(tmp_path / "cards.yaml", [*cats, key, lock, USELESS])
    best = run("decks", tmp_path, cards, "--class", "Yard", "--games", 4000)["best"]["yard"]
    assert [best["cards"].get(name) for name in ("Key", "Lock", "Dud")] == [2, 2, None]
    assert [pair["cards"] for pair in best["combinations"]] == [["Key", "Lock"]]
    assert best["against"]["random decks"]["interval"][0] > 0.55
    Game(decks=[tmp_path / "best_yard.txt"] * 2, cards=load_cards(cards, builtin=False))


def test_a_search_is_the_same_for_any_number_of_workers(tmp_path, planted):
    one, two = (run("decks", tmp_path, planted, "--games", 600, "--workers", n) for n in (1, 2))
    assert one == two
    assert list(one["best"]) == list(HEROES.members)
    assert TITAN in one["in_every_deck"]


def test_the_best_deck_holds_a_pair_that_no_single_swap_reaches():
    quadratic = np.zeros((5, 5))
    quadratic[0, 1] = quadratic[1, 0] = 2
    model = DeckModel(np.array([-1.0, -1, 0, 1, 2]), quadratic, [Pair(0, 1, 4, 0)])
    assert DeckRules(size=5, max_copies=2).best(model).tolist() == [2, 2, 0, 0, 1]


def test_effects_recover_a_known_truth_with_honest_intervals(planted):
    pool = load_cards(planted, builtin=False)
    games = play(Job("random", pool, 2000, (0,), (["random"], ["random"]), assigned_items=0.5))
    copies = (games.order == pool.row("Dud")).sum(axis=2)
    is_moon = games.hero == HEROES.parse("moon")
    odds = 0.5 + (0.1 * copies + 0.2 * is_moon) @ [1, -1] + 0.05 * (1 - 2 * games.first)
    truth = {pool.row(card["name"]): -0.1 / len(PLANTED) for card in PLANTED}
    truth[pool.row("Dud")] += 0.1
    random, misses, planted_effects = np.random.default_rng(0), [], []
    for _ in range(30):
        found = effects(replace(games, score=random.random(len(games)) < odds), pool)
        planted_effects.append(found[pool.row("Dud")].value)
        misses += [abs(e.value - truth.get(row, 0)) > 1.96 * e.error for row, e in found.items()]
    assert np.mean(planted_effects) == pytest.approx(truth[pool.row("Dud")], abs=0.006)
    assert 0.025 < np.mean(misses) < 0.07


def test_luck_that_two_runs_share_drops_out_of_their_difference():
    before = np.random.default_rng(0).integers(2, size=4000).astype(float)
    after = np.concatenate([np.ones(80), before[80:]])
    change = win_rate(after) - win_rate(before)
    assert change.error < win_rate(before).error / 3
    assert change.interval[0] > 0


def test_a_result_that_would_stand_alone_does_not_among_many():
    def estimate(z):
        return Estimate(z, np.ones(1), 100)

    assert beyond_chance({"a": estimate(2.5)}) == {"a"}
    others = {str(number): estimate(0.1) for number in range(50)}
    assert beyond_chance({"a": estimate(2.5), "b": estimate(-4), **others}) == {"b"}


class ViewBot:
    def __init__(self, seed, cards):
        self.bot = load_bot("random", seed, cards)

    def move(self, view):
        return self.bot.move(view)


def test_a_bot_that_only_reads_views_can_play(planted, monkeypatch):
    monkeypatch.setitem(sys.modules, "view_bot", sys.modules[__name__])
    pool = load_cards(planted, builtin=False)
    games = play(Job("view_bot:ViewBot", pool, 2, (0,), (["yard"], ["moon"])))
    assert games.turns.min() > 4
    cats = [pool.row(card["name"]) for card in CATS]
    assert 0 < games.uses[PLAYED, cats].sum() <= games.uses[HELD, cats].sum()


def test_a_deck_reads_back_when_a_name_looks_like_a_count(tmp_path):
    cards = [cat("Cats"), cat("2 Cats"), cat("No. #1 x2")]
    pool = load_cards(card_file(tmp_path / "cards.yaml", cards, deck_size=5), builtin=False)
    rows = sorted(map(pool.row, ["Cats", "Cats", "2 Cats", "No. #1 x2", "No. #1 x2"]))
    deck = Deck(HEROES.parse("moon"), tuple(rows))
    assert parse_deck(deck_text(deck, pool), "deck", pool) == deck


def test_cards_that_every_deck_must_hold_get_no_effect_and_a_note(tmp_path):
    cards = [cat(f"Cat {number}", **{"class": "moon"}) for number in range(8)]
    report = run("balance", tmp_path, card_file(tmp_path / "cards.yaml", cards), "--games", 100)
    (pool,) = report["pools"]
    assert list(pool["classes"]) == ["moon"]
    assert [card["effect"] for card in pool["cards"].values()] == [None] * 8
    assert any("no measured effect: 8" in note for note in pool["notes"])


@pytest.mark.parametrize(
    ("command", "arguments", "message"),
    [
        ("balance", ["--games", 5], "--games: expected a whole number from 100"),
        ("balance", ["--seed", -1], "--seed"),
        ("balance", ["--workers", 0], "--workers"),
        ("balance", ["--margin", "nan"], "--margin"),
        ("balance", ["--bot", "gredy"], "the nearest is 'greedy'"),
        ("balance", ["--deck", "missing.txt"], "no such file"),
        ("balance", ["--deck", "moon"], "no fixed list"),
        ("balance", ["--yard-rule", "lantren"], "the nearest is 'lantern'"),
        ("decks", ["--class", "mon"], "the nearest is 'moon'"),
    ],
)
def test_bad_input_is_named_before_anything_is_written(
    tmp_path, planted, command, arguments, message
):
    with pytest.raises(ValueError, match=message):
        run(command, tmp_path / "out", planted, *arguments)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(("name", "page"), [("balance", balance_page), ("decks", decks_page)])
def test_a_stored_report_still_opens(name, page):
    report = json.loads((FIXTURES / f"{name}_v1.json").read_text(encoding="utf-8"))
    assert report["format"] == 1
    assert "Titan" in page(report).html()


def test_the_effect_that_a_flag_takes_agrees_with_the_flags():
    report = json.loads((FIXTURES / "balance_v1.json").read_text(encoding="utf-8"))
    cards = report["pools"][-1]["cards"]
    for card in cards.values():
        card.update(flags=[], effect={"value": 0.2, "interval": [-0.1, 0.5], "games": 40})
    first, second, *_ = cards.values()
    first.update(flags=["too strong"], effect={"value": 0.289, "interval": [0.189, 0.389]})
    second.update(flags=["too weak"], effect={"value": -0.15, "interval": [-0.25, -0.05]})
    (needed,) = re.findall(r"cards need an effect of (\S+) to (\S+)", " ".join(findings(report)))
    assert float(needed[0]) <= 15 < 28.9 < float(needed[1])


def test_what_was_not_measured_is_not_called_sound(tmp_path):
    report = run("balance", tmp_path, card_file(tmp_path / "a.json", PLANTED), "--games", 100)
    cards = report["pools"][-1]["cards"]
    assert not any(card["effect"] for card in cards.values())
    for title in ("Cards too strong", "Cards too weak", "Items too strong", "Items too weak"):
        assert f"{title}: not measured, as there were too few games." in findings(report)
    cards["Cat 0"]["effect"] = {"value": 0, "interval": [-0.1, 0.1]}
    assert "Cards too strong: none of the 1 measured, out of 26." in findings(report)


@pytest.mark.parametrize(
    ("settings", "items"),
    [
        ({"item_offer": False, "mulligan": False, "lives": 12, "lanes": 3}, []),
        ({"items": ["Tuna", "Magnet"], "hand_size": 3}, ["Tuna", "Magnet"]),
    ],
    ids=["no opening", "own items"],
)
def test_both_commands_take_the_genre_pool_with_other_settings(tmp_path, settings, items):
    tuna = {"name": "Tuna", "type": "item", "cast": "summon 3 random minion with cost >= 6"}
    cards = card_file(
        tmp_path / "cards.yaml", [*json.loads(genre_pool().json)["cards"], tuna], **settings
    )
    (pool,) = run("balance", tmp_path, cards, "--games", 1000)["pools"]
    assert sorted(pool["items"]) == sorted(items)
    assert not items or pool["items"]["Tuna"]["flags"] == ["too strong"]
    assert all(card["held"] for card in pool["cards"].values())
    assert pool["pace"]["random decks"]["cut_off"] == 0
    assert len(run("decks", tmp_path, cards, "--games", 400)["best"]) == 4


@pytest.mark.parametrize("settings", [{"hand_size": 2}, {"item_offer": False, "mulligan": False}])
def test_the_whole_deck_is_noted_though_the_deal_burns_or_draws(tmp_path, settings):
    pool = load_cards(card_file(tmp_path / "cards.yaml", CATS, **settings), builtin=False)
    deck = Deck(HEROES.members["yard"], tuple(pool.row(f"Cat {n}") for n in range(16)))
    games = play(Job("random", pool, 8, (0,), ([deck_text(deck, pool)],) * 2))
    assert (np.sort(games.order) == sorted(deck.rows)).all()
