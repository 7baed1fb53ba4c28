"""The strength dial, with the rating coming in each request."""

import numpy as np

from ninecommon.card_pool import BasePool
from ninelives_agents import load_bot
from ninelives_agents.apps.serving.errors import Refusal
from ninelives_agents.bots.dial import DialBot
from ninelives_agents.bots.exported import ExportedBot
from ninelives_agents.bots.registry import split_options, tiers_folder
from ninelives_agents.core.games import DEFAULT_GAME
from ninelives_agents.policy.tiers_manifest import read_tiers


def is_dial(source: str, game: str = DEFAULT_GAME) -> bool:
    return tiers_folder(split_options(source)[0], game) is not None


class Dial:
    """A rating in `source`, as in `dial@rating=100`, serves the requests that give none."""

    def __init__(self, source: str, pool: BasePool, game: str = DEFAULT_GAME) -> None:
        name, options = split_options(source)
        folder = tiers_folder(name, game)
        assert folder
        self._usual = options.get("rating")
        self.ratings = sorted(tier.elo for tier in read_tiers(folder).tiers)
        options.setdefault("rating", self.ratings[0])
        bot = load_bot(name, cards=pool, game=game, **options)
        assert isinstance(bot, DialBot)
        self._bot = bot

    def neighbours(self, rating: float | None) -> tuple[ExportedBot, ExportedBot]:
        try:
            self._bot.rating = self._usual if rating is None else rating
        except ValueError as error:
            raise Refusal.from_message(str(error)) from None
        return self._bot.lower, self._bot.upper

    def policy(self, rating: float | None, random: np.random.Generator) -> ExportedBot:
        """The tier that makes this move."""
        lower, upper = self.neighbours(rating)
        return upper if random.random() < self._bot.share else lower
