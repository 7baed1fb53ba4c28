"""The words of phrases with what each means. Other card games' words count where they fit ours."""

from ..engine.grammar import Near, OfClass, Pick, Stat, Term, Zone
from . import phrases
from .phrases import CARD_STATS, ENEMY_OWNER, MY_OWNER, Addend, Clause, Selector, Side, State

ANCHORS = {
    **{anchor: anchor for anchor in phrases.ANCHORS},
    **dict.fromkeys(("this", "this minion", "this card", "itself"), "self"),
    **dict.fromkeys(("striker", "attacker", "killer"), "source"),
    "them": "it",
    "the target": "chosen",
}
SIDES = {
    **dict.fromkeys(("friendly", "my", "your", "you", "me"), Side.FRIENDLY),
    **dict.fromkeys(("enemy", "enemy's", "their", "opponent", "opponent's"), Side.ENEMY),
    **dict.fromkeys(("your opponent", "your opponent's", "the enemy's"), Side.ENEMY),
    "both": Side.BOTH,
}
PLAYERS = ("you", "me", "opponent")  # as the last word of a selector that says nothing but a side
ZONES = {
    **dict.fromkeys(("hand", "hands"), Zone.HAND),
    **dict.fromkeys(("deck", "decks"), Zone.DECK),
    **dict.fromkeys(("fallen", "graveyard"), Zone.FALLEN),
    **dict.fromkeys(("lane", "lanes"), Zone.LANES),
    **dict.fromkeys(("empty lane", "empty lanes"), Zone.EMPTY_LANES),
    **dict.fromkeys(("on board", "on the board", "in play"), Zone.BOARD),
    **dict.fromkeys(("died this turn", "that died this turn"), Zone.DIED),
    "dump": Zone.DUMP,
    **dict.fromkeys(("in tokens", "among the tokens"), Zone.TOKENS),
    "played this turn": Zone.PLAYED,
    "played last turn": Zone.PLAYED_BEFORE,
}
# Each noun with its side, if it has one.
NOUNS: dict[str, tuple[str, Side | None]] = {
    **{noun + s: (noun, None) for noun in ("character", "owner", "card") for s in ("", "s")},
    **dict.fromkeys(("player", "players", "hero", "heroes"), ("owner", None)),
    **dict.fromkeys(("friend", "friends"), ("minion", Side.FRIENDLY)),
    **dict.fromkeys(("foe", "foes"), ("character", Side.ENEMY)),
    "enemies": ("minion", Side.ENEMY),
}
KINDS = {
    **{word + s: word for word in (*phrases.TYPE_WORDS, "token") for s in ("", "s")},
    **{word: word for word in phrases.CLASS_WORDS},
    **dict.fromkeys(("secret", "secrets"), "trap"),
}
KEYWORD_SYNONYMS = {"windfury": "double_strike", "divine_shield": "shield", "poisonous": "poison"}
KEYWORDS = {word: word for word in phrases.KEYWORDS} | KEYWORD_SYNONYMS
FIELD_SYNONYMS = {"battlecry": "purrcry", "deathrattle": "farewell", "farewell_gift": "farewell"}
ABILITIES = {word: word for word in phrases.ABILITY_WORDS} | FIELD_SYNONYMS
PICKS = {
    "random": (Pick.RANDOM, Stat.ATTACK),
    **dict.fromkeys(("first", "leftmost", "bottom", "oldest"), (Pick.FIRST, Stat.ATTACK)),
    **dict.fromkeys(("last", "rightmost", "top", "newest"), (Pick.LAST, Stat.ATTACK)),
    "strongest": (Pick.HIGHEST, Stat.ATTACK),
    "weakest": (Pick.LOWEST, Stat.ATTACK),
    "healthiest": (Pick.HIGHEST, Stat.HEALTH),
    "frailest": (Pick.LOWEST, Stat.HEALTH),
    "dearest": (Pick.HIGHEST, Stat.COST),
    "cheapest": (Pick.LOWEST, Stat.COST),
}
STATES = {
    **{word: State(word) for word in phrases.STATES if word != "friendly"},
    "wounded": State("damaged"),
    **dict.fromkeys(("sleeping", "frozen"), State("asleep")),
    "in the light": State("lit"),
    "undamaged": State("damaged", negated=True),
    "awake": State("asleep", negated=True),
    "unlit": State("lit", negated=True),
    "unsilenced": State("silenced", negated=True),
    "alive": State("dead", negated=True),
}
NEARS = {
    **dict.fromkeys(("beside", "adjacent to", "next to"), Near.BESIDE),
    "around": Near.AROUND,
    "owner of": Near.OWNER,
    "lane of": Near.LANE,
}
OF_CLASS = {
    **dict.fromkeys(("of my class", "of your class"), OfClass.MY_CLASS),
    "of enemy class": OfClass.ENEMY_CLASS,
    "of another class": OfClass.OTHER_CLASS,
}
EVERY = ("all", "every", "each")
ONE = ("a", "an", "any")
SIGNS = {sign: sign for sign in phrases.SIGNS} | {
    **{"at least": ">=", "at most": "<=", "more than": ">", "less than": "<"},
    **{"fewer than": "<", "exactly": "=", "equal to": "="},
}
OR_MORE = {"or less": "<=", "or fewer": "<=", "or more": ">="}

