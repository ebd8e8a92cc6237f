"""Where the engine's own files are, in a checkout or once installed."""

from pathlib import Path

from livecells.packing.reporting import PackingError

ENGINE = Path(__file__).parent.parent
CHECKOUT = ENGINE.parent
NODE_MODULES = CHECKOUT / "node_modules"
# A wheel of this project carries PACKED, so that it can build a site without Node.
PACKED = ENGINE / "packed"
SCRATCH = CHECKOUT / ".cache" / "livecells"


def is_checkout() -> bool:
    return (CHECKOUT / "package-lock.json").exists() and (ENGINE / "web").is_dir()


def kernel_sources() -> list[Path]:
    """The part of the engine that runs cells, in the build and in the browser alike."""
    return [*ENGINE.glob("*.py"), *ENGINE.glob("controls/*.py"), *ENGINE.glob("kernel/**/*.py")]


def packed(name: str) -> Path:
    """A stage as the wheel carries it."""
    folder = next(PACKED.glob(f"{name}.*"), None)
    if folder is None:
        raise PackingError(f"this installation lacks its packed runtime ({PACKED}); reinstall it")
    return folder
