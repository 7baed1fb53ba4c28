"""`train.py`: start a run, or resume one."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import hydra
from omegaconf import OmegaConf

from ninecommon.card_pool import BasePool
from ninelives_agents.apps.command_line import hydra_command
from ninelives_agents.apps.game_defaults import add_game_defaults, typed_keys
from ninelives_agents.core.games import Ability, describe, game_package, pool_from_options
from ninelives_agents.core.options import GameOptions, checked, leaves
from ninelives_agents.policy.options import ModelOptions, UserModel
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


def _check_lookahead(options: TrainOptions, own: UserModel | None) -> None:
    """Its network has one shape and runs in the compiled core, on the CPU."""
    describe(options.game.name).require(Ability.LOOKAHEAD, "method")
    asked = {
        "network": own,
        "model": _model_is_typed(),
        "coach": options.coach.is_on,
        "version": options.version == 1,
        "device": options.device == "cuda",
        "games_on": options.games_on == "cuda",
    }
    for key, is_asked in asked.items():
        if is_asked:
            raise ValueError(f"{key}: this is for method=plain, and the run's method is lookahead")


def _resumed_options(saved: TrainOptions, given: TrainOptions) -> TrainOptions:
    """The saved options, with those that the command line asks for and that may change."""
    defaults = dict(leaves(OmegaConf.to_container(hydra.compose("train"))))
    before, typed = dict(leaves(saved.model_dump())), typed_keys()
    merged = saved.model_dump()
    for key, value in leaves(_portable(given).model_dump()):
        if (key in typed or value != defaults[key]) and value != before.get(key):
            if not key.startswith(_FREE_ON_RESUME):
                raise ValueError(f"{key}: the run has {before.get(key)!r}, and resuming keeps that")
            group, _, name = key.rpartition(".")
            (merged[group] if group else merged)[name] = value
    return checked(TrainOptions, merged)


def _model_is_typed() -> bool:
    return any(key.partition(".")[0] == "model" for key in typed_keys())


def _users_model(config: dict[str, Any]) -> UserModel | None:
    """Takes its keys out of `config`."""
    given = {key: config.pop(key) for key in UserModel.model_fields}
    if given["network"] is None:
        if given["network_args"]:
            raise ValueError("network_args: they need network=module:Class")
        return None
    if _model_is_typed():
        raise ValueError("model: it shapes our network; give your own its network_args")
    return checked(UserModel, given)


def _same_network(own: UserModel, stored: Any) -> bool:
    """Naming the class again is enough: its arguments are stored."""
    same_class = isinstance(stored, UserModel) and stored.network == own.network
    return same_class and own.network_args in ({}, stored.network_args)


def _typed_onto(stored: Any, given: ModelOptions | UserModel) -> ModelOptions | UserModel:
    """`stored` with each typed `model.` key. A model named whole stays as it is given."""
    both_ours = isinstance(stored, ModelOptions) and isinstance(given, ModelOptions)
    if not both_ours or "model" in typed_keys():
        return given
    typed = {key.removeprefix("model.") for key in typed_keys() if key.startswith("model.")}
    return stored.model_copy(update=given.model_dump(include=typed))


def _with_model_of(
    options: TrainOptions, own: UserModel | None, start: Any, opponent: Any
) -> TrainOptions:
    """A run takes the shape of the bot that it starts from, or else of the one that it faces."""
    typed = _model_is_typed()
    if own and not ((stored := start or opponent) and _same_network(own, stored.model)):
        options, typed = options.model_copy(update={"model": own}), True
    if start and typed and not options.model.grows_from(start.model):
        model = _typed_onto(start.model, options.model)
        if not model.grows_from(start.model):
            raise ValueError(
                f"model: init={options.init} fixes the network's shape: {start.model}. "
                "Of our model's options, blocks and card_layers alone may rise"
            )
        return options.model_copy(update={"model": model})
    source = None if typed else start or opponent
    return options.model_copy(update={"model": source.model}) if source else options


def _with_network_settled(
    options: TrainOptions, own: UserModel | None, pool: BasePool
) -> TrainOptions:
    from ninelives_agents.policy.stored_policy import StoredPolicy
    from ninelives_agents.training.network_trial import try_network
    from ninelives_agents.training.version import version_of_run

    game = options.game.name
    start, opponent = (
        StoredPolicy.read(name, game) if name else None for name in (options.init, options.opponent)
    )
    options = _with_model_of(options, own, start, opponent)
    if isinstance(options.model, UserModel):
        try_network(game, options.model, pool, version_of_run(options, pool, start))
    return options


@hydra_command("train", TrainOptions)
def main(config: dict[str, Any]) -> None:
    resume, run_dir = config.pop("resume"), Path(str(config.pop("run_dir")))
    if resume is None:
        add_game_defaults(config, "train", checked(GameOptions, config["game"]).name)
    own = _users_model(config)
    given = checked(TrainOptions, config)
    if resume is not None:
        if "run_dir" in typed_keys() and run_dir.resolve() != Path(str(resume)).resolve():
            raise ValueError("run_dir: a resumed run stays in its folder; copy it to branch off")
        run_dir = Path(str(resume))

    # Torch is slow to import, and `--help` or a bad option should not wait for it.
    from ninelives_agents.policy.user_network import import_network
    from ninelives_agents.training.checkpoint import CHECKPOINT_FILE, load_checkpoint
    from ninelives_agents.training.methods import method_of
    from ninelives_agents.training.ranks import Ranks, joined_ranks, pick_device
    from ninelives_agents.training.run import sole_use_of, train

    if own:
        import_network(own.network)
    checkpoint = None if resume is None else load_checkpoint(run_dir)
    if checkpoint:
        options, pool = _resumed_options(checkpoint.options, given), checkpoint.pool
        if own and not _same_network(own, options.model):
            raise ValueError(f"network: the run has {options.model}, and resuming keeps that")
    else:
        _check_abilities(given)
        pool = pool_from_options(given.game.name, given.cards, given.builtin_cards)
        game_package(given.game.name).Batch(1, cards=pool, decks=given.decks)  # names a bad file
        options = _portable(given)
        if options.method == "plain":
            options = _with_network_settled(options, own, pool)
    if options.method == "lookahead":
        _check_lookahead(options, own)
    device = pick_device("cpu" if options.method == "lookahead" else options.device)
    with joined_ranks(device):
        ranks = Ranks(device, options.threads)
        learner = method_of(options).learner(
            options, pool, ranks, checkpoint and checkpoint.learner
        )
        with sole_use_of(run_dir) if ranks.is_main else nullcontext():
            if ranks.is_main and not checkpoint and (run_dir / CHECKPOINT_FILE).exists():
                raise ValueError(f"{run_dir} holds a run: use resume={run_dir}, or another run_dir")
            train(learner, run_dir)
