#!/usr/bin/env python3
"""Times the loading of two files by Dioid and by a peer, and measures the peak memory of each.

matrix: Matrix Market, with random positions in random order and values of 16 or 17 digits, beside
        scipy.io.mmread(...).tocsr(). Needs SciPy 1.12 or later.
names:  a CSV of random edges between names, beside pandas.read_csv and pandas.factorize. Dioid also
        builds the matrix, and pandas does not. Without PyArrow, pandas is far slower.

Each reader runs in a process of its own, at a tenth of the size and at the full size. Time is the
reader's own, without the process's start; CPU time and memory are the whole process's.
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


@dataclass(frozen=True)
class Contest:
    file: str
    entries: int
    peer: str
    writer: str  # run in a child too: a child's peak memory starts from its parent's
    reader: str
    figures: tuple[str, ...]  # that both readers must give


CONTESTS = {
    "matrix": Contest(
        "random.mtx",
        50_000_000,
        "SciPy",
        """
import sys, numpy, scipy.io, scipy.sparse
path, count = sys.argv[1], int(sys.argv[2])
n = count // 16 + 1
random = numpy.random.default_rng(1)
positions = random.integers(n, size=(2, count), dtype=numpy.int32)
matrix = scipy.sparse.coo_matrix((random.random(count), positions), shape=(n, n))
scipy.io.mmwrite(path, matrix, symmetry="general")
""",
        """
import json, sys, time, scipy.io, scipy.sparse
start = time.perf_counter()
matrix = scipy.io.mmread(sys.argv[1]).tocsr()
seconds = time.perf_counter() - start
print(json.dumps({"load_seconds": seconds, "entries": matrix.nnz, "sum": matrix.data.sum()}))
""",
        ("entries", "sum"),
    ),
    "names": Contest(
        "names.csv",
        10_000_000,
        "pandas",
        """
import sys, numpy
path, count = sys.argv[1], int(sys.argv[2])
random = numpy.random.default_rng(1)
names = [f"user_{x:x}" for x in random.integers(2**40, size=count // 10 + 1).tolist()]
ends = random.integers(len(names), size=(2, count)).tolist()
with open(path, "w") as file:
    file.write("source,target\\n")
    file.writelines(f"{names[i]},{names[j]}\\n" for i, j in zip(*ends))
""",
        """
import json, sys, time, pandas
start = time.perf_counter()
edges = pandas.read_csv(sys.argv[1])
codes, names = pandas.factorize(pandas.concat([edges.source, edges.target]))
seconds = time.perf_counter() - start
loops = len(set(codes[: len(edges)][codes[: len(edges)] == codes[len(edges) :]].tolist()))
figures = {"vertices": len(names), "sum": len(edges), "diagonal_entries": loops}
print(json.dumps({"load_seconds": seconds, **figures}))
""",
        ("vertices", "sum", "diagonal_entries"),
    ),
}


@dataclass(frozen=True, order=True)
class Load:
    seconds: float
    cpu_seconds: float
    megabytes: float
    figures: tuple[float, ...]


def measure(command: list[str], keys: tuple[str, ...]) -> Load:
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        assert child.stdout is not None
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    told = json.loads(output)
    return Load(
        told["load_seconds"],
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss * 1024 / 1e6,
        tuple(told[key] for key in keys),
    )


def compare(dioid: str, contest: Contest, path: Path, count: int, repeats: int) -> None:
    subprocess.run([sys.executable, "-c", contest.writer, path, str(count)], check=True)
    commands = {
        "Dioid": [dioid, "info", str(path), "--json", "--device", "cpu"],
        contest.peer: [sys.executable, "-c", contest.reader, str(path)],
    }
    best = {
        name: min(measure(line, contest.figures) for _ in range(repeats))
        for name, line in commands.items()
    }
    ours, theirs = best.values()
    if not all(map(math.isclose, ours.figures, theirs.figures)):
        sys.exit(f"the graphs differ: {best}")
    for name, load in best.items():
        print(
            f"{count:>12,} {path.stat().st_size / 1e6:8.0f}  {name:<6} {load.seconds:8.3f}"
            f" {load.cpu_seconds:8.2f} {load.megabytes:8.0f} {theirs.seconds / load.seconds:9.2f}",
            flush=True,
        )


def main() -> None:
    built = Path(__file__).resolve().parents[2] / "build" / "bin" / "dioid"
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("contest", nargs="?", choices=CONTESTS, default="matrix")
    parser.add_argument("--entries", type=int, help="default: 50 million, or 10 million for names")
    parser.add_argument("--repeats", type=int, default=2, help="the best counts; default: 2")
    parser.add_argument("--dioid", default=str(built), help="the command; default: the built one")
    parser.add_argument("--folder", help="for the file, of 35 bytes an entry; default: TMPDIR")
    options = parser.parse_args()
    contest = CONTESTS[options.contest]
    entries = options.entries or contest.entries

    print("     entries  file MB  reader  seconds    CPU s  peak MB  speed-up", flush=True)
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        for count in (entries // 10, entries):
            compare(options.dioid, contest, Path(folder) / contest.file, count, options.repeats)


if __name__ == "__main__":
    main()
