"""A pack is files joined end to end and gzipped. An index says where each file lies."""

import gzip
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, Literal, NotRequired, TypedDict

from livecells.packing.cache import Cache
from livecells.packing.files import Files, digest, hashed_name
from livecells.packing.wheels import PINS

STDLIB = f"lib/python{PINS['python']}/"
SITE_PACKAGES = STDLIB + "site-packages/"
HOME = "home/pyodide/"

# start: before the first run. soon: just after that.
# plot: when a cell imports Matplotlib. common: then too, or on demand, and cached ahead.
# offline: on demand, and cached ahead. rare: on demand only.
# large: on demand, once the reader agrees.
When = Literal["start", "soon", "plot", "common", "offline", "rare", "large"]


class Pack(TypedDict):
    name: str  # of the hosted file or, for a large pack, what the reader is told
    size: int
    when: When
    files: list[tuple[str, int]]  # path and length, in order
    module: NotRequired[str]  # fetched ahead for code that names this
    pieces: NotRequired[list[tuple[str, int]]]  # a large pack's hosted files, and their sizes


def zipped(content: bytes, level: int, cache: Cache | None) -> bytes:
    if not cache:
        return gzip.compress(content, level, mtime=0)
    key = digest(content)
    return cache.get(key) or cache.put(key, zipped(content, level, None))


def make_pack(
    name: str, when: When, files: Files, level: int = 9, cache: Cache | None = None
) -> tuple[Pack, bytes]:
    data = zipped(b"".join(files.values()), level, cache)
    # Not named .gz, which some servers would unzip on the way.
    lengths = [(path, len(content)) for path, content in files.items()]
    pack = Pack(name=hashed_name(f"{name}.pack", data), size=len(data), when=when, files=lengths)
    return pack, data


def batches(files: Files, size: int = 1_000_000) -> list[Files]:
    """Groups of about this many bytes, so that opening one file doesn't fetch a great many."""
    groups: dict[int, Files] = defaultdict(dict)
    total = 0
    for path in sorted(files):
        groups[total // size][path] = files[path]
        total += len(files[path])
    return list(groups.values())


def under(folder: str, files: Files) -> Files:
    return {folder + path: data for path, data in files.items()}


def file_tree(packs: Iterable[Pack]) -> dict[str, Any]:
    """Nested folders, with [pack number, offset, length] for each file."""
    root: dict[str, Any] = {}
    for number, pack in enumerate(packs):
        offset = 0
        for path, length in pack["files"]:
            *folders, name = path.split("/")
            folder = root
            for part in folders:
                folder = folder.setdefault(part, {})
            folder[name] = [number, offset, length]
            offset += length
    return root
