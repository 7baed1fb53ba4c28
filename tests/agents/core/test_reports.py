"""The shared HTML page."""

from html.parser import HTMLParser

import pytest
from playwright.sync_api import sync_playwright

from ninelives_agents.core.reports.page import Cell, Page
from ninelives_agents.core.reports.plots import draw_intervals
from ninelives_env import STARTER_DECKS
from outside_tools import program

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


MEASURE = """() => {
  const scroller = document.querySelector(".scrolls");
  const box = scroller.getBoundingClientRect();
  const at = (x, y) => document.elementFromPoint(x, y);
  const right = box.left + scroller.clientWidth;
  const hasCue = () => Boolean(at(right - 5, box.top + 60).closest(".cue"));
  const cues = [hasCue()];
  scroller.scrollTo(9999, 300);
  cues.push(hasCue());
  const texts = [...document.querySelectorAll("text")];
  const heights = texts.map((text) => text.getBoundingClientRect().height);
  return {
    cues,
    name: at(box.left + 5, box.top + 100).textContent,
    heading: at(right - 30, box.top + 5).textContent,
    smallest: Math.min(...heights.filter(Boolean)),
    width: document.documentElement.scrollWidth,
  };
}"""


def test_a_matrix_and_a_plot_can_be_read_on_a_phone_and_on_a_laptop():
    decks, report = list(STARTER_DECKS), Page("Decks")
    cells = [Cell("50.0%", "44.2 to 53.5")] * (len(decks) + 1)
    report.table(["", "overall", *decks], [["a deck", *cells]] * 40)
    paths = [f"/home/ann/runs/{run}/{'width=256,' * 4}/policy" for run in ("old", "new")]
    report.heading(paths[0])
    report.plot(lambda axes: draw_intervals(axes, paths, [1, 1], [(0, 2)] * 2), "", (7, 1.2))
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"]).new_page()
        for width, cues in (390, [True, False]), (1280, [False, False]):
            page.set_viewport_size({"width": width, "height": 800})
            page.set_content(report.html())
            seen = page.evaluate(MEASURE)
            assert seen.pop("smallest") >= 11
            assert seen == {"cues": cues, "name": "a deck", "heading": decks[-1], "width": width}
            assert [run in page.inner_text("figure:has(svg)") for run in ("old", "new")] == [1, 1]
