"""Where the ladder's file is."""

import argparse
from pathlib import Path

LADDER_FILE = "ladder.sqlite"


def ladder_path(options: argparse.Namespace) -> Path:
    return Path(options.ladder or Path(options.home, LADDER_FILE)).expanduser()
