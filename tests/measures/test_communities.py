"""Communities, against brute force, known divisions, networkx and igraph."""

import random
import tracemalloc
from itertools import combinations

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import netlab as nl
from netlab._support import compiled
from netlab.measures import leiden
from netlab.measures.communities import _first_level, _leiden, _pieces
from tests.graphs import networkx_graphs

BRIDGED = [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3), (2, 3)]
SEEDS = st.integers(0, 10**6)
quick = settings(max_examples=25, deadline=None, derandomize=True)


def as_sets(found):
    return [set(nodes) for nodes in found.groupby(found).groups.values()]


def score(graph, found, weight=None):
    return nx.community.modularity(graph, as_sets(found), weight=weight)


def best_score(graph):
    """The highest modularity of all the divisions, which are listed."""
    divisions = [[0]]
    for _ in range(len(graph) - 1):
        divisions = [[*d, c] for d in divisions for c in range(max(d) + 2)]
    divisions = np.array(divisions)
    together = divisions[:, :, None] == divisions[:, None, :]
    matrix = nx.modularity_matrix(graph)
    return (together * matrix).sum(axis=(1, 2)).max() / (2 * len(graph.edges))


@pytest.mark.parametrize(
    ("resolution", "expected"),
    [(0.1, [0] * 6), (1, [0, 0, 0, 1, 1, 1]), (5, range(6)), (1e308, range(6))],
)
def test_the_resolution_sets_how_two_bridged_triangles_divide(resolution, expected):
    graph = nl.Graph.from_edges(BRIDGED)
    for seed in range(5):
        found = nl.communities(graph, resolution=resolution, rng=seed)
        assert found.tolist() == list(expected)


def test_a_graph_full_of_ties_ends_at_its_best_division():
    graph = nx.graph_atlas(676)
    best = best_score(graph)
    assert best == pytest.approx(0.155)
    for seed in range(30):
        assert score(graph, nl.communities(graph, rng=seed)) == pytest.approx(best)


@pytest.mark.parametrize("weight", [0.1, 1 / 3, 1e-320, 1.7e308])
def test_equal_weights_of_any_size_are_as_none(weight):
    graph = nx.graph_atlas(676).to_directed()
    nx.set_edge_attributes(graph, weight, "weight")
    found = nl.communities(graph, weighted=True, rng=1)
    assert found.equals(nl.communities(graph, rng=1))


@pytest.mark.parametrize(("weight", "best"), [(None, 0.4198), ("weight", 0.4449)])
def test_the_karate_club_gets_its_best_division(weight, best):
    club = nx.karate_club_graph()
    found = nl.communities(club, weighted=bool(weight), rng=1)
    assert score(club, found, weight) == pytest.approx(best, abs=5e-5)


def test_planted_blocks_are_found():
    graph = nx.random_partition_graph([60, 50, 40, 30], 0.4, 0.01, seed=1)
    assert as_sets(nl.communities(graph, rng=1)) == graph.graph["partition"]


@quick
@given(networkx_graphs(), st.sampled_from([0.3, 1, 4]), st.booleans(), SEEDS)
def test_communities_are_connected_and_numbered_by_size_then_first_node(
    graph, resolution, weighted, seed
):
    graph.add_edge("a", "b")  # so that there are weights
    choose = random.Random(seed)
    for edge in graph.edges:
        graph.edges[edge]["weight"] = choose.choice([0, 0.1, 0.3, 1e-30, 7])
    found = nl.communities(graph, resolution=resolution, weighted=weighted, rng=seed)
    assert found.index.tolist() == list(graph)

    ties = nx.empty_graph(list(graph))
    ties.add_edges_from(
        e for e in graph.edges if graph.edges[e]["weight"] or not weighted
    )
    assert all(nx.is_connected(ties.subgraph(nodes)) for nodes in as_sets(found))
    numbers = found.tolist()
    keys = [(-numbers.count(c), numbers.index(c)) for c in range(found.nunique())]
    assert keys == sorted(keys)


