"""Views that the JavaScript client only partly knows, and what it must make of them."""

import copy
import json
import random
from functools import cache

from commands import ROOT
from recorded_views import BAD_VIEWS, damaged, movers_views, small_view

CASES = json.loads((ROOT / "tests/fixtures/lenient_views.json").read_text("utf-8"))
NO_MOVE = [None, [1], small_view(legal_moves=[]), small_view(legal_moves=["bell"] * 1001)]


@cache
def _spoilt_views():
    """Every one offers a move."""
    chooser = random.Random(3)
    views = [view for _, view in BAD_VIEWS if view not in NO_MOVE]
    views.append(small_view(**{f"key {number}": 0 for number in range(1001)}))
    for view in chooser.choices(movers_views(range(2)), k=100):
        views.append(damaged(copy.deepcopy(view), chooser) | {"legal_moves": view["legal_moves"]})
    return views


def lenient_jobs(job):
    """`job` names a bot that is strong enough for the cases."""
    views = {"cases": [case["view"] for case in CASES], "spoilt": _spoilt_views(), "none": NO_MOVE}
    return {f"lenient {key}": job | {"strict": False, "views": views[key]} for key in views}


def assert_lenient(results, has_rules):
    for case, answer in zip(CASES, results["lenient cases"], strict=True):
        if case.get("needs") in (None, "rules" if has_rules else None):
            found = sorted([note["kind"], note["field"]] for note in answer["not_understood"])
            assert found == sorted(case["not_understood"]), case["name"]
            assert answer["move"] in case["moves"], case["name"]
    for view, answer in zip(_spoilt_views(), results["lenient spoilt"], strict=True):
        assert "error" not in answer, (answer, view)
        moves = {answer["move"], *(one["move"] for one in answer["alternatives"])}
        assert moves <= set(view["legal_moves"])
    kinds = [note["kind"] for one in results["lenient spoilt"] for note in one["not_understood"]]
    assert kinds.count("view") < 0.1 * len(_spoilt_views()), "too many views were given up"
    assert [answer["error"] for answer in results["lenient none"]] == ["ViewError"] * len(NO_MOVE)
