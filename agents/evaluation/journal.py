"""`journal.jsonl`: finished work, a line each, under a hash of all that it depends on."""

import json
from pathlib import Path
from typing import Any

from ninecommon.files import writing
from ninelives_agents.core.hashes import digest

JOURNAL_FORMAT = 1
JOURNAL_FILE = "journal.jsonl"


class Journal:
    """Lines are only ever added. One that is cut short or damaged is skipped, and so redone."""

    def __init__(self, path: Path, resume: bool = True) -> None:
        self._path = path
        self._lines: dict[str, bytes] = {}
        for line in path.read_bytes().splitlines() if resume and path.exists() else ():
            try:
                entry = json.loads(line)
                if entry["format"] == JOURNAL_FORMAT and entry["check"] == digest(entry["result"]):
                    self._lines[entry["key"]] = line
            except (ValueError, KeyError, TypeError, RecursionError):
                continue

    def get(self, key: str) -> Any:
        """What an earlier run left under that key, or None."""
        return json.loads(self._lines[key])["result"] if key in self._lines else None

    def add(self, key: str, result: Any) -> None:
        entry = {"format": JOURNAL_FORMAT, "key": key, "check": digest(result), "result": result}
        with writing(self._path), self._path.open("a", encoding="ascii") as file:
            # The line break comes first, to end any line that a kill cut short.
            file.write("\n" + json.dumps(entry, separators=(",", ":")))
