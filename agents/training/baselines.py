"""The learner's score against fixed bots, which self-play's even score cannot show."""

from ninelives_agents.matches.match import LocalPlayer, play_match
from ninelives_agents.training.base_learner import BaseLearner
from ninelives_agents.training.seeds import Purpose, seed_for


def baseline_scores(learner: BaseLearner) -> dict[str, float]:
    """On the run's own cards, unvaried. The same deals each time, with no effect on learning."""
    options, pool = learner.options, learner.pool
    seed = seed_for(options.seed, Purpose.BASELINES)
    opponents = {name: LocalPlayer.named(name, seed, pool) for name in options.eval.opponents}
    for name in options.opponents:
        opponents.pop(name, None)  # they are listed last
        opponents[name] = (
            LocalPlayer.named(name, seed, pool)
            if learner.roster
            else LocalPlayer(learner.frozen_bot())
        )
    deals = options.model_dump(include={"decks", "yard_rules"}) | {
        "cards": pool,
        "skip_forced": True,
    }
    return {
        name: play_match(
            learner.bot(), rival, learner.package, options.eval.games // 2, seed, **deals
        ).score
        for name, rival in opponents.items()
    }
