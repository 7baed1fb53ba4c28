"""Who plays which encounter, and how often."""

from ninelives_agents.core.games import GAMES, Ability, describe, pool_from_options
from ninelives_agents.evaluation.options import EvaluateOptions
from ninelives_agents.evaluation.plan import Leg, Plan
from ninelives_agents.matches.chunks import Condition
from ninelives_agents.matches.players import Rules

_DEFAULT_GAMES = 200
_FEWEST_PAIRS = 64  # there are many short legs, so the workers have plenty to share
_NOT_FOR_CAMPAIGNS = (
    "decks",
    "anchor",
    "tactics",
    "sequential",
    "exploit",
    "train",
    "attackers",
    "variant",
)


def names_campaign(options: EvaluateOptions) -> bool:
    """Of any game, so that one without campaigns can say so."""
    games = (about for about in map(describe, GAMES) if about.has(Ability.CAMPAIGNS))
    return bool(options.suite and any(g.load_campaigns().is_campaign(options.suite) for g in games))


def campaign_plan(options: EvaluateOptions) -> Plan:
    """Each bot plays each encounter in the player's seat. `opponent` replaces the campaign's."""
    given = [name for name in _NOT_FOR_CAMPAIGNS if getattr(options, name)]
    if given := given + ["yard_rules"] * (options.yard_rules != []):
        raise ValueError(f"{given[0]}: does not go with a campaign, which sets its own terms")
    pool = pool_from_options(options.game.name, options.cards, options.builtin_cards)
    campaigns = describe(options.game.name).load_campaigns()
    pairs = (options.games or _DEFAULT_GAMES) // 2
    legs = [
        Leg(
            (bot, options.opponent or encounter.bot),
            Condition(encounter.name, None, (), encounter.data()),
            pairs,
            options.seed + (place << 128) + (encounter.number << 160),
            options.replays,
            _FEWEST_PAIRS,
        )
        for encounter in campaigns.load_encounters(str(options.suite), pool)
        for place, bot in enumerate(dict.fromkeys(options.bots or [options.agent]))
    ]
    rules = Rules(options.game.name, pool, options.move_seconds, options.load_seconds)
    return Plan(options, rules, suite=None, subjects=[], legs=legs, tactics=False, anchor=None)
