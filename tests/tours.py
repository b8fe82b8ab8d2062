"""The settings at which tests look at an explorer."""

import numpy as np


def tour(explorer):
    rng = np.random.default_rng(0)
    sliders = explorer.sliders.values()
    yield from explorer.presets.values()
    for slider in sliders:
        ends = slider.stops if slider.is_choice else (slider.stops[0], slider.stops[-1])
        for stop in (*ends, *slider.named):
            yield explorer.start | {slider.name: stop}
    for end in (0, -1):
        yield {slider.name: slider.stops[end] for slider in sliders}
    for _ in range(15):
        yield {slider.name: slider.stops[rng.integers(len(slider.stops))] for slider in sliders}
