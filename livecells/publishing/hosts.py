"""Stops the build if the theme's script has lost what the patches in `web/hosts` take hold of."""

import re
from pathlib import Path

from livecells.packing.reporting import BuildError

_HOLDS = {
    "anchors.ts": [r"\"popstate\"", r"\.target\b"],
    "requests.ts": [r"new XMLHttpRequest", r"\"sitemap\.xml\"", r"search(_index)?\.json\""],
}


def check_patches(site: Path) -> None:
    for bundle in site.glob("assets/javascripts/bundle.*.min.js"):
        script = bundle.read_text("utf-8")
        for patch, holds in _HOLDS.items():
            if not all(re.search(hold, script) for hold in holds):
                raise BuildError(
                    f"livecells' patch {patch} doesn't fit this theme's {bundle.name}. "
                    "Install the version of the theme that livecells requires."
                )
