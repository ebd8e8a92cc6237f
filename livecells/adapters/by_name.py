"""The two Markdown extensions, as `markdown_extensions` loads them when no plugin does."""

import atexit
import json
from functools import cache
from pathlib import Path
from typing import Any

from markdown import Extension, Markdown

from livecells.authoring.extension import LiveCells
from livecells.authoring.page import Pages
from livecells.authoring.source import Source
from livecells.execution.options import read_options
from livecells.execution.project import Project
from livecells.mathml import MathMLExtension


def cells(**options: object) -> Extension:
    def place(md: Markdown) -> tuple[Pages, Source]:
        source = _source(md)
        return _pages(source.project, json.dumps(options)), source

    return LiveCells(place)


def maths() -> Extension:
    return MathMLExtension(_source)


@cache  # an extension is made anew for each page
def _pages(folder: Path, options: str) -> Pages:
    pages = Pages(Project(folder, read_options(json.loads(options))))
    atexit.register(pages.project.runner.close)
    return pages


def _source(md: Markdown) -> Source:
    if "rendering_context" not in md.preprocessors:  # which Zensical adds
        return Source(Path("page"), Path.cwd(), md)
    context: Any = md.preprocessors["rendering_context"]
    folder = Path(context.config["root_dir"]).resolve()
    return Source(folder / context.config["docs_dir"] / context.page.path, folder, md)