@quick
@given(networkx_graphs(), SEEDS)
def test_resolution_0_gives_the_components(graph, seed):
    found = nl.communities(graph, resolution=0, rng=seed)
    pieces = nx.connected_components(graph.to_undirected())
    assert set(map(frozenset, as_sets(found))) == set(map(frozenset, pieces))


@pytest.mark.parametrize("resolution", [0.5, 1, 3])
def test_no_two_communities_would_gain_by_merging(resolution):
    graph = nx.les_miserables_graph()
    found = as_sets(nl.communities(graph, resolution=resolution, weighted=True, rng=1))
    own = nx.community.modularity(graph, found, resolution=resolution)
    for a, b in combinations(found, 2):
        merged = [a | b, *(c for c in found if c not in (a, b))]
        assert nx.community.modularity(graph, merged, resolution=resolution) < own


@quick
@given(SEEDS)
def test_aggregation_keeps_the_modularity_of_every_division(seed):
    rng = np.random.default_rng(seed)
    graph = nx.gnm_random_graph(30, 80, seed=seed)
    for edge in graph.edges:
        graph.edges[edge]["weight"] = rng.random()
    part = rng.integers(12, size=30, dtype=np.uint32)
    count = leiden.renumber(part)
    level = _first_level(nl.Graph.from_networkx(graph), True, 2)
    level = leiden.aggregate(level, part, count)
    community = rng.integers(4, size=count, dtype=np.uint32)
    sets = [set(np.flatnonzero(community[part] == c)) for c in set(community)]
    expected = nx.community.modularity(graph, sets, resolution=2)
    own = leiden.quality(level, community)
    assert own == pytest.approx(expected, abs=1e-6)


@quick
@given(SEEDS, st.booleans(), st.sampled_from([0.5, 1, 3]))
def test_a_pass_raises_the_modularity_by_the_gain_that_it_reports(
    seed, weighted, gamma
):
    rng = np.random.default_rng(seed)
    graph = nx.gnm_random_graph(60, 200, seed=seed)
    for edge in graph.edges:
        graph.edges[edge]["weight"] = rng.random() if weighted else 1
    level = _first_level(nl.Graph.from_networkx(graph), weighted, gamma)
    start = rng.integers(5, size=60, dtype=np.uint32)
    found, gained = _leiden(level, start.copy(), rng)
    before, after = (
        nx.community.modularity(graph, as_sets(pd.Series(each)), resolution=gamma)
        for each in (start, found)
    )
    assert gained > 0
    assert after - before == pytest.approx(2 * gained / level.degree.sum(), abs=1e-6)


def test_a_community_in_pieces_is_split_and_a_weight_of_0_does_not_hold_it():
    graph = nl.Graph.from_edges(BRIDGED, weights=[1, 1, 1, 1, 1, 1, 0])
    apart, together = np.array([0, 0, 1, 1, 0, 0]), np.zeros(6, int)
    assert _pieces(graph, apart, False)[0].tolist() == [0, 0, 1, 1, 2, 2]
    assert _pieces(graph, together, False)[0].tolist() == [0] * 6
    assert _pieces(graph, together, True)[0].tolist() == [0, 0, 0, 1, 1, 1]


def test_a_long_path_with_rising_weights_is_cut_into_arcs_of_like_weight():
    n = 3 * leiden.RUN + 7
    edges = np.column_stack([np.arange(n - 1), np.arange(1, n)])
    path = nl.Graph.from_edges(edges, weights=np.arange(n, 2 * n - 1))
    found = nl.communities(path, weighted=True, rng=1)
    # With equal weights, √n equal arcs are best, and score about 1 − 2/√n.
    assert nl.modularity(path, found, weighted=True) > 0.995 * (1 - 2 / n**0.5)
    assert np.count_nonzero(np.diff(found)) == found.nunique() - 1


