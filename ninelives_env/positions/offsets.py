"""Where fields start, for writing a record as plain words: several times faster than by NumPy."""

from ninecommon.engine.records import Record

from ..engine.state import DECK, GAME, HAND_CARD, LANE_MARKS, MARKS, MINION, SECRETS, SIDE


def _offsets(record: Record) -> dict[str, int]:
    return {field.name: record.offset(field.name) for field in record.fields}


IN_GAME, IN_SIDE, IN_SECRETS, IN_MARKS = map(_offsets, (GAME, SIDE, SECRETS, MARKS))
IN_MINION, IN_LANE_MARKS, IN_HAND_CARD = map(_offsets, (MINION, LANE_MARKS, HAND_CARD))


def words_of_seat(words: memoryview, seat: int) -> tuple[memoryview, ...]:
    """A game's words from the start of the seat's SIDE, SECRETS, DECK and MARKS."""
    return (
        words[IN_GAME["sides"] + seat * SIDE.words :],
        words[IN_GAME["secrets"] + seat * SECRETS.words :],
        words[IN_GAME["decks"] + seat * DECK.words :],
        words[IN_GAME["marks"] + seat * MARKS.words :],
    )
