#!/usr/bin/env python3
"""Times the toolbox on R-MAT graphs on the GPU, beside CuPy or plain GraphBLAS.

A time is the median of warm runs, each of which allocates its result and waits for it. Exits with 1
if any answers differ.
"""

import argparse
import statistics
import sys
import time
import traceback
from collections.abc import Callable
from ctypes import byref, c_void_p
from typing import Any

import cupy  # type: ignore[import-not-found]
import cupyx.scipy.sparse  # type: ignore[import-not-found]
import dioid

TERMS = 8


def timed(
    run: Callable[[Any], Any], prepare: Callable[[], Any] = lambda: None
) -> tuple[float, Any]:
    times = []
    for _ in range(4):
        result, operand = None, prepare()
        cupy.cuda.Device().synchronize()
        start = time.perf_counter()
        result = run(operand)
        cupy.cuda.Device().synchronize()
        times.append(1e3 * (time.perf_counter() - start))
    return statistics.median(times[1:]), result


def report(job: str, ours: float, peer: str, theirs: float, equal: bool) -> bool:
    answers = "equal" if equal else "DIFFER"
    print(
        f"{job:<12}{ours:9.2f}  {peer:<12}{theirs:9.2f}{theirs / ours:8.1f}  {answers}", flush=True
    )
    return equal


def rmat(n: int, seed: int) -> dioid.Object:
    options = dioid.RandomOptions(dioid.RMAT, True, seed, n, n, edges=16 * n, heaviest=255)
    return dioid.new("DxB_Matrix_random", "GrB_FP32", byref(options))


def copied(vector: dioid.Object, dtype: str) -> Any:
    array = cupy.empty(dioid.number("GrB_Vector_size", vector), dtype)
    dioid.call("DxB_Vector_export", c_void_p(array.data.ptr), array.size, dioid.GPU, vector)
    return array


def csr_arrays(matrix: dioid.Object) -> tuple[Any, ...]:
    arrays = dioid.export_matrix(matrix, dioid.CSR)
    types = {"values": "float32", "columns": "int32", "offsets": "int32"}
    return tuple(copied(arrays[name], dtype) for name, dtype in types.items())


def same(first: tuple[Any, ...], second: tuple[Any, ...]) -> bool:
    return all(cupy.array_equal(x, y) for x, y in zip(first, second, strict=True))


def row_argmax(n: int) -> bool:
    a = rmat(n, 1)
    peer = cupyx.scipy.sparse.csr_matrix(csr_arrays(a), shape=(n, n))

    def argmax(positions: dioid.Object) -> dioid.Object:
        dioid.call("DxB_Matrix_argmax", None, positions, a, 1, None)
        return positions

    ours, positions = timed(argmax, lambda: dioid.new("GrB_Vector_new", "GrB_INT64", n))
    theirs, wanted = timed(lambda _: peer.argmax(axis=1))
    equal = same((copied(positions, "int64"),), (wanted.ravel(),))
    return report("row argmax", ours, "CuPy", theirs, equal)


def batched_set(n: int) -> bool:
    """Writes n / 4 places in no order, of which half have an entry already."""
    a = rmat(n, 1)
    peer = cupyx.scipy.sparse.csr_matrix(csr_arrays(a), shape=(n, n))
    cupy.random.seed(1)
    slots = cupy.random.randint(0, peer.nnz, n // 8)
    stored = (cupy.searchsorted(peer.indptr, slots, side="right") - 1) * n + peer.indices[slots]
    anywhere = (cupy.random.rand(n // 8) * n * n).astype("int64")
    places = cupy.random.permutation(cupy.unique(cupy.concatenate([stored, anywhere])))
    rows, columns = (places // n).astype("int32"), (places % n).astype("int32")
    values = (places % 251 + 1).astype("float32")
    batch = [dioid.borrow(array) for array in (rows, columns, values)]

    def set_ours(c: dioid.Object) -> dioid.Object:
        dioid.call("DxB_Matrix_setElements", c, *batch)
        return c

    def set_theirs(c: Any) -> Any:
        c[rows, columns] = values
        return c

    ours, c = timed(set_ours, lambda: dioid.new("GrB_Matrix_dup", a))
    theirs, wanted = timed(set_theirs, peer.copy)
    wanted.sort_indices()
    equal = same(csr_arrays(c), (wanted.data, wanted.indices, wanted.indptr))
    return report("batched set", ours, "CuPy", theirs, equal)


def sum_of_many(n: int) -> bool:
    terms = [rmat(n, seed + 1) for seed in range(TERMS)]

    def empty() -> dioid.Object:
        return dioid.new("GrB_Matrix_new", "GrB_FP32", n, n)

    def at_once(c: dioid.Object) -> dioid.Object:
        handles = (c_void_p * TERMS)(*(term.value for term in terms))
        dioid.call("DxB_Matrix_sum", c, None, None, "GrB_PLUS_MONOID_FP32", handles, TERMS, None)
        return c

    def in_turn(c: dioid.Object) -> dioid.Object:
        for k in range(1, TERMS):
            operands = (c if k > 1 else terms[0], terms[k])
            dioid.call(
                "GrB_Matrix_eWiseAdd_BinaryOp", c, None, None, "GrB_PLUS_FP32", *operands, None
            )
        return c

    ours, c = timed(at_once, empty)
    theirs, wanted = timed(in_turn, empty)
    equal = same(csr_arrays(c), csr_arrays(wanted))
    return report(f"sum of {TERMS}", ours, f"{TERMS - 1} eWiseAdd", theirs, equal)


def main() -> None:
    jobs = {"argmax": row_argmax, "set": batched_set, "sum": sum_of_many}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=int, default=22, help="default: %(default)s")
    parser.add_argument("--jobs", nargs="+", choices=list(jobs), default=list(jobs))
    options = parser.parse_args()

    dioid.call("DxB_Option_set", 0, 2)  # DxB_DEVICE_GPU
    print("job          Dioid ms  peer               ms   ratio  answers", flush=True)
    passed = True
    for name in options.jobs:
        try:
            passed &= jobs[name](1 << options.scale)
        except (RuntimeError, MemoryError, ValueError, TypeError, BufferError):
            traceback.print_exc()
            passed = False
    sys.exit(not passed)


if __name__ == "__main__":
    main()
