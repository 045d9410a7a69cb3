#!/usr/bin/env python3
"""The benchmark's client for igraph. It takes the arguments, and prints the lines, of protocol.h."""

import importlib
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

try:
    igraph = importlib.import_module("igraph")
    np = importlib.import_module("numpy")
except ImportError as error:
    print(f"failed: {error}")
    sys.exit(1)

SOURCES = 4
HEAVIEST_EDGE = 255
LONG_RUN = 2.5


def scramble(keys: Any) -> Any:
    """As in edges.h."""
    z = (keys + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


def checksum_factors(indices: Any) -> Any:
    return 1.0 + scramble(~indices.astype(np.uint64)) % np.uint64(61)


@dataclass(frozen=True)
class Answer:
    rows: Any
    columns: Any
    values: Any
    modularity: float = 0


class Workload:
    def __init__(self, path: str, weighted: bool) -> None:
        header = np.fromfile(path, np.int64, 3 + SOURCES)
        n, _, directed, *self.sources = (int(x) for x in header)
        pairs = np.fromfile(path, np.uint32, offset=header.nbytes).reshape(-1, 2).astype(np.uint64)
        if not directed:
            pairs = pairs[pairs[:, 0] < pairs[:, 1]]
        keys = pairs[:, 0] << np.uint64(32) | pairs[:, 1]
        if (keys[1:] <= keys[:-1]).any():
            pairs = pairs[np.unique(keys, return_index=True)[1]]
        self.edges = pairs.astype(np.int64)
        ends = np.sort(pairs, axis=1) if weighted else pairs[:0]
        self.weights = 1.0 + scramble(ends[:, 0] << np.uint64(32) | ends[:, 1]) % HEAVIEST_EDGE

        start = time.perf_counter()
        self.graph = igraph.Graph(n, self.edges, directed=bool(directed))
        self.build_seconds = time.perf_counter() - start


def by_vertex(values: Any, modularity: float = 0) -> Answer:
    """Infinity stands for no entry."""
    values = np.asarray(values, float)
    rows = np.flatnonzero(np.isfinite(values))
    return Answer(rows, np.zeros_like(rows), values[rows], modularity)


def of_one_source(rows: Any, _: Workload) -> Answer:
    return by_vertex(rows[0])


def of_vertices(values: Any, _: Workload) -> Answer:
    return by_vertex(values)


def of_groups(clustering: Any, _: Workload) -> Answer:
    """Each group is named by its least vertex."""
    least, groups = np.unique(clustering.membership, return_index=True, return_inverse=True)[1:]
    return by_vertex(least[groups])


def of_communities(clustering: Any, work: Workload) -> Answer:
    return by_vertex(of_groups(clustering, work).values, clustering.modularity)


def of_paths(values: Any, work: Workload) -> Answer:
    """igraph counts each path of an undirected graph as a half."""
    return by_vertex(np.multiply(values, 1 if work.graph.is_directed() else 2))


def of_edges(values: Any, work: Workload) -> Answer:
    i, j = work.edges.T
    return Answer(np.r_[i, j], np.r_[j, i], np.r_[values, values])


# The call that is timed, and how its result is read.
PROGRAMS: dict[str, tuple[Callable[[Workload], Any], Callable[[Any, Workload], Answer]]] = {
    "bfs": (lambda w: w.graph.distances(w.sources[0]), of_one_source),
    "sssp": (lambda w: w.graph.distances(w.sources[0], weights=w.weights), of_one_source),
    "betweenness": (lambda w: w.graph.betweenness(sources=w.sources), of_paths),
    "components": (lambda w: w.graph.connected_components(), of_groups),
    "kcore": (lambda w: w.graph.coreness(), of_vertices),
    "cdlp": (lambda w: w.graph.community_label_propagation(), of_groups),
    "lcc": (lambda w: w.graph.transitivity_local_undirected(mode="zero"), of_vertices),
    "scc": (lambda w: w.graph.connected_components("strong"), of_groups),
    "jaccard": (lambda w: w.graph.similarity_jaccard(pairs=w.edges, loops=False), of_edges),
    "leiden": (lambda w: w.graph.community_leiden("modularity"), of_communities),
}


def run(program: str, work: Workload) -> tuple[Any, float]:
    start = time.perf_counter()
    result = PROGRAMS[program][0](work)
    seconds = time.perf_counter() - start
    print(f"run: {1e3 * seconds} ms", flush=True)
    return result, seconds


def main(program: str, path: str, warm_runs: int, limit: float) -> None:
    work = Workload(path, program == "sssp")
    print(f"build: {1e3 * work.build_seconds} ms", flush=True)
    result, seconds = run(program, work)
    answer = PROGRAMS[program][1](result, work)
    terms = checksum_factors(answer.rows) * checksum_factors(answer.columns) ** 2 * answer.values
    checksum = float(terms.sum(dtype=np.longdouble))
    print(
        f"answer: {len(terms)} entries, checksum {checksum.hex()}, modularity {answer.modularity}",
        flush=True,
    )
    spent = seconds if seconds >= LONG_RUN else 0
    for _ in range(warm_runs):
        if spent < limit:
            spent += run(program, work)[1]


if __name__ == "__main__":
    if sys.argv[1] == "describe":
        print(f"library: igraph {igraph.__version__}")
    else:
        main(sys.argv[1], sys.argv[2], int(sys.argv[3]), float(sys.argv[4]))
