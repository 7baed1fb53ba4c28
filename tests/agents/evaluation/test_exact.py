"""`exploit=exact`: each way in which a bot can state its play."""

import json

import numpy as np
import pytest

from evaluating import evaluated
from ninelives_agents import load_bot
from ninelives_agents.matches.players import Rules
from ninelives_agents.ninelives import exploitability
from ninelives_env import Batch, as_pool
from ninelives_env.solving.sequence_form import SequenceForm
from ninelives_env.solving.tree import GameTree, tree_of

MINI = as_pool(variant="mini")
BOTS = """
class First:
    def __init__(self, seed, cards, gives=None):
        self.gives = gives

    def move(self, view):
        return view["legal_moves"][0]

class Uniform(First):
    def probabilities(self, view):
        return dict.fromkeys(view["legal_moves"], round(1 / len(view["legal_moves"]), 4))

class Tiring(First):
    "It takes its first legal move twice, and then its last."
    observation_events = 50

    def new_game(self):
        self.asked = 0

    def move(self, view):
        self.asked += 1
        assert view["events"]
        return view["legal_moves"][-(self.asked > 2)]

class Faulty(First):
    def probabilities(self, view):
        one, other = view["legal_moves"][:2]
        answers = [[1], {one: 0.5}, {one: 2, other: -1}, {one: float("nan")}, {"dig 0": 1}]
        return answers[self.gives]

class Fickle(First):
    def move(self, view):
        self.gives = not self.gives
        return view["legal_moves"][self.gives]
"""

pytestmark = pytest.mark.filterwarnings("ignore:.*trained on other cards")


@pytest.fixture(scope="module")
def part():
    """A few of the deals, which is quicker."""
    return SequenceForm(GameTree(MINI, tree_of("mini").deals[::67]))


@pytest.fixture
def exact(part, tmp_path, monkeypatch):
    (tmp_path / "mini_bots.py").write_text(BOTS)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(exploitability, "tree_of", lambda variant: part.tree)
    rules = Rules("ninelives", MINI, 60, 60)
    return lambda bot: exploitability.exact_exploitability(bot, "mini", rules, 0)["exploitability"]


def test_evaluate_writes_the_figure_in_each_file(tmp_path):
    results = evaluated(tmp_path, "variant=mini", "agent=random", "exploit=exact")
    assert results == json.loads((tmp_path / "results.json").read_text())
    assert results["exploitability"] == pytest.approx(0.5060416667, abs=1e-9)
    assert (results["matches"], results["cards_hash"]) == ([], MINI.hash)
    assert "0.506042" in (tmp_path / "report.html").read_text()
    assert '"exploitability","random"' in (tmp_path / "results.csv").read_text()


def test_a_users_class_states_its_chances_or_plays_one_move(exact, part):
    assert exact("mini_bots:Uniform") == pytest.approx(exact("random"), abs=1e-12)
    first = np.eye(part.mask.shape[1])[part.mask.argmax(axis=1)]
    assert exact("mini_bots:First") == part.best_responses(first).mean() != exact("random")


def test_a_bot_that_remembers_is_shown_its_game(exact, part):
    chances, before = np.zeros(part.mask.shape), {-1: -1}
    for decision, mask in enumerate(part.mask):
        before[decision] = before[part.decision_of[part.follows[decision]]] + 1
        chances[decision, mask.nonzero()[0][-(before[decision] >= 2)]] = 1
    expected = part.best_responses(chances).mean()
    assert exact("mini_bots:Tiring") == expected != exact("mini_bots:First")


@pytest.mark.parametrize("name", ["random", "easy", "easy@temperature=2", "dial@rating=1"])
def test_our_bots_play_the_chances_that_they_state(name):
    bot, batch = load_bot(name, cards=MINI), Batch(1, seed=0, variant="mini", version=2)
    rows = batch.observation, batch.action_mask
    (stated,) = bot.action_probabilities(*rows)
    played = np.bincount(bot.act(*(row.repeat(500, 0) for row in rows)), minlength=len(stated))
    assert played / 500 == pytest.approx(stated, abs=0.07)
    if name.startswith("easy"):
        by_move = bot.probabilities(batch.game(0).view(int(batch.to_move[0])))
        assert [*by_move.values()] == pytest.approx(stated[batch.action_mask[0] > 0])


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("Faulty@gives=0", "not a chance for each move"),
        *((f"Faulty@gives={n}", "not chances that add up to 1") for n in (1, 2, 3)),
        ("Faulty@gives=4", "'dig 0', an illegal move"),
        ("Faulty@gives=5", "IndexError"),
        ("Fickle", "two different moves in one position"),
    ],
)
def test_a_bot_that_cannot_state_its_play_is_refused(exact, bot, message):
    with pytest.raises(ValueError, match=f"exploit=exact: bot 'mini_bots:{bot}': .*{message}"):
        exact(f"mini_bots:{bot}")


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ("variant=null", "give variant=mini"),
        ("yard_rules=null", "yard_rules: exploit=exact takes none"),
        ("decks=[yard,yard]", "decks: exploit=exact takes none"),
        ("suite=standard", "variant: a suite"),
        ("game=ninetales", "variant: 9Tales has none"),
    ],
)
def test_other_terms_are_refused(tmp_path, overrides, message):
    with pytest.raises(ValueError, match=message):
        evaluated(tmp_path, "variant=mini", "exploit=exact", overrides)
