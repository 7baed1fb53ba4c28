"""How a player's cards off the board differ between two scenes, as things that the player does."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..engine.constants import SHOWN_MEMORY
from ..engine.verbs import Verb
from .scene import Json
from .wording import listed

_DIG_SOURCES = {
    "dump": "the dump",
    "deck": "the deck",
    "enemy_deck": "the enemy's deck",
    "fallen": "the fallen",
    "items": "the items",
}
_MOVING = (Verb.FETCH, Verb.RESURRECT, Verb.DEPLOY, Verb.SHUFFLE, Verb.STEAL)
_PILE_VERBS = (*_MOVING, Verb.DISCARD, Verb.CREATE, Verb.COPY)

Names = Sequence[str | None]  # None is a hidden card


def _names(faces: list[Json | None]) -> Names:
    return [face["name"] if face else None for face in faces]


def _without(names: Names, others: Names) -> Names:
    return list((Counter(names) - Counter(others)).elements())


def _cards(names: Names, noun: str = "card") -> str:
    hidden = names.count(None)
    unnamed = [f"{hidden} {noun}s" if hidden > 1 else f"a {noun}"] * (hidden > 0)
    return listed([*filter(None, names), *unnamed])


def _deck(player: Json) -> Names:
    return player["deck"] or [None] * player["deck_size"]


def newly_shown(old: list[str], new: list[str]) -> list[str]:
    """A full list forgets its oldest."""
    if len(new) < SHOWN_MEMORY:
        return new[len(old) :]
    kept = max(size for size in range(len(old) + 1) if old[len(old) - size :] == new[:size])
    return new[kept:]


def _losses(old: Json, new: Json, verb: Verb) -> Iterator[str]:
    """A discarded card is shown as it goes, so it has a name even if it was hidden."""
    shown = newly_shown(old["shown"], new["shown"]) if verb == Verb.DISCARD else []
    piles = {
        "the hand": _without(_names(old["hand"]), _names(new["hand"])),
        "the traps": _without(_names(old["traps"]), _names(new["traps"])),
        "the deck": _without(_deck(old), _deck(new)),
        "the fallen": _without(old["fallen"], new["fallen"]),
    }
    for pile, lost in piles.items():
        if lost and verb == Verb.DISCARD:
            yield f"discard {_cards(shown if len(shown) == len(lost) else lost)} from {pile}"
        elif lost and verb == Verb.STEAL:
            yield f"lose {_cards(lost)} from {pile}"
        elif lost and not (verb == Verb.FETCH and len(new["hand"]) > len(old["hand"])):
            yield f"move {_cards(lost)} out of {pile}"


def _gains(old: Json, new: Json) -> Iterator[str]:
    if traps := _without(_names(new["traps"]), _names(old["traps"])):
        yield f"set {_cards(traps, 'trap')}"
    if cards := _without(_deck(new), _deck(old)):
        yield f"get {_cards(cards)} in the deck"
    if fallen := _without(new["fallen"], old["fallen"]):
        yield f"get {_cards(fallen)} among the fallen"


def _in_hand(old: Json, new: Json, verb: Verb) -> Iterator[str]:
    for was, card in zip(old["hand"], new["hand"], strict=True):
        if card and verb == Verb.REVEAL and not (was and was["known"]):
            yield f"reveal {card['name']}"
        elif card and was and card["buff"] != was["buff"]:
            yield f"hold {card['name']} with {card['buff'] or 'no buff'}"


def card_changes(old: Json, new: Json, verb: Verb | None, told: set[str]) -> Iterator[str]:
    """`verb` and `told` are as in `Changes`."""
    if verb and verb in _PILE_VERBS:
        yield from _losses(old, new, verb)
        yield from _gains(old, new)
    if verb and len(old["hand"]) == len(new["hand"]) and verb not in _PILE_VERBS:
        yield from _in_hand(old, new, verb)
    if "hand" not in told:
        if gained := _names(new["hand"][len(old["hand"]) :]):
            is_drawn = new["deck_size"] < old["deck_size"] and verb in (None, Verb.DRAW)
            yield f"{'draw' if is_drawn else 'get'} {_cards(gained)}"
        if items := _names(new["items"][len(old["items"]) :]):
            yield f"put {_cards(items)} on the plank"
    burnt = newly_shown(old["shown"], new["shown"])
    if burnt and "shown" not in told and verb != Verb.DISCARD:
        yield f"burn {listed(burnt)}, for want of room"
    opened = new["dig"] and (not old["dig"] or new["waiting_digs"] != old["waiting_digs"])
    if opened and len(new["waiting_digs"]) <= len(old["waiting_digs"]):
        yield f"dig in {_DIG_SOURCES[new['dig_source']]}"
