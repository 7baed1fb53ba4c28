"""How the tools meet a game: through its package, and a description of what is particular to it.

No other module compares games' names. It asks the description.
"""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, NamedTuple, cast

import numpy as np

from ninecommon.card_pool import BasePool, Cards
from ninecommon.core import Json
from ninecommon.layout import Layout
from ninecommon.validation import quote, unknown
from ninelives_agents.core.game_parts import Campaigns, CardTools, GamePackage, Judging, Teaching


class Ability(Enum):
    """What only some games have, in the words of the error for one that lacks it."""

    SEARCH = "search over a policy"
    LOG_CHECKS = "check of another engine's log"
    LOOKAHEAD = "look-ahead policies"
    TACTICS = "tactics positions"
    CAMPAIGNS = "campaigns"
    YARD_RULES = "yard rules"
    WINNING_BLOWS = "winning blows that a view shows"
    VARIED_CARDS = "varied cards to train on"
    COACH = "planner to coach a policy"
    GAMES_ON_GPU = "games that run on a GPU"
    CARD_TABLES = "cards in CSV"
    CARD_SCHEMA = "JSON Schema of its cards"
    BALANCE = "balance reports or deck search"
    TAUGHT_TIERS = "courses that teach its tiers"
    LENIENT_VIEWS = "lenient reading of views"


class Deal(NamedTuple):
    """What results are split by."""

    kinds: list[list[str]]  # by seat: the class or the races of its deck
    first: int
    yard_rules: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Description:
    name: str
    title: str
    package: str
    abilities: frozenset[Ability]
    folder: str  # of its own files, within those for policies, suites and guides
    baselines: Mapping[str, str]  # as `module:Class`, since each brings a kernel or a runtime
    tiers: tuple[str, ...]  # weakest first
    play: Literal["best", "sample"]  # how its policies pick a move
    deck_kind: str
    deal_of: Callable[[Json, BasePool], Deal]  # from a game's first position
    card_tools: str  # a module, as are the parts below that name no function or class
    bot_code: tuple[str, ...]  # the packages that its own bots are made from
    mixed_decks: bool = False  # whether a deck can be of several kinds
    heading_of: Callable[[Any], str] = lambda deck: ""  # what a deck says beyond its cards
    aliases: Mapping[str, str] = field(default_factory=dict)  # of shipped policies
    search_tiers: Mapping[str, str] = field(default_factory=dict)  # each over a shipped policy
    secret_moves: tuple[str, ...] = ()  # by first word: those that both seats choose at once
    coach: str = ""  # as `module:function`, with Ability.COACH
    drills: str = ""  # likewise
    search_bot: str = ""  # as `module:Class`, with Ability.SEARCH
    lookahead_bot: str = ""  # as `module:Class`, with Ability.LOOKAHEAD
    lookahead_search_bot: str = ""  # likewise
    lookahead_method: str = ""  # as `module:name`, likewise
    tactics: str = ""  # as `module:function`, with Ability.TACTICS
    exploitability: str = ""  # as `module:function`, in a game with variants
    campaigns: str = ""  # with Ability.CAMPAIGNS
    judging: str = ""  # with Ability.TAUGHT_TIERS
    teaching: str = ""  # likewise
    narration: str | None = None  # the module that words it for the terminal, if it has no page

    @property
    def policies(self) -> Path:
        return Path(str(files("ninelives_agents.checkpoints")), self.folder)

    @property
    def suites(self) -> Path:
        return Path(__file__).parents[1] / "evaluation/data" / self.folder

    def load_card_tools(self) -> CardTools:
        return cast(CardTools, importlib.import_module(self.card_tools))

    def load_campaigns(self) -> Campaigns:
        return cast(Campaigns, importlib.import_module(self.campaigns))

    def load_judging(self) -> Judging:
        return cast(Judging, importlib.import_module(self.judging))

    def load_teaching(self) -> Teaching:
        return cast(Teaching, importlib.import_module(self.teaching))

    def has(self, ability: Ability) -> bool:
        return ability in self.abilities

    def require(self, ability: Ability, option: str) -> None:
        if not self.has(ability):
            raise ValueError(f"{option}: {self.title} has no {ability.value}")


def _nine_lives_deal(start: Json, pool: BasePool) -> Deal:
    classes = [[player["class"]] for player in start["players"]]
    return Deal(classes, start["first"], tuple(start["yard_rules"]))


def _nine_tales_deal(start: Json, pool: BasePool) -> Deal:
    decks = (player["hand"] + player["deck"] for player in start["players"])
    return Deal([sorted({pool[name].race for name in deck}) for deck in decks], start["initiative"])


