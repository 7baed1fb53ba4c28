import tomllib

from commands import ROOT


def test_every_package_folder_is_listed_for_the_wheel():
    """The rename rules out automatic discovery, and an editable install would hide a gap."""
    config = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    found = {
        ".".join([package, *marker.parent.relative_to(ROOT / folder).parts])
        for package, folder in config["package-dir"].items()
        for marker in (ROOT / folder).rglob("__init__.py")
    }
    assert found == set(config["packages"])
