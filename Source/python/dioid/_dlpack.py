"""Dense arrays to and from any library that speaks DLPack 1.x, on the host or the GPU."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from ctypes import byref, c_char_p, c_int, c_int32, c_uint64, c_void_p, py_object
from typing import Any

from ._library import call, gb, new

# A capsule keeps the address of its name, so the names must last.
FRESH, USED = b"dltensor_versioned", b"used_dltensor_versioned"


def _capsule_function(name: str, *types: Any) -> Any:
    return ctypes.PYFUNCTYPE(*types)((f"PyCapsule_{name}", ctypes.pythonapi))


_new_capsule = _capsule_function("New", py_object, c_void_p, c_char_p, c_void_p)
_capsule_pointer = _capsule_function("GetPointer", c_void_p, py_object, c_char_p)
_rename_capsule = _capsule_function("SetName", c_int, py_object, c_char_p)
_capsule_is_named = _capsule_function("IsValid", c_int, py_object, c_char_p)


class _Tensor(ctypes.Structure):
    """How a DLManagedTensorVersioned begins."""

    _fields_ = (
        ("version", c_uint64),
        ("context", c_void_p),
        ("deleter", ctypes.CFUNCTYPE(None, c_void_p)),
        ("flags", c_uint64),
        ("data", c_void_p),
        ("device", c_int32 * 2),
    )


def copy_of(array: Any) -> Any:
    """A contiguous copy, on the same device."""
    return array.contiguous().clone() if hasattr(array, "clone") else array.copy()


def borrow(array: Any, copy: bool) -> gb.Vector | gb.Matrix:
    """An object with every entry, which reads the array, or a copy of it, where that is."""
    if not hasattr(array, "__dlpack__"):
        import numpy

        array = numpy.asarray(array)
    if array.ndim not in (1, 2):
        raise ValueError(f"a vector has 1 dimension and a matrix 2, but this has {array.ndim}")
    if hasattr(array, "detach"):  # PyTorch exports no tensor that has a gradient or a pending sign
        array = array.detach().resolve_conj().resolve_neg()
    capsule = (copy_of(array) if copy else array).__dlpack__(max_version=(1, 0))
    kind = gb.Vector if array.ndim == 1 else gb.Matrix
    tensor = c_void_p(_capsule_pointer(capsule, FRESH))
    _rename_capsule(capsule, USED)
    try:
        return new(kind, f"DxB_{kind.__name__}_fromDLPack", tensor)
    except gb.exceptions.GraphblasException:
        _rename_capsule(capsule, FRESH)
        raise


class _Loan:
    def __init__(self, address: int) -> None:
        self.tensor = _Tensor.from_address(address)
        self.capsule = _new_capsule(address, FRESH, None)

    def __dlpack_device__(self) -> tuple[int, ...]:
        return tuple(self.tensor.device)

    def __dlpack__(self, **_: Any) -> Any:
        return self.capsule


def lend(x: gb.Vector | gb.Matrix, from_dlpack: Callable[[Any], Any], gpu: bool, copy: bool) -> Any:
    """The values of an object that has every entry, as another library's array."""
    address = c_void_p()
    call(f"DxB_{'Vector' if x.ndim == 1 else 'Matrix'}_lendDLPack", byref(address), x, gpu)
    loan = _Loan(address.value or 0)
    try:
        array = from_dlpack(loan)
    finally:
        if _capsule_is_named(loan.capsule, FRESH):
            loan.tensor.deleter(address)
    return copy_of(array) if copy else array
