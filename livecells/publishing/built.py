"""A site as its generator has written it. What we add to a page replaces what we added before."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

# A minifier may have dropped the quotes.
SLOT = re.compile(r"<template data-lc-page=\"?(\w+)\"?></template>")
_GENERATED = re.compile(r"<meta [^>]*content=\"?(mkdocs|zensical)-")  # even if it has no Markdown


class BuiltPage:
    def __init__(self, site: Path, path: Path) -> None:
        self.path = path
        self.name = path.relative_to(site).as_posix()
        self.root = "../" * self.name.count("/") or "./"  # leads to the site's folder
        self.html = path.read_bytes().decode(errors="surrogateescape")
        self.key = slot[1] if (slot := SLOT.search(self.html)) else None

    def add(self, author: str, additions: dict[str, str]) -> None:
        """Put each piece of HTML after the first match of its pattern."""
        opening, closing = f"<!--{author}-->", f"<!--/{author}-->"
        html = re.sub(f"(?s){opening}.*?{closing}", "", self.html)
        for pattern, addition in additions.items():
            if addition and (place := re.search(pattern, html)):
                html = html[: place.end()] + opening + addition + closing + html[place.end() :]
        self.path.write_bytes(html.encode(errors="surrogateescape"))


def built_pages(site: Path) -> Iterator[BuiltPage]:
    for path in sorted(site.rglob("*.html")):
        page = BuiltPage(site, path)
        if page.key or (_GENERATED.search(page.html) and page.name != "404.html"):
            yield page


@dataclass
class BuiltSite:
    folder: Path
    docs: Path  # from the project's folder
    name: str
    url: str | None
    directory_urls: bool
    theme: str | None = None  # the package that its styles and scripts come from
    serving: bool = False

    def address(self, page: BuiltPage) -> str:
        """From the site's root. Readers' work is saved under it."""
        return quote(
            re.sub(r"(^|/)index\.html$", r"\1", page.name) if self.directory_urls else page.name
        )
