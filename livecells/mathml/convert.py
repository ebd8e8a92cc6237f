"""One LaTeX formula to MathML: latex2mathml, with the checks that it leaves out."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

from livecells.mathml.core import adapt, text_of

# latex2mathml doesn't group a matrix with its brackets, so they would grow with their neighbours.
BRACKETS = {"bmatrix": ("[", "]"), "pmatrix": ("(", ")"), "vmatrix": ("|", "|")}
ALIGNED = {"aligned", "align", "align*", "split"}
PLAIN_ENVIRONMENTS = {"array", "cases", "matrix", "smallmatrix"}
ARGUMENTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "mover": 2, "munder": 2, "msubsup": 3}

TEXT = r"(\\(?:text[a-z]*|mbox)\s*\{[^{}]*\})"
RESPELLINGS = {
    r"−": "-",
    r"×": r"\\times ",
    r"(?<!\\)%": r"\\%",
    r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)": lambda number: number[0].replace(",", "{,}"),
    r"(?<=\d)e(?:\+|(-))0*(\d+)": r"\\times 10^{\1\2}",
    r"\\arg(?![a-z])": r"\\operatorname{arg}",
}

BREAK_AFTER = set("=≈<>≤≥→+−,")
UNBROKEN_LENGTH = 18  # symbols: about two thirds of a line on the narrowest phone


@lru_cache(maxsize=4096)  # `mkdocs serve` meets each formula again at every edit
def to_mathml(latex: str, *, display: bool) -> str:
    """The formula as HTML. Raises ValueError, with the reason, for LaTeX that is wrong.

    Numbers may be written as in prose: −1.5, 98.2%, 655,360 and 7e-06.
    """
    _check_braces(latex)
    latex = re.sub(r"\\(begin|end)\{(.*?)\}", _environment, _respell(latex))
    try:
        row = convert_to_element(latex, display="block" if display else "inline")[0]
    except Exception as error:  # its errors share no base class, and only their names say why
        words = re.findall(r"[A-Z][a-z]+", type(error).__name__.removesuffix("Error"))
        raise ValueError(f"bad LaTeX ({' '.join(words).lower()})") from error
    for element in row.iter():
        _decode_and_check(element)
    adapt(row)
    if display:
        return _serialise(list(row), display="block")
    return "".join(_serialise(piece) for piece in _breakable(row))


def _check_braces(latex: str) -> None:
    depth = 0
    for token in re.findall(r"\\.|[{}]", latex):
        depth += {"{": 1, "}": -1}.get(token, 0)
        if depth < 0:
            break
    if depth:
        raise ValueError("its braces don't match")


def _respell(latex: str) -> str:
    parts = re.split(TEXT, latex)
    for pattern, spelling in RESPELLINGS.items():
        parts[::2] = [re.sub(pattern, spelling, part) for part in parts[::2]]  # type: ignore[call-overload]
    return "".join(parts)


def _environment(match: re.Match[str]) -> str:
    side, name = match.groups()
    if name in BRACKETS:
        left, right = BRACKETS[name]
        return (
            rf"\left{left}\begin{{matrix}}" if side == "begin" else rf"\end{{matrix}}\right{right}"
        )
    if name in ALIGNED:
        return rf"\{side}{{align*}}"
    if name in PLAIN_ENVIRONMENTS:
        return match[0]
    raise ValueError(f"unknown environment {name}")


def _decode_and_check(element: Element) -> None:
    """latex2mathml leaves entities in its text, and passes on whatever it doesn't understand."""
    source = element.text or ""
    if element.tag == "mtext":
        source = re.sub(r"\\([%&_#$])", r"\1", source)
    if command := re.search(r"\\[a-zA-Z]*", source):
        raise ValueError(f"unknown command {command[0]}")
    if (element.tag, source) == ("mi", "&") or element.get("linebreak"):
        raise ValueError(r"& and \\ need an environment, such as aligned")
    if len(element) != ARGUMENTS.get(element.tag, len(element)):
        raise ValueError("a command is missing an argument")
    element.text = re.sub(r"&#x\w+;", lambda entity: html.unescape(entity[0]), source)


def _breakable(row: Element) -> list[list[Element]]:
    """Browsers never wrap a formula, so a long one is cut where TeX would allow a line break."""
    if len(text_of(row)) <= UNBROKEN_LENGTH:
        return [list(row)]
    pieces: list[list[Element]] = [[]]
    for child in row:
        pieces[-1].append(child)
        if child.tag == "mo" and child.text in BREAK_AFTER and child.get("form") != "prefix":
            child.set("form", "infix")
            pieces.append([])
    return [piece for piece in pieces if piece]


def _serialise(children: list[Element], **attributes: str) -> str:
    math = Element("math", attributes)
    math.extend(children)
    # A lone symbol or number is part of its sentence. Anything longer is noise in a search index.
    if len(list(math.iter())) > 2:
        math.set("data-search-exclude", "true")
    return tostring(math, encoding="unicode", short_empty_elements=False)
