"""Attackers, defenders, damage and keywords."""

import pytest

from tales_support import (
    camp,
    creature,
    finish_turn,
    game_with,
    healths,
    phase,
    play,
    player,
    quick,
    refused,
    step,
)

BLOCKED = "attack 0, confirm, confirm, confirm, block 0 0, confirm"


def having(card, *keywords):
    return {"card": card, "keywords": keywords}


def fight(mine, theirs, moves, **options):
    return play(game_with({"camp": mine}, {"camp": theirs}, phase="attackers", **options), moves)


def test_both_attack_at_once():
    game = fight(["Grunt", "Wall"], ["Giant"], "attack 0, attack 1, confirm, attack 0, confirm")
    assert healths(finish_turn(game)) == [15, 17]


def test_both_falling_in_one_fight_is_a_draw():
    both = {"health": 2, "camp": ["Grunt"]}
    game = play(game_with(both, both, phase="attackers"), "attack 0, confirm, " * 2)
    assert finish_turn(game).position()["result"] == "draw"


def test_a_block_trades_blows_and_the_damage_stays():
    game = finish_turn(fight(["Grunt"], ["Wall"], BLOCKED))
    assert (camp(game, 0), camp(game, 1), healths(game)) == (["Grunt 2/1"], ["Wall 1/3"], [20, 20])
    game = fight(["Grunt"], ["Grunt"], BLOCKED)
    assert [player(game, seat)["cemetery"] for seat in (0, 1)] == [["Grunt"]] * 2


def test_who_may_attack():
    mine = ["Grunt", having("Wall", "rooted"), {"card": "Grunt", "stunned": True}, "Blast"]
    game = fight(mine, [], "")
    assert game.legal_moves() == ["attack 0", "confirm"]
    refused(game, "attack 3", "no ready creature")
    refused(play(game, "attack 0"), "attack 0", "chosen already")


def test_who_may_block():
    mine = ["Grunt", having("Wall", "rooted"), "Wall", {"card": "Wall", "stunned": True}]
    moves = "attack 0, confirm, attack 0, attack 1, confirm"
    game = play(fight(mine, ["Grunt", "Grunt", "Wall"], moves), "block 1 0")
    assert game.legal_moves() == ["block 2 1", "confirm"]
    refused(game, "block 0 1", "it is attacking")
    refused(game, "block 1 1", "chosen already")
    refused(game, "block 2 0", "has a blocker")
    refused(game, "block 2 2", "no attacker")


def test_only_soar_blocks_soar():
    game = fight([having("Grunt", "soar")], ["Wall", having("Wall", "soar")], "attack 0")
    assert play(game, "confirm, " * 3).legal_moves() == ["block 1 0", "confirm"]
    refused(game, "block 0 0", "Soar")


@pytest.mark.parametrize(
    ("attacker", "blocker", "after"),
    [
        (having("Giant", "smash"), "Grunt", (["Giant 5/3"], [], 17)),
        (having("Giant", "smash"), having("Grunt", "shield"), (["Giant 5/3"], ["Grunt 2/2"], 17)),
        (having("Grunt", "smash"), "Wall", (["Grunt 2/1"], ["Wall 1/3"], 20)),
        ("Grunt", having("Giant", "smash"), ([], ["Giant 5/3"], 20)),
        (having("Wall", "venom"), "Giant", ([], [], 20)),
        (having("Wall", "venom"), having("Wall", "shield"), (["Wall 1/4"], ["Wall 1/5"], 20)),
        (having("Wall", "venom") | {"attack": 0}, "Wall", (["Wall 0/4"], ["Wall 1/5"], 20)),
    ],
)
def test_keywords_in_a_block(attacker, blocker, after):
    game = fight([attacker], [blocker], BLOCKED)
    assert (camp(game, 0), camp(game, 1), *healths(game)) == (*after[:2], 20, after[2])


def test_a_shield_breaks_once():
    game = game_with({"hand": ["Zap", "Zap"]}, {"camp": [having("Wall", "shield")]})
    assert camp(play(game, "cast hand 0, target their0, " * 2), 1) == ["Wall 1/3"]


@pytest.mark.parametrize(("keywords", "health"), [((), 20), (("smash",), 15)])
def test_an_attacker_whose_blocker_has_gone_stays_blocked(keywords, health):
    mine = {"camp": [having("Giant", *keywords)], "hand": ["Zap"]}
    game = game_with(mine, {"camp": ["Grunt"]}, phase="attackers")
    play(game, "attack 0, confirm, confirm, pass, confirm, block 0 0, confirm")
    play(game, "cast hand 0, target their0")
    assert (game.turn, camp(game, 0), healths(game)[1]) == (2, ["Giant 5/5"], health)


@pytest.mark.parametrize(("before", "after"), [(4, 1), (20, 17)])
def test_drain_heals_as_the_damage_falls(before, after):
    mine = {"health": before, "camp": [having("Grunt", "drain")]}
    game = game_with(mine, {"camp": ["Giant"]}, phase="attackers")
    assert healths(finish_turn(play(game, "attack 0, confirm, " * 2))) == [after, 18]


def test_a_stunned_attacker_deals_nothing_and_recovers():
    cards = {"Daze": quick(step("stun", "attacking_enemies"))}
    game = fight(
        ["Giant", "Grunt"], ["Daze"], "attack 0, confirm, confirm, cast camp 0", cards=cards
    )
    assert [c["stunned"] for c in player(game, 0)["camp"][:2]] == [True, False]
    assert healths(finish_turn(game)) == [20, 20]
    assert not player(game, 0)["camp"][0]["stunned"]


def test_a_level_up_in_a_secret_choice_shows_when_both_have_confirmed():
    game = game_with({"points": 7, "camp": ["Grunt"]}, phase="attackers")
    before = game.view(1)["players"]
    refused(play(game, "level, attack 0, level"), "level", "action points")
    assert game.view(0)["players"][0]["choice"]["levels"] == 2
    assert play(game, "confirm").view(1)["players"] == before
    shown = play(game, "confirm").view(1)["players"][0]
    assert (shown["level"], shown["points"], shown["camp"][0]["attacking"]) == (3, 1, True)


def test_a_creature_revealed_in_the_window_may_block():
    cards = {"Rush": quick(step("hasten", amount=3)), "Late": creature(1, 3, preparation=3)}
    theirs = [{"card": "Late", "preparation": 2}, "Rush"]
    game = fight(["Grunt"], theirs, "attack 0, confirm, confirm, cast camp 1, confirm", cards=cards)
    assert (phase(game), game.legal_moves()) == ("defenders", ["block 0 0", "confirm"])
