"""From the hand to new pixels, in real JupyterLab and Chromium, with the whole chapter open."""

import time
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import nbformat
from playwright.sync_api import Locator, expect

from .. import chapters, lab
from .distance import Distance, distant
from .report import Row

PRESSES, PEER_PRESSES = 7, 2
ROUND_TRIP = 0.2  # seconds
GLANCE = 1000  # ms from a picture's being in view with no frames, to the first key
REFRESH = 1000 / 60  # ms
AS_INSTALLED = {"@jupyterlab/notebook-extension:tracker": {}}  # which the tests change
PROBES = f"import sys\nsys.path.append({str(chapters.ROOT)!r})\nfrom tools.bench import in_kernel"
ADD_PEERS = """
for name, explorer in in_kernel.shown().items():
    display(in_kernel.usual(explorer).add_class("of-" + name))"""
# The clock stops once the page has painted a new picture: our SVG layer, or the peer's image.
START_CLOCK = """box => {
    const root = box.shadowRoot ?? box
    const picture = () => root.querySelector('svg[role=img] > g') ?? root.querySelector('img')
    const old = picture()
    let pressed
    addEventListener('keydown', e => pressed = e.timeStamp, {once: true, capture: true})
    window.elapsed = new Promise(done => {
        const watcher = new MutationObserver(async () => {
            if (!pressed || !picture() || picture() == old || box.ariaBusy == 'true') return
            watcher.disconnect()
            await picture().decode?.()
            requestAnimationFrame(() => {
                const painted = new MessageChannel()
                painted.port1.onmessage = () => done(performance.now() - pressed)
                painted.port2.postMessage(0)
            })
        })
        watcher.observe(root, {subtree: true, childList: true})
    })
}"""
# The time of each screen refresh that shows a new layer which agrees with the sliders.
COUNT_FRAMES = """box => {
    const layer = box.shadowRoot.querySelector('svg'), times = window.times = []
    let last = layer.firstChild
    requestAnimationFrame(function note() {
        if (layer.firstChild != last && box.ariaBusy == 'false') times.push(performance.now())
        last = layer.firstChild
        if (window.times == times) requestAnimationFrame(note)
    })
}"""


class Figures(NamedTuple):
    """Of one explorer."""

    first: float  # ms from a key press to pixels, when the explorer is first used
    far: float  # the same again, through the slow proxy
    near: float  # and again without its delay
    delay: float  # ms that an empty cell takes through the proxy
    peer: float
    dragging: float  # frames a second
    next_cell: float  # ms that an empty cell takes while frames are being drawn ahead


def presses(box: Locator, knob: Locator, stop: int, last: int, count: int) -> list[float]:
    """Walk along a slider towards its farther end, and turn there."""
    knob.focus()
    step, times = 1 if stop < last / 2 else -1, []
    for _ in range(count):
        step = step if 0 <= stop + step <= last else -step
        stop += step
        box.evaluate(START_CLOCK)
        # The key is held as a finger holds it, and meanwhile the driver leaves the cores alone.
        box.page.keyboard.press("ArrowRight" if step > 0 else "ArrowLeft", delay=80)
        times.append(box.page.evaluate("elapsed"))
    return times


def our_press(box: Locator) -> float:
    knob = box.get_by_role("slider").first
    return median(presses(box, knob, *knob.evaluate("e => [+e.value, +e.max]"), PRESSES))


def peer_press(box: Locator) -> float:
    """The peer is slow, so it gets few presses, and the quickest of them counts."""
    box.locator("img").scroll_into_view_if_needed()
    knob = box.locator(".noUi-handle").first
    stop, last = (int(float(knob.get_attribute(f"aria-value{x}") or 0)) for x in ("now", "max"))
    return min(presses(box, knob, stop, last, PEER_PRESSES))


def frames_a_second(box: Locator) -> float:
    """The mouse goes from end to end, one stop for each event, as fast as the page takes them."""
    slider = box.get_by_role("slider").first
    last = int(slider.get_attribute("max") or 0)
    lab.drag(slider, 0)
    box.page.wait_for_timeout(100)
    area = slider.bounding_box()
    assert area is not None
    # Playwright's own mouse asks the page about drag-and-drop after each move, for several frames.
    browser = box.page.context.new_cdp_session(box.page)
    mouse = {"y": area["y"] + area["height"] / 2, "button": "left", "buttons": 1, "clickCount": 1}
    xs = [area["x"] + 8 + (area["width"] - 16) * stop / last for stop in range(last + 1)]
    browser.send("Input.dispatchMouseEvent", mouse | {"type": "mousePressed", "x": xs[0]})
    box.evaluate(COUNT_FRAMES)
    for x in xs[1:]:
        browser.send("Input.dispatchMouseEvent", mouse | {"type": "mouseMoved", "x": x})
    browser.send("Input.dispatchMouseEvent", mouse | {"type": "mouseReleased", "x": xs[-1]})
    browser.detach()
    times = box.page.evaluate("() => { const all = times; times = null; return all }")
    return 1000 * (len(times) - 1) / (times[-1] - times[0])


