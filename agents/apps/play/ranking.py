"""The ladder as the page plays it."""

from collections.abc import Collection
from pathlib import Path

from ninelives_agents.apps.ladder.bots import anchored, playable
from ninelives_agents.apps.ladder.ranked import bots_deck, ladder_for, matched
from ninelives_agents.apps.play.match import Match, Terms
from ninelives_agents.core.games import DEFAULT_GAME
from ninelives_env import CardPool
from ninelives_env.watching.scene import Json

_SCORES = {"me": 1.0, "draw": 0.5, "them": 0.0}
_GAMES_SHOWN = 10


class Ranking:
    """`named` are the bots given on the command line: the only code that may be an opponent."""

    def __init__(self, path: Path, pool: CardPool, named: Collection[str]) -> None:
        self._ladder, self._pool = ladder_for(path, DEFAULT_GAME, pool), pool
        self._named = {anchored(source, DEFAULT_GAME) for source in named}
        self.bots_deck = bots_deck(self._ladder)

    def page(self, name: str) -> Json:
        """The standings, and the latest games of `name`."""
        ladder = self._ladder
        shown = "name", "kind", "margin", "wins", "draws", "losses"
        entrants = [
            {key: getattr(one, key) for key in shown} | {"rating": one.rating.mu}
            for one in ladder.standings()
        ]
        games = ladder.history(name, _GAMES_SHOWN) if ladder.knows(name) else []
        return {"entrants": entrants, "games": [game._asdict() for game in games]}

    def source_of(self, terms: Terms) -> str | None:
        bots = playable(self._ladder, self._pool, self._named)
        return next((bot.source for bot in bots if bot.name == terms.bot), None)

    def begin(self, name: str, timer: bool) -> Terms:
        """From here on the match counts, as a loss until it ends otherwise."""
        person, bot = matched(self._ladder, name, self._pool, self._named)
        return Terms(
            opponent=bot.name,
            bot=bot.name,
            title=f"Ranked: {person.name} against {bot.name}",
            timer=timer,
            ranked=person.name,
            ticket=self._ladder.begin(person, bot),
        )

    def settle(self, match: Match) -> None:
        if match.terms.ticket and match.result:
            match.terms.gain = self._ladder.finish(match.terms.ticket, _SCORES[match.result])
