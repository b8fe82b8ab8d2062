"""Widgets in real JupyterLab, in a page so busy that their scripts are slow to load."""

import pytest
from in_jupyterlab import code, scratch
from playwright.sync_api import expect

# anywidget loads a script from a blob, and gives it two seconds.
DELAY_SCRIPTS = """() => {
    const address = URL.createObjectURL
    const delay = 'await new Promise(done => setTimeout(done, 2500));'
    URL.createObjectURL = blob => address(
        blob.type == 'text/javascript' ? new Blob([delay, blob], {type: blob.type}) : blob)
}"""
SQUARES = """
from linreg_lessons import explore

def scene(figure):
    dot = explore.moving(figure.add_subplot(xlim=(0, 9)).plot(5, 0, "ko")[0])
    return lambda x: dot.set_xdata([x]) or f"The square is {x * x}."

picture = explore.Explorer(scene, [explore.Slider("x", "x", range(10), 5)], alt="A dot")
picture"""


@pytest.fixture(scope="module", autouse=True)
def busy_page(notebook):
    notebook.page.evaluate(DELAY_SCRIPTS)


def test_an_explorer_hears_python_both_while_it_loads_and_afterwards(notebook, server):
    notebook.switch_to(scratch(server, code(SQUARES, "_ = picture.set(x=2)")))
    notebook.run_all()
    (explorer,) = notebook.explorers()
    expect(explorer.get_by_role("status")).to_have_text("The square is 4.")
    explorer.get_by_role("slider").press("End")
    expect(explorer.get_by_role("status")).to_have_text("The square is 81.")


def test_a_problem_is_marked(notebook, server):
    cell = "from linreg_lessons.exercises import practise\npractise('line_from_four_points')"
    notebook.switch_to(scratch(server, code(cell)))
    notebook.run_all()
    boxes = notebook.page.locator(".linreg-practice input")
    boxes.nth(0).fill("123456")
    boxes.nth(1).fill("123456")
    boxes.nth(1).press("Enter")
    expect(notebook.page.locator(".linreg-mark").first).to_have_attribute("data-kind", "wrong")
