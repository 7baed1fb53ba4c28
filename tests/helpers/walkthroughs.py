"""Following a walk-through of the manual, as its reader would."""

import re
import shlex
import subprocess

from commands import ROOT, run

_PROGRAMS = {"ninelives": ["-m", "ninelives_agents"], "python": []}


def _blocks(name):
    text = (ROOT / f"docs/walkthrough-{name}.md").read_text("utf-8")
    return re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL)


def _printed_by(line, folder):
    program, *arguments = shlex.split(line, comments=True)
    if program in _PROGRAMS:
        return run(*_PROGRAMS[program], *arguments, cwd=folder, fails="# fails" in line)
    return subprocess.check_output([program, *arguments], cwd=folder, text=True)


def _lines(text, with_figures):
    text = text if with_figures else re.sub(r"[-+]?\d[\d.,]*", "N", text)
    return [" ".join(line.split()) for line in text.splitlines()]


def follow(name, folder, done=()):
    """Save the page's files, run its commands but the blocks in `done`, and check their output.

    A `text` block holds lines that the commands before it print. So does a `log` block, whose
    figures depend on the machine.
    """
    blocks, printed, checked = _blocks(name), "", 0
    assert set(done) <= {code for _, code in blocks}
    for language, code in blocks:
        if file_name := re.match(r"(?:#|<!--) (\w+\.\w+)(?: -->)?\n", code):
            (folder / file_name[1]).write_text(code, "utf-8")
        elif language in ("text", "log"):
            shown, real = (_lines(text, language == "text") for text in (code, printed))
            assert [line for line in shown if line not in real] == [], printed
            checked += 1
        elif language == "sh" and code not in done:
            lines = code.replace("\\\n", "").splitlines()
            printed = "".join(_printed_by(line, folder) for line in lines)
    assert checked
