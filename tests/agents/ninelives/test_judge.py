"""Absurd moves, wins one move away and lethal Threats, on cards made for the purpose."""

import numpy as np
import pytest

from ninelives_agents import load_bot
from ninelives_agents.matches.chunks import Condition
from ninelives_agents.ninelives.judging.absurd import Absurdity
from ninelives_agents.ninelives.judging.judge import judge, near_finishes, near_losses
from ninelives_agents.tiers import arena
from ninelives_env import LAYOUT, Game, load_cards, move_to_action, observe_view

CARDS = """
cards:
  - {name: Tom, type: minion, cost: 2, attack: 2, health: 3}
  - {name: Nip, type: minion, cost: 1, attack: 1, health: 1,
     purrcry: [{do: damage, amount: 2, to: chosen_any}]}
  - {name: Zap, type: spell, cost: 1, keywords: [echo],
     cast: [{do: damage, amount: 2, to: chosen_any}]}
  - {name: Peek, type: spell, cost: 1,
     cast: [{do: damage, amount: 1, to: chosen_any}, {do: draw, amount: 1}]}
  - {name: Bargain, type: spell, cost: 1,
     cast: [{do: damage, amount: 2, to: my_owner}, {do: draw, amount: 2}]}
  - {name: Stray Shot, type: spell, cost: 1, cast: [{do: damage, amount: 3, to: random_enemy}]}
  - {name: Hush, type: trap, cost: 1, when: spell_cast, fire: [{do: cancel}]}
"""
TOM = ["Tom", None, None, None, None]
ASLEEP = [{"card": "Tom", "asleep": True}, None, None, None, None]
HURT = [{"card": "Tom", "health": 1}, None, None, None, None]


@pytest.fixture(scope="module")
def cards(tmp_path_factory):
    path = tmp_path_factory.mktemp("judge") / "cards.yaml"
    path.write_text(CARDS)
    return load_cards(path, builtin=False)


def look(cards, mine, theirs=None, moves=()):
    players = [{"class": "moon", "deck": ["Tom"] * 5, **side} for side in (mine, theirs or {})]
    game = Game.from_position({"turn": 5, "players": players}, cards=cards, seed=0)
    for move in moves:
        game.play(move)
    seen = observe_view(game.view(0), cards, "compact")
    observations, legal = seen["observation"][None], seen["action_mask"][None] != 0
    return observations, legal, judge(observations, legal, cards, np.random.default_rng(0))


@pytest.mark.parametrize(
    ("mine", "theirs", "moves", "kind"),
    [
        ({"purr": 2}, {}, ["power me"], "self_harm"),
        ({"purr": 2}, {}, ["power them"], None),
        ({"purr": 2, "lanes": TOM}, {}, ["power my0"], "self_harm"),
        ({"purr": 1, "hand": ["Zap"]}, {}, ["play 0 me"], "self_harm"),
        ({"purr": 1, "hand": ["Peek"]}, {}, ["play 0 me"], "self_harm"),
        ({"purr": 1, "hand": ["Bargain"]}, {}, ["play 0"], None),
        ({"purr": 1, "hand": ["Bargain"], "lives": 2}, {}, ["play 0"], "self_harm"),
        ({"purr": 1, "hand": ["Nip"]}, {}, ["play 0 my1", "choose me"], "self_harm"),
        ({"purr": 1, "hand": ["Nip"]}, {}, ["play 0 my1", "choose them"], None),
        ({"purr": 2, "class": "basement", "lanes": TOM}, {}, ["power my0"], None),
        ({"purr": 2, "hand": ["Tom"]}, {}, ["bell"], "idle_bell"),
        ({"purr": 1, "hand": ["Tom"]}, {}, ["bell"], None),
        ({"purr": 2, "hand": ["Tom"], "lanes": TOM}, {}, ["bell"], None),
        ({"items": ["Ball of Yarn"]}, {}, ["item 0"], "wasted_item"),
        ({"items": ["Ball of Yarn"], "purr": 1}, {}, ["item 0"], None),
        ({"items": ["Ball of Yarn"], "purr": 3, "hand": ["Tom"]}, {}, ["item 0"], None),
        ({"items": ["Flashlight"]}, {}, ["item 0"], "wasted_item"),
        ({"items": ["Little Bell"], "lanes": TOM}, {}, ["item 0 my0"], None),
        ({"items": ["Little Bell"], "lanes": TOM}, {}, ["item 0 my1"], "wasted_item"),
        ({"items": ["Valerian"], "lanes": ASLEEP}, {}, ["item 0 my0"], None),
        ({"items": ["Valerian"], "lanes": TOM}, {"lanes": HURT}, ["item 0 my0"], "wasted_item"),
        ({"items": ["Valerian"], "lanes": TOM, "purr": 2}, {"lanes": HURT}, ["item 0 my0"], None),
        ({"items": ["Fish Skeleton"], "lanes": TOM}, {}, ["item 0 my0"], "self_harm"),
        ({"items": ["Feather"], "lanes": TOM}, {}, ["item 0 my0"], "self_harm"),
        ({"items": ["Feather"], "lanes": HURT}, {}, ["item 0 my0"], None),
        ({"items": ["Candle"]}, {}, ["item 0"], "wasted_item"),
        ({"items": ["Candle"], "class": "basement"}, {}, ["item 0"], None),
        ({"purr": 1, "hand": ["Stray Shot"]}, {}, ["play 0"], "wasted_card"),
        ({"purr": 1, "hand": ["Stray Shot"]}, {"lanes": TOM}, ["play 0"], None),
    ],
)
def test_absurd_moves_are_told_from_their_sound_twins(cards, mine, theirs, moves, kind):
    _, legal, verdicts = look(cards, mine, theirs, moves[:-1])
    action = move_to_action(moves[-1])
    assert legal[0, action]
    assert verdicts.absurd[0, action] == (Absurdity[kind.upper()] if kind else 0)


