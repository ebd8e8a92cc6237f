"""Runs Node, which only a checkout needs."""

import shutil
import subprocess
from pathlib import Path

from livecells.packing.places import CHECKOUT, NODE_MODULES
from livecells.packing.reporting import PackingError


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
