"""Modularity and assortativity: known values, igraph, and the forms of `groups`."""

import math
from fractions import Fraction

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netlab as nl
from netlab._support import compiled
from tests.graphs import networkx_graphs

TRIANGLES = [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3), (2, 3)]
BRIDGED = nl.Graph.from_edges(TRIANGLES, weights=[1, 1, 1, 1, 1, 1, 4])
SIDES = dict(enumerate("aaabbb"))

by_group = pytest.mark.parametrize("measure", [nl.modularity, nl.assortativity])


def close_to(value):
    return pytest.approx(value, abs=1e-9, nan_ok=True)


def test_two_triangles_split_at_their_bridge():
    assert nl.modularity(BRIDGED, SIDES) == close_to(5 / 14)
    assert nl.modularity(BRIDGED, SIDES, weighted=True) == close_to(0.1)
    assert nl.modularity(BRIDGED, SIDES, resolution=0) == close_to(6 / 7)
    assert nl.modularity(BRIDGED, SIDES, resolution=5) == close_to(6 / 7 - 5 / 2)
    assert nl.assortativity(BRIDGED, SIDES) == close_to(5 / 7)


def test_a_path_of_four_has_a_degree_assortativity_of_minus_a_half():
    assert nl.assortativity(nx.path_graph(4)) == -0.5


@pytest.mark.parametrize(
    "graph",
    [
        nx.cycle_graph(5),
        nx.complete_graph(8),
        nx.disjoint_union(nx.petersen_graph(), nx.empty_graph(3)),
        nx.DiGraph([(0, 2), (1, 2), (3, 4)]),  # every source has out-degree 1
        nx.empty_graph(3),
        nx.empty_graph(0),
    ],
)
def test_degree_assortativity_is_nan_if_the_ends_do_not_vary(graph):
    assert math.isnan(nl.assortativity(graph))


def test_a_graph_that_is_all_but_regular_has_its_exact_assortativity():
    n = 300_000
    path = nl.Graph.from_edges(np.arange(n - 1)[:, None] + [0, 1], n=n)
    assert nl.assortativity(path) == pytest.approx(-1 / (n - 2), rel=1e-12)


def test_a_hub_whose_cubed_degree_passes_64_bits_does_not_overflow():
    leaves = np.arange(1, 2_200_000)
    assert len(leaves) ** 3 > 2**63
    star = nl.Graph.from_edges(np.outer(leaves, [0, 1]), n=len(leaves) + 1)
    assert nl.assortativity(star) == -1


def test_one_group_has_no_modularity_and_an_undefined_assortativity():
    graph = nl.Graph.from_edges(TRIANGLES, n=7)
    groups = [set(range(6)), {6}]
    assert nl.modularity(graph, groups) == 0
    assert math.isnan(nl.assortativity(graph, groups))


def test_one_stray_edge_gives_a_defined_assortativity():
    m = 100_000
    path = nl.Graph.from_edges(np.arange(m)[:, None] + [0, 1])
    groups = pd.Series(np.arange(m + 1) == 0)
    exact = Fraction(-1, 2 * m - 1)
    assert nl.assortativity(path, groups) == pytest.approx(float(exact), rel=1e-4)


@by_group
@pytest.mark.parametrize("n", [0, 3])
def test_a_graph_without_edges_gives_nan(measure, n):
    assert math.isnan(measure(nx.empty_graph(n), {v: v for v in range(n)}))


def test_only_the_ratios_of_weights_matter():
    for unit in 1e-320, 1e308:
        graph = nl.Graph.from_edges(TRIANGLES, weights=[unit] * 7)
        assert nl.modularity(graph, SIDES, weighted=True) == close_to(5 / 14)
    weightless = nl.Graph.from_edges(TRIANGLES, weights=[0] * 7)
    assert math.isnan(nl.modularity(weightless, SIDES, weighted=True))


@given(networkx_graphs(), st.integers(1, 6), st.floats(0, 3), st.integers(0, 999))
def test_both_measures_agree_with_igraph(graph, count, resolution, seed):
    rng = np.random.default_rng(seed)
    membership = rng.integers(count, size=len(graph)).tolist()
    groups = pd.Series(membership, list(graph)).sample(frac=1, random_state=rng)
    weights = rng.uniform(0.1, 5, graph.number_of_edges()).tolist()
    nx.set_edge_attributes(
        graph, dict(zip(graph.edges, weights, strict=True)), "weight"
    )
    theirs = igraph.Graph.from_networkx(graph)

    assert nl.assortativity(graph) == close_to(theirs.assortativity_degree())
    assert nl.assortativity(graph, groups) == close_to(
        theirs.assortativity_nominal(membership)
    )
    assert nl.modularity(graph, groups, resolution=resolution) == close_to(
        theirs.modularity(membership, resolution=resolution)
    )
    if weights:
        assert nl.modularity(graph, groups, weighted=True) == close_to(
            theirs.modularity(membership, weights="weight")
        )


