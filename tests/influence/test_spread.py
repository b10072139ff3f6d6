from collections import Counter

import joblib
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netlab as nl
from tests.graphs import networkx_graphs
from tests.influence.instances import KINDS, small_model, spread_by_rounds

each_kind = pytest.mark.parametrize("kind", KINDS)


@given(st.sampled_from(KINDS), st.integers(0, 9_999), st.integers(0, 3))
def test_live_edge_worlds_give_the_spread_of_the_models_own_rule(kind, seed, size):
    (model, weights), seeds = small_model(kind, seed), [f"v{v}" for v in range(size)]
    assert nl.exact_spread(model, seeds) == pytest.approx(
        spread_by_rounds(kind, weights, seeds)
    )


@each_kind
@pytest.mark.slow
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(x, marks=pytest.mark.repeat) for x in (1, 2))]
)
def test_cascades_and_sampled_worlds_agree_with_the_exact_spread(kind, seed):
    model, seeds = small_model(kind, seed, m=14)[0], ["v0", "v1"]
    exact = nl.exact_spread(model, seeds)
    nl.check(
        "worlds", theory=exact, measured=nl.spread(model, seeds, runs=10**6, rng=1)
    )
    direct = nl.simulate(
        lambda rng: len(nl.cascade(model, seeds, rng=rng)), 3_000, rng=1
    )
    nl.check("direct", theory=exact, measured=direct)


@given(networkx_graphs())
def test_sure_arcs_reach_by_distance_and_dead_arcs_reach_nothing(graph):
    seeds = [*list(graph)[:2], next(iter(graph))]
    rounds = nx.multi_source_dijkstra_path_length(graph, set(seeds))
    sure, dead = (nl.IndependentCascade(graph, p) for p in (1, 0))
    assert nl.cascade(sure, seeds).to_dict() == rounds
    assert nl.spread(sure, seeds, runs=5).mean == len(rounds)
    assert (
        nl.spread(dead, seeds, runs=5).mean
        == len(nl.cascade(dead, seeds))
        == len(set(seeds))
    )


def test_a_threshold_node_keeps_one_arc_or_none():
    graph = nl.Graph.from_edges([(0, 2), (1, 2)], directed=True, weights=[0.1, 0.6])
    model = nl.LinearThreshold(graph, "weights")
    for seeds, chance in ([0], 0.1), ([1], 0.6), ([0, 1], 0.7):
        assert nl.exact_spread(model, seeds) == pytest.approx(len(seeds) + chance)
        nl.check(
            "kept", theory=len(seeds) + chance, measured=nl.spread(model, seeds, rng=1)
        )


@each_kind
def test_an_undirected_edge_acts_both_ways_by_the_heads_degree(kind):
    model = kind(nx.star_graph(4), "in-degree")
    assert nl.exact_spread(model, [0]) == 5
    assert nl.exact_spread(model, [1]) == pytest.approx(1 + 4 / 4)


def test_the_seed_decides_the_result_whatever_the_number_of_threads(monkeypatch):
    model, results = nl.IndependentCascade(nl.gnp(3_000, 0.002, rng=1), 0.15), []
    for threads in 1, 2:
        monkeypatch.setattr(joblib, "cpu_count", lambda threads=threads: threads)
        results.append(
            (
                nl.spread(model, [0], rng=1),
                nl.greedy_seeds(model, 3, worlds=99, rng=1).seeds,
            )
        )
    assert results[0] == results[1]


PAIR = nl.Graph.from_edges([(0, 2), (1, 2)], directed=True)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nl.LinearThreshold(PAIR, 0.8), "into 2 add up to 1.6"),
        (lambda: nl.IndependentCascade(PAIR, 1.5), "p must be a number from 0 to 1"),
        (lambda: nl.IndependentCascade(PAIR, "degree"), '"weights" or "in-degree"'),
        (lambda: nl.IndependentCascade(PAIR, "weights"), "has none"),
        (
            lambda: nl.IndependentCascade(
                nx.Graph([(0, 1, {"weight": 1}), (1, 2)]), "weights"
            ),
            r"\(1, 2\) has nan",
        ),
        (lambda: nl.spread(nl.IndependentCascade(PAIR, 1), [7]), "7 is not among"),
        (lambda: nl.spread(PAIR, [0]), "model must be"),
        (
            lambda: nl.exact_spread(nl.IndependentCascade(nl.gnm(20, 11), 0.5), [0]),
            "2\\^22",
        ),
        (
            lambda: nl.exact_spread(nl.IndependentCascade(nl.gnm(10**5, 0), 1), [0]),
            "use spread",
        ),
        (
            lambda: nl.best_seeds(nl.IndependentCascade(nl.gnm(60, 0), 1), 30),
            "too many sets",
        ),
        (
            lambda: nl.greedy_seeds(nl.IndependentCascade(nl.gnm(10**7, 0), 1), 1),
            "reverse_sampling",
        ),
    ],
)
def test_impossible_requests_are_refused_with_their_cause(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


PATH = nx.DiGraph([(2, 1, {"weight": 0.25}), (1, 0, {"weight": 0.5})])
TAKING_SEEDS = [
    nl.exact_spread,
    lambda model, seeds: nl.spread(model, seeds, runs=2).mean,
    lambda model, seeds: len(nl.cascade(model, seeds)),
    lambda model, seeds: nl.Sketches(model, worlds=2).spread(seeds),
]


@pytest.mark.parametrize("measure", TAKING_SEEDS)
def test_seeds_are_labels_in_any_collection(measure):
    model, scores = nl.IndependentCascade(PATH, 1), pd.Series({0: 0, 1: 0, 2: 1})
    top = scores.nlargest(1).index
    for seeds in [2], {2}, np.array([2]), iter([2]), top, Counter([2, 2]).keys():
        assert measure(model, seeds) == 3


@pytest.mark.parametrize("measure", TAKING_SEEDS)
@pytest.mark.parametrize(
    ("seeds", "message"),
    [
        (nl.degrees(PATH).nlargest(1), r"\.index"),
        (pd.Series(dict(PATH.degree)).nlargest(1), r"\.index"),
        (pd.Series([1, 1, 0]).value_counts(), r"\.index"),
        ([True, False, True], "mask"),
        (pd.DataFrame({0: [2]}), "table"),
        (2, "collection"),
        ("2", "collection"),
    ],
)
def test_numbers_about_nodes_are_never_taken_for_seeds(measure, seeds, message):
    with pytest.raises(TypeError, match=message):
        measure(nl.IndependentCascade(PATH, 1), seeds)


@each_kind
@pytest.mark.parametrize("form", [pd.Series, dict, lambda x: list(x.values())])
def test_a_number_for_each_edge_must_come_on_the_graph(kind, form):
    with pytest.raises(TypeError, match='give the graph those weights, and pass "weig'):
        kind(PATH, form(nx.get_edge_attributes(PATH, "weight")))
    assert nl.exact_spread(kind(PATH, "weights"), [2]) == 1 + 0.25 + 0.25 * 0.5


def test_random_streams_leave_numpys_global_state_alone():
    before = np.random.get_state()[1].copy()  # noqa: NPY002
    nl.sketch_seeds(nl.IndependentCascade(PAIR, 0.5), 1)
    assert (np.random.get_state()[1] == before).all()  # noqa: NPY002
