"""9Tales' invariants and secrets, written from the rules and not from the engine."""

from collections import Counter

from ninetales_env.engine.vocabulary import CardType

NO_CHOICE = {"mulligan": [], "attackers": [], "blocks": [], "levels": 0}
SECRET_PHASES = ("mulligan", "attackers", "defenders")


def creatures(player):
    camp = enumerate(player["camp"])
    return {slot: entry for slot, entry in camp if entry and not entry["face_down"]}


def face_down(player):
    return {
        slot: entry for slot, entry in enumerate(player["camp"]) if entry and entry["face_down"]
    }


def _cards_owned(position, seat, cards):
    player = position["players"][seat]
    names = player["hand"] + player["deck"] + player["cemetery"]
    assert not any(cards[name].token for name in names)
    names += [entry["card"] for entry in player["camp"] if entry]
    names += [spell["card"] for spell in position["cascade"] if spell["seat"] == seat]
    return Counter(name for name in names if not cards[name].token)


def _check_camp(player, enemy, phase, cards):
    for entry in face_down(player).values():
        card = cards[entry["card"]]
        assert entry["preparation"] == max(0, card.preparation - entry["progress"])
        assert entry["preparation"] or card.type != CardType.CREATURE or phase == "over"
    for slot, entry in creatures(player).items():
        assert 0 <= entry["attack"] <= 999
        assert 1 <= entry["health"] <= entry["full_health"] <= 999
        assert not (entry["attacking"] and entry["blocking"])
        assert not entry["attacking"] or phase in ("attack_window", "defenders", "defence_window")
        if entry["foe"] is not None:
            foe = enemy["camp"][entry["foe"]]
            assert (foe["foe"], foe["blocking"]) == (slot, entry["attacking"])


def check_position(position, before, cards):
    phase = position["phase"]
    assert len(position["cascade"]) <= 16
    if position["turn"] > before["turn"] > 0:
        assert position["turn"] == before["turn"] + 1
        assert position["initiative"] != before["initiative"]
    for seat, player in enumerate(position["players"]):
        owned = _cards_owned(position, seat, cards)
        assert owned == _cards_owned(before, seat, cards)
        assert owned.total() == 40
        assert max(owned.values()) <= 3
        assert sum(n for name, n in owned.items() if cards[name].legendary) <= 6
        races = {cards[name].race for name in owned}
        assert len(races) <= 2
        assert races.issuperset(player["shown_races"])
        assert (phase != "over") <= player["health"] <= 20
        assert player["points"] >= 3 * player["choice"]["levels"]
        assert player["level"] >= before["players"][seat]["level"] >= 1
        assert phase in SECRET_PHASES or player["choice"] == NO_CHOICE
        _check_camp(player, position["players"][1 - seat], phase, cards)


def _random_choice(position, seat, chooser):
    player, enemy = position["players"][seat], position["players"][1 - seat]
    choice = NO_CHOICE | {"levels": chooser.randint(0, min(player["points"] // 3, 2))}
    able = {slot: entry for slot, entry in creatures(player).items() if not entry["stunned"]}
    if position["phase"] == "mulligan":
        has_chosen = position["active"] != seat
        return choice | {"mulligan": chooser.sample(range(4), chooser.randint(0, 3) * has_chosen)}
    if position["phase"] == "attackers":
        slots = [slot for slot, entry in able.items() if "rooted" not in entry["keywords"]]
        return choice | {"attackers": chooser.sample(slots, chooser.randint(0, len(slots)))}
    blockers = [slot for slot, entry in able.items() if not entry["attacking"]]
    attackers = [
        slot
        for slot, entry in creatures(enemy).items()
        if entry["attacking"] and "soar" not in entry["keywords"]
    ]
    count = chooser.randint(0, min(len(blockers), len(attackers)))
    pairs = zip(chooser.sample(blockers, count), chooser.sample(attackers, count), strict=True)
    return choice | {"blocks": list(pairs)}


def replace_secrets(position, seat, cards, chooser):
    enemy = 1 - seat
    theirs = position["players"][enemy]
    names = [name for name in cards if not cards[name].token]
    chooser.shuffle(position["players"][seat]["deck"])
    for zone in ("hand", "deck"):
        theirs[zone] = chooser.choices(names, k=len(theirs[zone]))
    for entry in face_down(theirs).values():
        card = cards[chooser.choice(names)]
        least = int(card.type == CardType.CREATURE)
        left = chooser.randint(least, max(least, card.preparation))
        entry.update(card=card.name, preparation=left)
    if position["phase"] in SECRET_PHASES and enemy in (position["initiative"], position["active"]):
        theirs["choice"] = _random_choice(position, enemy, chooser)
