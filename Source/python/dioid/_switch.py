"""Puts Dioid in the place of the SuiteSparse:GraphBLAS that python-graphblas's binding asks for.

Nothing is loaded until the binding is imported, so a script may still set OMP_NUM_THREADS and the
like after `import dioid`.
"""

import ctypes
import os
import re
import sys
import warnings
from collections.abc import Sequence
from importlib.machinery import PathFinder
from pathlib import Path

from ._alias import load_as

BINDING = "suitesparse_graphblas._graphblas"
LIBRARIES = Path(__file__).absolute().parent / "lib"
NEWEST = (10, 5)  # a later one may have functions that Dioid lacks
WANTED = re.compile(rb"libgraphblas(?:-[0-9a-f]+)?\.so\.(\d+)(?:\.(\d+))?[.\d]*")
TOO_LATE = (
    "SuiteSparse:GraphBLAS is loaded already, so Dioid cannot take its place. Put `import dioid` "
    "before the import of graphblas, and of any package that uses it, and restart Python or the "
    "notebook's kernel. Or start the program with `dioid exec python ...`."
)


def is_dioid(library: ctypes.CDLL) -> bool:
    return hasattr(library, "DxB_error")


def _loaded(name: str) -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(name, os.RTLD_NOLOAD)
    except OSError:
        return None


def _stand_in(binding: Path) -> None:
    # In a wheel the plain name is left over beside the one with a hash, which is asked for.
    wanted = max(WANTED.finditer(binding.read_bytes()), key=lambda m: len(m[0]), default=None)
    version = (int(wanted[1]), int(wanted[2] or 0)) if wanted else (0, 0)
    if not wanted or not (9, 0) <= version <= NEWEST:
        warnings.warn(
            f"Dioid stands in for versions 9 to {NEWEST[0]}.{NEWEST[1]} of SuiteSparse:GraphBLAS, "
            f"so the program keeps its own {wanted[0].decode() if wanted else 'library'}",
            RuntimeWarning,
            stacklevel=1,
        )
        return
    name = wanted[0].decode()
    if (present := _loaded(name)) is None:
        load_as(name, str(LIBRARIES / "dioid" / f"libgraphblas.so.{version[0]}"))
    elif not is_dioid(present):
        raise ImportError(TOO_LATE)


class _BeforeBinding:
    """An import hook that finds nothing itself."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        if name == BINDING and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            _stand_in(Path(spec.origin))


def install() -> None:
    binding = sys.modules.get(BINDING)
    if binding is None:
        sys.meta_path.insert(0, _BeforeBinding())
    elif not is_dioid(ctypes.CDLL(binding.__file__)):
        raise ImportError(TOO_LATE)
