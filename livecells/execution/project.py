"""An author's bundled code and data, checked, and the runner for their pages."""

from collections.abc import Callable
from pathlib import Path

from livecells.execution.imports import browser_modules, missing_module, unavailable_import
from livecells.execution.jobs import Job, check_modules, import_modules
from livecells.execution.messages import JobFailed
from livecells.execution.options import Options
from livecells.execution.runner import Runner
from livecells.packing.authors_code import find_package
from livecells.packing.authors_data import find_data
from livecells.packing.cache import project_cache
from livecells.packing.distribution import distribution
from livecells.packing.files import name_in
from livecells.packing.reporting import BuildError


class Project:
    def __init__(self, folder: Path, options: Options) -> None:
        self.folder = folder
        self.options = options
        self.python = distribution()
        modules = browser_modules(self.python.description)
        if options.package and options.package in modules:
            raise BuildError(
                f"the browser's Python has its own `{options.package}`; rename the package"
            )
        self.main = find_package(options.package, folder) if options.package else None
        wanted = set(options.extra_packages) - modules - {options.package}
        self.extras = [find_package(name, folder) for name in sorted(wanted)]
        self.packages = [self.main, *self.extras] if self.main else self.extras
        self.data = find_data(options.data_files, folder)
        self.cache = project_cache(folder)
        self.runner = Runner(self.packages, self.data, modules, self.cache, options.timeout)
        # Another's package may have optional parts, so only importing it has to work.
        for extra in self.extras:
            self._run(import_modules, [extra.entry], f"`{extra.name}` can't be imported")
        if main := self.main:
            files = [f for f in main.files if f.endswith(".py") and not f.endswith("/__main__.py")]
            for file in files:
                if found := unavailable_import(main.files[file], self.runner.modules):
                    raise self._error(file, found[1], found[0])
            self._run(import_modules, files, f"`{main.name}` can't be imported")
            self._run(check_modules, files, "a doctest failed")

    def _run(self, job: Callable[[list[str], Job], None], files: list[str], summary: str) -> None:
        try:
            self.runner.call(job, files)
        except JobFailed as failed:
            reason = missing_module(failed.missing) if failed.missing else failed.reason
            raise self._error(
                failed.file or files[0], failed.line, f"{summary}: {reason}"
            ) from None

    def _error(self, file: str, line: int | None, message: str) -> BuildError:
        self.runner.close()
        owner = next(package for package in self.packages if file in package.files)
        place = name_in(self.folder, owner.root / file)
        return BuildError(f"{place}:{line}: {message}" if line else f"{place}: {message}")
