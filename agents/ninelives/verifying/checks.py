"""Going through a log, and checking each position, list of legal moves and step."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ninecommon.core import Json
from ninelives_agents.ninelives.verifying.comparing import with_left_out_keys, worded
from ninelives_agents.ninelives.verifying.log import Key, Line
from ninelives_agents.ninelives.verifying.outcomes import Step, Verdict
from ninelives_agents.ninelives.verifying.snapshot import Snapshot
from ninelives_agents.ninelives.verifying.suspects import Suspect, source_of, suspects_of
from ninelives_env import CardPool, Game, IllegalMove, action_to_move, move_to_action
from ninelives_env.moves import MOVES, moves_in
from ninelives_env.positions.writer import write_position

POSITION, LEGAL_MOVES, STEP = "position", "legal moves", "step"
_SHOWN_NUMBERS = ("hand_costs", "threat", "winning_blow", "turn_seconds")
_UNKNOWN = re.compile(r"""unknown (?:card|item|[\w ]*keyword) ['"](.*?)['"](?=;| \(|$)""")


@dataclass(frozen=True)
class Check:
    topic: str
    verdict: Verdict
    involved: list[Suspect]
    suspects: list[Suspect]  # those of them that could be behind a difference, likeliest first
    details: Sequence[str]
    lines: list[Line] = field(default_factory=list)  # enough to check it again, if it differs
    number: int = 0


def _check(topic: str, details: list[str], suspects: list[Suspect], *others: Suspect) -> Check:
    verdict = Verdict.DIFFERS if details else Verdict.AGREES
    return Check(topic, verdict, [*dict.fromkeys((*suspects, *others))], suspects, details)


def _of(check: Check, *lines: Line) -> Check:
    kept = list(lines) if check.verdict == Verdict.DIFFERS else []
    return replace(check, lines=kept, number=lines[0].number)


def _spelled(move: str) -> str:
    with suppress(IllegalMove):
        return action_to_move(move_to_action(move))
    return move


class Checker:
    """`taken` gathers the keys that the log never gives, which follow our own play."""

    def __init__(self, pool: CardPool, keys: Collection[Key], quickly: bool = False) -> None:
        self.pool, self.keys, self.quickly = pool, keys, quickly
        self.taken: set[str] = set()
        self._in_doubt = False

    def _read(self, line: Line) -> tuple[Snapshot | None, Check]:
        try:
            return Snapshot(line.position, self.pool), _check(POSITION, [], [])
        except ValueError as error:
            reason = str(error).removeprefix("view: ")
        name = _UNKNOWN.search(reason)
        suspect = (
            Suspect(name[1], "unknown to us") if name else Suspect(None, "unreadable position")
        )
        return None, _check(POSITION, [reason], [suspect])

    def _legal_moves(self, line: Line, now: Snapshot) -> Iterator[Check]:
        given, mover = now.given, now.given.active
        listed = line.legal_moves
        if (
            listed is None
            and "legal_moves" in given.model_fields_set
            and given.seat in (None, mover)
        ):
            listed = list(given.legal_moves)
        if (mover, "hand") in now.hidden:
            return
        ours = moves_in(now.rehearsal.look().mask)
        made = [] if line.move is None else [line.move]
        theirs = [*dict.fromkeys(map(_spelled, [*(ours if listed is None else listed), *made]))]
        odd = [move for move in (*theirs, *ours) if (move in theirs) != (move in ours)]
        if listed is None and not odd:
            return
        details = [
            f"{m!r} is legal only {'by our rules' if m in ours else 'in the log'}" for m in odd
        ]
        suspects, others = (
            [Suspect(source_of(move, now.position, self.pool), LEGAL_MOVES) for move in moves]
            for moves in (odd, ours)
        )
        yield _check(LEGAL_MOVES, details, suspects, *others)

    def _shown_numbers(self, now: Snapshot) -> Iterator[Check]:
        given = now.given
        seat = given.active if given.seat is None else given.seat
        keys = [key for key in _SHOWN_NUMBERS if key in given.model_fields_set]
        if not keys or (seat, "hand") in now.hidden:
            return
        ours = Game.from_position(write_position(now.state, self.pool), self.pool).view(seat)
        for key, theirs in given.model_dump(include={*keys}, mode="json").items():
            details = [] if theirs == ours[key] else [worded(key, theirs, ours[key])]
            cards, odd = [], []
            if key == "hand_costs":
                cards = [Suspect(card["card"], "cost") for card in ours["players"][seat]["hand"]]
                odd = [s for s, a, b in zip(cards, theirs, ours[key], strict=False) if a != b]
            yield _check(key, details, odd or [Suspect(None, key)], *cards)

    def _step(
        self, move: str, before: Snapshot, after: Snapshot
    ) -> tuple[Check | None, Json | None]:
        """With the position after it, if that has keys of ours to be filled in."""
        is_hidden = (before.given.active, "hand") in before.hidden
        if move not in (MOVES if is_hidden else moves_in(before.rehearsal.look().mask)):
            self._in_doubt = bool(self.taken)
            return None, None  # the check of the legal moves reports it
        step = Step(before, move_to_action(move), after, self.pool, self.keys)
        verdict, ours, details = step.outcome(self.quickly)
        suspects = [Suspect(None, "a hidden hand")]
        if not is_hidden:
            afters = [after.position, *filter(None, [ours])]
            suspects = suspects_of(move, before.position, afters, self.pool)
        check = self._weighed(Check(STEP, verdict, suspects, suspects, details))
        completed, taken = with_left_out_keys(after, ours or after.position, self.keys)
        if not taken:
            return check, None
        self.taken |= taken
        self._in_doubt = self._in_doubt or verdict == Verdict.OPEN or step.leaves_doubt(completed)
        return check, completed

    def _weighed(self, check: Check) -> Check:
        """Once our values for left-out keys are a guess, a difference may be that guess's."""
        is_unproven = self._in_doubt and check.verdict == Verdict.DIFFERS
        return replace(check, verdict=Verdict.OPEN) if is_unproven else check

    def check(self, lines: Iterable[Line]) -> Iterator[Check]:
        last, before = None, None
        for line in lines:
            now, readable = self._read(line)
            yield _of(readable, line)
            if not (last and last.move is not None and last.match == line.match):
                self._in_doubt = False
            elif not (before and now):
                self._in_doubt = bool(self.taken)
            elif now.given.turn < before.given.turn:  # another match has begun
                self._in_doubt = False
            else:
                step, completed = self._step(_spelled(last.move), before, now)
                if step:
                    yield _of(step, last, line)
                with suppress(ValueError):  # after a difference, our keys may not fit theirs
                    if completed:
                        now = Snapshot(completed, self.pool)
                        line = line.model_copy(update={"position": completed})
            for check in (*self._legal_moves(line, now), *self._shown_numbers(now)) if now else ():
                yield _of(self._weighed(check), line)
            last, before = line, now
