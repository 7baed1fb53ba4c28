"""`make gpu-check`: tries the GPU path step by step, past any failure, and writes one report."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
REPORT = ROOT / "results/gpu-check.txt"
_LINES_KEPT = 150  # the last of each step
_MACHINE = """
import platform
from importlib.metadata import version
from ninelives_agents.core.machine import usable_cores, versions
print(platform.platform(), len(usable_cores()), "cores", versions("torch"))
import torch
print("CUDA", torch.version.cuda, "numba-cuda", version("numba-cuda"))
for n in range(torch.cuda.device_count()):
    gpu = torch.cuda.get_device_properties(n)
    print(gpu.name, f"sm_{gpu.major}{gpu.minor}", gpu.total_memory >> 20, "MiB")
if not torch.cuda.is_available():
    raise SystemExit("torch finds no CUDA device")
"""


class Step(NamedTuple):
    name: str
    seconds: float  # with whatever the steps before it have left
    arguments: list[str]  # of Python


def gpu_steps(scratch: str) -> list[Step]:
    def bench(entries: str) -> list[str]:
        quick = "rounds=3", "seconds=1", "startup=false", f"out={scratch}"
        return ["-m", "ninelives_agents", "bench", f"only=['{entries}']", *quick]

    # Without conftest's bounds checks, so that the later steps can use what the tests compile.
    tests = (
        "--noconftest",
        "-q",
        "-rs",
        "--tb=short",
        "-k",
        "real_gpu",
        "tests/ninelives/test_cuda.py",
    )
    run = "experiment=gpu", "compile=false", "minutes=1", f"run_dir={scratch}/run"
    return [
        Step("machine", 30, ["-c", _MACHINE]),
        Step("tests", 140, ["-m", "pytest", *tests]),
        Step("speed of Batch", 25, bench("Batch, GPU")),
        Step("speed of look-ahead training", 25, bench("train.py, look-ahead, GPU")),
        Step("a one-minute run", 130, ["train.py", *run]),
        Step("speed of plain training, compiled", 120, bench("train.py, GPU, games on cuda")),
    ]


def _run(step: Step, seconds: float) -> tuple[str, str]:
    """The verdict and the output."""
    with tempfile.TemporaryFile("w+", errors="replace", newline="\n") as log:
        command = [sys.executable, "-u", *step.arguments]
        process = subprocess.Popen(command, cwd=ROOT, stdout=log, stderr=log, process_group=0)
        try:
            verdict = f"FAILED with code {code}" if (code := process.wait(seconds)) else "passed"
        except subprocess.TimeoutExpired:
            verdict = "OUT OF TIME"
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        log.seek(0)
        output = log.read()
    if verdict == "passed" and re.search(r"^SKIPPED ", output, re.MULTILINE):
        verdict = "SKIPPED"
    if verdict == "passed" and "Going on with" in output:
        verdict = "FELL BACK"
    return verdict, output


def _shortened(output: str) -> str:
    """With only the last state of a progress bar, and without the user's own folder."""
    lines = [line.rstrip().rpartition("\r")[2] for line in output.rstrip().split("\n")]
    return "\n".join(lines[-_LINES_KEPT:]).replace(f"{Path.home()}{os.sep}", f"~{os.sep}")


def check(steps: list[Step], report: Path) -> bool:
    """The report is written again after each step, in case the next takes the machine down."""
    report.parent.mkdir(parents=True, exist_ok=True)
    verdicts, details = dict.fromkeys((step.name for step in steps), "NOT RUN"), ""
    deadline = time.monotonic()
    for step in steps:
        started, deadline = time.monotonic(), deadline + step.seconds
        verdict, output = _run(step, deadline - started)
        verdicts[step.name] = f"{verdict} ({time.monotonic() - started:.0f} s)"
        print(f"{step.name}: {verdicts[step.name]}", flush=True)
        details += f"\n== {step.name}\n{_shortened(output)}\n"
        summary = "".join(f"{name}: {verdict}\n" for name, verdict in verdicts.items())
        report.write_text(summary + details, "utf-8")
    print(f"Wrote {report}")
    return all(verdict.startswith("passed") for verdict in verdicts.values())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(not check(gpu_steps(folder), REPORT))
