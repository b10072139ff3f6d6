"""The diameter, from far fewer searches than there are nodes."""

import math

import numpy as np

from netlab._support.arguments import Array
from netlab._support.compiled import kernel
from netlab.graph import Graph, GraphLike, as_graph
from netlab.graph.adjacency import Adjacency, adjacency
from netlab.measures.components import groups
from netlab.measures.distances import pairs_by_distance
from netlab.measures.search import WORD, breadth_first, search_from


def diameter(graph: GraphLike) -> float:
    """Return the largest distance between two nodes that are joined by a path.

    Paths follow direction. Chapters 1 and 5 use it. Takes O(nm) time at worst. In an
    undirected graph, bounds usually rule out most nodes as ends of a longest path
    (Takes and Kosters, 2011; Crescenzi and others, 2013).

    Parameters
    ----------
    graph : Graph or networkx graph
        The graph to measure.

    Returns
    -------
    int or float
        An exact integer, or NaN if there is no edge.

    See Also
    --------
    mean_distance : The mean over the same pairs.

    Examples
    --------
    >>> graph = nl.Graph.from_edges([(0, 1), (1, 2), (3, 4)])
    >>> nl.diameter(graph)
    2
    """
    graph = as_graph(graph)
    if graph.m == 0:
        return math.nan
    if graph.directed or graph.n <= 2 * WORD:
        return len(pairs_by_distance(graph)) - 1

    neighbours = adjacency(graph)
    longest, suspects, limit = _narrow_down(graph, neighbours)
    # Each longer path that turns up clears more suspects, so go from the likeliest.
    for level in np.bincount(limit).nonzero()[0][::-1]:
        if level > longest:
            found = search_from(neighbours, suspects[limit == level], task="diameter")
            longest = max(longest, len(found.pairs) - 1)
    return longest


def _narrow_down(graph: Graph, neighbours: Adjacency) -> tuple[int, Array, Array]:
    """Return a lower bound on the diameter, and the nodes that might raise it.

    A node's eccentricity is its distance to the node farthest from it. If s has
    eccentricity e, then a node at distance d from s has one from max(d, e − d) to
    e + d. Searches from central and outlying nodes, in turn, tighten these bounds.
    Also, a path of length L has an end at least L/2 from the centre, and it is enough
    to search from that end. So each suspect comes with a limit: the greatest length
    of a path that it has to answer for.
    """
    group, sizes = groups(graph)
    lower = np.zeros(graph.n, np.int32)
    upper = (sizes - 1).astype(np.int32).take(group)
    degree, ends = np.diff(neighbours.offsets), sizes.cumsum() - 1
    from_centre = upper
    longest, left = 0, graph.n

    def search(*, central: bool) -> Array:
        nonlocal longest
        sources = _choose(central, lower, upper, degree, group, len(sizes))
        depth, met = breadth_first(neighbours, sources)
        longest = max(longest, _tighten(depth, met[ends], group, lower, upper))
        return depth

    def count_suspects(depth: Array) -> int:
        return _count_suspects(depth, upper, longest)

    for rounds in range(graph.n):
        depth = search(central=True)
        if count_suspects(depth) > 0:
            search(central=False)
        from_centre = min(from_centre, depth, key=count_suspects)
        before, left = left, count_suspects(from_centre)
        # Stop when a round clears fewer nodes than searching from them would.
        if left == 0 or (rounds >= 2 and before - left < WORD):
            break

    limit = np.minimum(upper, 2 * from_centre)
    suspects = np.flatnonzero(limit > longest)
    return longest, suspects, limit[suspects]


@kernel
def _count_suspects(from_centre: Array, upper: Array, longest: int) -> int:
    count = 0
    for u in range(len(upper)):
        count += min(upper[u], 2 * from_centre[u]) > longest
    return count


# One search serves all the components at once, from one source in each. The bounds
# decide which. Ties go to a high degree for a central node, and to a low one for an
# outlying node. A settled node is not worth a search as a centre.
@kernel
def _choose(
    central: bool, lower: Array, upper: Array, degree: Array, group: Array, count: int
) -> Array:
    n = len(group)
    best, top = np.empty(count, np.uint32), np.full(count, -n * n - 1)
    for u in range(n):
        if central:
            score = degree[u] - n * lower[u] if lower[u] < upper[u] else -n * n
        else:
            score = n * upper[u] - degree[u]
        if score > top[group[u]]:
            best[group[u]], top[group[u]] = u, score
    return best


# A search takes the components in turn, and meets each one's `farthest` node last.
@kernel
def _tighten(
    depth: Array, farthest: Array, group: Array, lower: Array, upper: Array
) -> int:
    eccentricity = depth[farthest]
    for u in range(len(group)):
        d, e = depth[u], eccentricity[group[u]]
        lower[u] = max(lower[u], d, e - d)
        upper[u] = min(upper[u], e + d)
    return int(eccentricity.max())
