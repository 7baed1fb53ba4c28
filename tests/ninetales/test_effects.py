"""Verbs, targets, triggers and their order."""

import pytest

from tales_support import camp, creature, finish_turn, game_with, healths, play, player, slow, step

PING = [step("damage", "them", amount=1)]
HIDDEN = {"card": "Giant", "preparation": 3}


def cast(*steps, mine=None, theirs=None, cards=None):
    cards = {"Spell": slow(*steps)} | (cards or {})
    game = game_with({"hand": ["Spell"]} | (mine or {}), theirs, cards=cards)
    return play(game, "cast hand 0")


@pytest.mark.parametrize(
    ("target", "hit"),
    [
        ("all_friends", "m0"),
        ("random_friend", "m0"),
        ("all_enemies", "t0 t1 t2 t3"),
        ("all_creatures", "m0 t0 t1 t2 t3"),
        ("strongest_enemy", "t2"),
        ("weakest_enemy", "t1"),
        ("attacking_enemies", ""),
    ],
)
def test_targets_pass_face_down_cards_by(target, hit):
    theirs = {"camp": ["Wall", "Grunt", "Giant", "Giant", HIDDEN]}
    game = cast(step("stun", target), mine={"camp": ["Wall", HIDDEN]}, theirs=theirs)
    slots = [(f"{'mt'[s]}{i}", c) for s in (0, 1) for i, c in enumerate(player(game, s)["camp"])]
    assert [name for name, entry in slots if entry and entry.get("stunned")] == hit.split()


def test_a_random_target_is_any_one_of_them():
    game = cast(*[step("damage", "random_enemy", amount=1)] * 16, theirs={"camp": ["Wall"] * 4})
    left = [entry["health"] if entry else 0 for entry in player(game, 1)["camp"][:4]]
    assert sum(left) == 4
    assert max(left) < 5


@pytest.mark.parametrize(("amount", "damage"), [("level", 3), ("friends", 2), ("fallen", 1)])
def test_amounts_count(amount, damage):
    mine = {"level": 3, "camp": ["Wall", "Token", HIDDEN], "cemetery": ["Zap", "Grunt"]}
    assert healths(cast(step("damage", "them", amount=amount), mine=mine))[1] == 20 - damage


def test_healing_stops_at_full_health():
    mine = {"health": 18, "camp": [{"card": "Wall", "health": 1}]}
    game = cast(step("heal", "me", amount=9), step("heal", "all_friends", amount=9), mine=mine)
    assert (healths(game)[0], camp(game, 0)) == (20, ["Wall 1/5"])


def test_buffs_last_or_pass_and_stop_at_the_bounds():
    passing = step("buff", "all_friends", attack=-9, until="end_of_turn")
    game = cast(
        passing, step("buff", "all_friends", attack=1, health=999), mine={"camp": ["Grunt"]}
    )
    assert camp(game, 0) == ["Grunt 1/999"]
    assert camp(finish_turn(game), 0) == ["Grunt 3/999"]


@pytest.mark.parametrize("verb", [{"do": "destroy"}, {"do": "buff", "health": -5}])
def test_a_shield_stops_only_damage(verb):
    theirs = {"camp": [{"card": "Wall", "keywords": ["shield"]}]}
    assert player(cast(verb | {"to": "all_enemies"}, theirs=theirs), 1)["cemetery"] == ["Wall"]


def test_a_keyword_is_given():
    game = cast(step("give", "chosen_friend", keyword="smash"), mine={"camp": ["Wall"]})
    assert player(play(game, "target my0"), 0)["camp"][0]["keywords"] == ["smash"]


@pytest.mark.parametrize(("verb", "pile"), [("return_to_hand", "hand"), ("destroy", "cemetery")])
def test_tokens_vanish(verb, pile):
    game = cast(step(verb, "all_enemies"), theirs={"camp": ["Token", "Wall"]})
    assert (player(game, 1)[pile], camp(game, 1)) == (["Wall"], [])


