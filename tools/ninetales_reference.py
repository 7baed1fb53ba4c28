"""9Tales' generated pages, and a seeded game whose text changes only with the rules or cards."""

import hashlib
import random
from collections.abc import Callable
from functools import partial
from itertools import groupby

from ninecommon.validation import spelled
from ninetales_env import LAYOUT, Game, load_cards
from ninetales_env.cards.schema import Card
from ninetales_env.cards.text import KEYWORD_MEANINGS, rules_text
from ninetales_env.encodings import FEATURE_COUNT
from ninetales_env.engine import state
from ninetales_env.engine.vocabulary import CardType
from ninetales_env.positions.schema import Position
from reference import NOTICE, divisors, position_schema, record_section, table

_RECORDS = {
    state.OBSERVATION: "Observation",
    state.SIDE: "Side",
    state.SLOT: "Slot",
    state.SECRETS: "Secrets",
    state.CASCADE: "Cascade",
    state.SIDE_HINT: "Side hints",
    state.SLOT_HINT: "Slot hints",
}


def spaces_page() -> str:
    actions = []
    for _, group in groupby(LAYOUT.moves, lambda move: move.split()[0]):
        moves = list(group)
        actions.append(
            (LAYOUT.moves.index(moves[0]), len(moves), f"`{moves[0]}`", f"`{moves[-1]}`")
        )
    columns = divisors(LAYOUT.card_columns)
    parts = [
        f"# 9Tales action and observation tables\n\n{NOTICE}",
        f"## Actions: `Discrete({len(LAYOUT.moves)})`",
        table(["first index", "count", "first move", "last move"], actions),
        f"## Compact observation: int16, {len(LAYOUT.fields)}",
        "It reads as [Nine Lives' does](spaces.md). `LAYOUT.fields` names every column.",
        *(record_section(record, _RECORDS) for record in _RECORDS),
        f"## Features observation: float32, {FEATURE_COUNT}",
        "The compact observation's numbers, scaled and in order, then its cards as scaled rows of "
        "the card table. A pile is given as its mean card. All values are clipped to ±4.",
        f"## Card table: int32, {len(LAYOUT.card_columns)} columns",
        "Effect columns add up over a card's steps, and a counted amount is taken as 3. "
        f"The columns, with any divisors: {columns}.",
    ]
    return "\n\n".join(parts) + "\n"


def _card_row(card: Card) -> tuple[object, ...]:
    is_creature = card.type == CardType.CREATURE
    kind = f"{card.attack}/{card.health}" if is_creature else spelled(card.type).replace("_", " ")
    name = card.name + " (legendary)" * card.legendary + " (token)" * card.token
    return name, "" if card.token else card.preparation, kind, rules_text(card)


def pool_page() -> str:
    pool = load_cards()
    keywords = [(spelled(keyword).title(), text) for keyword, text in KEYWORD_MEANINGS.items()]
    parts = [
        f"# The built-in 9Tales cards\n\n{NOTICE}",
        "The races and cards are model-written for this project.",
        table(["keyword", "meaning"], keywords),
    ]
    for race in pool.races:
        cards = [card for card in pool.values() if card.race == race]
        cards.sort(key=lambda card: (card.token, card.type, card.preparation, card.name))
        rows = map(_card_row, cards)
        parts += [f"## {race.title()}", table(["card", "preparation", "", "text"], rows)]
    return "\n\n".join(parts) + "\n"


def playthrough() -> str:
    """Each decision, with a hash of both seats' observations after it."""
    game, chooser = Game(("tide_ember", "fen_barrow"), seed=1), random.Random(1)
    lines, shown_turn = ["tide_ember against fen_barrow, seed 1"], None
    while not game.over:
        position = game.position()
        if game.turn != shown_turn:
            shown_turn = game.turn
            lines += ["", f"turn {game.turn}"]
            for player in position["players"]:
                camp = [entry["card"] for entry in player["camp"] if entry]
                lines.append(f"{player['health']} health, hand {player['hand']}, camp {camp}")
        legal = game.legal_moves()
        move = legal[int(chooser.random() * len(legal))]
        game.play(move)
        seen = b"".join(game.observe(seat, "compact")["observation"].tobytes() for seat in (0, 1))
        lines.append(
            f"{position['phase']}, seat {position['active']}: {move} of {len(legal)}"
            f"  [{hashlib.sha256(seen).hexdigest()[:8]}]"
        )
    return "\n".join([*lines, "", game.position()["result"], ""])


GENERATED: dict[str, Callable[[], str]] = {
    "docs/ninetales-spaces.md": spaces_page,
    "docs/ninetales-pool.md": pool_page,
    "docs/ninetales-position.schema.json": partial(position_schema, Position),
    "tests/golden/ninetales.txt": playthrough,
}
