"""The view as a widget."""

from collections.abc import Callable
from importlib import resources

import traitlets

from ..jupyter.widget import ScriptedWidget
from ..wording import say
from .tutor import Json


def _source(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")


class PracticeView(ScriptedWidget):
    """The kernel's end of notebook.js. It shows `first`, or else the reply to `request`."""

    javascript = _source("view.js") + _source("notebook.js")
    css = _source("view.css")
    request = traitlets.Dict().tag(sync=True)
    first = traitlets.Dict().tag(sync=True)
    waiting = traitlets.Unicode().tag(sync=True)

    def __init__(self, respond: Callable[[Json], Json], request: Json) -> None:
        self._respond = respond
        super().__init__(
            request=request,
            first=respond(request) if request["do"] == "practise" else {},
            waiting=say("Waiting for Python. If no cell is running, run this one again."),
        )

    def answer(self, request: Json) -> Json:
        try:
            return self._respond(request)
        except Exception as error:  # Jupyter would put it in a log that nobody sees
            return {"error": f"{type(error).__name__}: {error}"}
