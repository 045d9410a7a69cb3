"""The algorithms against NetworkX, on a directed graph with weights and loops."""

from typing import Any

import dioid
import graphblas as gb
import networkx  # type: ignore[import-untyped]
import pytest
from dioid import algorithms


@pytest.fixture
def graphs(device: str) -> tuple[gb.Matrix, Any, Any]:
    A = dioid.toolbox.random_matrix("rmat", (128, 128), 500, heaviest=9, seed=3)
    directed = networkx.from_scipy_sparse_array(dioid.to_scipy(A), create_using=networkx.DiGraph)
    assert networkx.number_of_selfloops(directed) > 0
    simple = directed.to_undirected()
    simple.remove_edges_from(list(networkx.selfloop_edges(simple)))
    return A, directed, simple


def least_of_each(groups: Any) -> dict[int, int]:
    return {vertex: min(group) for group in groups for vertex in group}


def test_paths(graphs: Any) -> None:
    A, G, _ = graphs
    source = max(G, key=G.out_degree)
    levels = networkx.single_source_shortest_path_length(G, source)
    assert algorithms.bfs_levels(A, source).to_dict() == levels
    assert algorithms.bfs_levels(A, source, max_depth=1).reduce("max").new() == 1
    parents = algorithms.bfs_parents(A, source).to_dict()
    assert parents.pop(source) == source and len(parents) == len(levels) - 1
    assert all(G.has_edge(u, v) and levels[u] + 1 == levels[v] for v, u in parents.items())
    distances = networkx.single_source_dijkstra_path_length(G, source)
    assert algorithms.shortest_paths(A, source).to_dict() == distances


def test_centrality(graphs: Any) -> None:
    A, G, _ = graphs
    for weight in (None, "weight"):
        scores = algorithms.pagerank(A, weighted=bool(weight)).to_dict()
        assert scores == pytest.approx(networkx.pagerank(G, weight=weight, tol=1e-12))
    shares = networkx.betweenness_centrality(G, normalized=False)
    assert algorithms.betweenness(A, batch=50).to_dict() == pytest.approx(shares)


def test_components_and_cores(graphs: Any) -> None:
    A, G, simple = graphs
    strong, weak = networkx.strongly_connected_components(G), networkx.connected_components(simple)
    assert algorithms.strong_components(A).to_dict() == least_of_each(strong)
    assert algorithms.connected_components(A).to_dict() == least_of_each(weak)
    assert algorithms.core_numbers(A).to_dict() == networkx.core_number(simple)


def test_triangles(graphs: Any) -> None:
    A, _, G = graphs
    S = gb.io.from_scipy_sparse(networkx.to_scipy_sparse_array(G))
    count = sum(networkx.triangles(G).values()) // 3
    assert algorithms.count_triangles(A) == algorithms.count_triangles(S, simple=True) == count
    assert algorithms.k_truss(A, 4).nvals == 2 * networkx.k_truss(G, 4).number_of_edges() > 0
    assert algorithms.clustering_coefficients(S).to_dict() == pytest.approx(networkx.clustering(G))
    similarity = algorithms.jaccard(A).to_dicts()
    for u, v, wanted in networkx.jaccard_coefficient(G, G.edges):
        assert similarity[u][v] == pytest.approx(wanted)


def test_communities(graphs: Any) -> None:
    A, _, G = graphs
    labels, modularity = algorithms.leiden(A)
    groups = networkx.utils.groups(labels.to_dict()).values()
    assert 0.2 < modularity == pytest.approx(networkx.community.modularity(G, groups, weight=None))
    cliques = gb.io.from_networkx(networkx.caveman_graph(2, 4))
    assert list(algorithms.label_propagation(cliques).to_dense()) == [0] * 4 + [4] * 4


def test_bad_input_names_its_cause() -> None:
    cycle = gb.Matrix.from_coo([0, 1], [1, 0], [1.0, -2.0])
    with pytest.raises(ValueError, match="negative cycle"):
        algorithms.shortest_paths(cycle, 0)
    with pytest.raises(ValueError, match="not negative"):
        algorithms.pagerank(cycle, weighted=True)
    with pytest.raises(ValueError, match="finite"):
        algorithms.shortest_paths(cycle * float("nan"), 0)
    with pytest.raises(IndexError, match="no vertex 2"):
        algorithms.bfs_levels(cycle, 2)
    with pytest.raises(ValueError, match="not 2 by 3"):
        algorithms.count_triangles(gb.Matrix(bool, 2, 3))
    with pytest.warns(UserWarning, match="not converged in 1 rounds"):
        algorithms.pagerank(gb.Matrix.from_coo([0], [1], nrows=2, ncols=2), max_rounds=1)
