"""Copies a game's built-in cards and starter decks into its standard suite, and pins the new hash.

    python tools/freeze_suite.py [ninetales]

This moves the benchmark. Once a version has been released, raise `version` in suite.yaml first.
"""

import shutil
import sys
from importlib.resources import files
from pathlib import Path

from ninelives_agents.core.files import cards_text
from ninelives_agents.core.games import DEFAULT_GAME, describe, game_package
from ninelives_agents.evaluation.suite import DEFAULT_SUITE, load_suite

PIN = Path(__file__).parent.parent / "tests/golden/suite.txt"
_HEADER = "# The model-written built-in cards, as tools/freeze_suite.py found them.\n"


def pin_file(game: str) -> Path:
    return PIN.parent / describe(game).folder / PIN.name


def pin(game: str = DEFAULT_GAME) -> str:
    summary = load_suite(DEFAULT_SUITE, game).summary()
    return "{name} version {version}: {hash}\n".format(**summary)


def freeze(game: str) -> None:
    about, pool = describe(game), game_package(game).load_cards()
    folder = about.suites / DEFAULT_SUITE
    (folder / "cards.yaml").write_text(_HEADER + cards_text(pool), encoding="utf-8")
    shutil.rmtree(folder / "decks/starter", ignore_errors=True)
    shutil.copytree(str(files(f"{about.package}.cards") / "decks"), folder / "decks/starter")
    if load_suite(DEFAULT_SUITE, game).cards != pool:
        raise SystemExit(f"{folder / 'cards.yaml'} does not read back as the built-in pool")
    pin_file(game).parent.mkdir(exist_ok=True)
    pin_file(game).write_text(pin(game), encoding="utf-8")
    print(pin(game), end="")


if __name__ == "__main__":
    freeze(sys.argv[1] if sys.argv[1:] else DEFAULT_GAME)
