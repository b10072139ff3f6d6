"""Eigenvector centrality."""

from functools import partial

import numpy as np
import pandas as pd

from netlab._support.arguments import Array
from netlab._support.compiled import added, kernel
from netlab._support.progress import progress_bar
from netlab.graph import GraphLike, as_graph
from netlab.graph.adjacency import edge_array, on_halves, worth_halving
from netlab.measures.components import groups, strong_groups
from netlab.measures.lanczos import MAX_STEPS, leading_eigenvector, tied_for_lead

# Power iteration stops when no score changes by more than this.
TOLERANCE = 1e-13


def eigenvector_centrality(graph: GraphLike) -> pd.Series:
    """Return scores in proportion to the sum of the neighbours' scores.

    They are the eigenvector of the adjacency matrix for its largest eigenvalue λ₁, as
    chapter 22 shows. In a directed graph a node scores by the edges that point to it.
    Weights are ignored.

    Only the component with the largest λ₁ has scores above 0, and it need not be the
    one with the most nodes. In a directed graph that is a strong component, with all
    that it reaches. A ValueError says so if two components tie, or if λ₁ is 0, as in a
    directed graph with no cycle. Takes O(n + m) time for each step: some tens, or
    thousands on a long lattice. After 100,000 steps it raises a RuntimeError.

    Parameters
    ----------
    graph : Graph or networkx graph
        The graph to measure.

    Returns
    -------
    Series
        The scores, by node. None is negative, and their squares sum to 1.

    See Also
    --------
    pagerank : A score that every graph has, and that is always unique.
    hits : Separate scores for pointing and for being pointed to.

    Examples
    --------
    >>> path = nl.Graph.from_edges([(0, 1), (1, 2)], n=4)
    >>> nl.eigenvector_centrality(path).round(3).tolist()
    [0.5, 0.707, 0.5, 0.0]
    """
    graph = as_graph(graph)
    group, sizes = strong_groups(graph) if graph.directed else groups(graph)
    # Each eigenvalue belongs to one component, and a lone node's is 0.
    contenders = np.count_nonzero(sizes > 1)
    if contenders == 0:
        raise ValueError(
            "graph has no eigenvector centrality: λ₁ is 0, since no walk can return to "
            "its start; pagerank ranks any graph"
        )
    edges, scores = edge_array(graph), (sizes > 1).astype(float).take(group)
    if graph.directed:
        if contenders > 1:
            # Edges between components change no eigenvalue.
            inner = edges[group[edges[:, 0]] == group[edges[:, 1]]]
            inner.setflags(write=False)  # numba compiles anew for a writable array
            scores = _power_iteration(inner, scores)
            product = _multiply(inner, False, scores)
            scores[group != _leading_group(group, scores, product)] = 0
        scores = _power_iteration(edges, scores)
    else:
        multiply = partial(_multiply, edges, True)
        scores = abs(leading_eigenvector(multiply, scores, graph.m))
        if contenders > 1:
            scores[group != _leading_group(group, scores, multiply(scores))] = 0
        scores /= np.sqrt(np.sum(scores**2))
    return pd.Series(scores, graph.labels, name="eigenvector", copy=False)


def _leading_group(group: Array, scores: Array, product: Array) -> int:
    """Return the component with the largest λ₁. The others hold only rounding error."""
    squares = np.bincount(group, scores**2)
    squares[squares < 1e-20] = np.inf
    eigenvalues = np.bincount(group, scores * product) / squares  # Rayleigh quotients
    tied = tied_for_lead(eigenvalues, len(group)).sum()
    if tied > 1:
        raise ValueError(
            f"graph has no single eigenvector centrality: λ₁ = {eigenvalues.max():.6g} "
            f"is tied between {tied:,} components; take one at a time, or use pagerank"
        )
    return int(eigenvalues.argmax())


def _power_iteration(edges: Array, scores: Array) -> Array:
    """Return the limit of passing scores along directed edges, at unit length."""
    with progress_bar(MAX_STEPS, "ranking") as bar:
        for _ in range(MAX_STEPS):
            scores, change = _step(scores, _multiply(edges, False, scores))
            if change <= TOLERANCE:
                return scores
            bar.update()
    raise RuntimeError(f"the scores did not converge in {MAX_STEPS:,} steps")


@kernel
def _step(scores: Array, received: Array) -> tuple[Array, float]:
    """Return the next scores, at unit length, and the most that any has changed."""
    new_scores = received  # reusing its memory
    squares = change = 0.0
    for v in range(len(scores)):
        # Each node keeps its own score too, or scores could circle for ever.
        new_scores[v] += scores[v]
        squares += new_scores[v] ** 2
    scale = 1 / np.sqrt(squares)
    for v in range(len(scores)):
        new_scores[v] *= scale
        change = max(change, abs(new_scores[v] - scores[v]))
    return new_scores, change


def _multiply(edges: Array, both_ways: bool, scores: Array) -> Array:
    """Multiply by the adjacency matrix: a node gets the scores that point to it."""
    received = np.zeros(len(scores))
    if not worth_halving(edges, len(scores)):
        _pass_on(edges, both_ways, scores, received)
        return received
    sums = [received, np.zeros(len(scores))]
    on_halves(edges, lambda i, half: _pass_on(half, both_ways, scores, sums[i]))
    return added(sums)


@kernel
def _pass_on(edges: Array, both_ways: bool, scores: Array, received: Array) -> None:
    for i in range(len(edges)):
        u, v = edges[i, 0], edges[i, 1]
        received[v] += scores[u]
        if both_ways:
            received[u] += scores[v]
