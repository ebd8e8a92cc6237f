"""A pack is files joined end to end and gzipped. An index says where each file lies."""

import gzip
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, TypedDict

from livecells.packing.toolchain import Files, digest, hashed_name, stage
from livecells.packing.wheels import PINS

STDLIB = f"lib/python{PINS['python']}/"
SITE_PACKAGES = STDLIB + "site-packages/"
HOME = "home/pyodide/"

# start: before the first run. soon: just after that.
# plot: when a cell imports Matplotlib. common: then too, or on demand, and cached ahead.
# offline: on demand, and cached ahead. rare: on demand only.
When = Literal["start", "soon", "plot", "common", "offline", "rare"]


class Pack(TypedDict):
    name: str  # of the hosted file
    size: int
    when: When
    files: list[tuple[str, int]]  # path and length, in order


def make_pack(
    name: str, when: When, files: Files, level: int = 9, cache: Path | None = None
) -> tuple[Pack, bytes]:
    """With a `cache` folder, unchanged files aren't compressed again."""
    joined = b"".join(files.values())

    def zipped() -> bytes:
        return gzip.compress(joined, level, mtime=0)

    def keep(folder: Path) -> None:
        (folder / "pack").write_bytes(zipped())

    kept = cache and stage(cache, f"pack-{digest(name)}", digest(joined), keep) / "pack"
    data = kept.read_bytes() if kept else zipped()
    # Not named .gz, which some servers would unzip on the way.
    lengths = [(path, len(content)) for path, content in files.items()]
    pack = Pack(name=hashed_name(f"{name}.pack", data), size=len(data), when=when, files=lengths)
    return pack, data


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
