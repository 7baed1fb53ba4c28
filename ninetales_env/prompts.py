"""9Tales for a language model: a view as text, and the move in a reply."""

from collections.abc import Iterator, Sequence

from ninecommon.core import Json
from ninecommon.prompts import compose, counted
from ninecommon.replies import move_in
from ninecommon.validation import spelled

from .cards.card_pool import CardPool
from .cards.loader import Cards, as_pool
from .cards.text import KEYWORD_MEANINGS
from .moves import MOVES
from .narration import choices
from .narration.narrator import RULES, Narrator
from .rendering.text import as_text

_ENEMY = "the enemy player"
_PLACES = "`me` is you, with the camp slots my0 and on. `them` is the enemy, with their0 and on."


def _position(view: Json, pool: CardPool) -> Iterator[str]:
    mine, theirs = view["players"][view["seat"]], view["players"][1 - view["seat"]]
    yield as_text(view, pool)
    yield f"Your deck, in an unknown order: {counted(mine['deck'])}"
    yield f"Your cemetery: {counted(mine['cemetery'])}"
    yield f"The enemy's cemetery: {counted(theirs['cemetery'])}"
    if view["legal_moves"]:
        yield choices.question(view)


def _spellings(view: Json, move: str, pool: CardPool) -> list[str]:
    """Its meaning, and then other ways to say it."""
    (verb, *words), me = move.split(), view["players"][view["seat"]]
    others = []
    if verb in ("play", "cast"):
        index = int(words[-1])
        others = [f"{verb} {me['camp'][index]['card'] if 'camp' in words else me['hand'][index]}"]
    elif verb == "attack":
        others = [f"attack with {words[0]}", f"attack with my{words[0]}", f"attack my{words[0]}"]
    elif verb == "block":
        others = ["block my{} their{}".format(*words)]
    return [choices.meaning(view, move, pool, _ENEMY), *others]


def _meanings(view: Json, pool: CardPool) -> dict[str, list[str]]:
    return {move: _spellings(view, move, pool) for move in view["legal_moves"]}


def text_view(view: Json, events: Sequence[Json] = (), cards: Cards = None) -> str:
    """A prompt with the rules, the position, the last turn, the cards in sight and the moves."""
    pool = as_pool(cards)
    narrator = Narrator(pool, _ENEMY)
    return compose(
        view,
        # A seat's own secret choice is in its position, and in the fight that follows.
        [event for event in events if event["kind"] != "choose"],
        pool,
        rules=f"You play 9Tales, a card game for two.\n{RULES}\n{_PLACES}",
        position=[*_position(view, pool)],
        card_line=lambda card: narrator.card(card.name).rstrip(),
        glossary={spelled(word).title(): text for word, text in KEYWORD_MEANINGS.items()},
        meanings=_meanings(view, pool),
    )


def parse_reply(reply: str, view: Json, cards: Cards = None) -> str:
    """The legal move that a reply names, or else an IllegalMove whose text can be sent back."""
    return move_in(reply, MOVES, _meanings(view, as_pool(cards)))
