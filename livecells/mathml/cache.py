"""Naming and writing the files that are kept between builds."""

import hashlib
import os
from pathlib import Path


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]


def save(path: Path, content: bytes) -> None:
    """Write whole or not at all, so that an interrupted build can't spoil the next one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_bytes(content)
    draft.replace(path)
