"""The numbers that a chapter's cell printed, to hold against what its prose says of them."""

import re

NUMBER = re.compile(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?(?:e[+-]\d+)?")


def printed(chapter, mark):
    """A list of numbers for each line, from the first cell whose output holds `mark`."""
    lines = next(cell.printed for cell in chapter.cells if mark in cell.printed).splitlines()
    return [[float(n.replace(",", "")) for n in NUMBER.findall(line)] for line in lines]
