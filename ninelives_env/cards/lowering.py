"""Steps that last for a time, rewritten as the grants that the engine runs."""

from typing import Any

from ..engine.grammar import Term
from ..engine.verbs import Verb
from ..engine.vocabulary import Duration, Target
from .phrase_fields import If
from .phrase_reader import read_selector, trigger_named, whole
from .phrases import Addend, Amount
from .steps import Ability, Step

# A grant keeps two numbers, worked out as it is given.
_KEPT = [Amount((Addend(Term.GIVEN, size=index),)) for index in range(2)]


def _step(do: Verb, **fields: Any) -> Step:
    return Step.model_construct(do=do, **fields)


LOAN = Ability.model_construct(
    when=trigger_named("any turn ends"),
    steps=(_step(Verb.STEAL, to=Target.SELF, player=Target.ENEMY_OWNER),),
)


def _granting(step: Step, holder: Any, held: Step, **numbers: Amount) -> Step:
    aura = Ability.model_construct(when="aura", steps=(held,))
    kept = {name: getattr(step, name) for name in ("until", "condition", "otherwise")}
    return _step(Verb.GRANT, to=holder, ability=aura, **kept, **numbers)


def _borrowing(step: Step) -> Step:
    side = "enemy" if step.player == Target.ENEMY_OWNER else "friendly"
    stolen = whole(read_selector, f"it {side}")
    theft = step.model_copy(update={"until": None, "condition": If(), "otherwise": ()})
    loan = _step(Verb.GRANT, to=stolen, ability=LOAN, until=Duration.NEXT_USE)
    return _step(
        Verb.GROUP, steps=(theft, loan), condition=step.condition, otherwise=step.otherwise
    )


def lowered(step: Step, in_aura: bool) -> Step:
    if in_aura or step.do == Verb.GRANT or step.passes_simply:
        return step
    if step.do == Verb.BOOST:
        held = _step(Verb.BOOST, modifier=step.modifier, amount=_KEPT[0])
        return _granting(step, step.player, held, attack=step.number("amount"))
    if not step.until:
        return step
    if step.do == Verb.STEAL:
        return _borrowing(step)
    if step.do == Verb.CHANGE_COST:
        held = _step(
            Verb.CHANGE_COST, to=step.to, only=step.only, amount=_KEPT[0], until=step.until
        )
        return _granting(step, Target.MY_OWNER, held, attack=step.number("amount"))
    if step.do == Verb.GIVE:
        return _granting(step, step.to, _step(Verb.GIVE, to=Target.SELF, keyword=step.keyword))
    held = _step(Verb.BUFF, to=Target.SELF, attack=_KEPT[0], health=_KEPT[1])
    return _granting(
        step, step.to, held, attack=step.number("attack"), health=step.number("health")
    )
