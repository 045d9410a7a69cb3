"""The toolbox against SciPy, on each matrix in Test/data."""

from pathlib import Path
from typing import Any

import graphblas as gb
import numpy
import pytest
import scipy.io
import scipy.sparse
from dioid import from_array, to_scipy, toolbox
from numpy.testing import assert_allclose, assert_array_equal

PATHS = sorted((Path(__file__).resolve().parents[1] / "data").glob("*.mtx*"))
assert len(PATHS) >= 10
random = numpy.random.default_rng(1)


@pytest.fixture(params=PATHS, ids=lambda path: path.name)
def s(request: pytest.FixtureRequest, device: str) -> Any:
    return scipy.sparse.csr_array(scipy.io.mmread(request.param, spmatrix=False))


def arrays(A: gb.Matrix, layout: toolbox.Layout, **sizes: Any) -> dict[str, Any]:
    exported = toolbox.export_matrix(A, layout, index_type="INT32", **sizes)
    return {name: to_scipy(vector, copy=False) for name, vector in exported.items()}


def assert_same(A: gb.Matrix, s: Any) -> None:
    """Stored zeros count as entries."""
    got, wanted = arrays(A, "csr"), s.tocsr().sorted_indices()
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


def test_sum(s: Any) -> None:
    s = without_zeros(s)
    terms = [s, s[::-1].sorted_indices(), s[:, ::-1].sorted_indices(), 3 * s]
    C = toolbox.add_all([from_array(term) for term in terms])
    wanted = terms[0] + terms[1] + terms[2] + terms[3]
    assert_array_equal(arrays(C, "dense_by_row")["values"], wanted.toarray().ravel())


def test_argmin_and_argmax(s: Any) -> None:
    s = ordered(s)
    for name in ("min", "max"):
        ours, theirs = getattr(toolbox, f"arg{name}"), getattr(s, f"arg{name}")
        for axis in (1, 0):
            values, positions = ours(from_array(s), axis, absent_is_zero=True)
            assert_array_equal(to_scipy(values), getattr(s, name)(axis=axis).toarray())
            assert_array_equal(to_scipy(positions), theirs(axis=axis))

            filled, positions = ours(from_array(s), axis)[1].to_coo()
            assert_array_equal(
                filled, numpy.flatnonzero(numpy.diff((s if axis else s.tocsc()).indptr))
            )
            assert_array_equal(positions, theirs(axis=axis, explicit=True)[filled])


def test_topk(s: Any) -> None:
    s = ordered(s)
    values, positions = toolbox.topk(from_array(s), 3)
    rows = s.tocoo().row
    order = numpy.lexsort((-s.data, rows))[numpy.arange(s.nnz) - s.indptr[rows] < 3]
    assert_array_equal(arrays(values, "csr")["values"], s.data[order])
    assert_array_equal(arrays(positions, "csr")["values"], s.indices[order])


def test_batches(s: Any) -> None:
    s = without_zeros(s)
    A, (rows, columns) = from_array(s), some_places(s)
    assert_array_equal(to_scipy(toolbox.get_elements(A, rows, columns, fill=0)), s[rows, columns])

    wanted, values = s.tolil(), numpy.arange(1, len(rows) + 1).astype(s.dtype)
    wanted[rows, columns] = values
    toolbox.set_elements(A, rows, columns, values)
    assert_same(A, wanted)
    wanted[rows, columns] = 0
    toolbox.remove_elements(A, from_array(rows), list(columns))
    assert_same(A, wanted)


