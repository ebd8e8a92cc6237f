"""The browser's Python: every file of it, sorted into packs by when it is first needed."""

import hashlib
import json
import re
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from livecells.packing import wheels
from livecells.packing.bytecode import compiled
from livecells.packing.cache import Cache, stage
from livecells.packing.codec_tables import split_tables
from livecells.packing.files import Files, digest, digest_files, hashed_name, read_files
from livecells.packing.glue import lighten
from livecells.packing.node import run_node
from livecells.packing.outline import outline
from livecells.packing.packs import (
    SITE_PACKAGES,
    STDLIB,
    Pack,
    When,
    batches,
    file_tree,
    make_pack,
    under,
)
from livecells.packing.places import (
    CHECKOUT,
    NODE_MODULES,
    PACKED,
    SCRATCH,
    is_checkout,
    kernel_sources,
    packed,
)
from livecells.packing.reporting import log
from livecells.packing.scripts import node_tool
from livecells.packing.whole_numbers import widen_core, widen_source

_PYODIDE = NODE_MODULES / "pyodide"
_RECIPE = (
    "bytecode.py",
    "codec_tables.py",
    "distribution.py",
    "glue.py",
    "outline.py",
    "packs.py",
    "pins.toml",
    "rehearsal.py",
    "whole_numbers.py",
)
_NOT_FOR_RUNNING = re.compile(
    r"/(tests|include|_examples)/|\.(pyi|pxd|pyx|[ach]|cpp)$|\.dist-info/RECORD$|^share/"
)
_NUMPY_CORE = re.compile(r"/_multiarray_umath\.[^/]*\.so$")
_ALONE_FROM_BYTES = 200_000  # a font this large gets a pack of its own


class Hosted(TypedDict):
    """A file in Zstandard."""

    name: str
    size: int
    unpackedSize: int  # 0 for the snapshot, which Pyodide itself unpacks
    sha256: str  # of what the worker keeps: the unpacked file, or the snapshot as it is


class Description(TypedDict):
    wasm: Hosted
    library: Hosted  # NumPy's compiled core
    libraryPath: str
    snapshot: Hosted
    snapshotIndex: dict[str, Any]
    glue: str
    packs: list[Pack]
    modules: list[str]  # the top-level names that a cell can import
    remoteWheels: list[dict[str, Any]]


class Rehearsal(NamedTuple):
    snapshot: bytes
    snapshot_index: dict[str, Any]
    first_needed: dict[str, str]  # the step that first opens each file
    modules: list[str]


class Distribution(NamedTuple):
    description: Description
    folder: Path


def distribution() -> Distribution:
    if is_checkout():
        recipe = [*(Path(__file__).with_name(n) for n in _RECIPE), CHECKOUT / "package-lock.json"]
        inputs = read_files(CHECKOUT, recipe) | _kernel_files()
        inputs["rehearse"] = node_tool("rehearse").read_bytes()
        key = digest(digest_files(inputs), str(len(wheels.from_pyodide())))
        folder = stage(PACKED, "python", key, _pack)
    else:
        folder = packed("python")
    return Distribution(json.loads((folder / "distribution.json").read_bytes()), folder)


def _kernel_files() -> Files:
    files = read_files(CHECKOUT, kernel_sources())
    return files | {"sitecustomize.py": files.pop("livecells/kernel/browser/sitecustomize.py")}


