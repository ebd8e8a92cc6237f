"""Writes the site into a folder, replacing only what an earlier run put there."""

import json
from contextlib import suppress
from pathlib import Path

from forward_pass.cli import CommandError
from forward_pass.cli.lesson import build_lesson
from forward_pass.cli.scratch import scratch_folder
from livecells.packing.files import digest

# Lists each file that was written, with its digest.
MANIFEST = ".forward-pass.json"


def export(folder: Path, url: str | None) -> None:
    target = folder.resolve()
    ours = _written_before(target)
    _refuse_to_lose([name for name in ours if _digest(target / name) not in (None, ours[name])])
    # On the same disk, so that the finished files arrive by renaming.
    nearest = next(path for path in (target, *target.parents) if path.exists())
    with scratch_folder(nearest) as scratch:
        draft = Path(scratch, "site")
        build_lesson(draft, url)
        files = (path for path in sorted(draft.rglob("*")) if path.is_file())
        new = {path.relative_to(draft).as_posix(): _digest(path) for path in files}
        _refuse_to_lose([name for name in new if name not in ours and (target / name).exists()])
        (draft / MANIFEST).write_text(json.dumps(new, indent=0))
        _swap(target, draft, [*ours, MANIFEST], [*new, MANIFEST], Path(scratch, "old"))
    print(f"The site is in {folder}. Copy that folder to any web host.")


def _written_before(folder: Path) -> dict[str, str]:
    if folder.exists() and not folder.is_dir():
        raise CommandError(f"{folder} is a file. Give a new or empty folder.")
    if not (folder / MANIFEST).exists():
        if any(not path.name.startswith(".") for path in folder.glob("*")):  # .git is no obstacle
            raise CommandError(
                f"{folder} holds files that this command did not write, so it was left alone. "
                "Give a new or empty folder."
            )
        return {}
    with suppress(ValueError, TypeError):
        files = dict(json.loads((folder / MANIFEST).read_bytes()))
        if all((folder / name).resolve().is_relative_to(folder) for name in files):
            return files
    raise CommandError(f"{folder / MANIFEST} is damaged. Give a new or empty folder.")


def _digest(path: Path) -> str | None:
    if path.is_dir():
        return "a folder"
    return digest(path.read_bytes()) if path.exists() else None


def _refuse_to_lose(names: list[str]) -> None:
    if names:
        more = f" and {len(names) - 5} more" if len(names) > 5 else ""
        raise CommandError(
            f"nothing was written, since it would replace your own work in {', '.join(names[:5])}"
            f"{more}. Move or delete that, or give another folder."
        )


def _swap(folder: Path, draft: Path, old: list[str], new: list[str], aside: Path) -> None:
    """Move the old files out and the new ones in, or put everything back."""
    moves = [(folder / name, aside / name) for name in old if (folder / name).exists()]
    moves += [(draft / name, folder / name) for name in new]
    done = []
    try:
        for source, destination in moves:
            destination.parent.mkdir(parents=True, exist_ok=True)
            source.replace(destination)
            done.append((source, destination))
    except BaseException:
        for source, destination in reversed(done):
            destination.replace(source)
        raise
    finally:
        parents = {parent for name in old + new for parent in Path(name).parents[:-1]}
        for parent in sorted(parents, reverse=True):
            with suppress(OSError):  # it still holds something
                (folder / parent).rmdir()
