"""Sets of files, and names that come from their contents."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

Files = dict[str, bytes]


def digest(*parts: bytes | str) -> str:
    hasher = hashlib.sha256()
    for part in parts:
        hasher.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return hasher.hexdigest()[:12]


def digest_files(files: Files) -> str:
    return digest(*(part for name in sorted(files) for part in (name, files[name])))


def read_files(root: Path, paths: Iterable[Path]) -> Files:
    return {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in sorted(paths)
        if path.is_file() and "__pycache__" not in path.parts
    }


def hashed_name(name: str, content: bytes) -> str:
    stem, _, suffix = name.rpartition(".")
    return f"{stem}.{digest(content)}.{suffix}"


def write_whole(path: Path, content: bytes) -> None:
    """Write whole or not at all, so that an interrupted build can't spoil the next one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    draft.write_bytes(content)
    draft.replace(path)


def name_in(project: Path, path: Path) -> str:
    return (path.relative_to(project) if path.is_relative_to(project) else path).as_posix()
