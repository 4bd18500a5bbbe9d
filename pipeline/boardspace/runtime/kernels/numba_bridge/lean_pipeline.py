"""Numba's steps from a kernel or a helper to LLVM's IR, without those that they have no use for."""

from types import CodeType
from typing import Any
from unittest.mock import patch

import llvmlite.binding as llvm
from numba.core import transforms, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase
from numba.core.postproc import PostProcessor, VariableLifetime
from numba.core.runtime import rtsys
from numba.core.targetconfig import ConfigStack

_READING = untyped_passes.TranslateByteCode, untyped_passes.FixupArgs, untyped_passes.IRProcessing
_FOR_INNER_FUNCTIONS = untyped_passes.InlineClosureLikes, untyped_passes.MakeFunctionToJitFunction
_TYPING_AND_LOWERING = (
    untyped_passes.RewriteSemanticConstants,
    untyped_passes.DeadBranchPrune,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.InlineOverloads,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)
_post_process = PostProcessor.run


class LeanCompiler(CompilerBase):
    def _compile_core(self) -> Any:
        state = self.state
        state.library = _Unlinked(state.targetctx.codegen(), state.func_id.func_qualname)
        nests = any(isinstance(constant, CodeType) for constant in state.func_id.code.co_consts)
        with ConfigStack().enter(state.flags.copy()), patch.object(PostProcessor, "run", _tidy):
            for kind in _READING + _FOR_INNER_FUNCTIONS * nests + _TYPING_AND_LOWERING:
                step = kind()
                step.analysis = {kind: None}  # one of them looks this up, and does not use it
                step.run_pass(state)
        return state.cr


def _tidy(processor: Any, emit_dels: bool = False, extend_lifetimes: bool = False) -> None:
    """Numba works out after most passes where each variable dies. No kernel counts references."""
    code = processor.func_ir
    if emit_dels or code.is_generator:
        _post_process(processor, emit_dels, extend_lifetimes)
    else:
        code.blocks = transforms.canonicalize_cfg(code.blocks)
        code.variable_lifetime, code.generator_info = VariableLifetime(code.blocks), None


class _Unlinked(JITCodeLibrary):
    """One function's IR. Numba would copy into it all that it calls, at each level of calls."""

    def add_ir_module(self, ir_module: Any) -> None:
        module = llvm.parse_assembly(str(ir_module))
        for function in module.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.external:
                function.linkage = "linkonce_odr"
        self._final_module = module

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """With all that it calls. A function is kept only if its caller is there before it."""
        module = self._final_module.clone()
        for library in reversed(self._callees_first({})[:-1]):
            own = isinstance(library, _Unlinked)
            part = library._final_module if own else library._get_module_for_linking()
            module.link_in(part, preserve=True)
        return module

    def _callees_first(self, found: dict[Any, None]) -> list[Any]:
        for library in self._linking_libraries:
            if isinstance(library, _Unlinked) and library not in found:
                library._callees_first(found)
            elif library is not rtsys.library:
                found.setdefault(library)
        found[self] = None
        return list(found)