@pytest.mark.parametrize(
    ("mine", "theirs", "wins"),
    [
        ({"hand": ["Zap"]}, {"lives": 2}, ["play 0 them"]),
        ({"hand": ["Zap"]}, {"lives": 3}, []),
        ({"hand": ["Zap"], "lanes": TOM}, {"lives": 4}, ["play 0 them"]),
        ({"hand": ["Peek"], "lanes": TOM}, {"lives": 2, "lanes": HURT}, ["play 0 their0"]),
        ({"hand": ["Nip"], "lanes": [*["Tom"] * 4, None]}, {"lives": 11}, ["play 0 my4"]),
        ({"hand": ["Zap"]}, {"lives": 2, "traps": ["Hush"]}, []),
        ({"hand": ["Stray Shot"], "lanes": TOM}, {"lives": 2, "lanes": TOM}, ["play 0"]),
        ({"hand": ["Stray Shot"], "lanes": TOM}, {"lives": 2, "lanes": ["Tom"] * 5}, []),
    ],
)
def test_a_win_counts_only_if_no_trap_or_chance_can_spoil_it(cards, mine, theirs, wins):
    _, _, verdicts = look(cards, {"purr": 1, **mine}, theirs)
    assert [LAYOUT.moves[action] for action in np.flatnonzero(verdicts.wins)] == wins


def test_a_near_finish_needs_more_than_the_bell(cards):
    observations, _, verdicts = look(
        cards, {"purr": 1, "hand": ["Zap"], "lanes": TOM}, {"lives": 9}
    )
    random, column = np.random.default_rng(0), LAYOUT.fields.index("theirs.lives")
    lives = {near_finishes(observations, verdicts, random)[1][0, column] for _ in range(50)}
    assert lives == {3, 4, 5}


def safe_moves(verdicts):
    return [LAYOUT.moves[action] for action in np.flatnonzero(verdicts.spare > 0)]


@pytest.mark.parametrize(
    ("mine", "theirs", "safe"),
    [
        ({"hand": ["Nip"], "purr": 1}, {"lanes": TOM}, ["play 0 my0"]),
        ({"hand": ["Zap"], "purr": 1}, {"lanes": HURT}, ["play 0 their0"]),
        ({"hand": ["Zap"], "purr": 1}, {"lanes": ASLEEP}, []),
        ({"hand": ["Stray Shot"], "purr": 1}, {"lanes": TOM}, ["play 0"]),
        ({"hand": ["Stray Shot"], "purr": 1, "lanes": TOM}, {"lanes": ["Tom", "Tom"]}, []),
    ],
)
def test_a_move_is_safe_if_it_stops_a_lethal_threat_for_sure(cards, mine, theirs, safe):
    assert safe_moves(look(cards, {"lives": 2, **mine}, theirs)[2]) == safe


def test_killing_ones_own_blocker_is_not_safe(cards):
    mine = {"lives": 2, "hand": ["Zap"], "purr": 1, "lanes": HURT}
    safe = safe_moves(look(cards, mine, {"lanes": TOM})[2])
    assert "bell" in safe
    assert "play 0 my0" not in safe


def test_a_near_loss_is_about_lethal_and_can_be_stopped(cards):
    mine, theirs = {"purr": 2, "hand": ["Tom"], "lives": 6}, {"lanes": [None, None, "Tom"]}
    observations, legal, verdicts = look(cards, mine, theirs)
    random, column = np.random.default_rng(0), LAYOUT.fields.index("mine.lives")
    lives = {near_losses(observations, legal, verdicts, random)[1][0, column] for _ in range(50)}
    threat = 6 - verdicts.spare[0, move_to_action("bell")]
    assert lives == set(range(1, threat + 5))


def test_a_watched_match_counts_the_lethal_threats_that_were_stopped():
    host = arena.Arena("ninelives", load_cards(), seed=0, threads=1)
    makers = (lambda seed: load_bot("lookahead@rollouts=0", seed)), lambda _: Scripted("bell")
    _, idle = host.meet("test", *makers, games=20, watched=True).conduct
    assert idle["threats_met"] > idle["threats_stopped"] == 0
    careful, _ = host.meet("test", makers[0], makers[0], games=20, watched=True).conduct
    assert careful["threats_met"] >= careful["threats_stopped"] > 0.75 * careful["threats_met"]


class Scripted:
    def __init__(self, *moves):
        self.actions = [move_to_action(move) for move in moves]

    def act(self, observations, masks):
        liked = masks[:, self.actions] != 0
        return np.where(liked.any(1), np.array(self.actions)[liked.argmax(1)], masks.argmax(1))


def test_a_watched_match_counts_what_each_side_did(monkeypatch):
    monkeypatch.setattr(arena, "_ANY_DEAL", Condition("moon", ["moon", "moon"], ()))
    host = arena.Arena("ninelives", load_cards(), seed=0, threads=1)

    def conduct(*moves):
        makers = (lambda seed: Scripted(*moves)), (lambda seed: Scripted("bell"))
        return host.meet("test", *makers, games=2, watched=True).conduct

    finisher, idler = conduct("power them", "bell")
    assert (finisher["wins_taken"], finisher["self_harm"]) == (2, 0)
    assert 0 < idler["idle_bell"] <= idler["turns"]
    assert abs(finisher["turns"] - idler["turns"]) <= 2
    reckless, _ = conduct("power me", "bell")
    assert (reckless["wins_taken"], reckless["self_harm"]) == (0, 50)
    dawdler, _ = conduct("bell")  # it wins or loses by fatigue, having let its chances go
    assert dawdler["wins_offered"] > dawdler["wins_taken"]
