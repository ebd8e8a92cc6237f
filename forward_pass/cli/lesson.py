"""Builds the lesson from a copy, so that nothing is written where it is installed."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from forward_pass import PACKAGES
from forward_pass.cli import CommandError
from forward_pass.cli.scratch import scratch_folder
from livecells.packing.cache import stage
from livecells.packing.files import digest

# What mkdocs.yml and the pages read besides our packages. A wheel keeps these in INSTALLED.
SOURCES = ("mkdocs.yml", "docs")
INSTALLED = "forward_pass/lesson"

BY_PRODUCTS = ("__pycache__", ".cache", ".ipynb_checkpoints", "packed", "site")


def build_lesson(site: Path, url: str | None = None) -> None:
    """Fill the folder `site`. Cells' outputs are kept for the next build."""
    print("Building the lesson. The first time, this runs every cell.", flush=True)
    edition = _edition()
    with scratch_folder(Path(tempfile.gettempdir())) as project:
        cache = project / ".cache"
        for source in _sources():
            if source.is_dir():
                ignore = shutil.ignore_patterns(*BY_PRODUCTS)
                shutil.copytree(source, project / source.name, ignore=ignore)
            else:
                shutil.copyfile(source, project / source.name)
        if (kept := _home() / f"outputs.{edition}").exists():
            shutil.copytree(kept, cache)
        _run_mkdocs(project, site, url)
        stage(_home(), "outputs", edition, lambda folder: _fill(folder, cache))


def built_lesson() -> Path:
    """A built site in the user's cache, made again only when the installation has changed."""
    return stage(_home(), "site", _edition(), build_lesson)


def _run_mkdocs(project: Path, site: Path, url: str | None) -> None:
    # -P keeps the project's copies of our packages off the import path.
    command = [sys.executable, "-P", "-m", "mkdocs", "build", "--site-dir", str(site)]
    environment = os.environ | {"NO_MKDOCS_2_WARNING": "1", "SITE_URL": url or ""}
    if subprocess.run(command, cwd=project, env=environment, check=False).returncode:
        raise CommandError("the lesson could not be built; the reason is above")


def _sources() -> list[Path]:
    root = PACKAGES / INSTALLED if (PACKAGES / INSTALLED).exists() else PACKAGES
    return [*(root / name for name in SOURCES), PACKAGES / "forward_pass", PACKAGES / "lesson_code"]


def _edition() -> str:
    """Changes whenever a file of the lesson or of the engine does."""
    paths = [
        path for top in (*_sources(), PACKAGES / "livecells") for path in (top, *top.rglob("*"))
    ]
    files = (p for p in paths if {*p.relative_to(PACKAGES).parts}.isdisjoint(BY_PRODUCTS))
    return digest(*(f"{p} {p.stat().st_mtime_ns}" for p in sorted(files) if p.is_file()))


def _home() -> Path:
    """Each installation has its own part of the user's cache."""
    from platformdirs import user_cache_path  # not there when the wheel's build imports this

    return user_cache_path("forward-pass", appauthor=False) / digest(str(PACKAGES))


def _fill(folder: Path, source: Path) -> None:
    shutil.copytree(source, folder, dirs_exist_ok=True)