def figures(notebook: lab.Notebook, distance: Distance, box: Locator, peer: Locator) -> Figures:
    def after_a_glance(round_trip: float) -> float:
        distance.round_trip = 0
        notebook.evaluate("None")  # after any cell the page holds no frames
        distance.round_trip = round_trip
        box.evaluate("box => box.scrollIntoView({block: 'center'})")
        notebook.page.wait_for_timeout(GLANCE)
        return our_press(box)

    def empty_cell() -> float:
        start = time.perf_counter()
        notebook.evaluate("None")
        return 1000 * (time.perf_counter() - start)

    # The first round is the slowest at any distance, so it is not held against the far one.
    first, far = after_a_glance(0), after_a_glance(ROUND_TRIP)
    delay, near = empty_cell(), after_a_glance(0)
    dragging = frames_a_second(box)
    notebook.page.wait_for_timeout(400)  # the page has begun to fetch the other sliders' frames
    next_cell = empty_cell()
    return Figures(first, far, near, delay, peer_press(peer), dragging, next_cell)


def every_explorer(names: list[str]) -> Iterator[tuple[str, Figures]]:
    with lab.jupyterlab(AS_INSTALLED) as server, distant(server) as distance, lab.chromium() as web:
        notebook = None
        for name in names:
            cells = chapters.edition(name, solved=True)
            cells.cells.append(nbformat.v4.new_code_cell(PROBES + ADD_PEERS))
            nbformat.write(cells, server.folder / f"{name}.ipynb")
            if notebook:
                notebook.switch_to(f"{name}.ipynb")
            notebook = notebook or lab.Notebook(web, distance.server, f"{name}.ipynb")
            notebook.run_all()
            ours, peers = map(notebook.page.locator, (".linreg-explorer", ".usual-explorer"))
            count = notebook.evaluate("len(in_kernel.shown())")
            for boxes in (ours, peers):  # JupyterLab adds the cells that are out of sight late
                expect(boxes).to_have_count(count, timeout=120_000)
            for box, peer in zip(ours.all(), peers.all(), strict=True):
                if box.get_by_role("slider", include_hidden=True).count():  # not buttons alone
                    explorer = peer.evaluate("box => box.className.match(/of-(\\w+)/)[1]")
                    yield explorer, figures(notebook, distance, box, peer)
        if notebook:
            notebook.close()


def measure(names: list[str]) -> Iterator[Row]:
    every = []
    for name, one in every_explorer(names):
        every.append(one)
        ours = (
            f"{one.first:.0f} ms; far {one.far:.0f}, near {one.near:.0f}; drag {one.dragging:.0f}/s"
        )
        ratio = f"{one.peer / one.first:.1f}×"
        yield Row(f"Key press, `{name}`", ours, f"{one.peer:.0f} ms", ratio, "", None)
    yield from summary(every)


def summary(every: list[Figures]) -> Iterator[Row]:
    first, far, near, delay, peer, dragging, next_cell = zip(*every, strict=True)
    ratio = median(one.peer / one.first for one in every)
    cells = f"{median(first):.0f} ms", f"{median(peer):.0f} ms", f"{ratio:.1f}×"
    met = ratio >= 20 or median(first) <= REFRESH
    yield Row("Key press, median explorer", *cells, f"≥ 20×, or ≤ {REFRESH:.1f} ms", met)

    worst = min(every, key=lambda one: one.peer / one.first)
    ratio = worst.peer / worst.first
    cells = f"{worst.first:.0f} ms", f"{worst.peer:.0f} ms", f"{ratio:.1f}×"
    yield Row("Key press, slowest explorer", *cells, "≥ 10×", ratio >= 10)

    least = 1000 * ROUND_TRIP
    ours = f"at least {min(delay):.0f} ms"
    yield Row(
        "An empty cell through the proxy", ours, "", "", f"≥ {least:.0f}", min(delay) >= least
    )
    for which, pick in [("median", median), ("slowest", max)]:
        what = f"Key press {least:.0f} ms from the server, {which} explorer"
        ratio = pick(far) / pick(near)
        cells = f"{pick(far):.0f} ms", f"{pick(near):.0f} ms nearby", f"{ratio:.2f}× as long"
        yield Row(what, *cells, "≤ 1.5×", ratio <= 1.5)

    ours = f"{median(dragging):.0f} frames a second, at least {min(dragging):.0f}"
    yield Row("Dragging, median explorer", ours, "", "", "≥ 50", median(dragging) >= 50)
    ours = f"{median(next_cell):.0f} ms, at most {max(next_cell):.0f}"
    yield Row("An empty cell during the work ahead", ours, "", "", "", None)
