"""The k-cores of a graph, found by peeling."""

import numpy as np
import pandas as pd

from netlab._support.arguments import Array
from netlab._support.compiled import inlined, kernel
from netlab.graph import GraphLike, as_graph
from netlab.graph.adjacency import adjacency

# Nodes whose rows are fetched together.
BATCH = np.uint64(64)


def core_numbers(graph: GraphLike) -> pd.Series:
    """Return the largest k for which each node is in the k-core.

    The k-core is what remains when nodes of degree below k are removed, again and
    again. It need not be connected. Direction is ignored. Chapter 22 finds when a
    random graph has one. Takes O(n + m) time.

    Parameters
    ----------
    graph : Graph or networkx graph
        The graph to measure.

    Returns
    -------
    Series
        The core numbers, by node.

    See Also
    --------
    degrees : No node's core number is above its degree.
    Graph.subgraph : Gives the k-core itself, from the nodes whose number is k or more.

    Examples
    --------
    >>> kite = nl.Graph.from_edges([(0, 1), (1, 2), (2, 0), (2, 3)], n=5)
    >>> nl.core_numbers(kite).tolist()
    [2, 2, 2, 1, 0]
    """
    graph = as_graph(graph).to_undirected()
    cores = _peel(*adjacency(graph)).astype(np.int64)
    return pd.Series(cores, graph.labels, name="core", copy=False)


# For k = 0, 1, 2, …, remove the nodes of degree k, and those that fall to degree k as
# a result. No degree is lowered below k, so each ends as the core number. A node stays
# in `left` for no more rounds than its degree, which makes the time linear. A node is
# written to a list at once and kept only if it belongs, since the processor would often
# guess an `if` wrong.
@kernel
def _peel(offsets: Array, targets: Array) -> Array:
    degree = offsets[1:] - offsets[:-1]
    left = np.arange(len(degree), dtype=np.uint32)
    queue = np.empty(len(degree) + 1, np.uint32)
    k = 0
    while len(left):
        head = tail = kept = np.uint64(0)
        for u in left:
            queue[tail] = left[kept] = u
            tail += np.uint64(degree[u] == k)
            kept += np.uint64(degree[u] > k)
        left = left[:kept]
        # Once every node is in the queue, there is no degree left to lower.
        everyone = tail + kept
        while head < tail < everyone:
            batch = queue[head : min(tail, head + BATCH)]
            head += np.uint64(len(batch))
            queue[tail] = _fetch(offsets, targets, batch)  # to a place that is spare
            for u in batch:
                for i in range(offsets[u], offsets[u + 1]):
                    v = targets[i]
                    before = degree[v]
                    degree[v] = before - (before > k)
                    queue[tail] = v
                    tail += np.uint64(before == k + 1)
        k += 1
    return degree


@inlined
def _fetch(offsets: Array, targets: Array, nodes: Array) -> np.uint32:
    """Read both ends of each node's row, so that memory fetches many at once."""
    total = np.uint32(0)
    for u in nodes:
        first, last = offsets[u], offsets[u + 1]
        if first < last:
            total ^= targets[first] ^ targets[last - np.uint32(1)]
    return total  # the compiler would drop a sum that is not used
