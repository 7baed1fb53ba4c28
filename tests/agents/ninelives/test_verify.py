"""`ninelives verify`, on logs that our own engine wrote with other settings and cards."""

import copy
import json
import random
import re
from collections import Counter

import pytest

import game_logs
import rule_vectors
from commands import ROOT, run
from game_logs import log_lines, save
from ninelives_agents.ninelives.verifying import log as log_format
from ninelives_agents.ninelives.verifying.checks import Checker
from ninelives_agents.ninelives.verifying.findings import verify
from ninelives_agents.ninelives.verifying.log import read_log
from ninelives_agents.ninelives.verifying.outcomes import Verdict
from ninelives_agents.ninelives.verifying.report import report
from ninelives_env import Game, load_cards
from recorded_views import damaged
from support import genre_pool, pool_from

POOL = load_cards()
POOLS = {
    "built-in": POOL,
    "unseen": load_cards(ROOT / "benchmarks/unseen_cards.csv", builtin=False),
    "genre": genre_pool(),
}
VECTOR_CARDS = load_cards(rule_vectors.CARDS, builtin=False)
WRITERS = ("whole", "sorted_decks", "few_keys", "movers_view", "one_seats_view")
# Each ruling the other way, with a kind of match in which it soon matters.
RULINGS = {
    ("candle_adds_fallen", True): {},
    ("dumpster_takes_tokens", True): {
        "decks": ["yard_swarm"] * 2,
        "yard_rules": ["dumpster", "downpour"],
    },
    ("gathering_counts_itself", False): {"decks": ["yard_gang"] * 2},
    ("moved_minions_take_parts", False): {"decks": ["robo_workshop"] * 2},
    ("light_helps_walls", False): {},
    ("timer_counts", "all_turns"): {},
    ("lantern_bonus", 1): {"yard_rules": ["lantern"]},
}


@pytest.fixture
def verified(tmp_path):
    return lambda lines, pool=POOL: verify(read_log(save(tmp_path / "log.jsonl", lines)), pool)


def with_settings(*files, builtin=True, **settings):
    return pool_from(json.dumps({"settings": settings}), *files, builtin=builtin)


def changed(name, **fields):
    card = POOL[name].model_dump(by_alias=True, exclude_unset=True, mode="json") | fields
    return pool_from(json.dumps([card]), builtin=True)


def decks_with(name, tmp_path):
    others = [card.name for card in POOL.deck_cards(0) if card.name != name][:14]
    path = tmp_path / "deck.txt"
    path.write_text("\n".join(["class: yard", *(f"2 {card}" for card in (name, *others))]))
    return [path] * 2


def settings_of(verification):
    return {finding.setting for finding in verification.findings}


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("pool", POOLS)
def test_a_clean_log_raises_no_alarm_and_nearly_every_step_is_confirmed(verified, pool, writer):
    lines = log_lines(POOLS[pool], range(10, 13), getattr(game_logs, writer))
    verification = verified(lines, POOLS[pool])
    steps = Counter(check.verdict for check in verification.checks if check.topic == "step")
    assert verification.findings == []
    assert steps.total() == len(lines) - 3
    assert steps[Verdict.AGREES] >= 0.97 * steps.total()


@pytest.mark.parametrize("setting", RULINGS, ids=str)
def test_a_flipped_ruling_is_named(verified, tmp_path, setting):
    items = {"items": ["Magnet" if "parts" in setting[0] else "Candle"]}
    theirs = with_settings(**items, **dict([setting]))
    games = 16 if setting[0].startswith(("gathering", "moved")) else 4
    setup = {"decks": decks_with("Cardboard Fort", tmp_path)} | RULINGS[setting]
    lines = log_lines(theirs, range(games), **setup)
    assert settings_of(verified(lines, with_settings(**items))) == {setting}


def test_the_mulligans_ruling_is_named_once_a_swapped_card_comes_back(verified):
    theirs, lines = with_settings(mulligan_returns_first=True, item_offer=False), []
    for seed in range(150):
        game = Game(cards=theirs, seed=seed)
        lines.append({"position": game_logs.whole(game), "move": "mulligan 0"})
        game.play("mulligan 0")
        lines.append({"position": game_logs.whole(game)})
    verification = verified(lines, with_settings(item_offer=False))
    assert settings_of(verification) == {("mulligan_returns_first", True)}
    assert verified(lines, theirs).findings == []


