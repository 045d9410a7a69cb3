"""The graph algorithms of the `dioid` command. A[i, j] is an edge from i to j, also if it is 0.

Those for undirected graphs follow edges both ways and leave out loops. `simple=True` promises that
A is symmetric and has no loops already, which saves a pass.
"""

from __future__ import annotations

import ctypes
import sys
import warnings
from collections.abc import Sequence
from ctypes import byref, c_bool, c_double, c_int, c_int64, c_uint64, c_void_p
from typing import Any

from ._library import call, gb, handle, made, new, wrap

_ANY_DEPTH = 2**60 - 1


def _graph(A: Any, *vertices: int) -> gb.Matrix:
    A = made(A, gb.Matrix)
    if A.nrows != A.ncols:
        raise ValueError(f"a graph is a square matrix, not {A.nrows} by {A.ncols}")
    for vertex in vertices:
        if not 0 <= vertex < A.nrows:
            raise IndexError(f"there is no vertex {vertex} among {A.nrows}")
    return A


def _small(A: gb.Matrix) -> gb.Matrix:
    if A.nrows >= 2**31:
        raise ValueError(f"this algorithm takes fewer than 2**31 vertices, not {A.nrows}")
    return A


def _undirected(A: Any, simple: bool) -> gb.Matrix:
    if simple:
        return _graph(A)
    edges = _graph(A).select("offdiag").new().apply(gb.unary.one["BOOL"]).new()
    return edges.ewise_add(edges.T, "lor").new()


def _weighted(A: gb.Matrix, least: float) -> gb.Matrix:
    if A.dtype.np_type.kind not in "biuf":
        raise TypeError(f"values of the type {A.dtype} cannot be weights")
    usable = A.select(">=", least).new().select("<", float("inf")).new()
    if usable.nvals < A.nvals:
        raise ValueError("weights must be finite" + (" and not negative" if least == 0 else ""))
    return A


def bfs_levels(A: gb.Matrix, source: int, *, max_depth: int = _ANY_DEPTH) -> gb.Vector:
    """For each vertex that the source reaches, the fewest edges that lead there."""
    return new(gb.Vector, "DxB_bfs", None, _graph(A, source), None, source, max_depth)


def bfs_parents(A: gb.Matrix, source: int, *, max_depth: int = _ANY_DEPTH) -> gb.Vector:
    """For each of those, the vertex before it on such a path. The source is its own parent."""
    parents = c_void_p()
    call("DxB_bfs", None, byref(parents), _graph(A, source), None, source, max_depth)
    return wrap(gb.Vector, parents)


def shortest_paths(A: gb.Matrix, source: int) -> gb.Vector:
    """For each vertex that the source reaches, the least sum of weights along a path."""
    A = _weighted(_graph(A, source), -sys.float_info.max)
    distances = new(gb.Vector, "DxB_shortest_paths", A, None, source, "GrB_FP64")
    if distances is None:
        raise ValueError(f"vertex {source} reaches a negative cycle")
    return distances


class _PageRankSettings(ctypes.Structure):
    _fields_ = (
        ("type", c_void_p),
        ("damping", c_double),
        ("tolerance", c_double),
        ("max_rounds", c_int),
        ("weighted", c_bool),
    )


class _Convergence(ctypes.Structure):
    _fields_ = (("rounds", c_int), ("converged", c_bool))


def pagerank(
    A: gb.Matrix,
    *,
    damping: float = 0.85,
    tolerance: float = 1e-9,
    max_rounds: int = 1000,
    weighted: bool = False,
) -> gb.Vector:
    """A score for every vertex; they sum to one. Warns if the last round moved them too much."""
    if not 0 <= damping < 1:
        raise ValueError(f"damping takes a number from 0 to below 1, not {damping}")
    A = _weighted(_graph(A), 0) if weighted else _graph(A)
    settings = _PageRankSettings(handle(gb.dtypes.FP64), damping, tolerance, max_rounds, weighted)
    outcome = _Convergence()
    try:
        scores = new(gb.Vector, "DxB_pagerank", byref(outcome), A, None, settings)
    except gb.exceptions.InvalidValue:
        raise ValueError(
            "a vertex's weights have a sum too small or too large to divide by"
        ) from None
    if tolerance > 0 and not outcome.converged:
        warnings.warn(f"PageRank has not converged in {outcome.rounds} rounds", stacklevel=2)
    return scores