@pytest.mark.parametrize(
    ("n", "m"), [(20_000, 30_000), (5_000, 50_000), (1_000, 5_000)]
)
def test_the_levels_of_a_random_graph_fit_in_64_bytes_an_edge(n, m):
    graph = nl.gnm(n, m, rng=1)
    nl.communities(nl.gnm(9, 12, rng=1))  # compiling takes memory too
    tracemalloc.start()
    nl.communities(graph, rng=1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak <= 64 * m


SMALL = ["celegans", "netscience", "polblogs", "serengeti", "ecoli"]
WEIGHTED = ["celegans", "netscience", "hep-th", "cond-mat"]


@pytest.mark.parametrize(
    ("name", "weighted"),
    [
        pytest.param(name, weighted, marks=() if name in SMALL else pytest.mark.slow)
        for name in nl.datasets.catalog().index
        for weighted in ([False, True] if name in WEIGHTED else [False])
    ],
)
def test_real_networks_get_the_modularity_of_igraphs_leiden(name, weighted):
    graph = nl.datasets.load(name).to_undirected()
    theirs = igraph.Graph(graph.n, graph.edge_index.tolist())
    weights = graph.weights.tolist() if weighted else None
    random.seed(1)
    # Only on the small networks do igraph's runs differ much.
    runs = [
        theirs.community_leiden("modularity", weights, n_iterations=-1)
        for _ in range(min(20, 1 + 40_000 // graph.m))
    ]
    mean = np.mean([theirs.modularity(run.membership, weights) for run in runs])
    for seed in range(2):
        found = nl.communities(graph, weighted=weighted, rng=seed)
        assert theirs.modularity(found.tolist(), weights) >= 0.995 * mean


@pytest.mark.parametrize("weighted", [False, True])
def test_a_directed_graph_divides_as_its_undirected_graph(weighted):
    graph = nl.datasets.load("celegans")
    found = nl.communities(graph, weighted=weighted, rng=1)
    assert found.equals(nl.communities(graph.to_undirected(), weighted=weighted, rng=1))


def test_opposite_edges_add_their_weights_but_otherwise_count_once():
    square = [(0, 1), (1, 0), (2, 3), (3, 2), (1, 2), (3, 0)]
    for across, expected in (3, [0, 0, 1, 1]), (5, [0, 1, 1, 0]):
        weights = [2, 2, 2, 2, across, across]
        graph = nl.Graph.from_edges(square, directed=True, weights=weights)
        assert nl.communities(graph, weighted=True, rng=1).tolist() == expected
    # At this resolution the triangles would part, if their edges counted twice.
    arcs = nl.Graph.from_edges(
        BRIDGED + [(v, u) for u, v in BRIDGED[:6]], directed=True
    )
    assert nl.communities(arcs, resolution=0.2, rng=1).nunique() == 1


def test_the_seed_decides_the_result_however_the_work_is_cut(monkeypatch):
    graph = nl.gnm(300, 900, rng=1)
    found = nl.communities(graph, rng=1)
    assert not found.equals(nl.communities(graph, rng=2))
    monkeypatch.setattr(compiled, "BLOCK_STEPS", 500)
    assert found.equals(nl.communities(graph, rng=np.random.default_rng(1)))


def test_nodes_without_ties_are_alone():
    assert nl.communities(nx.Graph()).empty
    assert nl.communities(nx.empty_graph(3)).tolist() == [0, 1, 2]
    assert nl.communities(nl.Graph.from_edges([(1, 2)], n=4)).tolist() == [1, 0, 0, 2]
    nothing = nl.Graph.from_edges([(0, 1)], weights=[0])
    assert nl.communities(nothing, weighted=True).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("resolution", -1, ValueError),
        ("resolution", np.nan, ValueError),
        ("resolution", np.inf, ValueError),
        ("resolution", "1", TypeError),
        ("weighted", "no", TypeError),
        ("weighted", True, ValueError),
        ("rng", -1, ValueError),
    ],
)
def test_a_bad_argument_is_refused_by_name(name, value, error):
    with pytest.raises(error, match=name):
        nl.communities(nl.Graph.from_edges(BRIDGED), **{name: value})


@pytest.mark.parametrize("data", [{"weight": w} for w in (-1, np.nan, np.inf)] + [{}])
def test_a_bad_weight_is_refused_even_if_the_opposite_edge_outweighs_it(data):
    graph = nx.DiGraph([(0, 1, data), (1, 0, {"weight": 5})])
    with pytest.raises(ValueError, match="weight"):
        nl.communities(graph, weighted=True)
    assert nl.communities(graph).tolist() == [0, 0]