PLAYER_STATS = phrases.PLAYER_STATS | {"armor": Stat.ARMOUR, "mana": Stat.PURR}
SHORT_AMOUNTS = {
    "friends": Addend(Term.STAT, of=MY_OWNER, stat=Stat.MINIONS),
    "enemies": Addend(Term.STAT, of=ENEMY_OWNER, stat=Stat.MINIONS),
    "own_attack": Addend(Term.STAT, of=Selector(anchor="self")),
    "own_health": Addend(Term.STAT, of=Selector(anchor="self"), stat=Stat.HEALTH),
    "cards_played": Addend(Term.COUNT, of=Selector(Zone.PLAYED, Side.FRIENDLY)),
    "minions_died": Addend(Term.COUNT, of=Selector(Zone.DIED, Side.BOTH)),
    "that_much": Addend(Term.GIVEN),
}
FACTS = {
    **{fact: Clause("fact", fact=fact) for fact in ("gathering", "combo", "my_turn")},
    "in the light": Clause("fact", fact="lit"),
    "your turn": Clause("fact", fact="my_turn"),
    "enemy turn": Clause("fact", negated=True, fact="my_turn"),
}

VERBS = {
    **{verb: verb for verb in phrases.HAPPENINGS},
    **{verb.replace("is ", "are "): verb for verb in phrases.HAPPENINGS},
    **{"attacks": "strikes", "is attacked": "is struck", "takes damage": "is damaged"},
    **{"deals damage": "damages", "deals damage to": "damages", "take damage": "is damaged"},
    **dict.fromkeys(("gain armour", "gain armor", "gains armor"), "gains armour"),
    **dict.fromkeys(("use power", "use your power", "uses their power"), "uses power"),
    **dict.fromkeys(("ring", "rings the bell", "ring the bell"), "rings"),
    "dig": "digs",
}
# `you play a spell` is `friendly spell is played`.
DEEDS = {
    stem + s: verb
    for stem, verb in {
        "play": "is played",
        "cast": "is cast",
        "summon": "is summoned",
        "draw": "is drawn",
        "discard": "is discarded",
    }.items()
    for s in ("", "s")
}

# What follows a selector in a step or a longer phrase, or belongs to one, is never part of a tag.
_TAKEN = (
    *("to", "if", "else", "for", "from", "into", "until", "toward", "times", "only", "amount"),
    *("left", "right", "light", "keyword", "lit bonus", "and", "or", "is", "are", "by", "on"),
    *("once", "of", "in", "has", "with", "without", "except", "other", "another", "non", "not"),
    *("adjacent", "opposite", "its", "tagged", "named", "the", "costing", "survives"),
    *(*CARD_STATS, *KEYWORDS, *VERBS, *DEEDS, *ANCHORS, *SIDES, *ZONES, *NOUNS, *KINDS),
    *(*PICKS, *STATES, *NEARS, *EVERY, *ONE, *ABILITIES),
)
RESERVED = frozenset(phrase for phrase in _TAKEN if phrase.isalpha() or "'" in phrase)
RESERVED_PHRASES = tuple(phrase for phrase in _TAKEN if " " in phrase or "_" in phrase)

# Words of other games that have no one word here.
ADVICE = {
    "taunt": "every minion guards its own lane here; a wall has 'docile', or no attack",
    "overload": "write it as a step, such as 'grant my_owner (when my turn starts: gain_purr -1)"
    " until next_use'",
    "combo": "write it as a condition: 'draw if combo'",
    "enrage": "write it as an aura: 'buff +2/+0 to self if self is damaged'",
    "inspire": "write it as a trigger: 'when my owner uses power: ...'",
    "reborn": "'nine_lives' is nearest",
    "haste": "'rush' is our word",
    "trample": "'pierce' is our word",
    "deathtouch": "'poison' is our word",
    "lifelink": "'lifesteal' is our word",
    "cant_attack": "'docile' is our word",
    "can't_attack": "'docile' is our word",
    "deal": "write 'deal 3 damage to ...', or 'damage 3 to ...'",
    "gain": "write 'gain_armour', 'gain_purr', 'gain_max_purr', 'add_wake' or 'buff'",
    "hero_power": "'power' is our word",
    "weapon": "there are no weapons; an 'item' or a granted ability is nearest",
    "creature": "'minion' is our word",
    **dict.fromkeys(("purrcry", "battlecry"), "its steps go under 'purrcry'"),
    **dict.fromkeys(("farewell_gift", "deathrattle"), "its steps go under 'farewell'"),
}
