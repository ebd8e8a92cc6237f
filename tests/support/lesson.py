"""The real lesson's pages."""

import re

SECTIONS = ["neuron/", "layer/", "activations/", "softmax/", "dead-relu/", "collapse/"]
FURTHER = [
    "language-model/",
    "playground/",
    "counting/",
    "any-curve/",
    "deep-networks/",
    "mistakes/",
]
LESSON = ["", "arrays/", *SECTIONS, "bigger-networks/", "practice/", *FURTHER]


def all_pages(site):
    return [
        p.relative_to(site).as_posix().removesuffix("index.html")
        for p in sorted(site.rglob("index.html"))
    ]


def pages_with_cells(site):
    return [
        page
        for page in all_pages(site)
        if b" data-cell=" in (site / page / "index.html").read_bytes()
    ]


def open_folds(page):
    """The optional parts of the page."""
    folds = page.locator("article details:not(.source):not([data-cell] *, [data-question] *)")
    folds.evaluate_all("(folds) => folds.forEach((fold) => { fold.open = true; })")


def agree_to_downloads(cell):
    """Waits for the run to end."""
    offer = cell.root.get_by_role("button", name=re.compile(r"^Download [\d.]+ MB"))
    ended = cell.page.locator(":is([data-state=done], [data-state=error])").and_(cell.root)
    offer.or_(ended).first.wait_for()
    if offer.count():
        offer.click()
    return cell.wait()


def cell_ids(page, selector="[data-cell]"):
    return page.locator(selector).evaluate_all("(cells) => cells.map((cell) => cell.dataset.cell)")


def uses_matplotlib(cell):
    cell.editor.wait_for(state="attached")
    return "matplotlib" in cell.root.locator(".lc-editor").text_content()


# A picture's labels depend on its width, and what it says of itself doesn't.
_SHOWN = """(output) => {
  const copy = output.cloneNode(true);
  for (const part of copy.querySelectorAll(".lc-wide")) part.remove();
  const pictures = copy.querySelectorAll("svg, img").length;
  for (const svg of copy.querySelectorAll("svg")) svg.replaceWith(svg.ariaLabel ?? "");
  return [copy.textContent, pictures];
}"""


def differences_from_stored(cells):
    """Runs each cell. Gives those whose live text, or count of pictures, is not the stored one."""
    found = {}
    for cell in cells:
        assert cell.state == "stored"
        stored = cell.output.evaluate(_SHOWN)
        live = agree_to_downloads(cell.press("Run")).output.evaluate(_SHOWN)
        if live != stored or (cell.state != "done" and "Traceback" not in stored[0]):
            found[cell.root.get_attribute("data-cell")] = {"stored": stored, "live": live}
    return found
