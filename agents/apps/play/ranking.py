"""The ladder as the page plays it."""

from collections.abc import Collection
from pathlib import Path

from ninelives_agents.apps.ladder.bots import anchored, can_play
from ninelives_agents.apps.ladder.ranked import bots_deck, ladder_for, matched
from ninelives_agents.apps.play.match import Match, Terms
from ninelives_agents.core.games import DEFAULT_GAME
from ninelives_env import CardPool
from ninelives_env.watching.scene import Json

_SCORES = {"me": 1.0, "draw": 0.5, "them": 0.0}
_GAMES_SHOWN = 10


def _outline(match: Match) -> Json:
    terms = match.terms
    hero = match.game.view(terms.seat)["players"][terms.seat]["class"]
    facts = {"name": terms.ranked, "opponent": terms.opponent, "turn": match.game.turn}
    return {"id": match.key, "class": hero, **facts}


class Ranking:
    """`named` are the bots given on the command line: the only code that may be an opponent."""

    def __init__(self, path: Path, pool: CardPool, named: Collection[str]) -> None:
        self._ladder, self._pool = ladder_for(path, DEFAULT_GAME, pool), pool
        self._named = {anchored(source, DEFAULT_GAME) for source in named}
        self.bots_deck = bots_deck(self._ladder)

    def page(self, name: str, unfinished: Match | None) -> Json:
        """The standings, and the latest games and the open match of `name`."""
        ladder = self._ladder
        shown = "name", "kind", "margin", "wins", "draws", "losses"
        entrants = [
            {key: getattr(one, key) for key in shown} | {"rating": one.rating.mu}
            for one in ladder.standings()
        ]
        games = ladder.history(name, _GAMES_SHOWN) if ladder.knows(name) else []
        return {
            "entrants": entrants,
            "games": [game._asdict() for game in games],
            "open": unfinished and _outline(unfinished),
        }

    def source_of(self, terms: Terms) -> str | None:
        """A bot that has retired still finishes its matches."""
        ladder = self._ladder
        bots = (bot for bot in ladder.standings(with_retired=True) if bot.name == terms.bot)
        return next((b.source for b in bots if can_play(b, ladder, self._pool, self._named)), None)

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
