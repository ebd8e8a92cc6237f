"""What readers do to keep, share and answer things."""

import base64
import gzip
import json

from playwright.sync_api import expect

from tests.support.reader import Cell


def visit(page, address, cell_id="first"):
    """Loads the page afresh, even where only its fragment differs, and gives one of its cells."""
    page.goto("about:blank")
    page.goto(address)
    return ready(page, cell_id)


def ready(page, cell_id="first"):
    cell = Cell(page, cell_id)
    cell.editor.wait_for(state="attached")
    return cell


def follow(page, title):
    page.locator(".md-nav--primary").get_by_role("link", name=title).click()
    expect(page.locator("h1")).to_have_text(title)


def expect_code(cell, code):
    expect(cell.editor.locator(".cm-line")).to_have_text(code.split("\n"))


def versions(cell):
    """The entries of a cell's list of kept versions, opened."""
    cell.unfold()
    button = cell.root.get_by_role("button", name="Versions")
    if button.is_visible() and button.get_attribute("aria-expanded") == "false":
        button.click()
    return cell.root.get_by_role("list", name="Kept versions").get_by_role("listitem")


def kept_code(cell):
    return [code.removesuffix("\n") for code in versions(cell).locator("pre").all_text_contents()]


def restore(cell, words):
    versions(cell).filter(has_text=words).get_by_role("button", name="Restore").click()
    return cell


def slider(cell, label):
    return cell.root.get_by_role("slider", name=label)


def tools(page):
    return page.get_by_role("region", name="Your work")


def use_tool(page, name):
    tools(page).get_by_role("button", name=name, exact=True).click()


def export(page):
    with page.expect_download() as download:
        use_tool(page, "Export my work")
    return download.value.path().read_bytes()


def import_file(page, content):
    with page.expect_file_chooser() as chooser:
        use_tool(page, "Import work")
    chooser.value.set_files({"name": "work.json", "mimeType": "text/plain", "buffer": content})


def export_of(work, **fields):
    whole = {"format": "livecells-work", "version": 1, "site": "A test site", "work": work}
    return json.dumps(whole | fields, ensure_ascii=False).encode()


def import_work(page, work):
    import_file(page, export_of(work))
    expect(tools(page)).to_contain_text("Imported the work")


def packed(data, version=1):
    return f"#share={version}." + base64.urlsafe_b64encode(gzip.compress(data)).decode().rstrip("=")


def link(cell_id, code, **values):
    return packed(json.dumps({"cell": cell_id, "code": code, "values": values}).encode())


def stored(page):
    everything = page.evaluate("({...localStorage})")
    return {key: text for key, text in everything.items() if key.startswith("livecells")}


def store(page, host, place, text):
    key = f"livecells {host.prefix} {place}"
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])


def progress(page, title):
    return page.locator("a.md-nav__link", has_text=title).locator(".lc-progress")


class Question:
    def __init__(self, page, question_id):
        self.root = page.locator(f'[data-question="{question_id}"]')
        self.field = self.root.get_by_role("textbox")
        self.reply = self.root.locator(":is(.lc-verdict, .lc-notice):visible")

    def choice(self, words):
        return self.root.get_by_role("radio", name=words)

    def check(self):
        self.root.get_by_role("button", name="Check answer").click()
        return self.reply

    def choose(self, words):
        self.choice(words).check()
        return self.check()

    def type(self, text):
        self.field.fill(text)
        self.field.press("Enter")
        return self.reply
