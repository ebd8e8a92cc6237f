"""Results that are remade only when their inputs change. A damaged one counts as missing."""

import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from livecells.packing.files import digest, write_whole

_WEEK = 7 * 24 * 3600


class Cache:
    """A folder of results. Each is kept with its digest, until it goes a week unused."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, key: str) -> bytes | None:
        with suppress(OSError):
            seal, _, content = (self._folder / key).read_bytes().partition(b"\n")
            if seal == digest(content).encode():
                (self._folder / key).touch()
                return content
        return None

    def put(self, key: str, content: bytes) -> bytes:
        write_whole(self._folder / key, digest(content).encode() + b"\n" + content)
        return content

    def forget_unused(self) -> None:
        for path in self._folder.glob("*"):
            with suppress(OSError):  # another build may be doing the same
                if path.stat().st_mtime < time.time() - _WEEK:
                    path.unlink()


def project_cache(project: Path) -> Cache:
    return Cache(project / ".cache" / "livecells" / "results")


def stage(parent: Path, name: str, key: str, make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills for this key. Those of other keys are removed."""
    folder, seal = parent / f"{name}.{key}", parent / f".{name}.{key}"
    if seal.exists() and seal.read_bytes() != _sizes(folder):
        shutil.rmtree(folder, ignore_errors=True)
    if not folder.exists():
        parent.mkdir(parents=True, exist_ok=True)
        for left in parent.glob(".draft-*"):  # by a build that was killed
            with suppress(OSError):
                if left.stat().st_mtime < time.time() - _WEEK / 7:
                    shutil.rmtree(left)
        with tempfile.TemporaryDirectory(dir=parent, prefix=".draft-") as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            make(draft)
            if not folder.exists():  # another build may have finished first
                draft.rename(folder)
                write_whole(seal, _sizes(folder))
        for old in set(parent.glob(f"{name}.*")) - {folder}:
            shutil.rmtree(old, ignore_errors=True)
            (parent / f".{old.name}").unlink(missing_ok=True)
    return folder


def _sizes(folder: Path) -> bytes:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return digest(*(f"{path.name} {path.stat().st_size}" for path in files)).encode()
