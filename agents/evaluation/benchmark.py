"""One run of the benchmark, from its options to its files."""

import pkgutil
from pathlib import Path
from typing import Any

from ninecommon.console import say
from ninelives_agents.core.files import json_bytes, sole_use, write_atomically
from ninelives_agents.core.games import Ability, describe
from ninelives_agents.evaluation.attackers import best_attack
from ninelives_agents.evaluation.campaigns.plan import campaign_plan, names_campaign
from ninelives_agents.evaluation.exploit import exploiter_names, train_exploiters
from ninelives_agents.evaluation.journal import JOURNAL_FILE, Journal
from ninelives_agents.evaluation.options import EvaluateOptions
from ninelives_agents.evaluation.plan import Plan, make_plan
from ninelives_agents.evaluation.replays import save_replays
from ninelives_agents.evaluation.report import report_page
from ninelives_agents.evaluation.results import results_of
from ninelives_agents.evaluation.runner import Outcome, Runner
from ninelives_agents.evaluation.spreadsheet import csv_bytes
from ninelives_agents.matches.chunks import Condition
from ninelives_agents.matches.identity import identify


def _identities(plan: Plan, bots: list[str]) -> dict[str, str]:
    condition = plan.legs[0].condition if plan.legs else Condition("", None, ())
    return {bot: identify(bot, plan.rules, condition) for bot in bots}


def _play(plan: Plan, identities: dict[str, str], command: str) -> dict[str, Any]:
    options, out = plan.options, Path(plan.options.out)
    exploiters, exact = [], {}
    if options.exploit == "exact":
        work_out = pkgutil.resolve_name(describe(plan.rules.game).exploitability)
        exact = work_out(options.agent, options.variant, plan.rules, options.seed)
    elif options.exploit:
        exploiters = train_exploiters(options, identities[options.agent], plan.rules, plan.suite)
    journal = Journal(out / JOURNAL_FILE, options.resume)

    def play(part: Plan) -> Outcome:
        identities.update(_identities(part, [bot for bot in part.bots if bot not in identities]))
        return Runner(part, identities, journal).play()

    outcome = play(plan)
    if outcome.resumed_games:
        say(f"Took {outcome.resumed_games:,} games from {out / JOURNAL_FILE}\n")
    if options.replays:
        say(f"Saved {save_replays(plan, outcome, out / 'replays'):,} games in {out / 'replays'}\n")
    attack = best_attack(plan, outcome, play) if options.tries_attackers else None
    results = results_of(plan, outcome, identities, exploiters, command) | {"best_attack": attack}
    results |= exact
    if not names_campaign(options):
        return results
    from ninelives_agents.evaluation.campaigns.clears import with_clears  # slow, for scipy.stats

    return with_clears(results, outcome)


def run_benchmark(options: EvaluateOptions, command: str) -> dict[str, Any]:
    if names_campaign(options):
        describe(options.game.name).require(Ability.CAMPAIGNS, f"suite {options.suite!r}")
    plan = campaign_plan(options) if names_campaign(options) else make_plan(options)
    out = Path(options.out)
    untrained = exploiter_names(options).values()
    named = [*plan.bots, *(options.attackers or ())]
    identities = _identities(plan, [bot for bot in named if bot not in untrained])
    refusal = f"{out}: another evaluation is running here"
    try:
        with sole_use(out / ".evaluate.lock", refusal, 1):  # a killed run's workers may linger
            results = _play(plan, identities, command)
            write_atomically(out / "results.json", json_bytes(results))
            write_atomically(out / "results.csv", csv_bytes(results))
            report_page(results).write(out / "report.html")
    except KeyboardInterrupt:
        say(f"Stopped. To carry on, give the same command with out={out}")
        raise
    return results
