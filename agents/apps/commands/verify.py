"""`ninelives verify`: check a game's own log against our rules."""

import sys
from pathlib import Path

from ninecommon.console import say
from ninecommon.validation import printable
from ninelives_agents.apps.command_line import Parser, run_command
from ninelives_agents.core.games import NINE_LIVES, Ability, describe, pool_from_options

DIFFERS = 3  # the exit status; 1 is for a log that cannot be read, and 2 for bad options


def verify_file(
    log_file: Path, cards: str | None, builtin: bool, variant: str | None = None
) -> None:
    from ninelives_agents.ninelives.verifying.checks import STEP
    from ninelives_agents.ninelives.verifying.findings import verify
    from ninelives_agents.ninelives.verifying.log import read_log
    from ninelives_agents.ninelives.verifying.report import report
    from ninelives_env import CardPool

    log = read_log(log_file)
    pool = pool_from_options(NINE_LIVES.name, cards, builtin, variant)
    assert isinstance(pool, CardPool)
    verification = verify(log, pool)
    if not (verification.findings or any(check.topic == STEP for check in verification.checks)):
        reason = "no line has a `move` and a next line of the same `match`"
        raise ValueError(f"{log_file}: there is no step to check, as {reason}")
    for line in report(verification):
        say(printable(line))
    if verification.findings:
        sys.exit(DIFFERS)


def main() -> None:
    parser = Parser("ninelives verify", description="Check a game's log against our rules.")
    parser.add_argument("names", nargs=1, metavar="LOG", help="JSON lines of position and move")
    parser.add_game_options()
    options = parser.parse_options(None)
    if not describe(options.game).has(Ability.LOG_CHECKS):
        parser.error("only logs of Nine Lives can be checked")
    run_command(
        lambda: verify_file(
            Path(*options.names), options.cards, not options.no_builtin_cards, options.variant
        )
    )
