"""What tiers must meet before they replace the last ones."""

import math
import operator
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import onnx

from ninelives_agents.core.games import Ability, Description, describe
from ninelives_agents.policy.export import IR_VERSION, OPSET
from ninelives_agents.policy.manifest import MODEL_FILE
from ninelives_agents.policy.tiers_manifest import ANCHOR, TIERS, Check, Tier, TiersManifest
from ninelives_agents.tiers.conduct import absurd_moves
from ninelives_agents.tiers.measuring import SOURCE
from ninelives_agents.tiers.options import CheckOptions

_ALERT = TIERS[TIERS.index("medium") :]
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_BARRED_OPERATORS = {"If", "Loop", "Scan", "LSTM", "GRU", "RNN", "LayerNormalization", "NonZero"}
_FIGURE_DIGITS, _LIMIT_DIGITS = 5, 3
_INPUT_TYPES = {onnx.TensorProto.INT32, onnx.TensorProto.FLOAT}


def _check(name: str, of: str, figure: float, must_be: str, limit: float) -> Check:
    passed, figure = _TESTS[must_be](figure, limit), round(figure, _FIGURE_DIGITS)
    return Check(name=name, of=of, figure=figure, must_be=must_be, limit=limit, passed=passed)


def unportable_parts(path: Path) -> list[str]:
    """What in an ONNX file lies outside the subset that game engines share."""
    model = onnx.load(path, load_external_data=False)
    graph = model.graph
    return [
        *(f"IR {model.ir_version}" for _ in range(model.ir_version != IR_VERSION)),
        *(f"opset {o.version}" for o in model.opset_import if (o.domain, o.version) != ("", OPSET)),
        *(node.op_type for node in graph.node if node.op_type in _BARRED_OPERATORS),
        *(tensor.name for tensor in graph.initializer if tensor.external_data),
        *(i.name for i in graph.input if i.type.tensor_type.elem_type not in _INPUT_TYPES),
    ]


def _of_tier(tier: Tier, folder: Path, game: Description, limits: CheckOptions) -> Iterator[Check]:
    name, conduct = tier.name, tier.conduct
    unportable = unportable_parts(folder / name / MODEL_FILE)
    yield _check("model_bytes", name, tier.model_bytes, "<", limits.model_bytes)
    yield _check("unportable_parts", name, len(unportable), "<=", 0)
    for verb in game.secret_moves:
        share = conduct[f"{verb}_repeats"] / max(conduct[f"{verb}_choices"], 1)
        yield _check("secret_repeats", f"{name}, {verb}", share, "<=", limits.secret_repeats)
    if game.has(Ability.TAUGHT_TIERS):
        absurd_rate = absurd_moves(conduct, game) / max(conduct["turns"], 1)
        yield _check("absurd_rate", name, absurd_rate, "<", limits.absurd_rate)
        yield _check("shown_blows_missed", name, conduct["shown_blows_missed"], "<=", 0)
        if name in _ALERT:
            taken = conduct["wins_taken"] / max(conduct["wins_offered"], 1)
            yield _check("wins_taken", name, taken, ">=", limits.wins_taken)
        missed = conduct["threats_met"] - conduct["threats_stopped"]
        least = limits.threats_stopped if name in _ALERT else limits.threats_stopped_if_weak
        stopped = 1 - missed / max(conduct["threats_met"], 1)
        yield _check("threats_stopped", name, stopped, ">=", least)


def _of_gap(match: dict[str, Any], kind: str, limits: CheckOptions) -> Iterator[Check]:
    of = "{agent} v {opponent}".format(**match)
    yield _check("least_gap", of, match["score"], ">=", limits.least_gap)
    for name, own in match[f"by_{kind}"].items():
        lead = own["score"] - match[f"opponent_by_{kind}"][name]["score"]
        yield _check("class_lead", f"{of}, {name}", lead, ">", limits.class_lead)


def run_checks(manifest: TiersManifest, folder: Path, limits: CheckOptions) -> list[Check]:
    game = describe(manifest.game)
    lowest, top = game.tiers[0], game.tiers[-1]
    gaps = [match for match in manifest.matches if f"by_{game.deck_kind}" in match]
    scores = [match["score"] for match in gaps]
    score_of = {(match["agent"], match["opponent"]): match["score"] for match in manifest.matches}
    floors = [
        (lowest, "random", limits.against_random),
        (top, SOURCE, limits.against_source),
        (top, ANCHOR, limits.against_greedy),
    ]
    return [
        *(check for tier in manifest.tiers for check in _of_tier(tier, folder, game, limits)),
        *(check for match in gaps for check in _of_gap(match, game.deck_kind, limits)),
        _check("gap_spread", "all", max(scores) - min(scores), "<=", limits.gap_spread),
        *(
            _check(f"against_{opponent}", tier, score_of[tier, opponent], ">=", floor)
            for tier, opponent, floor in floors
            if floor and (tier, opponent) in score_of
        ),
        *(
            _check("style_reach", style, elos[0] - manifest.tiers[0].elo, "<=", limits.dial_elo)
            for style, elos in manifest.styles.items()
        ),
        *(
            _check("dial_elo", f"{asked:+g}", abs(measured - asked), "<=", limits.dial_elo)
            for asked, measured in ((point["asked"], point["measured"]) for point in manifest.dial)
        ),
    ]


def _setting_of(check: Check) -> str:
    if check.name == "threats_stopped" and check.of not in _ALERT:
        return "threats_stopped_if_weak"
    return "dial_elo" if check.name == "style_reach" else check.name


def _passing_limit(check: Check, setting: str) -> float:
    """Just past the figure, whichever way that was rounded."""
    scale = 1 if CheckOptions.model_fields[setting].annotation is int else 10**_LIMIT_DIGITS
    if check.must_be.startswith("<"):
        limit = (math.floor(check.figure * scale) + 1) / scale
        return min(limit, 1) if setting in ("gap_spread", "secret_repeats") else limit
    limit = (math.ceil(check.figure * scale) - 1) / scale
    return max(limit, 0) if check.must_be == ">=" else limit


def passing_limits(failed: list[Check]) -> list[str]:
    """The overrides under which those checks would pass, or none if one of them has no setting."""
    limits: dict[str, float] = {}
    for check in failed:
        if (setting := _setting_of(check)) not in CheckOptions.model_fields:
            return []
        limit, loosest = _passing_limit(check, setting), max if "<" in check.must_be else min
        limits[setting] = loosest(limit, limits.get(setting, limit))
    return [f"checks.{setting}={limit:.10g}" for setting, limit in limits.items()]
