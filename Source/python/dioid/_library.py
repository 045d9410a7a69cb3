"""Calls the C library that python-graphblas runs on, with python-graphblas's objects."""

from __future__ import annotations

import ctypes
import operator
from ctypes import byref, c_char_p, c_double, c_int64, c_void_p
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import _switch
from ._alias import load_as

if TYPE_CHECKING:
    import graphblas as gb
else:

    class _OnFirstUse:
        """`import dioid` leaves it to the program when to import graphblas, and in which mode."""

        def __getattr__(self, name):
            if name.startswith("__"):
                raise AttributeError(name)
            return getattr(import_module("graphblas"), name)

    gb = _OnFirstUse()

__all__ = ["call", "gb", "handle", "library", "made", "new", "wrap"]

GrB_EL_TYPE_STRING = 106
EXCEPTIONS = {
    -2: "NullPointer",
    -3: "InvalidValue",
    -4: "InvalidIndex",
    -5: "DomainMismatch",
    -6: "DimensionMismatch",
    -101: "Panic",
    -102: "OutOfMemory",
    -104: "InvalidObject",
    -105: "IndexOutOfBound",
}


@cache
def library() -> ctypes.CDLL:
    """The GraphBLAS that the binding was given, together with the algorithms."""
    gb.Matrix  # noqa: B018 - starts GraphBLAS, unless the program has
    binding = ctypes.CDLL(import_module(_switch.BINDING).__file__)
    if not _switch.is_dioid(binding):
        raise RuntimeError("python-graphblas is not on Dioid: it needs GraphBLAS 9 to 10.5")
    # The algorithms ask for libdioid, which would be a second GraphBLAS beside the one in use.
    algorithms = _switch.LIBRARIES / "libdioid_algorithms.so.1"
    return load_as("libdioid.so.1", binding._name, str(algorithms))


def handle(x: Any) -> c_void_p:
    """Of an object, an operator or a type of python-graphblas's, which must outlast its use."""
    if x is None:
        return c_void_p()
    pointer = x.gb_obj[0] if isinstance(x, (gb.Matrix, gb.Vector, gb.Scalar)) else x._carg
    return c_void_p(int(import_module(_switch.BINDING).ffi.cast("uintptr_t", pointer)))


def _argument(x: Any) -> Any:
    if hasattr(x, "gb_obj"):
        return handle(x)
    if isinstance(x, float):
        return c_double(x)
    if isinstance(x, str):
        return c_void_p.in_dll(library(), x)
    return c_int64(operator.index(x)) if hasattr(x, "__index__") else x


def call(name: str, *arguments: Any) -> int:
    """Returns the GrB_Info, or raises python-graphblas's exception for it, with Dioid's words.

    A string stands for the built-in object of that name.
    """
    info: int = getattr(library(), name)(*map(_argument, arguments))
    if info >= 0:
        return info
    cause = c_char_p()
    library().DxB_error(byref(cause))
    exception = getattr(gb.exceptions, EXCEPTIONS.get(info, "GraphblasException"))
    raise exception((cause.value or b"").decode(errors="replace"))


def wrap(kind: Any, pointer: c_void_p) -> Any:
    """A Matrix or Vector that takes over a new handle."""
    name, shape = ctypes.create_string_buffer(128), [c_int64(), c_int64()]
    call("GrB_Matrix_get_String", pointer, name, GrB_EL_TYPE_STRING)
    call("GrB_Matrix_nrows", byref(shape[0]), pointer)
    call("GrB_Matrix_ncols", byref(shape[1]), pointer)
    result = kind(name.value.decode()[len("GrB_") :], *(n.value for n in shape[: kind.ndim]))
    call("GrB_Matrix_free", byref(handle(result)))
    ffi = import_module(_switch.BINDING).ffi
    result.gb_obj[0] = ffi.cast(f"GrB_{kind.__name__}", pointer.value)
    return result


def new(kind: Any, name: str, *arguments: Any) -> Any:
    """Calls a function whose first parameter receives a new object. None if it makes none."""
    result = c_void_p()
    call(name, byref(result), *arguments)
    return wrap(kind, result) if result else None


def made(x: Any, *kinds: Any) -> Any:
    """x, or the value of an expression such as A.T, which must be of one of the kinds."""
    value = x.new() if type(x).__module__.startswith("graphblas") and hasattr(x, "new") else x
    if not isinstance(value, kinds):
        wanted = " or ".join(f"graphblas.{kind.__name__}" for kind in kinds)
        raise TypeError(f"expected a {wanted}, not a {type(x).__name__}")
    return value
