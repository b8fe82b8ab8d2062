import audit
import pytest
from claims import Prose


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem):
    """The audit counts the templates in a test's source, so a test that passes must use them."""
    Prose.asked.clear()
    result = yield
    if pyfuncitem.path.name.removeprefix("test_ch").startswith(audit.AUDITED):
        idle = audit.templates(pyfuncitem.path).get(pyfuncitem.originalname, set()) - Prose.asked
        assert not idle, f"The test passed without reading: {idle}"
    return result
