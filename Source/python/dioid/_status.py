"""What is active, and the options that steer it."""

import ctypes
import os
from ctypes import byref, c_char_p, c_int32, c_int64, c_void_p
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ._library import call, library

# DxB_Device, DxB_Option and DxB_Counter, in their order.
DEVICES = ("auto", "cpu", "gpu")
OPTIONS = ("device", "device_memory", "repeatable", "trace")
COUNTERS = (
    "cpu_calls",
    "gpu_calls",
    "declines",
    "bytes_uploaded",
    "bytes_downloaded",
    "device_waits",
    "kernel_launches",
    "kernel_compiles",
    "evictions",
    "device_bytes",
    "device_bytes_peak",
    "general_launches",
    "cpu_work",
)
GrB_LIBRARY_VER_MAJOR = 11


@dataclass(frozen=True)
class Status:
    library: Path
    interface: str  # the version of SuiteSparse:GraphBLAS that it stands in for
    device: str  # "auto", "cpu" or "gpu"
    has_gpu: bool
    gpu: str  # its name, or why there is none
    counters: dict[str, int]

    def __str__(self) -> str:
        counts = ", ".join(f"{name} {count}" for name, count in self.counters.items())
        return (
            f"library   Dioid as SuiteSparse:GraphBLAS {self.interface}, {self.library}\n"
            f"device    {self.device}\n"
            f"GPU       {'' if self.has_gpu else 'none: '}{self.gpu}\n"
            f"counters  {counts}"
        )


def _number(function: str, which: int) -> int:
    result = c_int64()
    call(function, byref(result), which)
    return result.value


def _version_part(k: int) -> str:
    result = c_int32()
    call("GrB_Global_get_INT32", "GrB_GLOBAL", byref(result), GrB_LIBRARY_VER_MAJOR + k)
    return str(result.value)


def status() -> Status:
    """The library that python-graphblas runs on, the GPU, and the counters of the whole process.

    It starts the GPU, if there is one.
    """
    place, gpu = (c_char_p * 4)(), c_char_p()  # a Dl_info begins with the file's name
    ctypes.CDLL(None).dladdr(ctypes.cast(library().DxB_error, c_void_p), place)
    has_gpu = call("DxB_Device_describe", byref(gpu)) == 0
    return Status(
        library=Path(os.fsdecode(place[0] or b"")).resolve(),
        interface=".".join(map(_version_part, range(3))),
        device=DEVICES[_number("DxB_Option_get", OPTIONS.index("device"))],
        has_gpu=has_gpu,
        gpu=(gpu.value or b"").decode(),
        counters={name: _number("DxB_Counter_get", k) for k, name in enumerate(COUNTERS)},
    )


def configure(
    *,
    device: Literal["auto", "cpu", "gpu"] | None = None,
    device_memory: int | None = None,
    repeatable: bool | None = None,
    trace: bool | None = None,
) -> None:
    """Changes the options that start from DIOID_DEVICE, DIOID_DEVICE_MEMORY and so on."""
    if device is not None and device not in DEVICES:
        raise ValueError(f"device is {device!r}; it takes auto, cpu or gpu")
    values = (device and DEVICES.index(device), device_memory, repeatable, trace)
    for option, value in enumerate(values):
        if value is not None:
            call("DxB_Option_set", option, value)
