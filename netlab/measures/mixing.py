"""Who links to whom: modularity, and assortativity by group or by degree."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from netlab._support.arguments import Array, flag, numbers_between, real_number
from netlab._support.compiled import added, in_threads, kernel
from netlab.graph import Graph, GraphLike, as_graph
from netlab.graph.adjacency import edge_array
from netlab.graph.labels import as_labels, object_array

Groups: TypeAlias = pd.Series | Mapping[Hashable, Hashable] | Iterable[Set[Hashable]]


def modularity(
    graph: GraphLike, groups: Groups, *, resolution: float = 1, weighted: bool = False
) -> float:
    """Return the share of edges within groups, less the share that degrees predict.

    The prediction is that of stub matching (Newman and Girvan, 2004). Chapter 23
    derives it. Takes O(n + m) time.

    Parameters
    ----------
    graph : Graph or networkx graph
        The graph to measure. If it is directed, the prediction matches outgoing stubs
        with incoming ones, as in igraph and networkx.
    groups : Series, dict or collection of sets
        The group of each node, matched by label, or the set of nodes in each group.
        Labels that are not in the graph are ignored.
    resolution : float, default 1
        The factor γ by which the predicted share is multiplied; at least 0.
    weighted : bool, default False
        Whether an edge counts by its weight, which must not be negative.

    Returns
    -------
    float
        The modularity Q, or NaN if there are no edges or all weigh 0.

    See Also
    --------
    assortativity : Q, scaled so that fully separate groups score 1.

    Examples
    --------
    >>> pairs = nl.Graph.from_edges([("a", "b"), ("c", "d")])
    >>> nl.modularity(pairs, {"a": "left", "b": "left", "c": "right", "d": "right"})
    0.5
    """
    weighted = flag("weighted", weighted)
    graph = as_graph(graph, weight="weight" if weighted else None)
    resolution = real_number("resolution", resolution, 0)
    weights = None
    if weighted:
        if graph.weights is None:
            raise ValueError(
                "weighted is True, but the graph has no weights that are numbers"
            )
        weights = numbers_between("each weight", graph.weights, 0)
        weights /= weights.max(initial=0) or 1  # so that their sum cannot overflow
    within, expected = _shares_within(graph, groups, weights)
    return within - resolution * expected


def assortativity(graph: GraphLike, groups: Groups | None = None) -> float:
    """Return how alike the two ends of an edge are, by degree or by group.

    By degree, this is the correlation between the degrees at the two ends. By group, it
    is the modularity divided by what it would be with every edge inside a group
    (Newman, 2003). Chapter 23 derives both. Weights are ignored. Takes O(n + m) time.

    Parameters
    ----------
    graph : Graph or networkx graph
        The graph to measure. Direction is followed, as in igraph and networkx: the
        out-degree of an edge's source is compared with the in-degree of its target.
    groups : Series, dict or collection of sets, optional
        The groups, as for `modularity`. Numbers are only the names of groups, so 1 is
        no more like 2 than like 9. By default, degrees are compared.

    Returns
    -------
    float
        The coefficient r, from −1 to 1. It is NaN if there is nothing to correlate:
        all sources or all targets have one degree, as in a regular graph, or all edges
        lie in one group.

    See Also
    --------
    modularity : The excess of edges within groups, unscaled.

    Examples
    --------
    >>> path = nl.Graph.from_edges([(0, 1), (1, 2), (2, 3)])
    >>> nl.assortativity(path)
    -0.5
    >>> nl.assortativity(path, [{0, 2}, {1, 3}])
    -1.0
    """
    graph = as_graph(graph)
    if groups is None:
        return _degree_correlation(graph)
    within, expected = _shares_within(graph, groups, None)
    return (within - expected) / (1 - expected) if expected < 1 else math.nan


def _group_numbers(graph: Graph, groups: Groups) -> Array:
    """Return each node's group by position, as a number below n."""
    if not isinstance(groups, pd.Series):
        groups = _as_series(groups)
    if not groups.index.equals(graph.labels):
        groups = groups.set_axis(as_labels(groups.index, "groups"))
        groups = groups.astype(object).reindex(graph.labels)
    # Small whole numbers, such as those of `communities`, will serve as they are.
    values = np.asarray(groups)
    is_whole = values.dtype.kind in "iu" and len(values) > 0
    if is_whole and values.min() >= 0 and values.max() < graph.n:
        return values.astype(np.uint32)
    try:
        numbers, _ = pd.factorize(groups)
    except TypeError as error:
        raise TypeError(f"groups must give each node one group ({error})") from None
    if (numbers < 0).any():
        node = graph.labels[numbers < 0].tolist()[0]
        raise ValueError(f"groups has no group for node {node!r}")
    return np.asarray(numbers, np.uint32)


