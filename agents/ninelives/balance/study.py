"""Everything that the balance report measures about one pool."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any

import numpy as np
from scipy.special import betaincinv

from ninecommon.core import Json
from ninecommon.validation import spelled
from ninelives_agents.ninelives.balance.decks import buildable_classes, deck_text, which_deck
from ninelives_agents.ninelives.balance.effects import effects
from ninelives_agents.ninelives.balance.estimates import Estimate, beyond_chance, mean_of, win_rate
from ninelives_agents.ninelives.balance.jobs import JobRunner, pieces
from ninelives_agents.ninelives.balance.play import HELD, PLAYED, USES, Games, Job
from ninelives_env import CardPool
from ninelives_env.cards.deck_file import HEROES, Deck
from ninelives_env.cards.text import rules_text
from ninelives_env.engine.vocabulary import CardType

STRONG, WEAK, UNPLAYED = "too strong", "too weak", "unplayed"
UNPLAYED_BELOW = {"held": 0.1, "playable": 0.3}
_FIXED_DECK_SHARE = 0.25
_ASSIGNED_ITEMS = 0.5
_RANDOM_GAMES, _FIXED_GAMES = range(2)  # parts of a seed


@dataclass(frozen=True)
class Plan:
    """What both commands are told."""

    bot: str
    games: int
    seed: int
    yard_rules: Sequence[str] | None = ()

    def job(self, pool: CardPool, games: int, *purpose: int) -> Job:
        """Of random decks."""
        decks = (["random"], ["random"])
        return Job(self.bot, pool, games, (self.seed, *purpose), decks, self.yard_rules)


def card_facts(pool: CardPool, row: int) -> dict[str, Any]:
    card = pool.at(row)
    return {
        "class": spelled(card.card_class),
        "type": spelled(card.type),
        "cost": card.cost,
        "body": f"{card.attack}/{card.health}" if card.type == CardType.MINION else "",
        "text": rules_text(card),
    }


def _standings(games: Games, sides: np.ndarray, names: Mapping[int, str]) -> dict[str, Any]:
    """`sides` holds a key of `names` for each game and seat. Mirror matches are left out."""
    scores, enemies = games.scores(), sides[:, ::-1]
    table: dict[str, Any] = {
        name: {"win_rate": win_rate(scores, (sides == side) & (enemies != side)), "against": {}}
        for side, name in names.items()
    }
    for side, enemy in permutations(names, 2):
        rate = win_rate(scores, (sides == side) & (enemies == enemy))
        table[names[side]]["against"][names[enemy]] = rate
    return table


def _pace(games: Games) -> dict[str, Any]:
    return {
        "games": len(games),
        "first_player": win_rate(np.where(games.first == 0, games.score, 1 - games.score)),
        "turns": mean_of(games.turns),
        "games_by_turns": np.bincount(games.turns).tolist(),
        "draws": int(((games.score == 0.5) & ~games.cut_off).sum()),
        "cut_off": int(games.cut_off.sum()),
    }


def is_unplayed(uses: Mapping[str, int]) -> bool:
    """By the upper end of Clopper and Pearson's interval, so that a rare card is not accused."""
    played = uses["played"]
    return any(
        uses[use] > played and betaincinv(played + 1, uses[use] - played, 0.975) < share
        for use, share in UNPLAYED_BELOW.items()
    )


def _verdicts(rows: Mapping[str, int], measured: Mapping[int, Estimate], margin: float) -> Json:
    found = {name: measured.get(row) for name, row in rows.items()}
    verdicts: Json = {name: {"effect": effect, "flags": []} for name, effect in found.items()}
    for name in beyond_chance(found):
        if (effect := found[name]) and abs(effect.value) >= margin:
            verdicts[name]["flags"].append(STRONG if effect.value > 0 else WEAK)
    return verdicts


def _cards_and_items(games: Games, pool: CardPool, margin: float) -> dict[str, Any]:
    measured = effects(games, pool)
    card_rows = {name: pool.row(name) for name in pool if not pool[name].token}
    on_offer = pool.key_items if pool.settings.item_offer else ()
    item_rows = {item.name: pool.item_row(item.name) for item in on_offer}
    cards, items = (_verdicts(rows, measured, margin) for rows in (card_rows, item_rows))
    for name, row in card_rows.items():
        uses = dict(zip(USES, games.uses[:, row].tolist(), strict=True))
        cards[name]["flags"] += [UNPLAYED] * is_unplayed(uses)
        cards[name] = card_facts(pool, row) | cards[name] | uses
    for name, row in item_rows.items():
        offered, picked = games.uses[[HELD, PLAYED], row].tolist()
        items[name] |= {"offered": offered, "picked": picked}
    return {"cards": cards, "items": items}


def study(
    pool: CardPool, decks: Mapping[str, Deck], plan: Plan, margin: float, runner: JobRunner
) -> dict[str, Any]:
    """JSON data but for its `Estimate`s. `margin` is the least effect that earns a flag."""
    fixed_count = int(plan.games * _FIXED_DECK_SHARE) if len(decks) > 1 else 0
    job = plan.job(pool, plan.games - fixed_count, _RANDOM_GAMES)
    games = runner.play(pieces(replace(job, assigned_items=_ASSIGNED_ITEMS)))
    heroes = buildable_classes(pool)
    found: dict[str, Any] = {
        "cards_hash": pool.hash,
        "notes": [
            f"Skipped the class {name}, which has too few cards for a deck."
            for name, hero in HEROES.members.items()
            if hero not in heroes
        ],
        "pace": {"random decks": _pace(games)},
        "classes": _standings(games, games.hero, {int(hero): spelled(hero) for hero in heroes}),
        "decks": {},
        **_cards_and_items(games, pool, margin),
    }
    if fixed_count:
        texts = [deck_text(deck, pool) for deck in decks.values()]
        job = replace(plan.job(pool, fixed_count, _FIXED_GAMES), decks=(texts, texts))
        games = runner.play(pieces(job))
        sides = which_deck(games, list(decks.values()))
        found["pace"]["fixed decks"] = _pace(games)
        found["decks"] = _standings(games, sides, dict(enumerate(decks)))
    elif decks:
        found["notes"].append("There is no deck table, which takes two decks.")
    if unmeasured := sum(card["effect"] is None for card in found["cards"].values()):
        found["notes"].append(
            f"Cards with no measured effect: {unmeasured}. They were in too few games, or every "
            "deck had to hold them."
        )
    return found
