"""Writes the service worker, with the list of what it keeps for offline use."""

import json
import re
from pathlib import Path

from livecells.packing.toolchain import digest
from livecells.publishing.runtime import FOLDER, HostedRuntime

SERVICE_WORKER = "livecells-offline.js"

# Not every file: one that the host won't serve, such as CNAME, would fail the whole lot.
_KEPT = re.compile(r"\.(html|css|m?js|json|ipynb|svg|png|jpe?g|gif|webp|avif|ico|woff2?)$", re.I)
_UNUSED = re.compile(r"^404\.html$|/lunr/")
_MAX_FILE_BYTES = 5_000_000


def write_service_worker(site: Path, runtime: HostedRuntime) -> None:
    on_demand = {p["name"] for p in runtime.packs if p["when"] in ("plot", "rare")}
    fixed, changing, contents = [], [], []
    for path in sorted(site.rglob("*")):
        name = path.relative_to(site).as_posix()
        if name.startswith(f"{FOLDER}/"):
            fixed.append(name)
        elif _worth_keeping(path, name):
            changing.append(name)
            contents.append(digest(path.read_bytes()))
    deployment = {
        "version": digest(*fixed, *changing, *contents),
        "hashed": fixed,
        "ahead": changing + [name for name in fixed if Path(name).name not in on_demand],
    }
    script = f"const DEPLOYMENT={json.dumps(deployment)};{runtime.script('service-worker.js')}"
    (site / SERVICE_WORKER).write_text(script, "utf-8")


def _worth_keeping(path: Path, name: str) -> bool:
    wanted = _KEPT.search(name) and not _UNUSED.search(name) and name != SERVICE_WORKER
    return bool(wanted) and path.is_file() and path.stat().st_size <= _MAX_FILE_BYTES
