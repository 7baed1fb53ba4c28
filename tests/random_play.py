"""Seeded random games, and random cards to play them with."""

import json
import random

from ninelives_env import Game
from ninelives_env.cards.schema import CHOSEN, GIVEN_KEYWORDS, GRAMMAR
from ninelives_env.engine.vocabulary import DigSource, Target, TrapEvent, Verb
from ninelives_env.validation import spelled
from support import pool_from


def random_states(seed, cards=None):
    """One game, yielded before each move and once more at its end, with the moves so far."""
    chooser = random.Random(seed)
    game, moves = Game(seed=seed, cards=cards, yard_rules=None), []
    while True:
        yield game, moves
        if game.over:
            return
        legal = game.legal_moves()
        # Choosing the verb first reaches rare moves, such as a dig, as often as common ones.
        verb = chooser.choice(sorted({move.split()[0] for move in legal}))
        moves.append(chooser.choice([move for move in legal if move.split()[0] == verb]))
        game.play(moves[-1])


def _random_step(chooser, choice, event):
    verbs = [verb for verb in GRAMMAR if verb != Verb.CANCEL or event == "spell_cast"]
    verb = chooser.choice(verbs)
    needed, optional, targets = GRAMMAR[verb]
    targets = [t for t in targets if t not in CHOSEN or t == choice]
    targets = [t for t in targets if t != Target.THAT_MINION or event]
    least = -3 if verb == Verb.BUFF else 0
    values = {
        "to": targets and spelled(chooser.choice(targets)),
        "amount": chooser.choice([0, 1, 1, 2, 2, 3, 5, "wake"]),
        "attack": chooser.choice([least, 1, 2, "wake", 9999]),
        "health": chooser.choice([least, 1, 2, "wake", 9999]),
        "lit_bonus": 1,
        "card": f"Card {3 * chooser.randrange(20)}",
        "keyword": spelled(chooser.choice(GIVEN_KEYWORDS)),
        "source": spelled(chooser.choice(list(DigSource))),
        "until": "end_of_turn",
    }
    fields = needed | {f for f in sorted(optional) if f == "attack" or chooser.random() < 0.5}
    if "until" in fields:
        fields.discard("health")
    step = {"do": spelled(verb)} | {field: values[field] for field in fields}
    return step | {"if": chooser.choice([None, None, None, "gathering", "lit", {"wake": 3}])}


def random_pool(seed):
    """Sixty cards that use the whole vocabulary senselessly. Every third is a minion."""
    chooser = random.Random(seed)

    def steps(choice=None, event=None):
        return [_random_step(chooser, choice, event) for _ in range(chooser.randrange(4))]

    def keywords(names):
        return [name for name in names if chooser.random() < 0.3]

    cards = []
    for number in range(60):
        card = {"name": f"Card {number}", "cost": chooser.randrange(4)}
        choice = chooser.choice(sorted(CHOSEN))
        if number % 3 == 0 or number % 6 == 1:
            card |= {"type": "minion", "attack": chooser.randrange(4), "health": 1 + number % 4}
            card |= {"purrcry": steps(choice), "farewell": steps()}
            card["keywords"] = keywords([*map(spelled, GIVEN_KEYWORDS), "charge"])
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
    return pool_from(json.dumps({"cards": cards}))
