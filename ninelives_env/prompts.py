"""Nine Lives for a language model: a view as text, and the move in a reply."""

from collections.abc import Iterator, Sequence

from ninecommon.core import Json
from ninecommon.prompts import compose, counted
from ninecommon.replies import move_in
from ninecommon.validation import spelled

from .cards.card_pool import CardPool
from .cards.deck_file import HEROES
from .cards.loader import Cards, as_pool
from .cards.schema import Card
from .cards.text import rules_text
from .engine.vocabulary import CardType
from .moves import MOVES
from .rendering.captions import hand_lines, headline, lane_lines, player_lines
from .watching.glossary import glossary_for
from .watching.prospects import move_parts

_RULES = """\
You are seat {seat} in Nine Lives, a card game for two. Take the enemy owner's last life to win.
On your turn, pay purr for cards and your power, and use items, in any order. Then ring the bell:
each of your awake minions strikes the lane opposite, or the enemy owner if that lane is empty.
Nothing strikes back, and damage stays. Minions are shown as attack/health.
my0 to my{last} are your lanes, which face their0 to their{last}.
`me` is your owner, and `them` the enemy's."""


def _card_line(card: Card) -> str:
    body = f" {card.attack}/{card.health}" * (card.type == CardType.MINION)
    return f"{card.name}: {spelled(card.type)}{body}, cost {card.cost}. {rules_text(card)}".rstrip()


def _power(player: Json, pool: CardPool) -> Card:
    return pool.at(HEROES.parse(player["class"]))


def _side(view: Json, seat: int, pool: CardPool) -> Iterator[str]:
    player, is_mine = view["players"][seat], seat == view["seat"]
    side, power = "my" if is_mine else "their", _power(player, pool)
    yield f"## {'You' if is_mine else 'The enemy'}"
    yield from filter(None, player_lines(view, seat))
    cost = view.get("power_cost", power.cost) if is_mine else power.cost
    yield f"Power: {power.name}, cost {cost}{', used this turn' * player['power_used']}"
    for lane in range(pool.settings.lanes):
        name, *facts = lane_lines(player, lane)
        yield f"{side}{lane}: {', '.join(filter(None, [name or 'empty', *facts]))}"
    for index, entry in enumerate(player["hand"] if is_mine else ()):
        yield "hand {}: {}, {}".format(index, *hand_lines(entry, view["hand_costs"][index], pool))
    if is_mine:
        yield f"Deck, in an unknown order: {counted(player['deck'])}"
    else:
        yield f"Hand: {counted(entry and entry['card'] for entry in player['hand'])}"
        yield f"Cards shown so far: {counted(player['shown'])}"
    yield f"Fallen: {counted(player['fallen'])}"
    if player["last_spell"]:
        yield f"Last spell: {player['last_spell']['card']}"
    if player["light_held"]:
        yield "The light stays where it is after this player's next bell."
    if player["fatigue"]:
        yield f"Fatigue so far: {player['fatigue']}"


def _position(view: Json, pool: CardPool) -> Iterator[str]:
    yield headline(view)
    yield f"The light is on lane {view['light']}."
    yield from _side(view, 1 - view["seat"], pool)
    yield from _side(view, view["seat"], pool)


def _aimed_at(view: Json, target: str) -> str:
    if target in ("me", "them"):
        return target
    player = view["players"][view["seat"] ^ target.startswith("their")]
    minion = player["lanes"][int(target[-1])]
    return f"{target} ({minion['card'] if minion else 'empty'})"


def _spellings(view: Json, move: str, pool: CardPool) -> list[str]:
    """Its meaning, and then other ways to say it."""
    parts, me = move_parts(move), view["players"][view["seat"]]
    (verb, _, index), target = parts["source"].partition(" "), parts["target"] or ""
    if verb == "bell":
        hits = ", ".join(f"{hit['target']} for {hit['damage']}" for hit in view["volley"])
        return [f"end the turn, striking {hits or 'nothing'}", "end turn", "end my turn", "pass"]
    if verb == "mulligan":
        names = ", ".join(me["hand"][place]["card"] for place in parts["swap"])
        return [f"swap {names}"] if names else ["keep this hand", "keep"]
    if verb == "dig":
        name = view.get("options", me["dig"])[int(index)]
        return [f"take {name}", f"dig {name}"]
    if verb == "choose":
        return [f"choose {_aimed_at(view, target)}"]
    if verb == "play":
        name = me["hand"][int(index)]["card"]
        if pool[name].type == CardType.MINION:
            lane = f"lane {target[-1]}"
            return [f"play {name} in {lane}", f"play {index} {lane}", f"play {name} {target}"]
        verbs = ["play", "cast", "set"]
    else:
        name = me["items"][int(index)] if index else _power(me, pool).name
        verbs = ["use", verb]
    meaning = f"{verbs[0]} {name}{f' on {_aimed_at(view, target)}' if target else ''}"
    return [meaning, *(f"{word} {name} {target}" for word in verbs)]


def _meanings(view: Json, pool: CardPool) -> dict[str, list[str]]:
    return {move: _spellings(view, move, pool) for move in view["legal_moves"]}


def text_view(view: Json, events: Sequence[Json] = (), cards: Cards = None) -> str:
    """A prompt with the rules, the position, the last turn, the cards in sight and the moves."""
    pool = as_pool(cards)
    return compose(
        view,
        events,
        pool,
        rules=_RULES.format(seat=view["seat"], last=pool.settings.lanes - 1),
        position=[*_position(view, pool)],
        card_line=_card_line,
        glossary=glossary_for(pool.settings),
        meanings=_meanings(view, pool),
        also_in_sight=[_power(player, pool).name for player in view["players"]],
    )


def parse_reply(reply: str, view: Json, cards: Cards = None) -> str:
    """The legal move that a reply names, or else an IllegalMove whose text can be sent back."""
    return move_in(reply, MOVES, _meanings(view, as_pool(cards)))
