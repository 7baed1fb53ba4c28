"""Installing the JavaScript client as the manual says, and running it in Node and in Chromium."""

import json
import os
import queue
import shutil
import signal
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from commands import ROOT
from js_jobs import write_jobs
from outside_tools import example, program, unavailable

_SECONDS = 300
_QUICK_START = "--liftoff-only"  # optimising onnxruntime costs more than these short runs gain
_CHROMIUM_FLAGS = [
    f"--js-flags={_QUICK_START}",
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def run_in(folder, *command, **variables):
    options = {"cwd": folder, "env": os.environ | variables, "timeout": _SECONDS}
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def _install(project, bot, script, files):
    """From a copy of the checkout, so that the real one is left as it is."""
    program("npm")
    if run_in(ROOT, program("node"), "-p", "'getBuiltinModule' in process").strip() != "true":
        unavailable("Node is older than 20.16")
    checkout, built = project / "checkout", shutil.ignore_patterns("node_modules", "dist")
    shutil.copytree(ROOT / "clients/js", checkout / "clients/js", ignore=built)
    shutil.copytree(ROOT / "checkpoints" / bot, checkout / "checkpoints" / bot)
    shutil.copytree(ROOT / "clients/js/test", project, dirs_exist_ok=True)
    for name, text in (files | {"package.json": "{}"}).items():
        (project / name).write_text(text, "utf-8")
    npm = {"npm_config_prefer_offline": "true", "npm_config_audit": "false"}
    run_in(project, "sh", "-ec", script, NINELIVES=str(checkout), **npm)


def install(project):
    files = {"view.json": example("json"), "move.mjs": example("js"), "index.html": example("html")}
    _install(project, "hard", example("sh", "npm"), files)
    write_jobs(project)


def install_core(project):
    files = {"game.mjs": example("js", "console.log", "browser.md")}
    _install(project, "lookahead", example("sh", "npm install", "browser.md"), files)


def in_node(project):
    results = json.loads(run_in(project, "node", _QUICK_START, "node.mjs"))
    return results | {"example": run_in(project, "node", _QUICK_START, "move.mjs").strip()}


class _Site(SimpleHTTPRequestHandler):
    extensions_map = dict.fromkeys((".js", ".mjs"), "text/javascript") | {
        ".wasm": "application/wasm"
    }

    def do_POST(self):
        self.server.results.put(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_error(410)

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Site, directory=folder)) as site:
        site.results, site.url = queue.Queue(), f"http://127.0.0.1:{site.server_port}"
        threading.Thread(target=site.serve_forever, daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()


def chromium():
    return program("chromium", "chromium-browser", "google-chrome")


def in_chromium(project):
    command = [chromium(), *_CHROMIUM_FLAGS]
    if os.geteuid() == 0:
        command.append("--no-sandbox")  # it will not start as root otherwise
    with (
        serving(project) as site,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
    ):
        command += [f"--user-data-dir={profile}", f"{site.url}/browser.html"]
        with subprocess.Popen(command, start_new_session=True) as browser:
            try:
                results = json.loads(site.results.get(timeout=_SECONDS))
            finally:
                os.killpg(browser.pid, signal.SIGKILL)
    assert "crash" not in results, results
    return results
