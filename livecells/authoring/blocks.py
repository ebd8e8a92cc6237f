"""Splits a page's Markdown into prose and fenced blocks."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field

from livecells.authoring.lines import Nesting, as_code, outdent, with_spaces
from livecells.authoring.source import PageError

CELL_KINDS = {"live": "code", "demo": "demo", "exercise": "exercise"}

_OPTIONS = {
    "live": ("id", "title", "continues", "raises"),
    "demo": ("id", "title", "continues"),
    "exercise": ("id", "title", "continues", "uses"),
    "question": ("id", "tolerance"),
    "values": (),
}
_SECTIONS = {
    "exercise": ("check", "hint", "solution", "also", "wrong", "property", "assume"),
    "question": ("right", "wrong", "answer", "mistake", "hint"),
}
_FENCE = re.compile(r"(?P<indent>[ >]*)(?P<fence>`{3,}(?!.*`)|~{3,})\s*(?P<info>.*)")
_AFTER_BULLET = re.compile(r"[ >]*(?:[-*+:]|\d+\.) +(?:`{3,}|~{3,}) *(?P<info>[^`]*)")
_SECTION = re.compile(r"--- *(?P<name>[A-Za-z]+) *(?P<colon>:?) *(?P<heading>.*)")
_WITH_HEADING = ("right", "wrong", "answer", "mistake", "property")
_BOM = re.compile("^( *)\ufeff")  # a snippet may open with one
_ID = re.compile(r"[A-Za-z0-9][\w-]*")


@dataclass
class Section:
    name: str
    heading: str
    offset: int  # of its `---` line, below the opening fence
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return as_code("\n".join(self.lines))


@dataclass
class Block:
    """`kind` is a key of _OPTIONS, "pycon", or "plain" for any other code."""

    kind: str
    indent: str
    raw: list[str]  # every line as written, the fences too
    start: int  # the index of its opening fence among the page's lines
    options: dict[str, str] = field(default_factory=dict)
    text: str = ""  # up to the first section
    sections: list[Section] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.options["id"]

    def named(self, *names: str) -> list[Section]:
        return [section for section in self.sections if section.name in names]

    def only(self, name: str) -> Section:
        found = self.named(name)
        if len(found) != 1:
            raise self.error(f"this {self.kind} needs one `--- {name}` section, not {len(found)}")
        return found[0]

    def error(self, message: str, offset: int = 0) -> PageError:
        return PageError(message, self.start + offset)


def split_page(lines: list[str], start: int = 0) -> Iterator[str | Block]:
    """Each line of prose, and each fenced block, in order. `start` is the first line's index."""
    ids: set[str] = set()
    lines = [_BOM.sub(r"\1", line) for line in lines]
    remaining, nesting = enumerate(lines, start), Nesting()
    for index, line in remaining:
        if nesting.is_code(line):
            yield Block("plain", re.split(r"[^ >]", with_spaces(line))[0], [line], index)
            continue
        line = _empty_comment(lines, index - start)
        opening = _FENCE.fullmatch(with_spaces(line))
        if not opening:
            if (item := _AFTER_BULLET.fullmatch(line.expandtabs(4))) and _kind(
                item["info"]
            ) != "plain":
                raise PageError("in a list, a fence needs a line of its own, indented", index)
            yield line
            continue
        block = Block(_kind(opening["info"]), opening["indent"], [line], index)
        _read_to_close(block, opening["fence"], (line for _, line in remaining))
        if block.kind in ("plain", "pycon"):
            _reject_near_miss(block, opening["info"])
        else:
            _read_options(block, opening["info"], ids)
        if block.kind != "plain":
            _read_body(block)
        yield block


