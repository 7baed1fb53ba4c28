"""One person's commentary on a game."""

from collections import Counter
from collections.abc import Iterator

from ninecommon.core import Json
from ninecommon.validation import spelled

from ..cards.card_pool import CardPool
from ..cards.text import KEYWORD_MEANINGS
from ..engine.vocabulary import CardType
from ..rendering.text import as_text
from . import choices
from .changes import SideChanges

_SECRET_PHASES = ("mulligan", "attackers", "defenders")
RULES = """\
Bring the enemy to 0 health. A player who must draw from an empty deck loses.
Each turn both players draw, gain action points, and take actions in turn until both pass.
A card that you play waits face down in your camp, and its preparation falls by the camp's level
at once and every turn. At 0 a creature can fight, and a spell can be cast at no further cost.
Then both choose attackers in secret, and creatures that did not attack may block. Damage stays.
A quick spell keeps the move, and can be answered by another; the last one cast resolves first."""
_MOVES = """\
Moves, with H a hand card and S and T camp slots, as numbered on the board:
  play H, cast hand H, cast camp S     or by name: play CARD, cast CARD
  target myS, target theirS, target them
  attack S, block S T, confirm         your S blocks their T; a choice cannot be taken back
  level, pass, mulligan H H H"""


class Narrator:
    """It is given the person's own views, and repeats a move only once the rules have shown it."""

    question = staticmethod(choices.question)
    spelled_out = staticmethod(choices.spelled_out)

    def __init__(self, pool: CardPool, enemy: str) -> None:
        self._pool, self._enemy = pool, enemy
        self._unshown: list[tuple[bool, str, str]] = []

    def rules(self) -> str:
        """The rules in brief, and the keywords."""
        keywords = (f"{spelled(word).title()}: {text}" for word, text in KEYWORD_MEANINGS.items())
        return "\n".join([RULES, "", _MOVES, "", *keywords])

    def board(self, view: Json) -> str:
        """The view as text."""
        return as_text(view, self._pool)

    def card(self, name: str) -> str:
        """A card's numbers and rules text."""
        card = self._pool.at(self._pool.row(name))
        kind = spelled(card.type).replace("_", " ")
        body = f" {card.attack}/{card.health}" * (card.type == CardType.CREATURE)
        facts = f"{'legendary ' * card.legendary}{card.race} {kind}{body}"
        return f"{card.name}: {facts}, preparation {card.preparation}. {self._pool.text(name)}"

    def piles(self, view: Json, kind: str) -> str:
        """`kind` is `deck` or `cemetery`."""
        lines = []
        for seat, owner in self._owners(view):
            if kind != "deck" or seat == view["seat"]:
                copies = Counter(view["players"][seat][kind]).items()
                lines.append(
                    f"{owner} {kind}: {', '.join(f'{n} {c}' for c, n in copies) or 'empty'}"
                )
        return "\n".join(lines)

    def _owners(self, view: Json) -> list[tuple[int, str]]:
        return [(1 - view["seat"], f"{self._enemy}'s"), (view["seat"], "Your")]

    def meaning(self, view: Json, move: str) -> str:
        """What a move would do, in words."""
        return choices.meaning(view, move, self._pool, self._enemy)

    def verdict(self, view: Json) -> str:
        """How the game ended."""
        if view["result"] in ("draw", "cut_off"):
            return "A draw." if view["result"] == "draw" else "A draw: the turns have run out."
        won = view["result"] == f"seat_{view['seat']}_won"
        loser = view["players"][view["seat"] ^ won]
        cause = " A card was due from an empty deck." if loser["health"] else ""
        return ("You win!" if won else f"{self._enemy} wins.") + cause

    def _spell_cast(self, before: Json, after: Json) -> str:
        """It is on the cascade, or else the first spell to have reached the cemetery."""
        if after["cascade"]:
            return after["cascade"][-1]["card"]
        old, new = (
            [name for name in view["players"][before["active"]]["cemetery"] if self._is_spell(name)]
            for view in (before, after)
        )
        return new[len(old)]

    def _is_spell(self, name: str) -> bool:
        return self._pool[name].type != CardType.CREATURE

    def _deed(self, before: Json, move: str, after: Json) -> str | None:
        mover, (verb, *words) = before["active"], move.split()
        is_own = mover == before["seat"]
        who, s = ("You", "") if is_own else (self._enemy, "s")
        match verb:
            case "attack":
                return f"{who} attack{s} with {choices.creature(before, mover, int(words[0]))}."
            case "block":
                blocker = choices.creature(before, mover, int(words[0]))
                attacker = choices.creature(before, 1 - mover, int(words[1]))
                return f"{who} block{s} {attacker} with {blocker}."
            case "cast":
                name = self._spell_cast(before, after)
                return f"{who} cast{s} {name}. {'' if is_own else self._pool.text(name)}"
            case "target":
                return f"{who} aim{s} it at {choices.aim(before, mover, words[0], self._enemy)}."
            case "play" if is_own:
                return f"You play {before['players'][mover]['hand'][int(words[0])]}."
            case "play":
                return f"{who} plays a card into the camp."
            case "pass" if before["cascade"] and not is_own:
                return f"{who} does not answer."
            case "pass" if before["phase"] == "actions" and not before["cascade"]:
                return "You pass." if is_own else f"{who} passes."
        return None

    def _news(self, before: Json, move: str, after: Json) -> Iterator[str]:
        if deed := self._deed(before, move, after):
            self._unshown.append((before["active"] != before["seat"], move, deed))
        if before["phase"] in _SECRET_PHASES and after["phase"] == before["phase"]:
            return
        yield from (told for *_, told in sorted(self._unshown))  # their order stays secret
        self._unshown = []
        seat = before["seat"]
        sides = [SideChanges(before, after, *owner, self._pool) for owner in self._owners(before)]
        for side in sides:
            yield from side.effects()
        if after["turn"] != before["turn"]:
            starter = "you act" if after["initiative"] == seat else f"{self._enemy} acts"
            yield f"--- Turn {after['turn']}: {starter} first ---"
        old, new = (Counter(view["players"][seat]["hand"]) for view in (before, after))
        if gained := new - old:
            yield f"Into your hand: {', '.join(gained.elements())}."
        for side in sides:
            yield from side.arrivals()

    def news(self, before: Json, move: str, after: Json) -> list[str]:
        """Of either seat's move, from the person's views before and after it."""
        return [line.strip() for line in self._news(before, move, after)]
