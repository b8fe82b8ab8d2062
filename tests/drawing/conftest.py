import pytest
from in_jupyterlab import code, scratch

from tools import lab


@pytest.fixture(scope="module")
def notebook(browser, server):
    opened = lab.Notebook(browser, server, scratch(server, code("")))
    yield opened
    opened.close()
