"""How `report.html` lays its results out."""

import re

from matplotlib.figure import Figure

from evaluating import evaluated
from ninelives_agents.evaluation.campaigns.tables import draw_clear_rates


def test_a_rows_names_and_then_its_score_come_first(tmp_path):
    (match,) = evaluated(tmp_path, "agent=greedy", "opponent=random", "games=2")["matches"]
    cells = re.findall("<td[^>]*>(.*?)<small>(.*?)</small>", (tmp_path / "report.html").read_text())
    place = cells.index(("greedy", "v\N{NO-BREAK SPACE}random"))
    interval = "{:.1%} to {:.1%}".format(*match["interval"])
    assert cells[place + 1] == (f"{match['score']:.1%}", interval)


def test_a_campaigns_equal_intervals_are_drawn_apart():
    by_bot = {bot: {"rate": 0.5, "interval": [0.4, 0.6]} for bot in "abcde"}
    encounters = [{"name": f"trek/{n}", "title": "A Wall", "by_bot": by_bot} for n in (1, 2)]
    axes = Figure(layout="constrained").subplots()
    draw_clear_rates({"encounters": encounters}, axes)
    heights = [bar[0, 1] for bars in axes.collections for bar in bars.get_segments()]
    assert len(set(heights)) == len(heights) == 10