def betweenness(
    A: gb.Matrix, sources: Sequence[int] | None = None, *, batch: int = 64
) -> gb.Vector:
    """For each vertex, its share of the shortest paths from the sources, by default all.

    Memory grows by the number of vertices times `batch`.
    """
    if batch < 1:
        raise ValueError(f"a batch has 1 source or more, not {batch}")
    A = _graph(A) if sources is None else _graph(A, *sources)
    sources = range(A.nrows) if sources is None else sources
    total = gb.Vector.from_scalar(0.0, A.nrows)
    for start in range(0, len(sources), batch):
        some = sources[start : start + batch]
        total += new(
            gb.Vector, "DxB_betweenness", A, None, (c_uint64 * len(some))(*some), len(some)
        )
    return total


def strong_components(A: gb.Matrix) -> gb.Vector:
    """For every vertex, the least vertex that it both reaches and is reached from."""
    return new(gb.Vector, "DxB_strong_components", _small(_graph(A)), None)


def label_propagation(A: gb.Matrix, *, max_rounds: int = 10) -> gb.Vector:
    """Communities, as each vertex takes its neighbours' most common label round after round."""
    if max_rounds < 0:
        raise ValueError(f"max_rounds cannot be {max_rounds}")
    outcome = _Convergence()
    return new(
        gb.Vector, "DxB_label_propagation", byref(outcome), _small(_graph(A)), None, max_rounds
    )


def clustering_coefficients(A: gb.Matrix) -> gb.Vector:
    """For every vertex, the share of the possible edges among its neighbours that exist."""
    return new(gb.Vector, "DxB_clustering_coefficients", _small(_graph(A)), None)


# ---- Undirected graphs ----


def connected_components(A: gb.Matrix, *, simple: bool = False) -> gb.Vector:
    """For every vertex, the least vertex of its component."""
    return new(gb.Vector, "DxB_connected_components", _undirected(A, simple))


def count_triangles(A: gb.Matrix, *, simple: bool = False) -> int:
    """Each set of three vertices that are all joined counts once."""
    count = c_int64()
    call("DxB_count_triangles", byref(count), _undirected(A, simple))
    return count.value


def k_truss(A: gb.Matrix, k: int, *, simple: bool = False) -> gb.Matrix:
    """The largest subgraph whose edges each lie on k - 2 triangles or more, with those counts."""
    if k < 3:
        raise ValueError(f"k is a whole number from 3, not {k}")
    return new(gb.Matrix, "DxB_k_truss", _undirected(A, simple), k)


def core_numbers(A: gb.Matrix, *, simple: bool = False) -> gb.Vector:
    """For every vertex, the greatest k for which it lies in a subgraph with no degree below k."""
    return new(gb.Vector, "DxB_core_numbers", _small(_undirected(A, simple)))


def jaccard(A: gb.Matrix, pairs: gb.Matrix | None = None, *, simple: bool = False) -> gb.Matrix:
    """For each edge, or each entry of `pairs`, the shared neighbours over those of either end."""
    pairs = None if pairs is None else made(pairs, gb.Matrix)
    return new(gb.Matrix, "DxB_jaccard", _undirected(A, simple), pairs)


class _LeidenSettings(ctypes.Structure):
    _fields_ = (("resolution", c_double), ("seed", c_uint64), ("weighted", c_bool))


def leiden(
    A: gb.Matrix,
    *,
    resolution: float = 1,
    seed: int = 0,
    weighted: bool = False,
    simple: bool = False,
) -> tuple[gb.Vector, float]:
    """For every vertex the least vertex of its community, and their modularity.

    An edge that has a weight in each direction weighs the greater.
    """
    if not 0 <= resolution < float("inf"):
        raise ValueError(f"the resolution must be finite and not negative, but is {resolution}")
    A = _weighted(_graph(A), 0) if weighted else _graph(A)
    if not simple:
        A = A.ewise_add(A.T, "max").select("offdiag").new() if weighted else _undirected(A, simple)
    modularity, settings = c_double(), _LeidenSettings(resolution, seed, weighted)
    return new(gb.Vector, "DxB_leiden", byref(modularity), _small(A), settings), modularity.value
