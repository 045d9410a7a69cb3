"""The toolbox against SciPy, on each matrix in Test/data. DIOID_DEVICE picks the back end."""

import os
import unittest
from collections.abc import Callable
from ctypes import byref, c_bool, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

import dioid
import numpy
import scipy.io
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal

DATA = Path(__file__).resolve().parents[1] / "data"
TYPES = {"f": "GrB_{}FP64", "i": "GrB_{}INT64", "c": "GxB_{}FC64"}
GPU_CALLS, DECLINES = 1, 2
random = numpy.random.default_rng(1)


@cache
def matrices() -> dict[str, Any]:
    paths = sorted(DATA.glob("*.mtx*"))
    assert len(paths) >= 10
    return {
        path.name: scipy.sparse.csr_array(scipy.io.mmread(path, spmatrix=False)) for path in paths
    }


def on_every_file(check: Callable[[Any], None]) -> Callable[[unittest.TestCase], None]:
    def test(case: unittest.TestCase) -> None:
        calls = dioid.number("DxB_Counter_get", GPU_CALLS)
        for name, matrix in matrices().items():
            with case.subTest(name):
                check(matrix.copy())
        if os.environ.get("DIOID_DEVICE") == "gpu":
            case.assertGreater(dioid.number("DxB_Counter_get", GPU_CALLS), calls)
            case.assertEqual(dioid.number("DxB_Counter_get", DECLINES), 0)

    return test


def named(s: Any, operator: str = "") -> str:
    return TYPES[s.dtype.kind].format(operator)


def ours(s: Any) -> dioid.Object:
    s = s.copy()  # what is borrowed must not be written
    return dioid.import_matrix(
        dioid.CSR, s.shape, offsets=s.indptr, columns=s.indices, values=s.data
    )


def array(vector: dioid.Object, kind: str = "Vector") -> Any:
    return numpy.from_dlpack(dioid.Lent(vector, kind=kind))


def arrays(a: dioid.Object, layout: int, **sizes: int) -> dict[str, Any]:
    return {name: array(x) for name, x in dioid.export_matrix(a, layout, **sizes).items()}


def assert_same(a: dioid.Object, s: Any) -> None:
    """Stored zeros count as entries."""
    got, wanted = arrays(a, dioid.CSR), s.tocsr().sorted_indices()
    assert_array_equal(got["offsets"], wanted.indptr)
    assert_array_equal(got["columns"], wanted.indices)
    assert_allclose(got["values"], wanted.data, rtol=1e-12)


def without_zeros(s: Any) -> Any:
    s = s.tocsr(copy=True)
    s.eliminate_zeros()
    return s


def ordered(s: Any) -> Any:
    return s.real.copy() if s.dtype.kind == "c" else s


def some_places(s: Any) -> tuple[Any, ...]:
    """Entries and other places, in no order and with repeats."""
    coo, picks = s.tocoo(), random.integers(s.nnz, size=300)
    return tuple(
        numpy.concatenate([index[picks], random.integers(size, size=300)])
        for index, size in zip(coo.coords, s.shape, strict=True)
    )


def check_sum(s: Any) -> None:
    s = without_zeros(s)
    terms = [s, s[::-1].sorted_indices(), s[:, ::-1].sorted_indices(), 3 * s]
    held = [ours(term) for term in terms]
    c = dioid.new("GrB_Matrix_new", named(s), *s.shape)
    monoid = "GxB_PLUS_FC64_MONOID" if s.dtype.kind == "c" else named(s, "PLUS_MONOID_")
    dioid.call(
        "DxB_Matrix_sum", c, None, None, monoid, (c_void_p * 4)(*(x.value for x in held)), 4, None
    )
    wanted = terms[0] + terms[1] + terms[2] + terms[3]
    assert_array_equal(arrays(c, dioid.DENSE_BY_ROW)["values"], wanted.toarray().ravel())


def check_argmin_and_argmax(s: Any) -> None:
    s = ordered(s)
    for name in ("min", "max"):
        for axis, descriptor in ((1, None), (0, "GrB_DESC_T0")):
            values = dioid.new("GrB_Vector_new", named(s), s.shape[1 - axis])
            positions = dioid.new("GrB_Vector_new", "GrB_INT64", s.shape[1 - axis])
            dioid.call(f"DxB_Matrix_arg{name}", values, positions, ours(s), 1, descriptor)
            assert_array_equal(array(values), getattr(s, name)(axis=axis).toarray())
            assert_array_equal(array(positions), getattr(s, f"arg{name}")(axis=axis))

            dioid.call(f"DxB_Matrix_arg{name}", None, positions, ours(s), 0, descriptor)
            filled = numpy.flatnonzero(numpy.diff((s if axis else s.tocsc()).indptr))
            wanted = getattr(s, f"arg{name}")(axis=axis, explicit=True)[filled]
            assert_array_equal(arrays(positions, dioid.COO)["values"], wanted)


def check_topk(s: Any) -> None:
    s = ordered(s)
    values = dioid.new("GrB_Matrix_new", named(s), s.shape[0], 3)
    positions = dioid.new("GrB_Matrix_new", "GrB_INT64", s.shape[0], 3)
    dioid.call("DxB_Matrix_topk", values, positions, named(s, "GT_"), ours(s), 3, None)
    rows = s.tocoo().row
    order = numpy.lexsort((-s.data, rows))[numpy.arange(s.nnz) - s.indptr[rows] < 3]
    assert_array_equal(arrays(values, dioid.CSR)["values"], s.data[order])
    assert_array_equal(arrays(positions, dioid.CSR)["values"], s.indices[order])


