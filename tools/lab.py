"""Real JupyterLab in real Chromium, for the browser tests and the benchmark."""

import ast
import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

CHROMIUM = shutil.which(os.environ.get("CHROMIUM", "chromium")) or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# For tests. With no graphics card, Chromium would imitate one, which is slower than doing without.
# Each new window would draw Chromium's own toolbar as a web page, at the cost of one of ours.
# This list replaces Playwright's, so it also names what would use the network or hold back a paint.
LEAN = (
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,AimEnabled,DialMediaRouteProvider,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,Translate,HttpsUpgrades,LensOverlay,"
    "GlobalMediaControls,PaintHolding,DestroyProfileOnBrowserClose,ThirdPartyStoragePartitioning",
)
SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    # Keep every cell in the page, so that it can be found without scrolling to it.
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
}
READY = """path => {
    const session = window.jupyterapp?.shell.currentWidget?.sessionContext
    return session?.path == path && session.kernelDisplayStatus == 'idle'
}"""


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    if CHROMIUM is None:
        sys.exit(
            "Chromium is not on PATH. On Debian, get it with: apt-get install chromium. "
            "Or set CHROMIUM to the path of Chromium or Chrome."
        )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, *flags])
        yield browser
        browser.close()


def guarded_page(browser: Browser, home: str, **options: Any) -> tuple[Page, list[str]]:
    """A page that may load only from under `home`, and the list of the requests it was refused."""
    refused: list[str] = []
    context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}} | options)
    context.route(  # with a function for a pattern, allowed requests would wait for Python too
        re.compile(f"^(?!{re.escape(home)}|blob:|data:)"),
        lambda route: (refused.append(route.request.url), route.abort()),
    )
    return context.new_page(), refused


@dataclass(frozen=True)
class Server:
    url: str
    token: str
    folder: Path  # what it serves: put notebooks here


@contextmanager
def jupyterlab(
    settings: dict[str, Any] | None = None,
    *,
    program: Sequence[str] = ("-m", "jupyterlab"),
    home: Path | None = None,
) -> Iterator[Server]:
    """A server on a free loopback port, with an empty folder and settings of its own.

    `program` is what Python runs. Servers that are given one `home` share their settings.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home, token = home or Path(scratch), secrets.token_hex(16)
        (home / "course").mkdir(exist_ok=True)
        configure(home, SETTINGS | (settings or {}))
        # This folder is never shared: on Windows a stopped server leaves its address in it.
        runtime = Path(scratch, "runtime")
        own = {"JUPYTER_CONFIG_DIR": home / "config", "JUPYTER_RUNTIME_DIR": runtime}
        command = [
            *[sys.executable, *program, "--no-browser", "--allow-root", "--port=0"],
            *["--ip=127.0.0.1", "--expose-app-in-browser", "--LabApp.news_url=None"],
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            *["--LabApp.extension_manager=readonly", "--LanguageServerManager.autodetect=False"],
        ]
        environment = os.environ | {k: str(v) for k, v in own.items()} | {"JUPYTER_TOKEN": token}
        with open(home / "log", "wb") as log:
            process = subprocess.Popen(
                command, cwd=home / "course", env=environment, stdout=log, stderr=log
            )
        try:
            yield Server(_address(runtime, home / "log", process), token, home / "course")
        finally:
            process.terminate()
            process.wait(60)


def configure(home: Path, settings: dict[str, Any]) -> None:
    """Write these plugins' settings. A page reads them when it opens."""
    for plugin, values in settings.items():
        file = home / "config/lab/user-settings" / f"{plugin.replace(':', '/')}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values), encoding="utf-8")


def _address(runtime: Path, log: Path, process: subprocess.Popen[bytes]) -> str:
    """The server writes its port to a file once it is listening."""
    deadline = time.monotonic() + 180
    while process.poll() is None and time.monotonic() < deadline:
        if any(runtime.glob("jpserver-*-open.html")):
            record = next(runtime.glob("jpserver-*.json"))
            return json.loads(record.read_text(encoding="utf-8"))["url"]
        time.sleep(0.1)
    raise RuntimeError("JupyterLab did not start:\n" + log.read_text(encoding="utf-8"))


class Notebook:
    """One notebook of the server's folder, open in a page of its own."""

    def __init__(self, browser: Browser, server: Server, name: str, **options: Any) -> None:
        self.page, self.refused = guarded_page(browser, server.url, **options)
        self.page.set_default_timeout(120_000)
        workspace = secrets.token_hex(4)  # so that no earlier notebook is opened again
        self.page.goto(f"{server.url}lab/workspaces/{workspace}/tree/{name}?token={server.token}")
        self.page.wait_for_function(READY, arg=name)
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
        self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def switch_to(self, name: str) -> None:
        """Open another notebook in place of this one, which is quicker than a new page."""
        self.page.evaluate(
            """async path => {
                const old = jupyterapp.shell.currentWidget
                await old.sessionContext.shutdown()
                old.dispose()
                await jupyterapp.commands.execute('docmanager:open', {path})
            }""",
            name,
        )
        self.page.wait_for_function(READY, arg=name)

    def command(self, name: str) -> None:
        """Run one of JupyterLab's menu commands, and wait until it is done."""
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def run_all(self) -> None:
        """Run every cell, and wait for the widgets in the page. Cells out of sight may follow."""
        self.command("notebook:run-all-cells")
        self.page.wait_for_function(
            """[...document.querySelectorAll('.jp-OutputArea-output')].every(
                   output => !output.textContent.startsWith('Loading widget'))
               && !document.querySelector('.jp-OutputArea-output > [class=lm-Widget]:empty')"""
        )

    def evaluate(self, expression: str, first: str = "") -> Any:
        """Run `first` in the kernel as a cell, and give the expression's value, through JSON."""
        reply = self.page.evaluate(
            """([code, result]) => jupyterapp.shell.currentWidget.sessionContext.session.kernel
                .requestExecute({code, user_expressions: {result}, store_history: false})
                .done.then(reply => reply.content)""",
            [first or "pass", f"__import__('json').dumps({expression})"],
        )
        outcome = reply["user_expressions"]["result"] if reply["status"] == "ok" else reply
        if outcome["status"] != "ok":
            raise RuntimeError("\n".join(outcome["traceback"]))
        return json.loads(ast.literal_eval(outcome["data"]["text/plain"]))

    def explorers(self) -> list[Locator]:
        return self.page.locator(".linreg-explorer").all()

    def close(self) -> None:
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        self.page.context.close()


def drag(slider: Locator, *fractions: float, steps: int = 12) -> None:
    """Press the mouse on a slider at the first fraction of its length, and drag to the others."""
    slider.scroll_into_view_if_needed()
    box, mouse = slider.bounding_box(), slider.page.mouse
    assert box is not None
    inset = 8  # half the width of the knob
    xs = [box["x"] + inset + fraction * (box["width"] - 2 * inset) for fraction in fractions]
    y = box["y"] + box["height"] / 2
    mouse.move(xs[0], y)
    mouse.down()
    for x in xs[1:]:
        mouse.move(x, y, steps=steps)
    mouse.up()