def _as_series(groups: Groups) -> pd.Series:
    """Return a dict by node, or sets of nodes, as a Series by node."""
    if isinstance(groups, Mapping):
        return pd.Series(object_array(groups.values()), as_labels(groups.keys()))
    sets: list[Any] = list(groups) if isinstance(groups, Iterable) else [groups]
    if not all(isinstance(nodes, Set | list) for nodes in sets):
        raise TypeError(
            "groups must be a Series or dict by node, or a collection of sets of "
            f"nodes, not {groups!r:.60}"
        )
    labels = as_labels((node for nodes in sets for node in nodes), "groups")
    return pd.Series([i for i, nodes in enumerate(sets) for _ in nodes], labels)


def _shares_within(
    graph: Graph, groups: Groups, weights: Array | None
) -> tuple[float, float]:
    """Return the share of edges within groups, and the share that degrees predict."""
    group, edges = _group_numbers(graph, groups), edge_array(graph)
    count = int(group.max(initial=0)) + 1
    if weights is None:
        zeros = np.zeros((3, count), np.uint32)
        sums = _add_up(_count_by_group, edges, zeros, group)
        tails, heads, within = sums[0], sums[1], sums[2, 0]
    else:
        g, h = group[edges].T
        tails, heads = np.bincount(g, weights, count), np.bincount(h, weights, count)
        within = weights[g == h].sum()
    total = tails.sum()
    if total == 0:
        return math.nan, math.nan
    if not graph.directed:
        tails = heads = (tails + heads) / 2
    return float(within / total), float((tails / total) @ (heads / total))


def _degree_correlation(graph: Graph) -> float:
    """Return Pearson's r. Its sums are integers, so a variance of 0 is exactly 0."""
    edges = edge_array(graph)
    # Out-degrees, then in-degrees. If there is no direction, one row is both.
    zeros = np.zeros((2 if graph.directed else 1, graph.n), np.uint32)
    degree = _add_up(_count_degrees, edges, zeros)
    out, into = degree[0], degree[-1]
    ways = 1 if graph.directed else 2  # an undirected edge is read both ways
    count = ways * graph.m
    x, xx = _sums_over_ends(out)
    y, yy = _sums_over_ends(into) if graph.directed else (x, xx)
    xy = ways * _add_up(_add_products, edges, np.zeros(1, np.int64), out, into).item()
    variances = (count * xx - x * x) * (count * yy - y * y)
    return (count * xy - x * y) / math.sqrt(variances) if variances else math.nan


def _add_up(
    tally: Callable[..., None], edges: Array, zeros: Array, *given: Array
) -> Array:
    """Share the edges among threads, and add up their tallies, shaped like `zeros`."""
    tallies = in_threads(
        lambda sums, first, last: tally(edges[first:last], *given, sums),
        lambda: np.zeros(zeros.shape, zeros.dtype),
        items=len(edges),
        steps=edges.size,
        task="counting",
    )
    return added(tallies)


def _sums_over_ends(degree: Array) -> tuple[int, int]:
    """Return the sums of k and k² over edge ends, of which a node of degree k has k."""
    squares, high, low = _powers(degree)
    return squares, (high << 32) + low


# The sum of the cubes can overflow 64 bits. So k² is cut in two, at its 32nd bit.
@kernel
def _powers(degree: Array) -> tuple[Any, Any, Any]:
    squares = high = low = np.uint64(0)
    for v in range(len(degree)):
        k = np.uint64(degree[v])
        square = k * k
        squares += square
        high += k * (square >> np.uint64(32))
        low += k * np.uint32(square)
    return squares, high, low


# Unlike those of `degrees`, these are counted in threads, and have 32 bits.
@kernel
def _count_degrees(edges: Array, degree: Array) -> None:
    out, into = degree[0], degree[-1]
    for i in range(len(edges)):
        out[edges[i, 0]] += 1
        into[edges[i, 1]] += 1


# The sum is at most 2m², which fits in 64 bits.
@kernel
def _add_products(edges: Array, out: Array, into: Array, sums: Array) -> None:
    total = np.int64(0)
    for i in range(len(edges)):
        total += np.int64(out[edges[i, 0]]) * np.int64(into[edges[i, 1]])
    sums[0] += total


# Count the tails and the heads in each group, and the edges within groups.
@kernel
def _count_by_group(edges: Array, group: Array, sums: Array) -> None:
    tails, heads, within = sums[0], sums[1], 0
    for i in range(len(edges)):
        g, h = group[edges[i, 0]], group[edges[i, 1]]
        tails[g] += 1
        heads[h] += 1
        within += g == h
    sums[2, 0] += within
