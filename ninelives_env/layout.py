"""The first release's path to these names."""

from ninecommon.layout import Layout, Number, Place, Pointer

__all__ = ["Layout", "Number", "Place", "Pointer"]
