"""Collects the licences of all that a site redistributes, from the packages themselves."""

import csv
import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from importlib.metadata import distribution
from pathlib import Path, PurePosixPath

from livecells.packing import wheels
from livecells.packing.authors_code import Package
from livecells.packing.cache import stage
from livecells.packing.files import Files, digest, read_files
from livecells.packing.places import CHECKOUT, NODE_MODULES, PACKED, is_checkout, packed
from livecells.packing.reporting import PackingError
from livecells.packing.scripts import web_files

LICENCES = "licences.txt"

_INSIDE = tomllib.loads(Path(__file__).with_name("licences.toml").read_text("utf-8"))
_NOTICE = re.compile(r"((\w+_)?licen[cs]e|copying|notice|credits?|ofl)([._-][\w.-]+)?", re.I)
_NOT_TEXT = (".py", ".pyc", ".svg", ".js", ".html")
_STANDARD = "Standard licence texts"
_RULE = "=" * 78

# A name, and the text that goes under it.
Entry = tuple[str, str]


def runtime_licences(python: Path) -> Path:
    """A folder that holds the entries for the Python packed in `python`, and for our scripts."""
    if not is_checkout():
        return packed("licences")
    web, own = web_files(), (CHECKOUT / "LICENSE").read_text("utf-8")

    def make(folder: Path) -> None:
        entries = [("livecells, from Forward Pass", own), *_python(), *_scripts(web)]
        entries.append((_STANDARD, _standard_texts()))
        (folder / "entries.json").write_text(json.dumps(entries))

    return stage(PACKED, "licences", digest(python.name, web.name, own), make)


def write_licences(
    site: Path, python: Path, packages: Sequence[Package], data: Files, theme: str | None
) -> None:
    entries: list[Entry] = json.loads((runtime_licences(python) / "entries.json").read_bytes())
    if theme:
        entries.append(_theme(theme, site))
    entries += [(package.name, _texts(package.files)) for package in packages]
    entries.append(("Data files", _texts(data)))
    assets = read_files(site, (path for path in site.glob("assets/**/*") if _is_notice(path.name)))
    entries.append(("Fonts and other assets", _texts(assets)))
    entries = [(name, text) for name, text in entries if text]
    opening = "This site redistributes the following, each under its own licence.\n\n"
    contents = "".join(f"  {name}\n" for name, _ in entries)
    sections = "".join(f"\n\n{_RULE}\n{name}\n{_RULE}\n\n{text}\n" for name, text in entries)
    # With the byte-order mark, a browser reads it as UTF-8 whatever the host says.
    (site / LICENCES).write_text(opening + contents + sections, "utf-8-sig")


def _python() -> Iterator[Entry]:
    version = json.loads((NODE_MODULES / "pyodide" / "package.json").read_bytes())["version"]
    yield f"Pyodide {version} and CPython {wheels.PINS['python']}", _parts_of("pyodide")
    for path in [*wheels.from_pypi("numpy"), *wheels.from_pypi("plotting"), *wheels.from_pyodide()]:
        name, version, *_ = path.name.split("-")
        yield _entry(name, version, wheels.unzip(path))


def _scripts(web: Path) -> Iterator[Entry]:
    for folder in json.loads((web / "bundled.json").read_bytes()):
        path = CHECKOUT / folder
        about = json.loads((path / "package.json").read_bytes())
        if about["name"] != "pyodide":  # listed with CPython
            yield _entry(about["name"], about["version"], read_files(path, path.iterdir()))


def _standard_texts() -> str:
    """SPDX's text of each licence that `licences.toml` names."""
    words = {word for parts in _INSIDE.values() for _, named, _ in parts for word in named.split()}
    paths = sorted((NODE_MODULES / "spdx-license-list" / "licenses").glob("*.json"))
    texts = {p.stem: json.loads(p.read_bytes())["licenseText"] for p in paths if p.stem in words}
    return "\n\n".join(f"[{name}]\n\n{text.strip()}" for name, text in texts.items())


def _theme(package: str, site: Path) -> Entry:
    theme = distribution(package)
    # `theme.files` would make a path for each of its thousands of icons, on every build.
    listed = (row[0] for row in csv.reader((theme.read_text("RECORD") or "").splitlines()))
    notices = (path for path in listed if _is_notice(path.rpartition("/")[2]))
    files = {path: Path(str(theme.locate_file(path))).read_bytes() for path in notices}
    name, text = _entry(theme.name, theme.version, files)
    if (site / "assets" / "javascripts" / "lunr").is_dir():
        text += "\n" + _list("search-languages")
    return name, text


def _entry(name: str, version: str, files: Files) -> Entry:
    text = "\n\n".join(filter(None, [_texts(files), _parts_of(name)]))
    if not text:
        raise PackingError(f"{name} ships no licence; name it in livecells/packing/licences.toml")
    return f"{name} {version}", text


def _texts(files: Files) -> str:
    names = {data: name for name, data in files.items() if _is_notice(PurePosixPath(name).name)}
    texts = (f"[{name}]\n\n{data.decode(errors='replace').strip()}" for data, name in names.items())
    return "\n\n".join(texts).replace("\r\n", "\n")


def _is_notice(name: str) -> bool:
    return bool(_NOTICE.fullmatch(name)) and not name.endswith(_NOT_TEXT)


def _parts_of(package: str) -> str:
    opening = f"The package holds these. See {_STANDARD!r}, and each address for its notices:"
    return f"{opening}\n\n{_list(package)}" if package in _INSIDE else ""


def _list(key: str) -> str:
    return "\n".join(f"  {name}: {licence}\n    {url}" for name, licence, url in _INSIDE[key])
