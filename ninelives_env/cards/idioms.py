"""Steps as rules text puts them, such as `deal 3 damage to ...`, and our spelling of each."""

import re

from .lexicon import KEYWORDS
from .words import QUOTED

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER_WORD = re.compile(rf"{QUOTED}|\b(?P<number>{'|'.join(_NUMBERS)})\b(?![ _-]lives)")
_LONGEST = 300  # characters; some patterns search twice over
_COUNT = r"(-?\d+|\(.+\))"
_STATS = r"[-+]\d+ ?/ ?[-+]?\d+"
_KEYWORD = "|".join(word.replace("_", "[ _]") for word in KEYWORDS)
_WHOSE = r"(?:(?:your|my|its owner.s|their owner.?s.?) )?"
_NO_ZONE = r"(?!.*\b(?:(?:my|enemy)_hand|hands?|decks?|fallen|graveyard|traps?|it|them|that$))"
_END = r"(?= if\b| for\b|$)"

# In order, and each rewrites what the ones before it gave.
_IDIOMS = {
    r"(.*) ([-+]\d+) attack\b": r"\1 \2/+0",
    r"(.*) ([-+]\d+) health\b": r"\1 +0/\2",
    r"(?:deal )?(?:damage )?(\d+) (?:damage )?(?:randomly )?split(?: at random)?": r"split \1",
    r"strike (.+) (?:with|by) (?=self|it\b|that|chosen|second|all|random)": r"strike \1 from ",
    r"deal damage equal to (.+?) to\b": r"damage (\1) to",
    r"deal (.+?) damage\b": r"damage \1",
    r"restore (.+?) (?:health|lives|life)\b": r"heal \1",
    r"gain[ _]armor\b": "gain_armour",
    rf"gain {_COUNT} armou?r\b": r"gain_armour \1",
    rf"gain {_COUNT} max(?:imum)?[ _](?:purr|mana)\b": r"gain_max_purr \1",
    rf"gain {_COUNT} (?:purr|mana)\b(?: this turn)?": r"gain_purr \1",
    rf"gain {_COUNT} wake\b": r"add_wake \1",
    rf"gain (?={_STATS}|{_KEYWORD})": "give self ",
    rf"((?:(?!\b(?:if|when|for)\b).)+?) ha(?:ve|s) (?={_STATS}|{_KEYWORD})": r"give \1 ",
    rf"give (?=[^(\"]*{_STATS})": "buff ",
    r"((?:buff|give) .*)(?<!played)(?<!died) this turn$": r"\1 until end_of_turn",
    r"(your|my|enemy) next (.+?) this turn costs (\d+ (?:less|more))": (
        r"\1 \2 cost \3 until next_use_this_turn"
    ),
    r"(your|my|enemy) next (.+?) costs (\d+ (?:less|more))": r"\1 \2 cost \3 until next_use",
    r"((?:your|my|enemy) .+?)(?: in hand)? cost (\d+) less\b": r"change_cost -\2 to all \1 in hand",
    r"((?:your|my|enemy) .+?)(?: in hand)? cost (\d+) more\b": r"change_cost \2 to all \1 in hand",
    r"(change_cost \S+ to) (?=(?:minion|spell|trap|card) )": r"\1 all ",
    r"it costs (\d+) less\b": r"change_cost -\1 to it",
    r"it costs (\d+) more\b": r"change_cost \1 to it",
    r"draw an? card\b": "draw 1",
    rf"draw {_COUNT} cards?\b": r"draw \1",
    r"draw an? (?!random)": "fetch random ",
    r"set[ _](?:the )?(attack|health|cost) of (.+?) to\b": r"set_\1 to \2 amount",
    rf"return (?!to\b)(.+?) to {_WHOSE}hands?\b": r"return_to_hand \1",
    r"add (?!wake\b)(.+?) to (?:your|my) hand\b": r"create \1",
    r"(summon|create|transform .+ into) an? (?!random|copy)": r"\1 ",
    r"put (.+?) to sleep\b": r"sleep \1",
    r"freeze\b": "sleep",
    r"take control of\b": "steal",
    r"(?:cancel|counter)(?: it| that| the spell)?(?= if\b|$)": "cancel",
    r"discover an? ": "dig dump only ",
    rf"(discard|reveal) {_NO_ZONE}(.+?){_END}": r"\1 \2 in hand",
    rf"fetch {_NO_ZONE}(.+?){_END}": r"fetch \1 in deck",
    rf"resurrect {_NO_ZONE}(.+?){_END}": r"resurrect \1 in fallen",
}
_PATTERNS = [(re.compile(pattern, re.IGNORECASE), ours) for pattern, ours in _IDIOMS.items()]
VERBS = ("deal", "restore", "gain", "set", "return", "add", "put", "freeze", "take", "counter")


def _as_digits(match: re.Match[str]) -> str:
    return str(2 + _NUMBERS.index(match["number"])) if match["number"] else match[0]


def without_idioms(text: str) -> str:
    if len(text) > _LONGEST:
        return text
    text = _NUMBER_WORD.sub(_as_digits, text.removesuffix("."))
    for pattern, ours in _PATTERNS:
        if match := pattern.match(text):
            text = match.expand(ours) + text[match.end() :]
    return text
