"""`train.py`: start a run, or resume one or a whole sweep."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from ninecommon.console import say
from ninecommon.validation import quote
from ninelives_agents.apps import training_jobs
from ninelives_agents.apps.command_line import hydra_command
from ninelives_agents.apps.game_defaults import typed_keys
from ninelives_agents.apps.training_jobs import Job
from ninelives_agents.core.files import import_from_working_folder
from ninelives_agents.core.games import Ability, describe, game_package, pool_from_options
from ninelives_agents.core.options import Options, checked
from ninelives_agents.training.options import TrainOptions
from ninelives_agents.training.saved_config import CHECKPOINT_FILE, CONFIG_FILE, run_folders

if TYPE_CHECKING:
    from ninelives_agents.training.checkpoint import Checkpoint


class _Waiting(Options):
    rank_timeout: Annotated[float, Field(ge=1, le=1e6)] = 900


def _check_abilities(options: TrainOptions) -> None:
    game = describe(options.game.name)
    if options.varies_cards:
        game.require(Ability.VARIED_CARDS, "variation")
    if options.coach.is_on:
        game.require(Ability.COACH, "coach")


def _allow_users_bots(options: TrainOptions) -> None:
    """A stored run or config may name a class, and only the command line may have it imported."""
    from ninelives_agents.matches.players import is_users_bot

    for key, names in ("opponent", options.opponents), ("eval.opponents", options.eval.opponents):
        for name in filter(is_users_bot, names):
            if key not in typed_keys():
                raise ValueError(
                    f"{key}: this run needs the class {quote(name)}, which is not imported "
                    f"unasked. If you trust it, name it again with {key}="
                )
            import_from_working_folder()


def _run(job: Job, checkpoint: "Checkpoint | None" = None) -> None:
    from ninelives_agents.training.fallback import checked_ranks
    from ninelives_agents.training.gpu_trial import GpuTrial
    from ninelives_agents.training.methods import method_of
    from ninelives_agents.training.run import Stopped, sole_use_of, train

    run_dir, options, choice = job
    if checkpoint:
        pool = checkpoint.pool
    else:
        if options.hooks_args and not options.hooks:
            raise ValueError("hooks_args: they need hooks=module:Class")
        _check_abilities(options)
        pool = pool_from_options(
            options.game.name, options.cards, options.builtin_cards, options.variant
        )
        game_package(options.game.name).Batch(1, cards=pool, decks=options.decks)  # names a bad one
    _allow_users_bots(options)
    method = method_of(options)
    ranks = checked_ranks(GpuTrial(options, pool, choice, run_dir if checkpoint else None))
    learner = method.learner(options, pool, ranks, checkpoint and checkpoint.learner, choice)
    with sole_use_of(run_dir) if ranks.is_main else nullcontext():
        if ranks.is_main and not checkpoint and (run_dir / CHECKPOINT_FILE).exists():
            raise ValueError(f"{run_dir} holds a run: use resume={run_dir}, or another run_dir")
        try:
            train(learner, run_dir)
        except Stopped:
            say(f"Stopped and saved. Carry on with: resume={run_dir}")
            raise


def _resume(asked: Job) -> None:
    from ninelives_agents.training.checkpoint import load_checkpoint

    run_dir = asked.run_dir
    if (run_dir / CONFIG_FILE).exists() and not (run_dir / CHECKPOINT_FILE).exists():
        return _run(training_jobs.from_config(run_dir, asked, resuming=True))
    checkpoint = load_checkpoint(run_dir)
    options = training_jobs.resumed_options(checkpoint.options, asked)
    _run(asked._replace(options=options), checkpoint)


@hydra_command("train", TrainOptions, training_jobs.plan_sweep)
def main(config: dict[str, Any]) -> None:
    asked = training_jobs.typed_job(config)
    waiting = checked(_Waiting, {key: config[key] for key in config.keys() & {"rank_timeout"}})

    # Torch is slow to import, and `--help` or a bad option should not wait for it.
    from ninelives_agents.policy.user_network import import_network
    from ninelives_agents.training.hooks import import_hooks
    from ninelives_agents.training.ranks import join_ranks

    join_ranks(waiting.rank_timeout)  # first, so that the others learn of any error in this one
    if asked.choice.own:
        import_network(asked.choice.own.network)
    if asked.options.hooks and "hooks" in typed_keys():
        import_hooks(asked.options.hooks)
    if config["resume"] is None:
        return _run(training_jobs.new_job(config, asked))
    folder = Path(str(config["resume"]))
    if "run_dir" in typed_keys() and asked.run_dir.resolve() != folder.resolve():
        raise ValueError("run_dir: a resumed run stays in its folder; copy it to branch off")
    if config.get("config") is not None:
        raise ValueError("config: it starts a new run, and a resumed one keeps its own options")
    for run_dir in run_folders(folder):
        _resume(asked._replace(run_dir=run_dir))
