"""The built site on a local server, and the two browsers that visit it."""

import functools
import os
import shutil
from contextlib import ExitStack

import published
import pytest
from playwright.sync_api import expect, sync_playwright

from tools import lab

FIREFOX = shutil.which(os.environ.get("FIREFOX", "firefox-esr")) or shutil.which("firefox")
# A test is over before optimising Python's WebAssembly would pay. Firefox still optimises it.
FLAGS = [*lab.QUIET, *lab.LEAN, "--js-flags=--liftoff-only"]
expect.set_options(timeout=60_000)  # Python takes a while to start on a busy machine


@pytest.fixture(scope="session")
def server():
    with published.serving(published.built()) as running:
        yield running


@pytest.fixture(scope="module")
def launched(server):
    """launched("firefox") starts that browser, once for the module."""

    @functools.cache
    def launch(name):
        program = {"chromium": lab.CHROMIUM, "firefox": FIREFOX}[name]
        if program is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not on PATH")
        options = {"args": FLAGS} if name == "chromium" else _stock_firefox(server)
        browser = getattr(playwright, name).launch(executable_path=program, **options)
        stack.callback(browser.close)
        return browser

    with sync_playwright() as playwright, ExitStack() as stack:
        yield launch


@pytest.fixture(params=["chromium", "firefox"])
def browser(request, launched):
    return launched(request.param)


def _stock_firefox(server):
    """Every request that is not for the server goes to it as to a proxy, and is refused there."""
    proxy = {"type": 1, "no_proxies_on": server.host, "allow_hijacking_localhost": True}
    proxy |= {"failover_direct": False, "allow_bypass": False}
    for scheme in ("http", "ssl"):
        proxy |= {scheme: "127.0.0.1", f"{scheme}_port": server.server_port}
    settings = {f"network.proxy.{name}": value for name, value in proxy.items()}
    settings["services.settings.server"] = "data:,#remote-settings-dummy/v1"  # Firefox's "off"
    return {
        "channel": "moz-firefox",  # over WebDriver BiDi
        "firefox_user_prefs": settings,
        "env": os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},  # or that setting is ignored
    }


@pytest.fixture
def visit(browser, server):
    """visit(path) opens a page from the server, and visit(path, folder=True) from the folder."""
    return lambda path, **options: published.visit(browser, server, path, **options)


@pytest.fixture(scope="module")
def windows():
    return {}


@pytest.fixture
def browse(visit, windows):
    """`visit` in a window that the module keeps, for the tests that go through every page."""
    return functools.partial(visit, windows=windows)
