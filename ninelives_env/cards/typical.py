"""What a counted number is taken to be, where a card is described away from any game."""

from ..engine.constants import MAX_NUMBER
from ..engine.grammar import Near, Pick, Stat, Term
from ..engine.vocabulary import Tally
from .phrase_fields import TALLIES
from .phrases import Addend, Amount, Selector
from .steps import Step

TYPICAL_COUNTS = {
    Tally.WAKE: 4,
    Tally.FRIENDS: 3,
    Tally.ENEMIES: 2,
    Tally.HAND: 3,
    Tally.ENEMY_HAND: 3,
    Tally.TRAPS: 1,
    Tally.FALLEN: 4,
    Tally.MISSING_LIVES: 8,
    Tally.PURR: 2,
    Tally.OWN_ATTACK: 3,
}
TYPICAL_STAT = 3  # a minion's attack, health or cost, and any stat not below
_STATS = {Stat.WOUNDS: 2, Stat.PURR: 2, Stat.MAX_PURR: 6, Stat.WAKE: 4, Stat.FALLEN: 4}
_STATS |= {Stat.DECK: 18, Stat.TURN: 10, Stat.TRAPS: 1, Stat.SPELL_DAMAGE: 0}
_OWNER_STATS = {Stat.HEALTH: 17, Stat.WOUNDS: 8}
_SEVERAL = 2


def typical_size(selector: Selector) -> int:
    """How many things it finds."""
    if selector.is_single:
        return 1
    return _SEVERAL if selector.pick == Pick.ALL else selector.count


def _typical_term(addend: Addend) -> float:
    if addend.kind == Term.CONSTANT:
        return 1
    if addend.kind == Term.DIE:
        return (addend.size - 1) / 2
    if addend.of is None:
        return TYPICAL_STAT
    if addend.kind == Term.COUNT:
        return typical_size(addend.of)
    is_owner = not addend.of.minions or addend.of.near == Near.OWNER
    stats = _STATS | _OWNER_STATS if is_owner else _STATS
    return stats.get(addend.stat, TYPICAL_STAT) * typical_size(addend.of)


def typical_amount(written: int | str | Amount) -> int:
    if isinstance(written, Amount):
        total = sum(a.times * _typical_term(a) / (1 + a.halved) for a in written.addends)
        # A difference of two like counts still does something.
        return max(-MAX_NUMBER, min(round(total), MAX_NUMBER)) or int(written.constant is None)
    return TYPICAL_COUNTS[TALLIES[written]] if isinstance(written, str) else written


def typical_number(step: Step, field: str) -> int:
    """With the step's `times` and `for_each` worked in."""
    written = getattr(step, field)
    if written in TALLIES:
        return typical_amount(written) * step.times
    return typical_amount(step.number(field))
