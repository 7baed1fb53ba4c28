"""The built wheel in a read-only environment outside the checkout, with no download.

The environment borrows, by links, only the packages that the wheel's metadata asks for, and
starts with the checkout's compiled code, which Numba takes only for identical source.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib.metadata import Distribution, distribution
from pathlib import Path

from numba.core.caching import UserWideCacheLocator
from packaging.requirements import Requirement

from commands import ROOT
from outside_tools import program

FOLDERS = {
    "ninecommon": "ninecommon",
    "ninelives_env": "ninelives_env",
    "ninetales_env": "ninetales_env",
    "agents": "ninelives_agents",
    "configs": "ninelives_agents/configs",
    "checkpoints": "ninelives_agents/checkpoints",
}


def _pip(*arguments):
    quiet = "--quiet", "--no-deps", "--no-index", "--disable-pip-version-check"
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), *quiet], check=True)


def build_wheel(folder):
    """From a copy, since setuptools leaves files in the tree that it builds."""
    source = folder / "source"
    for name in FOLDERS:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", "CITATION.cff"):
        shutil.copy(ROOT / name, source)
    _pip("wheel", source, "--no-build-isolation", "--wheel-dir", folder)
    shutil.rmtree(source)
    return next(folder.glob("*.whl"))


class Installed:
    def __init__(self, wheel, folder):
        self.prefix, self.home = folder / "env", folder / "home"
        self.home.mkdir()
        venv.create(self.prefix, symlinks=True)
        self.site = Path(sysconfig.get_path("purelib", "venv", {"base": self.prefix}))
        _pip("--python", self.prefix / "bin/python", "install", wheel)
        self._ours = Distribution.at(next(self.site.glob("ninelives_rl-*.dist-info")))
        self._borrowed = set()
        self.add_extras()
        self._copy_compiled_code()
        self.set_writable(False)

    def _borrow(self, package, extras):
        for need in map(Requirement, package.requires or ()):
            wanted = not need.marker or any(
                need.marker.evaluate({"extra": e}) for e in ("", *extras)
            )
            if wanted and (key := (need.name, *need.extras)) not in self._borrowed:
                self._borrowed.add(key)
                found = distribution(need.name)
                for top in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
                    if not (self.site / top).exists():
                        (self.site / top).symlink_to(found.locate_file(top))
                self._borrow(found, need.extras)

    def add_extras(self, *extras):
        self._borrow(self._ours, extras)

    def _copy_compiled_code(self):
        for name, package in FOLDERS.items():
            for file in (ROOT / name).rglob("__pycache__/*.nb[ic]"):
                module = self.site / package / file.parent.relative_to(ROOT / name)
                cache = (
                    self.home
                    / ".cache/numba"
                    / UserWideCacheLocator.get_suitable_cache_subpath(module)
                )
                cache.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, cache)

    def set_writable(self, writable):
        for package in FOLDERS.values():
            for path in (self.site / package, *(self.site / package).rglob("*")):
                mode = path.stat().st_mode
                path.chmod(mode | 0o200 if writable else mode & ~0o222)

    def start(self, command, *arguments):
        # Root ignores permissions unless it gives up that right.
        drop = "--bounding-set=-dac_override", "--inh-caps=-dac_override"
        plain_user = [program("setpriv"), *drop] if os.geteuid() == 0 else []
        return subprocess.Popen(
            [*plain_user, self.prefix / "bin" / command, *arguments],
            cwd=self.home,
            env={"HOME": self.home, "PATH": os.environ["PATH"], "NUMBA_BOUNDSCHECK": "1"},
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def run(self, *arguments, fails=False):
        process = self.start(*arguments)
        output, _ = process.communicate(timeout=600)
        assert (process.returncode != 0) == fails, output
        assert "Traceback" not in output, output
        return output
