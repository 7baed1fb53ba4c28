"""Shortening names, above all bots' paths, so that no two look the same."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

_CUT = "\N{HORIZONTAL ELLIPSIS}"
_PATH_PART = re.compile(r"[^/\\]+")


def _whole_parts(path: str, length: int) -> Iterator[str]:
    """Runs of folders, from the end back. One that is very short, as `policy`, says too little."""
    parts = [*_PATH_PART.finditer(path)]
    for last in reversed(parts):
        run = next(
            (path[p.start() : last.end()] for p in parts if last.end() - p.start() <= length), ""
        )
        if 2 * len(run) >= length:
            yield run


def _excerpts(name: str, length: int) -> Iterator[str]:
    """The likeliest to be recognised first: a path's end, another name's start, whole words."""
    last = len(name) - length + 1
    starts = range(last + 1)
    if not _PATH_PART.fullmatch(name):
        yield from _whole_parts(name, length)
        starts = starts[::-1]
    for start in sorted(starts, key=lambda at: 0 < at < last and name[at - 1].isalnum()):
        text = _CUT * (start > 0) + name[start:]
        yield text if len(text) <= length else text[: length - 1] + _CUT


def _telling_part(name: str, others: list[str], length: int) -> str:
    excerpts = [*_excerpts(name, length)] if len(name) > length else [name]
    own = (text for text in excerpts if not any(text.strip(_CUT) in other for other in others))
    return next(own, excerpts[0])


def short_labels(names: Iterable[str], length: int) -> dict[str, str]:
    """A label of at most `length` for each name. Those that no excerpt tells apart are numbered."""
    unique = [*dict.fromkeys(names)]
    labels = {
        n: _telling_part(n, [other for other in unique if other != n], length) for n in unique
    }
    uses = Counter(labels.values())
    for number, name in enumerate(unique, 1):
        if uses[labels[name]] > 1:
            mark = f" #{number}"
            labels[name] = _telling_part(name, [], length - len(mark)) + mark
    return labels
