"""`act` on rows that no game of its cards gave, and states that a batch could not go on from."""

import numpy as np
import pytest

from both_games import LIVES, TALES, each_game
from commands import ROOT
from ninelives_agents import load_bot
from ninelives_agents.bots.features import FeaturesBot
from ninelives_env import LAYOUT, Batch, load_cards
from ninelives_env.engine.grammar import Event
from ninelives_env.engine.state import GAME, OBSERVATION

GENRE = load_cards(ROOT / "benchmarks/genre_cards.csv", builtin=False)
BOTS = [
    *((LIVES, name) for name in ("random", "greedy", "scripted", "default", "dial@rating=0")),
    (LIVES, "lookahead"),
    *((LIVES, name) for name in ("mcts@rollouts=16", "search:default@rollouts=8", "features")),
    *((TALES, name) for name in ("random", "greedy", "hard", "features")),
]


class FirstLegal(FeaturesBot):
    def choose(self, features, legal):
        return legal.argmax(axis=1)


@pytest.fixture(scope="module", params=BOTS, ids=lambda p: f"{p[0].package.__name__}-{p[1]}")
def case(request):
    """A bot, and rows from the middle of some games."""
    subject, name = request.param
    cards = subject.package.load_cards()
    batch = subject.package.Batch(40, seed=0)
    for _ in range(30):
        batch.step(batch.random_actions())
    bot = FirstLegal(0, cards) if name == "features" else load_bot(name, cards=cards)
    return bot, batch.observation, batch.action_mask, subject.package.LAYOUT.fields


def test_no_rows_give_no_actions(case):
    bot, rows, masks, _ = case
    for actions in (bot.act(rows[:0], masks[:0]), bot.act([], [])):
        assert (actions.shape, actions.dtype) == ((0,), np.int64)


def test_a_card_from_a_larger_pool_is_refused_by_its_place(case):
    bot, rows, masks, fields = case
    rows = rows.copy()
    rows[3, fields.index("own.deck_list[2]")] = len(bot.cards.names)
    with pytest.raises(ValueError, match=r"observations\[3]: own.deck_list\[2] .* `cards` lack"):
        bot.act(rows, masks)


def test_garbage_is_refused(case):
    bot, rows, masks, _ = case
    noise = np.random.default_rng(0).integers(-(2**15), 2**15, rows.shape, np.int16)
    wrapping = rows.astype(np.int64) + 2**16
    for garbage in (noise, noise % 4, wrapping, np.zeros_like(rows), np.ones_like(rows), None, 1):
        with pytest.raises(ValueError, match="observations"):
            bot.act(garbage, masks)


def test_any_damage_to_a_row_or_its_mask_is_refused_or_answered_from_the_mask(case):
    """The tests compile with bounds checks, so a stray index would raise."""
    bot, rows, masks, _ = case
    random, answered = np.random.default_rng(0), 0
    for index in range(len(rows)):
        row, mask = rows[index].copy(), masks[index] | (random.random(masks.shape[1]) < 0.1)
        row[random.integers(len(row), size=3)] = random.choice([-32768, -1, 0, 1, 2, 20, 32767], 3)
        try:
            assert mask[bot.act(row[None], mask[None])[0]]
            answered += 1
        except ValueError as error:
            assert str(error).startswith("observations[0]: ")  # noqa: PT017
    assert 0 < answered < len(rows)


def granted_by(cards, filters):
    """The (card, ability) of each ability that the pool can grant, or of each dig's filter."""
    table = cards.table[0]
    return [
        (card, index - first)
        for index, (card, event) in enumerate(table["abilities"][["card", "event"]][:2000].tolist())
        if card and index >= (first := table["cards"][card]["first_granted"])
        if (event == Event.DIG_FILTER) == filters
    ]


@pytest.mark.parametrize("name", ["greedy", "scripted"])
def test_any_damage_to_the_later_fields_is_refused_or_answered_from_the_mask(name):
    batch, bot = Batch(50, seed=0, cards=GENRE, version=2), load_bot(name, cards=GENRE)
    later, grants = np.arange(len(LAYOUT.fields), OBSERVATION.words), granted_by(GENRE, False)
    random, answered, rounds = np.random.default_rng(0), 0, 8
    for _ in range(rounds):
        for _ in range(10):
            batch.step(batch.random_actions())
        for row, mask in zip(batch.observation.copy(), batch.action_mask, strict=True):
            for side in ("my_extras", "their_extras"):
                held = OBSERVATION.over(row[None])[0][side]["traits"]["grants"]
                for holder in random.integers(len(held), size=2):
                    held["card"][holder, 0], held["ability"][holder, 0] = random.choice(grants)
            row[random.choice(later, 4)] = random.choice([-32768, -1, 1, 2, 12, 15, 32767], 4)
            try:
                assert mask[bot.act(row[None], mask[None])[0]]
                answered += 1
            except ValueError as error:
                assert str(error).startswith("observations[0]: ")  # noqa: PT017
    assert 0 < answered < rounds * len(batch)


@pytest.mark.parametrize("is_filter", [False, True])
def test_a_grant_that_is_not_its_cards_is_refused_in_a_row_and_in_a_state(is_filter):
    batch = Batch(3, seed=0, cards=GENRE, version=2)
    card, ability = granted_by(GENRE, is_filter)[0]
    for false in ((card, ability + 9), granted_by(GENRE, not is_filter)[0]):
        state, rows = batch.get_state(), batch.observation.copy()
        for extras in (
            GAME.over(state["games"])["extras"][:, 1],
            OBSERVATION.over(rows)["my_extras"],
        ):
            entries = extras["dig_filters"] if is_filter else extras["traits"]["grants"][:, 5]
            entries["card"][2, 0], entries["ability"][2, 0] = false
        with pytest.raises(ValueError, match=r"observations\[2]: my_extras.* does not grant"):
            load_bot("random", cards=GENRE).act(rows, batch.action_mask)
        with pytest.raises(ValueError, match=r"game 2: extras.* does not grant"):
            batch.set_state(state)


@each_game
def test_every_row_of_random_games_passes(subject):
    for seed in range(4):
        batch = subject.package.Batch(
            64,
            seed=seed,
            cards=subject.pool(seed),
            yard_rules=None,
            version=subject.package.LAYOUTS[-1].version,
        )
        bot = load_bot("random", cards=batch.cards)
        for _ in range(200):
            actions = bot.act(batch.observation, batch.action_mask)
            assert batch.action_mask[np.arange(64), actions].all()
            batch.step(actions)


def _no_item_on_offer(games):
    games["sides"]["dig_size"][1] = 0


def _no_spell_to_aim(games):
    games["phase"][1] = 1
    games["cascade"]["length"][1] = games["cascade"]["choosing"][1] = 1


@pytest.mark.parametrize(
    ("subject", "damage"), [(LIVES, _no_item_on_offer), (TALES, _no_spell_to_aim)]
)
def test_a_state_with_no_legal_move_is_refused_and_changes_nothing(subject, damage):
    batch = subject.package.Batch(3, seed=0)
    before, masks = batch.get_state(), batch.action_mask.copy()
    stuck = subject.package.Batch(3, seed=1).get_state()
    damage(batch.core.game.over(stuck["games"]))
    with pytest.raises(ValueError, match="game 1 has no legal move"):
        batch.set_state(stuck)
    np.testing.assert_equal((batch.get_state(), batch.action_mask), (before, masks))
