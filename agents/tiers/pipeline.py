"""From a training run to checked tiers."""

import time
from itertools import count, pairwise
from pathlib import Path
from typing import Any

import torch

from ninelives_agents.core.files import json_bytes, write_atomically
from ninelives_agents.core.games import Ability, describe, game_package, pool_from_options
from ninelives_agents.core.machine import usable_cores, versions
from ninelives_agents.policy.export import write_policy
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.policy.tiers_manifest import ANCHOR, TIERS_FILE, TiersManifest
from ninelives_agents.policy.user_network import import_network
from ninelives_agents.tiers import teaching
from ninelives_agents.tiers.arena import Arena, seed_of
from ninelives_agents.tiers.cache import taught
from ninelives_agents.tiers.checks import run_checks
from ninelives_agents.tiers.fitting import best_policy, fit_weakness
from ninelives_agents.tiers.installing import replacing_tiers
from ninelives_agents.tiers.measuring import Examiner
from ninelives_agents.tiers.options import TiersOptions
from ninelives_agents.tiers.tempering import Tempering
from ninelives_agents.tiers.terminal import print_tiers
from ninelives_agents.training.checkpoint import Checkpoint, load_checkpoint, training_record

_LOCAL_OPTIONS = {"run_dir", "out", "cards", "cache"}


def _without_folders(training: dict[str, Any]) -> dict[str, Any]:
    """Tiers go out to players, who have no use for the trainer's paths."""
    options = training["options"]
    paths = {key: Path(options[key]).name for key in ("cards", "init", "opponent") if options[key]}
    if teacher := options["coach"]["teacher"]:
        paths["coach"] = options["coach"] | {"teacher": Path(teacher).name}
    return training | {"options": options | paths}


def _teach(
    source: StoredPolicy, arena: Arena, options: TiersOptions
) -> tuple[StoredPolicy, teaching.Line, int]:
    """Expert, the weaker policies, and the CPU seconds that they took."""
    finishing, weakening = (
        teaching.Course(course, arena.pool, seed_of(options.seed, name), arena.threads)
        for name, course in (("finish", options.finish), ("weaken", options.weaken))
    )
    print("Teaching expert to take its wins", flush=True)
    student = teaching.deepened(source, options.least_blocks)
    (expert,), first = taught(teaching.finish, student, finishing, options.cache)
    print("Teaching the weaker tiers", flush=True)
    ends, second = taught(teaching.weaken, expert, weakening, options.cache)
    return expert, teaching.Line(*ends), first + second


def _fit(
    expert: StoredPolicy, line: teaching.Line | Tempering, arena: Arena, options: TiersOptions
) -> dict[str, float]:
    """Each tier's weakness, fitted against the tier above."""
    names = describe(arena.game).tiers
    weaknesses, above, rounds = {names[-1]: 0.0}, arena.maker(expert), count()

    def score_against(weakness: float, games: int) -> float:
        below = arena.maker(line.at(weakness))
        return arena.meet(f"fit {next(rounds)}", above, below, games).summary["score"]

    for upper, lower in pairwise(reversed(names)):
        print(f"Fitting {lower}", flush=True)
        fitted = fit_weakness(score_against, weaknesses[upper], options.gap, options.fit_games)
        weaknesses[lower] = round(fitted, 4)
        above = arena.maker(line.at(weaknesses[lower]))
    return weaknesses


def _fill(folder: Path, options: TiersOptions, checkpoint: Checkpoint) -> TiersManifest:
    started, run_dir = time.process_time(), Path(options.run_dir)
    game, pool = checkpoint.options.game.name, checkpoint.pool
    if options.cards or not options.builtin_cards:
        pool = pool_from_options(game, options.cards, options.builtin_cards)
    arena = Arena(game, pool, options.seed, options.threads or len(usable_cores()))

    print("Selecting the run's best policy", flush=True)
    source_name, source = best_policy(checkpoint, run_dir, arena, options.select_games)
    about = describe(game)
    line: teaching.Line | Tempering
    if about.has(Ability.TAUGHT_TIERS):
        before_teaching = time.process_time()
        expert, line, teaching_seconds = _teach(source, arena, options)
        started += time.process_time() - before_teaching - teaching_seconds  # cached work counts
    else:
        expert, line = source, Tempering(source)
    weaknesses = _fit(expert, line, arena, options)

    print("Exporting and checking", flush=True)
    training = _without_folders(training_record(checkpoint))
    for name in about.tiers:
        policy = expert if name == about.tiers[-1] else line.at(weaknesses[name])
        write_policy(policy, pool, folder / name, training, about.has(Ability.WINNING_BLOWS))
    examiner = Examiner(folder, arena, options.checks.games)
    tiers, matches = examiner.ladder(weaknesses, arena.maker(source))
    manifest = TiersManifest(
        game=game,
        env_version=game_package(game).LAYOUT.version,
        cards_hash=pool.hash,
        versions=versions("torch", "onnx", "onnxruntime"),
        anchor=ANCHOR,
        tiers=tiers,
        training=training | {"cards_hash": checkpoint.pool.hash, "source": source_name},
        making={"options": options.model_dump(exclude=_LOCAL_OPTIONS)},
        matches=matches,
    )
    write_atomically(folder / TIERS_FILE, json_bytes(manifest.model_dump()))  # for the dial
    manifest.dial = examiner.dial(manifest)
    manifest.checks = run_checks(manifest, folder, options.checks)
    cpu_seconds = round(time.process_time() - started)
    manifest.making |= {"games": arena.games_played, "cpu_seconds": cpu_seconds}
    write_atomically(folder / TIERS_FILE, json_bytes(manifest.model_dump()))
    return manifest


def make_tiers(options: TiersOptions) -> TiersManifest:
    """Raises ValueError if a check fails, with `options.out` as it was."""
    if options.network:
        import_network(options.network)
    torch.set_num_threads(1)  # matches have threads of their own, and small batches gain little
    checkpoint = load_checkpoint(Path(options.run_dir))
    if checkpoint.options.method != "plain":
        raise ValueError(
            f"{options.run_dir}: tiers are ONNX policies, and this run's is not one. "
            f"Teach one first, with coach.teacher={Path(options.run_dir, 'policy')}"
        )
    with replacing_tiers(Path(options.out), checkpoint.options.game.name) as folder:
        manifest = _fill(folder, options, checkpoint)
        print_tiers(manifest)
        if failed := [str(check) for check in manifest.checks if not check.passed]:
            raise ValueError("\n  ".join([f"{options.out} is unchanged. Checks failed:", *failed]))
    return manifest
