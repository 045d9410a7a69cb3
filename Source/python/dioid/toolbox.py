"""The DxB_ toolbox on python-graphblas's objects.

An *array* here is a Vector that has every entry, or an array of NumPy, CuPy or PyTorch, or a list.
"""

from __future__ import annotations

import ctypes
import os
from collections.abc import Sequence
from ctypes import byref, c_bool, c_double, c_int, c_uint64, c_void_p
from functools import reduce
from typing import Any, Literal, get_args

from ._dlpack import borrow
from ._library import call, gb, handle, made, new, wrap

# DxB_Layout and DxB_RandomKind, in their order.
Layout = Literal[
    "coo", "csr", "csc", "ell", "hyb", "dia", "block_diagonal", "dense_by_row", "dense_by_column"
]
RandomKind = Literal["uniform", "rmat", "grid"]
_ARRAYS = ("offsets", "rows", "columns", "values", "edge_ids", "ell_columns", "ell_values")


class _Arrays(ctypes.Structure):
    _fields_ = (
        ("layout", c_int),
        ("nrows", c_uint64),
        ("ncols", c_uint64),
        *((name, c_void_p) for name in _ARRAYS),
        ("ell_width", c_uint64),
        ("block_nrows", c_uint64),
        ("block_ncols", c_uint64),
        ("reserved", c_uint64 * 8),
    )


class _RandomOptions(ctypes.Structure):
    _fields_ = (
        ("kind", c_int),
        ("undirected", c_bool),
        *((name, c_uint64) for name in ("seed", "nrows", "ncols", "edges", "heaviest")),
        ("quadrants", c_double * 4),
        ("grid_width", c_uint64),
        ("grid_gaps", c_double),
        ("reserved", c_uint64 * 8),
    )


def _code(choice: str, choices: Any) -> int:
    if choice not in get_args(choices):
        raise ValueError(f"{choice!r} is none of {', '.join(get_args(choices))}")
    return get_args(choices).index(choice)


def _array(x: Any, copy: bool = True) -> gb.Vector:
    return made(x if type(x).__module__.startswith("graphblas") else borrow(x, copy), gb.Vector)


def _operator(op: Any, dtype: Any, kind: str) -> Any:
    return gb.core.operator.get_typed_op(op, dtype, kind=kind)


def _output(C: Any) -> gb.Matrix:
    if not isinstance(C, gb.Matrix):
        raise TypeError(
            f"only a graphblas.Matrix can be changed in place, not a {type(C).__name__}"
        )
    return C


# ---- Sums and extremes ----


def add_all(terms: Sequence[gb.Matrix], monoid: Any = "plus") -> gb.Matrix:
    """The sum of many matrices in one pass, over the union of their patterns."""
    matrices = [made(term, gb.Matrix) for term in terms]
    if not matrices:
        raise ValueError("there are no terms to add")
    add = _operator(monoid, reduce(gb.dtypes.unify, (A.dtype for A in matrices)), "monoid")
    C = gb.Matrix(add.return_type, *matrices[0].shape)
    handles = (c_void_p * len(matrices))(*map(handle, matrices))
    call("DxB_Matrix_sum", C, None, None, add, handles, len(matrices), None)
    return C


def _best(name: str, A: Any, axis: int, absent_is_zero: bool) -> tuple[gb.Vector, gb.Vector]:
    if axis not in (0, 1):
        raise ValueError(f"axis is {axis!r}; it takes 1 for each row, or 0 for each column")
    A = made(A, gb.Matrix)
    values, positions = (gb.Vector(dtype, A.shape[1 - axis]) for dtype in (A.dtype, "INT64"))
    call(name, values, positions, A, absent_is_zero, None if axis else "GrB_DESC_T0")
    return values, positions


def argmin(
    A: gb.Matrix, axis: int = 1, *, absent_is_zero: bool = False
) -> tuple[gb.Vector, gb.Vector]:
    """The least value of each row, or of each column if axis is 0, and where it lies."""
    return _best("DxB_Matrix_argmin", A, axis, absent_is_zero)


def argmax(
    A: gb.Matrix, axis: int = 1, *, absent_is_zero: bool = False
) -> tuple[gb.Vector, gb.Vector]:
    """The greatest value of each row, or of each column if axis is 0, and where it lies."""
    return _best("DxB_Matrix_argmax", A, axis, absent_is_zero)


def topk(A: gb.Matrix, k: int, *, largest: bool = True) -> tuple[gb.Matrix, gb.Matrix]:
    """The k greatest or least values of each row, in order, and their columns."""
    A = made(A, gb.Matrix)
    values, columns = (gb.Matrix(dtype, A.nrows, k) for dtype in (A.dtype, "INT64"))
    before = _operator(">" if largest else "<", A.dtype, "binary")
    call("DxB_Matrix_topk", values, columns, before, A, k, None)
    return values, columns


# ---- Many entries at once: the places (rows[k], columns[k]) ----


