"""`make bench`. Name parts to run only those: make bench BENCH_ARGS="startup demos"."""

import argparse
import importlib
from pathlib import Path

from benchmarks.rig import Settings
from tests.support.sites import ROOT

PARTS = [
    *("startup", "first_tap", "demos", "page", "long_page", "in_use", "memory"),
    *("language_model", "build", "lesson_code_speed", "own_files"),
]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}")
parser.add_argument("--rounds", type=int, default=5, help="how many times each is measured")
parser.add_argument("--site", type=Path, default=ROOT / "site", help="the built lesson")
arguments = parser.parse_args()
if unknown := set(arguments.parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")

for part in arguments.parts or PARTS:
    module = importlib.import_module(f"benchmarks.{part}")
    print(f"\n== {module.__doc__.splitlines()[0]}\n", flush=True)
    module.main(Settings(arguments.site, arguments.rounds))
