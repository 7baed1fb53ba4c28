"""Playing games between two bots, and writing them out as they finish."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.parquet as pq
from tqdm import tqdm

from ninecommon.batch import BaseBatch
from ninecommon.card_pool import BasePool
from ninecommon.console import say
from ninecommon.files import writing
from ninelives_agents.core.files import sole_use
from ninelives_agents.core.games import game_package, pool_from_options
from ninelives_agents.datasets.options import RecordOptions
from ninelives_agents.datasets.parquet import Columns, schema_for, table_of
from ninelives_agents.matches.match import LocalPlayer, play_games

DATASET_FILE = "games.parquet"
GAMES_AT_ONCE = 256  # a row group, and all that is held in memory


def _played(bots: list[LocalPlayer], batch: BaseBatch, first: int) -> Columns:
    """Each slot's first game, in order."""
    steps, made = list[Columns](), np.zeros(len(batch), int)

    def note(games: np.ndarray, actions: np.ndarray) -> None:
        steps.append(
            {
                "game": games,
                "step": made[games],
                "seat": batch.to_move[games],
                "observation": batch.observation[games],
                "action_mask": batch.action_mask[games],
                "action": actions[games],
            }
        )
        made[games] += 1

    rewards, truncated, _ = play_games(batch, bots, watch=note)
    order = np.concatenate([step["game"] for step in steps]).argsort(kind="stable")
    columns = {name: np.concatenate([step[name] for step in steps])[order] for name in steps[0]}
    slots = columns["game"]
    endings = {"outcome": rewards[slots, columns["seat"]], "truncated": truncated[slots]}
    return columns | endings | {"game": first + slots}


def _groups(options: RecordOptions, pool: BasePool, bots: list[LocalPlayer]) -> Iterator[Columns]:
    package = game_package(options.game.name)
    with tqdm(total=options.games, unit="game", disable=None, leave=False) as progress:
        for first in range(0, options.games, GAMES_AT_ONCE):
            batch = package.Batch(
                min(GAMES_AT_ONCE, options.games - first),
                seed=options.seed + (first << 64),
                cards=pool,
                decks=options.decks,
                yard_rules=options.yard_rules,
                skip_forced=options.skip_forced,
                version=options.version,
            )
            yield _played(bots, batch, first)
            progress.update(len(batch))


def _write(groups: Iterator[Columns], schema: Any, path: Path) -> None:
    """Whatever stops it, the groups that were finished are kept as a whole file."""
    partial, games = path.with_name(f"{path.name}.partial"), 0
    try:
        with (
            writing(partial),
            pq.ParquetWriter(partial, schema, compression="zstd", write_page_checksum=True) as out,
        ):
            for columns in groups:
                out.write_table(table_of(columns, schema))
                games = int(columns["game"][-1]) + 1
    except BaseException as error:
        if games and not isinstance(error, OSError):  # a full disk leaves no whole file
            partial.replace(path)
            say(f"Stopped early. {path} holds the first {games:,} games.")
        elif not games:
            partial.unlink(missing_ok=True)
        raise
    partial.replace(path)


def record(options: RecordOptions) -> Path:
    """Gives the file. `agent` holds seat 0 and `opponent` seat 1."""
    game, path = options.game.name, Path(options.out, DATASET_FILE)
    pool = pool_from_options(game, options.cards, options.builtin_cards, options.variant)
    seeds = np.random.SeedSequence(options.seed).generate_state(2).tolist()
    names = options.agent, options.opponent or options.agent
    bots = [LocalPlayer.named(name, seed, pool) for name, seed in zip(names, seeds, strict=True)]
    recording = options.model_dump(exclude={"game", "out", "version"}) | {"opponent": names[1]}
    schema = schema_for(game, pool, recording, options.version)
    with sole_use(path.parent / ".lock", f"out: another process is writing in {path.parent}"):
        if path.exists():
            raise ValueError(f"out: {path} exists; choose another folder")
        _write(_groups(options, pool, bots), schema, path)
    return path
