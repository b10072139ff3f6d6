"""How the largest component shrinks as nodes are removed."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

from netlab._support.arguments import Array, Seed, generator, one_of
from netlab._support.compiled import kernel
from netlab._support.shuffling import shuffled
from netlab._support.sorting import counting_sort
from netlab.graph import Graph, GraphLike, as_graph
from netlab.graph.adjacency import adjacency, adjacency_of, edge_array
from netlab.graph.labels import positions_of
from netlab.measures.degrees import degree_array


def robustness(
    graph: GraphLike, order: str | Iterable[Hashable], *, rng: Seed = None
) -> pd.Series:
    """Return the largest component's share after 0, 1, …, n nodes are removed.

    Direction is ignored. Chapter 13 compares failure with attack. Takes close to
    O(n + m) time, by putting the nodes back in reverse (Newman and Ziff, 2000).

    Parameters
    ----------
    graph : Graph or networkx graph
        The graph to take apart.
    order : {"random", "degree", "recomputed"} or sequence of labels
        "degree" takes the highest degree first, by the degrees in the whole graph.
        "recomputed" always takes a node of highest degree in what is left. Both break
        ties at random. Labels go in the order given, and if they are fewer than n, the
        curve ends with them.
    rng : int or numpy Generator, optional
        A seed or a source of randomness. Without one, each call differs.

    Returns
    -------
    Series
        The share of the n nodes that there were at first, by the number removed.

    See Also
    --------
    largest_component : The component before any node is removed.

    Examples
    --------
    >>> star = nl.Graph.from_edges([(0, 1), (0, 2), (0, 3)])
    >>> nl.robustness(star, "degree").tolist()
    [1.0, 0.25, 0.25, 0.25, 0.0]
    """
    graph, rng = as_graph(graph), generator(rng)
    if isinstance(order, str):
        one_of("order, unless it lists nodes,", order, "random", "degree", "recomputed")
        removals = _built_in_order(graph, order, rng)
    else:
        removals = _given_order(graph, order)

    # Name each node by its turn. An edge lasts until the turn of its earlier end.
    turn = np.full(graph.n, graph.n, np.uint32)
    turn[removals] = np.arange(len(removals), dtype=np.uint32)
    if len(removals) < graph.n:
        turn[turn == graph.n] = np.arange(len(removals), graph.n)
    edges = _by_turn(edge_array(graph), turn)
    largest = _put_back(*adjacency_of(edges, graph.n, both_ways=False))
    shares = largest[: len(removals) + 1] / graph.n if graph.n else [np.nan]
    removed = pd.RangeIndex(len(shares), name="removed")
    return pd.Series(shares, removed, name="share", copy=False)


def _given_order(graph: Graph, order: Iterable[Hashable]) -> Array:
    if isinstance(order, set | frozenset | dict):
        raise TypeError(
            f"order must list nodes in turn, not be a {type(order).__name__}"
        )
    removals = positions_of(graph.labels, order)
    twice = graph.labels[np.bincount(removals, minlength=graph.n) > 1]
    if len(twice):
        raise ValueError(f"order lists {twice.tolist()[0]!r} twice")
    return removals


def _built_in_order(graph: Graph, order: str, rng: np.random.Generator) -> Array:
    nodes = shuffled(np.arange(graph.n, dtype=np.int32), rng)
    if order == "random":
        return nodes
    graph = graph.to_undirected()
    degree = degree_array(graph)
    starts, rising = counting_sort(degree.take(nodes), degree.max(initial=0) + 1)
    nodes = nodes.take(rising)
    if order == "recomputed":
        _keep_sorted(*adjacency(graph), nodes, starts, degree, rng)
    return nodes[::-1]


# A bucket queue: the nodes are sorted by degree, and degree k begins at `starts[k]`.
# Nodes are removed from the end. A neighbour that loses an edge changes places with
# the first node of its degree, and the boundary then moves past it.
@kernel
def _keep_sorted(
    offsets: Array,
    targets: Array,
    nodes: Array,
    starts: Array,
    degree: Array,
    rng: np.random.Generator,
) -> None:
    place = np.empty(len(nodes), np.uint32)
    for i, u in enumerate(nodes):
        place[u] = i
    for last in range(len(nodes) - 1, -1, -1):
        first = starts[degree[nodes[last]]]
        i = first + int(rng.random() * (last + 1 - first))
        u = nodes[i]
        nodes[i], place[nodes[last]] = nodes[last], i
        nodes[last], degree[u] = u, 0
        for v in targets[offsets[u] : offsets[u + 1]]:
            if degree[v] > 0:
                i, j = place[v], starts[degree[v]]
                nodes[i], place[nodes[j]] = nodes[j], i
                nodes[j], place[v] = v, j
                starts[degree[v]] += 1
                degree[v] -= 1


@kernel
def _by_turn(edges: Array, turn: Array) -> Array:
    result = np.empty((len(edges), 2), np.uint32)
    for i in range(len(edges)):
        u, v = turn[edges[i, 0]], turn[edges[i, 1]]
        result[i, 0], result[i, 1] = min(u, v), max(u, v)
    return result


# Union-find by size, with path halving. A root holds minus the size of its component.
@kernel
def _put_back(offsets: Array, targets: Array) -> Array:
    n = len(offsets) - 1
    parent, largest = np.full(n, -1, np.int32), np.zeros(n + 1, np.int32)
    for u in range(n - 1, -1, -1):
        root = np.uint32(u)
        for i in range(offsets[u], offsets[u + 1]):
            v = targets[i]
            while parent[v] >= 0:
                above = np.uint32(parent[v])
                if parent[above] >= 0:
                    parent[v] = parent[above]
                v = above
            if v != root:
                if parent[v] < parent[root]:
                    root, v = v, root
                parent[root] += parent[v]
                parent[v] = root
        largest[u] = max(largest[u + 1], -parent[root])
    return largest
