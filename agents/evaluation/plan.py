"""From the options to who plays whom, how often and on what."""

from dataclasses import dataclass
from itertools import combinations, pairwise
from pathlib import Path

from ninecommon.deck_choice import HELD_OUT_LISTS
from ninecommon.validation import unknown
from ninelives_agents.core.games import Ability, describe, game_package, pool_from_options
from ninelives_agents.evaluation.exploit import exploiter_names
from ninelives_agents.evaluation.options import EvaluateOptions
from ninelives_agents.evaluation.suite import DEFAULT_SUITE, Suite, load_suite
from ninelives_agents.matches.chunks import Chunk, Condition, deal
from ninelives_agents.matches.players import STALLS_TO_WITHDRAW, Rules

DEFAULT_OPPONENT = "greedy"
_DEFAULT_GAMES = 2000
_DEFAULT_SEQUENTIAL_GAMES = 20_000
_CHUNKS = 32  # to a leg, if that keeps within the sizes below: two for each of 16 workers
_FEWEST_PAIRS, _MOST_PAIRS, _MOST_SEQUENTIAL_PAIRS = 8, 256, 32


@dataclass(frozen=True)
class Leg:
    """The games of one match under one condition."""

    bots: tuple[str, str]
    condition: Condition
    pairs: int
    seed: int
    recorded: int = 0  # games, from the first
    fewest_pairs: int = _FEWEST_PAIRS  # to a chunk

    def chunks(self, sequential: bool) -> list[Chunk]:
        """The first is small, so that a bot that always hangs is found out cheaply."""
        most = _MOST_SEQUENTIAL_PAIRS if sequential else _MOST_PAIRS
        size = min(max(-(-self.pairs // _CHUNKS), self.fewest_pairs), most)
        ends = [0, *range(STALLS_TO_WITHDRAW // 2, self.pairs, size), self.pairs]
        return [
            Chunk(
                *(self.bots, self.condition, self.seed + (first << 64), end - first),
                recorded=max(0, min(self.recorded, 2 * end) - 2 * first),
            )
            for first, end in pairwise(ends)
        ]


@dataclass(frozen=True)
class Plan:
    options: EvaluateOptions
    rules: Rules
    suite: Suite | None
    subjects: list[str]  # the bots being rated
    legs: list[Leg]
    tactics: bool
    anchor: str | None

    @property
    def bots(self) -> list[str]:
        return list(dict.fromkeys([*self.subjects, *(b for leg in self.legs for b in leg.bots)]))


def _refuse_clashes(options: EvaluateOptions) -> None:
    if options.bots and len(set(options.bots)) < len(options.bots):
        raise ValueError(f"bots: {max(options.bots, key=options.bots.count)!r} is given twice")
    if options.bots and (options.opponent or options.exploit):
        raise ValueError("bots: a tournament takes neither opponent= nor exploit=")
    if options.tactics == "only" and (options.opponent or options.exploit):
        raise ValueError("tactics: `only` plays no games; use tactics=true")
    if options.train and not options.exploit:
        raise ValueError("train: these overrides are for exploit=, which is not given")
    if options.attackers is not None and not options.exploit:
        raise ValueError("attackers: these are for exploit=, which is not given")
    if options.attackers == [] and options.exploit == "untrained":
        raise ValueError("attackers: exploit=untrained needs at least one")
    if options.exploit == "exact":
        if options.variant is None:
            raise ValueError("exploit: `exact` needs a game that can be listed: give variant=mini")
        for key in ("decks", "train", "attackers", "yard_rules"):
            if getattr(options, key) or (key, options.yard_rules) == ("yard_rules", None):
                raise ValueError(f"{key}: exploit=exact takes none")


def _suite_of(options: EvaluateOptions) -> Suite | None:
    name = options.suite or (DEFAULT_SUITE if isinstance(options.decks, str) else None)
    if name is None:
        return None
    if options.variant is not None:
        raise ValueError("variant: a suite and its sets of decks carry their own cards")
    if options.cards or not options.builtin_cards:
        raise ValueError(
            "cards: a suite and its sets of decks carry their own cards; "
            f"decks={HELD_OUT_LISTS} plays the held-out lists on yours"
        )
    return load_suite(name, options.game.name)


def _conditions(options: EvaluateOptions, suite: Suite | None) -> list[tuple[Condition, int]]:
    if suite and options.decks is None and options.yard_rules == []:
        return suite.conditions()
    games = _DEFAULT_SEQUENTIAL_GAMES if options.sequential else _DEFAULT_GAMES
    if suite and isinstance(options.decks, str):
        return [(Condition(options.decks, suite.decks(options.decks), options.yard_rules), games)]
    name = "given decks" if options.decks else "random decks"
    if options.decks == [HELD_OUT_LISTS] * 2:
        name = HELD_OUT_LISTS
    decks = game_package(options.game.name).inline_deck_files(options.decks)
    return [(Condition(name, decks, options.yard_rules), games)]


def _pairings(options: EvaluateOptions, suite: Suite | None) -> dict[tuple[str, str], float]:
    """Each with its share of the games."""
    if options.tactics == "only":
        return {}
    if options.bots:
        return dict.fromkeys(combinations(options.bots, 2), 1.0)
    pairings = {}
    if suite and options.suite and not options.opponent:
        shares = {_found_from(suite.folder, o.bot): o.share for o in suite.file.opponents}
        pairings = {(options.agent, bot): share for bot, share in shares.items()}
        # These tie the opponents to the anchor, so that every match informs the agent's rating.
        for weaker, stronger in pairwise(shares):
            if options.agent not in (weaker, stronger):
                pairings[stronger, weaker] = min(shares[weaker], shares[stronger])
    elif options.opponent or not options.exploit:
        pairings[options.agent, options.opponent or DEFAULT_OPPONENT] = 1
    return pairings | {(name, options.agent): 1 for name in exploiter_names(options).values()}


def _found_from(folder: Path, bot: str) -> str:
    return str(folder / bot) if (folder / bot).is_dir() else bot


def _anchor(options: EvaluateOptions, suite: Suite | None, legs: list[Leg]) -> str | None:
    playing = [bot for leg in legs for bot in leg.bots]
    if options.anchor and options.anchor not in playing:
        raise ValueError(f"anchor: {unknown('player', options.anchor, playing)}")
    suites = suite and suite.file.anchor and _found_from(suite.folder, suite.file.anchor)
    wishes = [options.anchor, suites, DEFAULT_OPPONENT, *playing[-1:]]
    return next((bot for bot in wishes if bot in playing), None)


def legs_of(
    pairings: dict[tuple[str, str], float],
    options: EvaluateOptions,
    suite: Suite | None,
    first_number: int = 0,
) -> list[Leg]:
    """Legs of different numbers have different deals."""
    conditions = _conditions(options, suite)
    total = sum(games for _, games in conditions)
    legs: list[Leg] = []
    for bots, share in pairings.items():
        due, dealt = 0, 0
        for condition, games in conditions:
            due += games
            pairs = max(1, round(share * (options.games or total) / 2 * due / total) - dealt)
            dealt += pairs
            seed = options.seed + (first_number + len(legs) << 128)
            legs.append(Leg(bots, condition, pairs, seed, options.replays))
    return legs


def make_plan(options: EvaluateOptions) -> Plan:
    _refuse_clashes(options)
    game, suite = options.game.name, _suite_of(options)
    cards = options.cards, options.builtin_cards, options.variant
    pool = suite.cards if suite else pool_from_options(game, *cards)
    rules = Rules(game, pool, options.move_seconds, options.load_seconds)
    if not isinstance(options.decks, str):  # before they are inlined, so that a file is named
        deal(rules, Condition("", options.decks, options.yard_rules), 1, 0)
    legs = legs_of(_pairings(options, suite), options, suite)
    is_rating = options.suite and not options.opponent
    by_suite = bool(suite and is_rating and suite.file.tactics)
    tactics = by_suite if options.tactics is None else bool(options.tactics)
    if tactics:
        describe(game).require(Ability.TACTICS, "tactics")
    if options.sequential and (len(legs) != 1 or tactics):
        reason = "give agent= and opponent=, and with a suite also decks="
        raise ValueError(f"sequential: the test is for a single match: {reason}")
    subjects = options.bots or [options.agent]
    return Plan(options, rules, suite, subjects, legs, tactics, _anchor(options, suite, legs))
