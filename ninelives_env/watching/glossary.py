"""The game's words, explained for players."""

from ..cards.settings import Settings
from ..engine.constants import MAX_PURR

GLOSSARY = {
    "Rush": "Comes out awake, so it strikes at this turn's bell.",
    "Claws": "Hits the lane opposite and both lanes beside it. Each empty one is a hit on the "
    "owner.",
    "Nine Lives": "The first lethal damage leaves it at 1 health. It does not stop destroying.",
    "Neighbours": "The friends directly left and right of it strike for 1 more, unless their own "
    "attack is 0.",
    "Charge": "For each of your bells spent in hand, a minion gains +1/+1 and a spell +1 damage.",
    "Echo": "Once cast, it comes back as a twin that costs 1 more. The twin does not come back.",
    "Double Strike": "Strikes twice at each bell.",
    "Poison": "Any damage that it deals to a minion is lethal.",
    "Immune": "Takes no damage.",
    "Shield": "Stops the next damage, and is then gone.",
    "Lifesteal": "The damage that it deals heals its owner.",
    "Pierce": "When its strike fells a minion, the damage left over hits the owner.",
    "Stealth": "The enemy cannot choose it as a target. A minion loses this when it strikes.",
    "Elusive": "No spell or power can choose it as a target, not even its owner's.",
    "Docile": "It does not strike.",
    "Armour": "Is lost before the owner's lives are.",
    "Spell Damage": "Your spells deal that much more damage.",
    "Choose one": "You take one of the options, once the card is paid for.",
    "Purrcry": "Happens once, when the minion is played from hand.",
    "Farewell Gift": "Happens when the minion dies.",
    "Gathering": "Applies if you hold 3 or more lanes as the card comes out. The minion counts.",
    "Spare Part": "Waits in an empty lane. The next minion there keeps the bonus.",
    "Wake": "How many of your minions have died. Basement raises a Ghost at every third.",
    "Dig": "Take one of three. Play goes on meanwhile, and the bell takes the leftmost.",
    "Trap": "Set face down. It fires by itself on the enemy's turn, once.",
    "Aura": "Holds for as long as this minion stands.",
    "Silence": "Takes away a minion's keywords, buffs and effects.",
    "Asleep": "A new minion sleeps, and cannot strike until its owner's next turn.",
    "Light": "Minions in the lit lane strike for 1 more. It moves one lane right after each bell, "
    "to the dim lamp. Moon's minions come out awake in it.",
    "Purr": f"Pays for cards and the power. It refills each turn, and grows by 1 up to {MAX_PURR}.",
    "Threat": "What the enemy's minions will take from your lives at its next bell. It leaves out "
    "your own volley, Downpour, traps, chance and cards that are yet to be played.",
    "Fatigue": "Drawing from an empty deck costs 1 life, then 2, and so on.",
    "Plank": "Holds up to three key items. Each is free, and is used once on your own turn.",
    "Bell": "Ends the turn. Your awake minions strike, left to right, and nothing strikes back.",
    "Lantern": "The light stays on one lane all match.",
    "Downpour": "At the start of every third turn, each minion takes 1 damage.",
    "Dumpster": "A dead minion goes to the bottom of its owner's deck.",
    "Draught": "Every minion comes out awake.",
}


def glossary_for(settings: Settings) -> dict[str, str]:
    words = GLOSSARY | {
        "Purr": GLOSSARY["Purr"].replace(f"to {MAX_PURR}", f"to {settings.max_purr}")
    }
    if not settings.gathering_counts_itself:
        words["Gathering"] = words["Gathering"].replace("minion counts", "minion does not count")
    return words
