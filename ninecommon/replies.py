"""The move in a language model's reply. Spelling is forgiven, and nothing is guessed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from operator import eq

from .moves import IllegalMove
from .validation import name_key, quote

REPLY_FORMAT = "End your reply with one of these, on a line such as `Move: {}`."
MAX_REPLY = 1_000_000  # characters
_READ = 20_000  # of them, from the end
_SUGGESTED = 8
_FILLERS = {"a", "and", "at", "card", "in", "into", "lane", "on", "onto", "slot", "the", "to"}
_MARKER = re.compile(
    r"""(?:^[^\w\n]{0,9}(?:(?:final|my|best|chosen) )?|["'])"""
    r"""(?:move|answer|action)[*_"' ]{0,4}[:=]"""
    r"|<(?:move|answer)>|\\boxed",
    re.IGNORECASE | re.MULTILINE,
)
_ARGUMENT = re.compile(r"(?:my|their)?\d+|me|them")

Words = tuple[str, ...]


def _in_order(numbers: re.Match[str]) -> str:
    return " ".join(sorted(numbers[0].split()))


def _words(text: str) -> Words:
    found = re.findall(r"[^\W_]+", name_key(text))
    plain = " ".join(word for word in found if word not in _FILLERS)
    plain = re.sub(r"\b(my|their) (?=\d)", r"\1", plain)
    plain = re.sub(r"(?<=mulligan )\d(?: \d)+", _in_order, plain)
    return tuple(plain.split())


def _mentions(words: Words, known: Mapping[Words, str]) -> Iterator[str]:
    """Each is the longest spelling at its place, with any numbers and places that follow it."""
    start, longest = 0, max(map(len, known))
    while start < len(words):
        ends = range(min(start + longest, len(words)), start, -1)
        end = next((end for end in ends if words[start:end] in known), None)
        if end is None:
            start += 1
            continue
        move, start = known[words[start:end]], end
        while start < len(words) and _ARGUMENT.fullmatch(words[start]):
            move, start = f"{move} {words[start]}", start + 1
        yield move


def _named_moves(reply: str, known: Mapping[Words, str]) -> list[str]:
    """The marked one, or else those on lines of their own, or else all."""
    if markers := [*_MARKER.finditer(reply)]:
        line = next(filter(_words, reply[markers[-1].end() :].splitlines()), "")
        return [move for part in line.split(": ") for move in _mentions(_words(part), known)][:1]
    every_line = [_words(line) for line in reply.splitlines()]
    alone = [known[words] for words in every_line if words in known]
    return [*dict.fromkeys(alone or (m for words in every_line for m in _mentions(words, known)))]


def move_in(reply: str, moves: Sequence[str], legal: Mapping[str, Sequence[str]]) -> str:
    """`moves` are all the game's, and `legal` gives the legal ones' other spellings."""
    if not isinstance(reply, str) or len(reply) > MAX_REPLY:
        raise IllegalMove(f"reply: expected up to {MAX_REPLY:,} characters, not {quote(reply)}")
    if not legal:
        raise IllegalMove("there is no legal move: the game is over, or it is not this seat's")
    known = {_words(move): move for move in moves}
    for move, spellings in legal.items():
        for words in filter(None, map(_words, spellings)):
            known.setdefault(words, move)
    named = _named_moves(reply.rpartition("</think>")[2][-_READ:], known)
    if len(named) == 1 and named[0] in legal:
        return named[0]
    fault, alike = "the reply names no move", list(legal)
    if len(named) > 1:
        fault = f"the reply names several moves: {', '.join(map(quote, named[:_SUGGESTED]))}"
    elif named:
        fault = f"{quote(named[0])} is not legal now"
        alike.sort(key=lambda move: -sum(map(eq, move.split(), named[0].split())))
    more = ", ..." * (len(alike) > _SUGGESTED)
    advice = f"Legal moves: {', '.join(alike[:_SUGGESTED])}{more}. {REPLY_FORMAT.format(alike[0])}"
    raise IllegalMove(f"{fault}. {advice}")
