import io
from base64 import b64decode

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.reader import Cell

pytestmark = pytest.mark.usefixtures("needs_matplotlib")

PLT = "import matplotlib.pyplot as plt\nimport numpy as np\n"
# The share of an image's pixels that are opaque white, and the share that are coloured.
INK = """async image => {
  await image.decode();
  const context = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
  context.drawImage(image, 0, 0);
  const {data} = context.getImageData(0, 0, image.naturalWidth, image.naturalHeight);
  let white = 0, coloured = 0;
  for (let i = 0; i < data.length; i += 4) {
    white += Math.min(...data.subarray(i, i + 4)) === 255;
    coloured += Math.abs(data[i] - data[i + 2]) > 40;
  }
  return [white, coloured].map(count => count * 4 / data.length);
}"""
RECORD_PROGRESS = """root => {
  window.progress = [];
  new MutationObserver(() => {
    const bar = root.querySelector("progress");
    if (bar) progress.push([bar.ariaLabel, bar.value]);
  }).observe(root, {childList: true, subtree: true});
}"""


def test_it_loads_only_when_imported_and_shows_progress(visit, cells_host):
    cells_host.log.clear()
    cell = Cell(visit(), "a")
    assert cell.run("import sys  # no matplotlib\n'matplotlib' in sys.modules") == "False\n"
    assert not [path for path, *_ in cells_host.log if "matplotlib" in path]
    cell.root.evaluate(RECORD_PROGRESS)
    # The backend that scripts choose when they have no screen.
    cell.run("import matplotlib\nmatplotlib.use('Agg')\n" + PLT + "plt.plot([0, 1]);")
    expect(cell.output.locator("img")).to_have_count(1)
    steps = [value for label, value in cell.page.evaluate("progress") if "Matplotlib" in label]
    assert any(0 < value < 1 for value in steps)
    assert cell.run(PLT + "plt.plot([0, 1])\nplt.show()") == ""


@pytest.mark.parametrize(
    ("code", "figures"),
    [
        ("plt.plot([0, 1, 0]);", 1),
        ("plt.plot([0, 1, 0])\nplt.show()", 1),
        ("figure, axes = plt.subplots()\naxes.bar(['a', 'b'], [1, 2])\nfigure", 1),
        ("plt.colorbar(plt.imshow(np.eye(3)));", 1),
        ("plt.clabel(plt.contour(np.outer(range(9), range(9))));", 1),
        ("x, y = np.mgrid[:5, :5]\nplt.axes(projection='3d').plot_surface(x, y, x * y);", 1),
        (
            "plt.plot([0, 1])\nplt.title(r'$\\sigma(z) = \\frac{1}{e^{-z}} \\in \\mathbb{R}$');",
            1,
        ),
        ("for n in range(3):\n    plt.figure(figsize=(2, 2))\n    plt.plot([0, n])", 3),
        ("plt.plot([0, 1])\nplt.show()\nplt.plot([1, 1, np.nan, np.inf]);", 2),
    ],
    ids=["line", "show", "value", "image", "contour", "3-D", "maths", "three", "not finite"],
)
def test_each_run_draws_each_figure_once(cell, code, figures):
    cell.type(PLT + code)
    for _ in range(2):
        assert cell.run() == ""
        expect(cell.output.locator("img")).to_have_count(figures)
    for image in cell.output.locator("img").all():
        white, coloured = image.evaluate(INK)
        assert white > 0.1 and coloured > 0.001


def test_a_figure_is_described_in_words(cell):
    cell.run(PLT + "plt.plot([0], label='<b>')\nplt.gca().set(title='T', xlabel='z', ylabel='h');")
    expect(cell.output.get_by_alt_text("Plot. T. h against z. <b>")).to_be_visible()


def test_a_figure_follows_dark_mode_but_its_data_keeps_its_colours(cell):
    cell.run(PLT + "plt.subplot(121).plot([0, 1])\nplt.subplot(122).imshow([[1]], 'gray', vmin=0);")

    def brightness(scheme):
        """Of the margin, of the plot's ground, and of the image, which is white."""
        cell.page.evaluate("scheme => document.body.dataset.mdColorScheme = scheme", scheme)
        shot = Image.open(io.BytesIO(cell.output.locator("img").screenshot())).convert("L")
        places = [(0.75, 0.05), (0.15, 0.2), (0.8, 0.5)]
        return [shot.getpixel((int(x * shot.width), int(y * shot.height))) for x, y in places]

    margin, ground, data = brightness("slate")
    assert margin < 40 and ground < 40 and data == 255
    assert brightness("default") == [255, 255, 255]


@pytest.mark.parametrize(
    ("frames", "offer", "count"),
    [("3", "Play the animation", 3), ("None, cache_frame_data=False", "Play the first 100", 100)],
)
def test_an_animation_plays_when_asked_and_leaves_no_warning(cell, frames, offer, count):
    text = cell.run(
        PLT + "from matplotlib.animation import FuncAnimation\n"
        "figure = plt.figure(figsize=(0.6, 0.3))\nlabel = figure.text(0, 0, '')\n"
        f"film = FuncAnimation(figure, label.set_text, {frames}, interval=50)\nplt.show()"
    )
    assert text.startswith(offer) and "Warning" not in text

    def shown():
        address = cell.output.locator("img:visible").get_attribute("src")
        return Image.open(io.BytesIO(b64decode(address.partition(",")[2])))

    assert shown().n_frames == 1
    cell.output.get_by_text(offer).click()
    assert (shown().n_frames, shown().info["duration"]) == (count, 50)
    assert cell.run("import gc\ngc.collect();") == ""


def test_settings_and_figures_do_not_reach_the_next_run(cell):
    probe = PLT + "print(plt.rcParams, plt.get_fignums())"
    before = cell.run(probe)
    cell.run(PLT + "plt.style.use('dark_background')\nplt.ion()\nplt.plot([0])\n1 / 0")
    assert cell.run(probe) == before
