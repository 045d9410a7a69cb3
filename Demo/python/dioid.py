"""Just enough of Dioid, through ctypes, for the scripts in this folder and for Test/scipy.

The library is $DIOID_LIBRARY, or else the one in build/lib. Arrays cross by DLPack, with no copy.
"""

import ctypes
import os
from ctypes import byref, c_char_p, c_int, c_uint64, c_void_p, py_object
from pathlib import Path
from typing import Any

BUILT = Path(__file__).resolve().parents[2] / "build" / "lib" / "libdioid.so"
library = ctypes.CDLL(os.environ.get("DIOID_LIBRARY", str(BUILT)))

HOST, GPU = range(2)
COO, CSR, CSC, ELL, HYB, DIA, BLOCK_DIAGONAL, DENSE_BY_ROW, DENSE_BY_COLUMN = range(9)
UNIFORM, RMAT, GRID = range(3)
ARRAY_NAMES = ("offsets", "rows", "columns", "values", "edge_ids", "ell_columns", "ell_values")


class Object(c_void_p):
    """A matrix, vector or scalar, which is freed with this handle."""

    def __del__(self, free: Any = library.GrB_Matrix_free, address: Any = byref) -> None:
        free(address(self))


class Arrays(ctypes.Structure):
    _fields_ = (
        ("layout", c_int),
        ("nrows", c_uint64),
        ("ncols", c_uint64),
        *((name, c_void_p) for name in ARRAY_NAMES),
        ("ell_width", c_uint64),
        ("block_nrows", c_uint64),
        ("block_ncols", c_uint64),
        ("reserved", c_uint64 * 8),
    )


class RandomOptions(ctypes.Structure):
    _fields_ = (
        ("kind", c_int),
        ("undirected", ctypes.c_bool),
        *((name, c_uint64) for name in ("seed", "nrows", "ncols", "edges", "heaviest")),
        ("quadrants", ctypes.c_double * 4),
        ("grid_width", c_uint64),
        ("grid_gaps", ctypes.c_double),
        ("reserved", c_uint64 * 8),
    )


def call(name: str, *arguments: Any) -> None:
    """Calls a function. A string stands for the built-in object of that name."""
    converted = [
        c_void_p.in_dll(library, x) if isinstance(x, str) else c_uint64(x) if type(x) is int else x
        for x in arguments
    ]
    if getattr(library, name)(*converted) < 0:
        cause = c_char_p()
        library.DxB_error(byref(cause))
        raise RuntimeError(f"{name}: {(cause.value or b'').decode()}")


def new(name: str, *arguments: Any) -> Object:
    """Calls a function whose first parameter receives a new object."""
    result = Object()
    call(name, byref(result), *arguments)
    return result


def number(name: str, *arguments: Any) -> int:
    """Calls a function whose first parameter receives a count."""
    result = c_uint64()
    call(name, byref(result), *arguments)
    return result.value


# A capsule keeps the address of its name, so the names must last.
FRESH, USED = b"dltensor_versioned", b"used_dltensor_versioned"
capsule_new = ctypes.PYFUNCTYPE(py_object, c_void_p, c_char_p, c_void_p)(
    ("PyCapsule_New", ctypes.pythonapi)
)
capsule_pointer = ctypes.PYFUNCTYPE(c_void_p, py_object, c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
capsule_rename = ctypes.PYFUNCTYPE(c_int, py_object, c_char_p)(
    ("PyCapsule_SetName", ctypes.pythonapi)
)


def borrow(array: Any) -> Object:
    """A vector or matrix that reads a NumPy, CuPy or PyTorch array in place."""
    capsule = array.__dlpack__(max_version=(1, 0))
    name = "DxB_Vector_fromDLPack" if array.ndim == 1 else "DxB_Matrix_fromDLPack"
    result = new(name, c_void_p(capsule_pointer(capsule, FRESH)))
    capsule_rename(capsule, USED)
    return result


class Lent:
    """What from_dlpack of NumPy, CuPy or PyTorch takes, to read an object's values in place."""

    def __init__(self, source: Object, memory: int = HOST, kind: str = "Vector") -> None:
        self.source, self.memory, self.kind = source, memory, kind

    def __dlpack_device__(self) -> tuple[int, int]:
        return (2 if self.memory == GPU else 1, 0)

    def __dlpack__(self, **_: Any) -> Any:
        tensor = c_void_p()
        call(f"DxB_{self.kind}_toDLPack", byref(tensor), self.source, self.memory)
        return capsule_new(tensor, FRESH, None)


def import_matrix(
    layout: int, shape: tuple[int, int], dup: str | None = None, **fields: Any
) -> Object:
    """A matrix from the arrays, and any sizes of blocks, that are named as in DxB_Arrays."""
    held = {name: borrow(x) if name in ARRAY_NAMES else x for name, x in fields.items()}
    return new("DxB_Matrix_import", None, byref(Arrays(layout, *shape, **held)), dup)


def export_matrix(matrix: Object, layout: int, **sizes: int) -> dict[str, Object]:
    """The arrays of a layout, by name, with 32-bit indices."""
    arrays = Arrays(layout, **sizes)
    call("DxB_Matrix_export", byref(arrays), "GrB_INT32", matrix)
    return {name: Object(getattr(arrays, name)) for name in ARRAY_NAMES if getattr(arrays, name)}


call("GrB_init", 0)
