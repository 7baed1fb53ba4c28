"""Seeded random games, and random cards to play them with."""

import json
import random

from ninecommon.validation import spelled
from ninelives_env import Game
from ninelives_env.cards.effect_rules import AURA_VERBS
from ninelives_env.cards.phrase_fields import TALLIES, TARGETS
from ninelives_env.cards.phrases import HELD_TYPES
from ninelives_env.cards.steps import BASIC_KEYWORDS, USED_UP_KEYWORDS
from ninelives_env.cards.variation.basic_steps import BASIC_SHAPES
from ninelives_env.engine.verbs import Verb
from ninelives_env.engine.vocabulary import DigSource, Into, Target, Toward, TrapEvent
from support import pool_from

BASIC_GRAMMAR = {
    Verb[verb.upper()]: (
        set(needed.split()),
        set(optional.split()),
        [*map(TARGETS.get, to.split())],
    )
    for verb, (needed, optional, to) in BASIC_SHAPES.items()
}
_AURA_VERBS = [verb for verb in AURA_VERBS if verb in BASIC_GRAMMAR]
_AURA_KEYWORDS = [keyword for keyword in BASIC_KEYWORDS if keyword not in USED_UP_KEYWORDS]
_CHOSEN = [target for target in Target if target >= Target.CHOSEN_ANY]
_RANDOM = [target for name, target in TARGETS.items() if name.startswith("random")]


def random_states(seed, cards=None, game_type=Game):
    """One game, yielded before each move and once more at its end, with the moves so far."""
    chooser = random.Random(seed)
    game, moves = game_type(seed=seed, cards=cards, yard_rules=None), []
    while True:
        yield game, moves
        if game.over:
            return
        legal = game.legal_moves()
        # Choosing the verb first reaches rare moves, such as a dig, as often as common ones.
        verb = chooser.choice(sorted({move.split()[0] for move in legal}))
        moves.append(chooser.choice([move for move in legal if move.split()[0] == verb]))
        game.play(moves[-1])


def _random_step(chooser, choice, event, aura):
    verbs = [verb for verb in BASIC_GRAMMAR if verb != Verb.CANCEL or event == "spell_cast"]
    aimed = [verb for verb in verbs if choice in BASIC_GRAMMAR[verb][2]]
    is_aimed = aimed and chooser.random() < 0.4
    verb = chooser.choice(aimed if is_aimed else _AURA_VERBS if aura else verbs)
    needed, optional, targets = BASIC_GRAMMAR[verb]
    targets = [t for t in targets if t not in _CHOSEN or t == choice]
    targets = [t for t in targets if t != Target.THAT_MINION or event]
    targets = [t for t in targets if t not in _RANDOM or not aura]
    least = -3 if verb in (Verb.BUFF, Verb.CHANGE_COST) else 0

    def number(*numbers):
        return chooser.choice(list(TALLIES) if chooser.random() < 0.2 else numbers)

    def word(members):
        return spelled(chooser.choice(list(members)))

    values = {
        "to": targets and word([choice] if is_aimed else targets),
        "amount": number(least, least // 2, 1, 1, 2, 2, 3, 5),
        "attack": number(least, least, 1, 2, 9999),
        "health": number(0 if aura else least, 1, 2, 9999),
        "lit_bonus": 1,
        "card": f"Card {3 * chooser.randrange(20)}",
        "keyword": word(_AURA_KEYWORDS if aura else BASIC_KEYWORDS),
        "source": word(DigSource),
        "until": None if aura else "end_of_turn",
        "toward": word(Toward),
        "into": word([Into.BOARD, Into.HAND, Into.SELF]),
        "only": word(HELD_TYPES),
    }
    fields = needed | {f for f in sorted(optional) if f == "attack" or chooser.random() < 0.5}
    if "until" in fields and not aura:
        fields.discard("health")
    step = {"do": spelled(verb)} | {field: values[field] for field in sorted(fields)}
    if any(step.get(field) in TALLIES for field in ("amount", "attack", "health")):
        step["times"] = chooser.choice([1, 1, 2, 0 if aura and "health" in step else least // 2])
    return step | {"if": chooser.choice([None, None, None, "gathering", "lit", {"wake": 3}])}


def random_pool(seed):
    """Sixty cards that use every short name senselessly. Every third is a minion.

    Two classes get a power of the same kind.
    """
    chooser = random.Random(seed)

    def steps(choice=None, event=None, aura=False):
        return [_random_step(chooser, choice, event, aura) for _ in range(chooser.randrange(4))]

    def keywords(names):
        return [name for name in names if chooser.random() < 0.3]

    cards = []
    for number in range(60):
        card = {"name": f"Card {number}", "cost": chooser.randrange(4)}
        if chooser.random() < 0.15:
            card["cheaper_by"] = chooser.choice([name for name in TALLIES if name != "own_attack"])
        choice = chooser.choice(_CHOSEN)
        if number % 3 == 0 or number % 6 == 1:
            card |= {"type": "minion", "attack": chooser.randrange(4), "health": 1 + number % 4}
            card |= {"purrcry": steps(choice), "farewell": steps()}
            for effect in ("turn_start", "bell", "ally_death", "aura", "aura"):
                if chooser.random() < 0.3:
                    card[effect] = steps(aura=effect == "aura")
            card["keywords"] = keywords([*map(spelled, BASIC_KEYWORDS), "charge"])
        elif number % 3 == 2:
            card |= {
                "type": "spell",
                "cast": steps(choice),
                "keywords": keywords(["echo", "charge"]),
            }
        else:
            event = spelled(chooser.choice(list(TrapEvent)))
            card |= {"type": "trap", "when": event, "fire": steps(event=event)}
        cards.append(card)
    for hero in chooser.sample(["yard", "robo", "basement", "moon"], 2):
        power = {"name": f"{hero} power", "type": "power", "class": hero}
        cast = steps(chooser.choice(_CHOSEN))
        cards.append(power | {"cost": chooser.randrange(3), "cast": cast})
    return pool_from(json.dumps({"cards": cards}))