@pytest.mark.parametrize("setting", [("max_purr", 6), ("hand_size", 6), ("lanes", 4)], ids=str)
def test_a_changed_number_is_named(verified, setting):
    lines = log_lines(with_settings(**dict([setting])), [0])
    assert settings_of(verified(lines)) == {setting}


@pytest.mark.parametrize(
    ("name", "fields", "rules"),
    [
        ("Courtyard Tabby", {"attack": 3}, {"when played"}),
        ("Courtyard Tabby", {"cost": 1}, {"when played", "legal moves"}),
        ("Hiss", {"cast": "damage 3 to chosen_any"}, {"when played"}),
        ("Hiss", {"cast": "damage 2 to chosen_minion"}, {"legal moves"}),
        ("Postman's Cat", {"farewell": "draw 2"}, {"leaving the board"}),
        ("Puddle", {"fire": "damage 4 to enemy_owner"}, {"springing"}),
    ],
)
def test_a_changed_card_is_named(verified, tmp_path, name, fields, rules):
    lines = log_lines(changed(name, **fields), range(6), decks=decks_with(name, tmp_path))
    verification = verified(lines)
    assert {finding.suspect for finding in verification.findings} == {(name, r) for r in rules}
    assert settings_of(verification) == {None}


def test_a_changed_card_and_a_ruling_are_told_apart_in_the_movers_views(verified, tmp_path):
    card = POOL["Courtyard Tabby"].model_dump(exclude_unset=True, mode="json") | {"health": 5}
    data = {"settings": {"lantern_bonus": 2}, "cards": [card]}
    setup = {"decks": decks_with(card["name"], tmp_path), "yard_rules": ["lantern"]}
    theirs = pool_from(json.dumps(data), builtin=True)
    findings = verified(log_lines(theirs, range(4), game_logs.movers_view, **setup)).findings
    assert {f.setting for f in findings} == {("lantern_bonus", 2), None}
    assert {f.suspect.card for f in findings if not f.setting} == {card["name"]}


def one_step(card, mine, move="play 0"):
    """A spell cast under `card`'s rules, and a pool that has it."""
    pool = pool_from(
        json.dumps([{"name": "Hex", "type": "spell", "cost": 0, "cast": card}]), builtin=True
    )
    players = [{"class": "yard", "hand": ["Hex"]} | mine, {"class": "yard", "lanes": ["Ghost"] * 3}]
    game = Game.from_position({"players": players}, pool, seed=0)
    lines = [{"position": game_logs.whole(game), "move": move}]
    game.play(move)
    return [*lines, {"position": game_logs.whole(game)}], pool


def test_a_random_effect_differs_only_if_no_luck_gives_it(verified):
    lines, pool = one_step("damage 1 to random_enemy", {})
    assert verified(lines, pool).findings == []
    (finding,) = verified(one_step("damage 2 to random_enemy", {})[0], pool).findings
    assert finding.suspect == ("Hex", "when played")


def test_a_step_with_too_many_outcomes_is_still_checked_in_what_both_seats_see(verified):
    deck = {"deck": [*POOL][-30:]}
    (finding,) = verified(one_step("draw 4", deck)[0], one_step("draw 3", deck)[1]).findings
    assert "players[0].hand: 4 in the log, and 3 by our rules" in finding.checks[0].details


def test_a_step_with_too_many_outcomes_is_left_open(verified):
    verification = verified(*one_step("create 4 random card from the dump", {}))
    assert verification.findings == []
    assert [str(one.suspect) for one in verification.left_open] == ["Hex, when played"]


def test_an_unknown_card_and_an_unknown_move_are_differences(verified):
    lines, pool = one_step("draw 1", {"deck": ["Kitten"]})
    assert [f.suspect for f in verified(lines).findings] == [("Hex", "unknown to us")]
    lines[0]["move"] = "concede"
    (finding,) = verified(lines, pool).findings
    assert finding.checks[0].details == ["'concede' is legal only in the log"]


