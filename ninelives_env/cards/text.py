"""Rules text, generated from a card's data so that the two cannot disagree."""

from ninecommon.validation import spelled

from ..engine.verbs import Verb
from ..engine.vocabulary import CardType, Keyword, TrapEvent
from .phrase_fields import amount_of, requirement_of
from .phrase_reader import trigger_named
from .phrase_text import event_phrasing, requirement_text
from .phrases import Trigger
from .schema import Card
from .selector_text import Phrasing, title
from .step_text import LEAD_INS, ability_clauses, clauses, sentence
from .step_text import granted_text as granted_text
from .steps import Ability, walk

_EVENTS = {
    TrapEvent.MINION_PLAYED: "the enemy plays a minion",
    TrapEvent.SPELL_CAST: "the enemy casts a spell",
    TrapEvent.BELL: "the enemy rings the bell",
    TrapEvent.OWNER_HIT: "your owner is hit",
}


def keyword_name(keyword: Keyword) -> str:
    return title(spelled(keyword))


def _this(card: Card) -> str:
    return "this minion" if card.type == CardType.MINION or card.is_basic else "this card"


def option_texts(card: Card) -> list[str]:
    """A sentence for each option of its choose-one."""
    forks = [step for _, step in walk(card.on_play) if step.do == Verb.CHOOSE_ONE]
    options = (option for fork in forks for option in fork.options)
    return [sentence(clauses(option, Phrasing(_this(card))) or "nothing") for option in options]


def _in_hand(card: Card) -> list[str]:
    texts, phrasing = [], Phrasing("this card")
    if needs := requirement_of(card.needs):
        texts.append(f"playable only if {requirement_text(needs, phrasing)}")
    if card.cheaper_by:
        amount, condition = amount_of(card.cheaper_by), requirement_of(card.cheaper_if)
        change = f"X less (X is {phrasing.amount(amount)})"
        if amount.constant is not None:
            change = f"{abs(amount.constant)} {'less' if amount.constant > 0 else 'more'}"
        when = f" if {requirement_text(condition, phrasing)}" if condition else ""
        texts.append(f"costs {change}{when}")
    return texts


def _on_play(card: Card) -> str:
    this = _this(card)
    if isinstance(card.when, Trigger):
        ability = Ability.model_construct(when=card.when, steps=card.fire)
        return f"Trap: {ability_clauses(ability, this)}"
    if card.when:
        phrasing = event_phrasing(trigger_named(card.when), this)
        if card.is_basic or card.when == TrapEvent.OWNER_HIT:
            phrasing.terms["that"] = "that minion"
        return f"Trap: when {_EVENTS[card.when]}, {clauses(card.fire, phrasing)}"
    phrasing = Phrasing(this, chosen="it" if card.is_basic else "the target")
    return "Purrcry: " * (card.type == CardType.MINION) + clauses(card.on_play, phrasing)


def rules_text(card: Card) -> str:
    texts = [keyword_name(keyword) for keyword in sorted(set(card.keywords))]
    texts += [f"Spell Damage +{card.spell_damage}"] * bool(card.spell_damage)
    texts += _in_hand(card)
    texts += [_on_play(card)] if card.on_play else []
    for field, lead_in in LEAD_INS.items():
        if field == "farewell":
            texts += [ability_clauses(ability, "this minion") for ability in card.triggers]
        if steps := getattr(card, field):
            that = "that minion" if field == "ally_death" or card.is_basic else "your owner"
            texts.append(lead_in + clauses(steps, Phrasing(that=that)))
    return " ".join(map(sentence, texts))
