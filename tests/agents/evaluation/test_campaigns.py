import csv
import pickle
import shutil

import pytest

import ninelives_env
from evaluating import evaluated
from ninelives_agents.evaluation.terminal import print_results
from ninelives_agents.policy.tiers_manifest import TIERS
from ninelives_env import load_campaign
from playing import CAMPAIGN


def test_night_trek_is_seeded_and_its_strong_opponents_bring_a_yard_rule():
    encounters = load_campaign("night_trek").encounters
    runs = [[encounter.draw(seed) for encounter in encounters] for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]
    assert len(encounters) >= 8
    for encounter, draw in zip(encounters, runs[0], strict=True):
        assert len(draw.yard_rules) == (encounter.bot in ("hard", "expert"))


def test_each_chapter_of_the_chronicles_has_its_own_decks_and_story():
    campaign = load_campaign("yard_chronicles")
    assert len(campaign.file.chapters) == len({e.deck for e in campaign.encounters}) == 5
    assert len({e.draw(0).opponent.deck for e in campaign.encounters}) == len(campaign.encounters)
    assert all(e.entry.story and e.entry.ending for e in campaign.encounters)


@pytest.mark.parametrize("name", ["night_trek", "yard_chronicles"])
def test_the_opponents_climb_through_every_tier(name):
    ranks = [TIERS.index(encounter.bot) for encounter in load_campaign(name).encounters]
    assert ranks == sorted(ranks)
    assert set(ranks) == set(range(len(TIERS)))


def test_an_encounter_is_a_scenario_for_both_envs():
    env = ninelives_env.env(scenario=CAMPAIGN / "1")
    env.reset(seed=3)
    start = env.game.position()
    them = start["players"][1]
    assert (start["first"], start["light"], start["phase"]) == (0, 0, "items")
    assert (them["class"], them["lives"], them["wake"]) == ("robo", 9, 2)
    again = pickle.loads(pickle.dumps(env))
    again.reset(seed=3)
    assert again.game.position() == start
    single = ninelives_env.single_agent_env(scenario=CAMPAIGN / "2")
    single.reset(seed=0)
    assert "dumpster" in single.game.position()["yard_rules"]
    single.step("dig 0")
    assert single.step("mulligan")[1:3] == (-1, True)  # to its bot, greedy, which rings


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"scenario": "night_trek"}, "name one encounter, night_trek/1 to night_trek/8"),
        ({"scenario": "night_trek/9"}, "numbered 1 to 8"),
        ({"scenario": "night_trak/1"}, "the nearest is 'night_trek'"),
        ({"scenario": "night_trek/1", "first": 0}, "sets `decks`, `yard_rules` and `first`"),
    ],
)
def test_a_bad_scenario_is_explained(options, reason):
    with pytest.raises(ValueError, match=reason):
        ninelives_env.env(**options)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("format: 1", "format: 2", "this release reads 1"),
        ("bot: greedy", "bot: os:system", "encounter 2, 'A Wall': bot: .* runs no code"),
        ("bot: greedy", "bot: Eazy", "encounter 2, 'A Wall': bot: .*the nearest is 'easy'"),
        ("bot: greedy", "bot: bots/mine", "encounter 2, 'A Wall': bot: .*no such folder"),
        ("bot: greedy", "bot: dial", "encounter 2, 'A Wall': bot: rating: expected a number"),
        ("deck: robo", "deck: ../campaign.yaml", "encounter 1.*unknown deck"),
        ("card: Kitten", "card: Kiten", r"you\.lanes\[0\]: unknown card 'Kiten'"),
        ("lives: 9", "live: 9", "unknown field 'live'"),
        ("[dumpster]", "[drizzle]", "unknown yard rule"),
    ],
)
def test_a_designers_slip_is_named(tmp_path, old, new, reason):
    path = shutil.copytree(CAMPAIGN, tmp_path / "mine") / "campaign.yaml"
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(ValueError, match=f"campaign.yaml: .*{reason}"):
        load_campaign(path.parent)


def test_a_bot_in_any_case_and_a_deck_from_notepad_are_played(tmp_path):
    path = shutil.copytree(CAMPAIGN, tmp_path / "mine") / "campaign.yaml"
    text = path.read_text().replace("bot: greedy", "bot: Easy")
    path.write_text(text.replace("deck: robo", "deck: saved"))
    deck = load_campaign("yard_chronicles").encounters[0].deck
    (path.parent / "decks").mkdir(exist_ok=True)
    (path.parent / "decks/saved.txt").write_bytes(f"Tom\u2019s café\r\n{deck}".encode("cp1252"))
    first, second = load_campaign(path.parent).encounters
    assert first.draw(0).opponent.deck.startswith("Tom\u2019s café")
    assert second.bot == "easy"
    ninelives_env.single_agent_env(scenario=path.parent / "2").reset(seed=0)


def test_a_campaign_is_a_suite_that_reports_clear_rates(tmp_path, capsys):
    overrides = (f"suite={CAMPAIGN}", "bots=[greedy,random]", "games=10")
    results = evaluated(tmp_path, *overrides, plots=True)
    gift, wall = results["encounters"]
    assert (gift["by_bot"]["greedy"]["rate"], gift["by_bot"]["greedy"]["games"]) == (1, 10)
    assert (wall["all"]["wins"], wall["opponent"], wall["step"]) == (0, "greedy", "harder")
    with (tmp_path / "results.csv").open() as file:
        assert sum(row["table"] == "cleared" for row in csv.DictReader(file)) == 4
    assert "A Wall" in (tmp_path / "report.html").read_text("utf-8")
    print_results(results)
    assert "1 harder, 0 level, 0 easier" in capsys.readouterr().out
    (alone,) = evaluated(tmp_path / "one", f"suite={CAMPAIGN}/2", *overrides[1:])["encounters"]
    assert alone["by_bot"] == wall["by_bot"]
    with pytest.raises(ValueError, match="decks: does not go with a campaign"):
        evaluated(tmp_path, *overrides, "decks=held_out")