def test_a_match_may_end_without_a_last_line(verified):
    first, second = (log_lines(POOL, [seed])[:8] for seed in range(2))
    named = [line | {"match": n} for n, lines in enumerate((first[:2], second)) for line in lines]
    assert verified(first + second).findings == verified(named).findings == []
    assert verified(first[:2] + second).findings


def test_no_damage_to_a_position_stops_the_checking(tmp_path):
    pool, chooser, lines = genre_pool(), random.Random(0), []
    games = log_lines(pool, [0]) + log_lines(pool, [1], game_logs.one_seats_view)
    for match in range(200):
        pair = copy.deepcopy(games[(start := chooser.randrange(len(games) - 1)) : start + 2])
        damaged(chooser.choice(pair)["position"], chooser)
        lines += [line | {"match": match} for line in pair]
    log = read_log(save(tmp_path / "log", lines))
    checks = [*Checker(pool, log.keys, quickly=True).check(log)]
    assert sum(check.topic == "position" for check in checks) == 400
    assert {check.verdict for check in checks} == {*Verdict}


def test_the_vectors_pass_and_tell_every_ruling_that_needs_no_chance(tmp_path):
    for path in (ROOT / rule_vectors.FILE, ROOT / "tests/fixtures/log_v1.jsonl"):
        checks = verify(read_log(path), VECTOR_CARDS).checks
        assert {check.verdict for check in checks} == {Verdict.AGREES}
        assert {"step", "legal moves"} <= {check.topic for check in checks}
    flipped = with_settings(rule_vectors.CARDS, builtin=False, **dict(RULINGS.keys()))
    (tmp_path / "theirs").write_text(rule_vectors.as_log(flipped))
    assert settings_of(verify(read_log(tmp_path / "theirs"), VECTOR_CARDS)) == {*RULINGS}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_log_as_windows_saves_it_reads_the_same(tmp_path, encoding):
    clean = ROOT / "tests/fixtures/log_v1.jsonl"
    text = clean.read_text().replace('"move"', '"Time": 3, "Move"').replace("\n", " \r\n\r\n")
    (tmp_path / "log").write_bytes(text.encode(encoding))
    reports = [[*report(verify(read_log(p), VECTOR_CARDS))] for p in (clean, tmp_path / "log")]
    assert reports[0] == reports[1]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("\n", "the file is empty"),
        ('{"position": {}}\n{"position": {', "line 2: not valid JSON"),
        ("[" * 50_000, "line 1: not valid JSON"),
        ("[]", "line 1: expected an object"),
        ('{"move": "bell"}', "line 1: position: is missing"),
        ('{"position": {}, "move": 7}', "line 1: move: "),
        ('{"format": 2}', "line 1: format 2, and this release reads 1; upgrade"),
        ("x" * 100_001, "line 1: longer than the limit of 100,000"),
        ("x" * 200_001, "larger than the limit"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_log_is_refused_by_line(tmp_path, monkeypatch, text, said):
    monkeypatch.setattr(log_format, "MAX_BYTES", 200_000)
    (tmp_path / "log").write_text(text)
    with pytest.raises(ValueError, match=re.escape(f"log: {said}")):
        read_log(tmp_path / "log")


def test_the_command_reports_and_sets_its_status(tmp_path):
    command = ("-m", "ninelives_agents", "verify", f"cards={rule_vectors.CARDS}")
    assert run(*command, ROOT / rule_vectors.FILE).endswith("\nNo differences.\n")
    theirs = with_settings(rule_vectors.CARDS, builtin=False, candle_adds_fallen=True)
    (tmp_path / "log").write_text(rule_vectors.as_log(theirs))
    said = run(*command, tmp_path / "log", fails=True)
    assert "the setting `candle_adds_fallen: true` removes:\n  Candle, when used: 1 of 1" in said
    assert """players[0].fallen: ["Ghost"] in the log, and [] by our rules""" in said
    assert said.endswith("\n1 difference.\n")
    (tmp_path / "log").write_text((ROOT / rule_vectors.FILE).read_text().replace('"move"', '"do"'))
    assert "there is no step to check" in run(*command, tmp_path / "log", fails=True)
