"""Golden playthroughs, the signature, the manual's tables and the manual's examples."""

import re

import pytest

from regenerate import GENERATED, ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
WITH_EXAMPLES = [
    page
    for page in PAGES
    if "```python" in page.read_text("utf-8") and not page.name.startswith("walkthrough")
]


@pytest.mark.parametrize("path", GENERATED)
def test_a_generated_file_is_current(path):
    assert GENERATED[path]() == (ROOT / path).read_text("utf-8"), "if intended, `make generated`"


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=str)
def test_the_manuals_examples_run(page, tmp_path, monkeypatch):
    """A block whose first line is `# name.ext` is saved as that file, for the examples after it."""
    monkeypatch.chdir(tmp_path)
    names, ran = {}, 0
    for language, code in re.findall(r"```(\w+)\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        if file_name := re.match(r"# (\w+\.\w+)\n", code):
            (tmp_path / file_name[1]).write_text(code, encoding="utf-8")
        elif language == "python":
            exec(code, names)
            ran += 1
    assert ran


def _anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def _leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in _anchors(target))


def test_the_manuals_links_lead_somewhere():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!http)([^)]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not _leads_somewhere(page, link)] == []
