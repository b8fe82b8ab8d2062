"""From running an explorer's cell to its picture and sliders, in real JupyterLab."""

import re
from collections.abc import Iterator
from statistics import median

import nbformat

from linreg_lessons import explore

from .. import chapters, lab
from .key_presses import AS_INSTALLED, PROBES
from .report import Row

# The clock stops once the cell's output has a control and a picture, and the page has painted.
RUN_AND_WAIT = """async index => {
    const book = jupyterapp.shell.currentWidget.content
    book.activeCellIndex = index
    await book.scrollToItem(index, 'start')
    const output = book.activeCell.outputArea.node, frame = () => new Promise(requestAnimationFrame)
    const root = () => output.querySelector('.linreg-explorer')?.shadowRoot ?? output
    await frame()
    const start = performance.now(), ran = jupyterapp.commands.execute('notebook:run-cell')
    while (!(root().querySelector('input, button, .noUi-handle')
             && root().querySelector('img')?.naturalWidth)) {
        if (performance.now() > start + 60000) throw Error(output.textContent)
        await frame()
    }
    await frame()
    const elapsed = performance.now() - start
    await ran
    return elapsed
}"""


def milliseconds(cells: list[str]) -> list[float]:
    """For each of these cells, which may use `explore` and `in_kernel`."""
    cells = [cells[0], *cells]  # the first showing also loads the widgets' scripts
    book = nbformat.v4.new_notebook(metadata=chapters.METADATA)
    book.cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
    with lab.jupyterlab(AS_INSTALLED) as server, lab.chromium() as web:
        nbformat.write(book, server.folder / "pictures.ipynb")
        notebook = lab.Notebook(web, server, "pictures.ipynb")
        notebook.evaluate("None", f"from linreg_lessons import explore\n{PROBES}")
        times = []
        for index in range(len(cells)):
            times.append(notebook.page.evaluate(RUN_AND_WAIT, index))
            notebook.page.wait_for_timeout(300)
        notebook.close()
    return times[1:]


def measure(names: list[str]) -> Iterator[Row]:
    """Of each chapter, the first explorer that needs nothing from the cells above it."""
    calls = [call for name in names for call in _explorers(name)[:1]]
    if calls:
        ours = median(milliseconds(calls))
        peer = median(milliseconds([f"in_kernel.usual({call})" for call in calls]))
        cells = f"{ours:.0f} ms", f"{peer:.0f} ms", f"{ours / peer:.2f}× as long", ""
        yield Row("First picture, median explorer", *cells, None)


def _explorers(name: str) -> list[str]:
    shown = (re.fullmatch(r"explore\.(\w+)\(\)", code) for code in chapters.code(name))
    makers = {call[0]: getattr(explore, call[1]) for call in shown if call}
    return [call for call, make in makers.items() if isinstance(make(), explore.Explorer)]
