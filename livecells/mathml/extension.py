"""Finds `$...$` and `$$...$$` in Markdown and puts MathML in their place."""

import re
from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.blockparser import BlockParser
from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import InlineProcessor

# \x02 starts a placeholder for a code span, which a formula never crosses.
LATEX = r"(?:\\.|[^\\$\x02])+"
DISPLAY = rf"\$\$(?P<display>{LATEX})\$\$"
# Pandoc's rule, which leaves "$5 or $6" alone: no space just inside, and no digit just after.
INLINE = rf"\$(?!\s)(?P<inline>{LATEX})(?<!\s)\$(?!\d)(?P<punctuation>[.,;:?)]*)"
UNCLOSED = r"(?P<unclosed>\$(?![\s\d])[^\x02]{0,40})"

Typeset = Callable[[str, bool], str]


class FormulaError(ValueError):
    """A formula that can't be typeset."""


class MathMLExtension(Extension):
    def __init__(self, **options: Any) -> None:
        self.config = {"cache": [{}, "A dict that keeps converted formulas between pages."]}
        super().__init__(**options)

    def extendMarkdown(self, md: Markdown) -> None:
        def typeset(latex: str, display: bool) -> str:
            return self._convert(" ".join(latex.split()), display)

        md.ESCAPED_CHARS.append("$")
        # Otherwise a paragraph that holds only a formula loses its <p>.
        md.block_level_elements = [tag for tag in md.block_level_elements if tag != "math"]
        # After code spans, and before backslash escapes and emphasis can damage the LaTeX.
        md.inlinePatterns.register(_InText(md, typeset), "mathml", 189)
        md.parser.blockprocessors.register(_OwnBlock(md.parser, typeset), "mathml", 79)

    def _convert(self, latex: str, display: bool) -> str:
        cache: dict[str, str] = self.getConfig("cache")
        formula = f"$${latex}$$" if display else f"${latex}$"
        if formula not in cache:
            # Imported late: it is slow to load, and most builds find every formula in the cache.
            from livecells.mathml.convert import to_mathml

            try:
                cache[formula] = to_mathml(latex, display=display)
            except ValueError as error:
                raise FormulaError(f"Can't typeset {formula}: {error}") from error
        return cache[formula]


class _InText(InlineProcessor):
    def __init__(self, md: Markdown, typeset: Typeset) -> None:
        super().__init__(rf"(?<!\\)(?:{DISPLAY}|{INLINE}|{UNCLOSED})", md)
        self.typeset = typeset

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]
        if m["unclosed"]:
            raise FormulaError(
                f"The formula at {m['unclosed']!r} is never closed. "
                r"Write \$ for a dollar sign, and \lvert or \rvert for a bar inside a table."
            )
        if m["display"]:
            html = f'<span class="formula">{self.typeset(m["display"], True)}</span>'
        else:
            html = self.typeset(m["inline"], False)
            if m["punctuation"]:
                # Browsers would let the comma after a formula start the next line.
                start, tag, end = html.rpartition("<math")
                html = f'{start}<span class="formula-end">{tag}{end}{m["punctuation"]}</span>'
        return self.md.htmlStash.store(html), m.start(), m.end()


class _OwnBlock(BlockProcessor):
    """Takes a display formula whole, before its lines can be mistaken for a table or heading."""

    def __init__(self, parser: BlockParser, typeset: Typeset) -> None:
        super().__init__(parser)
        self.typeset = typeset

    def test(self, parent: Element, block: str) -> bool:
        return re.fullmatch(DISPLAY, block.strip(), re.DOTALL) is not None

    def run(self, parent: Element, blocks: list[str]) -> None:
        html = self.typeset(blocks.pop(0).strip()[2:-2], True)
        SubElement(parent, "div", {"class": "formula"}).text = self.parser.md.htmlStash.store(html)
