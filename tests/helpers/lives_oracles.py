"""Nine Lives' invariants and secrets, written from the rules and not from the engine."""

from ninelives_env.engine.vocabulary import CardType

LIMITS = {"traps": 3, "items": 3, "dig": 3, "deck": 64, "fallen": 64, "waiting_digs": 8}
LIMITS |= {"grants": 4, "played": 12, "played_before": 12, "died": 12}


def _is_basic(cards):
    return not cards.table["extended"]


def _check_zones(player, cards):
    assert len(player["hand"]) <= cards.settings.hand_size
    for zone, limit in LIMITS.items():
        assert len(player.get(zone, ())) <= limit
        assert zone.startswith("played") or None not in player.get(zone, ())
    assert len(set(player["dig"])) == len(player["dig"])
    assert all(cards[name].type == CardType.TRAP for name in player["traps"])
    assert all(cards[name].type == CardType.MINION for name in player["fallen"])
    assert {*player["items"]} <= {item.name for item in cards.key_items}


def _check_player(player, cards, live):
    settings = cards.settings
    _check_zones(player, cards)
    assert live <= player["lives"] <= 9999
    assert 0 <= player["max_purr"] <= settings.max_purr
    assert 0 <= player["purr"] <= 9999
    assert 0 <= player.get("armour", 0) <= 9999
    for lane, (minion, part) in enumerate(zip(player["lanes"], player["parts"], strict=True)):
        assert lane < settings.lanes or not (minion or part)
        if minion:
            assert part is None or not settings.moved_minions_take_parts
            assert cards[minion["card"]].type == CardType.MINION
            assert 0 <= minion["attack"] <= 9999
            assert live <= minion["health"] <= minion["full_health"] <= 9999


def check_position(position, before, cards):
    assert position["light"] < cards.settings.lanes
    for player, earlier in zip(position["players"], before["players"], strict=True):
        _check_player(player, cards, live=not position["result"])
        assert player["wake"] >= earlier["wake"]
        assert player.get("spells_cast", 0) >= earlier.get("spells_cast", 0)
        if _is_basic(cards):  # only the wider grammar sets lives, or puts tokens in piles
            assert player["lives"] <= cards.settings.lives
            assert not any(cards[name].token for name in player["deck"] + player["fallen"])


def _hidden_card(name, cards, chooser):
    """With what effects may have left on it, unseen."""
    if _is_basic(cards):
        return name
    card = {"card": name, "cost_change": chooser.randint(-2, 2)}
    if cards[name].type == CardType.MINION:
        card |= {"buff_attack": chooser.randrange(3), "buff_health": chooser.randrange(3)}
        card["buff_keywords"] = chooser.sample(["rush", "poison"], chooser.randrange(3))
    return card


def replace_secrets(position, seat, cards, chooser):
    mine, theirs = position["players"][seat], position["players"][1 - seat]
    names = [name for name in cards if not cards[name].token]
    traps = [name for name in names if cards[name].type == CardType.TRAP]
    items = [item.name for item in cards.key_items]
    chooser.shuffle(mine["deck"])
    theirs["deck"] = chooser.choices(names, k=len(theirs["deck"]))
    theirs["traps"] = chooser.choices(traps, k=len(theirs["traps"]))
    theirs["hand"] = [
        card if card["known"] else _hidden_card(chooser.choice(names), cards, chooser)
        for card in theirs["hand"]
    ]
    options = items if theirs["dig_source"] == "items" else names
    theirs["dig"] = chooser.sample(options, len(theirs["dig"]))
    if position["phase"] in ("items", "mulligan"):
        theirs["items"] = chooser.sample(items, len(theirs["items"]))
