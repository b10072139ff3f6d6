import warnings

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netlab as nl
from netlab.measures import lanczos
from tests.graphs import networkx_graphs


def solve_pagerank(matrix, damping, landing):
    out = matrix.sum(axis=1, keepdims=True)
    moves = np.where(out > 0, matrix / np.where(out > 0, out, 1), landing)
    return np.linalg.solve(
        np.eye(len(matrix)) - damping * moves.T, (1 - damping) * landing
    )


def solve_hits(matrix):
    """Return the scores, and whether they are tied."""
    if (matrix == matrix.T).all():
        # Rounding cannot tell a nearly bipartite part from one that is, so ask.
        values, vectors = np.linalg.eigh(matrix)
        leading = vectors[:, values > values[-1] * (1 - 1e-12)]
        for nodes in nx.connected_components(graph := nx.Graph(matrix)):
            part, inside = graph.subgraph(nodes), leading @ leading.sum(axis=0)
            if nx.is_bipartite(part) and inside[list(nodes)].sum() > 0.5:
                signs = np.zeros(len(matrix))
                for v, side in nx.bipartite.color(part).items():
                    signs[v] = (-1) ** side
                mirror = signs * inside / np.linalg.norm(signs * inside)
                leading = np.column_stack([leading, mirror])
    else:
        values, vectors = np.linalg.eigh(matrix @ matrix.T)
        leading = vectors[:, values > values[-1] * (1 - 1e-11)]
    hub = leading @ leading.sum(axis=0)
    scores = np.column_stack([hub, matrix.T @ hub])
    return scores / scores.sum(axis=0), leading.shape[1] > 1


@given(
    networkx_graphs(),
    st.sampled_from([0, 0.5, 0.85, 0.99]),
    st.booleans(),
    st.booleans(),
)
def test_pagerank_agrees_with_a_dense_solve(graph, damping, weighted, personal):
    rng = np.random.default_rng(1)
    weighted &= len(graph.edges) > 0
    for *_, data in graph.edges(data=True):
        data["weight"] = rng.choice([0, 0.5, 1, 30])
    chances = dict(zip(list(graph)[::-3], rng.random(len(graph)), strict=False))
    landing = np.array([chances.get(v, 0) if personal else 1 for v in graph])
    matrix = nx.to_numpy_array(graph, weight="weight" if weighted else None)
    ours = nl.pagerank(
        graph,
        damping=damping,
        weighted=weighted,
        teleport=chances if personal else None,
    )
    assert ours.index.tolist() == list(graph)
    assert (
        abs(ours - solve_pagerank(matrix, damping, landing / landing.sum())).sum()
        < 1e-9
    )


@pytest.mark.slow
@given(networkx_graphs().filter(lambda graph: len(graph.edges) > 0))
def test_hits_agrees_with_a_dense_solve_and_warns_only_of_true_ties(graph):
    expected, tied = solve_hits(nx.to_numpy_array(graph))
    with warnings.catch_warnings(record=True, action="always") as caught:
        ours = nl.hits(graph)
    assert len(caught) == tied
    assert (ours.to_numpy() >= 0).all()
    np.testing.assert_allclose(ours, expected, rtol=0, atol=1e-9)


@pytest.mark.parametrize(
    "name",
    [
        "celegans",
        "ecoli",
        pytest.param("polblogs", marks=pytest.mark.slow),
        pytest.param("netscience", marks=pytest.mark.slow),
    ],
)
def test_rankings_of_real_networks_agree_with_a_dense_solve(name):
    graph = nl.datasets.load(name)
    matrix = graph.to_scipy().toarray().astype(float)
    expected = solve_pagerank(matrix, 0.85, np.full(graph.n, 1 / graph.n))
    assert abs(nl.pagerank(graph) - expected).sum() < 1e-9
    assert abs(nl.hits(graph).to_numpy() - solve_hits(matrix)[0]).sum() < 1e-9


@pytest.mark.slow
def test_hits_on_a_path_too_long_to_keep_the_basis_is_a_sine_wave():
    n = 9_000
    with pytest.warns(UserWarning, match="tie"):
        hub = nl.hits(nx.path_graph(n))["hub"]
    wave = np.sin(np.pi * np.arange(1, n + 1) / (n + 1))
    np.testing.assert_allclose(hub, wave / wave.sum(), rtol=0, atol=1e-9)


def test_isolated_nodes_do_not_loosen_the_tolerance():
    path = nl.Graph.from_edges([(u, u + 1) for u in range(9)], n=2_000, directed=True)
    assert round(nl.pagerank(path)[9], 5) == 0.00264


def test_tied_hubs_share_their_score_with_a_warning():
    stars = nl.Graph.from_edges([(0, 1), (0, 2), (3, 4), (3, 5)], directed=True)
    with pytest.warns(UserWarning, match="2 separate groups .* tie") as caught:
        scores = nl.hits(stars)
    assert caught[0].filename == __file__
    assert scores["hub"].tolist() == pytest.approx([0.5, 0, 0, 0.5, 0, 0])


