"""Replaces each line `::: module` in reference.md with that module's documentation."""

import re

from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page

from forward_pass import PACKAGES
from forward_pass.api import Source


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    if page.file.src_uri != "reference.md":
        return markdown
    source = Source(PACKAGES)
    try:
        return re.sub(r"(?m)^::: ([\w.]+)$", lambda line: source.describe(line[1]), markdown)
    except (LookupError, OSError, SyntaxError) as error:
        raise PluginError(f"reference.md can't be made: {error}") from error
