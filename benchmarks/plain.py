"""The lesson's pages as a plain Material site: the same text and code, with nothing live."""

import re

from tests.support.sites import ROOT, write_project

_LIVE_FENCE = re.compile(r"^(\s*`{3,})(?:python (?:live|demo|exercise|values)|question).*", re.M)
_CONFIG = """
site_name: Plain
site_url: https://example.org/
theme: {name: material, font: false, features: [navigation.instant, navigation.footer]}
markdown_extensions: [admonition, attr_list, def_list, md_in_html, tables, pymdownx.arithmatex,
  pymdownx.details, pymdownx.superfences, {toc: {permalink: true}}]
validation: {links: {not_found: ignore, unrecognized_links: ignore}}
"""


def lesson_sources():
    docs = ROOT / "docs"
    return {
        f"docs/{p.relative_to(docs).as_posix()}": p.read_text("utf-8") for p in docs.rglob("*.md")
    }


def write_plain_project(folder):
    pages = {name: _LIVE_FENCE.sub(r"\1python", text) for name, text in lesson_sources().items()}
    return write_project(folder, {**pages, "mkdocs.yml": _CONFIG})
