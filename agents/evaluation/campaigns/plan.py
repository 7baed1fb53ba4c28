"""Who plays which encounter, and how often."""

from ninelives_agents.core.games import pool_from_options
from ninelives_agents.evaluation.options import EvaluateOptions
from ninelives_agents.evaluation.plan import Leg, Plan
from ninelives_agents.matches.chunks import Condition
from ninelives_agents.matches.players import Rules
from ninelives_env.campaigns.loader import is_campaign, load_encounters

_DEFAULT_GAMES = 200
_FEWEST_PAIRS = 64  # there are many short legs, so the workers have plenty to share
_NOT_FOR_CAMPAIGNS = ("decks", "anchor", "tactics", "sequential", "exploit", "train")


def names_campaign(options: EvaluateOptions) -> bool:
    return bool(options.suite and is_campaign(options.suite))


def campaign_plan(options: EvaluateOptions) -> Plan:
    """Each bot plays each encounter in the player's seat. `opponent` replaces the campaign's."""
    given = [name for name in _NOT_FOR_CAMPAIGNS if getattr(options, name)]
    if given := given + ["yard_rules"] * (options.yard_rules != []):
        raise ValueError(f"{given[0]}: does not go with a campaign, which sets its own terms")
    pool = pool_from_options(options.game.name, options.cards, options.builtin_cards)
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
        for encounter in load_encounters(str(options.suite), pool)
        for place, bot in enumerate(dict.fromkeys(options.bots or [options.agent]))
    ]
    rules = Rules(options.game.name, pool, options.move_seconds, options.load_seconds)
    return Plan(options, rules, suite=None, subjects=[], legs=legs, tactics=False, anchor=None)
