"""Numba's compiler, with two changes for rules: how they index, and how far they are compiled."""

from typing import Any

import llvmlite.binding as llvm
from numba.core import ir, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.typed_passes import NoPythonSupportedFeatureValidation

_ENVIRONMENT = "_ZN08NumbaEnv"  # starts the name of the one variable that Numba sets after loading


@register_pass(mutates_CFG=False, analysis_only=False)
class _UnsignedIndices(FunctionPass):
    """No rule counts from the end of an array with a variable, so none should pay for the test.

    With bounds checks on, a negative index is out of bounds.
    """

    _name = "unsigned_indices"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for node, signature in list(state.calltypes.items()):
            if isinstance(node, ir.SetItem) or (isinstance(node, ir.Expr) and node.op == "getitem"):
                array, index, *value = signature.args
                if isinstance(array, types.Array) and isinstance(index, types.Integer):
                    del state.calltypes[node]
                    state.calltypes[node] = signature.replace(args=(array, types.uintp, *value))
        return True


class _LinkOnlyLibrary(JITCodeLibrary):
    """A rule stays as LLVM's IR, and becomes machine code inside each kernel.

    Left to itself, Numba optimises and emits every function again with all that it calls, so the
    time grows with the depth of the calls.
    """

    _final_module: Any

    def _optimize_final_module(self) -> None:
        """Keep the whole for kernels to link, and leave next to nothing to emit."""
        whole = self._final_module
        for function in whole.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.external:
                function.linkage = "linkonce_odr"
        variables = [str(v) for v in whole.global_variables if v.name.startswith(_ENVIRONMENT)]
        self._shared_module = whole
        self._final_module = llvm.parse_assembly("\n".join(variables))
        self._final_module.name = whole.name
        self._final_module.triple = whole.triple


class RuleCompiler(Compiler):
    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.add_pass_after(_UnsignedIndices, NoPythonSupportedFeatureValidation)
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        self.state.library = _LinkOnlyLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)
