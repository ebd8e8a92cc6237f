"""Node, and files and folders of results that are remade only when their inputs change."""

import hashlib
import logging
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

ENGINE = Path(__file__).parent.parent
CHECKOUT = ENGINE.parent
NODE_MODULES = CHECKOUT / "node_modules"
# A wheel of this project carries PACKED, so that it can build a site without Node.
PACKED = ENGINE / "packed"
SCRATCH = CHECKOUT / ".cache" / "livecells"

Files = dict[str, bytes]

log = logging.getLogger("mkdocs.plugins.livecells")


class PackingError(Exception):
    """The runtime can't be packed, for a reason that the message gives."""


def is_checkout() -> bool:
    return (CHECKOUT / "package-lock.json").exists() and (ENGINE / "web").is_dir()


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


def kernel_sources() -> list[Path]:
    """The part of the engine that runs cells, in the build and in the browser alike."""
    return [*ENGINE.glob("*.py"), *ENGINE.glob("controls/*.py"), *ENGINE.glob("kernel/**/*.py")]


def stage(parent: Path, name: str, key: str, make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills for this key. Those of other keys are removed."""
    folder = parent / f"{name}.{key}"
    if not folder.exists():
        parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=parent, prefix=".") as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            make(draft)
            if not folder.exists():  # another build may have finished first
                draft.rename(folder)
        for old in parent.glob(f"{name}.*"):
            if old != folder:
                shutil.rmtree(old, ignore_errors=True)
    return folder


def packed(name: str) -> Path:
    """A stage as the wheel carries it."""
    folder = next(PACKED.glob(f"{name}.*"), None)
    if folder is None:
        raise PackingError(f"this installation lacks its packed runtime ({PACKED}); reinstall it")
    return folder


def run_node(*arguments: str | Path) -> None:
    if shutil.which("node") is None:
        raise PackingError("Node 20 or later is needed to pack the runtime, and is not on PATH")
    if not NODE_MODULES.is_dir():
        raise PackingError(f"the Node packages are not installed: run `npm ci` in {CHECKOUT}")
    done = subprocess.run(
        ["node", *arguments], cwd=CHECKOUT, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode:
        lines = (line[:300] for line in (done.stdout + done.stderr).splitlines() if line.strip())
        raise PackingError("Node failed while packing the runtime:\n" + "\n".join(lines))
