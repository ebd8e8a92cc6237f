"""Finds `$...$` and `$$...$$` in Markdown and puts MathML in their place."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.blockparser import BlockParser
from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import InlineProcessor

from livecells.authoring.source import Source
from livecells.mathml.convert import to_mathml
from livecells.packing.reporting import BuildError

# \x02 starts a placeholder for a code span, which a formula never crosses.
LATEX = r"(?:\\.|[^\\$\x02])+"
DISPLAY = rf"\$\$(?P<display>{LATEX})\$\$"
# No formula starts with closing punctuation, as in "Price ($)".
OPENING = r"\$(?![\s),;:?!/]|\.(?!\d)|(?<=\[\$)\])"
# Words between two numbers, as in "$5, or 10$", and a range, as in "5$-10$".
PLAIN = r"[^$\\^_={}]*"
MONEY = rf"\d{PLAIN}(?<=[\w,.;)]) [^\W\d]{{2,}} (?=[\w($]){PLAIN}\$|(?<=\d\$){PLAIN}\d\$"
# Pandoc's rule, which leaves "$5 or $6" alone: no space just inside, and no digit just after.
INLINE = rf"{OPENING}(?!{MONEY})(?P<inline>{LATEX})(?<!\s)\$(?!\d)(?P<punctuation>[.,;:?)]*)"
UNCLOSED = rf"(?P<unclosed>(?<!\d){OPENING}(?![\d\x02'\"])[^\x02\n]{{1,40}}|^\$$)"


class FormulaError(BuildError):
    """A formula that can't be typeset."""


class MathMLExtension(Extension):
    """`source` says which page is being converted, so that an error can name its line."""

    def __init__(self, source: Callable[[Markdown], Source | None] = lambda md: None) -> None:
        super().__init__()
        self._source = source

    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS.append("$")
        # Otherwise a paragraph that holds only a formula loses its <p>.
        md.block_level_elements = [tag for tag in md.block_level_elements if tag != "math"]
        # After code spans, and before backslash escapes and emphasis can damage the LaTeX.
        md.inlinePatterns.register(_InText(md, self), "mathml", 189)
        md.parser.blockprocessors.register(_OwnBlock(md.parser, self), "mathml", 79)

    def typeset(self, md: Markdown, latex: str, *, display: bool) -> str:
        try:
            return to_mathml(" ".join(latex.split()), display=display)
        except ValueError as error:
            formula = f"$${latex}$$" if display else f"${latex}$"
            raise self.error(md, formula, f"can't typeset {formula}: {error}") from None

    def error(self, md: Markdown, written: str, message: str) -> FormulaError:
        longest = max(written.split("\n"), key=len).strip()
        lines: list[str] = vars(md)["lines"]
        index = next((index for index, line in enumerate(lines) if longest in line), -1)
        source = self._source(md)
        return FormulaError(f"{source.locate(index, lines)}: {message}" if source else message)


class _InText(InlineProcessor):
    def __init__(self, md: Markdown, maths: MathMLExtension) -> None:
        super().__init__(rf"(?<!\\)(?:{DISPLAY}|{INLINE}|{UNCLOSED})", md)
        self.maths = maths

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]
        if m["unclosed"]:
            raise self.maths.error(
                self.md,
                m["unclosed"],
                f"the formula at {m['unclosed']!r} is never closed. "
                r"Write \$ for a dollar sign, and \lvert or \rvert for a bar inside a table.",
            )
        html = self.maths.typeset(self.md, m["display"] or m["inline"], display=bool(m["display"]))
        if m["display"]:
            html = f'<span class="formula">{html}</span>'
        elif m["punctuation"]:
            # Browsers would let the comma after a formula start the next line.
            start, tag, end = html.rpartition("<math")
            html = f'{start}<span class="formula-end">{tag}{end}{m["punctuation"]}</span>'
        return self.md.htmlStash.store(html), m.start(), m.end()


class _OwnBlock(BlockProcessor):
    """Takes a display formula whole, before its lines can be mistaken for a table or heading."""

    def __init__(self, parser: BlockParser, maths: MathMLExtension) -> None:
        super().__init__(parser)
        self.maths = maths

    def test(self, parent: Element, block: str) -> bool:
        return re.fullmatch(DISPLAY, block.strip(), re.DOTALL) is not None

    def run(self, parent: Element, blocks: list[str]) -> None:
        html = self.maths.typeset(self.parser.md, blocks.pop(0).strip()[2:-2], display=True)
        SubElement(parent, "div", {"class": "formula"}).text = self.parser.md.htmlStash.store(html)
