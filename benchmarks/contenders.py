"""How a reader enters code, runs it and stops it, on our page and on each peer's."""

import random

from benchmarks.rig import watch_for

_LESSON_PAGE = "neuron/"
_CELL = '[data-kind="code"]'


def unseen_code():
    """Code that no page has stored, and the text that it gives."""
    n = random.randrange(1000, 30_000)
    return f"import numpy as np; str(np.arange({n}).sum())", str(n * (n - 1) // 2)


class Contender:
    path = editor = output = run_button = stop_button = ""

    def __init__(self, host):
        self.host = host

    def open(self, context):
        self.page = context.new_page()
        self.page.wait_for_timeout(300)  # the new tab's own start-up
        self.page.goto(self.host.url + self.path, wait_until="commit")
        return self.page

    def enter(self, code):
        self.page.wait_for_function(f"document.querySelector(`{self.editor}`) !== null")
        self.page.evaluate(f"document.querySelector(`{self.editor}`).focus()")
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def click(self, selector):
        """A real click, without the waiting that Playwright's own would add to the time."""
        centre = """(selector) => {
          const button = document.querySelector(selector);
          button.scrollIntoView({ block: "center", behavior: "instant" });
          const { x, y, width, height } = button.getBoundingClientRect();
          return [x + width / 2, y + height / 2];
        }"""
        self.page.mouse.click(*self.page.evaluate(centre, selector))

    def run(self, code, text, within=""):
        """When the result appeared, in milliseconds since the page was asked for."""
        self.enter(code)
        appeared = watch_for(self.page, f"{self.output} {within}", text)
        self.click(self.run_button)
        return appeared()


class Ours(Contender):
    path = _LESSON_PAGE
    editor = f"{_CELL} [role=textbox]"
    output = f"{_CELL} [data-output]"
    run_button = f"{_CELL} [data-action=run]"
    stop_button = f"{_CELL} [data-action=stop]"


class Stock(Contender):
    path = "stock/"
    editor, output, run_button, stop_button = "textarea", "#output", "#run", "#stop"


class MarkdownExec(Contender):
    path = "markdown-exec/"
    editor, output, run_button = ".ace_text-input", "[id$=output]", "[id$=run]"

    def click(self, selector):
        # It ignores a click that comes before Python is ready.
        self.page.wait_for_function(f"document.querySelector(`{selector}`).onclick")
        super().click(selector)
