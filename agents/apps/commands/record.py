"""`ninelives record`: games between two bots, as a dataset."""

import signal
from typing import Any

from ninecommon.console import say
from ninelives_agents.apps.command_line import hydra_command
from ninelives_agents.core.files import import_from_working_folder
from ninelives_agents.core.options import checked
from ninelives_agents.datasets.options import RecordOptions


@hydra_command("record", RecordOptions)
def main(config: dict[str, Any]) -> None:
    options = checked(RecordOptions, config)

    from ninelives_agents.datasets.parquet import Dataset  # imports pyarrow
    from ninelives_agents.datasets.recording import record

    import_from_working_folder()
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # stop as for Ctrl-C
    try:
        path = record(options)
    finally:
        signal.signal(signal.SIGTERM, before)
    say(f"Wrote {len(Dataset(path)):,} decisions from {options.games:,} games to {path}")
