"""Opens damaged copies of files, seeded, in a process whose memory and time are capped."""

import io
import os
import random
import resource
import subprocess
import sys
import warnings
import zipfile
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np

import lesson_code as lc

PIECES = [*(b"\0", b"\xff" * 4, b"\xff\xff\xff\x7f", b"-", b"9" * 12, b"0", b"1e999", b"nan")]
PIECES += [b",", b";", b"\t", b"\n", b'"', b".", b"%", b"(", b" ", b"\n\n", b",,,", b"Total"]


def fuzz(kind, paths, rounds):
    """The set of outcomes. Anything but a sound result or a refusal fails."""
    command = [sys.executable, "-m", __name__, kind, str(rounds), *map(str, paths)]
    options = {"cwd": Path(__file__).parents[3], "env": os.environ | {"OPENBLAS_NUM_THREADS": "1"}}
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stderr[-3000:]
    return set(done.stdout.split())


def damaged(data, chance):
    """Inside a zip, one part is damaged and the checksums mended, so that the parser sees it."""
    if data.startswith(b"PK") and chance.random() < 0.9:
        source, result = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
        names = source.namelist()
        victim = chance.choice([n for n in names if n.endswith((".pkl", "sheet1.xml"))] or names)
        with zipfile.ZipFile(result, "w") as archive:
            for name in names:
                part = source.read(name)
                archive.writestr(name, damaged(part, chance) if name == victim else part)
        return result.getvalue()
    for _ in range(chance.choice([1, 1, 2, 6])):
        at, piece = chance.randrange(len(data) + 1), chance.choice([*PIECES, chance.randbytes(1)])
        piece = chance.choice([piece, piece, chance.randbytes(1), data[at // 2 : at // 2 + 9], b""])
        data = data[:at] + piece + data[at + chance.choice([len(piece)] * 6 + [0, 1, len(data)]) :]
    return data


def outcome(kind, path):
    from lesson_code.files.limits import Refusal

    try:
        with redirect_stdout(io.StringIO()):
            if kind == "network":
                lc.to_numpy_code(lc.load_network(path, lc.relu))
            else:
                table = lc.load_table(path, gaps="fill")
                assert table.X.shape == (len(table.labels), len(table.columns))
                assert np.isfinite(table.X).all() and np.isfinite(table.labels).all()
    except Refusal as refusal:
        assert "more memory" not in str(refusal)
        return "refused"
    return "opened"


def main(kind, rounds, *paths):
    warnings.simplefilter("ignore")
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
    for path in map(Path, paths):
        data, copy = path.read_bytes(), path.with_name("damaged")
        for seed in range(int(rounds)):
            copy.write_bytes(damaged(data, random.Random(seed)))
            try:
                print(outcome(kind, copy))
            except Exception as error:
                raise AssertionError(
                    f"{path.name}, seed {seed}: {copy.read_bytes()!r:.600}"
                ) from error


if __name__ == "__main__":
    main(*sys.argv[1:])