def test_listed_layouts(s: Any) -> None:
    csc, coo = s.tocsc(), s.tocoo()
    A = toolbox.import_matrix("csc", s.shape, offsets=csc.indptr, rows=csc.indices, values=csc.data)
    assert_same(A, s)
    assert_array_equal(arrays(from_array(s), "csc")["rows"], csc.indices)
    assert_array_equal(arrays(A, "coo")["rows"], coo.row)

    ids = random.integers(s.nnz, size=2 * s.nnz)
    rows, columns = coo.row[ids], coo.col[ids]
    A = toolbox.import_matrix(
        "coo", s.shape, dup_op="plus", rows=rows, columns=columns, values=s.data, edge_ids=ids
    )
    assert_same(A, scipy.sparse.coo_array((s.data[ids], (rows, columns)), shape=s.shape))

    for indices in (s.indices, s.indices[::-1].copy(), s.indices // 2):
        t = scipy.sparse.csr_array((s.data, indices, s.indptr), shape=s.shape)
        facts = toolbox.check_arrays("csr", s.shape, offsets=s.indptr, columns=indices)
        assert facts == (t.has_sorted_indices, t.sorted_indices().has_canonical_format)


def test_padded_layouts(s: Any) -> None:
    s = without_zeros(s)
    A = from_array(s)
    got = arrays(A, "dia")
    dia = scipy.sparse.dia_array((got["values"].reshape(-1, s.shape[1]), got["offsets"]), s.shape)
    assert_same(A, without_zeros(dia))
    assert_same(toolbox.import_matrix("dia", s.shape, **got), s)
    layout: toolbox.Layout
    for layout in ("ell", "hyb"):
        got = arrays(A, layout)
        slots = numpy.flatnonzero(got["ell_columns"] >= 0)
        places = (slots % s.shape[0], got["ell_columns"][slots])
        t: Any = scipy.sparse.coo_array((got["ell_values"][slots], places), s.shape)
        if layout == "hyb":
            t += scipy.sparse.coo_array((got["values"], (got["rows"], got["columns"])), s.shape)
        assert_same(A, t)
        assert_same(toolbox.import_matrix(layout, s.shape, **got), s)

    blocks = numpy.stack([s[k : k + 2, :3].toarray() for k in range(min(s.shape[0] - 1, 50))])
    t = without_zeros(scipy.sparse.block_diag([scipy.sparse.coo_array(x) for x in blocks]))
    A = toolbox.import_matrix("block_diagonal", t.shape, block_shape=(2, 3), values=blocks.ravel())
    assert_same(A, t)
    assert_array_equal(arrays(A, "block_diagonal", block_shape=(2, 3))["values"], blocks.ravel())
    t = s[:200]
    assert_same(toolbox.import_matrix("dense_by_row", t.shape, values=t.toarray().ravel("C")), t)
    assert_same(toolbox.import_matrix("dense_by_column", t.shape, values=t.toarray().ravel("F")), t)


def test_shared_memory(s: Any) -> None:
    got = arrays(from_array(s, copy=False), "csr")
    assert numpy.shares_memory(got["columns"], s.indices)
    assert numpy.shares_memory(got["values"], s.data) and not got["values"].flags.writeable
    for dense in (s[:50].toarray(), s[:50].toarray().T):
        back = to_scipy(from_array(dense, copy=False), fill=0, copy=False)
        assert numpy.shares_memory(back, dense)
        assert_array_equal(back, dense)


def test_files_and_random_matrices(tmp_path: Path) -> None:
    A = toolbox.random_matrix("grid", (12, 12), grid_width=4, undirected=True, dtype="FP32")
    assert A.nvals == 2 * (3 * 3 + 2 * 4) and A.isequal(A.T)
    toolbox.write(tmp_path / "grid.mtx", A)
    assert toolbox.read(tmp_path / "grid.mtx").isequal(A, check_dtype=True)


def test_errors_are_python_graphblas_own_with_dioids_words() -> None:
    with pytest.raises(gb.exceptions.InvalidValue, match=r"missing\.mtx"):
        toolbox.read("missing.mtx")
    with pytest.raises(gb.exceptions.DimensionMismatch):
        toolbox.add_all([gb.Matrix(int, 2, 2), gb.Matrix(int, 2, 3)])
    with pytest.raises(TypeError, match="'indices' is none of the arrays"):
        toolbox.import_matrix("csr", (1, 1), indices=[0])
    with pytest.raises(TypeError, match="in place"):
        toolbox.remove_elements(gb.Matrix(int, 2, 2).T, [0], [0])
