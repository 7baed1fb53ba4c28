"""Looking ahead on public facts, by playing the real volley on a copy of the game."""

from ninecommon.engine.jit import rule

from .bell import RING, close_digs, end_passing_effects_and_move_light, push_bell, wake_minions
from .grammar import Preview
from .state import State
from .tables import Pool


@rule
def begin_volley_preview(g: State, pool: Pool) -> None:
    """The mover's bell triggers and volley, as things stand. The caller then calls `resolve`."""
    g.preview = Preview.VOLLEY.value
    close_digs(g, pool)
    push_bell(g, pool, RING)


@rule
def begin_threat_preview(g: State, pool: Pool, seat: int) -> None:
    """The enemy's next volley against `seat`. The caller then calls `resolve`."""
    begin_volley_preview(g, pool)
    g.preview = Preview.THREAT.value
    g.threat = 0
    if g.active == seat:
        end_passing_effects_and_move_light(g, pool)
        g.active = 1 - seat
        wake_minions(g)
