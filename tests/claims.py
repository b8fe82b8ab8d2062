"""Holding a chapter's sentences to what is computed, so that a wrong sentence fails a test."""

import re

from tools import chapters

NUMBER = r"(−?\d+(?:,\d{3})*(?:\.\d+)?)"


class Prose:
    """In a template, each # stands for a number of the text."""

    def __init__(self, name):
        self.text = chapters.prose(name)

    def _found(self, template):
        pattern = NUMBER.join(map(re.escape, template.split("#")))
        found = [match.groups() for match in re.finditer(pattern, self.text)]
        assert found, f"The chapter does not say: {template}"
        return [[text.replace(",", "").replace("−", "-") for text in row] for row in found]

    def numbers(self, template):
        """The numbers in the first sentence that fits."""
        return [float(text) for text in self._found(template)[0]]

    def says(self, template, *values):
        """Every sentence that fits, slides included, gives these values to its last digit."""
        for row in self._found(template):
            for text, value in zip(row, values, strict=True):
                half = 0.500001 * 10.0 ** -len(text.partition(".")[2])
                assert abs(float(text) - value) <= half, f"{template}: {text} should be {value}"
