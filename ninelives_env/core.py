"""Nine Lives, as the shared classes see it."""

from ninecommon.core import Core

from .cards.loader import as_pool
from .encodings import FEATURES, LONG_FEATURES
from .engine import batch_kernels, kernels
from .engine.move_sets import MASK, MOVE_SET
from .engine.state import GAME
from .events import EVENTS
from .match_setup import MatchSetup
from .moves import MOVE_LIST
from .padding import fill_in
from .positions.reader import read_position, read_view
from .positions.writer import write_position
from .state_check import check_games, check_observations

CORE = Core(
    name="ninelives",
    moves=MOVE_LIST,
    versions=(FEATURES, LONG_FEATURES),
    events=EVENTS,
    game=GAME,
    move_set=MOVE_SET,
    mask=MASK,
    look=kernels.look,
    deal_from=kernels.deal_from,
    step_games=batch_kernels.step_games,
    screen_actions=batch_kernels.screen_actions,
    sample_actions=batch_kernels.sample_actions,
    as_pool=as_pool,
    match_setup=MatchSetup,
    read_position=read_position,
    write_position=write_position,
    read_view=read_view,
    check_games=check_games,
    check_observations=check_observations,
    observe_games=batch_kernels.observe_games,
    fill_in=fill_in,
)
