"""Sorts an author's packages and data files into packs, by when a reader needs each."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from importlib.util import resolve_name
from pathlib import Path, PurePosixPath

from livecells.packing.authors_code import Package
from livecells.packing.bytecode import compiled
from livecells.packing.cache import Cache
from livecells.packing.files import Files, hashed_name
from livecells.packing.packs import (
    HOME,
    SITE_PACKAGES,
    Pack,
    When,
    batches,
    make_pack,
    under,
    zipped,
)
from livecells.packing.places import PACKED

LARGE_BYTES = 1_000_000  # a larger file waits for the reader to agree, and comes in such pieces
_KEPT_AHEAD_BYTES = 5_000_000  # more than this of small files are kept offline only once used
_LEVEL = 6

# A pack, and the files that the site hosts for it.
Hosted = tuple[Pack, Files]


def author_packs(
    main: Package | None,
    extras: Sequence[Package],
    data: Files,
    *,
    bytecode: bool,
    cache: Path | None = None,
) -> Iterator[Hosted]:
    """What importing the main package needs arrives with Python. All else comes when opened."""
    store = Cache(cache / "large") if cache else None
    if main:
        yield from _main_code(main, bytecode)
    for package in filter(None, [main, *extras]):
        code = {path: text for path, text in package.files.items() if path.endswith(".py")}
        if package is not main:
            yield _pack(package.name, "offline", under(SITE_PACKAGES, code))
        rest = {path: content for path, content in package.files.items() if path not in code}
        # A package's large files in one folder, such as a model's, make one download.
        yield from _assets(f"{package.name}-rest", SITE_PACKAGES, rest, _folder_of, store)
    yield from _assets("data", HOME, data, str, store)
    if store:
        store.forget_unused()


def _main_code(main: Package, bytecode: bool) -> Iterator[Hosted]:
    """A subpackage that `import main` doesn't reach comes with the pages whose cells name it."""
    source = {path: text for path, text in main.files.items() if path.endswith(".py")}
    code = compiled(source, PACKED, main.name) if bytecode else {}
    if code:
        yield _pack(f"{main.name}-source", "offline", under(SITE_PACKAGES, source))
    reached = _reached(main.name, source)
    parts = _grouped(code or source, lambda p: main.name if _part(p) in reached else _part(p))
    for name, files in parts.items():
        when: When = "start" if name == main.name else "offline"
        pack, hosted = _pack(name, when, under(SITE_PACKAGES, files))
        pack["module"] = name
        yield pack, hosted


def _part(path: str) -> str:
    """The package, or the subpackage directly inside it, that holds a file."""
    folders = [folder for folder in path.split("/")[:-1] if folder != "__pycache__"]
    return ".".join(folders[:2])


def _reached(package: str, source: Files) -> set[str]:
    """The parts that the package's own modules lead to, by imports at the top of a file."""
    parts = _grouped(source, _part)
    reached, waiting = {""}, {package}
    while waiting:
        reached.add(part := waiting.pop())
        for path, text in parts.get(part, {}).items():
            imported = {".".join(name.split(".")[:2]) for name in _imports(path, text)}
            waiting |= imported & parts.keys() - reached
    return reached


def _imports(path: str, text: bytes) -> Iterator[str]:
    for node in ast.parse(text).body if not path.endswith("/__main__.py") else []:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            relative = "." * node.level + (node.module or "")
            module = resolve_name(relative, _folder_of(path).replace("/", "."))
            yield from (f"{module}.{alias.name}" for alias in node.names)


def _assets(
    name: str, root: str, files: Files, download_of: Callable[[str], str], cache: Cache | None
) -> Iterator[Hosted]:
    large = {path: content for path, content in files.items() if len(content) > LARGE_BYTES}
    for title, group in _grouped(large, download_of).items():
        title = PurePosixPath(next(iter(group)) if len(group) == 1 else title).name
        yield _in_pieces(title, under(root, group), cache)
    small = {root + path: content for path, content in files.items() if path not in large}
    when: When = "offline" if sum(map(len, small.values())) <= _KEPT_AHEAD_BYTES else "rare"
    yield from (_pack(name, when, batch) for batch in batches(small))


def _in_pieces(title: str, files: Files, cache: Cache | None) -> Hosted:
    """A download that breaks off loses only the pieces that were on their way."""
    whole = b"".join(files.values())
    pieces, hosted = [], {}
    for start in range(0, len(whole), LARGE_BYTES):
        data = zipped(whole[start : start + LARGE_BYTES], _LEVEL, cache)
        name = hashed_name("large.pack", data)
        pieces.append((name, len(data)))
        hosted[name] = data
    lengths = [(path, len(content)) for path, content in files.items()]
    size = sum(size for _, size in pieces)
    return Pack(name=title, size=size, when="large", files=lengths, pieces=pieces), hosted


def _pack(name: str, when: When, files: Files) -> Hosted:
    pack, data = make_pack(name, when, files, _LEVEL)
    return pack, {pack["name"]: data}


def _grouped(files: Files, key: Callable[[str], str]) -> dict[str, Files]:
    groups: dict[str, Files] = defaultdict(dict)
    for path, content in files.items():
        groups[key(path)][path] = content
    return dict(groups)


def _folder_of(path: str) -> str:
    return path.rpartition("/")[0]
