"""Making a move from compiled code, through a pointer.

Numba copies all that a function calls into it and optimises the lot again, which for the engine
takes seconds at every level of a search. Behind a pointer, the engine is compiled in once.
"""

from typing import Any

import numba
from numba.core import cgutils
from numba.extending import intrinsic

from ninecommon.engine.jit import Kernel
from ninelives_env.engine.moves import begin_move
from ninelives_env.engine.preview import begin_threat_preview
from ninelives_env.engine.resolve import resolve
from ninelives_env.engine.state import State
from ninelives_env.engine.tables import Pool

THREAT = -1  # in place of an action: preview the mover's volley, summing the damage in `threat`


@Kernel
def engine_move(g: State, pool: Pool, action: int) -> None:
    if action == THREAT:
        begin_threat_preview(g, pool, 1 - g.active)
    else:
        begin_move(g, pool, action)
    resolve(g, pool)


def engine_address() -> int:
    dispatcher: Any = engine_move.compiled
    (compiled,) = dispatcher.overloads.values()
    return compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name)


@intrinsic
def call_at(typing_context: Any, address: Any, g: Any, table: Any, action: Any) -> Any:
    """`engine_move(g, table, action)`, given `engine_address()`. It is handed Numba's types."""
    types = (g, table, numba.int64)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention = context.call_conv
        pointer_type = convention.get_function_type(numba.void, types).as_pointer()
        function = builder.inttoptr(values[0], pointer_type)
        status, _ = convention.call_function(builder, function, numba.void, types, values[1:])
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return context.get_dummy_value()

    return numba.void(numba.int64, *types), generate
