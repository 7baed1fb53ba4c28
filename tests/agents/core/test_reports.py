"""The shared HTML page."""

from html.parser import HTMLParser

import pytest

from ninelives_agents.core.reports.page import Cell, Page
from ninelives_agents.core.reports.plots import draw_intervals

NAMES = ["<script>x</script>", r"$\nope{$ & $5", "Барсик 猫", '<g id="a">', "{{ 7 * 7 }}"]


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.texts = []
        self.feed(html)

    def handle_data(self, data):
        self.texts.append((self.lasttag, data))


def page_of(names):
    page = Page(names[0])
    page.heading(names[0])
    page.table(["name"], [[Cell(name, name)] for name in names])
    count = len(names)
    page.plot(lambda axes: draw_intervals(axes, names, [1] * count, [(0, 2)] * count), names[0])
    return page


@pytest.mark.filterwarnings("error::UserWarning")
def test_names_stay_text_in_tables_and_plots(tmp_path):
    page_of(NAMES).write(tmp_path / "page.html")
    html = (tmp_path / "page.html").read_text(encoding="utf-8")
    texts = set(Parsed(html).texts)
    assert {(tag, name) for tag in ("td", "small", "text") for name in NAMES} <= texts
    assert "<script" not in html
    assert html == page_of(NAMES).html()
