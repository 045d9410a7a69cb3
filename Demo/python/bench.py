#!/usr/bin/env python3
"""Times the toolbox on R-MAT graphs on the GPU, beside CuPy or plain GraphBLAS.

A time is the median of warm runs, each of which allocates its result and waits for it. Exits with 1
if any answers differ.
"""

import argparse
import gc
import statistics
import sys
import time
import traceback
from collections.abc import Callable
from functools import reduce
from typing import Any

import cupy
import dioid
import graphblas as gb
from dioid import toolbox

TERMS = 8
WARM_UP_SECONDS = 2  # in which special kernels are compiled


def timed(
    run: Callable[[Any], Any], prepare: Callable[[], Any] = lambda: None
) -> tuple[float, Any]:
    times: list[float] = []
    warm_at = time.perf_counter() + WARM_UP_SECONDS
    while len(times) < 4 or time.perf_counter() < warm_at:
        result, operand = None, prepare()
        gc.collect()  # python-graphblas's objects are cycles, which only this frees
        cupy.cuda.Device().synchronize()
        start = time.perf_counter()
        result = run(operand)
        cupy.cuda.Device().synchronize()
        times.append(1e3 * (time.perf_counter() - start))
    return statistics.median(times[-3:]), result


def report(job: str, ours: float, peer: str, theirs: float, equal: bool) -> bool:
    answers = "equal" if equal else "DIFFER"
    print(
        f"{job:<12}{ours:9.2f}  {peer:<12}{theirs:9.2f}{theirs / ours:8.1f}  {answers}", flush=True
    )
    return equal


def rmat(n: int, seed: int) -> gb.Matrix:
    return toolbox.random_matrix(
        "rmat", (n, n), 16 * n, dtype="FP32", seed=seed, undirected=True, heaviest=255
    )


def row_argmax(n: int) -> bool:
    a = rmat(n, 1)
    peer = dioid.to_cupy(a)
    ours, positions = timed(lambda _: toolbox.argmax(a, absent_is_zero=True)[1].wait())
    theirs, wanted = timed(lambda _: peer.argmax(axis=1))
    equal = cupy.array_equal(dioid.to_cupy(positions), wanted.ravel())
    return report("row argmax", ours, "CuPy", theirs, equal)


def batched_set(n: int) -> bool:
    """Writes n / 4 places in no order, of which half have an entry already."""
    a = rmat(n, 1)
    peer = dioid.to_cupy(a)
    cupy.random.seed(1)
    slots = cupy.random.randint(0, peer.nnz, n // 8)
    stored = (cupy.searchsorted(peer.indptr, slots, side="right") - 1) * n + peer.indices[slots]
    anywhere = (cupy.random.rand(n // 8) * n * n).astype("int64")
    places = cupy.random.permutation(cupy.unique(cupy.concatenate([stored, anywhere])))
    rows, columns = (places // n).astype("int32"), (places % n).astype("int32")
    values = (places % 251 + 1).astype("float32")
    batch = [dioid.from_array(array) for array in (rows, columns, values)]

    def set_ours(c: gb.Matrix) -> gb.Matrix:
        toolbox.set_elements(c, *batch)
        return c.wait()

    def set_theirs(c: Any) -> Any:
        c[rows, columns] = values
        return c

    ours, c = timed(set_ours, a.dup)
    theirs, wanted = timed(set_theirs, peer.copy)
    equal = c.isequal(dioid.from_array(wanted))
    return report("batched set", ours, "CuPy", theirs, equal)


def sum_of_many(n: int) -> bool:
    terms = [rmat(n, seed + 1) for seed in range(TERMS)]

    def in_turn(_: None) -> gb.Matrix:
        return reduce(lambda c, term: c.ewise_add(term).new(), terms).wait()

    ours, c = timed(lambda _: toolbox.add_all(terms).wait())
    theirs, wanted = timed(in_turn)
    equal = c.isequal(wanted)
    return report(f"sum of {TERMS}", ours, f"{TERMS - 1} eWiseAdd", theirs, equal)


def main() -> None:
    jobs = {"argmax": row_argmax, "set": batched_set, "sum": sum_of_many}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=int, default=22, help="default: %(default)s")
    parser.add_argument("--jobs", nargs="+", choices=list(jobs), default=list(jobs))
    options = parser.parse_args()

    dioid.configure(device="gpu")
    print("job          Dioid ms  peer               ms   ratio  answers", flush=True)
    passed = True
    for name in options.jobs:
        try:
            passed &= jobs[name](1 << options.scale)
        except (gb.exceptions.GraphblasException, RuntimeError, MemoryError, ValueError):
            traceback.print_exc()
            passed = False
    sys.exit(not passed)


if __name__ == "__main__":
    main()