def _empty_comment(lines: list[str], first: int) -> str:
    """The line, once any comment that it opens has been emptied of what we would run."""
    indent, opens, rest = lines[first].partition("<!--")
    if opens and not indent.strip(" \t>") and "-->" not in rest:
        last = next((n for n in range(first, len(lines)) if "-->" in lines[n]), 0)
        if re.search(r"```|~~~|\{=", "".join(lines[first : last + 1])) and last:
            after = lines[last].partition("-->")[2]
            lines[first : last + 1] = [f"{indent}<!-- -->{after}", *[indent] * (last - first)]
    return lines[first]


def _read_to_close(block: Block, fence: str, lines: Iterator[str]) -> None:
    for line in lines:
        block.raw.append(line)
        inner = _FENCE.fullmatch(with_spaces(line))
        # A fence that is shorter, or further in, is part of the text.
        if inner and inner["fence"].startswith(fence) and inner["indent"] in block.indent + "   ":
            if not inner["info"]:
                return
            if _kind(inner["info"]) != "plain":
                break
    raise block.error("this fence is never closed")


def _kind(info: str) -> str:
    match info.split():
        case ["python" | "py", kind, *_] if kind in _OPTIONS and kind != "question":
            return kind
        case ["question" | "pycon" as kind, *_]:
            return kind
    return "plain"


def _reject_near_miss(block: Block, info: str) -> None:
    """A slip in the header must not quietly turn a cell into text that nobody runs."""
    words = re.sub(r""""[^"]*"|'[^']*'""", "", info).split()
    if "{" in "".join(words):  # a list of attributes, for another extension
        return
    if words[:1] in (["python"], ["py"], ["pycon"]):
        if word := next((w for w in words[1:] if "=" not in w or w.startswith("id=")), None):
            raise block.error(
                f"unknown fence option `{word}`; only `python` takes live, demo, exercise or "
                "values, as its next word"
            )
    elif any(word in _OPTIONS or word.startswith("id=") for word in words):
        raise block.error(f"unknown fence `{words[0]}`; write `python live`, or `question`")


def _read_options(block: Block, info: str, ids: set[str]) -> None:
    try:
        words = shlex.split(info)[1 if block.kind == "question" else 2 :]
    except ValueError:
        raise block.error("a quotation mark in this fence's options is never closed") from None
    allowed = _OPTIONS[block.kind]
    for word in words:
        name, _, value = word.partition("=")
        if name not in allowed:
            known = ", ".join(allowed) or "none"
            raise block.error(f"unknown fence option `{name}`; `{block.kind}` takes: {known}")
        if not value or name in block.options:
            raise block.error(f"the option `{name}` needs one value, as in {name}=value")
        block.options[name] = value
    if "id" in allowed:
        if not _ID.fullmatch(block.options.get("id", "")):
            raise block.error(
                "this needs an id of letters, digits and hyphens, as in id=first-sum. "
                "Readers' work is saved under it."
            )
        if block.id in ids:
            raise block.error(f"the id `{block.id}` is already used on this page")
        ids.add(block.id)


def _read_body(block: Block) -> None:
    head = current = Section("", "", 0)
    for offset, written in enumerate(block.raw[1:-1], 1):
        line = outdent(written, block.indent)
        if line is None:
            raise block.error("this line is indented less than its fence", offset)
        marker = _SECTION.fullmatch(line.rstrip()) if block.kind in _SECTIONS else None
        if not marker:
            current.lines.append(line)
            continue
        current = Section(marker["name"], marker["heading"], offset)
        _check_section(block, current, has_colon=bool(marker["colon"]))
        block.sections.append(current)
    block.text = head.text


def _check_section(block: Block, section: Section, *, has_colon: bool) -> None:
    name, heading, known = section.name, section.heading, _SECTIONS[block.kind]
    if name not in known:
        fault = f"unknown section `{name}`; the known ones: {', '.join(known)}"
    elif name in _WITH_HEADING and not (heading and has_colon):
        fault = f"write this line as `--- {name}: its text`"
    elif name not in _WITH_HEADING and heading:
        fault = f"the text of `--- {name}` starts on the next line"
    else:
        return
    raise block.error(fault, section.offset)
