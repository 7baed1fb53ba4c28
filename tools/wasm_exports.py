"""What the WebAssembly core exports, and the files that it is made from."""

import hashlib
from pathlib import Path

from ninecommon.engine.jit import Kernel
from ninecommon.engine.sources import sources_of
from ninelives_agents.ninelives.lookahead.choice import choose
from ninelives_agents.ninelives.lookahead.network import fill_table
from ninelives_agents.ninelives.planning.engine_call import engine_move
from ninelives_env.engine import kernels

TOOLS = Path(__file__).parent
MODULE = TOOLS.parent / "clients/js/data/core.wasm"
EXPORTS: dict[str, Kernel] = {
    "start": kernels.start,
    "advance": kernels.advance,
    "look": kernels.look,
    "cost_in_hand": kernels.cost_in_hand,
    "finish_loading": kernels.finish_loading,
    "pending_choices": kernels.pending_choices,
    "fill_table": fill_table,
    "choose": choose,
}
ADDRESSES: dict[str, Kernel] = {"engine_address": engine_move}  # each gives a pointer to its kernel
IMPORTS = ("exp",)  # from JavaScript's Math, as WebAssembly has no instruction for them


def sources() -> set[Path]:
    files = {Path(__file__), TOOLS / "build_wasm.py"}
    for kernel in (EXPORTS | ADDRESSES).values():
        function = kernel.py_func
        files |= sources_of(
            Path(function.__code__.co_filename), function.__globals__["__package__"]
        )
    return files


def stamp() -> bytes:
    """The custom section that ends the module, with a digest of its sources."""
    name, contents = b"sources", sorted(file.read_bytes() for file in sources())
    body = bytes([len(name)]) + name + hashlib.sha256(b"".join(contents)).digest()
    return bytes([0, len(body)]) + body
