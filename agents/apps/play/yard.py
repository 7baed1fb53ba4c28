"""All that one server holds, and its folder."""

import sys
from collections.abc import Sequence
from pathlib import Path

from ninecommon.validation import quote, unknown
from ninelives_agents.apps.ladder.database import LADDER_FILE
from ninelives_agents.apps.play import guide
from ninelives_agents.apps.play.catalogue import card_counts
from ninelives_agents.apps.play.journeys import Journey
from ninelives_agents.apps.play.match import Match, Terms
from ninelives_agents.apps.play.matches import Matches
from ninelives_agents.apps.play.messages import NewMatch, RankedMatch, TakeOver
from ninelives_agents.apps.play.progress import Progress
from ninelives_agents.apps.play.ranking import Ranking
from ninelives_agents.apps.play.roster import (
    ABOUT_STYLES,
    about_bots,
    chosen_deck,
    deck_listing,
    has_styles,
    in_style,
    offered_bots,
    offered_decks,
)
from ninelives_agents.ninelives.replays.adviser import adviser_for
from ninelives_agents.ninelives.replays.shelf import Shelf
from ninelives_env import CardPool, Game, load_campaign
from ninelives_env.campaigns.loader import CAMPAIGNS, Campaign
from ninelives_env.cards.deck_file import HEROES
from ninelives_env.match_setup import YARD_RULES
from ninelives_env.watching.commentary import commentary
from ninelives_env.watching.glossary import glossary_for
from ninelives_env.watching.scene import Eye, Json, face

_FIRST_SEAT = {"toss": None, "me": 0, "them": 1}


def _campaigns(own: Sequence[str], pool: CardPool) -> dict[str, Campaign]:
    """A user's campaign replaces a shipped one of its name."""
    campaigns = []
    for name in CAMPAIGNS:
        try:
            campaigns.append(load_campaign(name, pool))
        except ValueError:
            print(
                f"Leaving out {name}, which these cards and settings do not fit.", file=sys.stderr
            )
    campaigns += [load_campaign(folder, pool) for folder in own]
    return {campaign.name: campaign for campaign in campaigns}


class Yard:
    def __init__(
        self,
        home: Path,
        pool: CardPool,
        bots: Sequence[str] = (),
        campaigns: Sequence[str] = (),
        replays: Sequence[Path] = (),
        ladder: Path | None = None,
    ) -> None:
        home.mkdir(parents=True, exist_ok=True)
        self.pool = pool
        self.bots = offered_bots(bots, pool)
        self.shelf = Shelf(home / "replays", replays)
        progress = Progress(home / "progress.json")
        progress.runs()  # a damaged file stops the start, rather than be written over
        self.ranking = Ranking(ladder or home / LADDER_FILE, pool, self.bots.values())
        self.matches = Matches(
            home / "matches", self.shelf, progress, self._source_of, self.ranking.settle
        )
        self.journeys = {
            name: Journey(campaign, progress, self.matches)
            for name, campaign in _campaigns(campaigns, pool).items()
        }

    def warm_up(self) -> None:
        """Whatever has to be compiled is compiled before the page opens."""
        player = {"class": "yard", "hand": ["Ghost"], "lanes": ["Ghost"]}
        game = Game.from_position({"players": [player, player]}, self.pool, seed=0)
        commentary(game, "bell", Eye(0), ("", ""))
        adviser_for(self.pool).opinion(game)

    def _source_of(self, terms: Terms) -> str | None:
        """A stored match can name only a bot that this server would offer anyway."""
        if terms.ranked:
            return self.ranking.source_of(terms)
        campaigns = (journey.campaign for journey in self.journeys.values())
        in_campaigns = {e.bot: e.bot for campaign in campaigns for e in campaign.encounters}
        source = (in_campaigns | self.bots).get(terms.bot)
        return source and in_style(source, terms.style)

    def journey(self, name: str) -> Journey:
        if name not in self.journeys:
            raise FileNotFoundError(unknown("campaign", name, self.journeys))
        return self.journeys[name]

    def menu(self) -> Json:
        decks = offered_decks(self.pool)
        return {
            "bots": list(self.bots),
            "about_bots": about_bots(self.bots),
            "styles": ABOUT_STYLES,
            "styled_bots": [name for name, source in self.bots.items() if has_styles(source)],
            "cards": card_counts(self.pool),
            "classes": {name: face(self.pool, int(hero)) for name, hero in HEROES.members.items()},
            "decks": [deck_listing(name, deck, self.pool) for name, deck in decks.items()],
            "yard_rules": list(YARD_RULES.members),
            "glossary": glossary_for(self.pool.settings),
            "matches": self.matches.unfinished(),
            "campaigns": [journey.page() for journey in self.journeys.values()],
        }

    def _terms(self, asked: NewMatch | TakeOver) -> Terms:
        if asked.bot not in self.bots:
            raise ValueError(unknown("bot", asked.bot, self.bots))
        name = asked.bot.capitalize() if asked.bot.isalpha() and asked.bot.islower() else asked.bot
        return Terms(opponent=name, bot=asked.bot, timer=asked.timer)

    def new_match(self, asked: NewMatch) -> Match:
        terms = self._terms(asked)
        if not in_style(self.bots[asked.bot], asked.style):
            raise ValueError(f"the bot {asked.bot!r} has no style {quote(asked.style)}")
        if asked.style != terms.style:
            terms.style, terms.opponent = asked.style, f"{terms.opponent} ({asked.style})"
        own = chosen_deck(asked.deck, asked.pasted, self.pool)
        decks = own, chosen_deck(asked.their_deck, None, self.pool)
        game = Game(decks, asked.yard_rules, self.pool, asked.seed, _FIRST_SEAT[asked.first])
        if asked.seed is not None:
            terms.bot_seed = asked.seed
        return self.matches.start(game, terms)

    def guided_match(self) -> Match:
        terms = Terms(
            opponent=guide.OPPONENT, bot=guide.BOT, title=guide.TITLE, timer=False, guided=True
        )
        return self.matches.start(guide.first_game(), terms)

    def ladder_page(self, name: str) -> Json:
        return self.ranking.page(name, self.matches.unfinished_ranked(name))

    def ranked(self, asked: RankedMatch) -> Match:
        """A person has one ranked match open at most."""
        unfinished = self.matches.unfinished_ranked(asked.name)
        if unfinished and not asked.concede_open:
            return unfinished
        decks = chosen_deck(asked.deck, asked.pasted, self.pool), self.ranking.bots_deck
        game = Game(decks, cards=self.pool)
        if unfinished:  # only now that the deck is known to be sound
            self.matches.concede(unfinished)
        return self.matches.start(game, self.ranking.begin(asked.name, asked.timer))

    def take_over(self, replay: str, asked: TakeOver) -> Match:
        viewing, terms = self.shelf.open(replay), self._terms(asked)
        game = viewing.game(asked.ply)
        if game.over:
            raise ValueError("the game is over there; step back first")
        terms.seat, terms.title = asked.seat, f"Taken over in turn {game.turn}"
        return self.matches.start(game, terms, viewing.stints_until(asked.ply))
