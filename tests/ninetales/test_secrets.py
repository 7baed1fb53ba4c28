"""In 9Tales the course of play could betray a secret too: who is asked, and when."""

import copy
import random
from collections import Counter

import pytest

import ninetales_env
from both_games import TALES, all_seen_by
from ninetales_env import Batch, Game, Replay, move_to_action
from ninetales_env.engine.vocabulary import CardType
from random_play import random_states
from tales_oracles import SECRET_PHASES, face_down


def with_hidden_spells(game, seat, move, spell):
    """The enemy's hand and waiting spells are all `spell`, but for one that `move` casts."""
    position, cards = game.position(), game.cards
    theirs = position["players"][1 - seat]
    cast = move if game.to_move != seat else ""
    for index in range(len(theirs["hand"])):
        if cast != f"cast hand {index}":
            theirs["hand"][index] = spell.name
    for slot, entry in face_down(theirs).items():
        if cast != f"cast camp {slot}" and cards[entry["card"]].type != CardType.CREATURE:
            entry.update(card=spell.name, preparation=0)
    return game.from_position(position, cards)


def reveals_a_creature(game, move):
    if not move.startswith("play"):
        return False
    player = game.position()["players"][game.to_move]
    card = game.cards[player["hand"][int(move.split()[1])]]
    return card.type == CardType.CREATURE and card.preparation <= player["level"]


def check_questions(game_type, seed):
    """Each move must lead to the same sight, whether the enemy holds quick spells or none.

    Counts the moments at which the enemy was given the move with nothing that it could cast.
    """
    cards, idle, before = TALES.pool(seed), Counter(), None
    spells = [card for card in cards.values() if card.type != CardType.CREATURE]
    quick = min((c for c in spells if c.type == CardType.QUICK_SPELL), key=lambda c: c.preparation)
    slow = next(card for card in spells if card.type == CardType.SLOW_SPELL)
    for game, moves in random_states(seed, cards, game_type):
        for seat in (0, 1) if before and not reveals_a_creature(before, moves[-1]) else ():
            for spell in (quick, slow):
                twin = with_hidden_spells(before, seat, moves[-1], spell)
                twin.play(moves[-1])
                assert all_seen_by(twin, seat) == all_seen_by(game, seat), f"it shows after {moves}"
            view = twin.view(1 - seat)
            if "pass" in view["legal_moves"] and {"pass", "level"}.issuperset(view["legal_moves"]):
                idle["answer" if view["cascade"] else view["phase"]] += 1
        before = copy.copy(game)
    return idle


def test_being_asked_or_given_the_move_shows_no_hidden_card():
    idle = check_questions(Game, 0) + check_questions(Game, 1)
    assert idle.keys() >= {"answer", "attack_window", "defence_window"}


def ways_to_choose(game, chooser):
    """Lists of secret moves that end the mover's choice: the shortest, a longest and another."""
    for eagerness in (0, 0.5, 1):
        trial, moves = copy.copy(game), []
        while not moves or not moves[-1].startswith(("confirm", "mulligan")):
            legal = trial.legal_moves()
            others = [move for move in legal if move not in ("confirm", "mulligan")]
            goes_on = others and chooser.random() < eagerness
            moves.append(
                chooser.choice(others if goes_on else [m for m in legal if m not in others])
            )
            trial.play(moves[-1])
        yield moves


def course_seen(game, moves, seat):
    """All that the seat is given, by each interface, while the other makes these moves."""
    position, game = game.position(), game.from_position(game.position(), game.cards)
    env = ninetales_env.env(cards=game.cards, render_mode="ansi", events=32)
    env.reset(options={"position": position})
    batch = Batch(1, cards=game.cards, positions=[position], events=32)
    sights = [all_seen_by(game, seat)]
    for move in moves:
        game.play(move)
        env.step(move)
        batch.step([move_to_action(move)])
        if (sight := all_seen_by(game, seat)) != sights[-1]:
            sights.append(sight)
    given = [
        env.observe(f"player_{seat}")["observation"],
        env.observe(f"player_{seat}")["events"],
        env.infos[f"player_{seat}"]["action_mask"],
    ]
    text = ""
    if game.to_move == seat:
        given, text = [*given, batch.observation, batch.action_mask, batch.events], env.render()
    sights.append(game.events(seat))
    return sights, [array.tobytes() for array in given], text, list(Replay.of(game).views(seat))


def check_choices(game_type, seed):
    """Counts the choices in which the ways differed in their number of moves."""
    chooser, varied, phase = random.Random(seed), Counter(), None
    for game, _ in random_states(seed, TALES.pool(seed), game_type):
        earlier, phase = phase, game.position()["phase"]
        if phase == earlier or phase not in SECRET_PHASES:
            continue
        first = game.to_move
        ways = list(ways_to_choose(game, chooser))
        courses = [course_seen(game, moves, 1 - first) for moves in ways]
        assert courses == [courses[0]] * len(ways), f"the first choice shows: {ways}"
        second = copy.copy(game)
        for move in ways[-1]:
            second.play(move)
        for moves in ways_to_choose(second, chooser):
            unconfirmed = course_seen(second, moves[:-1], first)
            assert unconfirmed == course_seen(second, [], first), f"the second shows: {moves}"
        verbs = {move.split()[0] for moves in ways for move in moves}
        varied.update(verbs if ways[0] != ways[-1] else ())
    return varied


def test_a_secret_choice_shows_nothing_until_both_have_confirmed_not_even_its_length():
    varied = check_choices(Game, 0) + check_choices(Game, 2)
    assert varied.keys() >= {"mulligan", "attack", "block", "level"}


def leaking(secret):
    """A game whose views add something about the enemy's part of the position."""

    class Leaking(Game):
        def view(self, seat):
            return super().view(seat) | {"leak": secret(self, self.position()["players"][1 - seat])}

    return Leaking


class AsksOnlyThoseWhoCanAnswer(Game):
    def play(self, move):
        super().play(move)
        if self.position()["cascade"] and {"pass", "level"}.issuperset(self.legal_moves()):
            super().play("pass")


class TellsOfEachSecretMove(Game):
    def events(self, seat):
        theirs = super().events(1 - seat)
        return super().events(seat) + [{"kind": "choose"} for event in theirs if event["move"]]


def check_replacements(game_type, seed):
    TALES.check_secrets(random_states(seed, None, game_type), seed)


def _hidden(key):
    return leaking(lambda _, enemy: [entry[key] for entry in face_down(enemy).values()])


def _chosen(key):
    return leaking(lambda _, enemy: len(enemy["choice"][key]))


LEAKS = {
    "a card in preparation": (_hidden("card"), check_replacements),
    "its counter": (_hidden("preparation"), check_replacements),
    "the mulligan": (_chosen("mulligan"), check_choices),
    "the attackers": (_chosen("attackers"), check_choices),
    "the defenders": (_chosen("blocks"), check_choices),
    "the number of moves": (leaking(lambda game, _: len(game.history()[1])), check_choices),
    "an event for each move": (TellsOfEachSecretMove, check_choices),
    "the question": (AsksOnlyThoseWhoCanAnswer, check_questions),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_the_checks_catch_a_game_that_leaks(leak):
    game_type, check = LEAKS[leak]
    with pytest.raises(AssertionError, match="shows"):
        check(game_type, 0)
