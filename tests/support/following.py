"""A reader who does what a page's prose suggests, in order, through the kernel and no browser.

    with following("softmax") as page:
        cell = page.told("Raise the first logit", "by-hand")
        assert "0.5" in cell.edit("-1.5", "2").text

A page keeps each cell's edits and controls, as a browser does. The test fails if its quotations
are no longer on the page in that order, or if the page suggests something that it never quotes.
"""

import json
import re
import textwrap
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from bs4 import BeautifulSoup

from livecells.execution.jobs import Job, run_cell

DOCS = Path(__file__).parents[2] / "docs"
FENCE = re.compile(
    r"^(?P<indent> *)(?P<fence>```+)(?P<info>.*)\n(?P<body>(?s:.*?))^\1\2$", re.MULTILINE
)
# A suggestion is a sentence or a clause that opens with one of these verbs.
SUGGESTION = re.compile(
    r"(?:^|[.?!:,;] )(?:(?:and|or|then|now|next|first|so|but),? )*"
    r"(?P<verb>change|choose|clear|drag|draw|edit|hunt|lower|move|paste|pick|play|press|raise"
    r"|remove|replace|set|slide|swap|switch|try|turn|type)\b",
    re.IGNORECASE | re.MULTILINE,
)
HANDED_BACK = []


@contextmanager
def following(name):
    page = Page((DOCS / f"{name}.md").read_text(encoding="utf-8"))
    yield page
    untried = page.untried()
    assert not untried, f"{name}.md suggests what no test does: {untried}"


class Page:
    def __init__(self, markdown):
        self.cells, self._quoted, self._reached = {}, [], 0
        for fence in FENCE.finditer(markdown):
            options = dict(re.findall(r"\b(id|continues)=([\w-]+)", fence["info"]))
            if fence["info"].startswith("python") and "id" in options:
                code = re.split(r"^--- ", textwrap.dedent(fence["body"]), flags=re.MULTILINE)[0]
                earlier = self.cells[options["continues"]] if "continues" in options else None
                self.cells[options["id"]] = Cell(options["id"], code, earlier)
        prose = FENCE.sub("", re.sub(r"\A---\n.*?\n---\n", "", markdown, flags=re.DOTALL))
        prose = re.sub(r"^ *(#|!!!|\?\?\?|\|).*", "", prose, flags=re.MULTILINE)
        paragraphs = re.split(r"\n\s*\n|\n *(?:\d+\.|-) ", prose)
        self.prose = "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)

    def told(self, words, cell=None):
        """Reads on to these words. Gives the cell that they are about, if they are about one."""
        start = self.prose.find(words, self._reached)
        assert start >= 0, f"the page no longer says, after the last quotation: {words!r}"
        self._reached = start + len(words)
        self._quoted.append(range(start, self._reached))
        return cell and self.cells[cell]

    def untried(self):
        verbs = (found.start("verb") for found in SUGGESTION.finditer(self.prose))
        return [self.prose[at : at + 70] for at in verbs if not any(at in q for q in self._quoted)]


class Cell:
    """Each action runs the cell, insists that it ends well, and gives the cell back."""

    def __init__(self, name, code, earlier):
        self.name, self.code, self.earlier, self.values = name, code, earlier, {}
        self._shown = None

    def edit(self, old, new):
        """Replaces every `old` in the code."""
        assert old in self.code, f"{self.name} has no {old!r} to edit"
        self.code = self.code.replace(old, new)
        return self.run()

    def set(self, values):
        """Moves controls, by label, to values that a reader could give them."""
        for label, value in values.items():
            control = self._control(label)
            if track := control.select_one("[type=range]"):
                assert float(track["min"]) <= value <= float(track["max"]), f"{label} at {value}"
            elif options := control.select("option, [type=radio]"):
                assert value in [option["value"] for option in options], f"{label} at {value}"
        self.values |= values
        return self.run()

    def press(self, name):
        """Presses a preset, or a part of a picture by its `data-handle`."""
        for button in self._page().select("[data-action=preset]"):
            if button.text == name:
                return self.set(self._preset(json.loads(button["data-values"])))
        return self.set(json.loads(self._handle(name)["data-press"]))

    def drag(self, name, right=0, down=0):
        """Drags a part of a picture by this many of its SVG's units."""
        moved = {}
        for target, (per_right, per_down) in json.loads(self._handle(name)["data-drag"]).items():
            label, entry = re.fullmatch(r"(.*?)(?:\[(\d+)\])?", target).groups()
            control, change = self._control(label), per_right * right + per_down * down
            value = (self.values | moved).get(label, json.loads(control["data-default"]))
            if entry is None:
                track = control.select_one("[type=range]")
                low, high, step = (float(track[part]) for part in ("min", "max", "step"))
                moved[label] = min(max(_snapped(value + change, step), low), high)
            else:
                step = float(control.select_one("[data-step]")["data-step"])
                moved[label] = list(value)
                moved[label][int(entry)] = _snapped(value[int(entry)] + change, step)
        return self.set(moved)

    def run(self, *, state="done", warns=False):
        reply = _run(self.code, self.earlier, self.values)
        controls = "".join(html for _, html in reply["controls"])
        markup = f"<form>{controls}</form><output>{''.join(reply['blocks'])}</output>"
        self._shown = BeautifulSoup(markup, "html.parser")
        assert reply["state"] == state, f"{self.name}: {self.text}"
        assert warns or state != "done" or not self._shown.select(".lc-stderr"), self.text
        return self

    @property
    def text(self):
        """What the cell printed, and each picture's description."""
        shown = self._page().select("output > :not(:has(svg)), output svg[aria-label]")
        return "\n".join(part.get("aria-label") or part.text for part in shown)

    @property
    def labels(self):
        """Every piece of text in the pictures."""
        return [text.text for text in self._page().select("output svg text")]

    def value(self, expression):
        """What an expression gives after the cell's code."""
        code = f"import {__name__}\n{__name__}.HANDED_BACK.append({expression})"
        reply = _run(code, self, {})
        assert reply["state"] == "done", reply["blocks"]
        return HANDED_BACK.pop()

    def download(self, label):
        return json.loads(self._control(label).select_one("[data-text]")["data-text"])

    def _page(self):
        return self._shown or self.run()._shown

    def _control(self, label):
        found = self._page().find(attrs={"data-label": label})
        assert found, f"{self.name} has no control {label!r}"
        return found

    def _handle(self, name):
        handles = {part["data-handle"]: part for part in self._page().select("[data-handle]")}
        assert name in handles, f"{self.name} has no handle {name!r}, only {list(handles)}"
        return handles[name]

    def _preset(self, settings):
        """A choice is set by its option's name, and a matrix by one flat list."""
        values = {}
        for label, (value, name) in settings.items():
            kind = self._control(label)["data-control"]
            if kind == "matrix" and isinstance(value[0], list):
                value = [number for row in value for number in row]
            values[label] = name if kind == "choice" else value
        return values


def _snapped(value, step):
    return round(round(value / step) * step, 10)


def _run(code, cell, values):
    earlier = []
    while cell:
        earlier.insert(0, {"id": cell.name, "code": cell.code, "values": cell.values})
        cell = cell.earlier
    request = {"code": code, "earlier": earlier, "values": values, "width": 700}
    job = Job(["numpy", "lesson_code"], Path(), reach=print)
    with ThreadPoolExecutor(1) as thread:  # Playwright's loop may be running in this one
        return thread.submit(run_cell, request, job).result()
