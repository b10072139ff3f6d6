"""Triangles, and the three clustering coefficients that count them."""

import math

import numpy as np
import pandas as pd

from netlab._support.arguments import Array, probability
from netlab._support.compiled import added, in_threads, kernel
from netlab.graph import Graph, GraphLike, as_graph
from netlab.graph.adjacency import adjacency_of, edge_array
from netlab.measures.degrees import degree_array


def triangles(graph: GraphLike) -> pd.Series:
    """Return the number of triangles at each node.

    Direction is ignored. Chapter 2 predicts their number in a random graph. Takes
    O(m^1.5) time (Chiba and Nishizeki, 1985), and close to O(m) on most real networks.

    Parameters
    ----------
    graph : Graph or networkx graph
        The graph to measure.

    Returns
    -------
    Series
        The counts, by node. Their sum counts each triangle three times.

    See Also
    --------
    local_clustering : Each count as a share of the most that it could be.

    Examples
    --------
    >>> graph = nl.Graph.from_edges([(0, 1), (1, 2), (2, 0), (2, 3)])
    >>> nl.triangles(graph).tolist()
    [1, 1, 1, 0]
    """
    graph = as_graph(graph)
    closed, _ = neighbour_pairs(graph)
    return pd.Series(closed, graph.labels, name="triangles", copy=False)


def local_clustering(graph: GraphLike, *, low_degree: float = 0.0) -> pd.Series:
    """Return, for each node, the share of pairs of its neighbours that are joined.

    Direction is ignored. Chapter 1 defines it. The cost is that of `triangles`.

    Parameters
    ----------
    graph : Graph or networkx graph
        The graph to measure.
    low_degree : float, default 0
        What a node of degree 0 or 1 gets, since it has no such pair: a number from 0 to
        1, or NaN.

    Returns
    -------
    Series
        The shares, by node.

    See Also
    --------
    average_clustering : Their mean.
    transitivity : One share, over all the pairs.

    Examples
    --------
    >>> graph = nl.Graph.from_edges([(0, 1), (1, 2), (2, 0), (2, 3)])
    >>> nl.local_clustering(graph).round(3).tolist()
    [1.0, 1.0, 0.333, 0.0]
    """
    graph = as_graph(graph)
    if not (isinstance(low_degree, float | np.floating) and math.isnan(low_degree)):
        low_degree = probability("low_degree (unless NaN)", low_degree)
    shares = local_shares(*neighbour_pairs(graph), float(low_degree))
    return pd.Series(shares, graph.labels, name="clustering", copy=False)


def average_clustering(graph: GraphLike, *, low_degree: float = 0.0) -> float:
    """Return the mean of `local_clustering` over the nodes.

    Direction is ignored. Chapter 1 compares it with the transitivity.

    Parameters
    ----------
    graph : Graph or networkx graph
        The graph to measure.
    low_degree : float, default 0
        What a node of degree 0 or 1 counts as, from 0 to 1. NaN leaves it out.

    Returns
    -------
    float
        The mean, or NaN if no node is left to count.

    See Also
    --------
    local_clustering : The value at each node.
    transitivity : The mean that gives each pair of neighbours the same weight.

    Examples
    --------
    >>> graph = nl.Graph.from_edges([(0, 1), (1, 2), (2, 0), (2, 3)])
    >>> round(nl.average_clustering(graph), 3)
    0.583
    >>> round(nl.average_clustering(graph, low_degree=float("nan")), 3)
    0.778
    """
    return float(local_clustering(graph, low_degree=low_degree).mean())


def transitivity(graph: GraphLike) -> float:
    """Return the share of all two-edge paths that a third edge closes.

    Direction is ignored. Chapter 1 defines it. The cost is that of `triangles`.

    Parameters
    ----------
    graph : Graph or networkx graph
        The graph to measure.

    Returns
    -------
    float
        The share, or NaN if the graph has no two-edge path.

    See Also
    --------
    average_clustering : The mean that gives each node the same weight.

    Examples
    --------
    >>> graph = nl.Graph.from_edges([(0, 1), (1, 2), (2, 0), (2, 3)])
    >>> nl.transitivity(graph)
    0.6
    """
    return overall_share(*neighbour_pairs(as_graph(graph)))


@kernel
def local_shares(closed: Array, pairs: Array, low_degree: float) -> Array:
    """Return the share of each node's pairs of neighbours that are joined."""
    shares = np.empty(len(pairs))
    for u in range(len(pairs)):
        share = closed[u] / pairs[u]
        shares[u] = share if pairs[u] else low_degree
    return shares


def overall_share(closed: Array, pairs: Array) -> float:
    """Return the share of all the pairs of neighbours that are joined."""
    return int(closed.sum()) / int(pairs.sum()) if pairs.any() else math.nan


def neighbour_pairs(graph: Graph) -> tuple[Array, Array]:
    """Return each node's number of joined pairs of neighbours, and of all pairs."""
    graph = graph.to_undirected()
    n, degree = graph.n, degree_array(graph)
    uphill, steps = _point_uphill(edge_array(graph), degree)
    offsets, targets = adjacency_of(uphill, n, both_ways=False)
    del uphill

    states = in_threads(
        lambda state, first, last: _close(offsets, targets, first, last, *state),
        lambda: (np.zeros(n, np.uint8), np.zeros(n, np.int64)),
        items=n,
        steps=16 * graph.m + steps,
        task="triangles",
    )
    closed = added(counts for _, counts in states)
    return closed, degree * (degree - 1) // 2


# Point each edge at its end of higher degree. No node is then left with more than
# √(2m) edges, however large a hub it is. The lower degrees add up to a bound on the
# steps that are left to take.
@kernel
def _point_uphill(edges: Array, degree: Array) -> tuple[Array, int]:
    uphill, steps = np.empty((len(edges), 2), np.uint32), 0
    for i in range(len(edges)):
        u, v = min(edges[i, 0], edges[i, 1]), max(edges[i, 0], edges[i, 1])
        steps += min(degree[u], degree[v])
        if degree[u] > degree[v]:
            u, v = v, u
        uphill[i, 0], uphill[i, 1] = u, v
    return uphill, steps


# A triangle has one lowest corner u, with u → v → w and u → w. Mark the targets of u,
# then look two steps ahead for a mark. Each w is written down at once and kept only
# if marked, since the processor would often guess an `if` wrong.
@kernel
def _close(
    offsets: Array, targets: Array, first: int, last: int, marked: Array, closed: Array
) -> None:
    corners = np.empty(len(targets) + 1, np.uint32)
    for u in range(first, last):
        start, stop = offsets[u], offsets[u + 1]
        if stop - start < 2:
            continue
        found = np.uint64(0)
        for i in range(start, stop):
            marked[targets[i]] = 1
        for i in range(start, stop):
            v, before = targets[i], found
            for j in range(offsets[v], offsets[v + 1]):
                corners[found] = targets[j]
                found += marked[targets[j]]
            closed[v] += np.int64(found - before)
        closed[u] += np.int64(found)
        for j in range(found):
            closed[corners[j]] += 1
        for i in range(start, stop):
            marked[targets[i]] = 0
