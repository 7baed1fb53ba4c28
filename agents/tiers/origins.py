"""What tiers are made from: a policy to teach, and a look-ahead bot that knows the cards."""

from pathlib import Path
from typing import Any, NamedTuple

from ninelives_agents.core.files import write_atomically
from ninelives_agents.core.games import describe
from ninelives_agents.core.options import checked
from ninelives_agents.policy.manifest import (
    GIT_ATTRIBUTES,
    LOOKAHEAD_FILE,
    WEIGHTS_FILE,
    policy_folder,
    read_checked,
    read_manifest,
    read_provenance,
)
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.tiers.arena import Arena
from ninelives_agents.tiers.fitting import best_policy
from ninelives_agents.tiers.installing import LOOKAHEAD
from ninelives_agents.tiers.options import TiersOptions
from ninelives_agents.training.checkpoint import (
    CHECKPOINT_FILE,
    Checkpoint,
    load_checkpoint,
    training_record,
)
from ninelives_agents.training.methods import method_of
from ninelives_agents.training.model_choice import ModelChoice
from ninelives_agents.training.options import TrainOptions
from ninelives_agents.training.ranks import Ranks, pick_device
from ninelives_agents.training.run import train


class Origin(NamedTuple):
    policy: StoredPolicy
    training: dict[str, Any]  # the run behind it
    name: str
    cards_hash: str


def _last_parts(paths: str | list[str] | None) -> Any:
    return [*map(_last_parts, paths)] if isinstance(paths, list) else paths and Path(paths).name


def _without_folders(training: dict[str, Any]) -> dict[str, Any]:
    """Tiers go out to players, who have no use for the trainer's paths."""
    options = training["options"]
    paths: dict[str, Any] = {
        key: _last_parts(options.get(key)) for key in ("cards", "init", "opponent")
    }
    if teacher := options.get("coach", {}).get("teacher"):
        paths["coach"] = options["coach"] | {"teacher": _last_parts(teacher)}
    return training | {"options": options | paths}


def origin_of(options: TiersOptions, run: Checkpoint | None, arena: Arena) -> Origin:
    """The best policy of a plain run, or else `start`."""
    if run and run.options.method == "plain":
        name, policy = best_policy(run, Path(str(options.run_dir)), arena, options.select_games)
        return Origin(policy, _without_folders(training_record(run)), name, run.pool.hash)
    start = options.start or describe(arena.game).tiers[-1]
    manifest = read_manifest(folder := policy_folder(start, arena.game), arena.game)
    name = f"{folder.resolve().name}, weights {manifest.sha256[WEIGHTS_FILE][:16]}"
    training = _without_folders(manifest.training)
    return Origin(StoredPolicy.read(start, arena.game), training, name, manifest.cards_hash)


def _tune(arena: Arena, options: TiersOptions, run_dir: Path) -> Path:
    """Trains the shipped look-ahead policy further, with the settings that made it."""
    game, pool = arena.game, arena.pool
    shipped = read_provenance(policy_folder(LOOKAHEAD, game), game).training["options"]
    unread = read_manifest(policy_folder("default", game), game).model  # every run names a model
    own = {
        "model": unread,
        "init": LOOKAHEAD,
        "seed": options.seed,
        "decisions": options.tune.decisions,
        "cards": _last_parts(options.cards),
        "builtin_cards": options.builtin_cards,
        "variation": shipped["variation"] | {"share": options.tune.varied_share},
        "eval": shipped["eval"] | {"opponents": []},
    }
    settings = checked(TrainOptions, shipped | own)
    saved = load_checkpoint(run_dir).learner if (run_dir / CHECKPOINT_FILE).exists() else None
    ranks = Ranks(pick_device("cpu"), arena.threads)
    learner = method_of(settings).learner(settings, pool, ranks, saved, ModelChoice())
    train(learner, run_dir)
    return run_dir / "policy"


def write_lookahead(
    folder: Path,
    options: TiersOptions,
    run: Checkpoint | None,
    arena: Arena,
    run_dir: Path,
) -> None:
    """A look-ahead run's own policy, or else the shipped one, trained on any new cards."""
    if run and run.options.method != "plain":
        method_of(run.options).export(run, folder)
        return
    source = policy_folder(LOOKAHEAD, arena.game)
    if options.tune.decisions and read_provenance(source, arena.game).cards_hash != arena.pool.hash:
        source = _tune(arena, options, run_dir)
    manifest = read_provenance(source, arena.game)
    write_atomically(folder / WEIGHTS_FILE, read_checked(source, WEIGHTS_FILE, manifest))
    write_atomically(folder / LOOKAHEAD_FILE, (source / LOOKAHEAD_FILE).read_bytes())
    write_atomically(folder / ".gitattributes", GIT_ATTRIBUTES)
