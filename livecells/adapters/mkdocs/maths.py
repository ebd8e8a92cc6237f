"""The MkDocs side: turns the extension on, keeps its cache, and adds the font and stylesheet."""

import json
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from livecells.mathml import font
from livecells.packing.files import digest, hashed_name, write_whole

HERE = Path(font.__file__).parent
FOLDER = "assets/maths"


class MathMLPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    def on_config(self, config: MkDocsConfig) -> None:
        makers = [path.read_text(encoding="utf-8") for path in sorted(HERE.glob("*.py"))]
        makers += [version("latex2mathml"), version("ziamath")]
        root = Path(config.config_file_path).parent
        self.cache = root / ".cache" / "mathml" / digest(*makers)
        self.saved = self.cache / "formulas.json"
        self.formulas = json.loads(self.saved.read_bytes()) if self.saved.exists() else {}
        self.known = len(self.formulas)
        config.markdown_extensions.append("livecells.mathml")
        config.mdx_configs["livecells.mathml"] = {"cache": self.formulas}

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        """Every page is HTML by now, and none has been put in its template."""
        if len(self.formulas) > self.known:
            write_whole(self.saved, json.dumps(self.formulas).encode())
        symbols = font.symbols_in(file.page.content or "" for file in files if file.page)
        woff2, licence = self._font(symbols)
        self.font_name = hashed_name("stix-two-math.woff2", woff2)
        css = (HERE / "mathml.css").read_bytes().replace(b"maths.woff2", self.font_name.encode())
        css_name = hashed_name("maths.css", css)
        for name, content in {self.font_name: woff2, css_name: css, "OFL.txt": licence}.items():
            files.append(File.generated(config, f"{FOLDER}/{name}", content=content))
        config.extra_css.append(f"{FOLDER}/{css_name}")

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        """Ask for the font early, so that formulas are laid out with it from the first paint."""
        if "<math" not in output:
            return output
        url = get_relative_url(f"{FOLDER}/{self.font_name}", page.url)
        preload = f'<link rel="preload" href="{url}" as="font" type="font/woff2" crossorigin>'
        return output.replace("</title>", f"</title>{preload}", 1)

    def _font(self, symbols: str) -> tuple[bytes, bytes]:
        woff2, licence = self.cache / f"{digest(symbols)}.woff2", self.cache / "OFL.txt"
        if not woff2.exists():
            packed, text = font.subset(symbols)
            write_whole(licence, text.encode())
            write_whole(woff2, packed)
        return woff2.read_bytes(), licence.read_bytes()
