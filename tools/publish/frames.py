"""An explorer without Python: its background once, and a see-through layer for each setting."""

import hashlib
import io
import itertools
import json
import math
from pathlib import Path
from typing import Any

from PIL import Image

from linreg_lessons.drawing.canvas import PIXELS_PER_INCH, Canvas
from linreg_lessons.drawing.controls import Settings, Slider
from linreg_lessons.drawing.picture import Explorer, Picture

# One explorer's budget. The first bounds the time of the build, and the second the site's size.
MOST_FRAMES = 640
MOST_BYTES = 2_500_000
LAYER_DENSITY = 1.5  # the background, which holds the text, keeps the full density


def still(picture: Picture, folder: Path) -> dict[str, Any]:
    """Write the whole picture into `folder`, and describe it."""
    return _background(picture, Image.open(io.BytesIO(picture._file("png"))), folder)


def render(explorer: Explorer, folder: Path) -> dict[str, Any]:
    """Write the background, the layers and their index into `folder`, and describe the controls."""
    canvas = Canvas(explorer.scene, explorer.size)
    described = _background(explorer, canvas.background(), folder)

    every = list(explorer.sliders.values())
    sliders, others = every[:2], every[2:]
    presets = [("Reset", explorer.settings), *explorer.presets.items()]
    wanted = [settings for _, settings in presets]
    # A plane is one setting of the sliders that stay still. Each plane gets the whole grid.
    planes = list(dict.fromkeys(_values(others, settings) for settings in wanted))

    def layers(stops: list[list[Any]], planes: list[tuple[Any, ...]]) -> Any:
        for plane, point in itertools.product(planes, itertools.product(*stops)):
            values = dict(zip(explorer.sliders, point + plane, strict=True))
            yield canvas.update(values), *_layer(canvas)

    sample = [slider.stops[:: max(1, len(slider.stops) // 3)] for slider in sliders]
    sizes = [len(png) for _, png, _ in layers(sample, planes[:1])]
    budget = min(MOST_FRAMES, MOST_BYTES * len(sizes) // sum(sizes))
    # Four planes get twice the budget of one, so that presets do not leave the sliders coarse.
    stops = grid(sliders, wanted, int(budget / math.sqrt(len(planes))))

    frames = []
    for status, png, corner in layers(stops, planes):
        name = hashlib.sha256(png).hexdigest()[:12]  # equal layers share one file
        (folder / f"{name}.png").write_bytes(png)
        frames.append([name, *corner, status])
    index = json.dumps({"size": canvas.layer_pixels(LAYER_DENSITY).size, "frames": frames})
    # A script, because a page that was opened from a folder may not fetch data.
    script = f"explorer(document.currentScript, {index});\n"
    (folder / "index.js").write_text(script, encoding="utf-8")

    def place(settings: Settings) -> list[int]:
        point = [kept.index(settings[s.name]) for s, kept in zip(sliders, stops, strict=True)]
        return [planes.index(_values(others, settings)), *point]

    return described | {
        "sliders": [
            {"label": s.label, "is_choice": s.is_choice, "readouts": [s.text(v) for v in kept]}
            for s, kept in zip(sliders, stops, strict=True)
        ],
        "presets": [{"name": name, "place": place(settings)} for name, settings in presets],
        "planes": [
            " · ".join(f"{s.label}: {s.text(v)}" for s, v in zip(others, plane, strict=True))
            for plane in planes
        ],
        "longest_status": max((frame[-1] for frame in frames), key=len),
    }


def grid(sliders: list[Slider], wanted: list[Settings], budget: int) -> list[list[Any]]:
    """Each slider's stops on the site: all that are needed, and more while the budget lasts."""
    needed = [_needed(slider, wanted) for slider in sliders]
    counts = [len(indices) for indices in needed]
    while growing := [
        i
        for i, slider in enumerate(sliders)
        if counts[i] < len(slider.stops)
        and math.prod(counts) // counts[i] * (counts[i] + 1) <= budget
    ]:
        # The first slider is the lesson's main one, and gets about twice the stops of the second.
        counts[min(growing, key=lambda i: counts[i] * (i + 1))] += 1
    return [
        [slider.stops[i] for i in _spread(indices, count)]
        for slider, indices, count in zip(sliders, needed, counts, strict=True)
    ]


def _needed(slider: Slider, wanted: list[Settings]) -> list[int]:
    ends = slider.stops if slider.is_choice else [slider.stops[0], slider.stops[-1]]
    values = [*ends, slider.start, *slider.named, *(settings[slider.name] for settings in wanted)]
    return sorted({slider.stops.index(value) for value in values})


def _spread(needed: list[int], count: int) -> list[int]:
    """`count` whole numbers that include `needed`, as evenly spaced as that allows."""
    parts = dict.fromkeys(itertools.pairwise(needed), 1)
    for _ in range(count - len(needed)):
        parts[max(parts, key=lambda gap: (gap[1] - gap[0]) / (parts[gap] + 1))] += 1
    return [a + (b - a) * k // n for (a, b), n in parts.items() for k in range(n)] + needed[-1:]


def _values(sliders: list[Slider], settings: Settings) -> tuple[Any, ...]:
    return tuple(settings[slider.name] for slider in sliders)


def _background(picture: Picture, image: Image.Image, folder: Path) -> dict[str, Any]:
    folder.mkdir(parents=True)
    image.convert("RGB").save(folder / "background.webp", lossless=True, method=2)
    width, height = (round(inches * PIXELS_PER_INCH) for inches in picture.size)
    where = f"{folder.parent.name}/{folder.name}"
    return {"folder": where, "alt": picture.alt, "width": width, "height": height}


def _layer(canvas: Canvas) -> tuple[bytes, tuple[int, int]]:
    """The moving artists alone, cropped, and the place of their top left corner."""
    image, file = canvas.layer_pixels(LAYER_DENSITY), io.BytesIO()
    box = image.getbbox() or (0, 0, 1, 1)
    image.crop(box).quantize(128, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue(), box[:2]
