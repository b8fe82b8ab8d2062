"""What a chapter's pictures and sliders hold, to set against what its prose says of them."""

import re

import pandas as pd

from linreg_lessons import datasets
from linreg_lessons.drawing.canvas import Canvas


def table(name):
    return pd.read_csv(datasets.load(name).path)


def figures(text):
    """The numbers in a label, a status or an output, without their signs."""
    return [float(n.replace(",", "")) for n in re.findall(r"\d+(?:[.,]\d+)*", text)]


def panels(picture):
    return Canvas(picture.scene, picture.size, density=0.5).figure.axes


def artists(picture):
    return {artist.get_gid(): artist for artist in panels(picture)[0].figure.findobj()}


def named(explorer, slider):
    """The stops that a slider keeps for the text, with its start, in rising order."""
    return sorted({explorer.start[slider], *explorer.sliders[slider].named})
