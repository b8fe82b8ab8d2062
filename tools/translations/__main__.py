"""Update the catalogues, and list what needs a translator: python -m tools.translations"""

import textwrap

from .. import chapters, links
from . import TRANSLATED, english, readme
from .report import findings

count = 0
for language in TRANSLATED:
    for catalogue, texts in english.wanted(language).items():
        catalogue.update(texts)
        for text, finding in findings(catalogue, texts):
            count += 1
            place = catalogue.path.relative_to(chapters.ROOT)
            print(f"{place}: {finding}: {textwrap.shorten(text, 70)}")
    front = readme.translated(links.README.read_text(encoding="utf-8"), language)
    readme.path(language).write_text(front, encoding="utf-8", newline="\n")
print(f"Entries that need a translator: {count}.")
