"""Gives the first use of each glossary term on each lesson page a tooltip, from glossary.md."""

import re
from collections.abc import Iterator

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import Files

TAG = re.compile(r"""(<!--.*?-->|<(?:[^>"']|"[^"]*"|'[^']*')*>)""", re.DOTALL)
TAG_NAME = re.compile(r"</?([\w-]*)")
# Text that isn't running prose, is already interactive, or may be hidden.
NOT_PROSE = re.compile(
    r"<(?:h[1-6]|a|abbr|button|code|details|kbd|label|math|pre|script|select|style|svg|template"
    r"|textarea|th)[\s>]|<[^>]*\sdata-(?:cell|question)[\s=>]"
)


class Glossary:
    """The terms of a rendered definition list. A term's line may list variants, with commas."""

    def __init__(self, html: str) -> None:
        self.definitions: dict[str, str] = {}
        self.ids: dict[str, str] = {}
        for line, body in re.findall(r"<dt[^>]*>(.*?)</dt>\s*<dd>(.*?)</dd>", html, re.DOTALL):
            variants = [_plain(variant) for variant in TAG.sub("", line).split(",")]
            tip = "term-" + re.sub(r"\W+", "-", variants[0])
            self.definitions[tip] = re.sub(r"</?[ap]\b[^>]*>", "", body).strip()
            for variant in filter(None, variants):
                if self.ids.setdefault(variant, tip) != tip:
                    raise PluginError(f"glossary.md defines {variant!r} twice")
        if not self.ids:
            raise PluginError("glossary.md has no terms: write a term, then ':   Its meaning.'")
        longest_first = sorted(self.ids, key=len, reverse=True)
        terms = "|".join(r"\s+".join(map(re.escape, term.split())) for term in longest_first)
        self.pattern = re.compile(rf"(?<![\w&-])({terms})s?(?![\w-])", re.IGNORECASE)

    def annotate(self, html: str) -> str:
        used: list[str] = []

        def mark(match: re.Match[str]) -> str:
            tip = self.ids[_plain(match[1])]
            if tip in used:
                return match[0]
            used.append(tip)
            return f'<span class="term" tabindex="0" aria-describedby="{tip}">{match[0]}</span>'

        marked = [self.pattern.sub(mark, text) if prose else text for text, prose in _pieces(html)]
        tips = [
            f'<div class="term-tip" role="tooltip" id="{tip}" data-search-exclude="true">'
            f"{self.definitions[tip]}</div>"
            for tip in used
        ]
        return "".join(marked + tips)


def _plain(term: str) -> str:
    return " ".join(term.lower().split())


def _pieces(html: str) -> Iterator[tuple[str, bool]]:
    """Each tag and each run of text, and whether it is prose."""
    skipping, depth = "", 0
    for piece in TAG.split(html):
        tag = TAG_NAME.match(piece)
        if tag and not depth and NOT_PROSE.match(piece):
            skipping = tag[1]
        if tag and skipping and tag[1] == skipping:
            depth += -1 if piece.startswith("</") else 1
            skipping = skipping if depth else ""
        yield piece, not tag and not depth


def on_env(env: Environment, config: MkDocsConfig, files: Files) -> None:
    """Runs once every page is HTML, so that definitions keep their typeset formulas."""
    pages = {file.src_uri: file.page for file in files if file.page}
    if "glossary.md" not in pages:
        return  # MkDocs reports a page that is in the navigation but missing
    glossary = Glossary(pages["glossary.md"].content or "")
    lesson = pages["index.md"].parent
    for page in pages.values():
        if page.parent is lesson:
            page.content = glossary.annotate(page.content or "")
