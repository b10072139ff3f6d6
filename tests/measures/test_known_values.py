import math
from collections import Counter

import networkx as nx
import numpy as np
import pytest

import netlab as nl
from tests.graphs import TRIANGLE_AND_PENDANT


def test_the_three_clusterings_of_a_triangle_with_a_pendant():
    graph = nl.Graph.from_edges(TRIANGLE_AND_PENDANT)
    assert nl.average_clustering(graph) == pytest.approx(7 / 12)
    assert nl.average_clustering(graph, low_degree=math.nan) == pytest.approx(7 / 9)
    assert nl.average_clustering(graph, low_degree=1) == pytest.approx(10 / 12)
    assert nl.transitivity(graph) == 0.6


def test_a_directed_path_is_measured_over_its_three_joined_pairs():
    summary = nl.summary(nl.Graph.from_edges([(0, 1), (1, 2)], directed=True))
    assert summary[["mean distance", "diameter", "joined pairs"]].tolist() == [
        4 / 3,
        2,
        0.5,
    ]


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("n", [0, 1, 200])
def test_graphs_without_edges_give_nan_or_nothing(n, directed):
    ours = nl.Graph.from_edges([], n=n, directed=directed)
    for graph in (ours, ours.to_networkx()):
        for measure in (nl.degrees, nl.triangles, nl.local_clustering):
            assert measure(graph).tolist() == [0] * n
        for measure in (nl.transitivity, nl.mean_distance, nl.diameter):
            assert math.isnan(measure(graph))
        assert math.isnan(nl.estimate_mean_distance(graph).mean)
        assert nl.components(graph).tolist() == list(range(n))
        assert nl.largest_component(graph).n == min(n, 1)
        assert nl.degree_distribution(graph).tolist() == [1] * min(n, 1)
        assert nl.distance_distribution(graph).empty
        assert nl.summary(graph)[["nodes", "edges", "triangles"]].tolist() == [n, 0, 0]
    assert ours.to_scipy().shape == (n, n)


def test_results_on_a_grid_are_indexed_by_its_tuples():
    grid = nx.grid_2d_graph(3, 4)
    for measure in (nl.degrees, nl.triangles, nl.local_clustering, nl.components):
        assert measure(grid).index.tolist() == list(grid)
    assert nl.degrees(grid)[(1, 1)] == 4
    assert nl.distances(grid, (0, 0)).to_dict() == {(x, y): x + y for x, y in grid}


def test_weights_that_are_words_stop_only_the_measures_that_use_them():
    graph = nx.Graph([(0, 1, {"weight": "strong"}), (1, 2), (3, 4)])
    assert nl.largest_component(graph).labels.tolist() == [0, 1, 2]
    assert nl.pagerank(graph).sum() == pytest.approx(1)
    with pytest.raises(ValueError, match="no weights that are numbers"):
        nl.pagerank(graph, weighted=True)


@pytest.mark.parametrize(
    "function",
    [nl.fit_power_law, nl.match_stubs, nl.erased_configuration, nl.configuration_model],
)
def test_a_table_of_counts_is_not_taken_for_the_degrees(function):
    degrees = nl.degrees(nl.barabasi_albert(200, 2, rng=1))
    for counts in Counter(degrees), degrees.value_counts():
        with pytest.raises(TypeError, match="table of counts"):
            function(counts)


@pytest.mark.slow
def test_counts_beyond_32_bits_are_exact():
    leaves = 100_000
    edges = [(0, leaf) for leaf in range(1, leaves + 1)] + [(1, 2)]
    paths = math.comb(leaves, 2) + 2
    assert nl.transitivity(nl.Graph.from_edges(edges)) == 3 / paths
    assert nl.summary(nl.gnp(2_400, 1))["triangles"] == math.comb(2_400, 3)


@pytest.mark.parametrize(
    "name",
    [pytest.param("power-grid", marks=pytest.mark.slow), "netscience", "celegans"],
)
def test_sampled_distances_scatter_as_their_standard_error_says(name):
    graph, runs = nl.datasets.load(name), 400
    samples = [
        nl.estimate_mean_distance(graph, sources=128, rng=i) for i in range(runs)
    ]
    misses = np.array([sample.mean for sample in samples]) - nl.mean_distance(graph)
    stated = np.sqrt(np.mean([sample.stderr**2 for sample in samples]))
    # The spread of 400 samples is known to 1/√800; allow five times that.
    assert np.sqrt(np.mean(misses**2)) == pytest.approx(
        stated, rel=5 / math.sqrt(2 * runs)
    )
    assert abs(misses.mean()) < 5 * stated / math.sqrt(runs)


def test_a_sampled_summary_says_so_and_claims_no_diameter():
    summary = nl.summary(nl.gnp(500, 0.01, rng=1), sources=50, rng=1)
    assert summary["mean distance"].runs == summary["joined pairs"].runs == 50
    assert math.isnan(summary["diameter"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda graph: nl.degrees(graph, "both"), "not 'both'"),
        (lambda graph: nl.distances(graph, 0), "0 is not among the 2 nodes"),
        (lambda graph: nl.distances(graph, [5]), "one node"),
        (lambda graph: graph.subgraph([5, 7]), "7 is not among"),
        (lambda graph: graph.subgraph(nl.degrees(graph)), "its nodes are .index"),
        (lambda graph: graph.subgraph([True, False]), "not a mask"),
        (lambda graph: graph.from_networkx(graph.to_networkx(), weight="w"), "no edge"),
        (lambda graph: graph.to_scipy(weighted=True), "no weights"),
        (lambda graph: nl.local_clustering(graph, low_degree="skip"), "low_degree"),
        (lambda graph: nl.estimate_mean_distance(graph, sources=1), "at least 2"),
        (lambda graph: nl.estimate_mean_distance(graph, rng=-1), "rng must be"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call(nl.Graph.from_edges([(5, 6)]))


def test_a_long_cycle_is_one_strong_component_and_a_long_path_is_many():
    n = 200_000
    arcs = np.column_stack([np.arange(n), (np.arange(n) + 1) % n])
    cycle, path = (nl.Graph.from_edges(e, directed=True) for e in (arcs, arcs[:-1]))
    assert not nl.components(cycle, strong=True).any()
    assert np.array_equal(nl.components(path, strong=True), np.arange(n))


def test_harmonic_centrality_counts_hundreds_of_nodes_at_one_distance():
    star = nl.Graph.from_edges([(0, leaf) for leaf in range(1, 1002)])
    assert nl.harmonic_centrality(star).tolist() == [1001] + [1 + 1000 / 2] * 1001
