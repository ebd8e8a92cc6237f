"""Builds the lesson, and small sites made for one test."""

import subprocess
import sys
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]


def mkdocs_build(project, site, **options):
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", site]
    merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return subprocess.run(command, cwd=project, check=False, **merged, **options)


def write_project(folder, files, plugins=(), theme=None, **livecells):
    """`files` maps paths from the project's folder to text or bytes. Pages go under docs/."""
    config = {
        "site_name": "A test site",
        "site_url": "https://example.org/elsewhere/",
        "theme": theme or {"name": "material", "font": False, "features": ["navigation.instant"]},
        "plugins": ["search", {"livecells": livecells}, *plugins],
        "markdown_extensions": [
            "admonition",
            "tables",
            "pymdownx.snippets",
            "pymdownx.superfences",
            {"pymdownx.tabbed": {"alternate_style": True}},
        ],
    }
    for name, content in {"mkdocs.yml": yaml.safe_dump(config), **files}.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def build_site(folder, files, **livecells):
    """The built site's folder."""
    done = mkdocs_build(write_project(folder, files, **livecells), folder / "site")
    assert done.returncode == 0, done.stdout
    return folder / "site"


def fence(header, body):
    return f"```{header}\n{body}\n```\n\n"