def test_summons_fill_the_camp_and_are_not_played():
    cards = {"Token": creature(1, 1, token=True, when_played=PING)}
    game = cast(step("summon", card="Token", amount=9), mine={"camp": [None, HIDDEN]}, cards=cards)
    assert (camp(game, 0).count("Token 1/1"), healths(game)) == (7, [20, 20])


def test_the_verbs_of_a_side():
    verbs = ("draw", "gain_points", "gain_levels", "hasten", "recall")
    mine = {"camp": [HIDDEN], "cemetery": ["Grunt", "Wall", "Zap", "Giant"], "deck": ["Deny"] * 2}
    game = cast(*(step(verb, amount=2) for verb in verbs), step("bury", amount=11), mine=mine)
    after = player(game, 0)
    assert (after["points"], after["level"], camp(game, 0)) == (3, 3, ["Giant in 1"])
    assert after["hand"] == ["Deny", "Deny", "Giant", "Wall"]
    assert (len(player(game, 1)["cemetery"]), game.over) == (10, False)


def test_a_spell_that_overdraws_loses():
    assert cast(step("draw", amount=11)).winner == 1


@pytest.mark.parametrize(
    ("trigger", "moves", "pings"),
    [
        ("when_played", "play 0", 1),
        ("when_attacking", "pass, pass, attack 0, confirm, confirm", 1),
        ("when_attacking", "pass, pass, attack 0, confirm", 0),
        ("on_death", "cast hand 1, target my0", 1),
        ("after_spell", "cast hand 1, target their0", 1),
        ("after_friend_dies", "cast hand 1, target my1", 1),
        ("after_friend_dies", "cast hand 1, target my0", 0),
        ("after_friend_dies", "cast hand 1, target their0", 0),
        ("at_turn_start", "pass, pass, confirm, confirm", 1),
    ],
)
def test_triggers(trigger, moves, pings):
    mine = {"camp": ["Bell", "Grunt", {"card": "Bell", "preparation": 2}], "hand": ["Bell", "Zap"]}
    cards = {"Bell": creature(0, 2, preparation=2, **{trigger: PING})}
    game = game_with(mine | {"level": 2}, {"camp": ["Grunt"]}, cards=cards)
    assert healths(play(game, moves))[1] == 20 - pings


def test_a_blockers_effect_comes_before_the_damage():
    cards = {"Spike": creature(0, 1, when_blocking=[step("damage", "foe", amount=2)])}
    game = game_with({"camp": ["Grunt"]}, {"camp": ["Spike"]}, cards=cards, phase="attackers")
    play(game, "attack 0, confirm, confirm, confirm, block 0 0, confirm")
    assert (camp(game, 0), camp(game, 1)) == ([], ["Spike 0/1"])


def test_the_initiatives_effects_come_first():
    cards = {"Doom": creature(0, 1, at_turn_start=[step("damage", "them", amount=20)])}
    assert finish_turn(game_with({"camp": ["Doom"]}, {"camp": ["Doom"]}, cards=cards)).winner == 1


def test_both_camps_are_revealed_first_and_a_dead_creatures_effect_still_runs():
    cards = {"Sniper": creature(0, 1, when_played=[step("destroy", "all_enemies")])}
    both = {"camp": [{"card": "Sniper", "preparation": 1}]}
    game = finish_turn(game_with(both, both, cards=cards))
    assert (camp(game, 0), camp(game, 1)) == ([], [])


def test_turn_start_effects_come_before_those_of_the_newly_revealed():
    cards = {
        "Old": creature(0, 1, at_turn_start=[step("gain_levels", amount=4)]),
        "New": creature(0, 1, when_played=[step("damage", "them", amount="level")]),
    }
    game = game_with({"camp": [{"card": "New", "preparation": 1}, "Old"]}, cards=cards)
    assert healths(finish_turn(game))[1] == 15


def test_an_endless_chain_is_cut_short():
    again = [step("gain_points", amount=1), step("summon", card="Token")]
    cards = {"Token": creature(1, 1, token=True, on_death=[*again, step("destroy", "all_friends")])}
    game = cast(step("destroy", "all_friends"), mine={"camp": ["Token"]}, cards=cards)
    assert player(game, 0)["points"] == 1 + 127
