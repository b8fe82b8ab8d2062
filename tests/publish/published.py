"""What the tests of the site and of the decks share: a server, and ways to find a page's faults."""

import functools
import http.server
import threading
from contextlib import contextmanager
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest

from tools.lab import guarded_page
from tools.publish import SITE

SUB_PATH = "/my-repository/"
DESKTOP = {"viewport": {"width": 1280, "height": 900}}
chromium_only = pytest.mark.parametrize("browser", ["chromium"], indirect=True)
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
CHILDREN = dict.fromkeys(["msub", "msup", "mover", "munder", "mfrac", "mroot"], 2)
CHILDREN |= {"msubsup": 3, "munderover": 3}
FONTS_LOADED = "document.fonts.ready.then(() => null)"

# Every formula is set: no error, and no dollar sign, TeX command or {{insert}} outside code.
UNRENDERED = r"""() => {
    const copy = document.body.cloneNode(true);
    const found = [...copy.querySelectorAll('.katex-error, [mathcolor="#cc0000"], tex-inline')];
    copy.querySelectorAll('pre, code, script, figure, .output, .katex').forEach(e => e.remove());
    const raw = copy.textContent.match(/\$(?!\d+[\s).,]).{0,30}|\\[a-z]{2,}[{_^]|\{\{\w+\}\}/gi);
    return [...found.map(e => e.textContent), ...raw ?? []];
}"""
BAD_IMAGES = """() => [document, ...document.querySelectorAll('.player')]
    .flatMap(root => [...(root.shadowRoot ?? root).querySelectorAll('img')])
    .filter(image => !(image.alt || image.nextSibling?.ariaLabel) || !image.naturalWidth)
    .map(image => image.src)"""
TOO_WIDE = """width => {
    document.querySelectorAll('details').forEach(fold => fold.open = true);
    return document.documentElement.scrollWidth > width;
}"""
# Work each slider and choice, and list those that change neither picture nor status.
DEAD_CONTROLS = """async host => {
    const all = selector => [...host.shadowRoot.querySelectorAll(selector)];
    async function shown() {
        while (host.ariaBusy == 'true') await new Promise(resolve => setTimeout(resolve, 5));
        return all('svg')[0].innerHTML + all('[role=status]')[0].textContent;
    }
    host.scrollIntoView({block: 'nearest'});
    const dead = [], slide = (input, stop) => () => {
        input.value = stop;
        input.dispatchEvent(new Event('input', {bubbles: true, composed: true}));
    };
    for (const control of all('.control')) {
        const input = control.querySelector('input'), seen = new Set();
        const moves = input ? [0, input.max >> 1, input.max].map(stop => slide(input, stop))
            : [...control.querySelectorAll('button')].map(button => () => button.click());
        // A control may matter only under some preset.
        for (const preset of all('.buttons button')) {
            seen.clear();
            preset.click();
            for (const move of moves) move(), seen.add(await shown());
            if (seen.size > 1) break;
        }
        if (seen.size < 2) dead.push(control.firstChild.textContent);
    }
    return dead;
}"""


def built():
    if not (SITE / "index.html").exists():
        pytest.fail("There is no site to test. Build it with: make site", pytrace=False)
    return SITE


class _Pages(http.server.SimpleHTTPRequestHandler):
    """Like GitHub Pages, it serves under the repository's name. It compresses nothing."""

    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path.startswith(SUB_PATH) and not self.path.endswith(self.server.lost):
            self.path = self.path.removeprefix(SUB_PATH[:-1])
            super().do_GET()
        else:
            self.send_error(403)

    def do_CONNECT(self):
        self.send_error(403)

    do_POST = do_CONNECT

    def send_error(self, *details):
        if not self.path.endswith(self.server.lost):
            self.server.refused.append(self.path)
        super().send_error(*details)

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # so each visit asks for all that it needs
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """A server that lists what it was `asked` and `refused`. It withholds what is `lost`."""
    handler = functools.partial(_Pages, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.host = f"127.0.0.1:{server.server_port}"
        server.home = f"http://{server.host}{SUB_PATH}"
        server.asked, server.refused, server.lost = [], [], ()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def visit(browser, server, path, folder=False, windows=None, **options):
    """An open page. Leaving fails if it asked for anything elsewhere or missing, or threw.

    A new window costs more than most pages do. So with a dict of `windows`, it is emptied and kept.
    """
    home = built().as_uri() + "/" if folder else server.home
    server.asked, server.refused, server.lost = [], [], ()
    key = (browser, home, repr(options))
    page, faults = (windows or {}).pop(key, None) or _window(browser, server, home, options)
    kept = False
    try:
        page.goto(home + path)
        page.evaluate(FONTS_LOADED)
        yield page
        if windows is not None:
            page.evaluate(FONTS_LOADED)  # measuring a formula can be what first asks for its font
            kept = not faults
    finally:
        if not kept:
            page.context.close()
    assert not faults + server.refused, faults + server.refused
    if kept:
        page.evaluate("localStorage.clear()")
        page.goto("about:blank")
        faults.clear()  # Firefox calls it an error when leaving cancels a download
        windows[key] = page, faults


def _window(browser, server, home, options):
    """A new page, and the list that gains its faults."""
    if browser.browser_type.name == "chromium":
        page, faults = guarded_page(browser, home, **options)
    else:  # which the server guards: see conftest.py
        page, faults = browser.new_context(**DESKTOP | options).new_page(), []
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: _is_fault(str(error)) and faults.append(str(error)))

    def hear(message):
        if message.type == "error" and _is_fault(message.text) and not server.lost:
            faults.append(message.text)

    page.on("console", hear)
    return page, faults


def _is_fault(error):
    """Firefox may lay out a formula of which only half has arrived, and complain of that.

    So `bad_mathml` counts the children instead, on the whole file.
    """
    return not error.startswith("Incorrect number of children")


def bad_mathml(file):
    return _parsed(file).bad_mathml


def dead_controls(within):
    return [
        name for host in within.locator(".player").all() for name in host.evaluate(DEAD_CONTROLS)
    ]


class _Read(HTMLParser):
    """A page's addresses and anchors, and its MathML with too many or too few children.

    One pass, with no tree: a chapter's formulas have tens of thousands of elements.
    """

    def __init__(self, html):
        super().__init__()
        self.addresses, self.anchors, self.bad_mathml = [], set(), []
        self._children = []  # of each open element of a formula
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.addresses += [value for key, value in attributes if key in ("href", "src")]
        self.anchors |= {value for key, value in attributes if key == "id"}
        if self._children:
            self._children[-1] += 1
        if self._children or tag == "math":
            self._children.append(0)

    def handle_endtag(self, tag):
        if self._children and (count := self._children.pop()) != CHILDREN.get(tag, count):
            self.bad_mathml.append((tag, *self.getpos()))


@functools.cache
def _parsed(file):
    return _Read(file.read_text(encoding="utf-8"))


def broken_links(file, site=SITE):
    """The addresses on the page that lead to no file of the site, or to no anchor in it."""
    return [
        address for address in _parsed(file).addresses if not leads_somewhere(address, file, site)
    ]


def leads_somewhere(address, file, site=SITE):
    parts = urlsplit(address)
    if parts.scheme:
        return parts.scheme in ("https", "http", "mailto", "data")
    target = (file.parent / unquote(parts.path)).resolve() if parts.path else file
    if not (target.is_file() and target.is_relative_to(site)):
        return False
    return not parts.fragment or unquote(parts.fragment) in _parsed(target).anchors
