"""One build of one site: its bundled code, its runtime, and the runner for its pages."""

from pathlib import Path

from mkdocs.exceptions import PluginError

from livecells.build.config import LiveCellsConfig
from livecells.build.imports import unavailable_import
from livecells.build.runner import Runner
from livecells.build.source import name_in
from livecells.runtime.authors_code import Package, author_packs, find_data, find_package
from livecells.runtime.distribution import distribution
from livecells.runtime.hosting import HostedRuntime


class Project:
    def __init__(self, folder: Path, options: LiveCellsConfig, *, serving: bool) -> None:
        self.folder = folder
        self.main = find_package(options.package, folder) if options.package else None
        extras = [find_package(name, folder) for name in options.extra_packages]
        self.packages = [self.main, *extras] if self.main else extras
        self.data = find_data(options.data_files, folder)
        cache = folder / ".cache" / "livecells" / "outputs"
        python = distribution()
        modules = python.description["modules"]
        self.runner = Runner(self.packages, self.data, modules, cache, options.timeout)
        try:
            self._check_packages()
        except PluginError:
            self.runner.close()
            raise
        # While serving, an edit should show at once rather than wait to be compiled.
        packs = author_packs(self.main, extras, self.data, bytecode=not serving)
        names = [package.name for package in self.packages]
        self.runtime = HostedRuntime(python, packs, names, preload=names[:1] if self.main else [])

    def _check_packages(self) -> None:
        for package in self.packages:
            self._check_imports(package)
        if self.main and "failure" in (reply := self.runner.run("package", self.main.name)):
            place = name_in(self.folder, Path(reply.get("file") or self.main.path))
            line = f":{reply['line']}" if "line" in reply else ""
            raise PluginError(f"{place}{line}: the package's doctests failed: {reply['failure']}")

    def _check_imports(self, package: Package) -> None:
        # Another's package may have optional parts; only what `import` runs has to work.
        entries = (f"{package.name}.py", f"{package.name}/__init__.py")
        for path, code in package.files.items():
            if path not in entries and not (package is self.main and path.endswith(".py")):
                continue
            if found := unavailable_import(code, self.runner.modules, on_import_only=True):
                name, line = found
                raise PluginError(
                    f"{name_in(self.folder, package.path.parent / path)}:{line}: "
                    f"`{package.name}` imports `{name}`, which a reader's browser won't have. "
                    "If it is pure Python, add it to `extra_packages`."
                )
