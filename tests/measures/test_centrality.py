"""Centralities, cores and strong components, beside igraph and by hand."""

import itertools
import math
import sys

import igraph
import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

import netlab as nl
from netlab._support import compiled
from netlab.graph.adjacency import SHARED_EDGES
from tests.graphs import networkx_graphs

some = settings(max_examples=30)


def diamonds(count):
    """A chain with 2**count shortest paths between its ends; joints are 0, 3, 6, …"""
    sides = [(0, 1), (0, 2), (1, 3), (2, 3)]
    edges = [(3 * i + u, 3 * i + v) for i in range(count) for u, v in sides]
    return nl.Graph.from_edges(edges)


@some
@given(networkx_graphs())
def test_betweenness_agrees_with_igraph(graph):
    ours = nl.betweenness(graph)
    assert ours.index.tolist() == list(graph)
    theirs = igraph.Graph.from_networkx(graph).betweenness()
    assert ours.tolist() == pytest.approx(theirs, rel=1e-12, abs=1e-12)


@some
@given(networkx_graphs())
def test_closeness_and_harmonic_centrality_agree_with_igraph(graph):
    theirs = igraph.Graph.from_networkx(graph)
    np.testing.assert_allclose(nl.closeness(graph), theirs.closeness(mode="out"))
    harmonic = theirs.harmonic_centrality(mode="out", normalized=False)
    np.testing.assert_allclose(nl.harmonic_centrality(graph), harmonic)


@some
@given(networkx_graphs())
def test_core_numbers_agree_with_igraph(graph):
    theirs = igraph.Graph.from_networkx(nx.Graph(graph)).coreness()
    assert nl.core_numbers(graph).tolist() == theirs


@some
@given(networkx_graphs())
def test_strong_components_agree_with_igraph_and_come_largest_first(graph):
    theirs = igraph.Graph.from_networkx(graph).connected_components("strong")
    expected = sorted(theirs, key=lambda members: (-len(members), members[0]))
    ours = nl.components(graph, strong=True).to_numpy()
    assert [np.flatnonzero(ours == i).tolist() for i in np.unique(ours)] == expected


@some
@given(networkx_graphs())
def test_eigenvector_centrality_is_the_leading_eigenvector_or_says_why_not(graph):
    matrix = nx.to_numpy_array(graph)
    strong = igraph.Graph.from_networkx(graph).connected_components("strong")
    radii = [
        np.linalg.eigvals(matrix[np.ix_(part, part)]).real.max() for part in strong
    ]
    second, first = sorted([0, *radii])[-2:]
    if first - second < 1e-9:
        with pytest.raises(ValueError, match="is tied" if first else "λ₁ is 0"):
            nl.eigenvector_centrality(graph)
        return
    ours = nl.eigenvector_centrality(graph).to_numpy()
    assert ours.min() >= 0
    assert np.linalg.norm(ours) == pytest.approx(1)
    np.testing.assert_allclose(ours @ matrix, first * ours, atol=1e-10)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # igraph's, on graphs in pieces
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("mean_degree", [1.6, 6])
def test_eigenvector_centrality_agrees_with_igraph(directed, mean_degree):
    graph = nx.gnp_random_graph(300, mean_degree / 300, seed=1, directed=directed)
    ours = nl.eigenvector_centrality(graph)
    theirs = igraph.Graph.from_networkx(graph).eigenvector_centrality()
    np.testing.assert_allclose(ours / ours.max(), theirs, atol=1e-8)


def test_betweenness_on_a_path_of_four():
    path = nx.path_graph(4)
    assert nl.betweenness(path).tolist() == [0, 2, 2, 0]
    assert nl.betweenness(path, normalized=True).tolist() == [0, 2 / 3, 2 / 3, 0]
    one_way = nx.path_graph(4, nx.DiGraph)
    assert nl.betweenness(one_way, normalized=True).tolist() == [0, 1 / 3, 1 / 3, 0]
    assert nl.betweenness(nx.path_graph(2), normalized=True).isna().all()


def test_betweenness_counts_more_paths_than_an_integer_holds():
    assert nl.betweenness(diamonds(64))[96] == pytest.approx(9_217, rel=1e-14)
    with pytest.raises(OverflowError, match="shortest paths"):
        nl.betweenness(diamonds(1_100))


