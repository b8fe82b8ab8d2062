"""The player as a widget. The browser asks for small batches of frames, ahead of the hand."""

import time
from functools import cache
from typing import Any

import traitlets
from IPython import get_ipython

from ..jupyter.widget import ScriptedWidget
from ..wording import say
from .canvas import DRAWING
from .frames import Frame, FrameSource, Place, script

BATCH = 0.03  # seconds of drawing, after which a batch is sent as it is
SLOW = 0.25  # seconds; an explorer whose frames take longer draws only those that are looked at


class Cells:
    """Knows whether a cell is running, so that no frame is drawn ahead while one is.

    JupyterLab may ask for frames on another thread, which would slow the learner's cell.
    """

    def __init__(self) -> None:
        self.running = False
        self.served: set[LiveView] = set()  # the views that have asked since the last cell ended
        if shell := get_ipython():
            self.running = True  # the cell that shows the first explorer
            shell.events.register("pre_run_cell", self.begin)
            shell.events.register("post_run_cell", self.end)

    def begin(self, _info: object = None) -> None:
        self.running = True
        if DRAWING.acquire(timeout=1):  # wait for the frame that is being drawn
            DRAWING.release()

    def end(self, _result: object = None) -> None:
        """A cell may have changed what a learner's function does, so held frames are dropped."""
        self.running = False
        while self.served:
            self.served.pop().send({"forget": True})


cells = cache(Cells)


class LiveView(ScriptedWidget):
    """The kernel's end of notebook.js."""

    javascript = script("player.js") + script("notebook.js")
    statement = traitlets.Dict().tag(sync=True)
    background = traitlets.Bytes().tag(sync=True)
    place: Any = traitlets.List().tag(sync=True)  # where the sliders are; either end may set it
    frame = traitlets.Dict().tag(sync=True)  # of the last place that Python chose

    def __init__(self, source: FrameSource) -> None:
        self._source, self._cells, self._seconds = source, cells(), 0.0
        statement = source.statement()
        statement["words"] |= {
            "waiting": say("Waiting for Python. If no cell is running, run this one again."),
            "failed": say(
                "Python has stopped or was restarted. Run the cells again, down to this one."
            ),
        }
        super().__init__(
            statement=statement,
            background=source.background(),
            place=statement["place"],
            frame=self._draw(statement["place"]),
        )
        self.observe(self._moved, "place")

    def show(self, place: Place) -> None:
        """Move the sliders, and send their frame too, since a busy kernel answers no request."""
        with self.hold_sync():
            self.frame, self.place = self._draw(place), list(place)

    def _moved(self, _change: object) -> None:
        with DRAWING:
            self._source.explorer.settings = self._source.settings(self.place)

    def answer(self, request: dict[str, Any]) -> list[Frame]:
        self._cells.served.add(self)
        frames, end = [], time.perf_counter() + BATCH
        for place in request["places"]:
            with DRAWING:
                if request["ahead"] and (self._cells.running or self._seconds > SLOW):
                    break
                frames.append(self._draw(place))
            if time.perf_counter() > end:
                break
        return frames

    def _draw(self, place: Place) -> Frame:
        start = time.perf_counter()
        frame = self._source.frame_or_error(place)
        self._seconds = time.perf_counter() - start
        return frame
