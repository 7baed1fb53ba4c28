"""What a seat may do between moves, and what the bell would bring."""

from copy import copy

from ..engine import kernels
from ..engine.constants import LANES, SEAT_SPOTS
from ..engine.legal import Refusal
from ..game import Game
from ..moves import AIM_NAMES, REASONS, IllegalMove
from .scene import Json

# The reasons that speak of moves by their names, as a player would have them.
_REWORDED = {
    REASONS[Refusal.ITEM_FIRST]: "take a key item first",
    REASONS[Refusal.CHOOSE_FIRST]: "pick one of the lit targets first",
    REASONS[Refusal.OPTION_FIRST]: "choose one of the options first",
}


def move_parts(move: str) -> Json:
    """`source` is what a player picks up, such as `play 0`, and `target` where it is put down."""
    verb, *rest = move.split()
    if verb == "mulligan":
        return {"move": move, "source": verb, "target": None, "swap": [*map(int, rest)]}
    target = rest.pop() if rest and rest[-1] in AIM_NAMES else None
    return {"move": move, "source": " ".join([verb, *rest]), "target": target}


def _refusals(game: Game, view: Json, moves: list[Json]) -> dict[str, str]:
    """Why each card, item or power that has no move has none."""
    player = view["players"][view["seat"]]
    sources = {
        *(f"play {index}" for index in range(len(player["hand"]))),
        *(f"item {index}" for index in range(len(player["items"]))),
        "power",
        "bell",
        *(f"dig {index}" for index in range(len(view.get("options", ())))),
    }
    reasons = {}
    for source in sorted(sources - {move["source"] for move in moves}):
        try:
            copy(game).play(source)
        except IllegalMove as error:
            reason = str(error).partition(" is illegal: ")[2]
            reasons[source] = _REWORDED.get(reason, reason)
            if source.startswith("dig"):
                reasons[source] = "that option has no legal target"
    return reasons


def _felled(game: Game, seat: int) -> list[str]:
    """The enemy minions that ringing now would take off the board."""
    left = game._preview(kernels.PREVIEW_VOLLEY, seat)[0]["ids"].tolist()
    ids = game._state[0]["ids"][(1 - seat) * SEAT_SPOTS :].tolist()
    return [f"their{lane}" for lane in range(LANES) if ids[lane] and ids[lane] not in left]


def prospects(game: Game, seat: int) -> Json:
    view = game.view(seat)
    moves = [move_parts(move) for move in view["legal_moves"]]
    return {
        "moves": moves,
        "refusals": _refusals(game, view, moves) if moves else {},
        "felled": _felled(game, seat) if view["volley"] else [],
        **{key: view[key] for key in ("threat", "threat_strikes", "volley", "winning_blow")},
    }
