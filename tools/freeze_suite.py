"""Copies the built-in cards and starter decks into the standard suite, and pins its new hash.

This moves the benchmark. Once a version has been released, raise `version` in suite.yaml first.
"""

import shutil
from importlib.resources import files
from pathlib import Path

from ninelives_agents.evaluation.suite import DEFAULT_SUITE, SHIPPED, cards_text, load_suite
from ninelives_env import load_cards

PIN = Path(__file__).parent.parent / "tests/golden/suite.txt"
_HEADER = "# The model-written built-in cards, as tools/freeze_suite.py found them.\n"


def pin() -> str:
    summary = load_suite(DEFAULT_SUITE, "ninelives").summary()
    return "{name} version {version}: {hash}\n".format(**summary)


if __name__ == "__main__":
    folder = SHIPPED / DEFAULT_SUITE
    (folder / "cards.yaml").write_text(_HEADER + cards_text(load_cards()), encoding="utf-8")
    shutil.rmtree(folder / "decks/starter", ignore_errors=True)
    shutil.copytree(str(files("ninelives_env.cards") / "decks"), folder / "decks/starter")
    if load_suite(DEFAULT_SUITE, "ninelives").cards != load_cards():
        raise SystemExit(f"{folder / 'cards.yaml'} does not read back as the built-in pool")
    PIN.write_text(pin(), encoding="utf-8")
    print(pin(), end="")
