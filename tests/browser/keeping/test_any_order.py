"""No order of links, imports, resets and undos loses something that the reader typed."""

import random
from itertools import count

import pytest

from tests.browser.keeping.actions import (
    expect_code,
    import_work,
    kept_code,
    link,
    use_tool,
    versions,
    visit,
)


class Reader:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.cell = visit(page, url)
        self.texts = (f"text_{n}_" for n in count())
        self.typed = set()  # less whatever the reader has since typed over

    def type(self):
        self.typed.discard(self.cell.code)
        text = next(self.texts)
        self.typed.add(text)
        expect_code(self.cell.type(text), text)

    def open_link(self):
        text = next(self.texts)
        self.page.goto(self.url + link("first", text))
        expect_code(self.cell, text)

    def import_file(self):
        import_work(self.page, {"#first": {"code": next(self.texts)}})

    def import_type_undo(self):
        self.import_file()
        self.type()
        use_tool(self.page, "Undo")

    def reset_cell_undo(self):
        self.type()
        self.cell.press("Reset").press("Undo")

    def reset_page_type_undo(self):
        self.type()
        use_tool(self.page, "Reset this page")
        self.type()
        use_tool(self.page, "Undo")

    def type_in_link_and_go_back(self):
        self.open_link()
        self.type()
        self.cell.root.get_by_role("button", name="Back to").click()

    def restore_oldest(self):
        self.cell.press("Reset")
        versions(self.cell).last.get_by_role("button", name="Restore").click()

    def come_back(self):
        visit(self.page, self.url)


@pytest.mark.parametrize("seed", range(2))
def test_every_typed_text_can_still_be_reached(page, without_python, seed):
    reader = Reader(page, without_python.url)
    reader.type()
    steps = [step for name, step in vars(Reader).items() if not name.startswith("_")] * 2
    random.Random(seed).shuffle(steps)
    for step in steps:
        step(reader)
    reader.come_back()
    assert reader.typed <= {reader.cell.code, *kept_code(reader.cell)}
