"""The `mcts` baseline for Nine Lives: Monte Carlo search over redeals of what it cannot see."""

from ninecommon.card_pool import Cards
from ninecommon.validation import whole_number
from ninelives_agents.ninelives.bots.scripted import ScriptedBot
from ninelives_agents.ninelives.planning.planner import Planner
from ninelives_agents.ninelives.planning.workspace import MAX_ROLLOUTS


class MctsBot(ScriptedBot):
    """Plays each of its best turns out through the enemy's reply and its own next turn."""

    def __init__(
        self,
        seed: int | None = None,
        cards: Cards = None,
        game: str | None = None,
        *,
        rollouts: int = 1000,
    ) -> None:
        super().__init__(seed, cards, game)
        rollouts = whole_number("rollouts", rollouts, 1, MAX_ROLLOUTS)
        self.planner = Planner(width=24, plans=16, rollouts=rollouts, turns=2)
