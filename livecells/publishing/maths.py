"""Gives a built site the stylesheet for its formulas, and a font cut to their symbols."""

import shutil
from importlib.metadata import version
from pathlib import Path

from livecells.mathml import font
from livecells.packing.cache import Cache
from livecells.packing.files import digest, hashed_name, write_whole
from livecells.publishing.built import built_pages

FOLDER = "assets/maths"


def add_maths(site: Path, cache: Cache) -> None:
    pages = list(built_pages(site))
    symbols = font.symbols_in(page.html for page in pages)
    key = digest(symbols, Path(font.__file__).read_bytes(), version("ziamath"))
    woff2 = cache.get(key) or cache.put(key, font.subset(symbols))
    licence = cache.get(f"{key}.txt") or cache.put(f"{key}.txt", font.licence().encode())
    font_name = hashed_name("stix-two-math.woff2", woff2)
    css = Path(font.__file__).with_name("mathml.css").read_bytes()
    css = css.replace(b"maths.woff2", font_name.encode())
    css_name = hashed_name("maths.css", css)
    shutil.rmtree(site / FOLDER, ignore_errors=True)  # an earlier build's
    for name, content in {font_name: woff2, css_name: css, "OFL.txt": licence}.items():
        write_whole(site / FOLDER / name, content)
    for page in pages:
        folder = page.root.removeprefix("./") + FOLDER
        # Asked for early, so that formulas are laid out with it from the first paint.
        early = f'<link rel="preload" href="{folder}/{font_name}" as="font" crossorigin>'
        styles = f'<link rel="stylesheet" href="{folder}/{css_name}">'
        additions = {"</title>": early * ("<math" in page.html), "(?=</head>|<body)": styles}
        page.add("livecells-mathml", additions)
