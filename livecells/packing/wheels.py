"""Fetches the pinned wheels, and checks their hashes."""

import hashlib
import os
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from threading import Thread
from typing import Any

from livecells.packing.files import Files, write_whole
from livecells.packing.places import SCRATCH
from livecells.packing.reporting import PackingError, log

PINS: dict[str, Any] = tomllib.loads(Path(__file__).with_name("pins.toml").read_text("utf-8"))
_FOLDER = SCRATCH / "wheels"
_CONNECT_SECONDS = 4


def from_pypi(group: str) -> list[Path]:
    pins: dict[str, str] = PINS[group]
    missing = [name for name in pins if not _is_kept(name, pins[name])]
    if missing:
        log.info("Downloading %s", ", ".join(name.partition("-")[0] for name in missing))
        with tempfile.TemporaryDirectory() as folder:
            _pip_download(["==".join(name.split("-")[:2]) for name in missing], folder)
            for name in missing:
                _keep(name, Path(folder, name).read_bytes(), pins[name])
    return [_FOLDER / name for name in pins]


@cache  # one try for each process, so that a rebuild never waits on the network
def from_pyodide() -> list[Path]:
    """Matplotlib's own wheels, or none of them if they can't be reached."""
    source = os.environ.get("WHEEL_MIRROR") or PINS["pyodide_address"]
    for name, sha256 in PINS["pyodide"].items():
        if not _is_kept(name, sha256):
            try:
                place = f"{source.rstrip('/')}/{name}"
                data = _download(place) if "://" in source else Path(place).read_bytes()
            except OSError as error:
                log.info(
                    "Matplotlib's wheels can't be had from %s (%s), so readers' browsers will "
                    "fetch them from Pyodide's address.",
                    source,
                    str(error) or "no answer",
                )
                return []
            _keep(name, data, sha256)
    return [_FOLDER / name for name in PINS["pyodide"]]


def remote_wheels() -> list[dict[str, Any]]:
    """What a browser needs to fetch Matplotlib's wheels for itself."""
    return [
        {
            "url": PINS["pyodide_address"] + name,
            "sha256": sha256,
            "modules": PINS["modules"][name.partition("-")[0]],
        }
        for name, sha256 in PINS["pyodide"].items()
    ]


def unzip(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _pip_download(requirements: list[str], folder: str) -> None:
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    target = ["--platform", PINS["platform"], "--python-version", PINS["python"], "--dest", folder]
    done = subprocess.run(
        [*command, *target, *requirements], capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise PackingError(f"pip could not download the browser's wheels:\n{done.stderr}")


def _download(url: str) -> bytes:
    from http.client import HTTPException
    from urllib.request import urlopen

    # A thread, because urlopen's own time limit doesn't cover looking up the host's name.
    opened: Future[Any] = Future()

    def connect() -> None:
        try:
            opened.set_result(urlopen(url, timeout=_CONNECT_SECONDS))
        except Exception as error:
            opened.set_exception(error)

    Thread(target=connect, daemon=True).start()
    try:
        with opened.result(_CONNECT_SECONDS) as response:
            return bytes(response.read())
    except HTTPException as error:
        raise OSError("the download broke off") from error


def _is_kept(name: str, sha256: str) -> bool:
    path = _FOLDER / name
    return path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() == sha256


def _keep(name: str, data: bytes, sha256: str) -> None:
    if hashlib.sha256(data).hexdigest() != sha256:
        raise PackingError(f"{name} does not have the SHA-256 that pins.toml gives for it")
    write_whole(_FOLDER / name, data)
