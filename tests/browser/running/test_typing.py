"""The editor: pasting, keys, phones, and its help."""

import pytest
from playwright.sync_api import expect

from tests.support.reader import Cell


@pytest.mark.parametrize(
    "pasted",
    [
        "if True:\r\n\u00a0\u00a0\u00a0\u00a0print(“a”, 2 × −3, '“−”')\r\n",
        ">>> print('a', -6, '“−”')\na -6 “−”\n",
        "    x = -6\n    print(‘a’, x, '“−”')",
    ],
)
def test_pasted_code_runs_as_clean_code_does(cell, pasted):
    cell.page.context.grant_permissions(["clipboard-write"])
    cell.type("#").page.evaluate("text => navigator.clipboard.writeText(text)", pasted)
    cell.page.keyboard.press("ControlOrMeta+a")
    cell.page.keyboard.press("ControlOrMeta+v")
    assert cell.run() == "a -6 “−”\n"


def test_the_sites_shortcuts_are_silent_in_a_cell(cell):
    page, url = cell.page, cell.page.url
    cell.type("# ")
    for target in (cell.editor, cell.button("Run"), cell.button("Reset")):
        target.focus()
        page.keyboard.type("npsf/.,")
        expect(target).to_be_focused()
    assert (cell.code, page.url) == ("# npsf/.,", url)
    expect(page.locator("#__search")).not_to_be_checked()


@pytest.mark.parametrize("keys", ["Control+Enter", "ControlOrMeta+Enter", "Shift+Enter"])
def test_a_shortcut_runs_and_moves_nothing(cell, keys):
    code = f"for _ in range(30):\n    print({keys!r})"
    scrolled = cell.type(code).page.evaluate("scrollY")
    cell.page.keyboard.press(keys)
    assert cell.wait("done").text == f"{keys}\n" * 30
    assert (cell.code, cell.page.evaluate("scrollY")) == (code, scrolled)
    expect(cell.editor).to_be_focused()


def test_tab_indents_and_escape_then_tab_leaves(cell):
    keyboard = cell.type("if 1:").page.keyboard
    for key, line in [("Enter", " " * 4), ("Tab", " " * 8), ("Shift+Tab", " " * 4)]:
        keyboard.press(key)
        assert cell.code == f"if 1:\n{line}"
    keyboard.type("pri")
    expect(cell.page.get_by_role("option").first).to_be_visible()
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(cell.button("Run")).to_be_focused()
    assert cell.code == "if 1:\n    pri"


def test_translation_leaves_code_and_output_alone(cell):
    for part in (cell.editor, cell.output):
        expect(part).to_have_js_property("translate", False)


def test_a_phone_types_plainly_and_never_scrolls_sideways(visit):
    page = visit(viewport={"width": 320, "height": 640}, is_mobile=True, has_touch=True)
    cell = Cell(page, "a").type(
        "from livecells.controls import *\nmatrix('W', [[1] * 12])\nchoice('c', ['w' * 80])\n"
        "download('d' * 80, 'f', '')\nprint('wide' * 99)\ninput('why' * 99)  # " + "long " * 40
    )
    for name, value in {
        "autocapitalize": "off",
        "autocorrect": "off",
        "spellcheck": "false",
    }.items():
        expect(cell.editor).to_have_attribute(name, value)
    cell.button("Run").tap()
    field = cell.root.get_by_label("why")
    expect(field).to_have_css("font-size", "16px")  # a phone zooms in on anything smaller
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    field.press("Enter")
    cell.wait("done")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize(
    ("cell_id", "before", "typed", "name"),
    [
        ("a", "import numpy as np  # 🙂🙂\n", "np.ex", "exp"),
        ("a", "from lesson_code import ", "softm", "softmax"),
        ("a", "def doubled(x): ...\n", "doub", "doubled"),
        ("a", "import matplotlib.pyplot as plt\n", "plt.scat", "scatter"),
        ("a", "from matplotlib import pyplot\n_, ax = pyplot.subplots()\n", "ax.imsh", "imshow"),
        ("a", "import numpy as np\nrng = np.random.default_rng()\n", "rng.nor", "normal"),
        ("a", "import ", "matplotlib.pyp", "pyplot"),
        ("sequel", "1 + ", "heig", "height"),
    ],
)
def test_tab_takes_the_first_completion(request, cell, cell_id, before, typed, name):
    if "matplotlib" in before + typed:
        request.getfixturevalue("needs_matplotlib")
    cell.run("1")
    target = Cell(cell.page, cell_id).type(before)
    cell.page.keyboard.type(typed)
    settled = cell.page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)")
    expect(settled.get_by_role("option").first).to_contain_text(name)
    cell.page.keyboard.press("Tab")
    assert target.code == before + "".join(typed.rpartition(".")[:2]) + name


def test_tab_after_text_never_indents_the_line(cell):
    cell.run("1")
    for line in ("mystery.", "print(", "x = 1 "):
        cell.type(line).page.keyboard.press("Tab")
        assert cell.code == line


def test_the_list_leaves_a_phones_buttons_free(visit):
    page = visit(viewport={"width": 360, "height": 700}, is_mobile=True, has_touch=True)
    cell = Cell(page, "relu")
    cell.run("import numpy as np")
    cell.type("import numpy as np\ndef my_relu(b):\n    return np").page.keyboard.type(".a")
    offered = page.locator(".cm-tooltip-autocomplete")
    expect(offered.get_by_role("option").first).to_be_visible()
    box = offered.bounding_box()
    assert box["y"] + box["height"] <= cell.button("Check").bounding_box()["y"]
    assert 0 <= box["x"] <= box["x"] + box["width"] <= 360
    page.keyboard.type("bs(0) + b")
    cell.button("Check").tap()
    assert cell.wait().text.startswith("Not yet.")
    assert cell.code.endswith("np.abs(0) + b")


def test_enter_starts_a_new_line_while_names_are_offered(cell):
    cell.type("total = 1\n").page.keyboard.type("to")
    expect(cell.page.get_by_role("option").first).to_be_visible()
    cell.page.keyboard.press("Enter")
    assert cell.code == "total = 1\nto\n"


def test_a_signature_shows_until_its_call_is_closed(cell):
    cell.run("1")
    cell.type("import numpy as np\nnp.linspace").page.keyboard.type("(0, ")
    signature = cell.page.locator(".lc-signature")
    expect(signature).to_contain_text("linspace(start, stop, num=50")
    expect(signature).to_contain_text("Return evenly spaced numbers")
    cell.page.keyboard.type("1)")
    expect(signature).to_have_count(0)


def test_a_long_page_keeps_editors_only_where_they_are_needed(visit):
    page = visit("long/")
    first, second, last = (Cell(page, f"c{n}") for n in (0, 1, 119))
    expect(second.root.locator(".cm-editor")).to_have_count(1)
    first.type("'mine'")
    assert last.run("6 * 7") == "42\n"
    expect(second.root.locator(".cm-editor")).to_have_count(0)
    assert page.locator(".cm-editor").count() < 30
    assert (first.run(), second.run()) == ("'mine'\n", "1\n")
