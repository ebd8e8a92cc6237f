"""What Markdown will make of a line's indentation, which we must know before it does."""

import re

_MARGIN = re.compile(r"[ \t>]*")
# Their contents are indented by four spaces: list items, definitions, notes, admonitions and tabs.
_CONTAINER = re.compile(r"(?:[-*+:]|\d+\.|\[\^.*?\]:)\s|!!!|\?\?\?|===[!+]* ")
_STRING_OR_MARGIN = re.compile(
    r"""(?P<kept>(?P<triple>"{3}|'{3})(?:\\.|.)*?(?P=triple)"""
    r"""|(?P<quote>["'])(?:\\.|[^\\\n])*?(?P=quote)|\#[^\n]*)|^[ \t]+(?P<blank>$)?""",
    re.DOTALL | re.MULTILINE,
)


class Nesting:
    """Takes a page's lines in order, and tells indented code from what a list or the like holds."""

    def __init__(self) -> None:
        self._margin = 0
        self._html: int | None = None  # the indent of a tag, inside which any indent is only layout
        self._may_start = True

    def is_code(self, line: str) -> bool:
        text = re.sub(r"^ {0,3}(> ?)+", "", line.expandtabs(4))
        indent, text = len(text) - len(text.lstrip()), text.strip()
        if not text:
            self._may_start = True
            return False
        if self._html is not None and indent > self._html:
            return False
        if self._may_start and indent >= self._margin + 4:
            return True
        if self._may_start or _CONTAINER.match(text):
            self._margin = indent // 4 * 4 + 4 * bool(_CONTAINER.match(text))
        self._html = indent if re.match(r"<[a-zA-Z]", text) else None
        self._may_start = False
        return False


def with_spaces(line: str) -> str:
    """Tabs in the margin become spaces."""
    return _MARGIN.sub(lambda margin: margin[0].expandtabs(4), line, count=1)


def outdent(line: str, indent: str) -> str | None:
    """What follows the indent, as it was typed. None if the line is indented less."""
    for cut in range(len(indent) + 1):
        if line[:cut].expandtabs(4) == indent:
            return line[cut:]
    line = with_spaces(line)
    return line[len(indent) :] if line.startswith(indent) or indent.startswith(line) else None


def as_code(text: str) -> str:
    """Indented with spaces, as the reader's editor does it. Strings stay as they were typed."""

    def margin(match: re.Match[str]) -> str:
        return match["kept"] or ("" if match["blank"] is not None else match[0].expandtabs(4))

    return _STRING_OR_MARGIN.sub(margin, text).rstrip()
