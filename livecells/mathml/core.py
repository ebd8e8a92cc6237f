"""Rewrites latex2mathml's tree for MathML Core, the subset that every browser draws alike.

Core has no `mathvariant`, and spaces an operator by its place in the tree, not by its neighbours.
"""

import re
import unicodedata
from xml.etree.ElementTree import Element

ROWS = {"mrow", "mtd", "mstyle", "mphantom", "mpadded"}
SCRIPTS = {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
CLOSERS = set(")]}|‖⟩!")
ORDINARY = set("⊤∞∂∇…⋯⋮⋱")
ACCENTS = {"^": "ˆ", "~": "˜"}
THIN_SPACE = "0.167em"


def adapt(element: Element) -> None:
    """Rewrite the element and all below it, in place."""
    if element.get("notation") == "box":
        element.tag, element.attrib = "mrow", {"class": "boxed"}
    if element.tag in ROWS:
        _join_tokens(element)
    if element.tag == "mtd" and element.get("columnalign") == "left":
        _continue_line(element)
    for child in element:
        adapt(child)
    if element.text:
        _restyle_token(element, element.text)
    elif element.tag == "msqrt":
        # Chromium hangs a root sign from the top of its contents, so it sinks over a short letter.
        element.append(Element("mspace", height="0.7em"))
    elif element.tag in ROWS:
        _space_row(element)
    elif element.tag == "mtable":
        _align_numbers(element)
    elif element.tag == "mover" and element[1].text in ACCENTS:
        element[1].text = ACCENTS[element[1].text]
        element[1].attrib = {"stretchy": "false", "class": "accent"}
    elif element.tag in SCRIPTS and set(text_of(element[-1])) <= set("′″‴") and element[-1].text:
        _lower_prime(element)
    elif element.tag in SCRIPTS:
        for operator in (mo for script in element[1:] for mo in script.iter("mo")):
            operator.attrib.update(lspace="0", rspace="0")


def text_of(element: Element) -> str:
    return "".join(element.itertext())


def _join_tokens(row: Element) -> None:
    r"""Make one token of 1{,}000, and of the letters in \mathrm{ReLU}."""
    joined: list[Element] = []
    for child in row:
        before = [(element.tag, text_of(element)) for element in joined[-2:]]
        if child.tag == "mn" and before[1:] == [("mrow", ",")] and before[0][0] == "mn":
            joined.pop()
            joined[-1].text = f"{joined[-1].text},{child.text}"
        elif joined and _is_upright_letter(joined[-1]) and _is_upright_letter(child):
            joined[-1].text = f"{joined[-1].text}{child.text}"
        else:
            joined.append(child)
    row[:] = joined


def _continue_line(cell: Element) -> None:
    r"""In `&\quad + b`, the plus joins b to the line above: it isn't b's sign."""
    if len(cell) and cell[0].tag == "mspace":
        cell.insert(0, Element("mi"))


def _is_upright_letter(element: Element) -> bool:
    return element.tag == "mi" and element.get("mathvariant") == "normal"


def _restyle_token(token: Element, text: str) -> None:
    variant = token.get("mathvariant", "normal")
    if variant != "normal" and token.tag != "mtext":
        token.text = "".join(_styled(character, variant) for character in text)
        del token.attrib["mathvariant"]
    elif token.tag == "mo" and text[0].isalpha():
        token.tag, token.attrib = "mi", {"mathvariant": "normal"}
    elif token.tag == "mo" and text in ORDINARY:
        token.tag = "mi"
    elif token.tag == "mi" and re.fullmatch("[Α-Ω]", text):
        token.set("mathvariant", "normal")
    elif token.tag == "mi" and text in set(":;=≈≤≥≠·→"):
        token.tag = "mo"
    elif token.tag == "mo" and text in set("|‖/"):
        token.attrib = {"stretchy": "false", "lspace": "0", "rspace": "0", **token.attrib}


def _styled(character: str, variant: str) -> str:
    """The character's twin in one of Unicode's mathematical alphabets, if it has one."""
    letter = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(character))
    style = variant.upper().replace("BOLD-", "BOLD ").replace("SERIF-", "SERIF ")
    # A few letters, such as ℝ and ℎ, were in Unicode before the rest of their alphabets.
    for name in (f"MATHEMATICAL {style} {letter}", f"{style} {letter}"):
        try:
            return unicodedata.lookup(name)
        except KeyError:
            continue
    return "ℎ" if (character, variant) == ("h", "italic") else character


def _space_row(row: Element) -> None:
    """Close up a minus that is a sign, and keep a function's name off its neighbours."""
    spaced: list[Element] = []
    follows_operand = False
    for child in row:
        if child.tag == "mo" and child.text in set("−+±") and not follows_operand:
            child.set("form", "prefix")
        if follows_operand and _needs_gap(spaced[-1], child):
            spaced.append(Element("mspace", width=THIN_SPACE))
        spaced.append(child)
        if child.tag != "mspace":
            follows_operand = _base(child).tag != "mo" or _base(child).text in CLOSERS
    row[:] = spaced


def _base(element: Element) -> Element:
    wraps = element.tag in SCRIPTS or (element.tag == "mrow" and len(element) == 1)
    return _base(element[0]) if wraps else element


def _needs_gap(before: Element, after: Element) -> bool:
    if _base(after).tag in ("mo", "mspace") or not text_of(before):
        return False
    if _is_name(before):
        return not text_of(after).startswith(("(", "["))
    return _is_name(after) and _base(before).tag != "mtext"


def _is_name(element: Element) -> bool:
    base = _base(element)
    return base.tag == "mi" and len(base.text or "") > 1


def _align_numbers(table: Element) -> None:
    """Columns of plain numbers line up on the right, so that a minus sign doesn't shift them."""
    cells = [cell for row in table for cell in row]
    if all(re.fullmatch(r"−?[\d.,]+", text_of(cell)) and cell[-1].tag == "mn" for cell in cells):
        for cell in cells:
            cell.attrib.setdefault("columnalign", "right")


def _lower_prime(script: Element) -> None:
    """The font's prime is already small and raised, so as a superscript it would float away."""
    prime = script[-1]
    script.remove(prime)
    if script.tag == "msubsup":
        script.tag = "msub"
        primed = Element("mrow")
        primed.extend([script[0], prime])
        script[0] = primed
    else:
        script.tag = "mrow"
        script.append(prime)
