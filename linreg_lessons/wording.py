"""How numbers are written in the text of a figure or a page."""

import re


def minus(text: str) -> str:
    """Numbers with a true minus sign, as on the axes. The hyphen of "5-fold" or "1e-09" stays."""
    return re.sub(r"(?<!\w)-(?=\.?\d)", "−", text)
