"""The widget: sliders above, the picture, and the status beneath."""

import io
from functools import lru_cache
from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from .canvas import DRAWING, PIXELS_PER_INCH, POINTS_PER_INCH
from .controls import Settings, Slider

if TYPE_CHECKING:
    from .picture import Explorer

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# One message carries the layer and its status. The status has a fixed height, so that a longer
# one never pushes the page down under the hand.
FRAME = (
    '<svg role="img" aria-label="{alt}" viewBox="0 0 {width} {height}" style="display:block;'
    'width:100%;stroke-linejoin:round">{layer}</svg>'
    '<div role="status" style="line-height:1.4;height:4.3em;margin-top:4px;overflow-y:auto">'
    "{status}</div>"
)


@lru_cache(maxsize=8)
def one_copy(image: Any) -> Any:
    """A recent equal image in place of this one. Jupyter keeps whatever each rerun has shown."""
    return image


class LiveView:
    """The widgets of one explorer, kept in step with its settings."""

    def __init__(self, explorer: "Explorer") -> None:
        self._explorer = explorer
        self._moving_several = False
        self.controls = {name: _control(slider) for name, slider in explorer.sliders.items()}
        presets = {"Reset": explorer.start, **explorer.presets}
        self.buttons = [self._button(name, settings) for name, settings in presets.items()]
        width, height = (round(inches * PIXELS_PER_INCH) for inches in explorer.size)
        png = io.BytesIO()
        explorer._canvas.background().save(png, "PNG", compress_level=1)
        self.background = widgets.Image(value=one_copy(png.getvalue()), width=width, height=height)
        self.front = widgets.HTML()
        rows = [_row(self.controls.values()), _row(self.buttons)]
        self.box = widgets.VBox([*rows, _stack(self.background, self.front)])
        self.box.layout.max_width = f"{width}px"
        self.box.add_class("linreg-explorer")
        for control in self.controls.values():
            control.observe(self._redraw, "value")
        self.show(explorer.settings)

    def reference(self) -> dict[str, Any]:
        """What an output must hold for the page to show this widget."""
        view = {"version_major": 2, "version_minor": 0, "model_id": self.box.model_id}
        return {WIDGET_VIEW: view}

    def show(self, settings: Settings) -> None:
        """Move several controls, and draw once."""
        with DRAWING:
            self._moving_several = True
            try:
                for name, value in settings.items():
                    self.controls[name].value = value
            finally:
                self._moving_several = False
            self._redraw()

    def _redraw(self, _change: object = None) -> None:
        # Reading the controls under the lock means that the last frame drawn is the newest one.
        with DRAWING:
            if self._moving_several:
                return
            settings = {name: control.value for name, control in self.controls.items()}
            try:
                layer, status = self._explorer._frame(settings)
            except Exception as error:  # Jupyter would hide it, and the slider would seem dead
                layer = ""
                status = f"This setting could not be drawn. {type(error).__name__}: {error}"
            alt = escape(self._explorer.alt)
            width, height = (inches * POINTS_PER_INCH for inches in self._explorer.size)
            self.front.value = FRAME.format(
                alt=alt, width=width, height=height, layer=layer, status=escape(status)
            )

    def _button(self, name: str, settings: Settings) -> widgets.Button:
        button = widgets.Button(description=name, layout={"width": "auto"})
        button.on_click(lambda _: self.show(settings))
        return button


def _control(slider: Slider) -> widgets.Widget:
    options = [(slider.text(stop), stop) for stop in slider.stops]
    shared = {"options": options, "value": slider.start, "description": slider.label}
    style = {"description_width": "initial"}
    if slider.is_choice:
        return widgets.ToggleButtons(**shared, style=style | {"button_width": "auto"})
    layout = {"flex": "1 1 400px", "min_width": "0", "max_width": "600px", "padding": "0 1em 0 0"}
    return widgets.SelectionSlider(**shared, style=style, layout=layout)


def _row(children: Any) -> widgets.HBox:
    return widgets.HBox(list(children), layout={"flex_flow": "row wrap"})


def _stack(*children: widgets.Widget) -> widgets.GridBox:
    """One on top of the other, in the only cell of a grid."""
    for child in children:
        child.layout = {"grid_area": "1 / 1", "width": "100%", "height": "auto", "margin": "0"}
    layout = {"grid_template_columns": "minmax(0, 1fr)", "align_items": "flex-start"}
    return widgets.GridBox(children, layout=layout | {"margin": "6px 0 0"})
