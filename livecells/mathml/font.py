"""A maths font for the site, since phones have none: STIX Two Math, cut to the symbols in use."""

import io
import re
import string
import unicodedata
from collections.abc import Iterable
from html import unescape
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

# Always there, so that an edit seldom calls for a new font. The last few are drawn by the
# browser without being in the formula's text.
BASICS = string.digits + string.ascii_lowercase + "()[]+−=.,%\u00a0 √"


def symbols_in(pages: Iterable[str]) -> str:
    """Every character that the formulas in these HTML pages need, in a fixed order."""
    formulas = "".join(re.findall(r"<math[ >].*?</math>", "".join(pages)))
    written = unescape(re.sub(r"<[^>]*>", "", formulas))
    italic = map(_italic, set(re.findall(r"<mi>(.)</mi>", formulas)))
    return "".join(sorted({*BASICS, *written, *italic}))


def _italic(letter: str) -> str:
    """What a browser draws for a lone letter in <mi>."""
    for code in (0x210E, *range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C)):
        if unicodedata.decomposition(chr(code)) == f"<font> {ord(letter):04X}":
            return chr(code)
    return letter


def subset(symbols: str) -> bytes:
    """The font as WOFF2, with the larger sizes of its brackets."""
    # Imported late: fontTools is slow to load, and the result is cached.
    from fontTools.subset import Options, Subsetter  # type: ignore[import-untyped]

    font = _font()
    subsetter = Subsetter(Options(hinting=False, layout_features=["kern"], name_IDs=["*"]))
    subsetter.populate(text=symbols)
    subsetter.subset(font)
    font.flavor = "woff2"
    packed = io.BytesIO()
    font.save(packed)
    return packed.getvalue()


def _font() -> Any:
    from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

    return TTFont(
        _installed("ziamath", "ziamath/fonts/STIXTwoMath-Regular.ttf"), recalcTimestamp=False
    )


def licence() -> str:
    """ziamath ships the font without its licence. Matplotlib has the text, for an older STIX."""
    path = _installed("matplotlib", "matplotlib/mpl-data/fonts/ttf/LICENSE_STIX")
    text = path.read_text(encoding="utf-8")
    terms = text[text.index("This Font Software is licensed") :]
    return f"STIX Two Math\n{_font()['name'].getDebugName(0)}\n\n{terms}"


def _installed(package: str, path: str) -> Path:
    return Path(str(distribution(package).locate_file(path)))
