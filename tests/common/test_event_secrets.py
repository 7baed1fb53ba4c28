"""Nothing that a seat cannot see reaches its events or their tokens."""

import copy
import random
import re

import numpy as np
import pytest

from both_games import LIVES, TALES, WHOLE_GRAMMAR
from ninecommon.events import FIELDS
from random_play import random_states


def name_of(card):
    return card["card"] if isinstance(card, dict) else card


def twins(subject, game, move, seat, chooser):
    """Positions that differ only in what the seat cannot see, each with the like of the move."""
    position, real = game.position(), game.position()["players"][1 - seat]
    subject.oracles.replace_secrets(position, seat, game.cards, chooser)
    yield position, move
    from_hand = re.fullmatch(r"(play|cast hand) (\d+)(.*)", move)
    if game.to_move == seat or not from_hand:
        return
    position = copy.deepcopy(position)
    hand, card = position["players"][1 - seat]["hand"], real["hand"][int(from_hand[2])]
    index = chooser.randrange(len(hand))
    hand[index] = card
    yield position, f"{from_hand[1]} {index}{from_hand[3]}"
    played = game.cards[name_of(card)]
    alike = [
        other.name
        for other in game.cards.values()
        if other.type == played.type and getattr(other, "cost", 0) == getattr(played, "cost", 0)
    ]
    position = game.position()
    other = chooser.choice(alike)
    position["players"][1 - seat]["hand"][int(from_hand[2])] = (
        card | {"card": other} if isinstance(card, dict) else other
    )
    yield position, move


def course(game, position, move, seat):
    """The seat's views before and after the move, and then its events and tokens."""
    trial = game.from_position(position, game.cards)
    views = [trial.view(seat)]
    trial.play(move)
    tokens = trial.observe(seat, "compact", events=256)["events"]
    return [*views, trial.view(seat)], (trial.events(seat), tokens.tolist())


def check_events(subject, seed, game_type=None):
    """Where other secrets leave the seat's views as they were, they must leave its events too.

    Gives the enemy's kinds of event that hid a card and were so compared.
    """
    chooser, hidden, before = random.Random(seed), set(), None
    for game, moves in random_states(seed, subject.pool(seed), game_type or subject.package.Game):
        if before:
            seat = 1 - before.to_move if chooser.random() < 0.8 else before.to_move
            views, heard = course(before, before.position(), moves[-1], seat)
            for position, move in twins(subject, before, moves[-1], seat, chooser):
                try:
                    its_views, its_heard = course(before, position, move, seat)
                except ValueError:  # with other cards, the move may be illegal
                    continue
                if its_views == views:
                    assert its_heard == heard, f"a secret shows after {moves}"
                    hidden |= {e["kind"] for e in heard[0] if e["seat"] != seat and not e["card"]}
        before = copy.copy(game)
    return hidden


@pytest.mark.parametrize(
    ("subject", "seeds", "kinds"),
    [
        (LIVES, range(4), {"play", "dig", "draw", "mulligan", "transfer"}),
        (WHOLE_GRAMMAR, range(4), {"play", "dig", "draw", "mulligan"}),
        (TALES, range(2), {"play", "draw", "enter"}),
    ],
    ids=["ninelives", "whole_grammar", "ninetales"],
)
def test_changing_what_is_hidden_changes_no_event(subject, seeds, kinds):
    assert set().union(*(check_events(subject, seed) for seed in seeds)) >= kinds


def leaking(subject, kind, field, form):
    """A game that gives a field of the enemy's events of one kind as the enemy knows it."""
    honest = subject.package.Game

    class Leaking(honest):
        def events(self, seat):
            events, theirs = super().events(seat), super().events(1 - seat)
            secrets = [event[field] for event in theirs if event["kind"] == kind]
            return [event | {"leak": secrets} for event in events] if form == "events" else events

        def observe(self, seat, *arguments, **options):
            seen, theirs = (
                honest.observe(self, s, *arguments, **options) for s in (seat, 1 - seat)
            )
            is_of_kind = theirs["events"][:, 0] == self.core.events.kinds.index(kind)
            if form == "tokens":
                seen["events"][0, 0] = np.sum(theirs["events"][is_of_kind, FIELDS.index(field)])
            return seen

    return Leaking


@pytest.mark.parametrize("form", ["events", "tokens"])
@pytest.mark.parametrize(
    ("subject", "kind", "field"),
    [
        (LIVES, "draw", "card"),
        (LIVES, "dig", "card"),
        (LIVES, "play", "card"),  # a trap's
        (LIVES, "play", "move"),  # its place in the hand
        (TALES, "draw", "card"),
        (TALES, "play", "card"),
    ],
)
def test_that_check_catches_a_game_that_leaks(subject, kind, field, form):
    def check_some_games():
        for seed in range(4):
            check_events(subject, seed, leaking(subject, kind, field, form))

    with pytest.raises(AssertionError, match="a secret shows"):
        check_some_games()
