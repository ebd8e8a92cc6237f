"""Keeps the theme light: one stylesheet and one script of ours, and no file that is never used."""

from pathlib import Path

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files

from livecells.packing.files import hashed_name

SCRIPTS = Path(__file__).parents[1] / "scripts"
OTHER_LANGUAGES = "assets/javascripts/lunr/"


def on_files(files: Files, config: MkDocsConfig) -> None:
    styles = []
    for file in sorted(files, key=lambda file: file.src_uri):
        if file.src_uri.startswith("styles/") and file.is_css():
            styles.append(file.content_string)
            files.remove(file)
        elif file.src_uri.startswith(OTHER_LANGUAGES) or file.src_uri.endswith(
            (".min.js.map", ".min.css.map")
        ):
            files.remove(file)
    scripts = [path.read_text("utf-8") for path in sorted(SCRIPTS.glob("*.js"))]
    config.extra_css.append(_bundle(styles, "css", files, config))
    config.extra_javascript.append(_bundle(scripts, "js", files, config))


def on_env(env: Environment, **_: object) -> None:
    env.filters["patch"] = _patch


def _patch(html: str, old: str, new: str) -> str:
    """`replace`, for the overrides that change Material's markup."""
    if old not in html:
        raise PluginError(f"Material's markup no longer has {old!r}, which an override changes")
    return html.replace(old, new)


def _bundle(parts: list[str], suffix: str, files: Files, config: MkDocsConfig) -> str:
    content = "\n".join(parts)
    uri = hashed_name(f"assets/site.{suffix}", content.encode())
    files.append(File.generated(config, uri, content=content))
    return uri
