"""From the commands' arguments to their files. All input is checked before the first game."""

import tempfile
from argparse import Namespace
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ninecommon.console import say
from ninecommon.validation import spelled, whole_number, word_key
from ninelives_agents.bots.registry import load_bot
from ninelives_agents.core.files import import_from_working_folder, json_bytes, write_atomically
from ninelives_agents.core.machine import usable_cores, versions
from ninelives_agents.core.reports.page import Page
from ninelives_agents.ninelives.balance.arguments import BUILTIN
from ninelives_agents.ninelives.balance.balance_page import balance_page
from ninelives_agents.ninelives.balance.decks import buildable_classes, fixed_decks
from ninelives_agents.ninelives.balance.decks_page import deck_findings, decks_page
from ninelives_agents.ninelives.balance.estimates import plain
from ninelives_agents.ninelives.balance.findings import findings
from ninelives_agents.ninelives.balance.jobs import JobRunner, open_runner
from ninelives_agents.ninelives.balance.patch import compare
from ninelives_agents.ninelives.balance.search import search_decks
from ninelives_agents.ninelives.balance.study import Plan, study
from ninelives_env import LAYOUT, CardPool, load_cards
from ninelives_env.cards.deck_choice import decks_by_seat
from ninelives_env.cards.deck_file import HEROES
from ninelives_env.match_setup import YARD_RULES

REPORT_FORMAT = 1
MIN_GAMES, MAX_GAMES = 100, 2_000_000
MAX_CARDS = 2_000
MAX_WORKERS = 256
_GAMES_A_WORKER = 100  # fewer would not repay starting a process


def _pool(file: str, no_builtin: bool) -> CardPool:
    pool = load_cards() if file == BUILTIN else load_cards(file, builtin=not no_builtin)
    if len(pool) > MAX_CARDS:
        raise ValueError(f"{file}: {len(pool):,} cards, and the limit here is {MAX_CARDS:,}")
    try:
        buildable_classes(pool)
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None
    return pool


def _pools(sources: Sequence[str], no_builtin: bool) -> list[CardPool]:
    if no_builtin and set(sources) == {BUILTIN}:
        raise ValueError("--no-builtin: it needs a card file")
    return [_pool(source, no_builtin) for source in sources]


def _yard_rules(given: Sequence[str]) -> list[str] | None:
    if [word_key(name) for name in given] == ["random"]:
        return None
    return [spelled(YARD_RULES.parse(name)) for name in given]


def _plan(arguments: Namespace, pools: Sequence[CardPool]) -> Plan:
    plan = Plan(
        bot=arguments.bot or "lookahead",
        games=whole_number("--games", arguments.games, MIN_GAMES, MAX_GAMES),
        seed=whole_number("--seed", arguments.seed, 0, 2**63 - 1),
        yard_rules=_yard_rules(arguments.yard_rules or ()),
    )
    import_from_working_folder()
    for pool in pools:
        load_bot(plan.bot, cards=pool)
    return plan


def _runner(arguments: Namespace, bot: str, games: int) -> AbstractContextManager[JobRunner]:
    workers = len(usable_cores())
    if arguments.workers is not None:
        workers = whole_number("--workers", arguments.workers, 1, MAX_WORKERS)
    try:
        Path(arguments.out).mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=arguments.out).close()
    except OSError as error:
        raise ValueError(f"--out: cannot write in {arguments.out}: {error.strerror}") from None
    return open_runner(min(workers, games // _GAMES_A_WORKER), games, bot)


def _header(plan: Plan, **options: Any) -> dict[str, Any]:
    return {
        "format": REPORT_FORMAT,
        "options": asdict(plan) | options,
        "env_version": LAYOUT.version,
        "versions": versions("onnxruntime"),
    }


def _publish(stem: Path, report: dict[str, Any], page: Page, lines: Sequence[str]) -> None:
    write_atomically(stem.with_suffix(".json"), json_bytes(report))
    page.write(stem.with_suffix(".html"))
    say("\n".join([*lines, f"Wrote {stem}.html and {stem.name}.json"]))


def run_balance(arguments: Namespace) -> None:
    if not 0 <= arguments.margin <= 100:
        raise ValueError(f"--margin: expected points from 0 to 100, not {arguments.margin}")
    sources = [arguments.file, *([arguments.patched] if arguments.patched else [])]
    pools = _pools(sources, arguments.no_builtin)
    fixed = fixed_decks(arguments.decks or ["starter"], pools)
    plan, studies = _plan(arguments, pools), []
    with _runner(arguments, plan.bot, plan.games * len(pools)) as runner:
        for source, pool, (decks, notes) in zip(sources, pools, fixed, strict=True):
            found = study(pool, decks, plan, arguments.margin / 100, runner)
            studies.append({"source": source, **found, "notes": found["notes"] + notes})
    patch = compare((pools[0], pools[1]), *studies) if arguments.patched else None
    report = plain(_header(plan, margin=arguments.margin) | {"pools": studies, "patch": patch})
    _publish(Path(arguments.out, "balance"), report, balance_page(report), findings(report))


def run_decks(arguments: Namespace) -> None:
    (pool,) = _pools([arguments.file], arguments.no_builtin)
    heroes = sorted({HEROES.parse(name) for name in arguments.classes or ()})
    for hero in heroes:
        decks_by_seat([spelled(hero)] * 2, pool)  # says so if the class has too few cards
    ((decks, notes),) = fixed_decks(arguments.decks or ["starter"], [pool])
    plan = _plan(arguments, [pool])
    with _runner(arguments, plan.bot, plan.games) as runner:
        found = search_decks(pool, heroes or buildable_classes(pool), decks, plan, runner)
    report = plain(_header(plan) | {"source": arguments.file, **found, "notes": notes})
    paths = [Path(arguments.out, f"best_{hero}.txt") for hero in report["best"]]
    for path, deck in zip(paths, report["best"].values(), strict=True):
        write_atomically(path, deck["text"].encode())
    lines = [*deck_findings(report), *(f"Wrote {path}" for path in paths)]
    _publish(Path(arguments.out, "decks"), report, decks_page(report), lines)
