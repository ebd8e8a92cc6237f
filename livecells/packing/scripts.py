"""Bundles the TypeScript and styles in `livecells/web`."""

from pathlib import Path

from livecells.packing.cache import stage
from livecells.packing.files import digest_files, read_files
from livecells.packing.node import run_node
from livecells.packing.places import CHECKOUT, ENGINE, PACKED, is_checkout, packed

_WEB = ENGINE / "web"


def web_files() -> Path:
    if not is_checkout():
        return packed("web")
    key = digest_files(read_files(CHECKOUT, [*_WEB.rglob("*"), CHECKOUT / "package-lock.json"]))
    return stage(PACKED, "web", key, lambda folder: run_node(_WEB / "bundle.mjs", folder))


def node_tool(name: str) -> Path:
    return web_files() / "node" / f"{name}.mjs"
