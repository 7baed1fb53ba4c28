import numpy as np

from both_games import TALES
from ninetales_env import Game, load_cards
from ninetales_env.engine.vocabulary import CardType, Keyword, Target
from ninetales_env.rendering import render

CARDS = load_cards()
CREATURE, HIDDEN, *_ = (c for c in CARDS.values() if c.keywords and c.preparation > 1)
SPELL = next(
    card
    for card in CARDS.values()
    if card.type == CardType.QUICK_SPELL and card.choice in (Target.CHOSEN_ANY, Target.CHOSEN_ENEMY)
)


def words(game, seat):
    return " ".join(render(game, seat, "ansi").split())


def test_the_text_names_slots_and_targets_from_the_readers_side():
    attacker = {"card": CREATURE.name, "attack": 7, "health": 1, "full_health": 9, "keywords": []}
    camps = [
        [attacker | {"attacking": True, "foe": 1}, {"card": HIDDEN.name, "preparation": 2}],
        [None, {"card": CREATURE.name, "foe": 0}],
    ]
    game = Game.from_position(
        {
            "phase": "defence_window",
            "players": [{"camp": camp} for camp in camps],
            "cascade": [{"card": SPELL.name, "seat": 1, "target": "their0"}],
        }
    )
    mine, theirs = words(game, 0), words(game, 1)
    assert f"my0 {CREATURE.name} (7/1 of 9, attacks, blocked by their1)" in mine
    assert f"their0 {CREATURE.name} (7/1 of 9, attacks, blocked by my1)" in theirs
    assert f"blocks my0) {CARDS.text(CREATURE.name)}" in mine
    assert f"by my1) {Keyword(min(CREATURE.keywords)).name.title()}." not in theirs
    assert f"{SPELL.name}, cast by the enemy at my0: {CARDS.text(SPELL.name)}" in mine
    assert "cast by you at their0" in theirs
    assert (HIDDEN.name in mine, "2 to go" in mine) == (True, True)
    assert (HIDDEN.name in theirs, "their1 Face down" in theirs) == (False, True)


def test_the_text_gives_the_hand_with_its_rules_and_the_own_secret_choice():
    players = [{"hand": [SPELL.name], "camp": [{"card": CREATURE.name, "keywords": []}]}, {}]
    game = Game.from_position({"phase": "attackers", "players": players})
    unseen = words(game, 1)
    game.play("attack 0")
    assert f"0 {SPELL.name} (quick spell, preparation {SPELL.preparation})" in words(game, 0)
    assert CARDS.text(SPELL.name) in words(game, 0)
    assert words(game, 0).endswith("Your secret choice: my0 attacks")
    assert words(game, 1) == unseen


def test_every_moment_of_a_game_can_be_shown():
    for game, moves in TALES.random_states(1):
        assert render(game, len(moves) % 2, "ansi").startswith(("Turn", "Mulligan"))


def test_the_picture_shows_the_own_hand_to_its_last_card_and_not_the_enemys():
    def picture(seat, last):
        hand = [CREATURE.name] * 17 + [last.name]
        return render(Game.from_position({"players": [{"hand": hand}, {}]}), seat, "rgb_array")

    assert not np.array_equal(picture(0, SPELL), picture(0, HIDDEN))
    assert np.array_equal(picture(1, SPELL), picture(1, HIDDEN))
