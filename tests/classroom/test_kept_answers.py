"""An answer to a question, in real JupyterLab: saved, found tomorrow, and counted."""

import shutil

import nbformat
from in_jupyterlab import code
from playwright.sync_api import expect

from linreg_lessons.classroom.saved import RIGHT, read_work
from tools import chapters, lab

NAME = "00_start_here.ipynb"
CELLS = [
    "from linreg_lessons.exercises import check, quiz",
    'quiz("gradient_signs")',
    'print("above it")\nquiz("column_minus_vector")',
    'quiz("edited_not_run")',
    'check("squared_length", lambda v: v @ v)',
]


def test_an_answer_outlasts_the_server_and_run_all_and_is_counted(browser, tmp_path):
    def choose(question, number):
        notebook.page.locator(".linreg-quiz").nth(question).locator("summary").nth(number).click()

    def save():
        notebook.page.wait_for_function("jupyterapp.shell.currentWidget.context.model.dirty")
        notebook.command("docmanager:save")
        shutil.copy(server.folder / NAME, tmp_path)

    with lab.jupyterlab() as server:
        blank = nbformat.v4.new_notebook(cells=code(*CELLS), metadata=chapters.METADATA)
        nbformat.write(blank, server.folder / NAME)
        notebook = lab.Notebook(browser, server, NAME)
        notebook.run_all()
        choose(1, 2)
        chosen = notebook.page.locator("details[open]").text_content()
        save()
        notebook.close()
    work = read_work(tmp_path)
    assert work.answered == {"column_minus_vector"}
    assert work.result("squared_length").state == RIGHT
    assert "jupyter.widget" not in (tmp_path / NAME).read_text("utf-8")

    with lab.jupyterlab() as server:
        tomorrow = nbformat.read(tmp_path / NAME, 4)
        tomorrow.cells[0].source += "  # changed elsewhere, so that Jupyter does not trust the file"
        nbformat.write(tomorrow, server.folder / NAME)
        notebook = lab.Notebook(browser, server, NAME)
        opened = notebook.page.locator("details[open]")
        expect(opened).to_have_text([chosen])
        assert not notebook.page.evaluate("jupyterapp.shell.currentWidget.context.model.dirty")
        notebook.run_all()
        expect(opened).to_have_text([chosen])

        notebook.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        notebook.command("docmanager:save")
        choose(0, 0)
        expect(opened).to_have_count(2)
        save()
        notebook.close()
    assert read_work(tmp_path).answered == {"column_minus_vector", "gradient_signs"}
