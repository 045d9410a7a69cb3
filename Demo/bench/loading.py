#!/usr/bin/env python3
"""Times the loading of a Matrix Market file by Dioid and by scipy.io.mmread(...).tocsr().

The file has random positions in random order and values of 16 or 17 digits. Each reader runs in a
process of its own, at a tenth of the size and at the full size. Time is the reader's own, without
the process's start; memory is the process's peak. Needs SciPy 1.12 or later.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ENTRIES_PER_ROW = 16

# The file is made in a child too: a child's peak memory starts from its parent's.
WRITER = """
import sys, numpy, scipy.io, scipy.sparse
path, count, n = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
random = numpy.random.default_rng(1)
positions = random.integers(n, size=(2, count), dtype=numpy.int32)
matrix = scipy.sparse.coo_matrix((random.random(count), positions), shape=(n, n))
scipy.io.mmwrite(path, matrix, symmetry="general")
"""

SCIPY_READER = """
import json, sys, time, scipy.io, scipy.sparse
start = time.perf_counter()
matrix = scipy.io.mmread(sys.argv[1]).tocsr()
seconds = time.perf_counter() - start
print(json.dumps({"load_seconds": seconds, "entries": matrix.nnz, "sum": matrix.data.sum()}))
"""


@dataclass(frozen=True, order=True)
class Load:
    seconds: float
    megabytes: float
    entries: int
    total: float


def measure(command: list[str]) -> Load:
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        assert child.stdout is not None
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    figures = json.loads(output)
    megabytes = usage.ru_maxrss * 1024 / 1e6
    return Load(figures["load_seconds"], megabytes, figures["entries"], figures["sum"])


def compare(dioid: str, path: Path, count: int, repeats: int) -> None:
    rows = max(1, count // ENTRIES_PER_ROW)
    subprocess.run([sys.executable, "-c", WRITER, path, str(count), str(rows)], check=True)
    commands = {
        "Dioid": [dioid, "info", str(path), "--json", "--device", "cpu"],
        "SciPy": [sys.executable, "-c", SCIPY_READER, str(path)],
    }
    best = {name: min(measure(line) for _ in range(repeats)) for name, line in commands.items()}
    ours, theirs = best.values()
    if ours.entries != theirs.entries or not math.isclose(ours.total, theirs.total):
        sys.exit(f"the matrices differ: {best}")
    for name, load in best.items():
        print(
            f"{count:>12,} {path.stat().st_size / 1e6:8.0f}  {name:<6} {load.seconds:8.3f}"
            f" {load.megabytes:8.0f} {theirs.seconds / load.seconds:12.2f}",
            flush=True,
        )


def main() -> None:
    built = Path(__file__).resolve().parents[2] / "build" / "bin" / "dioid"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=50_000_000, help="default: %(default)s")
    parser.add_argument("--repeats", type=int, default=2, help="the best counts; default: 2")
    parser.add_argument("--dioid", default=str(built), help="the command; default: the built one")
    parser.add_argument("--folder", help="for the file, of 35 bytes an entry; default: TMPDIR")
    options = parser.parse_args()

    print("     entries  file MB  reader  seconds  peak MB  times SciPy", flush=True)
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        for count in (options.entries // 10, options.entries):
            compare(options.dioid, Path(folder) / "random.mtx", count, options.repeats)


if __name__ == "__main__":
    main()
