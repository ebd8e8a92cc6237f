"""The two Markdown extensions, as `markdown_extensions` loads them when no plugin does."""

import atexit
import json
import sys
from collections.abc import Callable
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
from livecells.packing.reporting import BuildError

_ZENSICAL = "rendering_context"  # the preprocessor by which it says what it is converting


def cells(**options: object) -> Extension:
    def place(md: Markdown) -> tuple[Pages, Source]:
        source = _source(md)
        return _pages(source.project, json.dumps(options)), source

    return _Brief(LiveCells(place))


def maths() -> Extension:
    return _Brief(MathMLExtension(_source))


class _Brief(Extension):
    """Zensical prints any error with two tracebacks, which would bury one that names its line."""

    def __init__(self, inner: Extension) -> None:
        self._inner = inner

    def extendMarkdown(self, md: Markdown) -> None:
        def convert(source: str, plain: Callable[[str], str] = md.convert) -> str:
            try:
                return plain(source)
            except BuildError:
                if _ZENSICAL in md.preprocessors:
                    sys.tracebacklimit = 0
                raise

        self._inner.extendMarkdown(md)
        vars(md)["convert"] = convert


@cache  # an extension is made anew for each page
def _pages(folder: Path, options: str) -> Pages:
    pages = Pages(Project(folder, read_options(json.loads(options))))
    atexit.register(pages.project.runner.close)
    return pages


def _source(md: Markdown) -> Source:
    if _ZENSICAL not in md.preprocessors:
        return Source(Path("page"), Path.cwd(), md)
    context: Any = md.preprocessors[_ZENSICAL]
    folder = Path(context.config["root_dir"]).resolve()
    return Source(folder / context.config["docs_dir"] / context.page.path, folder, md)
