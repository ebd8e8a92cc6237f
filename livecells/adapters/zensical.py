"""`livecells finish`, which does after `zensical build` what the MkDocs plugins do."""

import argparse
import logging
import subprocess
import sys
from pathlib import Path

from livecells.authoring.page import Pages
from livecells.execution.options import read_options
from livecells.execution.project import Project
from livecells.packing.cache import project_cache
from livecells.packing.reporting import BuildError, log
from livecells.publishing.built import BuiltSite, built_pages
from livecells.publishing.finish import finish, stale_pages
from livecells.publishing.maths import add_maths

_CONFIG_FILES = ("zensical.toml", "mkdocs.yml", "mkdocs.yaml")


def main(arguments: list[str] | None = None) -> None:
    about = "After `zensical build`, check the site's cells and add what runs them."
    parser = argparse.ArgumentParser(prog="livecells", description=about)
    parser.add_argument("command", choices=["finish"])
    found = next((name for name in _CONFIG_FILES if Path(name).exists()), "mkdocs.yml")
    parser.add_argument("-f", "--config-file", type=Path, default=found, help="as for Zensical")
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    try:
        _finish(parser.parse_args(arguments).config_file.resolve())
    except (BuildError, OSError) as error:
        sys.exit(f"livecells: {error}")


def _finish(config_file: Path) -> None:
    try:
        from click import ClickException
        from zensical.config import parse_config

        config = parse_config(str(config_file))
    except ModuleNotFoundError:
        raise BuildError("Zensical is not installed. With MkDocs, the plugin does this.") from None
    except ClickException as error:
        raise BuildError(error.message) from None
    folder, extensions = config_file.parent, config["markdown_extensions"]
    site = folder / config["site_dir"]
    if "livecells" not in extensions:
        raise BuildError(
            f"in {config_file.name}, list `livecells` with its options under "
            "`markdown_extensions`. Zensical ignores the plugin, and the plugin's options."
        )
    if not any(page.key for page in built_pages(site)):
        raise BuildError(f"{site} has no pages: run `zensical build` first")
    options = read_options(config["mdx_configs"]["livecells"])
    pages = Pages(Project(folder, options))
    if stale_pages(pages, site):
        log.info("Zensical's cache has outputs that are out of date. Building again without it.")
        command = [sys.executable, "-m", "zensical", "build", "--clean", "-f", str(config_file)]
        if subprocess.run(command, check=False).returncode:
            raise BuildError("the site could not be built; the reason is above")
        pages.project.runner.close()
        pages = Pages(Project(folder, options))
    if "livecells-mathml" in extensions:
        add_maths(site, project_cache(folder))
    docs, name, url = Path(config["docs_dir"]), config["site_name"], config["site_url"]
    finish(pages, BuiltSite(site, docs, name, url, config["use_directory_urls"], "zensical-ui"))
    log.info("The site in %s is ready.", site)
