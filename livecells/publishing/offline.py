"""Writes the service worker, with the list of what it keeps for offline use."""

import gzip
import json
import re
from collections.abc import Iterator
from hashlib import sha256
from mimetypes import MimeTypes
from pathlib import Path
from typing import TypedDict
from urllib.parse import quote

from livecells.publishing.runtime import FOLDER, HostedRuntime

SERVICE_WORKER = "livecells-offline.js"

# Hosts may refuse a hidden file or one such as CNAME, and may unzip a .gz on the way.
# A wheel is for pip, which needs a connection anyway.
_LEFT_OUT = re.compile(
    r"(^|/)(\.|[^./]+$)|\.(gz|map|whl|html\.pack)$|^(404\.html|livecells-offline\.)"
)
_AHEAD = re.compile(r"\.(html|css|m?js|json|ipynb|svg|png|jpe?g|gif|webp|avif|ico|woff2?)$", re.I)
_MAX_AHEAD_BYTES = 5_000_000
_BYTES = "application/octet-stream"
_TYPES = MimeTypes()  # Python's own table, so that every computer builds the same site


class _Listed(TypedDict):
    """As `web/offline/copy.ts` reads it."""

    name: str
    sha256: str
    size: int
    type: str
    fixed: bool
    ahead: bool


def write_service_worker(site: Path, runtime: HostedRuntime) -> None:
    files = list(_hosted(site, runtime))
    files += [_remote(wheel["url"], wheel["sha256"]) for wheel in runtime.remote_wheels]
    version = sha256(json.dumps(files).encode()).hexdigest()[:12]
    deployment = json.dumps({"version": version, "files": files}, separators=(",", ":"))
    script = f"const DEPLOYMENT={deployment};{runtime.script('service-worker.js')}"
    (site / SERVICE_WORKER).write_text(script, "utf-8")
    (site / SERVICE_WORKER).with_suffix(".json").write_text(deployment, "utf-8")


def _remote(url: str, checksum: str) -> _Listed:
    """A wheel that the site doesn't host. The build can't know its size."""
    return _Listed(name=url, sha256=checksum, size=0, type=_BYTES, fixed=True, ahead=False)


def _hosted(site: Path, runtime: HostedRuntime) -> Iterator[_Listed]:
    for path in sorted(site.rglob("*")):
        name = path.relative_to(site).as_posix()
        if _LEFT_OUT.search(name) or not path.is_file():
            continue
        content = path.read_bytes()
        kind = _TYPES.guess_type(name)[0] or _BYTES
        if kind == "text/html":
            # Some hosts add to every page, and the copy takes only the very bytes that are listed.
            path.with_name(f"{path.name}.pack").write_bytes(gzip.compress(content, 6, mtime=0))
        if fixed := name.startswith(f"{FOLDER}/"):
            ahead = path.name not in runtime.on_demand
        else:
            small = len(content) <= _MAX_AHEAD_BYTES
            ahead = bool(_AHEAD.search(name)) and small and "/lunr/" not in name
        yield _Listed(
            name=quote(name),
            sha256=sha256(content).hexdigest(),
            size=len(content),
            type=kind,
            fixed=fixed,
            ahead=ahead,
        )
