"""A 9Tales view as an observation, by the exported TENSORS.md alone."""

from collections import defaultdict

PHASES = ["mulligan", "actions", "attackers", "attack_window", "defenders", "defence_window"]
KEYWORDS = ["smash", "soar", "venom", "drain", "shield", "rooted"]
AIMS = [None, *(f"{side}{n}" for side in ("my", "their") for n in range(8)), "them", "me", "gone"]


def _put(fields, name, values):
    fields.update({f"{name}[{index}]": value for index, value in enumerate(values)})


def _side(fields, side, player, row):
    for key in ("health", "points", "level", "played"):
        fields[f"{side}.{key}"] = player[key]
    for key in ("hand", "deck", "cemetery"):
        fields[f"{side}.{key}_size"] = len(player[key])
    _put(fields, f"{side}.cemetery", map(row, player["cemetery"]))
    for index, slot in enumerate(player["camp"]):
        if slot:
            at = f"{side}.camp[{index}]"
            fields.update({f"{at}.{key}": value for key, value in slot.items()})
            fields[f"{at}.card"] = 0 if slot["face_down"] else row(slot["card"])
            fields[f"{at}.foe"] = 0 if slot.get("foe") is None else 1 + slot["foe"]
            _put(fields, f"{at}.keywords", (word in slot.get("keywords", ()) for word in KEYWORDS))


def _own(fields, mover, row):
    choice = mover["choice"]
    fields["own.levels"] = choice["levels"]
    fields.update({f"own.swapped[{index}]": 1 for index in choice["mulligan"]})
    fields.update({f"own.attacks[{index}]": 1 for index in choice["attackers"]})
    fields.update({f"own.blocks[{index}]": 1 + foe for index, foe in choice["blocks"]})
    hidden = [slot if slot and slot["face_down"] else {} for slot in mover["camp"]]
    _put(fields, "own.camp", (row(slot.get("card")) for slot in hidden))
    _put(fields, "own.preparation", (slot.get("preparation", 0) for slot in hidden))
    _put(fields, "own.hand", map(row, mover["hand"]))
    _put(fields, "own.deck_list", sorted(map(row, mover["deck"])))


def _blow(creature):
    return 0 if creature["stunned"] else creature["attack"]


def _kills(creature, foe):
    deadly = "venom" in creature["keywords"] or _blow(creature) >= foe["health"]
    return _blow(creature) > 0 and "shield" not in foe["keywords"] and deadly


def _hints(fields, players, row):
    creatures = [
        {n: slot for n, slot in enumerate(player["camp"]) if slot and not slot["face_down"]}
        for player in players
    ]
    choice = players[0]["choice"]
    fights = {n: c["foe"] for n, c in creatures[0].items() if c["foe"] is not None}
    fights |= dict(choice["blocks"])
    foes = fights, {theirs: mine for mine, theirs in fights.items()}
    for side, player in enumerate(players):
        at, own, damage = f"hints[{side}]", creatures[side], 0
        for n, slot in enumerate(player["camp"]):
            fields[f"{at}.slots[{n}].card"] = row(slot and slot["card"])
            fields[f"{at}.face_down"] += bool(slot and slot["face_down"])
        for n, creature in own.items():
            foe = creatures[1 - side].get(foes[side].get(n))
            hint = {
                "attacking": creature["attacking"] or (side == 0 and n in choice["attackers"]),
                "engaged": creature["blocked"] or creature["blocking"] or bool(foe),
            }
            if foe:
                hint |= {"foe_attack": _blow(foe), "foe_health": foe["health"]}
                hint |= {"kills": _kills(creature, foe), "dies": _kills(foe, creature)}
            fields.update({f"{at}.slots[{n}].{key}": value for key, value in hint.items()})
            busy = creature["stunned"] or hint["attacking"] or hint["engaged"]
            fields[f"{at}.at_home"] += not busy
            if hint["attacking"] and (not hint["engaged"] or "smash" in creature["keywords"]):
                damage += max(0, _blow(creature) - hint.get("foe_health", 0))
        blows, healths = [*map(_blow, own.values())], [c["health"] for c in own.values()]
        fields[f"{at}.creatures"], fields[f"{at}.total_attack"] = len(own), sum(blows)
        fields[f"{at}.best_attack"] = max(blows, default=0)
        fields[f"{at}.best_health"] = max(healths, default=0)
        fields[f"hints[{1 - side}].damage_due"] = damage
        fields[f"hints[{1 - side}].health_after"] = max(0, players[1 - side]["health"] - damage)


def observation_of(view, field_names, card_names):
    def row(name):
        return card_names.index(name or "")

    fields, seat, cascade = defaultdict(int), view["seat"], view["cascade"]
    players = view["players"][seat], view["players"][1 - seat]
    fields[f"phase[{PHASES.index(view['phase'])}]"] = fields["active"] = 1
    fields.update(initiative=view["initiative"] == seat, turn=view["turn"], passes=view["passes"])
    fields["cascade.length"] = len(cascade)
    fields["cascade.choosing"] = any(move.startswith("target") for move in view["legal_moves"])
    _put(fields, "cascade.cards", (row(spell["card"]) for spell in cascade))
    _put(fields, "cascade.seats", (spell["seat"] != seat for spell in cascade))
    _put(fields, "cascade.aims", (AIMS.index(spell["target"]) for spell in cascade))
    for spell in cascade[-1:]:
        fields["newest_spell"] = row(spell["card"])
        caster, target = int(spell["seat"] != seat), spell["target"] or ""
        fields[f"hints[{1 - caster}].aimed_at"] = target == "them"
        if target[-1:].isdigit():
            side = caster if target.startswith("my") else 1 - caster
            fields[f"hints[{side}].slots[{target[-1]}].aimed_at"] = 1
    _side(fields, "mine", players[0], row)
    _side(fields, "theirs", players[1], row)
    _own(fields, players[0], row)
    _hints(fields, players, row)
    return [int(fields[name]) for name in field_names]
