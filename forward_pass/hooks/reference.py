"""Fills in the lines of a page that start with `:::`, from the code itself.

`::: source softmax Layer.__call__` shows those parts of `lesson_code`, folded.
`::: module name name` documents those names, and `::: module` the rest of its public ones.
"""

import re
import textwrap
from functools import cache

from griffe import GriffeError
from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page

from forward_pass import PACKAGES
from forward_pass.api import Api

LINE = re.compile(r"(?m)^( *)::: ([\w.]+)((?: [\w.]+)*) *$")


@cache
def _api() -> Api:
    return Api(PACKAGES)


def on_pre_build(**_: object) -> None:
    _api.cache_clear()


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    placed = {
        (module, name) for _, module, names in LINE.findall(markdown) for name in names.split()
    }

    def fill(line: re.Match[str]) -> str:
        indent, module, names = line[1], line[2], line[3].split()
        try:
            if module == "source":
                return textwrap.indent(_folded_source(names), indent)
            names = names or [name for name in _api().names(module) if (module, name) not in placed]
            return "\n\n".join(_api().entry(module, name) for name in names)
        except (LookupError, ImportError, GriffeError) as error:
            raise PluginError(f"{page.file.src_uri}: `{line[0]}` can't find {error}") from None

    return LINE.sub(fill, markdown)


def _folded_source(names: list[str]) -> str:
    code = "\n\n\n".join(_api().source(f"lesson_code.{name}") for name in names)
    shown = dict.fromkeys(f"`{name.removesuffix('.__call__')}`" for name in names)
    listing = textwrap.indent(f"````python\n{code}\n````", "    ")
    return f'??? source "The library\'s own code for {", ".join(shown)}"\n\n{listing}'
