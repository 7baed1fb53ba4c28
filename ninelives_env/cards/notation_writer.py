"""Steps in the shortest spelling that `notation.read_steps` reads back."""

from collections.abc import Iterable

from .notation import QUOTES, read_steps
from .schema import GRAMMAR, Step

_BARE_FIELDS = ("amount", "keyword", "source")
_LONGEST_BARE_NAME = 4  # words


def _signed(number: int | str) -> str:
    return f"{number:+d}" if isinstance(number, int) else f"+{number}"


def _step_text(step: Step, name: str | None) -> str:
    fields = step.model_dump(by_alias=True, exclude_unset=True, exclude_none=True, mode="json")
    parts = [fields.pop("do")]
    condition = fields.pop("if", {})
    parts += [fields.pop(field) for field in _BARE_FIELDS if field in fields]
    if fields.keys() & {"attack", "health"}:
        parts.append(f"{_signed(fields.pop('attack', 0))}/{_signed(fields.pop('health', 0))}")
    is_object = len(parts) == 1 and "to" in GRAMMAR[step.do][0] and "lane" not in fields["to"]
    if is_object:
        parts.append(fields.pop("to"))
    if fields.pop("card", None):
        parts.append(f"into {name}" if is_object else name)
    parts += [f"{field} {value}" for field, value in fields.items()]
    parts += [f"if {k}" if v is True else f"if {k} {v}" for k, v in condition.items() if v]
    return " ".join(map(str, parts))


def _written(step: Step) -> str:
    """With a card's name in quotes where it is long or would be misread without."""
    text = _step_text(step, step.card)
    if not step.card:
        return text
    faults: list[str] = []
    names = [read.get("card") for read in read_steps(text, faults.append)]
    is_simple = step.card.count(" ") < _LONGEST_BARE_NAME and not set(step.card) & set(QUOTES)
    if is_simple and names == [step.card] and not faults:
        return text
    return _step_text(step, '"' + step.card.replace('"', '""') + '"')


def steps_text(steps: Iterable[Step]) -> str:
    return "; ".join(map(_written, steps))