def test_the_sides_of_a_bipartite_graph_tie_however_large_its_hubs():
    n, shared = 300_000, 100_000
    hubs = np.repeat([0, 1], [n - 2, shared])
    leaves = np.append(np.arange(2, n), np.arange(2, 2 + shared))
    with pytest.warns(UserWarning, match="2 separate groups .* tie"):
        scores = nl.hits(nl.Graph.from_edges(np.column_stack([hubs, leaves])))
    # The two hubs' entries of AᵀA count their own and their shared leaves.
    leading = abs(np.linalg.eigh([[n - 2, shared], [shared, shared]])[1][:, -1])
    for score in scores["hub"], scores["authority"]:
        assert score.min() > 0
        assert score[0] / score[1] == pytest.approx(leading[0] / leading[1])


def test_hits_refuses_to_return_scores_that_have_not_converged(monkeypatch):
    monkeypatch.setattr(lanczos, "MAX_STEPS", 20)
    with pytest.raises(RuntimeError, match="did not converge in 20 steps"):
        nl.hits(nx.path_graph(500))


def test_rounding_does_not_tip_the_balance_between_two_copies_of_a_graph():
    part = nx.gnp_random_graph(40, 0.9, seed=1)
    other = nx.Graph(list(part.edges)[::-1])
    with pytest.warns(UserWarning, match="tie"):
        scores = nl.hits(nx.disjoint_union(part, other))
    assert scores[:40].sum().tolist() == pytest.approx([0.5, 0.5], abs=1e-12)


@pytest.mark.parametrize(
    ("bell", "bar"), [(20, 12), (20, 50), (10, 20), (5, 30), (30, 3)]
)
def test_the_two_ends_of_a_barbell_get_equal_scores(bell, bar):
    hub = nl.hits(nx.barbell_graph(bell, bar))["hub"].to_numpy()
    np.testing.assert_allclose(hub, hub[::-1], rtol=0, atol=1e-9)


def test_pagerank_converges_on_tiny_periodic_graphs_at_the_highest_damping():
    for seed in range(300):
        graph = nl.gnm(4, 3 + seed % 4, directed=True, rng=seed)
        exact = solve_pagerank(graph.to_scipy().toarray(), 0.9999, np.eye(4)[0])
        assert (
            abs(nl.pagerank(graph, damping=0.9999, teleport=[0]) - exact).sum() < 1e-9
        )


def test_only_the_ratios_of_one_nodes_weights_matter():
    circuit = [(0, 1), (1, 2), (2, 0)]
    graph = nl.Graph.from_edges(circuit, directed=True, weights=[1e300, 1e-310, 1])
    assert nl.pagerank(graph, weighted=True).tolist() == pytest.approx([1 / 3] * 3)


def test_teleport_takes_a_list_a_dict_or_a_series():
    graph = nx.grid_2d_graph(3, 3)
    homes = {(0, 0): 2, (1, 2): 2}
    forms = list(homes), pd.Series(2, pd.Index(list(homes), tupleize_cols=False))
    for form in forms:
        assert nl.pagerank(graph, teleport=form).equals(
            nl.pagerank(graph, teleport=homes)
        )


def test_graphs_without_edges_are_ranked_evenly_or_not_at_all():
    assert nl.pagerank(nl.gnm(4, 0)).tolist() == pytest.approx([0.25] * 4)
    assert nl.hits(nl.gnm(4, 0)).isna().all(axis=None)
    assert nl.pagerank(nl.gnm(0, 0)).empty
    assert nl.hits(nl.gnm(0, 0)).empty


@pytest.mark.parametrize(
    ("weights", "options", "message"),
    [
        (None, {"damping": 1}, "damping must be a number from 0 to 0.9999"),
        (None, {"weighted": True}, "no weights"),
        ([1, -1], {"weighted": True}, "each weight must be"),
        (None, {"teleport": [7]}, "7 is not among"),
        (None, {"teleport": [0.0, 0.0, 1.0]}, "lists 0.0 twice"),
        (None, {"teleport": pd.Series([2, 1])}, "list of nodes, or a dict"),
        (None, {"teleport": []}, "positive chance"),
        (None, {"teleport": {0: -1, 1: 2}}, "each value of teleport"),
    ],
)
def test_bad_arguments_to_pagerank_are_named(weights, options, message):
    with pytest.raises(ValueError, match=message):
        nl.pagerank(nl.Graph.from_edges([(0, 1), (1, 2)], weights=weights), **options)


@pytest.mark.parametrize("damping", [0.85, 0.999])
@pytest.mark.parametrize("shuffled", [False, True])
def test_pagerank_falls_geometrically_round_a_ring_from_its_home(damping, shuffled):
    n = 600
    ring = np.random.default_rng(1).permutation(n) if shuffled else np.arange(n)
    arcs = np.column_stack([ring, np.roll(ring, -1)])
    graph = nl.Graph.from_edges(arcs, n=n, directed=True)
    rank = nl.pagerank(graph, damping=damping, teleport=[ring[0]])[ring]
    exact = damping ** np.arange(n)
    assert rank.min() >= 0
    assert abs(rank - exact / exact.sum()).sum() <= 1e-10