NINE_LIVES = Description(
    name="ninelives",
    title="Nine Lives",
    package="ninelives_env",
    abilities=frozenset(Ability),
    folder="",
    baselines={
        "random": "ninelives_agents.bots.base:RandomBot",
        "greedy": "ninelives_agents.ninelives.bots.greedy:GreedyBot",
        "scripted": "ninelives_agents.ninelives.bots.scripted:ScriptedBot",
        "mcts": "ninelives_agents.ninelives.bots.mcts:MctsBot",
    },
    tiers=("beginner", "easy", "medium", "hard", "expert"),
    play="best",
    deck_kind="class",
    deal_of=_nine_lives_deal,
    card_tools="ninelives_agents.ninelives.card_tools",
    bot_code=tuple(
        f"ninelives_agents.ninelives.{part}" for part in ("bots", "lookahead", "planning")
    ),
    heading_of=lambda deck: deck.hero.name,
    search_tiers={"master": "lookahead"},
    coach="ninelives_agents.ninelives.planning.advice:score_moves",
    drills="ninelives_agents.ninelives.planning.drills:near_wins",
    search_bot="ninelives_agents.ninelives.bots.search:SearchBot",
    lookahead_bot="ninelives_agents.ninelives.lookahead.bot:LookaheadBot",
    lookahead_search_bot="ninelives_agents.ninelives.lookahead.bot:DeepLookaheadBot",
    lookahead_method="ninelives_agents.ninelives.lookahead.training.method:LOOKAHEAD",
    tactics="ninelives_agents.ninelives.tactics.suite:run_tactics",
    exploitability="ninelives_agents.ninelives.exploitability:exact_exploitability",
    campaigns="ninelives_env.campaigns.loader",
    judging="ninelives_agents.ninelives.judging.judge",
    teaching="ninelives_agents.ninelives.lookahead.for_tiers",
)

NINE_TALES = Description(
    name="ninetales",
    title="9Tales",
    package="ninetales_env",
    abilities=frozenset(),
    folder="ninetales",
    baselines={
        "random": "ninelives_agents.bots.base:RandomBot",
        "greedy": "ninelives_agents.ninetales.greedy:GreedyBot",
    },
    tiers=("easy", "medium", "hard"),
    play="sample",  # a secret choice that can be foreseen can be exploited
    deck_kind="race",
    deal_of=_nine_tales_deal,
    card_tools="ninelives_agents.ninetales.card_tools",
    bot_code=("ninelives_agents.ninetales",),
    mixed_decks=True,
    aliases={"default": "hard"},
    secret_moves=("attack", "block"),
    narration="ninetales_env.narration",
)

_DESCRIPTIONS = {game.name: game for game in (NINE_LIVES, NINE_TALES)}
GAMES = tuple(_DESCRIPTIONS)
DEFAULT_GAME = GAMES[0]


def describe(name: str) -> Description:
    if name not in GAMES:
        raise ValueError(f"game: {unknown('game', name, GAMES)}")
    return _DESCRIPTIONS[name]


def game_of(cards: Cards, name: str | None = None) -> str:
    """The game that is named, or else that of a pool, or else the default. They must agree."""
    package = type(cards).__module__.partition(".")[0]
    owner = next((game for game in _DESCRIPTIONS.values() if game.package == package), None)
    if name is None:
        return owner.name if owner else DEFAULT_GAME
    if owner not in (None, named := describe(name)):
        raise ValueError(f"cards: a pool of {owner and owner.title}, not of {named.title}")
    return name


def check_game(path: Path, what: str, found: str, game: str) -> None:
    """Refuses a file that was made for another game."""
    if found != game:
        hint = f"; give game={found}" * (found in GAMES)
        raise ValueError(f"{path}: game: {what} {quote(found)}, not {game!r}{hint}")


@cache
@cache
def game_package(name: str) -> GamePackage:
    return cast(GamePackage, importlib.import_module(describe(name).package))


def layout_of(game: str, version: int) -> Layout:
    package = game_package(game)
    return package.LAYOUTS[package.Game.core.check_version(version) - 1]


def card_table_for(pool: BasePool, version: int) -> np.ndarray:
    """The columns that a network of that version reads."""
    if version == 1:
        return pool.features
    columns = len(layout_of(game_of(pool), version).card_columns)
    return np.ascontiguousarray(pool.all_features[:, :columns])


def pool_from_options(
    game: str, cards: str | None, builtin_cards: bool, variant: str | None = None
) -> BasePool:
    """What the commands' `cards=`, `builtin_cards=` and `variant=` mean."""
    if variant is not None:
        return game_package(game).as_pool(cards, variant)
    return game_package(game).load_cards(*([cards] if cards else []), builtin=builtin_cards)
