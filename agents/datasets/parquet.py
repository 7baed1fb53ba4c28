"""The dataset format: its columns, its metadata, and reading it back."""

import json
from collections.abc import Iterator
from os import PathLike
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ninecommon.card_pool import BasePool
from ninecommon.formats import check_format
from ninelives_agents.core.games import game_package, layout_of

DATASET_FORMAT = 1
_METADATA_KEY = b"ninelives"

Columns = dict[str, np.ndarray]


def schema_for(game: str, pool: BasePool, recording: dict[str, Any], version: int = 1) -> pa.Schema:
    """The file names its own fields, moves and cards, so that it outlives changes to them."""
    layout = layout_of(game, version)
    about = {
        "format": DATASET_FORMAT,
        "game": game,
        "env_version": layout.version,
        "recording": recording,
        "observation_fields": layout.fields,
        "moves": layout.moves,
        "cards_hash": pool.hash,
        "cards": pool.json,
    }
    columns = {
        "game": pa.int64(),
        "step": pa.int32(),
        "seat": pa.int8(),
        "observation": pa.list_(pa.int16(), len(layout.fields)),
        "action_mask": pa.list_(pa.int8(), len(layout.moves)),
        "action": pa.int16(),
        "outcome": pa.int8(),
        "truncated": pa.bool_(),
    }
    return pa.schema(columns, metadata={_METADATA_KEY: json.dumps(about)})


def table_of(columns: Columns, schema: pa.Schema) -> pa.Table:
    arrays = {
        name: pa.FixedSizeListArray.from_arrays(array.ravel(), array.shape[1])
        if array.ndim == 2
        else array
        for name, array in columns.items()
    }
    return pa.table(arrays, schema)


def _array(column: Any) -> np.ndarray:
    if pa.types.is_fixed_size_list(column.type):
        return _array(column.flatten()).reshape(len(column), column.type.list_size)
    return column.to_numpy(zero_copy_only=False, writable=True)


class Dataset:
    """A recorded file. `about` is its metadata, and `cards` the pool that it was played with."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self._path = path
        try:
            self._file = pq.ParquetFile(path, page_checksum_verification=True)
            self.about = json.loads((self._file.schema_arrow.metadata or {})[_METADATA_KEY])
            found = self.about["format"]
            if found == DATASET_FORMAT:
                self.cards = game_package(self.about["game"]).pool_from_json(self.about["cards"])
        except (OSError, pa.ArrowException) as error:
            raise ValueError(f"{path}: cannot be read as Parquet: {error}") from None
        except (KeyError, TypeError, ValueError, RecursionError):
            raise ValueError(f"{path}: not a dataset from `ninelives record`") from None
        check_format(found, DATASET_FORMAT, path)

    def __len__(self) -> int:
        return self._file.metadata.num_rows

    def batches(self, rows: int = 8192) -> Iterator[Columns]:
        """Every column as an array, in the file's order, up to `rows` at a time."""
        try:
            for batch in self._file.iter_batches(rows, use_threads=False):
                yield {name: _array(batch[name]) for name in batch.schema.names}
        except (OSError, pa.ArrowException) as error:
            raise ValueError(f"{self._path}: damaged: {error}") from None
