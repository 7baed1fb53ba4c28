"""Drawing one seat's view."""

from ninecommon.rendering import Renderer

from .text import as_text

render = Renderer(as_text, f"{__name__}.picture:as_picture")
