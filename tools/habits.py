"""A bot's habits against itself: where it aims and blocks, and what it plays or holds back.

python tools/habits.py expert lookahead@rating=100@style=rush --games 1000 --seed 2100
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import Any

import numpy as np

from ninelives_agents.matches.match import LocalPlayer, play_games
from ninelives_env import Batch, CardPool, action_to_move
from ninelives_env.engine.verbs import Verb
from ninelives_env.engine.vocabulary import CardType, Keyword

_EARLY_TURNS = (9, 10)


def _kinds(name: str, cards: CardPool) -> Iterator[str]:
    card = cards[name]
    if card.type == CardType.TRAP:
        yield "traps"
    if any(step.do == Verb.DIG for step in card.on_play):
        yield "cards that dig"
    if Keyword.CHARGE in card.keywords:
        yield "Charge cards"


def _habits(view: dict[str, Any], move: str, cards: CardPool) -> Iterator[tuple[str, float]]:
    """What one move shows. A card is passed over if it is still playable at the bell."""
    mover, (verb, *words) = view["players"][view["seat"]], move.split()
    enemy, aim = view["players"][1 - view["seat"]], words[-1] if words else ""
    others = {legal.removeprefix(move.removesuffix(aim)) for legal in view["legal_moves"]}
    if "them" in others and any(other.startswith("their") for other in others):
        yield "aims: share at the enemy's owner, not a minion", aim == "them"
    if verb == "bell" and view["turn"]:
        yield "at the bell: cards in hand", len(mover["hand"])
        yield "at the bell: items kept", len(mover["items"])
        yield "at the bell: traps set", len(mover["traps"])
        yield "at the bell: enemy minions", sum(map(bool, enemy["lanes"]))
        if view["turn"] in _EARLY_TURNS:
            yield "at the bell: enemy's lives in the bot's fifth turn", enemy["lives"]
    if verb == "play":
        entry = mover["hand"][int(words[0])]
        for kind in _kinds(entry["card"], cards):
            yield f"{kind}: share played, not passed over", 1
        if cards[entry["card"]].type == CardType.MINION and any(enemy["lanes"]):
            yield "minions: share placed to block", bool(enemy["lanes"][int(aim[-1])])
        if Keyword.CHARGE in cards[entry["card"]].keywords:
            yield "Charge cards: charge when played", entry["charge"]
    elif verb == "item":
        yield "items: share used, not passed over", 1
        yield "items: turn when used", view["turn"]
    elif verb == "dig" and view["turn"]:
        yield "digs: share answered before the bell", 1
    elif verb == "bell" and not view["winning_blow"]:
        for other, *slot in {tuple(legal.split()[:2]) for legal in view["legal_moves"]}:
            if other == "play":
                for kind in _kinds(mover["hand"][int(slot[0])]["card"], cards):
                    yield f"{kind}: share played, not passed over", 0
            elif other == "item":
                yield "items: share used, not passed over", 0
        if mover["dig"]:
            yield "digs: share answered before the bell", 0


def watch(name: str, games: int, seed: int) -> dict[str, list[float]]:
    batch, seen = Batch(games, seed=seed), defaultdict(list)

    def note(live: np.ndarray, actions: np.ndarray) -> None:
        for index in live:
            view = batch.game(index).view(int(batch.to_move[index]))
            for habit, value in _habits(view, action_to_move(actions[index]), batch.cards):
                seen[habit].append(value)

    play_games(batch, [LocalPlayer.named(name, seed, batch.cards)], (0, 0), note)
    return seen


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="+", help="whatever load_bot takes")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for name in arguments.bots:
        print(name)
        for habit, values in sorted(watch(name, arguments.games, arguments.seed).items()):
            print(f"  {habit}: {fmean(values):.2f} ({len(values):,} times)")
