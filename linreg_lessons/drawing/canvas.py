"""Drawing. The background is drawn once; a frame is a see-through layer of what moves."""

import io
import textwrap
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox
from PIL import Image

from . import svg
from .controls import Settings
from .style import INK, course_style

Update = Callable[..., str]  # takes the sliders' values, moves the artists, returns the status
Scene = Callable[[Figure], Any]  # draws the background; an explorer's scene returns its Update
Size = tuple[float, float]  # inches
AnyArtist = TypeVar("AnyArtist", bound=Artist)

PIXELS_PER_INCH = 100  # on the page
POINTS_PER_INCH = 72
DENSITY = 2  # image pixels per page pixel, so that a high-density screen gets a sharp picture

# matplotlib is not thread-safe, and JupyterLab may deliver slider moves on another thread.
DRAWING = threading.RLock()


def moving(artist: AnyArtist, name: str | None = None) -> AnyArtist:
    """Mark an artist of some axes as one that a slider changes. Tests find it by `name`."""
    artist.set(animated=True, in_layout=False, gid=name)
    return artist


class Canvas:
    """One scene, laid out once, on a figure that pyplot knows nothing of."""

    def __init__(self, scene: Scene, size: Size, density: float = DENSITY) -> None:
        self._dpi = density * PIXELS_PER_INCH
        with DRAWING, course_style():
            self.figure = Figure(figsize=size, dpi=self._dpi)
            self._agg = FigureCanvasAgg(self.figure)
            self._update = scene(self.figure)
            ConstrainedLayoutEngine(w_pad=0.08, h_pad=0.08).execute(self.figure)
        for axes in self.figure.axes:
            axes.apply_aspect()  # or a layer drawn before the background would not fit it
        artists = [artist for axes in self.figure.axes for artist in axes.get_children()]
        self.moving = sorted(filter(Artist.get_animated, artists), key=Artist.get_zorder)

    def update(self, settings: Settings) -> str:
        """Move the artists, and return the line of status."""
        with DRAWING:
            return str(self._update(**settings))

    def background(self) -> Image.Image:
        """Everything that holds still."""
        with DRAWING, course_style():
            self.figure.set_dpi(self._dpi)
            self._agg.draw()  # which leaves out the moving artists
            return self._pixels().convert("RGB")

    def layer(self) -> str:
        """What moves, as SVG elements whose unit is the point.

        A few lines as text are far quicker to make, send and show than a million pixels,
        and they are sharp on any screen.
        """
        with DRAWING:
            self.figure.set_dpi(POINTS_PER_INCH)
            return svg.elements(self.moving, *self.figure.bbox.size)

    def layer_pixels(self, density: float) -> Image.Image:
        """What moves, as a see-through image. The next call reuses its memory."""
        with DRAWING:
            self.figure.set_dpi(density * PIXELS_PER_INCH)
            renderer = self._agg.get_renderer()
            renderer.clear()
            for artist in self.moving:
                artist.draw(renderer)
            return self._pixels()

    def _pixels(self) -> Image.Image:
        pixels = self._agg.buffer_rgba()
        height, width, _ = pixels.shape
        return Image.frombuffer("RGBA", (width, height), pixels, "raw", "RGBA", 0, 1)

    def export(self, kind: str, caption: str = "") -> bytes:
        """The picture as a "png", "svg" or "pdf" file, with the caption beneath it."""
        width, height = self.figure.get_size_inches()
        lines = [line for part in caption.split("\n") for line in _wrap(part, width)]
        depth = 0.2 * len(lines) + 0.15 if caption else 0.0
        file = io.BytesIO()
        with DRAWING, course_style():
            self.figure.set_dpi(self._dpi)
            note = self.figure.text(0.1 / width, -0.05 / height, "\n".join(lines))
            note.set(va="top", color=INK, fontsize=11, linespacing=1.3, parse_math=False)
            try:
                area = Bbox.from_extents(0, -depth, width, height)
                self.figure.savefig(file, format=kind, bbox_inches=area)
            finally:
                note.remove()
        return file.getvalue()


def _wrap(text: str, inches: float) -> list[str]:
    return textwrap.wrap(text, int(11.5 * inches)) or [""]
