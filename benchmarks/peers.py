"""Builds what we are measured against: stock Pyodide on a bare page, and markdown-exec."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from livecells.packing import wheels
from livecells.packing.cache import stage
from livecells.packing.files import digest
from livecells.packing.places import NODE_MODULES
from tests.support.sites import ROOT, mkdocs_build

_MARKDOWN_EXEC = ["markdown-exec==1.14.1"]
_MICROPIP = ["micropip==0.11.1"]
_EDITOR = ["ace-builds@1.16.0", "@highlightjs/cdn-assets@11.7.0"]
_CONFIG = """
site_name: markdown-exec
theme: {name: material, font: false}
plugins: [search, markdown-exec]
markdown_extensions: [pymdownx.superfences]
"""
_HIGHLIGHT = "../node_modules/@highlightjs/cdn-assets"
# Its page names these on public hosts; here they are served beside it.
_LOCAL = {
    r"https://[^\"]*/ace\.js": "../node_modules/ace-builds/src-min-noconflict/ace.js",
    r"https://[^\"]*/highlight\.min\.js": f"{_HIGHLIGHT}/highlight.min.js",
    r"https://[^\"]*/pyodide\.js": "../pyodide/pyodide.js",
    r"https://[^\"]*/tomorrow[^\"]*css": f"{_HIGHLIGHT}/styles/default.min.css",
}


def peers_folder():
    """Holds stock/, markdown-exec/ and the Pyodide that both load."""
    inputs = [Path(__file__), Path(__file__).with_name("stock.html"), ROOT / "package-lock.json"]
    key = digest(*(path.read_bytes() for path in inputs), str(len(wheels.from_pyodide())))
    return stage(ROOT / ".cache" / "benchmarks", "peers", key, _make)


def _pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments, "--no-deps"], check=True)


def _make(folder):
    pyodide = shutil.copytree(NODE_MODULES / "pyodide", folder / "pyodide")
    _pip("download", *_MICROPIP, "--python-version", wheels.PINS["python"], "--dest", pyodide)
    for wheel in [
        *wheels.from_pypi("numpy"),
        *wheels.from_pypi("plotting"),
        *wheels.from_pyodide(),
    ]:
        shutil.copy(wheel, pyodide)
    lock = json.loads((pyodide / "pyodide-lock.json").read_text())
    ours = {path.name.split("-")[0].replace("_", "-"): path for path in pyodide.glob("*.whl")}
    for name, path in ours.items():
        entry = lock["packages"][name]
        entry["file_name"] = path.name
        entry["sha256"] = hashlib.sha256(path.read_bytes()).hexdigest()
        entry["depends"] = [needed for needed in entry["depends"] if needed in ours]
    (pyodide / "pyodide-lock.json").write_text(json.dumps(lock))

    (folder / "stock").mkdir()
    shutil.copy(Path(__file__).with_name("stock.html"), folder / "stock" / "index.html")

    subprocess.run(["npm", "install", "--silent", "--prefix", folder, *_EDITOR], check=True)
    project = folder / "project"
    _pip("install", *_MARKDOWN_EXEC, "--target", project / "plugin")
    (project / "docs").mkdir()
    (project / "docs" / "index.md").write_text('# Peer\n\n```pyodide install="numpy"\npass\n```\n')
    (project / "mkdocs.yml").write_text(_CONFIG)
    environment = os.environ | {"PYTHONPATH": str(project / "plugin")}
    done = mkdocs_build(project, folder / "markdown-exec", env=environment)
    assert done.returncode == 0, done.stdout
    page = folder / "markdown-exec" / "index.html"
    html = page.read_text("utf-8")
    for address, local in _LOCAL.items():
        html = re.sub(address, local, html)
    page.write_text(html, "utf-8")
