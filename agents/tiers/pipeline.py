"""From cards, and perhaps a training run, to checked tiers."""

import shutil
import time
from functools import partial
from itertools import count, pairwise
from pathlib import Path
from typing import Any

import safetensors.torch
import torch

from ninecommon.console import say
from ninelives_agents.bots.registry import load_bot
from ninelives_agents.core.files import json_bytes, write_atomically
from ninelives_agents.core.games import (
    DEFAULT_GAME,
    Ability,
    describe,
    pool_from_options,
)
from ninelives_agents.core.hashes import digest
from ninelives_agents.core.machine import usable_cores, versions
from ninelives_agents.policy.export import write_policy
from ninelives_agents.policy.manifest import read_provenance
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.policy.tiers_manifest import ANCHOR, TIERS_FILE, TiersManifest
from ninelives_agents.policy.user_network import import_network, recalls
from ninelives_agents.tiers.arena import Arena, Maker, seed_of
from ninelives_agents.tiers.checks import passing_limits, run_checks
from ninelives_agents.tiers.fitting import fit_weakness, narrowed
from ninelives_agents.tiers.installing import LOOKAHEAD, REPORT_FILE, replacing_tiers
from ninelives_agents.tiers.measuring import Examiner
from ninelives_agents.tiers.options import TiersOptions
from ninelives_agents.tiers.origins import Origin, origin_of, write_lookahead
from ninelives_agents.tiers.progress import PROGRESS_FOLDER, Progress, remembered
from ninelives_agents.tiers.report import print_tiers, report_page
from ninelives_agents.tiers.student import Line, prepared
from ninelives_agents.tiers.teaching import Course, teach
from ninelives_agents.tiers.tempering import Tempering
from ninelives_agents.training.checkpoint import Checkpoint, load_checkpoint
from ninelives_agents.training.ranks import keep_freed_memory

_LOCAL_OPTIONS = {"run_dir", "start", "out", "cards", "cache", "finish", "weaken"}
_MARGIN = 0.02  # over a check's least score: about twice the error of its match
_HOW_TO_ACCEPT = "To accept these bots, with no more training or games, run it again and add:"


def _hash_of(policy: StoredPolicy) -> str:
    return digest(safetensors.torch.save(policy.weights).hex())


