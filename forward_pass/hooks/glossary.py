"""From glossary.md, gives each term an anchor, a search entry and, in the lesson, a tooltip."""

import json
import re
from pathlib import Path

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from turbohtml import Element, Text, escape, parse_fragment

# Text that isn't running prose, is already interactive, or may be hidden.
NOT_PROSE = (
    "h1, h2, h3, h4, h5, h6, a, abbr, button, code, details, kbd, label, math, pre, script, "
    "select, style, svg, template, textarea, th, [data-cell], [data-question]"
)


class Glossary:
    """The terms of a rendered definition list. A term's line may list variants, with commas."""

    def __init__(self, html: str) -> None:
        self.page = parse_fragment(html)
        self.entries: dict[str, tuple[Element, Element]] = {}  # term and definition, by anchor
        self.anchors: dict[str, str] = {}  # by variant
        for definition, line in zip(
            *map(self.page.select, ["dt + dd", "dt:has(+ dd)"]), strict=True
        ):
            variants = [_plain(variant) for variant in line.text.split(",")]
            anchor = line.attrs["id"] = re.sub(r"\W+", "-", variants[0])
            self.entries[anchor] = line, definition
            for variant in filter(None, variants):
                if self.anchors.setdefault(variant, anchor) != anchor:
                    raise PluginError(f"glossary.md defines {variant!r} twice")
        if not self.anchors:
            raise PluginError("glossary.md has no terms: write a term, then ':   Its meaning.'")
        longest_first = sorted(self.anchors, key=len, reverse=True)
        terms = "|".join(r"\s+".join(map(re.escape, term.split())) for term in longest_first)
        self.pattern = re.compile(rf"(?<![\w&-])({terms})s?(?![\w-])", re.IGNORECASE)

    def annotate(self, html: str) -> str:
        """Mark the first use of each term."""
        tips: dict[str, str] = {}

        def mark(match: re.Match[str]) -> str:
            anchor = self.anchors[_plain(match[1])]
            if (tip := f"term-{anchor}") in tips:
                return match[0]
            meaning = parse_fragment(self.entries[anchor][1].inner_html).strip_tags("a, p")
            tips[tip] = (
                f'<div class="term-tip" role="tooltip" id="{tip}" data-search-exclude="true">'
                f"{meaning.inner_html.strip()}</div>"
            )
            return f'<span class="term" tabindex="0" aria-describedby="{tip}">{match[0]}</span>'

        page = parse_fragment(html)
        for text in _prose(page):
            text.replace_with(*parse_fragment(self.pattern.sub(mark, escape(text.data))).children)
        return page.inner_html + "".join(tips.values())


def _plain(term: str) -> str:
    return " ".join(term.lower().split())


def _prose(element: Element) -> list[Text]:
    found: list[Text] = []
    for child in element.children:
        if isinstance(child, Text) and child.data.strip():
            found.append(child)
        elif isinstance(child, Element) and not child.matches(NOT_PROSE):
            found += _prose(child)
    return found


_lesson: list[Page] = []
_glossary: dict[str, Glossary] = {}  # by its page's address, once that has been converted


def on_page_content(html: str, page: Page, **_: object) -> str:
    if page.file.src_uri != "glossary.md":
        return html
    glossary = _glossary[page.url] = Glossary(html)
    page.present_anchor_ids = {*(page.present_anchor_ids or ()), *glossary.entries}
    return glossary.page.inner_html


def on_nav(nav: Navigation, **_: object) -> None:
    """The lesson is every section that comes before the glossary's own."""
    _lesson.clear()
    for section in nav.items:
        pages = [page for page in section.children or [] if isinstance(page, Page)]
        if any(page.file.src_uri == "glossary.md" for page in pages):
            return
        _lesson.extend(pages)


def on_env(env: Environment, **_: object) -> None:
    """Runs once every page is HTML, so that definitions keep their typeset formulas."""
    for glossary in _glossary.values():
        for page in _lesson:
            page.content = glossary.annotate(page.content or "")


def on_post_build(config: MkDocsConfig) -> None:
    """Material's search knows only headings, and so would give the glossary as one block."""
    path = Path(config.site_dir, "search", "search_index.json")
    index = json.loads(path.read_bytes())
    for address, glossary in _glossary.items():
        entries = [entry for entry in index["docs"] if entry["location"] != address]
        entries.append({"location": address, "title": "Glossary", "text": ""})
        for anchor, (line, definition) in glossary.entries.items():
            title, text = escape(line.text), f"<p>{escape(definition.text)}</p>"
            entries.append({"location": f"{address}#{anchor}", "title": title, "text": text})
        index["docs"] = entries
    path.write_text(json.dumps(index, separators=(",", ":")))