def _pack(folder: Path) -> None:
    parts = _parts()
    log.info("Packing the browser's Python")
    # Hosted apart, it is linked before Python starts. Python needs only a file of its name.
    library_path = next(path for path in parts["numpy"] if _NUMPY_CORE.search(path))
    library, parts["numpy"][library_path] = widen_core(parts["numpy"][library_path]), b""
    wasm, tables = split_tables((_PYODIDE / "pyodide.asm.wasm").read_bytes())
    parts["tables"] = under(SITE_PACKAGES, tables)
    everything = {path: data for files in parts.values() for path, data in files.items()}
    glue = lighten((_PYODIDE / "pyodide.asm.mjs").read_text("utf-8")).encode()
    rehearsal = _rehearse(everything, glue, library_path, library)
    groups: dict[tuple[str, When], Files] = defaultdict(dict)
    for part, files in parts.items():
        for path, data in files.items():
            groups[_place(part, path, len(data), rehearsal.first_needed.get(path))][path] = data
    cache = Cache(SCRATCH / "packs")
    plan = [
        (name, when, batch)
        for (name, when), files in sorted(groups.items())
        for batch in (batches(files) if name.endswith(("-rest", "-source")) else [files])
    ]
    with ThreadPoolExecutor() as pool:
        packs = list(pool.map(lambda pack: make_pack(pack[0], pack[1], pack[2], 9, cache), plan))
    for pack, data in packs:
        (folder / pack["name"]).write_bytes(data)

    def host(name: str, data: bytes) -> str:
        (folder / hashed_name(name, data)).write_bytes(data)
        return hashed_name(name, data)

    def hosted(name: str, packed: bytes, unpacked: bytes = b"") -> Hosted:
        sha256 = hashlib.sha256(unpacked or packed).hexdigest()
        name = host(f"{name}.pack", packed)
        return Hosted(name=name, size=len(packed), unpackedSize=len(unpacked), sha256=sha256)

    remote = [] if wheels.from_pyodide() else wheels.remote_wheels()
    description = Description(
        wasm=hosted("pyodide.wasm", _zstandard(wasm, cache), wasm),
        library=hosted("numpy.wasm", _zstandard(library, cache), library),
        libraryPath=f"/{library_path}",
        snapshot=hosted("snapshot", rehearsal.snapshot),
        snapshotIndex=rehearsal.snapshot_index,
        glue=host("pyodide.js", glue),  # some hosts give .mjs the wrong type
        packs=[pack for pack, _ in packs],
        modules=sorted(
            {*rehearsal.modules, *(name for wheel in remote for name in wheel["modules"])}
        ),
        remoteWheels=remote,
    )
    (folder / "distribution.json").write_text(json.dumps(description))
    cache.forget_unused()


def _zstandard(content: bytes, cache: Cache) -> bytes:
    """A fifth smaller than gzip, which is the best that plain hosts send."""
    key = digest("Zstandard", content)
    if kept := cache.get(key):
        return kept
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "content")
        file.write_bytes(content)
        run_node(node_tool("compress"), file)
        return cache.put(key, file.read_bytes())


def _parts() -> dict[str, Files]:
    def contents(paths: list[Path]) -> Files:
        files = {name: data for path in paths for name, data in wheels.unzip(path).items()}
        return {name: data for name, data in files.items() if not _NOT_FOR_RUNNING.search(name)}

    def with_bytecode(name: str, files: Files, folder: str = SITE_PACKAGES) -> Files:
        return under(folder, files | compiled(files, SCRATCH, name))

    python = wheels.unzip(_PYODIDE / "python_stdlib.zip")
    plotting = contents([*wheels.from_pypi("plotting"), *wheels.from_pyodide()])
    return {
        "python": with_bytecode("python", python, STDLIB)
        | with_bytecode("kernel", _kernel_files())
        | with_bytecode("outline", outline(plotting)),
        "numpy": with_bytecode("numpy", widen_source(contents(wheels.from_pypi("numpy")))),
        "matplotlib": with_bytecode("matplotlib", plotting),
    }


def _rehearse(files: Files, glue: bytes, library_path: str, library: bytes) -> Rehearsal:
    """Start this Python under Node."""
    pack, data = make_pack("all", "start", files, level=0)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "all.pack").write_bytes(data)
        (folder / "glue.mjs").write_bytes(glue)
        (folder / "library.wasm").write_bytes(library)
        (folder / "tree.json").write_text(json.dumps(file_tree([pack])))
        script = Path(__file__).with_name("rehearsal.py")
        plot = ["plot"] if wheels.from_pyodide() else []
        run_node(node_tool("rehearse"), folder, script, f"/{library_path}", *plot)
        report = json.loads((folder / "report.json").read_bytes())
        snapshot = (folder / "snapshot").read_bytes()
    return Rehearsal(snapshot, report["snapshotIndex"], report["firstNeeded"], report["modules"])


def _place(part: str, path: str, size: int, step: str | None) -> tuple[str, When]:
    """The pack that a file belongs in, and when that pack is fetched."""
    if step == "first cells":
        return "start", "start"
    if step == "feedback":  # a traceback must not depend on the connection
        return "feedback", "soon"
    if step == "snapshot":  # read only by a browser that starts from nothing
        return "without-snapshot", "rare"
    if path.endswith(".py") and step is None:  # read only by `inspect` and the like
        return f"{part}-source", "rare"
    if part != "matplotlib":
        name = f"for-{step}" if step else f"{part}-rest"
        return name, "offline" if step in (None, "tools") else "common"
    if step:
        return "matplotlib", "plot"
    package = path.removeprefix(SITE_PACKAGES).partition("/")[0]
    if package in ("fontTools", "tzdata"):
        return package, "rare"
    if size > _ALONE_FROM_BYTES and path.endswith(".ttf"):
        return f"font-{Path(path).stem}", "rare"
    return f"matplotlib-{'data' if '/mpl-data/' in path else 'rest'}", "rare"
