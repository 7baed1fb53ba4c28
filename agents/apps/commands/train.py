"""`train.py`: start a run, or resume one."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import hydra
from omegaconf import OmegaConf

from ninecommon.validation import quote
from ninelives_agents.apps.command_line import hydra_command
from ninelives_agents.apps.game_defaults import add_game_defaults, typed_keys
from ninelives_agents.core.files import import_from_working_folder
from ninelives_agents.core.games import Ability, describe, game_package, pool_from_options
from ninelives_agents.core.options import GameOptions, checked, leaves
from ninelives_agents.policy.options import UserModel
from ninelives_agents.training.model_choice import ModelChoice, same_network
from ninelives_agents.training.options import TrainOptions

_FREE_ON_RESUME = (
    "decisions",
    "minutes",
    "device",
    "games_on",
    "compile",
    "threads",
    "checkpoint_seconds",
    "eval.",
)


def _portable(options: TrainOptions) -> TrainOptions:
    decks = game_package(options.game.name).inline_deck_files(options.decks)
    return options.model_copy(update={"decks": decks})


def _check_abilities(options: TrainOptions) -> None:
    game = describe(options.game.name)
    if options.varies_cards:
        game.require(Ability.VARIED_CARDS, "variation")
    if options.coach.is_on:
        game.require(Ability.COACH, "coach")
    if options.games_on == "cuda":
        game.require(Ability.GAMES_ON_GPU, "games_on")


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


def _resumed_options(saved: TrainOptions, given: TrainOptions) -> TrainOptions:
    """The saved options, with those that the command line asks for and that may change."""
    defaults = dict(leaves(OmegaConf.to_container(hydra.compose("train"))))
    before, typed = dict(leaves(saved.model_dump())), typed_keys()
    merged = saved.model_dump()
    for key, value in leaves(_portable(given).model_dump()):
        if (key in typed or value != defaults.get(key)) and value != before.get(key):
            if not key.startswith(_FREE_ON_RESUME):
                raise ValueError(f"{key}: the run has {before.get(key)!r}, and resuming keeps that")
            group, _, name = key.rpartition(".")
            (merged[group] if group else merged)[name] = value
    return checked(TrainOptions, merged)


def _model_choice(config: dict[str, Any]) -> ModelChoice:
    """Takes the keys of a user's network out of `config`."""
    typed = frozenset(key for key in typed_keys() if key.partition(".")[0] == "model")
    given = {key: config.pop(key) for key in UserModel.model_fields}
    if given["network"] is None:
        if given["network_args"]:
            raise ValueError("network_args: they need network=module:Class")
        return ModelChoice(None, typed)
    if typed:
        raise ValueError("model: it shapes our network; give your own its network_args")
    return ModelChoice(checked(UserModel, given))


@hydra_command("train", TrainOptions)
def main(config: dict[str, Any]) -> None:
    resume, run_dir = config.pop("resume"), Path(str(config.pop("run_dir")))
    if resume is None:
        add_game_defaults(config, "train", checked(GameOptions, config["game"]).name)
    choice = _model_choice(config)
    given = checked(TrainOptions, config)
    if resume is not None:
        if "run_dir" in typed_keys() and run_dir.resolve() != Path(str(resume)).resolve():
            raise ValueError("run_dir: a resumed run stays in its folder; copy it to branch off")
        run_dir = Path(str(resume))

    # Torch is slow to import, and `--help` or a bad option should not wait for it.
    from ninelives_agents.policy.user_network import import_network
    from ninelives_agents.training.checkpoint import CHECKPOINT_FILE, load_checkpoint
    from ninelives_agents.training.hooks import import_hooks
    from ninelives_agents.training.methods import method_of
    from ninelives_agents.training.ranks import Ranks, joined_ranks, pick_device
    from ninelives_agents.training.run import sole_use_of, train

    if own := choice.own:
        import_network(own.network)
    if given.hooks and "hooks" in typed_keys():
        import_hooks(given.hooks)
    checkpoint = None if resume is None else load_checkpoint(run_dir)
    if checkpoint:
        options, pool = _resumed_options(checkpoint.options, given), checkpoint.pool
        if own and not same_network(own, options.model):
            raise ValueError(f"network: the run has {options.model}, and resuming keeps that")
    else:
        if given.hooks_args and not given.hooks:
            raise ValueError("hooks_args: they need hooks=module:Class")
        _check_abilities(given)
        pool = pool_from_options(given.game.name, given.cards, given.builtin_cards)
        game_package(given.game.name).Batch(1, cards=pool, decks=given.decks)  # names a bad file
        options = _portable(given)
    _allow_users_bots(options)
    method = method_of(options)
    device = pick_device(method.only_device or options.device)
    with joined_ranks(device):
        ranks = Ranks(device, options.threads)
        learner = method.learner(options, pool, ranks, checkpoint and checkpoint.learner, choice)
        with sole_use_of(run_dir) if ranks.is_main else nullcontext():
            if ranks.is_main and not checkpoint and (run_dir / CHECKPOINT_FILE).exists():
                raise ValueError(f"{run_dir} holds a run: use resume={run_dir}, or another run_dir")
            train(learner, run_dir)
