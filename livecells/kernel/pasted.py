"""Reads code as people paste it from documents, chats and consoles."""

import ast
import re

_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " ")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
    | dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("×⋅∗", "*")
    | {"÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "…": "..."}
    | dict(zip("（），：＝［］", "(),:=[]", strict=True))
)
_PROMPT = re.compile(r"[ \t\u00a0]*(>>>|\.\.\.)([ \u00a0]|$)")
_TOKEN = re.compile(
    r"""
    (?P<magic> (?m:^) [ \t]* %[ ]?(?:matplotlib|config[ ]+InlineBackend)\b .* )
    | (?P<kept> \#.* | \"{3}(?s:\\.|[^\\])*?\"{3} | '{3}(?s:\\.|[^\\])*?'{3}
            | "(?s:\\.|[^"\\\n])*" | '(?s:\\.|[^'\\\n])*' )
    | [“”]{3} (?P<long>(?s:.)*?) [“”]{3}
    | [“”„"] (?P<double>[^“”\n]*) [“”] | [“”] (?P<half>[^"\n]*) "
    | [‘’'] (?P<single>(?:[^‘’'\n]|(?<=\w)’(?=\w))*) [‘’']
    | [^\x00-\x7f]
    """,
    re.VERBOSE,
)


def readable(code: str) -> str:
    """The text that Python runs: the code itself, unless that needs tidying."""
    try:
        ast.parse(code)
    except SyntaxError:
        return tidy(code)
    return code


def tidy(code: str) -> str:
    """The code that was meant. Every line keeps its number, and strings stay as typed."""
    lines = code.replace("\r\n", "\n").lstrip("\ufeff").split("\n")
    if next((line for line in lines if line.strip()), "").lstrip().startswith(">>>"):
        # In a console session, a line without a prompt is output.
        lines = [line[m.end() :] if (m := _PROMPT.match(line)) else "" for line in lines]
    return _dedent(_TOKEN.sub(_straighten, "\n".join(lines)))


def _dedent(code: str) -> str:
    """Not `textwrap.dedent`: comments and the insides of strings have no say in the margin."""
    bare = _TOKEN.sub(lambda token: "" if token[0].startswith("#") else "_", code)
    margin = min(re.findall(r"^[ \t]*(?=\S)", bare, re.MULTILINE), key=len, default="")
    return "\n".join(line.removeprefix(margin) for line in code.split("\n"))


def _straighten(match: re.Match[str]) -> str:
    if match.lastgroup is None:
        return match[0].translate(_LOOKALIKES)
    if match.lastgroup == "magic":  # figures show in the page already
        return ""
    if match.lastgroup == "kept":
        return match[0]
    quote = {"long": '"""', "single": "'"}.get(match.lastgroup, '"')
    return quote + match[match.lastgroup].replace(quote, "\\" + quote) + quote
