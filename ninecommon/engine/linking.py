"""Rules are compiled only as far as LLVM's IR, and become machine code inside each kernel.

Left to itself, Numba optimises and emits every function again with all that it calls, so the time
grows with the depth of the calls.
"""

from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

_ENVIRONMENT = "_ZN08NumbaEnv"  # starts the name of the one variable that Numba sets after loading


class _LinkOnlyLibrary(JITCodeLibrary):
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
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _LinkOnlyLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)
