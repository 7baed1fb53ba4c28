"""Seeded games as readable text. A change in them is a change in the rules."""

import hashlib
import random

from ninelives_agents.evaluation.suite import DEFAULT_SUITE, load_suite
from ninelives_env import Game
from ninelives_env.rendering.text import as_text

MATCHES = {
    "yard_v_moon": (("yard_swarm", "moon_eclipse"), []),
    "robo_v_basement": (("robo_workshop", "basement_vigil"), []),
    "all_yard_rules": (
        ("basement_rats", "moon_hunt"),
        ["lantern", "downpour", "dumpster", "draught"],
    ),
}


def playthrough(name: str) -> str:
    """The mover's view as each turn starts, then each decision with both seats' observations."""
    decks, yard_rules = MATCHES[name]
    suite = load_suite(DEFAULT_SUITE, "ninelives")  # whose cards and decks a patch does not move
    files = {path.stem: path for path in suite.deck_files("starter")}
    game = Game([files[deck] for deck in decks], yard_rules, cards=suite.cards, seed=1)
    chooser = random.Random(1)
    lines, shown_turn = [f"{' against '.join(decks)}, seed 1"], None
    while not game.over:
        view = game.view(game.to_move)
        if (view["turn"], view["active"]) != shown_turn:
            shown_turn = view["turn"], view["active"]
            lines += ["", as_text(view, game.cards)]
        legal = game.legal_moves()
        choices = [move for move in legal if move != "bell"] or legal
        move = choices[int(chooser.random() * len(choices))]
        game.play(move)
        seen = b"".join(game.observe(seat, "compact")["observation"].tobytes() for seat in (0, 1))
        lines += [
            f"legal: {', '.join(legal)}",
            f"> {move}  [{hashlib.sha256(seen).hexdigest()[:8]}]",
        ]
    return "\n".join([*lines, "", as_text(game.view(0), game.cards), ""])
