"""Connected components."""

import numpy as np
import pandas as pd

from netlab._support.arguments import Array, flag
from netlab._support.compiled import kernel
from netlab.graph import Graph, GraphLike, as_graph, induced_subgraph
from netlab.graph.adjacency import adjacency, edge_array


def components(graph: GraphLike, *, strong: bool = False) -> pd.Series:
    """Return the number of each node's component: 0 for the largest, 1 for the next.

    Chapter 4 follows the components of a random graph as they merge. Takes close to
    O(n + m) time.

    Parameters
    ----------
    graph : Graph or networkx graph
        The graph to measure.
    strong : bool, default False
        Put two nodes together only if each reaches the other along the edges'
        directions, as in chapter 22. Otherwise direction is ignored.

    Returns
    -------
    Series
        The numbers, by node. Components of equal size are in the order of their first
        nodes.

    See Also
    --------
    component_sizes : Only their sizes.
    largest_component : Component 0, as a graph.

    Examples
    --------
    >>> graph = nl.Graph.from_edges([(0, 1), (2, 3), (3, 4)], n=6)
    >>> nl.components(graph).tolist()
    [1, 1, 0, 0, 0, 2]
    """
    graph = as_graph(graph)
    follows_direction = flag("strong", strong) and graph.directed
    group, sizes = strong_groups(graph) if follows_direction else groups(graph)
    return pd.Series(by_size(group, sizes), graph.labels, name="component", copy=False)


def component_sizes(graph: GraphLike) -> Array:
    """Return the number of nodes in each component.

    Direction is ignored. Chapters 1 and 4 use it.

    Parameters
    ----------
    graph : Graph or networkx graph
        The graph to measure.

    Returns
    -------
    array of int
        The sizes, largest first.

    See Also
    --------
    components : Which component each node is in.

    Examples
    --------
    >>> graph = nl.Graph.from_edges([(0, 1), (2, 3), (3, 4)], n=6)
    >>> nl.component_sizes(graph)
    array([3, 2, 1])
    """
    _, sizes = groups(as_graph(graph))
    return -np.sort(-sizes)


def largest_component(graph: GraphLike) -> Graph:
    """Return the subgraph on the largest component.

    Direction is ignored in finding the component, and a tie goes to the one with the
    earliest node. Chapters 1 and 4 use it.

    Parameters
    ----------
    graph : Graph or networkx graph
        The whole graph.

    Returns
    -------
    Graph
        Component 0, with its labels, direction and weights.

    See Also
    --------
    components : Which component each node is in.
    Graph.subgraph : The subgraph on any nodes.

    Examples
    --------
    >>> graph = nl.Graph.from_edges([(0, 1), (2, 3), (3, 4)], n=6)
    >>> nl.largest_component(graph).labels.tolist()
    [2, 3, 4]
    """
    graph = as_graph(graph, weight="weight")
    group, sizes = groups(graph)
    if len(sizes) <= 1:
        return graph
    return induced_subgraph(graph, group == sizes.argmax())


def by_size(group: Array, sizes: Array) -> Array:
    """Number the groups anew, from the largest. Equal ones keep their order."""
    if len(sizes) == 1:
        return np.zeros(len(group), sizes.dtype)
    rank = np.empty_like(sizes)
    rank[(-sizes).argsort(kind="stable")] = np.arange(len(sizes))
    return rank.take(group)


def groups(graph: Graph) -> tuple[Array, Array]:
    """Return each node's component, numbered by first node, and the sizes."""
    group = np.arange(graph.n, dtype=np.uint32)
    sizes = np.zeros(graph.n, np.int64)
    count = _join(edge_array(graph), group, sizes)
    return group, sizes[:count]


def strong_groups(graph: Graph) -> tuple[Array, Array]:
    """Return each node's strong component, numbered by first node, and the sizes."""
    return _by_first_node(_tarjan(*adjacency(graph)))


# Union-find. Every node points to an earlier node of its component, or to itself if it
# is the first. Hang both ends of an edge on the earlier of their two parents. That may
# cut off the later parent, so join the parents in the same way, until they agree.
@kernel
def _join(edges: Array, parent: Array, sizes: Array) -> int:
    for i in range(len(edges)):
        u, v = edges[i, 0], edges[i, 1]
        while parent[u] != parent[v]:
            earlier, later = min(parent[u], parent[v]), max(parent[u], parent[v])
            parent[u] = parent[v] = earlier
            u, v = later, earlier

    # Parents come first, so each has its component's number before its children ask.
    count = 0
    for u in range(len(parent)):
        if parent[u] == u:
            parent[u] = count
            count += 1
        else:
            parent[u] = parent[parent[u]]
        sizes[parent[u]] += 1
    return count


# Tarjan's depth-first search. A node waits on a stack until its component is complete.
# `low[u]` is the lowest place on that stack that u is known to reach, counted from 1.
# If that is still its own place when its edges run out, then u and all above it are a
# component. Their `low` becomes n + 1 + u, which names it and can lower no other.
@kernel
def _tarjan(offsets: Array, targets: Array) -> Array:
    n = len(offsets) - 1
    low, stack = np.zeros(n, np.uint32), np.empty(n + 1, np.uint32)
    path = np.empty((n, 2), np.uint32)  # the nodes that the search will come back to
    height = depth = 0
    for root in range(n):
        if low[root]:
            continue
        u, i, low[root] = np.uint32(root), offsets[root], 1
        stack[1], height = u, 1
        while True:
            lowest, stop = low[u], offsets[u + 1]
            while i < stop and low[targets[i]]:
                lowest = min(lowest, low[targets[i]])
                i = np.uint32(i + 1)
            low[u] = lowest
            if i < stop:  # go down edge i, and read it again on coming back
                path[depth, 0], path[depth, 1] = u, i
                depth += 1
                height += 1
                u = targets[i]
                i, low[u], stack[height] = offsets[u], height, u
                continue
            if stack[lowest] == u:
                for place in range(lowest, height + 1):
                    low[stack[place]] = n + 1 + u
                height = lowest - 1
            if depth == 0:
                break
            depth -= 1
            u, i = path[depth, 0], path[depth, 1]
    return low


@kernel
def _by_first_node(names: Array) -> tuple[Array, Array]:
    n = len(names)
    number, sizes = np.full(2 * n + 1, -1, np.int32), np.zeros(n, np.int64)
    count = 0
    for u, name in enumerate(names):
        if number[name] < 0:
            number[name] = count
            count += 1
        names[u] = number[name]
        sizes[names[u]] += 1
    return names, sizes[:count]
