"""Rewrites every generated file. Review the diff of `tests/golden` as a change to the rules."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import api_reference
import js_tables
import ninetales_reference
import rule_vectors
from ninelives_agents.apps.bench.signature import signature
from ninelives_env.cards.json_schema import card_file_schema
from playthroughs import MATCHES, playthrough
from reference import pool_page, position_schema, spaces_page

ROOT = Path(__file__).parent.parent
GENERATED: dict[str, Callable[[], str]] = {
    "docs/spaces.md": spaces_page,
    "docs/reference.md": api_reference.reference_page,
    api_reference.STORED: api_reference.signatures_file,
    "docs/pool.md": pool_page,
    "docs/position.schema.json": position_schema,
    "docs/cards.schema.json": card_file_schema,
    "tests/golden/signature.txt": lambda: signature() + "\n",
    **{f"tests/golden/{name}.txt": partial(playthrough, name) for name in MATCHES},
    rule_vectors.FILE: rule_vectors.as_log,
    **ninetales_reference.GENERATED,
    **js_tables.GENERATED,
}

if __name__ == "__main__":
    for path, make in GENERATED.items():
        (ROOT / path).write_text(make(), encoding="utf-8")
