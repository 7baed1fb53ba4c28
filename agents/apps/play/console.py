"""A game against a bot, asked and told a line at a time."""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from rich.console import Console
from rich.text import Text

from ninecommon.core import Json
from ninecommon.game import BaseGame
from ninecommon.validation import printable, quote

if TYPE_CHECKING:
    from ninetales_env.narration import Narrator

_MAX_LINE = 400
_COMMANDS = """\
Type a move's number, or the move itself. Several may share a line: `1 2`, or `attack 0, confirm`.
  card NAME    a card's text          cemetery    both cemeteries
  board        the board again        deck        what is left in your deck
  help         this page              quit        give the game up"""


class Left(Exception):
    """The person has quit."""


def say(text: str = "", style: str = "") -> None:
    """Names stay text: neither rich's markup nor the terminal's is obeyed."""
    Console().print(Text(printable(text, lines=True), style), soft_wrap=True)


def ask(prompt: str) -> str:
    return " ".join(input(prompt)[:_MAX_LINE].split())


def _numbered(typed: str, options: Sequence[str]) -> str:
    if not typed.isdecimal():
        return typed
    if not 1 <= int(typed) <= len(options):
        raise ValueError(f"there is no number {quote(int(typed))}; the list goes to {len(options)}")
    return options[int(typed) - 1]


def choose(question: str, options: Sequence[str], check: Callable[[str], Any]) -> str:
    """One of the options, the first by default, or any other text that `check` lets pass."""
    say(question, "bold")
    say("  ".join(f"{number}) {option}" for number, option in enumerate(options, 1)))
    while True:
        try:
            chosen = _numbered(ask("> ") or "1", options)
            check(chosen)
        except ValueError as error:
            say(str(error), "red")
        else:
            return chosen


class Sitting:
    """`bots_move` is given the bot's view. `quitting` is the question asked before a `quit`."""

    def __init__(
        self,
        game: BaseGame,
        seat: int,
        narrator: "Narrator",
        bots_move: Callable[[Json], str],
        quitting: str,
    ) -> None:
        self._game, self._seat, self._narrator = game, seat, narrator
        self._bots_move, self._quitting = bots_move, quitting
        self._view, self._board_shown = game.view(seat), ""

    def _play(self, move: str) -> None:
        before = self._view
        self._game.play(move)
        self._view = self._game.view(self._seat)
        for line in self._narrator.news(before, move, self._view):
            say(line, "cyan")

    def _show_board(self) -> None:
        """While a choice is being put together only its last line changes, and that will do."""
        board, before = self._narrator.board(self._view), self._board_shown
        top, _, last_line = board.rpartition("\n")
        if board != before:
            say(last_line if top in (before, before.rpartition("\n")[0]) else f"\n{board}")
        self._board_shown = board

    def _show(self) -> list[str]:
        """Gives the moves as they are numbered. Of those that mean the same, one is listed."""
        self._show_board()
        moves: dict[str, str] = {}
        for move in self._view["legal_moves"]:
            moves.setdefault(self._narrator.meaning(self._view, move), move)
        say(f"\n{self._narrator.question(self._view)}", "bold")
        width = max(map(len, moves.values()))
        for number, (meaning, move) in enumerate(moves.items(), 1):
            say(f"{number:3}) {move:{width}}  {meaning}")
        return list(moves.values())

    def _obey(self, line: str) -> bool:
        """Whether the line was a command and not a move."""
        match line.lower().split():
            case []:
                say("Type a number or a move, or `help`.")
            case ["help" | "h" | "?"]:
                say(f"{self._narrator.rules()}\n\n{_COMMANDS}")
            case ["board"]:
                self._board_shown = ""
                self._show()
            case ["cemetery" | "deck" as kind]:
                say(self._narrator.piles(self._view, kind))
            case ["card", *name]:
                say(self._narrator.card(" ".join(name)))
            case ["quit" | "q" | "exit" | "concede"]:
                if ask(f"{self._quitting} (y/n) ").lower() in ("y", "yes"):
                    raise Left
            case _:
                return False
        return True

    def _moves_in(self, line: str, listed: Sequence[str]) -> list[str]:
        whole = self._narrator.spelled_out(self._view, line)
        if whole != line:  # a card's name may hold a comma
            return [whole]
        parts = re.split(r"[,; ]" if re.fullmatch(r"[\d,; ]+", line) else "[,;]", line)
        typed = [_numbered(part.strip(), listed) for part in parts if part.strip()]
        moves = [self._narrator.spelled_out(self._view, part) for part in typed]
        return [" ".join(move.lower().split()) for move in moves]

    def _play_line(self, moves: Sequence[str]) -> None:
        """The rest are dropped once the moment has passed, or the hand's numbers have shifted."""
        asked = self._view
        for move in moves:
            has_passed = any(self._view[key] != asked[key] for key in ("active", "turn", "phase"))
            old, new = (view["players"][self._seat]["hand"] for view in (asked, self._view))
            if has_passed or (old != new and move in asked["legal_moves"]):
                say(f"The game has moved on, so `{move}` was not played.", "red")
                return
            self._play(move)

    def _persons_turn(self) -> None:
        listed, view = self._show(), self._view
        while self._view is view:
            line = ask("> ")
            try:
                if not self._obey(line):
                    self._play_line(self._moves_in(line, listed))
            except ValueError as error:
                say(str(error), "red")

    def run(self) -> None:
        """To the end of the game. A move that the person has no choice in is made for them."""
        while not self._game.over:
            legal = self._view["legal_moves"]
            if self._game.to_move != self._seat:
                self._play(self._bots_move(self._game.view(self._game.to_move)))
            elif len(legal) == 1:
                self._play(legal[0])
            else:
                self._persons_turn()
        say(f"\n{self._narrator.verdict(self._view)}", "bold")
