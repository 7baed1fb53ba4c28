"""Each bot is given the version of the observation that it asks for, wherever it plays."""

import numpy as np
import pytest

import ninelives_env
from commands import ROOT
from ninelives_agents import load_bot
from ninelives_agents.bots.features import FeaturesBot
from ninelives_agents.matches.match import play_games, play_match
from ninelives_agents.matches.players import Player, Rules
from ninelives_env import Batch, Game, load_cards
from ninelives_env.encodings import FEATURES, LONG_FEATURES

GENRE = load_cards(ROOT / "benchmarks/genre_cards.csv", builtin=False)
pytestmark = pytest.mark.filterwarnings("ignore:.*trained on other cards")


class Released:
    """A user's bot, written before there were versions."""

    words = 624

    def __init__(self, seed=None, cards=None):
        self.asked = 0

    def move(self, view):
        return view["legal_moves"][0]

    def act(self, observations, masks):
        assert observations.shape == (len(masks), self.words)
        self.asked += 1
        return masks.argmax(axis=1)


class Long(Released):
    observation_version, words = 2, 1133


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("kind", [Released, Long])
def test_a_users_bot_gets_its_own_version_whatever_the_games_show(kind, version):
    options = {"cards": GENRE, "version": version}
    bots = [kind() for _ in range(3)]
    play_match(bots[0], load_bot("random", cards=GENRE), ninelives_env, 1, 0, **options)
    ninelives_env.single_agent_env(bots[1], first=1, **options).reset(seed=0)
    ninelives_env.vector_env(3, bots[2], first=1, **options).reset(seed=0)
    assert all(bot.asked for bot in bots)


@pytest.mark.parametrize("kind", [Released, Long])
def test_so_does_one_in_a_process_of_its_own(kind, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tests/agents/bots")
    player = Player(Rules("ninelives", GENRE, move_seconds=300, load_seconds=300))
    try:
        player.seat(f"test_bot_versions:{kind.__name__}", 0, GENRE)
        assert play_games(Batch(2, seed=0, cards=GENRE), [player, player]).forfeits == []
    finally:
        player.close()


def test_a_version_that_the_game_lacks_is_refused():
    bot = Released()
    bot.observation_version = 3
    with pytest.raises(ValueError, match=r"Released\.observation_version: expected"):
        ninelives_env.single_agent_env(bot, first=1).reset(seed=0)


@pytest.mark.parametrize(("version", "spelling"), [(1, FEATURES), (2, LONG_FEATURES)])
def test_a_features_bot_chooses_from_its_own_version(version, spelling):
    class Mine(FeaturesBot):
        observation_version = version

        def choose(self, features, legal):
            widths.append(features.shape[1])
            return legal.argmax(axis=1)

    bot, widths = Mine(0, GENRE), []
    bot.move(Game(cards=GENRE, seed=0).view(Game(cards=GENRE, seed=0).to_move))
    for batch in (Batch(2, seed=0, cards=GENRE, version=v) for v in (1, 2)):
        bot.act(batch.observation, batch.action_mask)
    assert widths == [spelling.count] * 3


@pytest.mark.parametrize("name", ["greedy", "expert", "dial@rating=0"])
def test_our_bots_ask_for_long_rows_and_still_play_from_released_ones(name):
    bot, batch = load_bot(name, cards=GENRE), Batch(16, seed=0, cards=GENRE)
    assert bot.observation_version == 2
    for _ in range(100):
        actions = bot.act(batch.observation, batch.action_mask)
        assert batch.action_mask[np.arange(len(batch)), actions].all()
        batch.step(actions)


def test_a_shipped_policy_plays_the_wider_grammar_well():
    bots = (load_bot(name, cards=GENRE) for name in ("expert", "random"))
    assert play_match(*bots, ninelives_env, 30, 0, cards=GENRE).score > 0.9