def test_centralities_are_the_same_to_the_last_digit_on_any_threads(monkeypatch):
    graph = nl.gnp(300, 0.02, rng=1)
    measures = nl.betweenness, nl.closeness, nl.harmonic_centrality
    alone = [measure(graph) for measure in measures]
    monkeypatch.setattr(compiled, "BLOCK_STEPS", 200)
    monkeypatch.setattr(compiled.joblib, "cpu_count", lambda: 3)
    for measure, expected in zip(measures, alone, strict=True):
        assert measure(graph).equals(expected)


@pytest.mark.parametrize("directed", [False, True])
def test_eigenvector_centrality_by_halves_of_the_edges(directed, monkeypatch):
    graph = nl.gnm(20_000, 2 * SHARED_EDGES + 3, directed=directed, rng=1)
    results = []
    for threads in 1, 3:
        monkeypatch.setattr(compiled.joblib, "cpu_count", lambda count=threads: count)
        results.append(nl.eigenvector_centrality(graph))
    assert results[0].equals(results[1])
    theirs = igraph.Graph(graph.n, graph.edge_index.tolist(), directed=directed)
    ours = results[0] / results[0].max()
    np.testing.assert_allclose(ours, theirs.eigenvector_centrality(), atol=1e-10)


def test_harmonic_centrality_of_a_graph_in_two_pieces():
    graph = nx.Graph([(0, 1), (1, 2), (3, 4)])
    assert nl.harmonic_centrality(graph).tolist() == [1.5, 2, 1.5, 1, 1]


def test_eigenvector_centrality_refuses_a_tie_and_a_graph_without_cycles():
    with pytest.raises(ValueError, match="λ₁ = 2 is tied between 2 components"):
        nl.eigenvector_centrality(nx.disjoint_union(*map(nx.cycle_graph, (3, 4))))
    with pytest.raises(ValueError, match="λ₁ is 0"):
        nl.eigenvector_centrality(nx.path_graph(3, nx.DiGraph))


def test_eigenvector_centrality_of_hep_th_lies_on_a_clique_of_24():
    scores = nl.eigenvector_centrality(nl.datasets.load("hep-th"))
    assert scores[scores > 0].tolist() == pytest.approx([1 / math.sqrt(24)] * 24)


def test_a_core_can_be_in_pieces():
    graph = nx.barbell_graph(4, 1)  # two cliques of four, joined through node 4
    cores = nl.core_numbers(graph)
    assert cores.sort_index().tolist() == [3, 3, 3, 3, 2, 3, 3, 3, 3]
    core = graph.subgraph(cores.index[cores == 3])
    assert nl.component_sizes(core).tolist() == [4, 4]


@pytest.mark.parametrize(("n", "directed"), [*itertools.product((0, 1), (False, True))])
def test_graphs_of_no_node_or_one(n, directed):
    graph = nl.gnp(n, 0, directed=directed)
    for measure in nl.betweenness, nl.harmonic_centrality, nl.core_numbers:
        assert measure(graph).tolist() == [0] * n
    assert nl.components(graph, strong=True).tolist() == [0] * n
    assert nl.closeness(graph).isna().tolist() == [True] * n


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("width", [1, 7, 64])
def test_betweenness_agrees_with_igraph_in_batches_of_any_width(
    directed, width, monkeypatch
):
    graph = nx.gnp_random_graph(150, 0.02, seed=1, directed=directed)
    module = sys.modules[nl.betweenness.__module__]
    monkeypatch.setattr(module, "COUNTS", width * len(graph))
    theirs = igraph.Graph.from_networkx(graph).betweenness()
    assert nl.betweenness(graph).tolist() == pytest.approx(theirs, rel=1e-12)


def test_eigenvector_centrality_flows_out_of_the_only_cycle_but_not_back():
    graph = nx.DiGraph([(0, 1), (1, 2), (2, 3), (3, 1), (3, 4), (4, 5), (0, 5)])
    expected = [0] + [1 / math.sqrt(5)] * 5
    assert nl.eigenvector_centrality(graph).tolist() == pytest.approx(expected)
