"""The bots and decks that the page may name. It can name no path and no code."""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from ninecommon.validation import spelled, unknown
from ninelives_agents.bots.registry import (
    SEARCH_TIERS,
    bot_names,
    bot_sources,
    load_bot,
    short_name,
)
from ninelives_agents.ninelives.lookahead.styles import PLAIN
from ninelives_agents.policy.tiers_manifest import TIERS
from ninelives_env import STARTER_DECKS, CardPool
from ninelives_env.cards.deck_choice import decks_by_seat
from ninelives_env.cards.deck_file import HEROES, Deck, parse_deck
from ninelives_env.watching.scene import Json, face

_BY_STRENGTH = (*TIERS, *SEARCH_TIERS.values(), *SEARCH_TIERS)
_ABOUT = {
    "beginner": "The gentlest. Start here.",
    "easy": "Makes plain mistakes, and lets you recover from yours.",
    "medium": "A fair match once you know the cards.",
    "hard": "Punishes careless turns.",
    "expert": "The strongest of the five tiers.",
    "lookahead": "Plans its whole turn, and your reply. It gives the hints.",
    "master": "Our strongest bot: lookahead, thinking for longer.",
    "random": "Makes any legal move. For trying out cards.",
    "greedy": "Takes whatever looks best one move ahead.",
    "scripted": "Plans its whole turn by fixed rules of thumb.",
    "mcts": "Plays out many possible futures before each move.",
    "default": "What the default training run learns.",
}
ABOUT_STYLES = {
    PLAIN: "It leans no way.",
    "rush": "It races for your lives.",
    "control": "It blocks, clears the board and plays a long game.",
    "trickster": "It sets traps, and holds cards and items back.",
}
# Only the look-ahead bots have styles. In a style, a tier is one of them at the tier's rating.
_STYLED = {tier: f"lookahead@rating={tier}" for tier in TIERS} | {
    name: name for name in ("lookahead", "master")
}
_CLASS_LINE = re.compile(r"^\W*class\b", re.IGNORECASE | re.MULTILINE)


def _policy_of(source: str) -> str:
    """A training run's folder stands for the policy that it exported."""
    if os.path.isfile(source):
        remedy = "give an exported policy's folder, which `ninelives export` makes from a run"
        raise ValueError(f"--bot {source}: this is a file; {remedy}")
    inside = os.path.join(source, "policy")
    return inside if os.path.isdir(inside) and source not in bot_names() else source


def offered_bots(own: Sequence[str], pool: CardPool) -> dict[str, str]:
    """What `load_bot` takes, by the name on the page: the user's own first, then the tiers."""
    shipped = sorted(bot_names(), key=lambda name: (*_BY_STRENGTH, name).index(name))
    bots: dict[str, str] = {}
    for name, source in bot_sources(own).items() if own else ():
        short = short_name(name)
        bots[name if short in (*bots, *shipped) else short] = source = _policy_of(source)
        load_bot(source, cards=pool)  # a fault is better met now than in a match
    return bots | {name: name for name in shipped if name not in bots}


def about_bots(bots: Mapping[str, str]) -> dict[str, str]:
    """A line for each of `offered_bots`."""
    return {name: _ABOUT.get(source, "Your own, from --bot.") for name, source in bots.items()}


def has_styles(source: str) -> bool:
    return source in _STYLED


def in_style(source: str, style: str) -> str | None:
    """What `load_bot` takes for that bot in that style, or None if it has no such style."""
    if style == PLAIN:
        return source
    is_offered = has_styles(source) and style in ABOUT_STYLES
    return f"{_STYLED[source]}@style={style}" if is_offered else None


def offered_decks(pool: CardPool) -> dict[str, Deck]:
    """The starter decks and each class's random deck, as far as this pool can make them."""
    decks = {}
    for name in (*STARTER_DECKS, *HEROES.members):
        with suppress(ValueError):
            decks[name] = decks_by_seat((name, name), pool)[0][0]
    return decks


def deck_listing(name: str, deck: Deck, pool: CardPool) -> Json:
    cards = [face(pool, row) | {"copies": copies} for row, copies in Counter(deck.rows).items()]
    cards.sort(key=lambda card: (card["cost"], card["name"]))
    return {"name": name, "class": spelled(deck.hero), "cards": cards}


def chosen_deck(name: str, pasted: str | None, pool: CardPool) -> str:
    """A built-in name or a deck's text. Text with no class line takes the class in `name`."""
    known = [*offered_decks(pool), "random", "starter"]
    if pasted is None:
        if name not in known:
            raise ValueError(f"deck: {unknown('deck', name, known)}")
        return name
    needs_class = name in HEROES.members and not _CLASS_LINE.search(pasted)
    text = f"{pasted}\n" + f"class: {name}\n" * needs_class
    parse_deck(text, "the pasted deck", pool)
    return text
