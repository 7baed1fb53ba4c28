"""The decision that is due, and each move, in words."""

from ninecommon.core import Json
from ninecommon.validation import name_key

from ..cards.card_pool import CardPool
from ..engine.vocabulary import CardType

_QUESTIONS = {
    "mulligan": "Exchange some of your opening cards?",
    "actions": "Your action.",
    "attackers": "Choose your attackers, in secret, then confirm.",
    "attack_window": "The attackers are shown. Cast a quick spell?",
    "defenders": "Choose your blockers, in secret, then confirm.",
    "defence_window": "The blocks are shown. Cast a quick spell before damage?",
}


def creature(view: Json, seat: int, slot: int) -> str:
    """Such as `Pup 2/1 (their3)`."""
    entry, side = view["players"][seat]["camp"][slot], "my" if seat == view["seat"] else "their"
    return f"{entry['card']} {entry['attack']}/{entry['health']} ({side}{slot})"


def aim(view: Json, caster: int, target: str, enemy: str) -> str:
    """`target` is spelled from the caster's side."""
    if target == "them":
        return enemy if caster == view["seat"] else "you"
    return creature(view, caster ^ target.startswith("their"), int(target[-1]))


def question(view: Json) -> str:
    """What the seat is asked to decide."""
    if not view["cascade"]:
        return _QUESTIONS[view["phase"]]
    spell = view["cascade"][-1]
    is_own = spell["seat"] == view["seat"]
    return f"Choose a target for {spell['card']}." if is_own else f"Answer {spell['card']}?"


def _playing(name: str, level: int, pool: CardPool) -> str:
    card = pool[name]
    if (left := card.preparation - level) > 0:
        turns = -(-left // level)
        return f"{name} into the camp, ready in {turns} turn{'s' * (turns > 1)}"
    is_creature = card.type == CardType.CREATURE
    return f"{name} into the camp, {'ready at once' if is_creature else 'to cast later'}"


def _passing(view: Json) -> str:
    if view["cascade"]:
        return "let it resolve"
    if view["phase"] != "actions":
        return "cast nothing"
    return "pass, which begins the fight" if view["passes"] else "pass"


def _confirming(view: Json) -> str:
    choice = view["players"][view["seat"]]["choice"]
    verb, key = ("attack", "attackers") if view["phase"] == "attackers" else ("block", "blocks")
    return f"{verb} with the {len(choice[key])} chosen" if choice[key] else f"do not {verb}"


def meaning(view: Json, move: str, pool: CardPool, enemy: str) -> str:
    """Of one of the view's legal moves."""
    seat, (verb, *words) = view["seat"], move.split()
    me, numbers = view["players"][seat], [int(word) for word in words if word.isdigit()]
    match verb:
        case "mulligan":
            names = ", ".join(me["hand"][index] for index in numbers)
            return f"exchange {names}" if names else "keep this hand"
        case "play":
            return _playing(me["hand"][numbers[0]], me["level"], pool)
        case "cast" if words[0] == "hand":
            return f"cast {me['hand'][numbers[0]]} now"
        case "cast":
            return f"cast {me['camp'][numbers[0]]['card']} from the camp, free"
        case "target":
            return aim(view, seat, words[0], enemy)
        case "attack":
            return f"attack with {creature(view, seat, numbers[0])}"
        case "block":
            blocker = creature(view, seat, numbers[0])
            return f"{blocker} blocks {creature(view, 1 - seat, numbers[1])}"
        case "level":
            level = me["level"] + me["choice"]["levels"] + 1
            return f"raise the camp to level {level}, for {pool.settings.level_cost} points"
    return _passing(view) if verb == "pass" else _confirming(view)


def spelled_out(view: Json, typed: str) -> str:
    """`play` or `cast` with a card's name becomes a move. Anything else is left as it is."""
    verb, _, name = name_key(typed).partition(" ")
    me = view["players"][view["seat"]]
    in_hand = [i for i, card in enumerate(me["hand"]) if name_key(card) == name]
    in_camp = [i for i, slot in enumerate(me["camp"]) if slot and name_key(slot["card"]) == name]
    moves = {
        "play": [f"play {i}" for i in in_hand],
        "cast": [*(f"cast camp {i}" for i in in_camp), *(f"cast hand {i}" for i in in_hand)],
    }.get(verb, [])
    return min(moves, key=lambda move: move not in view["legal_moves"], default=typed)
