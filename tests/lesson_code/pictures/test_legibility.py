"""At every width, every text is large enough, clear of the others, and in contrast."""

import re
from base64 import b64encode
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from matplotlib import get_data_path
from matplotlib.colors import to_rgb

from lesson_code.pictures.drawing import style
from tests.lesson_code.pictures.gallery import WIDTHS, gallery

GALLERY = gallery()
CSS = (Path(__file__).parents[3] / "docs/styles/pictures.css").read_text()
MEASURE = """svgs => svgs.map(svg => {
  const frame = svg.getBoundingClientRect(), scale = frame.width / svg.viewBox.baseVal.width;
  return [...svg.querySelectorAll("text")].map(text => {
    const box = text.getBoundingClientRect();
    const size = parseFloat(getComputedStyle(text).fontSize) * scale;
    return {
      text: text.textContent, size, left: box.left, right: box.right,
      middle: (box.top + box.bottom) / 2,
      margin: Math.min(box.left - frame.left, frame.right - box.right,
                       box.top - frame.top, frame.bottom - box.bottom),
    };
  });
})"""


def use_widest_font(page):
    """DejaVu Sans, as Matplotlib ships it, so that no computer's own fonts decide the result."""
    for name, weight in [("DejaVuSans", 400), ("DejaVuSans-Bold", 600)]:
        font = b64encode(Path(get_data_path(), f"fonts/ttf/{name}.ttf").read_bytes()).decode()
        face = f"new FontFace('wide', 'url(data:font/ttf;base64,{font})', {{weight: {weight}}})"
        page.evaluate(f"{face}.load().then((face) => void document.fonts.add(face))")
    page.add_style_tag(content="svg { font-family: wide !important }")


@pytest.fixture(scope="module", params=WIDTHS)
def measured(browser, request):
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content("".join(p._repr_svg_at_(request.param) for p in GALLERY.values()))
        use_widest_font(page)
        return dict(zip(GALLERY, page.eval_on_selector_all("svg", MEASURE), strict=True))


@pytest.mark.parametrize("name", GALLERY)
def test_texts_are_large_whole_and_apart(measured, name):
    boxes = measured[name]
    assert [box["text"] for box in boxes if box["size"] < 11 or box["margin"] < -1] == []
    assert [
        (a["text"], b["text"])
        for a, b in combinations(boxes, 2)
        if abs(a["middle"] - b["middle"]) < 9
        and min(a["right"], b["right"]) - max(a["left"], b["left"]) > 1
    ] == []


def contrast(*colours):
    linear = [np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4) for c in colours]
    darker, lighter = sorted(c @ [0.2126, 0.7152, 0.0722] + 0.05 for c in linear)
    return lighter / darker


@pytest.mark.parametrize(
    ("source", "paper"),
    [(style.ROOT + "".join(style.SERIES) + style.TOUCH, "#fff"), (CSS, "#141c20")],
    ids=["light", "dark"],
)
def test_text_colours_meet_wcag_aa(source, paper):
    found = re.findall(r"--picture-(\w+)[:,] ?(#\w{6})", source)[::-1]  # the first one counts
    colours, paper = {name: np.array(to_rgb(code)) for name, code in found}, np.array(to_rgb(paper))
    assert len(colours) == 7
    card = paper + 0.04 * (colours["ink"] - paper)
    assert min(contrast(colour, card) for colour in colours.values()) >= 4.5
    for sign in (1, -1):
        *rgb, opacity = map(float, re.findall(r"[\d.]+", style.glow(sign, 1)))
        assert contrast(colours["ink"], paper + opacity * (np.divide(rgb, 255) - paper)) >= 4.5
