"""Code that Python can't read."""

import ast
import keyword
import linecache
import re

from livecells.kernel.advice.fault import Fault
from livecells.kernel.pasted import tidy
from livecells.kernel.program import is_cell

# A pattern, what to put in its place, and what to say if the line can then be read.
_MENDS = (
    (r"^(\s*)else if\b", r"\1elif", "Python writes `else if` as `elif`."),
    (
        r"^(\s*)else\b[^:]+:",
        r"\1else:",
        "`else` takes no test. Write `else:`, or `elif` with the test.",
    ),
    (
        r"^(\s*(?:def|class|for|while|if|elif|else|try|with)\b.*?);?$",
        r"\1:",
        "It needs a colon, `:`, at its end.",
    ),
    (r"=([<>])", r"\1=", "In `<=` and `>=`, the `=` comes second."),
    (r"^(\s*return )\s*\w+\s*=(?!=)", r"\1", "`return` takes a value, with no name and no `=`."),
    (
        r"^(\s*(?:if|elif|while)\b.*?[^=!<>])=(?!=)",
        r"\1==",
        "One `=` stores a value. To compare, write `==`.",
    ),
    (
        r"\[([^\[\]]*\w=[^\[\]=]+)\]",
        r"(\1)",
        "A function is called with round brackets, not square ones.",
    ),
    (r"&&", " and ", "Python writes `&&` as `and`."),
    (r"\|\|", " or ", "Python writes `||` as `or`."),
    (r"\+\+$", " += 1", "Python has no `++`. Write `+= 1`."),
    (
        r"(?<![\w.])(\d+\.?\d*)(?=[A-Za-z_(])",
        r"\1 * ",
        "To multiply, Python needs a `*`, as in `2 * x`.",
    ),
    (r"\)(?=[\w])", ") * ", "To multiply, Python needs a `*` after the bracket."),
    (r"·|\.\*", "*", "Write `*` to multiply, or `@` for a dot product."),
    (r"²", "**2", "Write a square as `**2`."),
    (r"ᵀ|(?<=\w)'(?!\w)", ".T", "Write a transpose as `.T`."),
    (
        r"^(\s*)(Return|retrun|retun|reutrn)\b",
        r"\1return",
        "The word is `return`, in small letters.",
    ),
    (r"^(\s*)(Def|function|define)\b", r"\1def", "A function starts with `def`, in small letters."),
    (r"^(\s*)(\w+\(.*\):)$", r"\1def \2", "To define a function, start the line with `def`."),
    (
        r"^(\s*)(If|For|While|Else|Import)\b",
        lambda m: m[0].lower(),
        "Python's own words are in small letters.",
    ),
    (r";(?=.*[\])])", ",", "Python parts items, and rows, with a comma, not a semicolon."),
    (r"\]\s+\[", "], [", "The rows need a comma between them."),
    (r"(?<=\d) +(?=[\d.])", ", ", "The numbers need commas between them."),
    (r"\.\.\.\s*(?=\w)", "", "The `...` only marks the place for your code. Delete it."),
    (r"(?<=\S)\s+\.\.\.$", "", "The `...` only marks the place for your code. Delete it."),
)
_MEANINGS = {
    "expected an indented block": (
        "The lines that belong to a `def`, `for` or `if` must be indented further than it is. "
        "Line {line} is not, or there are none."
    ),
    "unexpected indent": (
        "Line {line} is indented further than the line before it. Line the two up."
    ),
    "unindent does not match": (
        "Line {line} is indented by an amount that no line above it has. "
        "Line it up with its neighbours."
    ),
    "inconsistent use of tabs": (
        "Line {line} mixes tabs and spaces with its neighbours. Indent with spaces only."
    ),
    "'return' outside function": (
        "The `return` on line {line} is not inside a function. Indent it under a `def`."
    ),
    "was never closed": "A bracket that opens on line {line} is never closed.",
    "unmatched '": "Line {line} closes a bracket that was never opened.",
    "does not match opening parenthesis": (
        "On line {line}, a bracket is closed by one of another kind."
    ),
    "unterminated string": "A piece of text on line {line} lacks its closing quotation mark.",
    "cannot assign to": (
        "On line {line}, what is left of the `=` can't be given a value. The name goes on the left."
    ),
    "positional argument follows keyword": (
        "On line {line}, an argument with no name comes after one with a name. "
        "The named ones go last."
    ),
    "Perhaps you forgot a comma": (
        "On line {line}, two values stand side by side, with no comma or operator between them."
    ),
    "expected 'else' after 'if'": (
        "On line {line}, `a if test` also needs `else b`, for when the test fails."
    ),
}


def _place(fault: Fault) -> tuple[list[str], int] | None:
    error = fault.error
    if not (isinstance(error, SyntaxError) and is_cell(error.filename or "") and error.lineno):
        return None
    lines = tidy("".join(linecache.getlines(error.filename or ""))).split("\n")
    return (lines, error.lineno) if error.lineno <= len(lines) else None


def _mends(lines: list[str], number: int, line: str) -> bool:
    """Whether Python gets past this line, once it is changed."""
    try:
        ast.parse("\n".join([*lines[: number - 1], line, *lines[number:]]))
    except SyntaxError as error:
        return (error.lineno or 0) > number
    return True


def mendable(fault: Fault) -> str | None:
    if not (place := _place(fault)) or _mends(*place, place[0][place[1] - 1]):
        return None
    lines, number = place
    line = re.sub(r"\s*(#[^'\"]*)?$", "", lines[number - 1], count=1)
    for pattern, new, advice in _MENDS:
        if re.search(pattern, line) and _mends(lines, number, re.sub(pattern, new, line)):
            return f"Python can't read line {number}. {advice}"
    for word in filter(keyword.iskeyword, re.findall(r"\b(\w+)\s*(?:=(?!=)|,|\))", line)):
        if _mends(lines, number, re.sub(rf"\b{word}\b", f"{word}_", line)):
            return (
                f"`{word}` is one of Python's own words, so line {number} can't use it as a name."
            )
    return None


def unreadable(fault: Fault) -> str | None:
    if not (place := _place(fault)):
        return None
    meaning = next((text for key, text in _MEANINGS.items() if key in fault.message), None)
    return meaning and meaning.format(line=place[1])


RULES = (mendable, unreadable)
