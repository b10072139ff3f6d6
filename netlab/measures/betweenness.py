"""Betweenness: how many shortest paths pass through each node."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from netlab._support.arguments import Array, flag
from netlab._support.bits import ONE, lowest_bit
from netlab._support.compiled import in_threads, kernel
from netlab.graph import GraphLike, as_graph
from netlab.graph.adjacency import adjacency
from netlab.measures.search import WORD, breadth_first

# Paths are counted in floating point, which ends a little above this.
MAX_PATHS = 1e300
# A thread keeps this many counts of paths, in 5 MB, or one for every two edges.
COUNTS = 2**18


class _Searches(NamedTuple):
    """One thread's batch of searches, in which bit b of a word stands for source b.

    `paths[v, b]` counts shortest paths. `seen[v]` says which searches have reached v,
    and `coming[v]` which are about to. Those in `words[i]` reach `nodes[i]` together,
    and the visits at depth d begin at i = `starts[d]`.
    """

    paths: Array
    seen: Array
    coming: Array
    nodes: Array
    words: Array
    starts: Array
    sums: Array


def betweenness(graph: GraphLike, *, normalized: bool = False) -> pd.Series:
    """Return how many pairs of other nodes have each node between them.

    A pair counts by the share of its shortest paths that pass through the node. Paths
    follow direction, and weights are ignored. In an undirected graph each pair counts
    once, and in a directed one once each way. Chapter 22 derives the method
    (Brandes, 2001), which here serves up to 64 sources at once. Takes O(nm) time. More
    than 10³⁰⁰ shortest paths between two nodes raise an OverflowError.

    Parameters
    ----------
    graph : Graph or networkx graph
        The graph to measure.
    normalized : bool, default False
        Divide by the number of pairs of other nodes, as networkx does by default. The
        result is then NaN if there are fewer than three nodes.

    Returns
    -------
    Series
        The betweenness, by node.

    See Also
    --------
    closeness : Being near to the others rather than between them.

    Examples
    --------
    >>> path = nl.Graph.from_edges([(0, 1), (1, 2), (2, 3)])
    >>> nl.betweenness(path).tolist()
    [0.0, 2.0, 2.0, 0.0]
    """
    graph, normalized = as_graph(graph), flag("normalized", normalized)
    n, neighbours = graph.n, adjacency(graph)
    # A sum of floats depends on their order, which threads leave to chance. So whole
    # parts and fractions are summed as integers, the fractions in very small units.
    units = 2.0 ** (62 - n.bit_length())

    # Searches from nearby sources share the most work, so the sources go breadth first.
    _, sources = breadth_first(neighbours, np.arange(n))
    counts = max(COUNTS, graph.m // 2)
    width = max(1, min(WORD, counts // max(n, 1)))
    batches = math.ceil(n / width)

    def new_searches() -> _Searches:
        paths, sums = np.empty((n, width)), np.zeros((n, 2), np.int64)
        seen, coming, starts = np.zeros((3, n + 1), np.uint64)
        nodes, words = np.empty(n * width, np.uint32), np.empty(n * width, np.uint64)
        return _Searches(paths, seen, coming, nodes, words, starts, sums)

    def work(searches: _Searches, first: int, last: int) -> None:
        for i in range(first, last):
            batch = sources[i * width : (i + 1) * width]
            deepest = _count_paths(*neighbours, batch, searches)
            _add_dependencies(*neighbours, deepest, units, searches)

    steps = n * (n + len(neighbours.targets))
    done = in_threads(
        work, new_searches, items=batches, steps=steps, task="betweenness"
    )
    whole, fractions = np.sum([searches.sums for searches in done], axis=0).T
    scores = whole + fractions / units
    if normalized:
        scores /= (n - 1) * (n - 2) or np.nan
    elif not graph.directed:
        scores /= 2  # each pair was met from both its ends
    return pd.Series(scores, graph.labels, name="betweenness", copy=False)


# Breadth-first searches that count the shortest paths to each node. One look at an edge
# tells all the searches for which it leads a step further out. Return the last depth.
@kernel
def _count_paths(
    offsets: Array, targets: Array, sources: Array, searches: _Searches
) -> int:
    paths, seen, coming, nodes, words, starts, _ = searches
    for b, source in enumerate(sources):
        paths[source] = 0
        paths[source, b] = 1
        nodes[b], coming[source] = source, ONE << np.uint64(b)
    depth, tail = 0, np.uint64(len(sources))
    while starts[depth] < tail:
        starts[depth + 1] = tail
        level = range(starts[depth], tail)
        for i in level:
            u = nodes[i]
            words[i], coming[u] = coming[u], 0
            seen[u] |= words[i]
        for i in level:
            u, word = nodes[i], words[i]
            for j in range(offsets[u], offsets[u + 1]):
                v = targets[j]
                bits = word & ~seen[v]
                if bits and not coming[v]:
                    nodes[tail] = v
                    tail += ONE
                    if not seen[v]:
                        paths[v] = 0
                coming[v] |= bits
                while bits:
                    b = lowest_bit(bits)
                    paths[v, b] += paths[u, b]
                    bits &= bits - ONE
        depth += 1
    return depth - 1


# Brandes's recursion, from the furthest nodes inwards. A source's dependency on u is
# paths[u] times the sum, over u's successors v, of (1 + dependency on v) / paths[v].
# That term replaces paths[v]. `seen` is wound back, so the successors are unseen again.
@kernel
def _add_dependencies(
    offsets: Array, targets: Array, deepest: int, units: float, searches: _Searches
) -> None:
    paths, seen, _, nodes, words, starts, sums = searches
    onward = np.zeros(WORD)
    for depth in range(deepest, 0, -1):
        level = range(starts[depth], starts[depth + 1])
        for i in level:
            u, word = nodes[i], words[i]
            for j in range(offsets[u], offsets[u + 1]):
                v = targets[j]
                bits = word & ~seen[v]
                while bits:
                    b = lowest_bit(bits)
                    onward[b] += paths[v, b]
                    bits &= bits - ONE
            dependency = 0.0
            while word:
                b = lowest_bit(word)
                if not paths[u, b] <= MAX_PATHS:
                    raise OverflowError("two nodes have over 1e300 shortest paths")
                dependency += paths[u, b] * onward[b]
                paths[u, b] = 1 / paths[u, b] + onward[b]
                onward[b] = 0
                word &= word - ONE
            whole = int(dependency)
            sums[u, 0] += whole
            sums[u, 1] += int((dependency - whole) * units + 0.5)
        for i in level:
            seen[nodes[i]] ^= words[i]
    for i in range(starts[1]):
        seen[nodes[i]] = 0
