"""Programs that Python cannot install, and the integration page's examples."""

import os
import re
import shutil

import pytest

from commands import ROOT

# The page's examples use a tier. Any shipped policy stands in where the tiers are not made yet.
HARD = "hard" if (ROOT / "checkpoints/hard").exists() else "default"


def unavailable(reason):
    """CI installs everything, so there a skip would hide a fault."""
    (pytest.fail if os.environ.get("NINELIVES_REQUIRE_TOOLS") else pytest.skip)(reason)


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or unavailable(f"{names[0]} is not installed")


def example(language, containing="", page="integration.md"):
    text = (ROOT / "docs" / page).read_text("utf-8")
    blocks = re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL)
    (code,) = [code for kind, code in blocks if kind == language and containing in code]
    return code
