"""Splits a page's Markdown into prose and fenced blocks."""

import re
import shlex
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from livecells.build.source import PageError

CELL_KINDS = {"live": "code", "demo": "demo", "exercise": "exercise"}

_OPTIONS = {
    "live": ("id", "title", "continues", "raises"),
    "demo": ("id", "title", "continues"),
    "exercise": ("id", "title", "continues"),
    "question": ("id", "tolerance"),
    "values": (),
}
_SECTIONS = {
    "exercise": ("check", "hint", "solution", "also", "wrong"),
    "question": ("right", "wrong", "answer", "mistake", "hint"),
}
_FENCE = re.compile(r"(?P<indent>[ >]*)(?P<fence>`{3,}(?!.*`)|~{3,})\s*(?P<info>.*)")
_SECTION = re.compile(r"--- +(?P<name>[a-z]+) *(?:: *(?P<heading>.*))?")
_ID = re.compile(r"[A-Za-z0-9][\w-]*")


@dataclass
class Section:
    name: str
    heading: str
    offset: int  # of its `---` line, below the opening fence
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines).rstrip()


@dataclass
class Block:
    """`kind` is a key of _OPTIONS, "pycon", or "plain" for any other fence."""

    kind: str
    indent: str
    raw: list[str]  # every line as written, the fences too
    nth: int  # how many earlier fences open with the same line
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
        return PageError(message, self.raw[0].strip(" >"), offset, self.nth)


def split_page(lines: list[str]) -> Iterator[str | Block]:
    """Each line of prose, and each fenced block, in order."""
    seen: Counter[str] = Counter()
    ids: set[str] = set()
    remaining = (line.removeprefix("\ufeff") for line in lines)  # a snippet may open with a BOM
    for line in remaining:
        opening = _FENCE.fullmatch(line.replace("\ufeff", ""))
        if not opening:
            yield line
            continue
        fence, header = opening["fence"], opening[0].strip(" >")
        raw, closed = [opening[0]], False
        for inner in remaining:
            raw.append(inner)
            bare = inner.strip(" >")
            if closed := bare.startswith(fence) and not bare.strip(fence[0]):
                break
        block = Block(_kind(opening["info"]), opening["indent"], raw, seen[header])
        seen[header] += 1
        if block.kind == "plain":
            _reject_near_miss(block, opening["info"])
        elif not closed:
            raise block.error("this fence is never closed")
        else:
            _read_options(block, opening["info"], ids)
            _read_body(block)
        yield block


def _kind(info: str) -> str:
    match info.split():
        case ["python" | "py", kind, *_] if kind in _OPTIONS and kind != "question":
            return kind
        case ["question" | "pycon" as kind, *_]:
            return kind
    return "plain"


def _reject_near_miss(block: Block, info: str) -> None:
    """A slip in the header must not quietly turn a cell into text that nobody runs."""
    words = re.sub(r'"[^"]*"', "", info).split()
    if words[:1] in (["python"], ["py"]) and "{" not in info:
        for word in words[1:]:
            if "=" not in word or word.startswith("id="):
                raise block.error(
                    f"unknown fence option `{word}`; `python` is followed by live, demo, exercise "
                    "or values"
                )


def _read_options(block: Block, info: str, ids: set[str]) -> None:
    if block.kind == "pycon":
        return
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
        if not (written.startswith(block.indent) or block.indent.startswith(written)):
            raise block.error("this line is indented less than its fence", offset)
        line = written[len(block.indent) :]
        marker = _SECTION.fullmatch(line.rstrip()) if block.kind in _SECTIONS else None
        if not marker:
            current.lines.append(line)
        elif marker["name"] in _SECTIONS[block.kind]:
            current = Section(marker["name"], marker["heading"] or "", offset)
            block.sections.append(current)
        else:
            known = ", ".join(_SECTIONS[block.kind])
            raise block.error(
                f"unknown section `{marker['name']}`; the known ones: {known}", offset
            )
    block.text = head.text
