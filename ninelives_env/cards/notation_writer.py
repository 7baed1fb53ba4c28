"""Steps in a short spelling that `notation.read_steps` reads back."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from ninecommon.validation import name_key

from ..engine.verbs import Verb
from .notation import read_steps
from .phrase_fields import If, event_text
from .phrase_writer import in_quotes, joined, write_requirement
from .phrases import Amount, Requirement, Trigger
from .steps import NUMBERS, Ability, Step
from .words import QUOTES

_BARE_FIELDS = ("modifier", "amount", "keyword", "source")
_BLOCKS = {"condition", "otherwise", "steps", "options", "ability"}
_PREPOSITIONS = {Verb.REMOVE: "from", Verb.SPLIT: "among"}
_LONGEST_BARE_NAME = 4  # words
_RISKY_NAME = re.compile(rf"[{QUOTES}()|:]|\. |\b(if|else|otherwise|or)\b", re.IGNORECASE)


def _signed(number: int | str) -> str:
    return f"{number:+d}" if isinstance(number, int) else f"+{number}"


def condition_text(condition: If | Requirement | None) -> str:
    if isinstance(condition, Requirement):
        return write_requirement(condition)
    fields = condition.model_dump(exclude_defaults=True) if condition else {}
    return joined(*(name if value is True else f"{name} {value}" for name, value in fields.items()))


def _numbers(step: Step, fields: dict[str, Any]) -> list[Any]:
    """Takes them out of `fields`, with the other words that stand alone."""
    sums = [field for field in NUMBERS if isinstance(getattr(step, field), Amount)]
    sums += ["amount"] * (bool(step.origin) and isinstance(step.amount, str))
    fields |= {field: f"({fields[field]})" for field in sums}
    words = [fields.pop(field) for field in _BARE_FIELDS if field in fields]
    if fields.keys() & {"attack", "health"} and not sums:
        words.append(f"{_signed(fields.pop('attack', 0))}/{_signed(fields.pop('health', 0))}")
    return words


class _Writer:
    def __init__(self, names: Collection[str]) -> None:
        self.names = names

    def _own_words(self, step: Step, name: str | None) -> list[Any]:
        fields = step.model_dump(
            by_alias=True, exclude_unset=True, exclude_none=True, mode="json", exclude=_BLOCKS
        )
        words = [fields.pop("do"), *_numbers(step, fields)]
        is_object = len(words) == 1 and "to" in step.do.needed and step.do != Verb.BUFF
        if is_object and "lane" not in fields["to"] and fields["to"][0].isalnum():
            words.append(fields.pop("to"))
        made = fields.pop("card", None) and name
        made = made or (step.do != Verb.STRIKE and fields.pop("from", None))
        if made and step.origin and name_key(made) in self.names:
            words.append(f"from {made}")
        elif made:
            words.append(f"into {made}" if step.do == Verb.TRANSFORM else made)
        until = fields.pop("until", None)
        words += [f"{field} {fields.pop(field)}" for field in NUMBERS if field in fields]
        labels = {"for_each": "for each", "to": _PREPOSITIONS.get(step.do, "to")}
        words += [f"{labels.get(field, field)} {value}" for field, value in fields.items()]
        if step.ability or step.steps:
            words.append(
                f"({self.ability(step.ability) if step.ability else self.steps(step.steps)})"
            )
        words.append(" or ".join(f"({self.steps(option)})" for option in step.options))
        return [*words[step.do == Verb.GROUP :], until and f"until {until}"]

    def _step(self, step: Step, name: str | None) -> str:
        condition, otherwise = condition_text(step.condition), self._block(step.otherwise)
        words = [str(word) for word in self._own_words(step, name) if word or word == 0]
        otherwise = f"({otherwise})" if len(step.otherwise) > 1 else otherwise
        return joined(*words, condition and f"if {condition}", otherwise and f"else {otherwise}")

    def _written(self, step: Step) -> str:
        """With a card's name in quotes where it is long or would be misread without."""
        text = self._step(step, step.card)
        if not step.card:
            return text
        faults: list[str] = []
        names = [read.get("card") for read in read_steps(text, faults.append)]
        is_simple = step.card.count(" ") < _LONGEST_BARE_NAME and not _RISKY_NAME.search(step.card)
        is_safe = is_simple and names == [step.card] and not faults
        return text if is_safe else self._step(step, in_quotes(step.card))

    def steps(self, steps: Sequence[Step]) -> str:
        return "; ".join(map(self._written, steps))

    def _block(self, steps: Sequence[Step]) -> str:
        """Brackets round all of a block are its own, so a lone group needs a second pair."""
        is_group = len(steps) == 1 and steps[0].do == Verb.GROUP and not steps[0].requirement
        return f"({self.steps(steps)})" if is_group else self.steps(steps)

    def ability(self, ability: Ability) -> str:
        when = joined(isinstance(ability.when, Trigger) and "when", event_text(ability.when))
        return f"{when}: {self._block(ability.steps)}"


def ability_text(ability: Ability, names: Collection[str] = ()) -> str:
    return _Writer(names).ability(ability)


def steps_text(steps: Sequence[Step], names: Collection[str] = ()) -> str:
    """`names` holds the keys of the pool's card names, which a phrase must not spell."""
    return _Writer(names).steps(steps)
