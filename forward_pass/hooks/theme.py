"""Keeps the theme light: one stylesheet and one script of ours, and no file that is never used."""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from livecells.packing.files import hashed_name

SCRIPTS = Path(__file__).parents[1] / "scripts"
BUNDLE = "assets/javascripts/bundle."
PALETTE = "assets/stylesheets/palette."
# Material changes each of these twice as it starts, and every time the whole page is styled again.
SCHEME_TAG = '{name:"color-scheme"}'  # our palette.html does this tag's job
SWITCHING_RULE = re.compile(r"\[data-md-color-switching\][^}]*}")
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
        elif file.src_uri.startswith(BUNDLE):
            material = file.content_string.replace(SCHEME_TAG, "{}")
            file.content_string = _script("lazy-search.js").replace(
                "// MATERIAL'S SCRIPT", material
            )
        elif file.src_uri.startswith(PALETTE):
            file.content_string = SWITCHING_RULE.sub("", file.content_string)
    scripts = [_script("keyboard.js"), _script("glossary.js")]
    config.extra_css.append(_bundle(styles, "css", files, config))
    config.extra_javascript.append(_bundle(scripts, "js", files, config))


def _script(name: str) -> str:
    return (SCRIPTS / name).read_text(encoding="utf-8")


def _bundle(parts: list[str], suffix: str, files: Files, config: MkDocsConfig) -> str:
    content = "\n".join(parts)
    uri = hashed_name(f"assets/site.{suffix}", content.encode())
    files.append(File.generated(config, uri, content=content))
    return uri
