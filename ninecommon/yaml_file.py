"""Reading YAML and JSON within limits, with every value left as the text that was typed."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

import yaml

from .files import read_text
from .validation import CURLY_QUOTED, quote, word_key

MAX_BYTES = 8_000_000
MAX_DEPTH = 16
MAX_VALUES = 1_000_000  # with aliases expanded

# Common causes that the parser's own message does not show.
_HINTS = {
    "\t": "there is a tab here, and YAML is indented with spaces",
    "\u00a0": "there is a non-breaking space here; retype it as a plain one",
    "// ": "a comment starts with #",
    "```": "remove the Markdown fence",
    "\u201c": 'YAML knows only straight quotes, as in "text"',
}
_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
# JSON escapes an emoji as two halves, which YAML's parser refuses.
_ESCAPE = re.compile(r"\\\\|(\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})", re.IGNORECASE)
# Comments that look like the rest of the text before them, or of the name before them.
_REST_OF_TEXT = re.compile(r" #\d")
_REST_OF_NAME = re.compile(r" #(?:\d| \d+\s*$|[^\s#]+\s*$)")
_NAME_FIELDS = ("name", "card", "title")


class _TextLoader(yaml.CSafeLoader):
    """YAML 1.1 would read the name `No` as false and the cost `010` as 8."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {  # type: ignore[misc]
        start: [entry for entry in entries if entry[0].endswith((":null", ":merge"))]
        for start, entries in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_scalar(self, node: Any) -> Any:
        text = super().construct_scalar(node)
        return text[1:-1] if not node.style and CURLY_QUOTED.fullmatch(text) else text


class _Dumper(yaml.SafeDumper):
    """Quotes the texts that `read_yaml` would otherwise take for a quotation or an escape."""

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        needs_quotes = "\\" in value or CURLY_QUOTED.fullmatch(value)
        return super().represent_scalar(tag, value, '"' if needs_quotes else style)


def yaml_text(data: Any) -> str:
    return yaml.dump(
        data, None, _Dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=100
    )


@dataclass
class _Collection:
    anchor: str | None
    values_before: int
    is_mapping: bool
    children: int = 0
    depth: int = 1
    keys: set[str] = field(default_factory=set)
    key: str = ""  # the latest


def _cut_short(event: Any, key: str, lines: list[str]) -> str | None:
    """Why a value without quotes may not be all that was meant."""
    if event.style or not event.value or event.value.lstrip("+-").isdecimal():
        return None
    end = event.end_mark
    rest = lines[end.line][end.column : end.column + 100] if end.line < len(lines) else ""
    if not rest.startswith(" #"):
        return None
    if not (_REST_OF_NAME if word_key(key) in _NAME_FIELDS else _REST_OF_TEXT).match(rest):
        return None
    whole = quote(event.value + rest.rstrip())
    return f"{whole} is cut short at the #; put it in quotes, or two spaces before a comment"


def _check_shape(text: str) -> None:
    """Walk the parser's events, which builds nothing, before anything recurses or expands."""
    nest = [_Collection(None, 0, is_mapping=False)]
    anchors: dict[str | None, tuple[int, int]] = {}  # values, depth
    values, lines = 0, _LINE_BREAK.split(text) if " #" in text else []
    for event in yaml.parse(text, _TextLoader):
        parent, fault, depth = nest[-1], None, 0
        if isinstance(event, yaml.CollectionEndEvent):
            nest.pop()
            anchors[parent.anchor] = (values - parent.values_before, parent.depth)
            nest[-1].depth = max(nest[-1].depth, parent.depth + 1)
        if not isinstance(event, yaml.NodeEvent):
            continue
        if isinstance(event, yaml.AliasEvent):
            size, depth = anchors.get(event.anchor, (0, 0))
            values += size
            parent.depth = max(parent.depth, depth + 1)
            if not size:
                fault = f"the alias *{event.anchor} names nothing that ends before it"
        elif isinstance(event, yaml.ScalarEvent):
            values += 1
            anchors[event.anchor] = (1, 0)
            if parent.is_mapping and parent.children % 2 == 0:
                if event.value in parent.keys:
                    fault = f"the field {quote(event.value)} is given twice"
                parent.keys.add(event.value)
                parent.key = event.value
            else:
                fault = _cut_short(event, parent.key, lines)
        else:
            nest.append(
                _Collection(event.anchor, values, isinstance(event, yaml.MappingStartEvent))
            )
            values += 1
        parent.children += 1
        if getattr(event, "tag", None):
            fault = "YAML tags are not allowed; put quotes round text that starts with '!'"
        if len(nest) + depth > MAX_DEPTH + 1:
            fault = f"nested deeper than the limit of {MAX_DEPTH}"
        if values > MAX_VALUES:
            fault = f"past the limit of {MAX_VALUES:,} values, counting what aliases repeat"
        if fault:
            raise yaml.MarkedYAMLError(problem=fault, problem_mark=event.start_mark)  # type: ignore[arg-type]


def _whole_character(escape: re.Match[str]) -> str:
    return json.loads(f'"{escape[1].lower()}"') if escape[1] else escape[0]


def read_yaml(path: Path) -> Any:
    text = _ESCAPE.sub(_whole_character, read_text(path, MAX_BYTES))
    try:
        _check_shape(text)
        return yaml.load(text, _TextLoader)
    except yaml.MarkedYAMLError as error:
        unclosed = error.context_mark if "flow" in (error.context or "") else None
        mark = unclosed or error.problem_mark
        line = mark.line if mark else 0
        reason = ", ".join(filter(None, [error.context, error.problem]))
        nearby = "".join(text.splitlines()[max(line - 2, 0) : line + 1])
        reason += "".join(f" ({hint})" for sign, hint in _HINTS.items() if sign in nearby)
        raise ValueError(f"{path}: line {line + 1}: {reason}") from None
    except yaml.YAMLError as error:
        raise ValueError(f"{path}: not YAML text: {str(error).splitlines()[0]}") from None
