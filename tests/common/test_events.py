"""Events tell all that a seat sees happen, and the same by every interface."""

import copy
import json
import pickle
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

import ninelives_env
from both_games import LIVES, each_game, each_game_with_seeds
from ninelives_env import Game


def told(events):
    """Each as its kind and the fields that say something."""
    unsaid = ("turn", "seat", "move")
    return [
        (event["kind"], *(x for key, x in event.items() if x and key not in ("kind", *unsaid)))
        for event in events
    ]


def test_a_turn_is_told_in_order_with_its_targets():
    mine = {"class": "moon", "purr": 1, "hand": ["Kitten"], "lanes": [None, "Kitten"], "deck": []}
    theirs = {
        "class": "yard",
        "lanes": [None, "Kitten"],
        "deck": ["Hiss"],
        "max_purr": 8,
        "purr": 8,
    }
    game = Game.from_position({"players": [mine, theirs], "turn": 3, "light": 3})
    opening = len(game.events(1))
    game.play("play 0 my0")
    game.play("bell")
    events = game.events(1)[opening:]
    assert told(events) == [
        ("play", "Kitten", "their0"),
        ("enter", "Kitten", "their0", 1, 1),
        ("purr", "them", -1),
        ("bell",),
        ("strike", "Kitten", "their1", "my1", "Kitten", 1),
        ("health", "Kitten", "my1", -1, 1, "Kitten"),
        ("die", "Kitten", "my1"),
        ("wake", "me", 1),
        ("light", "my4", 1),
        ("turn",),
        ("draw", "Hiss", "my_deck", "my_hand"),
    ]
    assert [(e["turn"], e["seat"]) for e in events[::5]] == [(3, 0), (3, 1), (4, 1)]
    assert [e["move"] for e in game.events(0) if e["move"]] == ["play 0 my0", "bell"]
    assert not any(event["move"] for event in events)
    assert told(game.events(0))[-1] == ("draw", "their_deck", "their_hand")


class Table:
    """What can be known of the cards and the owners' numbers from events alone."""

    def __init__(self):
        self.cards, self.numbers, self.stats = defaultdict(list), Counter(), {}

    def take(self, place, card):
        if not place.endswith("deck"):
            self.cards[place].remove(card if card in self.cards[place] else None)

    def put(self, place, event):
        if not place.endswith("deck"):
            self.cards[place].append(event["card"])
            self.stats[place] = event["attack"], event["health"]

    def hear(self, event, own):
        kind, card, place = event["kind"], event["card"], event["place"]
        if kind in ("play", "cast", "item", "spring"):
            pile = {"item": "items", "spring": "traps"}.get(kind, "hand")
            self.take(place or f"{own}_{pile}", card)
        elif kind in ("leave", "transfer", "draw", "die", "reveal"):
            self.take(place, card)
        if kind in ("enter", "reveal") or (kind in ("transfer", "draw", "die") and event["target"]):
            self.put(event["target"] or place, event)
        elif place in ("me", "them"):
            self.numbers[place, kind] += event["amount"]
        elif kind in ("attack", "health"):
            self.stats[place] = event["attack"], event["health"]


def names(cards):
    return Counter(card["card"] if isinstance(card, dict) else card for card in cards)


@each_game_with_seeds(lives=6, tales=4, whole_grammar=8)
def test_the_events_add_up_to_the_view(subject, seed):
    seat, table, heard, first = seed // 2 % 2, Table(), [], None
    for game, moves in subject.random_states(seed):
        view, events = game.view(seat), game.events(seat)
        first = first or view
        assert events[: len(heard)] == heard
        for event in events[len(heard) :]:
            table.hear(event, "my" if event["seat"] == seat else "their")
        heard = events
        for side, own, owner in ((seat, "my", "me"), (1 - seat, "their", "them")):
            player = view["players"][side]
            for pile in player.keys() & {"hand", "traps", "items", "fallen", "cemetery"}:
                assert Counter(table.cards[f"{own}_{pile}"]) == names(player[pile]), moves
            for index, card in enumerate(player.get("lanes") or player["camp"]):
                assert Counter(table.cards[f"{own}{index}"]) == names([card] * bool(card)), moves
                if card and not card.get("face_down"):
                    assert table.stats[f"{own}{index}"] == (card["attack"], card["health"])
            for name in player.keys() & {"lives", "purr", "wake", "health", "points", "level"}:
                assert first["players"][side][name] + table.numbers[owner, name] == player[name]
    assert json.loads(json.dumps(heard)) == heard == copy.copy(game).events(seat)
    assert heard == pickle.loads(pickle.dumps(game)).events(seat)
    turns = [event["turn"] for event in heard]
    assert (turns, turns[-1]) == (sorted(turns), game.turn)
    assert game.winner == (heard[-1]["seat"] if heard[-1]["kind"] == "win" else None)


@each_game
def test_tokens_keep_the_numbers_that_trained_networks_know(subject):
    stored = json.loads((Path(__file__).parents[1] / "fixtures/event_words.json").read_text())
    for name, words in stored[subject.package.Game.core.name].items():
        assert [*getattr(subject.package.LAYOUT.events, name)[: len(words)]] == words


