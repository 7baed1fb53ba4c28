"""What an aura depends on. The engine works it out again only when that may have changed."""

from collections.abc import Iterable

from ..engine.grammar import Pick, Stat, Term, Zone
from ..engine.vocabulary import COUNTS_CHANGED, HEALTH_CHANGED
from .phrases import Addend, Bound, Clause, Part, Selector, State
from .steps import Step, walk

# Strikes change these, and keywords such as a shield.
_STRUCK = (Stat.HEALTH, Stat.FULL_HEALTH, Stat.WOUNDS, Stat.ARMOUR, Stat.DAMAGE_TAKEN)
_BOTH = COUNTS_CHANGED | HEALTH_CHANGED


def _changes(part: Part) -> int:
    if isinstance(part, Clause):
        return COUNTS_CHANGED
    if isinstance(part, Addend):
        is_fixed = part.kind in (Term.CONSTANT, Term.GIVEN)
        return _BOTH if part.stat in _STRUCK else 0 if is_fixed else COUNTS_CHANGED
    stats = [part.by, *(found.stat for found in part.filters if isinstance(found, Bound))]
    states = [found for found in part.filters if isinstance(found, State)]
    if any(stat in _STRUCK for stat in stats) or any(state.word != "lit" for state in states):
        return _BOTH
    is_printed = len(stats) == 1 and not states and part.pick == Pick.ALL
    return 0 if is_printed and part.zone == Zone.BOARD else COUNTS_CHANGED


def changes_read_by(steps: Iterable[Step]) -> int:
    """Besides which minions stand where."""
    changes = 0
    for _, step in walk(steps):
        for _, part in step.parts():
            is_whole_hand = step.is_basic and isinstance(part, Selector) and part.zone == Zone.HAND
            changes |= 0 if is_whole_hand else _changes(part)
    return changes
