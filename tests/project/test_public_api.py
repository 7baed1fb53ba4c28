"""What was ever public still takes the same calls, and what is private stays in its module."""

import ast
import pkgutil

import pytest

from api_reference import honours, reference_page, signature_of, stored_signatures
from commands import ROOT


def test_each_stored_signature_is_honoured():
    broken = {
        name: (promised, now)
        for name, promised in stored_signatures().items()
        if not honours(now := signature_of(pkgutil.resolve_name(name)), promised)
    }
    assert broken == {}


@pytest.mark.parametrize(
    ("now", "kept"),
    [
        ("(a, b=1, *, c=2, **more)", True),
        ("(a=0, b=1, new=None, *, c=2, also=3, **more)", True),
        ("(a, b=1, c=2, **more)", True),
        ("(a, new=None, b=1, *, c=2, **more)", False),
        ("(renamed, b=1, *, c=2, **more)", False),
        ("(a, b=5, *, c=2, **more)", False),
        ("(a, b, *, c=2, **more)", False),
        ("(a, *, b=1, c=2, **more)", False),
        ("(a, b=1, **more)", False),
        ("(a, b=1, *, c=2, needed, **more)", False),
        ("(a, b=1, *, c=2)", False),
        (None, False),
    ],
)
def test_which_changes_break_a_caller(now, kept):
    assert honours(now, "(a, b=1, *, c=2, **more)") == kept


def test_each_public_name_says_what_it_is():
    assert [row for row in reference_page().splitlines() if row.endswith("|  |")] == []


def private_imports(source):
    """Names with an underscore that it imports from our modules, or reaches through one."""
    tree = ast.parse(source)
    found, imported = [], set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and (node.level or node.module.startswith("nine")):
            found += [alias.name for alias in node.names]
            imported |= {alias.asname or alias.name for alias in node.names}
        elif isinstance(node, ast.Import):
            ours = (alias for alias in node.names if alias.name.startswith("nine"))
            imported |= {alias.asname or alias.name.partition(".")[0] for alias in ours}
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            root = ast.unparse(node.value).partition(".")[0]
            found += [node.attr] * (root in imported and root.islower())
    return [name for name in found if name.startswith("_") and not name.endswith("__")]


def test_no_module_imports_anothers_private_name():
    folders = "agents", "nine*", "tools", "examples", "benchmarks", "tests"
    files = [file for folder in folders for file in ROOT.glob(f"{folder}/**/*.py")]
    found = {str(file.relative_to(ROOT)): private_imports(file.read_bytes()) for file in files}
    assert {file: names for file, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "source",
    [
        "from .resolve import _finish",
        "from ninecommon.batch import _finish as finish",
        "from . import resolve as loop; loop._finish()",
        "import ninelives_env.engine.resolve; ninelives_env.engine.resolve._finish",
    ],
)
def test_each_way_to_a_private_name_is_noticed(source):
    assert private_imports(source) == ["_finish"]
