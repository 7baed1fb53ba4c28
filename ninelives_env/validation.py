"""The first release's path to `ninecommon.validation`."""

from ninecommon.validation import *  # noqa: F403
