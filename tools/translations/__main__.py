"""Update the catalogues, and list what needs a translator: python -m tools.translations"""

import textwrap

from .. import chapters
from . import TRANSLATED, english
from .report import findings

count = 0
for language in TRANSLATED:
    for catalogue, texts in english.wanted(language).items():
        catalogue.update(texts)
        for text, finding in findings(catalogue, texts):
            count += 1
            place = catalogue.path.relative_to(chapters.ROOT)
            print(f"{place}: {finding}: {textwrap.shorten(text, 70)}")
print(f"Entries that need a translator: {count}.")
