"""Turns a built site into a live one, whichever generator built it."""

import json
import shutil
from pathlib import Path

from livecells.authoring.page import Pages
from livecells.execution.project import Project
from livecells.packing.authors_packs import author_packs
from livecells.packing.licences import write_licences
from livecells.packing.reporting import BuildError
from livecells.publishing import page_html
from livecells.publishing.built import SLOT, BuiltSite, built_pages
from livecells.publishing.hosts import check_patches
from livecells.publishing.moves import MoveError, publish_moves, read_moves
from livecells.publishing.notebook import Notebooks
from livecells.publishing.offline import write_service_worker
from livecells.publishing.previews import publish_previews
from livecells.publishing.runtime import FOLDER, HostedRuntime

# A script that follows a stylesheet would wait for it.
_TOP_OF_HEAD = r"<head\b[^>]*>(\s*<meta charset[^>]*>)?|<meta charset[^>]*>"


def stale_pages(pages: Pages, site: Path) -> list[Path]:
    """Those that an earlier build wrote, and that would now come out differently."""
    return [page.path for page in built_pages(site) if page.key and not pages.recall(page.key)]


def finish(pages: Pages, site: BuiltSite) -> None:
    project = pages.project
    check_patches(site.folder)
    runtime = _runtime(project, site)
    live = {page: pages.recall(page.key or "") for page in built_pages(site.folder)}
    notebooks = Notebooks(project, site, live)
    try:
        moves = read_moves(project.options.moved)
        for built, page in live.items():
            previews = {}
            if page and not site.serving:
                previews = publish_previews(page, project.runner, runtime)
            additions = {_TOP_OF_HEAD: page_html.head(page, built, site, runtime, moves, previews)}
            if page and page.has_cells:
                additions["<template data-lc-top[^>]*></template>"] = notebooks.offer(built, page)
            if page and (page.has_cells or page.tasks):
                additions[SLOT.pattern] = page_html.footer(page, built, site, runtime, previews)
            built.add("livecells", additions)
        publish_moves(site.folder, moves)
    except MoveError as error:
        raise BuildError(str(error)) from None
    shutil.rmtree(site.folder / FOLDER, ignore_errors=True)  # an earlier build's
    runtime.write(site.folder)
    tasks = {site.address(built): page.tasks if page else [] for built, page in live.items()}
    (site.folder / page_html.PAGE_LIST).write_text(json.dumps(tasks))
    write_licences(site.folder, project.python.folder, project.packages, project.data, site.theme)
    if not site.serving:
        write_service_worker(site.folder, runtime)
    project.runner.close()
    project.cache.forget_unused()


def _runtime(project: Project, site: BuiltSite) -> HostedRuntime:
    # While serving, an edit should show at once rather than wait to be compiled.
    packs = author_packs(
        project.main,
        project.extras,
        project.data,
        bytecode=not site.serving,
        cache=project.folder / ".cache" / "livecells",
    )
    names = [package.name for package in project.packages]
    return HostedRuntime(project.python, packs, names, names[:1] if project.main else [])
