"""One build of one site: its bundled code, its runtime, and the runner for its pages."""

from pathlib import Path

from mkdocs.exceptions import PluginError

from livecells.adapters.mkdocs.config import LiveCellsConfig
from livecells.authoring.source import name_in
from livecells.execution.imports import browser_modules, missing_module, unavailable_import
from livecells.execution.runner import Runner
from livecells.packing.authors_code import Package, find_data, find_package
from livecells.packing.authors_packs import author_packs
from livecells.packing.distribution import distribution
from livecells.publishing.runtime import HostedRuntime


class Project:
    def __init__(self, folder: Path, options: LiveCellsConfig, *, serving: bool) -> None:
        self.folder = folder
        self.python = distribution()
        modules = browser_modules(self.python.description)
        if options.package in modules:
            raise PluginError(
                f"the browser's Python has its own `{options.package}`; rename the package"
            )
        self.main = find_package(options.package, folder) if options.package else None
        wanted = dict.fromkeys(options.extra_packages).keys() - modules - {options.package}
        extras = [find_package(name, folder) for name in sorted(wanted)]
        self.packages = [self.main, *extras] if self.main else extras
        self.data = find_data(options.data_files, folder)
        cache = folder / ".cache" / "livecells" / "outputs"
        self.runner = Runner(self.packages, self.data, modules, cache, options.timeout)
        try:
            for extra in extras:
                self._check_extra(extra)
            if self.main:
                self._check_main(self.main)
        except PluginError:
            self.runner.close()
            raise
        # While serving, an edit should show at once rather than wait to be compiled.
        packs = author_packs(self.main, extras, self.data, bytecode=not serving)
        names = [package.name for package in self.packages]
        preload = names[:1] if self.main else []
        self.runtime = HostedRuntime(self.python, packs, names, preload)

    def _check_extra(self, package: Package) -> None:
        """Another's package may have optional parts, so only importing it has to work."""
        self._run("import", [package.entry], f"`{package.name}` can't be imported")

    def _check_main(self, package: Package) -> None:
        files = [f for f in package.files if f.endswith(".py") and not f.endswith("/__main__.py")]
        for file in files:
            if found := unavailable_import(package.files[file], self.runner.modules):
                raise self._error(file, found[1], found[0])
        self._run("import", files, f"`{package.name}` can't be imported")
        self._run("doctests", files, "a doctest failed")

    def _run(self, kind: str, files: list[str], summary: str) -> None:
        reply = self.runner.run(kind, files)
        if "failure" in reply:
            reason = missing_module(reply["missing"]) if "missing" in reply else reply["failure"]
            raise self._error(
                reply.get("file", files[0]), reply.get("line"), f"{summary}: {reason}"
            )

    def _error(self, file: str, line: int | None, message: str) -> PluginError:
        owner = next(package for package in self.packages if file in package.files)
        place = name_in(self.folder, owner.path.parent / file)
        return PluginError(f"{place}:{line}: {message}" if line else f"{place}: {message}")
