"""Puts the lesson and the packed runtime into the wheel, so that it builds a site without Node."""

import logging
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parent
sys.path.insert(0, str(ROOT))


class PackRuntime(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # a checkout packs as it builds the site
            return
        from forward_pass.cli.lesson import BY_PRODUCTS, INSTALLED, SOURCES
        from livecells.packing.reporting import PackingError

        logging.basicConfig(level=logging.INFO, format="%(message)s")
        try:
            _install_node_packages()
            places = {str(folder): str(folder.relative_to(ROOT)) for folder in _pack()}
        except PackingError as error:
            sys.exit(f"Forward Pass can't be built from its source: {error}")
        for path in (p for name in SOURCES for p in (ROOT / name, *(ROOT / name).rglob("*"))):
            name = path.relative_to(ROOT)
            if path.is_file() and set(name.parts).isdisjoint(BY_PRODUCTS):
                places[str(path)] = f"{INSTALLED}/{name}"
        build_data["force_include"] |= places


def _install_node_packages() -> None:
    from livecells.packing.places import NODE_MODULES
    from livecells.packing.reporting import PackingError

    npm = shutil.which("npm")
    if not (npm and shutil.which("node")):
        raise PackingError(
            "Node 20 or later is needed, with npm: see https://nodejs.org. "
            "A wheel that was built elsewhere installs without them."
        )
    command = [npm, "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
    if not NODE_MODULES.exists() and subprocess.run(command, cwd=ROOT, check=False).returncode:
        raise PackingError("`npm ci` failed; its message is above")


def _pack() -> list[Path]:
    from forward_pass.model.fetching import provide_model
    from livecells.packing.authors_code import find_package
    from livecells.packing.bytecode import compiled
    from livecells.packing.distribution import distribution
    from livecells.packing.licences import runtime_licences
    from livecells.packing.places import PACKED, packed
    from livecells.packing.scripts import web_files

    provide_model(ROOT, logging.info)
    python = distribution().folder
    compiled(find_package("lesson_code", ROOT).files, PACKED, "lesson_code")
    return [python, web_files(), runtime_licences(python), packed("bytecode-lesson_code")]
