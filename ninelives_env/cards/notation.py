"""Effects as one line of text: `damage 2 to chosen_any; draw 1 if gathering`.

This reads the shape of a line: its steps, and the brackets that hold steps inside others.
`step_reader.py` reads the words of one step.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

from ninecommon.validation import word_key

from .step_reader import read_fields
from .step_tokens import count_words, tokens_of, vocabulary
from .words import MOST_WORDS, QUOTED

Data = dict[str, Any]
Fault = Callable[[str], None]

_DEEPEST = 8
_MARK = re.compile(QUOTED + r"|[()]")
_STARTS_ABILITY = re.compile(r"(when|whenever|after|aura|farewell)\b", re.IGNORECASE)
_LEADING = re.compile(r"(if|repeat|grant|choose[ _-]one|random[ _-]one)\b:?", re.IGNORECASE)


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
    def __init__(self, fault: Fault, depth: int = 0) -> None:
        self.fault, self.depth = fault, depth

    def _inner(self, place: str) -> "_Reader":
        return _Reader(lambda reason: self.fault(place + reason), self.depth + 1)

    def steps(self, text: str) -> list[Data]:
        if self.depth > 2 * _DEEPEST:
            self.fault(": is nested too deeply")
            return []
        pieces: list[str] = []
        for piece in _pieces(_unwrapped(text) if self.depth else text, r"[;\r\n]"):
            if pieces and re.match(r"else\b", piece, re.IGNORECASE):
                piece = f"{pieces.pop()} {piece}"
            pieces.append(piece)
        return [self._inner(f"[{index}]").step(piece) for index, piece in enumerate(pieces)]

    def ability(self, text: str) -> Data:
        when, steps = _cut(text, ":")
        if steps is None:
            self.fault(": put ':' between the event and its steps, as in 'when self strikes: draw'")
        return {"when": when, "steps": self._inner(".steps").steps(steps or "draw")}

    def _fields(self, text: str) -> Data:
        return read_fields(text, lambda reason: self.fault(f": {reason}"))

    def _around(self, text: str) -> tuple[str, str, str]:
        """What comes before the last brackets that hold steps, what they hold, and what follows."""
        head, _ = _cut(text, r"(?<=\))\s*(?:if|until|for[ _]each)\b")
        found = list(re.finditer(r"\(\?*\)", _masked(head)))
        if not found:
            self.fault(": put its steps in brackets, as in 'repeat 3 (draw)'")
            return text, "draw", ""
        start, end = found[-1].span()
        return text[:start], text[start + 1 : end - 1], text[end:]

    def _compound(self, verb: str, text: str) -> Data:
        if verb == "if":
            condition, steps = _cut(text, r":|\bthen\b")
            if steps is None:
                condition, steps, _ = self._around(text)
            return self._group(steps) | {"if": condition.strip()}
        if verb.endswith("one"):
            head, condition = _cut(text, r"(?<=\))\s*if\b(?!.*\bor\s*\()")
            options = [
                self._inner(f".options[{n}]").steps(o)
                for n, o in enumerate(_pieces(head, r"\bor\b(?=\s*\()|(?<=\))\s*or\b|\|"))
            ]
            return {"do": verb, "options": options} | ({"if": condition} if condition else {})
        before, inside, after = self._around(text)
        fields = self._fields(f"{verb} {before} {after}")
        if verb == "grant":
            return fields | {"ability": self._inner(".ability").ability(inside)}
        return fields | {"steps": self._inner(".steps").steps(inside)}

    def _group(self, text: str) -> Data:
        steps = self._inner(".steps").steps(text)
        is_plain = len(steps) == 1 and not steps[0].keys() & {"if", "else"}
        return steps[0] if is_plain else {"do": "group", "steps": steps}

    def step(self, text: str) -> Data:
        head, otherwise = _cut(text, r"\belse\b:?")
        if otherwise is None or _cut(head, r"\bif\b")[1] is None:  # then it is part of a name
            head, otherwise = text, None
        if leading := _LEADING.match(head):
            step = self._compound(word_key(leading[1]), head[leading.end() :].strip())
        elif _masked(head).startswith(("(?", "()")):
            steps, condition = _cut(head, r"\bif\b")
            step = {"do": "group", "steps": self._inner(".steps").steps(steps)}
            step |= {} if condition is None else {"if": condition}
        else:
            step = self._fields(head)
        return step if otherwise is None else step | {"else": self._inner(".else").steps(otherwise)}


def _is_too_long(text: str, fault: Fault) -> bool:
    if too_long := count_words(text) > MOST_WORDS:
        fault(f": has more than the limit of {MOST_WORDS} words")
    return too_long


def read_steps(text: str, fault: Fault) -> list[Data]:
    """The steps as a YAML file would give them. Each fault begins `[0]` or `: `."""
    return [] if _is_too_long(text, fault) else _Reader(fault).steps(text)


def read_abilities(text: str, fault: Fault) -> list[Data]:
    """Each starts with `when`, and its steps run up to the next."""
    abilities: list[str] = []
    for piece in [] if _is_too_long(text, fault) else _pieces(text, r"[;\r\n]"):
        is_new = not abilities or _STARTS_ABILITY.match(piece)
        abilities.append(piece if is_new else f"{abilities.pop()}; {piece}")
    reader = _Reader(fault)
    return [reader._inner(f"[{index}]").ability(piece) for index, piece in enumerate(abilities)]


def read_words(text: str) -> list[str]:
    """A list such as `Rush, Nine Lives`, whichever marks part its words."""
    words = []
    for part in re.split(r"[,;/|&.\n]|\+(?! *\d)", text):
        tokens = tokens_of(part)
        is_list = all(token.word in vocabulary() for token in tokens)
        words += [token.text for token in tokens] if is_list else [part.strip()]
    return words
