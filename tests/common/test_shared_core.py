"""What `ninecommon` promises each game, apart from play."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import ninelives_env
import ninetales_env
from commands import ROOT
from ninecommon.engine.sources import sources_of
from ninecommon.files import write_atomically


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("ninelives_env.engine.kernels", "ninelives_env"),
        ("ninelives_agents.ninelives.planning.planner", "ninelives_env"),
        ("ninelives_agents.ninelives.bots.greedy", "ninelives_env"),
        ("ninetales_env.engine.kernels", "ninetales_env"),
        ("ninelives_agents.ninetales.greedy", "ninetales_env"),
    ],
)
def test_a_kernel_is_recompiled_for_an_edit_to_its_own_engine_only(name, game):
    module = import_module(name)
    sources = sources_of(Path(module.__file__), module.__package__)
    engines = {path.parent.parent.name for path in sources if path.parent.name == "engine"}
    assert engines == {"ninecommon", game}
    assert {*ROOT.glob(f"{game}/engine/*.py"), Path(module.__file__)} <= sources


def test_9tales_imports_neither_nine_lives_nor_the_agents():
    check = "import sys, ninetales_env; assert not any('ninelives' in m[:9] for m in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_nine_lives_names_9tales_cards_and_decks():
    with pytest.raises(ValueError, match="9Tales cards"):
        ninelives_env.load_cards(ROOT / "tests/fixtures/ninetales_cards_v1.yaml")
    with pytest.raises(ValueError, match="9Tales deck"):
        ninelives_env.Game(decks=("races: ember, crag\n3 Cinder Imp\n", None))
    with pytest.raises(ValueError, match="a Nine Lives pool"):
        ninelives_env.Game(cards=ninetales_env.load_cards())


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    write_atomically(tmp_path / "file", b"old")
    with pytest.raises(TypeError):
        write_atomically(tmp_path / "file", "not bytes")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_kernel_that_two_threads_ask_for_at_once_is_compiled_once():
    """From Python 3.12 a cached property has no lock, so each thread runs its function."""
    kernel = ninelives_env.Game.core.look
    assert type(kernel).compiled.func(kernel) is type(kernel).compiled.func(kernel)
