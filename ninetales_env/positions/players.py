"""One player of a position, checked and written into the game record."""

from collections.abc import Sequence
from typing import Any

from ninecommon.validation import spelled, unknown, word_key

from ..cards.card_pool import CardPool
from ..engine.constants import MAX_NUMBER, NO_CARD
from ..engine.vocabulary import CardType, Keyword, Phase
from .schema import CampCard, Player

_CREATURE_KEYS = (
    *("attack", "health", "full_health", "passing_attack", "keywords"),
    *("stunned", "attacking", "foe", "blocking", "blocked"),
)


def require(holds: object, path: str, reason: str) -> None:
    if not holds:
        raise ValueError(f"{path}: {reason}")


def row_of(name: str, path: str, pool: CardPool) -> int:
    try:
        return pool.row(name)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


class PlayerReader:
    """`game` has its phase and turn already. `is_hidden` for the enemy in a view."""

    def __init__(self, game: Any, seat: int, pool: CardPool, is_hidden: bool) -> None:
        self.side, self.secrets = game["sides"][seat], game["secrets"][seat]
        self.deck = game["decks"][seat]["cards"]
        self.phase, self.turn = Phase(game["phase"]), int(game["turn"])
        self.path = f"players[{seat}]"
        self.pool = pool
        self.is_hidden = is_hidden

    def _row(self, name: str | None, path: str, may_be_token: bool = False) -> int:
        if name is None:
            require(self.is_hidden, path, "null stands only for the enemy's hidden cards in a view")
            return NO_CARD
        row = row_of(name, path, self.pool)
        require(may_be_token or not self.pool.at(row).token, path, "a token exists only in play")
        return row

    def _rows(self, key: str, names: Sequence[str | None]) -> list[int]:
        return [self._row(name, f"{self.path}.{key}[{i}]") for i, name in enumerate(names)]

    def show_race_of(self, row: int) -> None:
        card = self.pool.at(row)
        if not card.token:
            self.side["races"][self.pool.races.index(card.race)] = 1

    def _face_down(self, index: int, entry: CampCard, row: int, path: str) -> None:
        for key in _CREATURE_KEYS:
            require(not getattr(entry, key), f"{path}.{key}", "a face-down card has none")
        left = entry.preparation or 0
        if row:
            card = self.pool.at(row)
            require(not card.token, f"{path}.card", "a token is never face down")
            reason = f"more than the {card.preparation} printed"
            require(left <= max(card.preparation, 1), f"{path}.preparation", reason)
            reason = "a creature at 0 is face up"
            require(left or card.type != CardType.CREATURE, f"{path}.preparation", reason)
        slot = self.side["camp"][index]
        slot["face_down"], slot["progress"] = 1, entry.progress
        self.secrets["camp"][index], self.secrets["preparation"][index] = row, left

    def _creature(self, index: int, entry: CampCard, row: int, path: str) -> None:
        is_creature = row and self.pool.at(row).type == CardType.CREATURE
        require(is_creature, f"{path}.face_down", "only a creature can be face up in a camp")
        for key in ("preparation", "progress"):
            require(not getattr(entry, key), f"{path}.{key}", "a face-up card has none")
        card, has_foe = self.pool.at(row), entry.foe is not None
        attack = card.attack if entry.attack is None else entry.attack
        health = entry.health or min(card.health, entry.full_health or MAX_NUMBER)
        full_health = entry.full_health or max(card.health, health)
        require(health <= full_health, f"{path}.full_health", "is below `health`")
        lasting = attack - entry.passing_attack
        require(0 <= lasting <= MAX_NUMBER, f"{path}.passing_attack", f"would leave {lasting}")
        blocking = has_foe and not entry.attacking if entry.blocking is None else entry.blocking
        blocked = has_foe and entry.attacking if entry.blocked is None else entry.blocked
        too_soon = f"cannot be so in the phase {spelled(self.phase)!r}"
        attackers_shown = Phase.ATTACK_WINDOW <= self.phase <= Phase.DEFENCE_WINDOW
        require(attackers_shown or not entry.attacking, f"{path}.attacking", too_soon)
        for key, given in (("foe", has_foe), ("blocking", blocking), ("blocked", blocked)):
            require(self.phase == Phase.DEFENCE_WINDOW or not given, f"{path}.{key}", too_soon)
        require(not (blocking and entry.attacking), f"{path}.blocking", "an attacker cannot block")
        require(entry.attacking or not blocked, f"{path}.blocked", "it is not attacking")
        require(blocking or blocked or not has_foe, f"{path}.foe", "it is not in a block")
        slot, keywords = self.side["camp"][index], entry.keywords
        slot["card"], slot["attack"], slot["passing_attack"] = row, attack, entry.passing_attack
        slot["health"], slot["full_health"], slot["stunned"] = health, full_health, entry.stunned
        slot["attacking"], slot["blocking"], slot["blocked"] = entry.attacking, blocking, blocked
        slot["foe"] = 0 if entry.foe is None else 1 + entry.foe
        slot["keywords"] = [k in (card.keywords if keywords is None else keywords) for k in Keyword]
        self.show_race_of(row)

    def _camp_card(self, index: int, entry: CampCard) -> None:
        path, size = f"{self.path}.camp[{index}]", self.pool.settings.camp_size
        require(index < size, path, f"a camp has {size} slots")
        require(self.phase != Phase.MULLIGAN, path, "the camp is empty in the mulligan")
        since = self.turn if entry.since is None else entry.since
        require(since <= self.turn, f"{path}.since", "is after `turn`")
        self.side["camp"][index]["since"] = since
        row = self._row(entry.card, f"{path}.card", may_be_token=True)
        face_down = entry.face_down
        if face_down is None:
            is_creature = row and self.pool.at(row).type == CardType.CREATURE
            face_down = bool(entry.preparation) or not is_creature
        (self._face_down if face_down else self._creature)(index, entry, row, path)

    def read(self, player: Player) -> None:
        side, settings = self.side, self.pool.settings
        side["health"] = settings.start_health if player.health is None else player.health
        is_alive = side["health"] or self.phase == Phase.OVER
        require(is_alive, f"{self.path}.health", "0 ends the game, and this one is not over")
        side["level"] = player.level or settings.start_level
        side["points"], side["played"] = player.points, player.played
        hand, deck = self._rows("hand", player.hand), self._rows("deck", player.deck)
        limit = settings.hand_limit
        require(len(hand) <= limit, f"{self.path}.hand", f"holds at most {limit} cards")
        cemetery = self._rows("cemetery", player.cemetery)
        side["hand_size"], side["deck_size"] = len(hand), len(deck)
        side["cemetery_size"], side["cemetery"][: len(cemetery)] = len(cemetery), cemetery
        self.secrets["hand"][: len(hand)] = hand
        self.secrets["deck_list"][: len(deck)], self.deck[: len(deck)] = sorted(deck), deck[::-1]
        for row in set(cemetery):
            self.show_race_of(row)
        for index, race in enumerate(map(word_key, player.shown_races)):
            if race not in self.pool.races:
                reason = unknown("race", race, self.pool.races)
                raise ValueError(f"{self.path}.shown_races[{index}]: {reason}")
            side["races"][self.pool.races.index(race)] = 1
        for index, entry in enumerate(player.camp):
            if entry is not None:
                self._camp_card(index, entry)
