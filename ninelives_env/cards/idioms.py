"""Steps as rules text puts them, such as `deal 3 damage to ...`, and our spelling of each."""

import re

_COUNT = r"(-?\d+|\(.+\))"
_WHOSE = r"(?:(?:your|my|its owner's|their owners?'s?) )?"
_IDIOMS = [
    (re.compile(pattern, re.IGNORECASE), ours)
    for pattern, ours in {
        r"deal (.+?) damage\b": r"damage \1",
        r"restore (.+?) (?:health|lives|life)\b": r"heal \1",
        r"gain[ _]armor\b": "gain_armour",
        rf"gain {_COUNT} armou?r\b": r"gain_armour \1",
        rf"gain {_COUNT} max(?:imum)?[ _](?:purr|mana)\b": r"gain_max_purr \1",
        rf"gain {_COUNT} (?:purr|mana)\b(?: this turn)?": r"gain_purr \1",
        rf"gain {_COUNT} wake\b": r"add_wake \1",
        r"gain (?=[-+]\d+ ?/)": "buff self ",
        r"give (?=[^(\"]*[-+]\d+ ?/ ?[-+]?\d)": "buff ",
        r"draw an? card\b": "draw 1",
        rf"draw {_COUNT} cards?\b": r"draw \1",
        r"set[ _](?:the )?(attack|health|cost) of (.+) to\b": r"set_\1 to \2 amount",
        rf"return (?!to\b)(.+?) to {_WHOSE}hands?\b": r"return_to_hand \1",
        r"add (?!wake\b)(.+?) to (?:your|my) hand\b": r"create \1",
        r"take control of\b": "steal",
    }.items()
]


def without_idiom(text: str) -> str:
    for pattern, ours in _IDIOMS:
        if match := pattern.match(text):
            return match.expand(ours) + text[match.end() :]
    return text
