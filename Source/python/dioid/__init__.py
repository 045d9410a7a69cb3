"""Dioid, a GraphBLAS library for NVIDIA GPUs, under python-graphblas.

    import dioid  # before graphblas
    import graphblas

Matrices and vectors stay python-graphblas's own. This package adds their exchange with CuPy,
PyTorch and SciPy, and Dioid's `toolbox` and `algorithms`.
"""

from . import _switch, algorithms, toolbox
from ._exchange import from_array, to_cupy, to_scipy, to_torch
from ._status import Status, configure, status

__all__ = [
    "Status",
    "algorithms",
    "configure",
    "from_array",
    "status",
    "to_cupy",
    "to_scipy",
    "to_torch",
    "toolbox",
]

_switch.install()
