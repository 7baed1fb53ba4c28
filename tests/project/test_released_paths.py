"""Every module of the first release, and every name that one defined, is still there.

`released_names.txt` never changes. Of the games' engines, it lists only the modules.
"""

import pickle
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

import pytest

from commands import ROOT, run
from ninecommon.aliases import ALIASES


def names_by_module(file):
    names = {}
    for line in (ROOT / "tests/fixtures" / file).read_text().splitlines():
        if line and not line.startswith("#"):
            module, *rest = line.split()
            names.setdefault(module, set()).update(rest)
    return names


RELEASED, RETIRED = map(names_by_module, ("released_names.txt", "retired_names.txt"))


def imported(path):
    """None for a module that needs an extra that is not installed."""
    try:
        return import_module(path)
    except ModuleNotFoundError as error:
        if error.name.startswith("nine"):
            raise
        return None


def test_each_released_name_is_found_by_import_string_and_pickle():
    lost = []
    for path, names in RELEASED.items():
        if module := imported(path):
            for name in names - RETIRED.get(path, set()):
                if not hasattr(module, name):
                    lost.append(f"{path} {name}")
                    continue
                assert pkgutil.resolve_name(f"{path}:{name}") is getattr(module, name)
                assert pickle.loads(f"c{path}\n{name}\n.".encode()) is getattr(module, name)
    assert sorted(lost) == [], "give each a row in ninecommon/aliases.py"


def test_an_old_path_gives_the_one_copy_of_its_module():
    for path in RELEASED:
        if module := imported(path):
            assert module is sys.modules[module.__spec__.name]
            assert module.__name__.endswith(Path(module.__file__).stem.removesuffix("__init__"))
    files = {}
    for name, module in list(sys.modules.items()):
        if name.startswith("nine") and module.__file__:
            assert files.setdefault(module.__file__, module) is module


def test_each_alias_is_of_a_released_path_that_is_now_free():
    for path, target in ALIASES.items():
        owner, _, name = path.rpartition(".")
        assert (name in RELEASED[owner]) if ":" in target else (path in RELEASED)
        file = ROOT / path.replace("ninelives_agents", "agents").replace(".", "/")
        assert not file.with_suffix(".py").exists(), "the alias would hide this module"
        assert not (file / "__init__.py").exists(), "the alias would hide this package"


def test_only_released_names_that_are_gone_are_retired():
    for path, names in RETIRED.items():
        assert names <= RELEASED[path]
        assert [name for name in names if hasattr(imported(path), name)] == []


def test_old_paths_work_in_a_new_process_and_load_nothing_unasked():
    script = """
import sys
import ninecommon
assert sorted(m for m in sys.modules if m.startswith("nine")) == [
    "ninecommon", "ninecommon.alias_finder", "ninecommon.aliases"
]
import ninelives_agents
assert not [m for m in sys.modules if m in ninecommon.aliases.ALIASES]
assert ninelives_agents.games is ninelives_agents.core.games
from ninelives_agents.export import manifest
from ninelives_agents.serving import command, omissions
from ninelives_agents.commands import Options
from ninelives_agents.evaluation.journal import digest
import ninelives_agents.tactics.suite
assert ninelives_agents.tactics.suite is ninelives_agents.ninelives.tactics.suite
assert command.__name__ == "ninelives_agents.apps.commands.serve"
assert "torch" not in sys.modules
"""
    run("-c", script)


def test_an_old_path_runs_with_dash_m():
    assert run("-m", "ninelives_agents.cli") == ""


def test_what_never_existed_is_still_an_error():
    with pytest.raises(ModuleNotFoundError, match=r"ninelives_agents\.planning\.nothing"):
        import_module("ninelives_agents.planning.nothing")
    with pytest.raises(ImportError, match="nothing"):
        from ninelives_agents.commands import nothing  # noqa: F401
