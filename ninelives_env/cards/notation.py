"""Effects as one line of text: `damage 2 to chosen_any; draw 1 if gathering`.

This reads the shape of a line: its steps, and the brackets that hold steps inside others.
`step_reader.py` reads the words of one step.
"""

import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from typing import Any

from ninecommon.validation import spelled, word_key

from . import idioms
from .step_reader import read_fields, read_short_fields
from .step_tokens import count_words, tokens_of, vocabulary
from .steps import GRAMMAR
from .words import MOST_WORDS, QUOTED

Data = dict[str, Any]
Fault = Callable[[str], None]

MAX_CELL_LENGTH = 5000
MOST_BRACKETS = 100
_DEEPEST = 24  # each block is two readers deep

_MARK = re.compile(QUOTED + r"|[()]")
_VERB = "(?:{})\\b(?! taken)".format("|".join([*map(spelled, GRAMMAR), *idioms.VERBS]))
_EVENT = r"(?:when|whenever|after|at the (?:start|end)|aura|farewell)\b"
_LEADING = re.compile(
    r"(if|repeat|grant|choose[ _-]one|random[ _-]one)\b(?::| [-\u2013\u2014])?", re.I
)
_NEXT_STEP = r"[;\r\n]"
_NEXT_SENTENCE = rf"\. (?={_VERB}|if\b|it costs|otherwise\b|choose\b)"
_NEXT_CLAUSE = rf",? (?:and then|and|then) (?={_VERB})"
_NEXT_OPTION = rf"\bor\b(?=\s*\(| {_VERB})|(?<=\))\s*or\b|\|"


@lru_cache(maxsize=64)
def _masked(text: str) -> str:
    """With a ? for each character inside quotes or matched brackets, so that a search skips it."""
    shown, opened = list(text), []
    for match in _MARK.finditer(text):
        start, end = match.span()
        if match[0] == "(":
            opened.append(start)
        elif match[0] != ")" or opened:
            start = opened.pop() if match[0] == ")" else start
            shown[start + 1 : end - 1] = "?" * (end - start - 2)
    return "".join(shown)


def _cut(text: str, pattern: str) -> tuple[str, str | None]:
    """The text before and after the first match that is outside quotes and brackets."""
    match = re.search(pattern, _masked(text), re.IGNORECASE)
    return (text[: match.start()].strip(), text[match.end() :].strip()) if match else (text, None)


def _pieces(text: str, pattern: str) -> Iterator[str]:
    start = 0
    for match in re.finditer(f"{pattern}|$", _masked(text), re.IGNORECASE):
        if piece := text[start : match.start()].strip():
            yield piece
        start = match.end()


def _unwrapped(text: str) -> str:
    return text[1:-1] if re.fullmatch(r"\(\?*\)", _masked(text)) else text