def check_batches(s: Any) -> None:
    s = without_zeros(s)
    a, (rows, columns) = ours(s), some_places(s)
    places = dioid.borrow(rows), dioid.borrow(columns)
    found = dioid.new("GrB_Vector_new", named(s), len(rows))
    zero = dioid.new("GrB_Scalar_new", named(s))
    dioid.call("GrB_Scalar_setElement_INT64", zero, 0)
    dioid.call("DxB_Matrix_extractElements", found, a, *places, zero)
    assert_array_equal(array(found), s[rows, columns])

    wanted, values = s.tolil(), numpy.arange(1, len(rows) + 1).astype(s.dtype)
    wanted[rows, columns] = values
    dioid.call("DxB_Matrix_setElements", a, *places, dioid.borrow(values))
    assert_same(a, wanted)
    wanted[rows, columns] = 0
    dioid.call("DxB_Matrix_removeElements", a, *places)
    assert_same(a, wanted)


def check_listed_layouts(s: Any) -> None:
    csc, coo = s.tocsc(), s.tocoo()
    a = dioid.import_matrix(
        dioid.CSC, s.shape, offsets=csc.indptr, rows=csc.indices, values=csc.data
    )
    assert_same(a, s)
    assert_array_equal(arrays(ours(s), dioid.CSC)["rows"], csc.indices)
    assert_array_equal(arrays(a, dioid.COO)["rows"], coo.row)

    ids = random.integers(s.nnz, size=2 * s.nnz)
    rows, columns = coo.row[ids], coo.col[ids]
    a = dioid.import_matrix(
        dioid.COO,
        s.shape,
        named(s, "PLUS_"),
        rows=rows,
        columns=columns,
        values=s.data,
        edge_ids=ids,
    )
    assert_same(a, scipy.sparse.coo_array((s.data[ids], (rows, columns)), shape=s.shape))

    for indices in (s.indices, s.indices[::-1].copy(), s.indices // 2):
        t = scipy.sparse.csr_array((s.data, indices, s.indptr), shape=s.shape)
        offsets, listed = dioid.borrow(s.indptr), dioid.borrow(indices)
        given = dioid.Arrays(dioid.CSR, *s.shape, offsets=offsets, columns=listed)
        in_order, unique = c_bool(), c_bool()
        dioid.call("DxB_Arrays_check", byref(in_order), byref(unique), byref(given))
        assert in_order.value == t.has_sorted_indices
        assert unique.value == t.sorted_indices().has_canonical_format


def check_padded_layouts(s: Any) -> None:
    s = without_zeros(s)
    got = arrays(ours(s), dioid.DIA)
    dia = scipy.sparse.dia_array((got["values"].reshape(-1, s.shape[1]), got["offsets"]), s.shape)
    assert_same(ours(s), without_zeros(dia))
    assert_same(dioid.import_matrix(dioid.DIA, s.shape, **got), s)
    for layout in (dioid.ELL, dioid.HYB):
        got = arrays(ours(s), layout)
        slots = numpy.flatnonzero(got["ell_columns"] >= 0)
        places = (slots % s.shape[0], got["ell_columns"][slots])
        t: Any = scipy.sparse.coo_array((got["ell_values"][slots], places), s.shape)
        if layout == dioid.HYB:
            t += scipy.sparse.coo_array((got["values"], (got["rows"], got["columns"])), s.shape)
        assert_same(ours(s), t)
        assert_same(dioid.import_matrix(layout, s.shape, **got), s)

    blocks = numpy.stack([s[k : k + 2, :3].toarray() for k in range(min(s.shape[0] - 1, 50))])
    t = without_zeros(scipy.sparse.block_diag([scipy.sparse.coo_array(x) for x in blocks]))
    sizes = {"block_nrows": 2, "block_ncols": 3}
    a = dioid.import_matrix(dioid.BLOCK_DIAGONAL, t.shape, None, values=blocks.ravel(), **sizes)
    assert_same(a, t)
    assert_array_equal(arrays(a, dioid.BLOCK_DIAGONAL, **sizes)["values"], blocks.ravel())
    t = s[:200]
    for layout, order in ((dioid.DENSE_BY_ROW, "C"), (dioid.DENSE_BY_COLUMN, "F")):
        assert_same(dioid.import_matrix(layout, t.shape, values=t.toarray().ravel(order)), t)


def check_shared_memory(s: Any) -> None:
    a = dioid.import_matrix(dioid.CSR, s.shape, offsets=s.indptr, columns=s.indices, values=s.data)
    got = arrays(a, dioid.CSR)
    assert numpy.shares_memory(got["columns"], s.indices)
    assert numpy.shares_memory(got["values"], s.data) and not got["values"].flags.writeable
    for dense in (s[:50].toarray(), s[:50].toarray().T):
        back = array(dioid.borrow(dense), "Matrix")
        assert numpy.shares_memory(back, dense)
        assert_array_equal(back, dense)


class AgreesWithSciPy(unittest.TestCase):
    test_sum = on_every_file(check_sum)
    test_argmin_and_argmax = on_every_file(check_argmin_and_argmax)
    test_topk = on_every_file(check_topk)
    test_batches = on_every_file(check_batches)
    test_listed_layouts = on_every_file(check_listed_layouts)
    test_padded_layouts = on_every_file(check_padded_layouts)
    test_shared_memory = on_every_file(check_shared_memory)


if __name__ == "__main__":
    unittest.main()
