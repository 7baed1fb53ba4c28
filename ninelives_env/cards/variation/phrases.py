"""Random selectors, amounts, conditions and triggers, as a designer would type them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from ...engine.verbs import Reach
from ..phrase_writer import in_quotes, joined
from ..phrases import (
    ABILITY_WORDS,
    CARD_STATS,
    CLASS_WORDS,
    HAPPENINGS,
    KEYWORDS,
    PLAYER_STATS,
    SIGNS,
    STATES,
    TYPE_WORDS,
)

Drawn = TypeVar("Drawn")

_SIDES = ("friendly", "friendly", "enemy", "enemy", "")
_HOLDERS = ("my", "my", "my", "my", "enemy", "enemy", "each")
_RANKS = ("first", "last", "strongest", "weakest", "healthiest", "frailest", "dearest", "cheapest")
_OF_CLASS = ("of my class", "of enemy class", "of another class")
_ON_BOARD = [state for state in STATES if state not in ("dead", "friendly")]
_GONE = ("played this turn", "played last turn", "died this turn")
_PILES = {Reach.HAND: "hand", Reach.DECK: "deck", Reach.FALLEN: "fallen"}
_HOLDS_CARDS = Reach.MINION | Reach.HAND | Reach.DECK | Reach.FALLEN | Reach.CARD
_REACH_ODDS = {Reach.MINION: 8, Reach.OWNER: 2, Reach.HAND: 2}
_ABOUT_CARDS = ("is played", "is cast", "is drawn", "is discarded", "springs")
_ABOUT_CHARACTERS = ("is damaged", "is healed", "is struck")
# About what a player's stat is in mid-game. Those not listed are near 2.
USUAL_SIZES = {"lives": 16, "deck": 18, "turn": 11, "missing_lives": 9, "max_purr": 6, "hand": 4}
USUAL_SIZES |= {"fallen": 4, "wake": 4, "traps": 1, "spell_damage": 1, "damage_taken": 1}


@dataclass
class Scope:
    """What the phrases of one effect can speak of. It grows as they choose and name things."""

    anchors: list[str] = field(default_factory=list)
    can_choose: bool = False
    has_event: bool = False
    is_open: bool = False  # it is shown at any moment, so it rolls no dice and tells no secrets


class PhraseMaker:
    """`ornament` is the odds of each optional part. The card schema has the last word."""

    def __init__(self, chance: random.Random, tags: Sequence[str], ornament: float) -> None:
        self.chance, self.tags, self.ornament = chance, tags, ornament

    def any_of(self, *things: Drawn) -> Drawn:
        return self.chance.choice(things)

    def adorns(self, weight: float = 1.0) -> bool:
        return self.chance.random() < self.ornament * weight

    def small(self) -> int:
        return self.any_of(1, 1, 2, 2, 3, 4)

    def tag(self) -> str:
        return in_quotes(self.any_of(*self.tags))

    def _bound(self, scope: Scope, on_board: bool) -> str:
        stat = self.any_of("attack", "health", "cost", *(CARD_STATS if on_board else ["cost"]))
        limit: object = self.small() + 1
        if self.adorns():
            limit = self.any_of("hand", "max_purr", *(f"{stat} of {a}" for a in scope.anchors))
        return f"with {stat} {self.any_of('<=', '>=', *SIGNS)} ({limit})"

    def _described(self, scope: Scope, noun: str, on_board: bool) -> str:
        """The noun with its filters."""
        before, after = [], []
        for _ in range(self.adorns(1.5) + self.adorns(0.2)):
            negated, kind = self.adorns(0.6), self.chance.random()
            if kind < 0.35:
                before.append(joined(negated and "non", self.tag()))
            elif kind < 0.42:
                before.append(joined(negated and "non", self.any_of(*CLASS_WORDS, "token")))
            elif kind < 0.6 and on_board:
                before.append(joined(negated and "non", self.any_of(*_ON_BOARD)))
            elif kind < 0.84:
                after.append(self._bound(scope, on_board))
            elif kind < 0.96:
                quality = self.any_of(*self.any_of(tuple(KEYWORDS), ABILITY_WORDS))
                after.append(f"{'without' if negated else 'with'} {quality}")
            else:
                after.append(self.any_of(*_OF_CLASS))
        return joined(*before[:1], noun, *after)

    def _pick(self, scope: Scope, aimed: bool) -> str:
        if not aimed:
            return "all"
        pick = self.any_of(
            "all", "all", self.any_of(*_RANKS), *["random"] * 2 * (not scope.is_open)
        )
        return f"{self.any_of(2, 2, 3)} {pick}" if pick != "all" and self.adorns() else pick

    def _choice(self, scope: Scope, what: str, is_on_board: bool) -> str | None:
        if not scope.can_choose or self.chance.random() < 0.4:
            return None
        if "second" in scope.anchors:
            return "second" if is_on_board else None
        anchor = "second" if "chosen" in scope.anchors else "chosen"
        if anchor == "second" and is_on_board and self.chance.random() < 0.5:
            return "chosen"
        scope.anchors.append(anchor)
        return f"{anchor} {what}"

    def _on_board(self, scope: Scope, noun: str, aimed: bool) -> str:
        side = self.any_of(*_SIDES)
        if aimed:
            what = joined(side, self._described(Scope(), noun, on_board=True))
            if choice := self._choice(scope, what, is_on_board=True):
                return choice
        anchor = self.any_of(*scope.anchors) if scope.anchors else None
        if anchor and aimed and self.chance.random() < 0.45:
            return anchor
        what = joined(side, self._described(scope, noun, on_board=True))
        if anchor and self.adorns():
            near = self.any_of("beside", "beside", "around", "opposite")
            return f"all {self._described(scope, noun, on_board=True)} {near} {anchor}"
        return joined(
            self._pick(scope, aimed), what, anchor and self.adorns() and f"except {anchor}"
        )

    def player(self, scope: Scope) -> str:
        owners = [f"owner of {anchor}" for anchor in scope.anchors if anchor != "self"]
        return self.any_of("my_owner", "enemy_owner", "enemy_owner", "all owners", *owners)

    def _lanes(self, scope: Scope, noun: str) -> str:
        what = joined(self.adorns(0.5) and "enemy", noun)
        if choice := self._choice(scope, what, is_on_board=False):
            return choice
        if scope.anchors and self.chance.random() < 0.6:
            anchor = self.any_of(*scope.anchors)
            return self.any_of(f"lane of {anchor}", f"all {noun} beside {anchor}")
        return f"{self.any_of('random', 'random', 'first', 'last', 'all')} {what}"

    def _cards(self, scope: Scope, noun: str | None = None) -> str:
        noun = noun or self.any_of("card", "card", "minion", *TYPE_WORDS)
        return self._described(scope, noun, on_board=False)

    def cards_in_hand(self) -> str:
        return f"all {self._cards(Scope())} in {self.any_of(*_HOLDERS)} hand"

    def selector(
        self, scope: Scope, reach: Reach, noun: str | None = None, aimed: bool = True
    ) -> str:
        """Something that a verb of this reach acts on. `noun` is the type of a card in a pile."""
        kinds = list(reach & ~(Reach.HAND | Reach.DECK | Reach.TRAP) if scope.is_open else reach)
        (kind,) = self.chance.choices(kinds, [_REACH_ODDS.get(kind, 1) for kind in kinds])
        if kind == Reach.OWNER and not (reach & Reach.MINION and self.chance.random() < 0.6):
            return self.player(scope)
        if kind in (Reach.MINION, Reach.OWNER):
            return self._on_board(scope, "minion" if kind == Reach.MINION else "character", aimed)
        if kind in (Reach.LANE, Reach.EMPTY_LANE):
            return self._lanes(scope, "lane" if kind == Reach.LANE else "empty lane")
        pick = self._pick(scope, aimed)
        if kind == Reach.TRAP:
            return f"{pick} {self.any_of('enemy', 'enemy', 'friendly')} trap"
        if kind == Reach.CARD:
            side = self.any_of("friendly", "enemy", "both")
            return f"{pick} {side} {self._cards(scope, noun)} {self.any_of(*_GONE)}"
        if pick == "all" and aimed and kind != Reach.HAND and not self.adorns(0.1):
            pick = "random"
        cards = self._cards(scope, "minion" if kind == Reach.FALLEN else noun)
        return f"{pick} {cards} in {self.any_of(*_HOLDERS)} {_PILES[kind]}"

    def origin(self, scope: Scope, noun: str | None) -> str:
        """The card that a step makes."""
        if self.chance.random() < 0.55:
            return joined("random", self._cards(scope, noun), self.adorns(0.5) and "in tokens")
        return f"copy of {self.selector(scope, _HOLDS_CARDS, noun)}"

    def dig_filter(self) -> str:
        return self.any_of(self.tag(), self._cards(Scope()), f"card with cost <= {self.small()}")

    def counted(self, scope: Scope) -> str:
        """All the things of a kind."""
        return self.selector(scope, _HOLDS_CARDS, aimed=False)

    def _player_stat(self) -> tuple[str, int]:
        stat = self.any_of(*PLAYER_STATS)
        of_enemy = stat != "turn" and self.chance.random() < 0.3
        return "enemy_" * of_enemy + stat, USUAL_SIZES.get(stat, 2)

    def _term(self, scope: Scope, has_target: bool) -> str:
        kind, stat = self.chance.random(), self.any_of("attack", "attack", "cost", *CARD_STATS)
        if kind < 0.3 and scope.has_event and self.adorns(2):
            return "that_much"
        if kind < 0.25:
            return f"count of {self.counted(scope)}"
        if kind < 0.45 and scope.anchors:
            return f"{stat} of {self.any_of(*scope.anchors)}"
        if kind < 0.55:
            return f"{stat} of {self.counted(scope)}"
        if kind < 0.65 and has_target:
            return f"its {stat}"
        if kind < 0.75 and not scope.is_open:
            return f"random {self.any_of(0, 1, 1, 2)} to {self.small() + 2}"
        name, size = self._player_stat()
        return f"half {name}" if size > 4 else name

    def amount(self, scope: Scope, has_target: bool = False) -> str:
        """One that is counted in the game."""
        amount = joined(self.adorns(0.3) and f"{self.small() + 1} *", self._term(scope, has_target))
        if self.adorns(0.8):
            other = self._term(scope, has_target) if self.adorns() else self.small()
            amount += f" {self.any_of('+', '+', '-')} {other}"
        return amount

    def _clause(self, scope: Scope) -> str:
        kind, sign = self.chance.random(), self.any_of("<=", ">=", ">=", *SIGNS)
        if kind < 0.2:
            return self.any_of("combo", "combo", "gathering", "my_turn", "lit")
        if kind < 0.28 and not scope.is_open:
            return f"chance {self.any_of(25, 50, 50, 75)}"
        if kind < 0.45 and scope.anchors:
            qualities = ("friendly", "enemy", "minion", self.tag(), *STATES)
            return f"{self.any_of(*scope.anchors)} is {self.any_of(*qualities)}"
        if kind < 0.7:
            return self.counted(scope)
        if kind < 0.8:
            return f"({self.amount(scope)}) {sign} ({self.any_of(self.amount(scope), 2, 3)})"
        name, size = self._player_stat()
        return f"{name} {sign} {size + self.any_of(-1, 0, 0, 1)}"

    def condition(self, scope: Scope) -> str:
        text = joined(self.adorns(0.6) and "not", self._clause(scope))
        while self.adorns(0.4):
            text += f" {self.any_of('and', 'or')} {self._clause(scope)}"
        return text

    def _party(self, noun: str, is_held: bool, side: str) -> str:
        if is_held and noun != "card" and self.chance.random() < 0.45:
            return "self"
        other = is_held and noun == "minion" and self.adorns(1.5) and "other"
        noun = self.any_of("card", "spell", "minion") if noun == "card" and self.adorns(2) else noun
        return joined(other, side or "any", self._described(Scope(), noun, noun != "card"))

    def trigger(self, is_held: bool, is_trap: bool = False) -> tuple[str, Scope]:
        """An event, and what the steps that answer it can speak of. A minion holds it, or not."""
        verb = self.any_of(*HAPPENINGS)
        happening, side = HAPPENINGS[verb], self.any_of(*_SIDES)
        scope = Scope(["self"] * is_held, has_event=True)
        if is_trap and verb not in ("dies", *_ABOUT_CHARACTERS):
            side = "enemy"  # it fires on the enemy's turn only
        if happening.subject == "owner":
            subject = {"friendly": "my", "": "each"}.get(side, side)
            subject += "" if verb.startswith("turn") else " owner"
        else:
            noun = "card" if verb in _ABOUT_CARDS else "minion"
            noun = self.any_of(noun, "character") if verb in _ABOUT_CHARACTERS else noun
            subject = self._party(noun, is_held, side)
            if noun != "card" and verb != "dies":
                scope.anchors += ["that"] if happening.link is None else ["source", "victim"]
        other = None
        if happening.link is not None and self.adorns():
            party = self._party(self.any_of("minion", "character"), False, self.any_of(*_SIDES))
            other = joined(happening.link, party)
        once = not is_trap and self.adorns() and "once a turn"
        condition = self.adorns(0.5) and f"if {self.condition(scope)}"
        return joined(subject, verb, other, once, condition), scope
