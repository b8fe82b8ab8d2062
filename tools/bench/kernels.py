"""Each chapter in a kernel of its own: Run All, memory, and the time that a frame takes."""

import ast
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from statistics import fmean, median
from typing import Any, NamedTuple

from jupyter_client.blocking import BlockingKernelClient
from jupyter_client.manager import start_new_kernel

from .. import chapters
from .report import Row

IMPORT_PROBES = "from tools.bench import in_kernel"
PEAK_LIMIT, FLAT = 300, 10  # MB
NOW, HIGHEST = "in_kernel.megabytes('VmRSS')", "in_kernel.megabytes('VmHWM')"


@contextmanager
def kernel() -> Iterator[BlockingKernelClient]:
    manager, client = start_new_kernel(cwd=chapters.ROOT, extra_arguments=["--log-level=ERROR"])
    try:
        yield client
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def run(client: BlockingKernelClient, code: str, result: str = "None") -> Any:
    """Run a cell, and return the value that the expression `result` then has."""
    reply = client.execute_interactive(
        code, user_expressions={"result": f"repr({result})"}, output_hook=lambda _: None
    )["content"]
    outcome = reply["user_expressions"]["result"] if reply["status"] == "ok" else reply
    if outcome["status"] != "ok":
        raise RuntimeError("\n".join(outcome["traceback"]))
    return ast.literal_eval(ast.literal_eval(outcome["data"]["text/plain"]))


def code_of(name: str) -> list[str]:
    cells = chapters.edition(name, solved=True).cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


class Survey(NamedTuple):
    """Of one chapter."""

    peak: float  # MB
    frames: dict[str, tuple[list[float], float]]  # seconds for each explorer: ours, and the peer's


@cache
def survey(name: str) -> Survey:
    """One run of a chapter serves two parts of the benchmark."""
    with kernel() as client:
        for cell in code_of(name):
            run(client, cell)
        peak = run(client, f"{IMPORT_PROBES}\nin_kernel.move_sliders(200)", HIGHEST)
        return Survey(peak, run(client, "", "in_kernel.frame_times()"))


def seconds_to_run(cells: list[str]) -> float:
    """From starting a kernel to the end of the last cell."""
    start = time.perf_counter()
    with kernel() as client:
        for cell in cells:
            run(client, cell)
        return time.perf_counter() - start


def run_all_rows(names: list[str]) -> Iterator[Row]:
    """The two take turns, three times, since the machine's speed drifts."""
    for name in names:
        both = [code_of(name), ["import matplotlib, ipywidgets"]]
        turns = [[seconds_to_run(cells) for cells in both] for _ in range(3)]
        ours, peer = map(median, zip(*turns, strict=True))
        ratio = ours / peer
        cells = f"{ours:.1f} s", f"{peer:.2f} s", f"{ratio:.1f}× as long", "≤ 10×"
        yield Row(f"Run All, `{name}`", *cells, ratio <= 10)


def memory_rows(names: list[str]) -> Iterator[Row]:
    for name in names:
        peak = survey(name).peak
        cells = f"{peak:.0f} MB", "1,000 MB", f"{peak / 1000:.0%}", f"≤ {PEAK_LIMIT} MB"
        yield Row(f"Peak memory, `{name}`", *cells, peak <= PEAK_LIMIT)
    yield growth_row(max(names, key=lambda name: len(survey(name).frames)))


def growth_row(name: str) -> Row:
    """A leak would be the mechanism's, so it is sought in the chapter with most explorers."""
    with kernel() as client:
        for cell in code_of(name):
            run(client, cell)
        explorer = run(client, IMPORT_PROBES, "list(in_kernel.shown())")[0]
        its_cell = next(c for c in code_of(name) if re.search(rf"explore\.{explorer}\(", c))
        run(client, its_cell)
        before = run(client, "in_kernel.move_sliders(200)", NOW)  # every cache is now in use
        moved = run(client, "in_kernel.move_sliders(2000)", NOW)
        rerun = [run(client, its_cell, NOW) for _ in range(20)][-1]
    ours = f"2,000 moves {moved - before:+.0f} MB, 20 reruns {rerun - moved:+.0f} MB"
    met = max(moved - before, rerun - moved) <= FLAT
    return Row(f"Growth of memory, `{name}`", ours, "", "", f"each ≤ +{FLAT} MB", met)


def frame_rows(names: list[str]) -> Iterator[Row]:
    ratios = []
    for name in names:
        for explorer, (ours, peer) in survey(name).frames.items():
            ratios.append(peer / fmean(ours))
            text = f"{1e3 * fmean(ours):.1f} ms, at worst {1e3 * max(ours):.0f}"
            cells = text, f"{1e3 * peer:.0f} ms", f"{ratios[-1]:.1f}×", ""
            yield Row(f"Kernel time, `{explorer}`", *cells, None)
    middle = median(ratios)
    yield Row("Kernel time, median explorer", "", "", f"{middle:.1f}×", "≥ 10×", middle >= 10)
