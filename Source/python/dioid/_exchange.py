"""Matrices and vectors to and from CuPy, PyTorch and SciPy. What is on the GPU stays there.

With copy=False both sides read the same memory where they can. Dioid copies it before it writes,
but the other library does not, so its array must then be left as it is.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import toolbox
from ._dlpack import borrow, lend
from ._library import gb, made


def _layout_of(sparse: Any) -> tuple[toolbox.Layout, dict[str, Any]]:
    """The arrays of a sparse matrix, by the names that import_matrix takes."""
    layout: toolbox.Layout
    if not hasattr(sparse, "layout"):  # SciPy's or CuPy's
        if sparse.format in ("csr", "csc") and sparse.ndim == 2:
            layout, indices = sparse.format, "columns" if sparse.format == "csr" else "rows"
            return layout, {
                "offsets": sparse.indptr,
                indices: sparse.indices,
                "values": sparse.data,
            }
        coo = sparse.tocoo()
        return "coo", {"rows": coo.row, "columns": coo.col, "values": coo.data}
    if str(sparse.layout) == "torch.sparse_csr":
        layout, arrays = "csr", {"offsets": sparse.crow_indices(), "columns": sparse.col_indices()}
    elif str(sparse.layout) == "torch.sparse_csc":
        layout, arrays = "csc", {"offsets": sparse.ccol_indices(), "rows": sparse.row_indices()}
    else:
        sparse = sparse.to_sparse_coo().coalesce()
        columns = sparse.indices()[-1]
        rows = sparse.indices()[0] if sparse.ndim == 2 else columns * 0
        layout, arrays = "coo", {"rows": rows, "columns": columns}
    return layout, {**arrays, "values": sparse.values()}


def from_array(array: Any, *, copy: bool = True) -> gb.Vector | gb.Matrix:
    """A Vector or Matrix from a dense or sparse array of CuPy, PyTorch, SciPy or NumPy.

    Every stored value becomes an entry, zeros too. Values at the same place are added.
    """
    if not hasattr(array, "tocoo") and "sparse" not in str(getattr(array, "layout", "")):
        return borrow(array, copy)
    if array.ndim > 2:
        raise ValueError(f"a vector has 1 dimension and a matrix 2, but this has {array.ndim}")
    layout, arrays = _layout_of(array)
    shape = (array.shape[0] if array.ndim == 2 else 1, array.shape[-1])
    A = toolbox.import_matrix(layout, shape, dup_op="plus", copy=copy, **arrays)
    return A if array.ndim == 2 else A[0, :].new()


def _filled(x: Any, fill: complex) -> Any:
    """A value that the type cannot hold, such as infinity among integers, widens the type."""
    import numpy

    dtype = numpy.result_type(x.dtype.np_type, fill)
    if dtype.kind in "iu" and not numpy.iinfo(dtype).min <= fill.real <= numpy.iinfo(dtype).max:
        dtype = numpy.promote_types(dtype, numpy.min_scalar_type(fill))
    result = x.dup(dtype)
    result(~x.S) << dtype.type(fill)
    return result


def _give(x: Any, fill: Any, take: Callable[[Any], Any], make_csr: Callable[..., Any]) -> Any:
    x = made(x, gb.Matrix, gb.Vector)
    if x.ndim == 2 and fill is None:
        index_type = "INT32" if max(*x.shape, x.nvals) < 2**31 else "INT64"
        arrays = toolbox.export_matrix(x, "csr", index_type=index_type)
        return make_csr(*(take(arrays[name]) for name in ("offsets", "columns", "values")), x.shape)

    absent = (x.size if x.ndim == 1 else x.nrows * x.ncols) - x.nvals
    if absent and fill is None:
        raise ValueError(f"{absent} of the vector's places have no entry: give a `fill` for them")
    return take(_filled(x, fill) if absent else x)


def to_scipy(x: gb.Matrix | gb.Vector, *, fill: complex | None = None, copy: bool = True) -> Any:
    """A Matrix as a scipy.sparse.csr_array, and a Vector as a NumPy array.

    With `fill`, the result is dense and has that value where there is no entry.
    """
    import numpy

    def make_csr(offsets: Any, columns: Any, values: Any, shape: tuple[int, int]) -> Any:
        import scipy.sparse

        return scipy.sparse.csr_array((values, columns, offsets), shape=shape)

    return _give(x, fill, lambda v: lend(v, numpy.from_dlpack, False, copy), make_csr)


def to_cupy(x: gb.Matrix | gb.Vector, *, fill: complex | None = None, copy: bool = True) -> Any:
    """A Matrix as a cupyx.scipy.sparse.csr_matrix, and a Vector as a CuPy array.

    With `fill`, the result is dense and has that value where there is no entry.
    """
    import cupy
    import cupyx.scipy.sparse

    def make_csr(offsets: Any, columns: Any, values: Any, shape: tuple[int, int]) -> Any:
        if offsets.itemsize > 4:  # CuPy would cut the indices short
            raise ValueError(
                "CuPy's sparse matrices have fewer than 2**31 rows, columns and entries"
            )
        return cupyx.scipy.sparse.csr_matrix((values, columns, offsets), shape=shape)

    return _give(x, fill, lambda v: lend(v, cupy.from_dlpack, True, copy), make_csr)


def to_torch(
    x: gb.Matrix | gb.Vector,
    *,
    gpu: bool | None = None,
    fill: complex | None = None,
    copy: bool = True,
) -> Any:
    """A Matrix as a sparse CSR tensor, and a Vector as a dense one, on the GPU if there is one.

    With `fill`, the result is dense and has that value where there is no entry.
    """
    import torch

    on_gpu = torch.cuda.is_available() if gpu is None else gpu

    def make_csr(offsets: Any, columns: Any, values: Any, shape: tuple[int, int]) -> Any:
        return torch.sparse_csr_tensor(offsets, columns, values, shape, check_invariants=False)

    return _give(x, fill, lambda v: lend(v, torch.from_dlpack, on_gpu, copy), make_csr)
