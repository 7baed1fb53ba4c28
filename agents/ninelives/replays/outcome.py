"""Who won a recorded game."""

import re

from ninelives_env import Replay
from ninelives_env.replay import ReplayFile
from ninelives_env.watching.wording import YOU


def winner_of(replay: Replay | ReplayFile) -> int | None:
    """The first release told of a concession or a forfeit in the note alone."""
    if replay.winner is not None or replay.end.get("result"):
        return replay.winner
    if found := re.fullmatch("player_([01]) forfeited by an illegal move", replay.note):
        return 1 - int(found[1])
    if replay.players.count(YOU) != 1:
        return None
    person = replay.players.index(YOU)
    return {"conceded": 1 - person, "forfeited": person}.get(replay.note.rpartition(", ")[2])
