"""Keeping what a course taught, as teaching is most of the command's time."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import safetensors.torch

from ninelives_agents.core.files import write_atomically
from ninelives_agents.core.games import describe
from ninelives_agents.core.hashes import digest, hash_of_files, hash_of_packages
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.tiers.teaching import Course

_SOURCES = ("examples", "teaching")  # so an entry needs no version of its own


def taught(
    teach: Callable[[StoredPolicy, Course], list[StoredPolicy]],
    policy: StoredPolicy,
    course: Course,
    folder: str | None,
) -> tuple[list[StoredPolicy], int]:
    """The course's policies, and the CPU seconds that they took. A damaged entry is redone."""
    own = hash_of_files(Path(__file__).with_name(f"{name}.py") for name in _SOURCES)
    code = own, hash_of_packages(describe(policy.game).judging.rpartition(".")[0])
    start = digest(safetensors.torch.save(policy.weights).hex())
    key = digest([code, start, course.pool.hash, course.options.model_dump(), course.seed])
    path = Path(folder or "", f"{teach.__name__}-{key}.safetensors")
    if folder:
        with suppress(OSError, safetensors.SafetensorError), safetensors.safe_open(path, "pt") as f:
            count, seconds = (int(f.metadata()[name]) for name in ("policies", "seconds"))
            ends = ({n: f.get_tensor(f"{end}.{n}") for n in policy.weights} for end in range(count))
            return [replace(policy, weights=weights) for weights in ends], seconds
    started = time.process_time()
    policies = teach(policy, course)
    seconds = round(time.process_time() - started)
    if folder:
        tensors = {f"{end}.{n}": w for end, p in enumerate(policies) for n, w in p.weights.items()}
        facts = {"policies": str(len(policies)), "seconds": str(seconds)}
        write_atomically(path, safetensors.torch.save(tensors, facts))
    return policies, seconds
