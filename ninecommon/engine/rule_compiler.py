"""Numba's compiler, with changes to how rules index, and to when they are optimised."""

from typing import Any

import llvmlite.binding as llvm
from numba.core import config, ir, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.typed_passes import NoPythonSupportedFeatureValidation

_ENVIRONMENT = "_ZN08NumbaEnv"  # starts the name of the one variable that Numba sets after loading
_RULE = "rule_"  # starts the name of a rule's library, which the disk cache keeps, unlike its class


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
        codegen = self.state.targetctx.codegen()
        self.state.library = _LinkOnlyLibrary(codegen, _RULE + function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class _WholeProgramLibrary(JITCodeLibrary):
    """A kernel's copies of the rules are its own, so LLVM may change how they are called.

    It can then tell that none fails, and drops Numba's test after each call.
    """

    _final_module: Any
    _linking_libraries: list[Any]

    def _optimize_final_module(self) -> None:
        has_rules = any(part.name.startswith(_RULE) for part in self._linking_libraries)
        if not has_rules or vars(config)["OPT"] == 0:  # at 0, kernels may be linked together
            return super()._optimize_final_module()
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = "internal"
                function.name += f".{self.name}"  # or the loader gives it to other kernels by name
        # Inline first, or the advice of a `rarely` in a small rule would not reach its branch.
        codegen: Any = self.codegen
        inlining, builder = codegen._module_pass_manager(opt=0)
        inlining.add_sroa_pass()
        inlining.add_simplify_cfg_pass()
        inlining.add_instruction_combine_pass()
        inlining.run(self._final_module, builder)
        passes, builder = codegen._module_pass_manager(opt=2)  # 3 makes them larger and slower
        passes.run(self._final_module, builder)


class KernelCompiler(Compiler):
    def compile_extra(self, function: Any) -> Any:
        codegen = self.state.targetctx.codegen()
        self.state.library = _WholeProgramLibrary(codegen, function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)
