"""A cell as a reader uses it, found by the page contract alone."""

import re
import time

from playwright.sync_api import expect

PATIENCE = 60_000  # milliseconds: a limit for a stuck test, never a measure of speed
expect.set_options(timeout=PATIENCE)


def wait_until(page, condition):
    """Playwright's own waiting takes a promise for true, whatever it settles to."""
    limit = time.monotonic() + PATIENCE / 1000
    while not condition():
        assert time.monotonic() < limit
        page.wait_for_timeout(50)


class Cell:
    def __init__(self, page, cell_id):
        self.page = page
        self.root = page.locator(f'[data-cell="{cell_id}"]')
        self.editor = self.root.locator("[role=textbox]")
        self.output = self.root.locator("[data-output]")

    @property
    def text(self):
        return self.output.text_content()

    @property
    def state(self):
        return self.root.get_attribute("data-state")

    @property
    def code(self):
        return "\n".join(self.editor.locator(".cm-line").all_text_contents())

    def unfold(self):
        """Show a demo's code, and its buttons."""
        self.root.wait_for(state="attached")
        closed = self.root.locator(".lc-fold:not([open]) > summary")
        if closed.is_visible():
            closed.click()
        return self

    def button(self, name):
        if name in ("Run", "Reset", "Copy", "Share"):
            self.unfold()
        return self.root.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.root.get_by_label(label, exact=True)

    def handle(self, name):
        """Stored output holds a picture in two widths, and shows one."""
        return self.output.locator(f'[data-handle="{name}"]:visible')

    def press(self, name):
        self.button(name).click()
        return self

    def type(self, code):
        """Replace the code, as a paste does."""
        self.editor.wait_for(state="attached")
        self.unfold().editor.focus()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)
        return self

    def wait(self, *states):
        pattern = re.compile(f"^({'|'.join(states or ('done', 'error', 'stopped'))})$")
        expect(self.root).to_have_attribute("data-state", pattern)
        return self

    def run(self, code=None, button="Run"):
        """The output's text once the run has ended."""
        if code is not None:
            self.type(code)
        return self.press(button).wait().text
