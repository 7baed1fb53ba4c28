"""The play page in headless Chromium, for the tests that ask for it."""

import pytest
from playwright.sync_api import sync_playwright

from browsing import PATIENCE_MS, serving
from outside_tools import program


@pytest.fixture(scope="module")
def yard(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home")) as yard:
        yard.warm_up()
        yield yard


@pytest.fixture(scope="module")
def window():
    """One for all the tests, as each new one costs seconds."""
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser.new_context(viewport={"width": 1000, "height": 600}, has_touch=True)


@pytest.fixture
def page(window):
    """Any script error fails the test, as does a request that leaves the machine."""
    page, faults = window.new_page(), []
    page.set_default_timeout(PATIENCE_MS)
    page.add_init_script("""localStorage.ninelives ||= '{"pace": "instant"}'""")
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
    yield page
    page.evaluate("localStorage.clear()")
    page.close()
    assert faults == []