class _Reader:
    def __init__(self, fault: Fault, names: Collection[str], depth: int = 0) -> None:
        self.fault, self.names, self.depth = fault, names, depth

    def inner(self, place: str) -> "_Reader":
        return _Reader(lambda reason: self.fault(place + reason), self.names, self.depth + 1)

    def _step_texts(self, text: str) -> list[str]:
        """A full stop, `and` or `then` parts steps too, where it is clear what an `if` covers."""
        sentences: list[str] = []
        for piece in _pieces(text, _NEXT_STEP):
            is_short = read_short_fields(piece, self.names)
            for sentence in [piece] if is_short else _pieces(piece, _NEXT_SENTENCE):
                goes_on = sentences and re.match(r"(else|otherwise|or)\b", sentence, re.IGNORECASE)
                sentences.append(f"{sentences.pop()} {sentence}" if goes_on else sentence)
        texts: list[str] = []
        for sentence in sentences:
            has_if = _cut(sentence, r"\bif\b")[1] is not None
            is_whole = has_if or _LEADING.match(sentence) or read_short_fields(sentence, self.names)
            texts += [sentence] if is_whole else _pieces(sentence, _NEXT_CLAUSE)
        return texts

    def steps(self, text: str) -> list[Data]:
        if self.depth > _DEEPEST:
            self.fault(": is nested too deeply")
            return []
        text = _unwrapped(text) if self.depth else text
        shorts = [read_short_fields(piece, self.names) for piece in _pieces(text, _NEXT_STEP)]
        if all(shorts):
            return list(filter(None, shorts))
        texts = self._step_texts(text)
        return [self.inner(f"[{index}]").step(piece) for index, piece in enumerate(texts)]

    def ability(self, text: str) -> Data:
        when, steps = _cut(text, rf":|, (?={_VERB})")
        if steps is None:
            self.fault(": put ':' between the event and its steps, as in 'when self strikes: draw'")
            return {"when": "self strikes", "steps": [{"do": "draw"}]}
        return {"when": when, "steps": self.inner(".steps").steps(steps)}

    def _fields(self, text: str) -> Data:
        return read_fields(text, lambda reason: self.fault(f": {reason}"), self.names)

    def _around(self, text: str) -> tuple[str, str | None, str]:
        """What comes before the last brackets that hold steps, what they hold, and what follows."""
        head, _ = _cut(text, r"(?<=\))\s*(?:if|until|for[ _]each)\b")
        found = list(re.finditer(r"\(\?*\)", _masked(head)))
        if not found:
            self.fault(": put its steps in brackets, as in 'repeat 3 (draw)'")
            return text, None, ""
        start, end = found[-1].span()
        return text[:start], text[start + 1 : end - 1], text[end:]

    def _conditional(self, text: str) -> Data:
        condition, inside = _cut(text, rf":|,? then\b|, (?={_VERB})")
        if inside is None:
            condition, inside, rest = self._around(text)
            if rest.strip(" ."):
                self.fault(f": put ';' before {rest.strip()!r}, or move it into the brackets")
        steps = self.inner(".steps").steps("draw" if inside is None else inside)
        is_plain = len(steps) == 1 and not steps[0].keys() & {"if", "else"}
        return (steps[0] if is_plain else {"do": "group", "steps": steps}) | {
            "if": condition.strip()
        }

    def _options(self, verb: str, text: str) -> Data:
        last = max(_masked(text).lower().rfind(" or ("), 0)
        tail, condition = _cut(text[last:], r"(?<=\))\s*if\b")
        texts = _pieces(f"{text[:last]} {tail}", _NEXT_OPTION)
        options = [self.inner(f".options[{n}]").steps(option) for n, option in enumerate(texts)]
        return {"do": verb, "options": options} | ({} if condition is None else {"if": condition})

    def _compound(self, verb: str, text: str) -> Data:
        if verb == "if":
            return self._conditional(text)
        if verb.endswith("one"):
            return self._options(verb, text)
        before, inside, after = self._around(text)
        if inside is None:
            return {"do": "draw"}  # it stands in, so that the fault is told once
        fields = self._fields(f"{verb} {before} {after}")
        if verb == "grant":
            return fields | {"ability": self.inner(".ability").ability(inside)}
        return fields | {"steps": self.inner(".steps").steps(inside)}

    def step(self, text: str) -> Data:
        if fields := read_short_fields(text, self.names):
            return fields
        head, otherwise = _cut(text, r"\b(?:else|otherwise)\b[:,]?")
        if otherwise is None or _cut(head, r"\bif\b")[1] is None:  # then it is part of a name
            head, otherwise = text, None
        if leading := _LEADING.match(head):
            step = self._compound(word_key(leading[1]), head[leading.end() :].strip())
        elif group := re.match(r"\(\?*\)(?=\s*(?:if\b|\.?$))", _masked(head), re.IGNORECASE):
            step = {"do": "group", "steps": self.inner(".steps").steps(head[: group.end()])}
            condition = _cut(head, r"\bif\b")[1]
            step |= {} if condition is None else {"if": condition}
        else:
            step = self._fields(head)
        return step if otherwise is None else step | {"else": self.inner(".else").steps(otherwise)}


def is_within_limits(text: str, fault: Fault) -> bool:
    if len(text) > MAX_CELL_LENGTH:
        fault(f": longer than the limit of {MAX_CELL_LENGTH:,} characters")
    elif len(text) > MOST_WORDS and count_words(text) > MOST_WORDS:
        fault(f": has more than the limit of {MOST_WORDS} words")
    elif text.count("(") > MOST_BRACKETS:
        fault(f": has more than the limit of {MOST_BRACKETS} brackets")
    else:
        return True
    return False


def _tidy(text: str) -> str:
    return re.sub(r"[^\S\r\n]+", " ", text)


def read_steps(text: str, fault: Fault, names: Collection[str] = ()) -> list[Data]:
    """The steps as a YAML file would give them. Each fault begins `[0]` or `: `.

    `names` holds the keys of the cards' names. Words that spell one are never taken for a phrase.
    """
    return _Reader(fault, names).steps(_tidy(text)) if is_within_limits(text, fault) else []


def read_abilities(text: str, fault: Fault, names: Collection[str] = ()) -> list[Data]:
    """Each starts with its event, and its steps run up to the next."""
    if not is_within_limits(text, fault):
        return []
    pieces = _pieces(_tidy(text), rf"(?:[;\r\n] ?|\. )(?={_EVENT})")
    reader = _Reader(fault, names)
    return [reader.inner(f"[{index}]").ability(piece) for index, piece in enumerate(pieces)]


def read_words(text: str) -> list[str]:
    """A list such as `Rush, Nine Lives`, whichever marks part its words."""
    words: list[str] = []
    for part in re.split(r"[,;/|&.\n]|\+(?! ?\d)", _tidy(text)):
        tokens = tokens_of(part)
        is_list = all(token.word in vocabulary() for token in tokens)
        words += [token.text for token in tokens] if is_list else [part.strip()]
    return words
