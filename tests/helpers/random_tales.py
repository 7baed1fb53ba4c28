"""Random 9Tales cards."""

import json
import random

from ninecommon.validation import spelled
from ninetales_env import pool_from_json
from ninetales_env.cards.schema import CHOSEN, EFFECTS, GRAMMAR, TALLIES
from ninetales_env.engine.vocabulary import Keyword, Target, Verb

_RACES = ("red", "green", "blue")


def _random_step(chooser, effect, choice, is_quick):
    verb = chooser.choice([verb for verb in GRAMMAR if is_quick or verb != Verb.CANCEL])
    needed, optional, targets = GRAMMAR[verb]
    banned = CHOSEN - {choice}
    banned |= {Target.SELF} if effect in ("cast", "on_death") else set()
    banned |= {Target.FOE} if effect != "when_blocking" else set()
    targets = [choice] if choice in targets and chooser.random() < 0.7 else sorted(targets - banned)
    values = {
        "to": targets and spelled(chooser.choice(targets)),
        "amount": chooser.choice([0, 1, 1, 1, 2, 2, 3, *TALLIES]),
        "attack": chooser.choice([-3, 1, 2, 999]),
        "health": chooser.choice([-2, 1, 999]),
        "until": "end_of_turn",
        "keyword": spelled(chooser.choice(list(Keyword))),
        "card": "Token",
    }
    fields = needed | optional - {chooser.choice(["health", "until"])}
    return {"do": spelled(verb)} | {field: values[field] for field in sorted(fields)}


def random_pool(seed):
    """Sixty cards that use the whole vocabulary senselessly. Half are creatures."""
    chooser = random.Random(seed)

    def steps(effect, choice=None, is_quick=False):
        count = chooser.randint(1, 2)
        return [_random_step(chooser, effect, choice, is_quick) for _ in range(count)]

    def creature():
        effects = {name: steps(name) for name in EFFECTS[1:] if chooser.random() < 0.2}
        keywords = [spelled(keyword) for keyword in Keyword if chooser.random() < 0.2]
        stats = {"attack": chooser.randrange(5), "health": chooser.randint(1, 4)}
        return {"type": "creature", "keywords": keywords} | stats | effects

    cards = [{"name": "Token", "token": True} | creature()]
    for number in range(60):
        card = {"name": f"Card {number}", "race": _RACES[number // 20]}
        card |= {"preparation": chooser.randrange(5), "legendary": number % 7 == 0}
        if number % 2:
            is_quick = number % 6 != 1
            cast = steps("cast", chooser.choice(sorted(CHOSEN)), is_quick)
            cards.append(card | {"type": "quick_spell" if is_quick else "slow_spell", "cast": cast})
        else:
            cards.append(card | creature())
    return pool_from_json(json.dumps({"races": _RACES, "cards": cards}))