def test_a_game_keeps_more_events_than_an_observation_can(monkeypatch):
    game = LIVES.finished(0)
    whole = copy.copy(game).events(0)
    monkeypatch.setattr("ninecommon.events.MAX_EVENTS", 16)
    assert len(whole) > 100
    assert game.events(0) == whole


@each_game
@pytest.mark.parametrize("skip_forced", [False, True])
def test_a_batch_gives_the_games_own_events_and_plays_as_without(subject, skip_forced):
    options = {"seed": 1, "skip_forced": skip_forced, "yard_rules": None}
    batch = subject.package.Batch(3, events=40, threads=2, **options)
    plain = subject.package.Batch(3, **options)
    games, ends = [batch.game(n) for n in range(3)], 0
    assert plain.events is None
    assert "events" not in plain.get_state()
    for step in range(200):
        for game, tokens in zip(games, batch.events, strict=True):
            np.testing.assert_equal(tokens, game.observe(game.to_move, events=40)["events"])
        actions = batch.random_actions()
        batch.step(actions)
        plain.step(actions)
        for n, game in enumerate(games):
            game.play(actions[n])
            while skip_forced and len(game.legal_moves()) == 1:
                game.play(game.legal_moves()[0])
            games[n] = batch.game(n) if batch.done[n] else game
        ends += batch.done.sum()
        if step == 30:
            batch = pickle.loads(pickle.dumps(batch))
        if step == 40:
            for each in (batch, plain):
                each.reset(games=[1])
            games[1] = batch.game(1)
    assert ends
    np.testing.assert_equal(batch.get_state()["games"], plain.get_state()["games"])


def test_a_redealt_position_begins_with_the_new_hand():
    position = Game(seed=0, first=0).position()
    batch = ninelives_env.Batch(1, 0, positions=[position], redeal=True, events=64)
    game = batch.game(0)
    game.play(batch.action_mask[0].argmax())
    batch.step(batch.action_mask.argmax(1))
    np.testing.assert_equal(batch.events[0], game.observe(1, events=64)["events"])


@each_game
def test_the_envs_give_tokens_and_pass_their_libraries_checks(subject):
    env = subject.package.env(events=16, encoding="compact")
    api_test(env, num_cycles=30)
    for seat, agent in enumerate(env.possible_agents):
        tokens = env.observe(agent)["events"]
        spelled = env.game.core.events.as_json(tokens, seat, env.cards)
        assert spelled == env.game.events(seat)[-16:]
        np.testing.assert_equal(
            env.game.core.events.as_tokens(spelled, seat, env.cards, 16), tokens
        )
    options = {"opponent": "random", "encoding": "compact", "illegal": "forfeit"}
    check_env(subject.package.single_agent_env(events=16, **options), skip_render_check=True)
    assert subject.package.env().observation_space("player_0").keys() == {
        "observation",
        "action_mask",
    }


class Reader:
    """Plays the last legal move, and keeps the events that it was last given."""

    observation_events = 24

    def move(self, view):
        self.given = view["events"]
        return view["legal_moves"][-1]


def test_the_vector_env_gives_what_the_one_seat_env_does():
    options = {"events": 12, "encoding": "compact"}
    many = ninelives_env.vector_env(2, Reader(), autoreset_mode="SameStep", **options)
    one = ninelives_env.single_agent_env(reader := Reader(), **options)
    (seen, infos), (own, _), is_over = many.reset(seed=[4, 5]), one.reset(seed=5), False
    while not is_over:
        assert seen in many.observation_space
        np.testing.assert_equal({key: rows[1] for key, rows in seen.items()}, own)
        actions = infos["action_mask"].argmax(1)
        seen, *_, infos = many.step(actions)
        own, _, is_over, *_ = one.step(actions[1])
    np.testing.assert_equal(infos["final_obs"][1], own)
    assert len(reader.given) == 24
    assert str(reader.given)[1:-1] in str(one.game.events(1))


@each_game
def test_bad_requests_and_tokens_are_refused(subject):
    package, events = subject.package, subject.package.Game.core.events
    for wrong in (-1, 5000, 1.5, "all"):
        for make in (package.env, package.single_agent_env, lambda **k: package.Batch(1, **k)):
            with pytest.raises(ValueError, match="events: expected a whole number"):
                make(events=wrong)
    with pytest.raises(ValueError, match="seat"):
        package.Game().events(2)
    batch = package.Batch(1, events=4)
    state, before = batch.get_state(), batch.events.copy()
    state["events"][..., package.LAYOUT.events.fields.index("card")] = 9999
    for wrong in (state, package.Batch(1).get_state()):
        with pytest.raises(ValueError, match="events"):
            batch.set_state(wrong)
    np.testing.assert_equal(batch.events, before)
    with pytest.raises(ValueError, match=r"events\[0\]\.card: 'Dog' is unknown"):
        events.as_tokens([{"kind": "draw", "seat": 0, "card": "Dog"}], 0, batch.cards, 4)
