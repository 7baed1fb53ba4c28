"""Serving the play page, and working it in a browser."""

import socket
import threading
from contextlib import contextmanager

import uvicorn
from playwright.sync_api import expect

from ninelives_agents.apps.play.app import create_app
from ninelives_agents.apps.play.yard import Yard
from ninelives_env import load_cards
from playing import CAMPAIGN, take_over

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def serving(home):
    yard = Yard(home, load_cards(), campaigns=[str(CAMPAIGN)])
    server = uvicorn.Server(uvicorn.Config(create_app(yard), log_level="warning", ws="none"))
    with socket.socket(proto=socket.IPPROTO_TCP) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        yard.url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield yard
        finally:
            server.should_exit = True
            thread.join()


def source(page, name):
    return page.locator(f'[data-source="{name}"]')


def spot(page, name):
    return page.locator(f'[data-spot="{name}"]')


def sit_down(page, yard, game, **terms):
    page.goto(f"{yard.url}#/match/{take_over(yard, game, **terms)}")
    page.wait_for_selector(".ready")


def press(page, keys):
    """Each key of a move, once the page is ready for one."""
    page.wait_for_selector(".ready", state="attached")
    for key in keys:
        page.keyboard.press(key)
