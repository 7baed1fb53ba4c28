"""The first release's path to these names."""

from ninecommon.engine.jit import Kernel, generic, inline_rule, rule, signature_of

__all__ = ["Kernel", "generic", "inline_rule", "rule", "signature_of"]
