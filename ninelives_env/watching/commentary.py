"""A move as steps to play out, each a scene with its log lines.

The lines are worded from the eye's own scenes, so they can tell no more than its view does.
"""

from itertools import pairwise

from ..cards.card_pool import CardPool
from ..engine.constants import DOWNPOUR_PERIOD
from ..engine.vocabulary import CardType
from ..game import Game
from ..positions.writer import write_strikes
from .changes import Changes, minions_of
from .prospects import move_parts
from .scene import Eye, Json, face, scene_at, scene_of
from .trace import Beat, trace
from .wording import SIDES, YOU, Voices, listed, move_in_words, other, place_of, spot_name, used_by


def _spot(side: str, lane: int | None) -> str:
    return side if lane is None else spot_name(side, lane)


def _open_move(changes: Changes, move: str, pool: CardPool) -> Json:
    before, after = changes.before, changes.after
    side, parts = before["active"], move_parts(move)
    card = used_by(move, before)
    if move.startswith("play") and not card and after[side]["traps"] == before[side]["traps"]:
        card = face(pool, pool.row(after[side]["shown"][-1]))
    changes.does(side, move_in_words(move, before, changes.voices, card), "move")
    if move == "bell" and (options := before[side]["dig"]):
        taken = options[0]["name"] if options[0] else "the leftmost option"
        changes.say(side, f"the open dig gives {taken}")
    if move.startswith("play"):
        changes.told |= {"board", "shown"}
    if (move.startswith("dig") and not before["choosing"]) or move == "bell":
        changes.told.add("hand")
    aims = [_spot(*place_of(parts["target"], side))] if parts["target"] else []
    return {"kind": "bell" if move == "bell" else "move", "side": side, "card": card, "aims": aims}


def _holder(scene: Json, side: str, lane: int | None) -> Json:
    return scene[side] if lane is None else scene[side]["lanes"][lane]


def _is_plain_hit(striker: Json, victim: Json, after: Json, damage: int) -> bool:
    """Whether the number says it all. If not, what the victim lost is told too."""
    if "lives" in victim:
        return after["lives"] == max(0, victim["lives"] - damage) and not victim["armour"]
    return "Shield" not in victim["keywords"] and "Poison" not in striker["keywords"]


def _strike(changes: Changes, hits: list[Json]) -> Json:
    before, voices = changes.before, changes.voices
    side, lane, damage = before["active"], hits[0]["lane"], hits[0]["damage"]
    places = [place_of(hit["target"], side) for hit in hits]
    victims = listed([voices.target(before, *place) for place in places])
    striker = before[side]["lanes"][lane]
    changes.say(side, f"{striker['name']} hits {victims} for {damage}")
    aims = [_spot(*place) for place in places]
    for place, aim in dict(zip(places, aims, strict=True)).items():
        victim, total = _holder(before, *place), damage * aims.count(aim)
        if "Immune" in victim["keywords"]:
            changes.say(place[0], f"Immune keeps {voices.target(before, *place)} from harm")
        elif _is_plain_hit(striker, victim, _holder(changes.after, *place), total):
            changes.told.add(aim)
            changes.mark(aim, f"-{total}", "hurt")
    return {"kind": "strike", "side": side, "source": spot_name(side, lane), "aims": aims}


def _sprung_trap(changes: Changes, pool: CardPool) -> Json | None:
    side = other(changes.before["active"])
    if changes.verb or len(changes.after[side]["traps"]) >= len(changes.before[side]["traps"]):
        return None
    card = face(pool, pool.row(changes.after[side]["shown"][-1]))
    changes.say(side, f"{changes.voices.thing(side, 'trap')} {card['name']} fires", "trap")
    changes.told.add("shown")
    return card


def _rule_at_work(before: Json, after: Json) -> str:
    """The cause of a step that no move, strike or card brought about, where one can be named."""
    rains = "downpour" in after["yard_rules"] and after["turn"] % DOWNPOUR_PERIOD == 0
    if rains and after["turn"] != before["turn"]:
        return "Downpour: "
    stood = {key for side in SIDES for key in minions_of(before, side)}
    for side in SIDES:
        if minions_of(after, side).keys() - stood:  # a Ghost
            return f"Wake {after[side]['wake']}: "
    return ""


def _step(
    changes: Changes, earlier: Beat, beat: Beat, move: str | None, pool: CardPool, eye: Eye
) -> Json:
    step: Json = {"kind": "change", "side": None, "source": None, "aims": [], "card": None}
    cause = ""
    struck, hits = (write_strikes(b.state, victim_is_viewer=False) for b in (earlier, beat))
    if move:
        step |= _open_move(changes, move, pool)
    elif len(hits) > len(struck):
        step |= _strike(changes, hits[len(struck) :])
    elif effect := beat.effect:
        side, card = eye.side(effect.seat), pool.at(effect.row)
        standing = minions_of(changes.before, side).get(effect.minion_id)
        source = spot_name(side, standing[0]) if standing else None
        step |= {"kind": "effect", "side": side, "source": source}
        cause = f"{card.name}: " * (card.type == CardType.MINION or not effect.is_cast)
        changes.verb, changes.is_open = effect.verb, card.is_basic
    else:
        cause = _rule_at_work(changes.before, changes.after)
    step["trap"] = _sprung_trap(changes, pool)
    changes.describe()
    for line in changes.lines:
        text = line["text"]
        if cause and line["kind"] != "turn":
            text = cause + (text.replace(YOU, "you", 1) if text.startswith(f"{YOU} ") else text)
        elif not text.startswith((changes.voices.me, changes.voices.them)):
            text = text[0].upper() + text[1:]
        line["text"] = text if line["kind"] == "turn" else f"{text}."
    return step | {"scene": changes.after, "lines": changes.lines, "marks": changes.marks}


def commentary(game: Game, move: str, eye: Eye, names: tuple[str, str]) -> list[Json]:
    """The steps of a move that is about to be made. `names` are by seat."""
    pool, voices = game.cards, Voices(names[eye.seat], names[1 - eye.seat])
    beats = [Beat(game._state, None), *trace(game, move)]
    scene = scene_of(game, eye)
    steps: list[Json] = []
    for index, (earlier, beat) in enumerate(pairwise(beats)):
        if beat.state.tobytes() == earlier.state.tobytes():
            continue
        after = scene_at(beat.state, pool, eye)
        changes = Changes(scene, after, voices)
        step = _step(changes, earlier, beat, None if index else move, pool, eye)
        if step["lines"] or step["marks"]:
            steps.append(step)
        else:
            steps[-1]["scene"] = after
        scene = after
    return steps
