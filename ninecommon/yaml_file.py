"""Reading YAML within limits, with every value left as the text that was typed."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

import yaml

from .validation import quote, read_text

MAX_BYTES = 8_000_000
MAX_DEPTH = 16
MAX_VALUES = 1_000_000  # with aliases expanded

# Common causes that the parser's own message does not show.
_HINTS = {
    "\t": "there is a tab here, and YAML is indented with spaces",
    "\u00a0": "there is a non-breaking space here; retype it as a plain one",
    "```": "remove the Markdown fence",
}


class _TextLoader(yaml.CSafeLoader):
    """YAML 1.1 would read the name `No` as false and the cost `010` as 8."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {  # type: ignore[misc]
        start: [entry for entry in entries if entry[0].endswith((":null", ":merge"))]
        for start, entries in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }


@dataclass
class _Collection:
    anchor: str | None
    values_before: int
    is_mapping: bool
    children: int = 0
    depth: int = 1
    keys: set[str] = field(default_factory=set)


def _check_shape(text: str) -> None:
    """Walk the parser's events, which builds nothing, before anything recurses or expands."""
    nest = [_Collection(None, 0, is_mapping=False)]
    anchors: dict[str | None, tuple[int, int]] = {}  # values, depth
    values = 0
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


def read_yaml(path: Path) -> Any:
    text = read_text(path, MAX_BYTES)
    try:
        _check_shape(text)
        return yaml.load(text, _TextLoader)
    except yaml.MarkedYAMLError as error:
        unclosed = error.context_mark if "flow" in (error.context or "") else None
        mark = unclosed or error.problem_mark
        line = mark.line if mark else 0
        reason = ", ".join(filter(None, [error.context, error.problem]))
        nearby = "".join(text.splitlines()[max(line - 1, 0) : line + 1])
        reason += "".join(f" ({hint})" for sign, hint in _HINTS.items() if sign in nearby)
        raise ValueError(f"{path}: line {line + 1}: {reason}") from None
    except yaml.YAMLError as error:
        raise ValueError(f"{path}: not YAML text: {str(error).splitlines()[0]}") from None
