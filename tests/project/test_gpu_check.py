"""`make gpu-check`, on steps that end in each way."""

from gpu_check import Step, check, gpu_steps


def test_it_goes_on_past_every_kind_of_failure_and_leaves_one_report(tmp_path):
    programs = {
        "FAILED with code 1": "raise RuntimeError('no kernel image')",
        "FAILED with code -9": "import signal; signal.raise_signal(9)",
        "SKIPPED": "print('SKIPPED [9] needs a GPU')",
        "FELL BACK": "print('Going on with graphs=false')",
        "passed": r"print('early\rlate')",
    }
    steps = [Step(f"step {n}", 60, ["-c", code]) for n, code in enumerate(programs.values())]
    hanging = Step("hanging", 0.1, ["-c", "import time; time.sleep(600)"])
    assert not check([hanging, *steps], tmp_path / "report.txt")
    report = (tmp_path / "report.txt").read_text()
    verdicts = [line.partition(": ")[2].partition(" (")[0] for line in report.splitlines()[:6]]
    assert verdicts == ["OUT OF TIME", *programs]
    assert "RuntimeError: no kernel image" in report
    assert report.endswith("== step 4\nlate\n")
    assert check(steps[-1:], tmp_path / "report.txt")


def test_its_limits_come_to_under_eight_minutes():
    assert sum(step.seconds for step in gpu_steps("scratch")) < 8 * 60
