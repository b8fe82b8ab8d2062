"""The words that a learner reads: their language, and how sentences and numbers are set."""

import gettext
import inspect
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "zh")  # English is the source of the others
_language = "en"
# A Chinese character or a Latin word, with the punctuation that clings to it.
_UNBROKEN = re.compile(r"\s*[（“]*(?:[一-鿿]|[^\s一-鿿（“，。、：；]+|)[，。、：；！？）”]*")


def set_language(language: str) -> None:
    """Give feedback, labels and reports in English ("en") or Chinese ("zh") from here on."""
    global _language
    if language not in LANGUAGES:
        raise ValueError(f"language must be one of {LANGUAGES}, but it is {language!r}.")
    _language = language


def language() -> str:
    """The language that was last set."""
    return _language


def say(text: str, /, **values: Any) -> str:
    """A whole message in the learner's language, with `values` put in as by `str.format`.

    The catalogue in the caller's folder comes first, since a word such as "size" is an area in
    one chapter and a magnitude in another. A text that no catalogue has stays as it is.
    """
    if text and _language != "en":
        caller = inspect.currentframe().f_back.f_code.co_filename  # type: ignore[union-attr]
        found = (catalogue.gettext(text) for catalogue in _catalogues(caller, _language))
        text = next((translation for translation in found if translation != text), text)
    return text.format(**values) if values else text


def mark(text: str) -> str:
    """Put a constant into the catalogue. It stays English until it is passed to `say`."""
    return text


@cache
def _catalogues(caller: str, language: str) -> list[gettext.GNUTranslations]:
    own = Path(caller).parent / language / "messages.mo"
    return [*map(_catalogue, filter(Path.exists, [own, *_shipped(language)]))]


@cache
def _shipped(language: str) -> list[Path]:
    return sorted(Path(__file__).parent.glob(f"**/{language}/messages.mo"))


@cache
def _catalogue(path: Path) -> gettext.GNUTranslations:
    with path.open("rb") as file:
        return gettext.GNUTranslations(file)


def sentences(*parts: str) -> str:
    """Whole sentences, one after another. A Chinese full stop carries its own space."""
    spaced = (part if part[-1] in "。！？：；）" else f"{part} " for part in parts if part)
    return "".join(spaced).removesuffix(" ")


def listed(items: Iterable[object]) -> str:
    """Names or numbers, parted by the comma that the language keeps for lists."""
    return ("、" if _language == "zh" else ", ").join(map(str, items))


def width(text: str) -> int:
    """In Latin letters. A Chinese character takes the room of two."""
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def wrap(text: str, room: int) -> list[str]:
    """Lines of at most this `width`. Chinese may break anywhere, but not before punctuation."""
    lines = [""]
    for piece in _UNBROKEN.findall(text):
        if lines[-1] and width(lines[-1] + piece) > room:
            lines.append("")
        lines[-1] += piece if lines[-1] else piece.lstrip()
    return lines


def minus(text: str) -> str:
    """Numbers with a true minus sign, as on the axes. The hyphen of "5-fold" or "1e-09" stays."""
    return re.sub(r"(?<!\w)-(?=\.?\d)", "−", text)
