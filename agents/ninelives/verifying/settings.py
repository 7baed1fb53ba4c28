"""Finding the settings under which a log would differ less."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ninelives_agents.ninelives.verifying.checks import Check, Checker
from ninelives_agents.ninelives.verifying.log import Log
from ninelives_agents.ninelives.verifying.outcomes import Verdict
from ninelives_env import CardPool
from ninelives_env.cards.settings import Settings
from ninelives_env.positions.reader import parse_view

Setting = tuple[str, Any]
_LANTERN_BONUSES = range(4)


def _numbers_seen(log: Log) -> dict[str, int]:
    """The most that the log shows of each number that a setting caps."""
    most: dict[str, int] = {}
    for line in log:
        with suppress(ValueError):
            position = parse_view(line.position)
            seen = [("max_turns", position.turn), ("lanes", (position.light or 0) + 1)]
            for player in position.players:
                seen += [("lives", player.lives or 0), ("hand_size", len(player.hand))]
                seen += [("max_purr", player.max_purr or 0)]
            for name, number in seen:
                most[name] = max(number, most.get(name, 0))
    return most


def _candidates(log: Log, settings: Settings) -> Iterator[Setting]:
    yield from ((name, not value) for name, value in settings if isinstance(value, bool))
    yield from (("timer_counts", value) for value in ("own_turns", "all_turns"))
    yield from (("lantern_bonus", bonus) for bonus in _LANTERN_BONUSES)
    yield from _numbers_seen(log).items()


def _pool_with(pool: CardPool, setting: Setting) -> CardPool:
    settings = pool.settings.model_dump(exclude={"start_light"}) | dict([setting])
    return CardPool([*pool.values(), *pool.powers, *pool.own_items], Settings(**settings))


def _with_verdict(checks: Iterator[Check] | list[Check], verdict: Verdict) -> set[tuple[int, str]]:
    return {(check.number, check.topic) for check in checks if check.verdict == verdict}


def removable(
    log: Log, pool: CardPool, checks: list[Check], samples: list[Check]
) -> Iterator[tuple[Setting, set[tuple[int, str]]]]:
    """Each setting that removes differences and spoils no check, with their lines and topics.

    The whole log is checked again only under a setting that removes one of `samples`.
    """
    differing, agreeing = (_with_verdict(checks, v) for v in (Verdict.DIFFERS, Verdict.AGREES))
    for setting in _candidates(log, pool.settings):
        if getattr(pool.settings, setting[0]) == setting[1]:
            continue
        try:
            other = _pool_with(pool, setting)
        except ValueError:  # beyond the setting's range
            continue
        quick = Checker(other, log.keys, quickly=True)
        if any(
            (one.number, one.topic) in _with_verdict(quick.check(one.lines), Verdict.AGREES)
            for one in samples
        ):
            again = []
            for check in Checker(other, log.keys).check(log):
                if check.verdict == Verdict.DIFFERS and (check.number, check.topic) in agreeing:
                    break
                again.append(check)
            else:
                yield setting, differing & _with_verdict(again, Verdict.AGREES)
