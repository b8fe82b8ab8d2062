"""A widget that a script of ours shows, and that answers the script's requests."""

from importlib import resources
from typing import Any, ClassVar

import anywidget
import ipywidgets
import traitlets

ENTRY = resources.files(__package__).joinpath("widget.js").read_text(encoding="utf-8")


class Loader(anywidget.AnyWidget):
    """Starts the script in the page, and points it to the widget. It must carry nothing else.

    If a busy page takes over two seconds to load a script, anywidget still runs it, but drops
    every message from Python for good. A plain widget has no such deadline.
    """

    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)
    widget = traitlets.Instance(ipywidgets.Widget).tag(sync=True, **ipywidgets.widget_serialization)


class ScriptedWidget(ipywidgets.Widget):
    """The kernel's end of widget.js, which says what `javascript` must define."""

    javascript: ClassVar[str]
    css: ClassVar[str] = ""

    def __init__(self, **state: Any) -> None:
        super().__init__(**state)
        self._loader = Loader(_esm=self.javascript + ENTRY, _css=self.css, widget=self)
        self.on_msg(self._asked)

    def reference(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The data and metadata that an output must hold for the page to show this widget."""
        return self._loader._repr_mimebundle_() or ({}, {})

    def answer(self, request: dict[str, Any]) -> Any:
        """The reply to what the script asks, as plain JSON."""
        raise NotImplementedError

    def _asked(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        self.send({"id": message["id"], "reply": self.answer(message["request"])})
