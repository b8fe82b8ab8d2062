"""Artists as SVG elements, for a web page."""

import io
import secrets
from collections.abc import Iterable
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform, Transform


def elements(artists: Iterable[Artist], width: float, height: float) -> str:
    """The inside of an <svg> element of this size, in points."""
    file = io.StringIO()
    renderer = _Renderer(width, height, file)
    for artist in artists:
        artist.draw(renderer)
    renderer.finalize()
    # The file's head holds a style sheet, which would apply to the whole page.
    return file.getvalue().partition("</defs>")[2].removesuffix("</svg>\n")


class _Renderer(RendererSVG):
    """matplotlib writes an element for each dot, and hundreds of elements slow a page down.

    So we write a cloud of dots as one invisible path, with a marker at each of its corners.
    """

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        if len(path) < 5:
            return super().draw_markers(gc, marker_path, marker_trans, path, trans, rgbFace)
        name = f"dot{secrets.token_hex(5)}"  # other pictures share the page
        unclipped, unseen = self.new_gc(), self.new_gc()
        unclipped.copy_properties(gc)
        unclipped.set_clip_rectangle(None)
        unseen.set_clip_rectangle(gc.get_clip_rectangle())
        unseen.set_linewidth(0)

        self.writer.start("marker", id=name, overflow="visible", markerUnits="userSpaceOnUse")
        origin = Path([(0, self.height)])  # SVG counts from the top
        super().draw_markers(
            unclipped, marker_path, marker_trans, origin, IdentityTransform(), rgbFace
        )
        self.writer.end("marker")
        self.writer.start("g", style=f"marker:url(#{name})")
        # A clear fill stops matplotlib from cutting or simplifying the path, which moves corners.
        self.draw_path(unseen, path, trans, (0, 0, 0, 0))
        self.writer.end("g")
