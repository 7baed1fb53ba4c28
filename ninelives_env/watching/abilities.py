"""Granted abilities and a player's modifiers, in words."""

from functools import lru_cache

from ..cards.card_pool import CardPool
from ..cards.compiler import granting_steps
from ..cards.phrases import Amount
from ..cards.selector_text import title
from ..cards.steps import NUMBERS, ON_USE, Step
from ..cards.text import granted_text, keyword_name
from ..engine.grammar import Term
from ..engine.verbs import Verb
from ..engine.vocabulary import Target
from ..positions.extras_writer import Json
from ..positions.origins import origin_row
from ..positions.schema import Grant


@lru_cache(maxsize=1024)
def _granting_steps(pool: CardPool, row: int) -> list[Step]:
    rows = [pool.at(each) for each in range(1, len(pool.names))]
    return granting_steps(rows, pool.settings, pool.row, row)


def _with_numbers(step: Step, grant: Grant) -> Step:
    """A step that lasts for a time reads the numbers that its grant has kept."""
    kept = {
        field: (grant.attack, grant.health)[amount.addends[0].size]
        for field in NUMBERS
        if isinstance(amount := getattr(step, field), Amount)
        and amount.addends[0].kind == Term.GIVEN
    }
    return step.model_copy(update={**kept, "until": None}) if kept else step


def _boon(steps: tuple[Step, ...]) -> str:
    """For an aura that only gives its holder a keyword or a plain buff."""
    step = steps[0]
    if len(steps) > 1 or step.to != Target.SELF or step.requirement or step.for_each:
        return ""
    if step.do == Verb.BUFF and isinstance(step.attack, int) and isinstance(step.health, int):
        return f"{step.attack:+}/{step.health:+}."
    return "" if step.keyword is None else f"{keyword_name(step.keyword)}."


def _ending(step: Step, turns: int) -> str:
    ends = ["when it is used"] * (step.until in ON_USE)
    ends += ["with this turn" if turns == 1 else f"in {turns} turns"] * (turns > 0)
    return f"Ends {', or '.join(ends)}." if ends else ""


def grant_face(written: Json, pool: CardPool) -> Json:
    """From an entry of `grants`. `note` says how long it lasts."""
    grant = Grant.model_validate(written)
    row = origin_row(grant, pool)
    step = _granting_steps(pool, row)[grant.ability]
    assert step.ability
    steps = tuple(_with_numbers(inner, grant) for inner in step.ability.steps)
    boon = _boon(steps) if step.ability.when == "aura" else ""
    text = boon or granted_text(step.ability.model_copy(update={"steps": steps}), step.selector)
    notes = [_ending(step, grant.turns), "Used this turn." * grant.spent]
    return {
        "from": pool.names[row],
        "text": text,
        "is_boon": bool(boon),
        "note": " ".join(filter(None, notes)),
    }


def modifier_names(modifiers: dict[str, int]) -> list[str]:
    """Such as `Spell Damage +2`."""
    return [f"{title(name)} {amount:+}" for name, amount in modifiers.items()]
