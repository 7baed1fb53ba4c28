"""`ninelives play` for a game with no page: choosing the match, and what is kept of it."""

import argparse
import pkgutil
import secrets
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from ninecommon.game import BaseGame
from ninecommon.validation import unknown
from ninelives_agents.apps.ladder.bots import anchored, usual_bots
from ninelives_agents.apps.ladder.database import ladder_path
from ninelives_agents.apps.ladder.ranked import bots_deck, ladder_for, matched
from ninelives_agents.apps.ladder.rounds import ANY_DECKS, rules_for
from ninelives_agents.apps.ladder.tables import standings_table
from ninelives_agents.apps.play.console import Left, Sitting, ask, choose, say
from ninelives_agents.bots.registry import bot_names, bot_sources
from ninelives_agents.core.games import describe, game_package, pool_from_options
from ninelives_agents.core.processes import Fault
from ninelives_agents.evaluation.terminal import print_tables
from ninelives_agents.matches.identity import identify
from ninelives_agents.matches.players import Player

_SEAT = 0
_SHORT_SEEDS = 1_000_000  # for a casual game, to be typed again
_PERSON = "You"


class _Table:
    """One match. What the options leave open is asked, if a person is there to answer."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._options, self._game = options, options.game
        self._package = game_package(self._game)
        self._pool = pool_from_options(
            self._game, options.cards, not options.no_builtin_cards, options.variant
        )
        self._rules = rules_for(self._game, self._pool)
        self._ladder = ladder_for(ladder_path(options), self._game, self._pool)
        self._own_bots = bot_sources(options.bot, self._game) if options.bot else {}
        self._asks = sys.stdin.isatty()
        self._replays = Path(options.home, "replays", self._game).expanduser()
        self.interrupted = False

    def _deal(self, deck: str, their_deck: str, seed: int | None) -> Any:
        return self._package.Game((deck, their_deck), cards=self._pool, seed=seed)

    def _deck(self) -> str:
        usual = bots_deck(self._ladder)
        if self._options.deck or not self._asks:
            return self._options.deck or usual
        names = list(dict.fromkeys([usual, *self._package.STARTER_DECKS, "random"]))
        question = "Your deck? `starter` draws one. You may also name races, or a file."
        return choose(question, names, lambda deck: self._deal(deck, deck, 0))

    def _opponent(self) -> str:
        usual = usual_bots(self._game)
        names = [*self._own_bots, *usual[2:], *usual[1::-1]]  # the tiers, then the baselines

        def check(name: str) -> None:
            if name not in (*names, *bot_names(self._game)):
                raise ValueError(unknown("bot", name, names))

        if self._options.opponent or not self._asks:
            return self._options.opponent or names[0]
        return choose("Your opponent?", names, check)

    def _sit(self, game: BaseGame, names: tuple[str, str], player: Player, quitting: str) -> float:
        """Gives the person's score. Leaving loses, as does a bot's fault."""
        narrator = pkgutil.resolve_name(f"{describe(self._game).narration}:Narrator")
        sitting = Sitting(game, _SEAT, narrator(self._pool, names[1]), player.move, quitting)
        score, note = 0.0, ""
        try:
            sitting.run()
        except (Left, EOFError, KeyboardInterrupt) as error:
            self.interrupted, note = isinstance(error, KeyboardInterrupt), "conceded"
        except Fault as fault:
            say(f"\n{names[1]} forfeits: {fault.cause}", "bold")
            score, note = 1.0, "forfeited"
        if game.over:
            score, note = 0.5 if game.winner is None else float(game.winner == _SEAT), ""
        elif not score:
            say("\nYou leave the game.", "bold")
        winner = _SEAT if score else 1 - _SEAT
        self._replay = self._package.Replay.of(game, names, note, awarded_to=winner)
        return score

    def _seated(self, source: str, seed: int) -> Player:
        identify(source, self._rules, ANY_DECKS)
        player = Player(self._rules)
        try:
            player.seat(source, seed % 2**32, self._pool)
        except Fault as fault:
            player.close()
            raise ValueError(f"bot {source!r}: {fault.cause}") from None
        return player

    def casual(self) -> None:
        options, name = self._options, self._opponent()
        seed = secrets.randbelow(_SHORT_SEEDS) if options.seed is None else options.seed
        game = self._deal(self._deck(), options.their_deck or bots_deck(self._ladder), seed)
        with closing(self._seated(self._own_bots.get(name, name), seed)) as player:
            say(f"A casual game against {name}, with seed {seed}. `help` explains it.", "bold")
            self._sit(game, (_PERSON, name), player, "Give the game up?")

    def ranked(self, name: str) -> None:
        ladder = self._ladder
        game = self._deal(self._deck(), bots_deck(ladder), None)
        named = {anchored(source, self._game) for source in self._own_bots.values()}
        person, bot = matched(ladder, name, self._pool, named)
        with closing(self._seated(bot.source, secrets.randbits(32))) as player:
            ticket = ladder.begin(person, bot)
            sides = " against ".join(f"{one.name} ({one.rating.mu:.1f})" for one in (person, bot))
            say(f"Ranked: {sides}. Leaving counts as a loss. `help` explains the game.", "bold")
            score = self._sit(game, (person.name, bot.name), player, "Give up, and take the loss?")
        say(f"Your rating changes by {ladder.finish(ticket, score) or 0:+.1f}.\n")
        print_tables([standings_table(ladder)])

    def play(self) -> None:
        options, name = self._options, self._options.ranked
        chosen = [k for k in ("opponent", "their_deck", "seed") if getattr(options, k) is not None]
        if name is not None and chosen:
            flag = chosen[0].replace("_", "-")
            raise ValueError(f"--{flag}: in a ranked game this is not yours to choose")
        self._replays.mkdir(parents=True, exist_ok=True)  # a fault is better met before the game
        if name is None and self._asks and not chosen:
            say("For a ranked game type your name, and for a casual one press Enter.", "bold")
            name = ask("> ") or None
        if name is None:
            self.casual()
        else:
            self.ranked(name)
        say(f"The replay is saved as {self._replay.save(self._replays)}")


def play_in_terminal(options: argparse.Namespace) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401 (gives `input` its arrow keys)
    with suppress(AttributeError):
        sys.stdin.reconfigure(errors="replace")  # type: ignore[union-attr]
    table = _Table(options)
    with suppress(EOFError):  # before the game began
        table.play()
    if table.interrupted:
        raise KeyboardInterrupt
