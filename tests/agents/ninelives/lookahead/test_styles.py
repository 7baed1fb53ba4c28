"""The look-ahead bots' `rating`, `style` and `temperature`."""

import json
import shutil
from collections import Counter
from functools import partial

import numpy as np
import pytest

from commands import ROOT
from habits import watch
from ninelives_agents import load_bot
from ninelives_agents.ninelives.lookahead.folder import read_weights
from ninelives_agents.ninelives.lookahead.player import Player
from ninelives_agents.ninelives.lookahead.ratings import RATINGS_FILE
from ninelives_agents.ninelives.lookahead.styles import STYLES, settings_of
from ninelives_agents.tiers.arena import Arena
from ninelives_env import Batch, load_campaign, load_cards

SHIPPED = ROOT / "checkpoints/lookahead"
STORED = ROOT / "tests/fixtures/ratings_v1.json"


@pytest.fixture(scope="module")
def batch():
    batch = Batch(60, seed=0, skip_forced=True)
    for _ in range(25):
        batch.step(batch.random_actions())
    return batch


def actions(bot, batch):
    bot.reseed(0)
    return bot.act(batch.observation, batch.action_mask).tolist()


def test_a_rating_may_change_and_the_highest_is_the_bot_itself(batch):
    bot = load_bot("lookahead")
    own = actions(bot, batch)
    bot.rating = bot.lowest
    assert actions(bot, batch) == actions(load_bot("master@rating=Beginner"), batch) != own
    for rating in (bot.highest, None):
        bot.rating = rating
        assert actions(bot, batch) == own


@pytest.mark.parametrize("name", ["lookahead@rating=0@style=rush", "lookahead@temperature=3"])
def test_its_ranking_is_the_move_that_it_makes(batch, name):
    for index in range(10):
        view = batch.game(index).view(int(batch.to_move[index]))
        assert load_bot(name).rank(view) == [(load_bot(name).move(view), None)]


def test_a_higher_temperature_strays_further_from_the_policy(batch):
    cold, warm, hot = (actions(load_bot("lookahead", temperature=t), batch) for t in (1e-6, 1, 100))
    assert batch.action_mask[np.arange(len(batch)), hot].all()
    assert np.equal(cold, hot).sum() < np.equal(cold, warm).sum() < len(batch)


def test_every_style_at_its_weakest_stops_lethal_threats():
    arena, counts = Arena("ninelives", load_cards(), seed=0, threads=1), Counter()
    for style in STYLES:
        makers = [
            lambda seed, name=name: load_bot(name, seed)
            for name in (f"lookahead@rating=beginner@style={style}", "lookahead@rating=hard")
        ]
        counts += arena.meet(style, *makers, games=30, watched=True).conduct[0]
    assert counts["threats_stopped"] >= 0.95 * counts["threats_met"] > 40


@pytest.mark.parametrize(("style", "weakness"), [("trickster", 1), ("control", 2)])
def test_a_bot_that_holds_cards_back_still_fields_a_minion(style, weakness):
    arena = Arena("ninelives", load_cards(), seed=0, threads=1)
    bot = partial(Player, read_weights(SHIPPED)[1], settings_of(style, weakness), cards=arena.pool)
    counts = sum(arena.meet(style, bot, bot, games=30, watched=True).conduct, Counter())
    assert counts["idle_bell"] < 0.01 * counts["turns"]


def test_habits_tell_the_styles_apart():
    seen = {style: watch(f"lookahead@rating=hard@style={style}", 40, 0) for style in STYLES[1:]}

    def order(habit):
        return sorted(seen, key=lambda style: np.mean(seen[style][habit]))

    assert order("at the bell: enemy's lives in the bot's fifth turn")[0] == "rush"
    assert order("aims: share at the enemy's owner, not a minion")[0] == "control"
    assert order("at the bell: items kept")[-1] == "trickster"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(({"rating": bad}, "rating: expected a number from") for bad in (9000, "high", True)),
        ({"rating": float("nan")}, "rating: expected a number from"),
        ({"rating": 0, "rollouts": 5}, "rating: it sets the effort"),
        ({"style": "rash"}, "style: unknown style 'rash'.*rush"),
        ({"temperature": -1}, "temperature: expected"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        load_bot("lookahead", **options)


def test_stored_ratings_open_and_bad_ones_say_why(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "bot")
    stored = json.loads(STORED.read_text())
    stored["sha256"] = load_bot(folder).manifest.sha256["weights.safetensors"]
    rush = stored["styles"]["rush"]
    wide = [rush[0] | {"settings": rush[0]["settings"] | {"width": 65}}]
    (folder / RATINGS_FILE).write_text(json.dumps(stored))
    assert load_bot(folder, rating=0).lowest == stored["tiers"]["beginner"]
    for change, message in [
        ({"format": 2}, "upgrade"),
        ({"sha256": "0"}, "other weights"),
        ({"styles": stored["styles"] | {"rush": rush[::-1]}}, "rush: expected levels of rising"),
        ({"styles": stored["styles"] | {"rush": wide}}, "width: expected a number from 0 to 64"),
    ]:
        (folder / RATINGS_FILE).write_text(json.dumps(stored | change))
        with pytest.raises(ValueError, match=f"ratings.json: .*{message}"):
            load_bot(folder, rating=0)
    (folder / RATINGS_FILE).unlink()
    assert load_bot(folder, style="Rush").style == "rush"
    with pytest.raises(ValueError, match=r"has no ratings\.json"):
        load_bot(folder, rating=0)


@pytest.mark.parametrize("name", ["Lookahead", "mine"])
def test_a_campaigns_bot_may_name_a_style(tmp_path, name):
    shutil.copytree(SHIPPED, tmp_path / "mine")
    entry = {"title": "T", "bot": f"{name}@rating=Easy@style=Rush"}
    entry["opponents"] = [{"name": "N", "deck": "moon"}]
    campaign = {"title": "C", "chapters": [{"title": "One", "encounters": [entry]}]}
    (tmp_path / "campaign.yaml").write_text(json.dumps(campaign))
    bot = load_bot(load_campaign(tmp_path).encounters[0].bot)
    assert (bot.rating, bot.style) == ("easy", "rush")
    assert (bot.folder == tmp_path / "mine") == (name == "mine")