def get_elements(A: gb.Matrix, rows: Any, columns: Any, fill: complex | None = None) -> gb.Vector:
    """The entry at each place. Where there is none the result has `fill`, or no entry either."""
    A, rows = made(A, gb.Matrix), _array(rows)
    values = gb.Vector(A.dtype, rows.size)
    filler = None if fill is None else gb.Scalar.from_value(fill, is_cscalar=False)
    call("DxB_Matrix_extractElements", values, A, rows, _array(columns), filler)
    return values


def set_elements(C: gb.Matrix, rows: Any, columns: Any, values: Any) -> None:
    """The last write to a place wins."""
    call("DxB_Matrix_setElements", _output(C), _array(rows), _array(columns), _array(values))


def remove_elements(C: gb.Matrix, rows: Any, columns: Any) -> None:
    """Places that have no entry are passed over."""
    call("DxB_Matrix_removeElements", _output(C), _array(rows), _array(columns))


# ---- Layouts. Arrays are named as in DxB_Arrays. ----


def _describe(
    layout: Layout, shape: tuple[int, int], arrays: dict[str, Any], copy: bool
) -> tuple[_Arrays, dict[str, gb.Vector]]:
    """The structure, and the vectors that must last as long."""
    if unknown := sorted(set(arrays) - set(_ARRAYS)):
        raise TypeError(f"{unknown[0]!r} is none of the arrays {', '.join(_ARRAYS)}")
    vectors = {name: _array(array, copy) for name, array in arrays.items()}
    handles = {name: handle(vector) for name, vector in vectors.items()}
    return _Arrays(_code(layout, Layout), *shape, **handles), vectors


def import_matrix(
    layout: Layout,
    shape: tuple[int, int],
    *,
    dup_op: Any = None,
    block_shape: tuple[int, int] = (0, 0),
    copy: bool = True,
    **arrays: Any,
) -> gb.Matrix:
    """A matrix from the arrays of a layout. Entries at one place are an error without `dup_op`."""
    described, vectors = _describe(layout, shape, arrays, copy)
    described.block_nrows, described.block_ncols = block_shape
    dtype = vectors["values"].dtype if "values" in vectors else gb.dtypes.BOOL
    dup = None if dup_op is None else _operator(dup_op, dtype, "binary")
    return new(
        gb.Matrix, "DxB_Matrix_import", None, byref(described), getattr(dup, "binaryop", dup)
    )


def check_arrays(layout: Layout, shape: tuple[int, int], **arrays: Any) -> tuple[bool, bool]:
    """Validates arrays, and tells whether their entries are sorted, and whether they are unique."""
    described, _vectors = _describe(layout, shape, arrays, copy=True)
    in_order, unique = c_bool(), c_bool()
    call("DxB_Arrays_check", byref(in_order), byref(unique), byref(described))
    return in_order.value, unique.value


def export_matrix(
    A: gb.Matrix,
    layout: Layout,
    *,
    index_type: Any = "INT64",
    ell_width: int = 0,
    block_shape: tuple[int, int] = (0, 0),
) -> dict[str, gb.Vector]:
    """The arrays of a layout, by name."""
    arrays = _Arrays(_code(layout, Layout), ell_width=ell_width)
    arrays.block_nrows, arrays.block_ncols = block_shape
    call("DxB_Matrix_export", byref(arrays), gb.dtypes.lookup_dtype(index_type), made(A, gb.Matrix))
    handles = {name: c_void_p(getattr(arrays, name)) for name in _ARRAYS}
    return {name: wrap(gb.Vector, pointer) for name, pointer in handles.items() if pointer}


# ---- Random matrices and files ----


def random_matrix(
    kind: RandomKind,
    shape: tuple[int, int],
    edges: int = 0,
    *,
    dtype: Any = "FP64",
    seed: int = 0,
    undirected: bool = False,
    heaviest: int = 0,
    quadrants: tuple[float, float, float, float] = (0, 0, 0, 0),
    grid_width: int = 0,
    grid_gaps: float = 0,
) -> gb.Matrix:
    """The arguments are the fields of DxB_RandomOptions. Equal ones give an equal matrix."""
    options = _RandomOptions(
        _code(kind, RandomKind),
        undirected,
        seed,
        *shape,
        edges,
        heaviest,
        quadrants,
        grid_width,
        grid_gaps,
    )
    return new(gb.Matrix, "DxB_Matrix_random", gb.dtypes.lookup_dtype(dtype), byref(options))


def _path(path: str | os.PathLike[str]) -> bytes:
    if b"\0" in (name := os.fsencode(path)):
        raise ValueError("embedded null byte")
    return name


def read(path: str | os.PathLike[str]) -> gb.Matrix:
    """The matrix in a Matrix Market file, an edge list or a blob."""
    return new(gb.Matrix, "DxB_Matrix_read", None, _path(path), None)


def write(path: str | os.PathLike[str], A: gb.Matrix) -> None:
    """The name's ending chooses the format."""
    call("DxB_Matrix_write", _path(path), made(A, gb.Matrix), None)
