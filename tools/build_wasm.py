"""Compiles the kernels of `wasm_exports.py` to WebAssembly, for the JavaScript client.

An export takes its kernel's arguments in order, as 32-bit integers. A record is its address, and
an array is its address followed by its shape.
"""

import os

# Optimised IR would have the host's size of a pointer built in, so Numba is to leave it as it is.
os.environ.update(
    NUMBA_OPT="0",
    NUMBA_BOUNDSCHECK="0",
    NUMBA_CPU_NAME="generic",
    NUMBA_CACHE_DIR=os.path.join(os.path.dirname(__file__), "../build/wasm"),
    NUMBA_CACHE_LOCATOR_CLASSES="UserProvidedCacheLocator",
)

import argparse
import shutil
import subprocess
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.core import cgutils
from numba.np.arrayobj import populate_array

from ninecommon.engine.jit import Kernel
from wasm_exports import ADDRESSES, EXPORTS, IMPORTS, MODULE, stamp

TRIPLE = "wasm32-unknown-unknown"
FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint"
STACK_BYTES = 1 << 20
_INT32, _INT64 = ir.IntType(32), ir.IntType(64)


def _overload(kernel: Kernel) -> Any:
    dispatcher: Any = kernel.compiled
    (compiled,) = dispatcher.overloads.values()
    return compiled


def _argument(context: Any, builder: Any, kind: Any, numbers: Iterator[Any]) -> Any:
    if isinstance(kind, numba.types.Record):
        return builder.inttoptr(next(numbers), context.get_value_type(kind))
    if not isinstance(kind, numba.types.Array):
        return context.cast(builder, next(numbers), numba.int64, kind)
    array = context.make_array(kind)(context, builder)
    data = builder.inttoptr(next(numbers), array.data.type)
    shape = [next(numbers) for _ in range(kind.ndim)]
    strides = [_INT64(context.get_abi_sizeof(context.get_data_type(kind.dtype)))]
    for length in shape[:0:-1]:
        strides.insert(0, builder.mul(strides[0], length))
    populate_array(array, data, shape, strides, strides[-1], meminfo=None)
    return array._getvalue()


def _add_export(module: Any, name: str, compiled: Any) -> None:
    """A plain function that calls the kernel by Numba's convention."""
    context, kinds = compiled.target_context, compiled.signature.args
    returned = compiled.signature.return_type
    count = sum(1 + getattr(kind, "ndim", 0) for kind in kinds)
    function = ir.Function(module, ir.FunctionType(_INT32, [_INT32] * count), name)
    builder = ir.IRBuilder(function.append_basic_block())
    numbers = iter([builder.sext(number, _INT64) for number in function.args])
    arguments = [_argument(context, builder, kind, numbers) for kind in kinds]
    kernel = context.declare_function(module, compiled.fndesc)
    status, result = context.call_conv.call_function(builder, kernel, returned, kinds, arguments)
    with cgutils.if_unlikely(builder, status.is_error):
        builder.call(
            module.declare_intrinsic("llvm.trap", (), ir.FunctionType(ir.VoidType(), ())), ()
        )
    is_void = returned == numba.void
    builder.ret(_INT32(0) if is_void else context.cast(builder, result, returned, numba.int32))


def _add_address(module: Any, name: str, compiled: Any) -> None:
    function = ir.Function(module, ir.FunctionType(_INT32, []), name)
    builder = ir.IRBuilder(function.append_basic_block())
    kernel = compiled.target_context.declare_function(module, compiled.fndesc)
    builder.ret(builder.ptrtoint(kernel, _INT32))


def whole_program() -> Any:
    """The exports with all that they call. A rule that several reach is in it once."""
    overloads = {name: _overload(kernel) for name, kernel in (EXPORTS | ADDRESSES).items()}
    exports = ir.Module()
    for name, compiled in overloads.items():
        (_add_export if name in EXPORTS else _add_address)(exports, name, compiled)
    program = llvm.parse_assembly(str(exports))
    for compiled in overloads.values():
        part = compiled.library._get_module_for_linking()
        program.triple, program.data_layout = part.triple, part.data_layout
        program.link_in(part, preserve=True)
    for item in (*program.functions, *program.global_variables):
        if not item.is_declaration and item.name not in overloads:
            item.linkage = "internal"
    return program


def object_code(program: Any) -> bytes:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(TRIPLE)
    machine = target.create_target_machine("mvp", FEATURES, 3, "static", "default")
    program.triple, program.data_layout = TRIPLE, str(machine.target_data)
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.slp_vectorization = True
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(program, passes)
    program.verify()
    if any("numba.dynamic.globals" in variable.name for variable in program.global_variables):
        raise SystemExit("A rule uses an address in this process, as of a large global array.")
    return machine.emit_object(program)


def linked(code: bytes, linker: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "core.o").write_bytes(code)
        Path(folder, "imports").write_text("\n".join(IMPORTS))
        command = [linker, "core.o", "-o", "core.wasm", "--no-entry", "--strip-all"]
        command += ["--stack-first", "-z", f"stack-size={STACK_BYTES}"]
        command += [f"--export={name}" for name in EXPORTS | ADDRESSES]
        command += ["--allow-undefined-file=imports"]
        subprocess.run(command, cwd=folder, check=True)
        return Path(folder, "core.wasm").read_bytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    usual = f"wasm-ld-{llvm.llvm_version_info[0]}"
    parser.add_argument("--linker", default=usual, help=f"LLVM's wasm-ld; default: {usual}")
    given = parser.parse_args().linker
    if not (linker := shutil.which(given)):
        parser.error(f"{given} is not installed: install LLVM's lld, or name it with --linker")
    warnings.filterwarnings("ignore", "Cannot cache .* dynamic globals")  # see `object_code`
    MODULE.write_bytes(linked(object_code(whole_program()), os.path.abspath(linker)) + stamp())
    print(f"Wrote {MODULE.stat().st_size:,} bytes to {MODULE}")


if __name__ == "__main__":
    main()
