"""The built site on a local server, and the two browsers that visit it."""

import os
import shutil

import published
import pytest
from playwright.sync_api import expect, sync_playwright

from tools import lab

FIREFOX = shutil.which(os.environ.get("FIREFOX", "firefox-esr")) or shutil.which("firefox")
expect.set_options(timeout=60_000)  # Python takes a while to start on a busy machine


@pytest.fixture(scope="session")
def server():
    with published.serving(published.built()) as running:
        yield running


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, server):
    program = {"chromium": lab.CHROMIUM, "firefox": FIREFOX}[request.param]
    if program is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"{request.param} is not on PATH")
    options = {"args": lab.QUIET} if request.param == "chromium" else _stock_firefox(server)
    with sync_playwright() as playwright:
        launched = getattr(playwright, request.param).launch(executable_path=program, **options)
        yield launched
        launched.close()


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


@pytest.fixture
def chromium_only(browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("Playwright cannot do this in a stock Firefox")