@pytest.mark.parametrize("directed", [False, True])
def test_work_that_is_shared_among_threads_agrees_with_igraph(directed, monkeypatch):
    monkeypatch.setattr(compiled, "BLOCK_STEPS", 200)
    monkeypatch.setattr(compiled.joblib, "cpu_count", lambda: 3)
    graph = nx.gnm_random_graph(500, 3_000, seed=1, directed=directed)
    theirs, groups = igraph.Graph.from_networkx(graph), [v % 7 for v in graph]
    assert nl.assortativity(graph) == close_to(theirs.assortativity_degree())
    assert nl.modularity(graph, pd.Series(groups)) == close_to(
        theirs.modularity(groups)
    )


@pytest.mark.parametrize(
    "groups",
    [
        pd.Series(SIDES).iloc[[3, 0, 4, 1, 5, 2]],
        pd.Series(SIDES, dtype="category"),
        pd.Series(SIDES) == "a",
        {v: 2**60 + v // 3 for v in range(6)},
        {v: (1, "1")[v // 3] for v in range(6)},
        {v: ("side", v // 3) for v in range(6)},
        SIDES | {"stranger": None, 9: "c"},
        [{0, 1, 2}, set(), frozenset({3, 4, 5})],
        [[5, 4, 3], [2, 1, 0]],
    ],
)
def test_groups_may_take_many_forms(groups):
    assert nl.modularity(BRIDGED, groups) == close_to(5 / 14)


def test_tuples_may_be_labels_and_the_sets_may_come_from_a_generator():
    grid = nx.grid_2d_graph(3, 4)
    sets = next(nx.community.girvan_newman(grid))
    by_node = {v: i for i, nodes in enumerate(sets) for v in nodes}
    for groups in iter(sets), by_node, pd.Series(by_node):
        assert nl.modularity(grid, groups) == close_to(
            nx.community.modularity(grid, sets)
        )


@by_group
@pytest.mark.parametrize(
    ("groups", "error", "message"),
    [
        (pd.Series(SIDES).drop(4), ValueError, "groups has no group for node 4"),
        (SIDES | {2: np.nan}, ValueError, "no group for node 2"),
        (pd.Series(SIDES | {5: None}), ValueError, "no group for node 5"),
        (pd.Series(SIDES).rename(str), ValueError, "no group for node 0"),
        ([{0, 1, 2}, {4, 5}], ValueError, "no group for node 3"),
        (pd.Series(SIDES).iloc[[*range(6), 1]], ValueError, "groups lists 1 twice"),
        ([{0, 1, 2, 3}, {3, 4, 5}], ValueError, "groups lists 3 twice"),
        ({v: ["a"] for v in range(6)}, TypeError, "groups must give each node one"),
        ([0, 0, 0, 1, 1, 1], TypeError, r"groups must be a Series.*not \[0, 0"),
        (pd.DataFrame({"side": SIDES}), TypeError, "groups must be a Series"),
        ("club", TypeError, "groups must be a Series.*not 'club'"),
        (2, TypeError, "groups must be a Series.*not 2"),
    ],
)
def test_bad_groups_are_refused_by_name(measure, groups, error, message):
    with pytest.raises(error, match=message):
        measure(BRIDGED, groups)


@pytest.mark.parametrize(
    ("weights", "keywords", "error", "message"),
    [
        (None, {"resolution": -1}, ValueError, "resolution must be.*not -1"),
        (None, {"resolution": math.nan}, ValueError, "resolution must be.*not nan"),
        (None, {"weighted": "weight"}, TypeError, "weighted must be True or False"),
        (None, {"weighted": True}, ValueError, "the graph has no weights"),
        ([1] * 6 + [-2], {"weighted": True}, ValueError, "each weight.*not -2"),
    ],
)
def test_bad_options_are_refused_by_name(weights, keywords, error, message):
    with pytest.raises(error, match=message):
        nl.modularity(
            nl.Graph.from_edges(TRIANGLES, weights=weights), SIDES, **keywords
        )


@pytest.mark.parametrize("dtype", ["int64", "uint64", "Int64", "category"])
@pytest.mark.parametrize("names", [(0, 1), (5, 2), (6, 0), (2**32, 0), (2**32 + 1, 1)])
def test_whole_numbers_of_any_size_are_only_the_names_of_groups(names, dtype):
    triangles = nl.Graph.from_edges([(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)])
    groups = pd.Series(np.repeat(names, 3), dtype=dtype)
    assert nl.modularity(triangles, groups) == 0.5
    assert nl.modularity(triangles, groups.astype("int64") - 1) == 0.5
