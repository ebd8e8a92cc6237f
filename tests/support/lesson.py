"""The real lesson's pages."""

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


def cell_ids(page, selector="[data-cell]"):
    return page.locator(selector).evaluate_all("(cells) => cells.map((cell) => cell.dataset.cell)")


def uses_matplotlib(cell):
    cell.editor.wait_for(state="attached")
    return "matplotlib" in cell.root.locator(".lc-editor").text_content()


def differences_from_stored(cells):
    """Runs each cell. Gives those whose live text, or count of pictures, is not the stored one."""
    found = {}
    for cell in cells:
        assert cell.state == "stored"
        stored = cell.text, cell.output.locator("svg, img").count()
        live = cell.run(), cell.output.locator("svg, img").count()
        if live != stored or (cell.state != "done" and "Traceback" not in stored[0]):
            found[cell.root.get_attribute("data-cell")] = {"stored": stored, "live": live}
    return found
