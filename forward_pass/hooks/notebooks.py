"""Makes a page from each notebook in docs/notebooks. The notebook itself stays, as the download."""

import base64
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import get_plugin_logger
from mkdocs.structure.files import File, Files

from forward_pass import PACKAGES
from livecells.packing.cache import Cache, project_cache
from livecells.packing.files import digest, hashed_name
from livecells.publishing.notebook import NO_ADDRESS
from livecells.publishing.notebook_wheels import set_up_cell

log = get_plugin_logger("notebooks")

SET_UP = "# set-up"  # in the download, a cell of just this installs the lesson's code

# A change to any of these can change what a notebook shows.
FOLDERS = [PACKAGES / "lesson_code", PACKAGES / "forward_pass" / "notebooks"]
LIBRARIES = ["numpy", "matplotlib", "mkdocs-jupyter"]


def on_files(files: Files, config: MkDocsConfig) -> None:
    notebooks = [file for file in files if re.fullmatch(r"notebooks/.*\.ipynb", file.src_uri)]
    cache = project_cache(Path(config.config_file_path).parent)
    code = digest(code_behind_notebooks())
    root = config.site_url or NO_ADDRESS
    with ThreadPoolExecutor() as pool:
        pages = list(pool.map(lambda notebook: _page(notebook, cache, code), notebooks))
    for notebook, page in zip(notebooks, pages, strict=True):
        page = _with_download_link(_extract_figures(page, notebook, files, config), notebook, root)
        notebook.content_string = notebook.content_string.replace(
            json.dumps(SET_UP), json.dumps(set_up_cell(root))
        )
        files.append(File.generated(config, f"notebooks/{notebook.name}.md", content=page))


def code_behind_notebooks() -> bytes:
    paths = sorted(path for folder in FOLDERS for path in folder.rglob("*"))
    contents = [path.read_bytes() for path in paths if path.is_file() and path.suffix != ".pyc"]
    return b"".join(contents) + " ".join(map(version, LIBRARIES)).encode()


def _page(notebook: File, cache: Cache, code: str) -> str:
    key = digest(code, notebook.content_bytes)
    return (cache.get(key) or cache.put(key, _run(notebook))).decode()


def _run(notebook: File) -> bytes:
    log.info(f"Running {notebook.src_uri}")
    command = [sys.executable, "-m", "forward_pass.notebooks.execute", str(notebook.abs_src_path)]
    run = subprocess.run(command, capture_output=True, check=False)
    if run.returncode:
        raise PluginError(f"{notebook.src_uri} failed:\n{run.stderr.decode(errors='replace')}")
    if b'class="notebook-figure" alt=""' in run.stdout:
        raise PluginError(
            f'{notebook.src_uri} has a figure with no "alt" text in the metadata of its cell'
        )
    return run.stdout


def _extract_figures(page: str, notebook: File, files: Files, config: MkDocsConfig) -> str:
    def extract(match: re.Match[str]) -> str:
        png = base64.b64decode(match[1])
        name = hashed_name("figure.png", png)
        files.append(File.generated(config, f"notebooks/{notebook.name}/{name}", content=png))
        url = name if config.use_directory_urls else f"{notebook.name}/{name}"
        return f'src="{url}"'

    return re.sub(r'src="data:image/png;base64,([^"]*)"', extract, page)


def _with_download_link(page: str, notebook: File, root: str) -> str:
    title, _, rest = page.partition("\n")
    name = f"{notebook.name}.ipynb"
    link = f'[Download this notebook]({name}){{ download="{name}" data-built-for="{root}" }}'
    return f"{title}\n\n{link}\n" + rest.replace(f"````python\n{SET_UP}\n````", "")