class _Workshop:
    """Fills `folder`, a step at a time."""

    def __init__(
        self, folder: Path, game: str, options: TiersOptions, run: Checkpoint | None
    ) -> None:
        self._folder, self._options, self._run = folder, options, run
        if run and options.builtin_cards and not options.cards:
            pool = run.pool
        else:
            pool = pool_from_options(game, options.cards, options.builtin_cards)
        self._about = describe(game)
        self._taught = self._about.has(Ability.TAUGHT_TIERS)
        self._arena = Arena(game, pool, options.seed, options.threads or len(usable_cores()))
        kept = Path(options.cache or Path(options.out, PROGRESS_FOLDER))
        self.progress = Progress(kept, self._about, pool.hash, options.seed)
        self._steps = count(1)

    def _announce(self, step: str) -> None:
        say(f"Step {next(self._steps)} of {5 if self._taught else 2}: {step}")

    def _teach(self, source: StoredPolicy) -> Line:
        options, arena, teacher = self._options, self._arena, self._folder / LOOKAHEAD
        self._announce("training the look-ahead bot on any new cards")
        run_dir = self.progress.step("lookahead", options.tune.model_dump())
        write_lookahead(teacher, options, self._run, arena, run_dir)
        self._announce("teaching the tiers")
        student = prepared(source, options.least_blocks, options.foresight_width, arena.pool)
        seed = seed_of(options.seed, "teach")
        course = Course(options.teach, teacher, arena.pool, seed, arena.threads)
        inputs = read_provenance(teacher, arena.game).sha256, options.teach.model_dump()
        return teach(student, course, self.progress.step("taught", _hash_of(student), *inputs))

    def _fit(self, line: Line | Tempering) -> dict[str, float]:
        """Each tier's weakness, fitted against the tier above."""
        names, arena, options = self._about.tiers, self._arena, self._options
        weaknesses, rounds = {names[-1]: 0.0}, count()
        for upper, lower in pairwise(reversed(names)):
            above = arena.maker(line.at(weaknesses[upper]))

            def score_against(weakness: float, games: int, above: Maker = above) -> float:
                below = arena.maker(line.at(weakness))
                return arena.meet(f"fit {next(rounds)}", above, below, games).summary["score"]

            fitted = fit_weakness(score_against, weaknesses[upper], options.gap, options.fit_games)
            weaknesses[lower] = round(fitted, 4)
            say(f"  {lower}: weakness {weaknesses[lower]}")
        return weaknesses

    def _narrow(self, line: Line | Tempering, fitted: dict[str, float]) -> dict[str, float]:
        """On hard cards, the top tier may be too weak to leave room for the gaps below it."""
        arena, options, rounds = self._arena, self._options, count()
        random = partial(load_bot, "random", cards=arena.pool, game=arena.game)

        def beats_random(weakness: float) -> bool:
            match = arena.maker(line.at(weakness)), random, options.fit_games // 2
            score = arena.meet(f"floor {next(rounds)}", *match).summary["score"]
            return score >= options.checks.against_random + _MARGIN

        least_gap = options.checks.least_gap + _MARGIN
        closer = narrowed([*fitted.values()], beats_random, options.gap, least_gap)
        if closer != [*fitted.values()]:
            say(f"  narrowed, for the weakest to beat random: weaknesses {closer}")
        return dict(zip(fitted, closer, strict=True))

    def _measure(
        self, origin: Origin, line: Line | Tempering, weaknesses: dict[str, float]
    ) -> TiersManifest:
        arena, options, blows = self._arena, self._options, self._about.has(Ability.WINNING_BLOWS)
        training = origin.training | {"source": origin.name}
        for name, weakness in weaknesses.items():
            write_policy(line.at(weakness), arena.pool, self._folder / name, training, blows)
        examiner = Examiner(self._folder, arena, options.checks.games)
        files = [read_provenance(self._folder / name, arena.game).sha256 for name in weaknesses]
        played = self.progress.step("ladder", files, options.checks.games)
        ladder = remembered(played, lambda: examiner.ladder(weaknesses, arena.maker(origin.policy)))
        manifest = TiersManifest(
            game=arena.game,
            env_version=line.at(0).version,
            cards_hash=arena.pool.hash,
            versions=versions("torch", "onnx", "onnxruntime"),
            anchor=ANCHOR,
            training=training | {"cards_hash": origin.cards_hash},
            making={"options": options.model_dump(exclude=_LOCAL_OPTIONS)},
            **ladder,
        )
        self._write(manifest)  # for the dial
        manifest.dial = remembered(self.progress.step("dial"), lambda: examiner.dial(manifest))
        return manifest

    def _rate_styles(self, manifest: TiersManifest, line: Line | Tempering) -> dict[str, Any]:
        arena, games = self._arena, self._options.style_games
        rivals = {tier.name: arena.maker(line.at(tier.weakness)) for tier in manifest.tiers}

        def lead(name: str, bot: Maker, tier: str) -> float:
            path, match = self.progress.step("level", name, games), (bot, rivals[tier], games)
            return remembered(path, lambda: arena.meet(f"rate {name}", *match).elo_lead)

        ratings = {tier.name: tier.elo for tier in manifest.tiers}
        write_ratings = self._about.load_teaching().write_ratings
        return write_ratings(self._folder / LOOKAHEAD, arena.pool, ratings, games, lead)

    def _write(self, manifest: TiersManifest) -> None:
        write_atomically(self._folder / TIERS_FILE, json_bytes(manifest.model_dump()))

    def fill(self) -> TiersManifest:
        started, options = time.process_time(), self._options
        origin = origin_of(options, self._run, self._arena)
        if recalls(origin.policy.network()):
            raise ValueError("network: a tier sees the position alone, and this one remembers")
        line = self._teach(origin.policy) if self._taught else Tempering(origin.policy)
        self._announce("fitting the gaps between the tiers")
        # No limit of a check is an input, so that new limits judge the same bots.
        fitted = self.progress.step("gaps", _hash_of(line.at(0)), options.gap, options.fit_games)
        weaknesses = remembered(fitted, lambda: self._narrow(line, self._fit(line)))
        self._announce("exporting and checking them")
        manifest = self._measure(origin, line, weaknesses)
        if self._taught:
            self._announce("rating the look-ahead bot's styles")
            manifest.styles = self._rate_styles(manifest, line)
        manifest.checks = run_checks(manifest, self._folder, options.checks)
        cpu_seconds = round(time.process_time() - started)
        manifest.making |= {"games": self._arena.games_played, "cpu_seconds": cpu_seconds}
        self._write(manifest)
        report_page(manifest).write(self._folder / REPORT_FILE)
        return manifest


def make_tiers(options: TiersOptions) -> TiersManifest:
    """Raises ValueError if a check fails, with the bots in `options.out` as they were."""
    if options.network:
        import_network(options.network)
    torch.set_num_threads(1)  # matches have threads of their own, and small batches gain little
    keep_freed_memory()
    run = load_checkpoint(Path(options.run_dir)) if options.run_dir else None
    if run and run.options.method == "plain" and options.start:
        raise ValueError("start: the tiers start from the policy of run_dir; give one of the two")
    game = run.options.game.name if run else DEFAULT_GAME
    with replacing_tiers(Path(options.out), game) as folder:
        workshop = _Workshop(folder, game, options, run)
        manifest, kept = workshop.fill(), workshop.progress.folder
        print_tiers(manifest)
        if failed := [check for check in manifest.checks if not check.passed]:
            write_atomically(kept / REPORT_FILE, (folder / REPORT_FILE).read_bytes())
            lines = [f"{options.out} is unchanged. Checks failed:", *(f"  {c}" for c in failed)]
            lines.append(f"The report is {kept / REPORT_FILE}")
            if limits := passing_limits(failed):
                lines += [_HOW_TO_ACCEPT, "  " + " ".join(limits)]
            raise ValueError("\n".join(lines))
    if not options.cache:
        shutil.rmtree(kept)
    return manifest
