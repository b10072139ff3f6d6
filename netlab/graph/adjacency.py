"""The arrays that the measures' kernels walk over.

They are unsigned: numba then need not test each index for being negative.
"""

from typing import NamedTuple

import numpy as np

from netlab._support.arguments import Array
from netlab._support.compiled import kernel
from netlab._support.sorting import counting_sort
from netlab.graph.graph import Graph


class Adjacency(NamedTuple):
    """Edges lead from node u to the nodes `targets[offsets[u] : offsets[u + 1]]`."""

    offsets: Array
    targets: Array


def edge_array(graph: Graph) -> Array:
    """Return the graph's edges as unsigned positions, without copying them."""
    return graph.edge_index.view(np.uint32)


def adjacency(graph: Graph) -> Adjacency:
    """Return where each node's edges lead. An undirected edge leads both ways."""
    return adjacency_of(edge_array(graph), graph.n, both_ways=not graph.directed)


def adjacency_of(edges: Array, n: int, *, both_ways: bool) -> Adjacency:
    """Group an array of edges by their first node, or by both nodes."""
    edges.setflags(write=False)  # numba compiles anew for a writable array
    offsets = np.zeros(n + 2, np.uint32)
    targets = np.empty(2 * len(edges) if both_ways else len(edges), np.uint32)
    _group(edges, both_ways, offsets, targets)
    return Adjacency(offsets[:-1], targets)


def falling_degree_ranks(degree: Array) -> Array:
    """Return each node's number, if they are numbered from the highest degree down."""
    top = int(degree.max(initial=0))
    _, order = counting_sort(top - degree, top + 1)
    ranks = np.empty(len(degree), np.uint32)
    ranks[order] = np.arange(len(degree))
    return ranks


@kernel
def renumbered(tails: Array, heads: Array, place: Array) -> Array:
    """Return the edges from tails to heads, with each node numbered by its place."""
    edges = np.empty((len(tails), 2), np.uint32)
    for i in range(len(tails)):
        edges[i, 0], edges[i, 1] = place[tails[i]], place[heads[i]]
    return edges


# A counting sort that moves the neighbours themselves, which is up to several times as
# fast as looking them up after `counting_sort`. `offsets[u + 1]` is u's next free slot
# while the slots are filled, so it finishes where the row of u + 1 begins.
@kernel
def _group(edges: Array, both_ways: bool, offsets: Array, targets: Array) -> None:
    count, free = offsets[2:], offsets[1:]
    for i in range(len(edges)):
        count[edges[i, 0]] += 1
        if both_ways:
            count[edges[i, 1]] += 1
    total = 0
    for u in range(len(count)):
        total += count[u]
        count[u] = total
    for i in range(len(edges)):
        u, v = edges[i, 0], edges[i, 1]
        slot = free[u]
        targets[slot], free[u] = v, slot + 1
        if both_ways:
            slot = free[v]
            targets[slot], free[v] = u, slot + 1
