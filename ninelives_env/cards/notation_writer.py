"""Steps in the shortest spelling that `notation.read_steps` reads back."""

from collections.abc import Iterable
from typing import Any

from ..engine.verbs import Verb
from .notation import read_steps
from .phrase_fields import If, event_text
from .phrase_writer import in_quotes, joined, write_requirement
from .phrases import Amount, Requirement, Trigger
from .steps import GRAMMAR, NUMBERS, Ability, Step
from .words import QUOTES

_BARE_FIELDS = ("modifier", "amount", "keyword", "source")
_BLOCKS = {"condition", "otherwise", "steps", "options", "ability"}
_LONGEST_BARE_NAME = 4  # words


def _signed(number: int | str) -> str:
    return f"{number:+d}" if isinstance(number, int) else f"+{number}"


def condition_text(condition: If | Requirement | None) -> str:
    if isinstance(condition, Requirement):
        return write_requirement(condition)
    fields = condition.model_dump(exclude_defaults=True) if condition else {}
    return joined(*(name if value is True else f"{name} {value}" for name, value in fields.items()))


def ability_text(ability: Ability) -> str:
    when = joined(isinstance(ability.when, Trigger) and "when", event_text(ability.when))
    return f"{when}: {steps_text(ability.steps)}"


def _own_words(step: Step, name: str | None) -> list[Any]:
    fields = step.model_dump(
        by_alias=True, exclude_unset=True, exclude_none=True, mode="json", exclude=_BLOCKS
    )
    sums = [field for field in NUMBERS if isinstance(getattr(step, field), Amount)]
    fields |= {field: f"({fields[field]})" for field in sums}
    parts = [fields.pop("do")]
    parts += [fields.pop(field) for field in _BARE_FIELDS if field in fields]
    if fields.keys() & {"attack", "health"} and not sums:
        parts.append(f"{_signed(fields.pop('attack', 0))}/{_signed(fields.pop('health', 0))}")
    is_object = len(parts) == 1 and "to" in GRAMMAR[step.do][0] and "lane" not in fields["to"]
    if is_object and fields["to"][0].isalpha() and not fields["to"].startswith("source"):
        parts.append(fields.pop("to"))
    if made := name if fields.pop("card", None) else fields.pop("from", None):
        parts.append(f"into {made}" if step.do == Verb.TRANSFORM else made)
    until = fields.pop("until", None)
    parts += [f"{field} {value}" for field, value in fields.items()]
    if step.ability or step.steps:
        parts.append(f"({ability_text(step.ability) if step.ability else steps_text(step.steps)})")
    parts += [
        " or ".join(f"({steps_text(option)})" for option in step.options),
        until and f"until {until}",
    ]
    return parts[1:] if step.do == Verb.GROUP else parts


def _step_text(step: Step, name: str | None) -> str:
    condition, otherwise = condition_text(step.condition), steps_text(step.otherwise)
    words = [str(word) for word in _own_words(step, name) if word or word == 0]
    otherwise = f"({otherwise})" if len(step.otherwise) > 1 else otherwise
    return joined(*words, condition and f"if {condition}", otherwise and f"else {otherwise}")


def _written(step: Step) -> str:
    """With a card's name in quotes where it is long or would be misread without."""
    text = _step_text(step, step.card)
    if not step.card:
        return text
    faults: list[str] = []
    names = [read.get("card") for read in read_steps(text, faults.append)]
    is_simple = step.card.count(" ") < _LONGEST_BARE_NAME and not set(step.card) & set(
        QUOTES + "()|"
    )
    if (
        is_simple
        and names == [step.card]
        and not faults
        and not {"if", "else", "or"} & {*step.card.lower().split()}
    ):
        return text
    return _step_text(step, in_quotes(step.card))


def steps_text(steps: Iterable[Step]) -> str:
    return "; ".join(map(_written, steps))
