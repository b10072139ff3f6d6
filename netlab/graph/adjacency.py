"""The arrays that the measures' kernels walk over.

They are unsigned: numba then need not test each index for being negative.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from netlab._support.arguments import Array
from netlab._support.compiled import in_threads, kernel
from netlab._support.sorting import counting_sort
from netlab.graph.graph import Graph

# A thread is worth starting for this many edges.
SHARED_EDGES = 250_000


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
    targets = np.empty(2 * len(edges) if both_ways else len(edges), np.uint32)
    if not worth_halving(edges, n):
        offsets = _group(edges, both_ways, np.zeros((1, n), np.uint32), targets)
        return Adjacency(offsets, targets)

    # Each half has its own slots in a row.
    free = np.zeros((2, n), np.uint32)
    on_halves(edges, lambda i, half: _count(half, both_ways, free[i]))
    offsets = _lay_out(free)
    on_halves(edges, lambda i, half: _fill(half, both_ways, free[i], targets))
    return Adjacency(offsets, targets)


def worth_halving(edges: Array, n: int) -> bool:
    """Say whether a second thread, with its own array of length n, would pay."""
    return len(edges) // 2 > max(n, SHARED_EDGES)


def on_halves(edges: Array, step: Callable[[int, Array], None]) -> None:
    """Call `step(i, half)` on halves 0 and 1 of the edges, in a thread each.

    The halves are the same on any number of cores, and so the results are too.
    """
    halves = np.array_split(edges, 2)

    def work(_: None, first: int, last: int) -> None:
        for i in range(first, last):
            step(i, halves[i])

    in_threads(work, lambda: None, items=2, steps=edges.size, task="reading edges")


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
# fast as looking them up after `counting_sort`.
@kernel
def _group(edges: Array, both_ways: bool, free: Array, targets: Array) -> Array:
    _count(edges, both_ways, free[0])
    offsets = _lay_out(free)
    _fill(edges, both_ways, free[0], targets)
    return offsets


@kernel
def _count(edges: Array, both_ways: bool, count: Array) -> None:
    for i in range(len(edges)):
        count[edges[i, 0]] += 1
        if both_ways:
            count[edges[i, 1]] += 1


# Replace each part's count at a node by its first slot, and return where rows begin.
@kernel
def _lay_out(counts: Array) -> Array:
    parts, n = counts.shape
    offsets, total = np.zeros(n + 1, np.uint32), 0
    for u in range(n):
        for part in range(parts):
            count, counts[part, u] = counts[part, u], total
            total += count
        offsets[u + 1] = total
    return offsets


@kernel
def _fill(edges: Array, both_ways: bool, free: Array, targets: Array) -> None:
    for i in range(len(edges)):
        u, v = edges[i, 0], edges[i, 1]
        slot = free[u]
        targets[slot], free[u] = v, slot + 1
        if both_ways:
            slot = free[v]
            targets[slot], free[v] = u, slot + 1
