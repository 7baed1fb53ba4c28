"""What `ninelives tiers` asks of a look-ahead policy: advice to teach from, and its own ratings."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from ninelives_agents.core.files import json_bytes, write_atomically
from ninelives_agents.ninelives.lookahead.folder import read_weights
from ninelives_agents.ninelives.lookahead.player import Player
from ninelives_agents.ninelives.lookahead.ratings import RATINGS_FILE, Level, Ratings
from ninelives_agents.ninelives.lookahead.styles import PLAIN, STYLES, settings_of
from ninelives_agents.policy.manifest import WEIGHTS_FILE
from ninelives_env import CardPool

_WEAKNESSES = (0, 0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 1)
_BELOW_NOVICE = (1.25, 1.5, 2)  # only as far as it takes to reach the lowest tier
_USUAL_STEP = 100  # in Elo, between two of those


def advisers(folder: Path, cards: CardPool) -> list[Callable[..., np.ndarray]]:
    """The policy at its best, and at its weakest."""
    weights = read_weights(folder)[1]
    return [Player(weights, settings_of(PLAIN, weakness), 0, cards).advise for weakness in (0, 1)]


def write_ratings(
    folder: Path,
    cards: CardPool,
    tiers: Mapping[str, float],
    games: int,
    lead: Callable[[str, Callable[[int], Any], str], float],
) -> dict[str, list[float]]:
    """Rates each level against the tier nearest to it. Gives each style's Elo, weakest first.

    `lead` plays a match: from its name, a maker of the bot and a tier, to the bot's lead in Elo.
    """
    (manifest, weights), styles = read_weights(folder), {}
    for style in tqdm(STYLES, unit=" styles"):
        levels: list[Level] = []
        for weakness in (*_WEAKNESSES, *_BELOW_NOVICE):
            if weakness in _BELOW_NOVICE and levels[-1].elo <= min(tiers.values()):
                break
            settings = settings_of(style, weakness)
            expected = levels[-1].elo - _USUAL_STEP if levels else max(tiers.values())
            tier = min(tiers, key=lambda name: abs(tiers[name] - expected))
            bot = partial(Player, weights, settings, cards=cards)
            elo = round(tiers[tier] + lead(f"{style} {weakness}", bot, tier))
            if not levels or elo < levels[-1].elo:
                levels.append(Level(elo=elo, settings=settings))
        styles[style] = levels[::-1]
    sha256 = manifest.sha256[WEIGHTS_FILE]
    ratings = Ratings(sha256=sha256, games=games, tiers=dict(tiers), styles=styles)
    write_atomically(folder / RATINGS_FILE, json_bytes(ratings.model_dump()))
    return {style: [level.elo for level in levels] for style, levels in styles.items()}
