"""The game's words, explained for players."""

GLOSSARY = {
    "Rush": "Comes out awake, so it strikes at this turn's bell.",
    "Claws": "Hits the lane opposite and both lanes beside it. Each empty one is a hit on the "
    "owner.",
    "Nine Lives": "The first lethal damage leaves it at 1 health. It does not stop destroying.",
    "Neighbours": "The friends directly left and right of it strike for 1 more, unless their own "
    "attack is 0.",
    "Charge": "For each of your bells spent in hand, a minion gains +1/+1 and a spell +1 damage.",
    "Echo": "Once cast, it comes back as a twin that costs 1 more. The twin does not come back.",
    "Purrcry": "Happens once, when the minion is played from hand.",
    "Farewell Gift": "Happens when the minion dies.",
    "Gathering": "Applies if you hold 3 or more lanes as the card comes out. The minion counts.",
    "Spare Part": "Waits in an empty lane. The next minion there keeps the bonus.",
    "Wake": "How many of your minions have died. Basement raises a Ghost at every third.",
    "Dig": "Take one of three. Play goes on meanwhile, and the bell takes the leftmost.",
    "Trap": "Set face down. It fires by itself on the enemy's turn, once.",
    "Aura": "Holds for as long as this minion stands.",
    "Silence": "Takes away a minion's keywords, buffs and effects.",
    "Asleep": "It will not strike until it wakes, at the start of its owner's turn.",
    "Light": "Minions in the lit lane strike for 1 more. It moves one lane right after each bell. "
    "Moon's minions come out awake in it.",
    "Purr": "Pays for cards and the power. It refills each turn, and grows by 1 up to 8.",
    "Threat": "What the enemy's next volley does to your owner, if nothing changes.",
    "Fatigue": "Drawing from an empty deck costs 1 life, then 2, and so on.",
    "Plank": "Holds up to three key items. Each is free, and is used once on your own turn.",
    "Bell": "Ends the turn. Your awake minions strike, left to right, and nothing strikes back.",
    "Lantern": "The light stays on one lane all match.",
    "Downpour": "At the start of every third turn, each minion takes 1 damage.",
    "Dumpster": "A dead minion goes to the bottom of its owner's deck.",
    "Draught": "Every minion comes out awake.",
}
