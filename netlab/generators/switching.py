"""Shuffling a graph's edges while every node keeps its degree."""

import numpy as np

from netlab._support.arguments import Array, Seed, flag, generator, real_number
from netlab._support.compiled import in_blocks, inlined, kernel
from netlab.generators._pair_set import (
    add,
    empty_matrix,
    empty_set,
    holds,
    key_of,
    remove,
)
from netlab.graph import Graph, GraphLike, as_graph, with_edges

MAX_STEPS_PER_EDGE = 1_000_000
# A bit for each pair of so many nodes takes half a megabyte, which stays in the cache.
FEW_NODES = 2_048


def switch_edges(
    graph: GraphLike,
    *,
    steps_per_edge: float = 100,
    keep_mutual: bool = False,
    rng: Seed = None,
) -> Graph:
    """Return a random graph in which every node has the degree that it has in this one.

    A step picks two edges, A–B and C–D, and makes them A–D and C–B, unless that would
    give a loop or a repeat. A refused step counts too. As the steps grow in number, all
    simple graphs with these degrees become equally likely (Fosdick and others, 2018). A
    directed graph keeps its in- and out-degrees, and the chain also reverses directed
    triangles, which no switch can do.

    Chapters 11 and 16 use it as a null model. A step takes O(1) time on average.

    Parameters
    ----------
    graph : Graph or networkx graph
        The graph to start from, which is not changed.
    steps_per_edge : float, default 100
        The number of switches to try for each edge, at most 10⁶.
    keep_mutual : bool, default False
        Whether each node also keeps its number of mutual pairs, u ⇄ v. The result is
        then uniform over the graphs that the chain can reach, and those need not be all
        the graphs with these numbers.
    rng : int or numpy Generator, optional
        A seed or a source of randomness. Without one, each call differs.

    Returns
    -------
    Graph
        A graph with the same labels, direction and degrees, and no weights.

    See Also
    --------
    configuration_model : Start from a list of degrees.
    motifs : Compare a network with many switched copies.

    Examples
    --------
    >>> ring = nl.ring_lattice(1000, 4)
    >>> switched = nl.switch_edges(ring, rng=1)
    >>> nl.degrees(switched).equals(nl.degrees(ring))
    True
    >>> nl.transitivity(ring), round(nl.transitivity(switched), 1)
    (0.5, 0.0)
    """
    graph, rng = as_graph(graph), generator(rng)
    per_edge = real_number("steps_per_edge", steps_per_edge, 0, MAX_STEPS_PER_EDGE)
    mutual = flag("keep_mutual", keep_mutual) and graph.directed
    ordered = graph.directed and not mutual

    # The arcs come first, sorted by tail. The rest are edges without a direction, and
    # a mutual pair that must be kept is one of those.
    single, paired = _arcs_and_pairs(graph, mutual)
    edges, arcs = np.vstack([single, paired], dtype=np.int32), len(single)
    starts = np.append(0, np.bincount(single[:, 0], minlength=graph.n).cumsum())

    is_small = graph.n <= FEW_NODES
    present = empty_matrix(graph.n) if is_small else empty_set(len(edges), 4)
    steps = round(per_edge * graph.m)
    _add_all(present, edges, ordered)
    for first, last in in_blocks(steps, steps=20 * steps, task="switching"):
        _switch(edges, arcs, starts, present, ordered, last - first, rng)
    if mutual:
        edges = np.vstack([edges, edges[arcs:, ::-1]])
    return with_edges(graph, edges)


def _arcs_and_pairs(graph: Graph, mutual: bool) -> tuple[Array, Array]:
    """Return the edges that are switched with their direction, and those without."""
    edges, n = graph.edge_index, graph.n
    if not graph.directed:
        return edges[:0], edges
    u, v = edges.T.astype(np.int64)
    keys = np.sort(u * n + v)
    arcs = np.column_stack(np.divmod(keys, n))
    if not mutual:
        return arcs, edges[:0]
    returned = np.isin(keys, v * n + u, assume_unique=True)
    return arcs[~returned], arcs[returned & (arcs[:, 0] < arcs[:, 1])]


@kernel
def _add_all(present: Array, edges: Array, ordered: bool) -> None:
    for i in range(len(edges)):
        add(present, key_of(edges[i, 0], edges[i, 1], ordered))


# Follow a random arc a → b, and a random arc b → c out of its head. Out-degrees never
# change, so a triangle is as likely to be found before its reversal as after.
@inlined
def _try_reversal(
    edges: Array,
    arcs: int,
    starts: Array,
    present: Array,
    ordered: bool,
    rng: np.random.Generator,
) -> None:
    i = int(rng.random() * arcs)
    a, b = edges[i, 0], edges[i, 1]
    j = starts[b] + int(rng.random() * (starts[b + 1] - starts[b]))
    if j == starts[b + 1]:  # no arc leaves b
        return
    c = edges[j, 1]
    if c == a or not holds(present, key_of(c, a, ordered)):
        return
    for u, v in ((b, a), (c, b), (a, c)):
        if ordered and holds(present, key_of(u, v, ordered)):
            return
    for k in range(starts[c], starts[c + 1]):
        if edges[k, 1] == a:
            edges[i, 1], edges[j, 1], edges[k, 1] = c, a, b
            for u, v in ((a, b), (b, c), (c, a)):
                remove(present, key_of(u, v, ordered))
                add(present, key_of(v, u, ordered))
            return


# Every move is as likely as the move that undoes it, which makes the chain uniform.
@kernel
def _switch(
    edges: Array,
    arcs: int,
    starts: Array,
    present: Array,
    ordered: bool,
    steps: int,
    rng: np.random.Generator,
) -> None:
    m = len(edges)
    for _ in range(steps):
        # One draw picks the first edge, and rolls a die with 16 faces as well.
        i, die = divmod(int(rng.random() * 16 * m), 16)
        # A reversal is as likely after a switch as before, so a run of steps can be
        # played backwards, which the p-values of `motifs` rely on.
        if i < arcs and die == 0:
            _try_reversal(edges, arcs, starts, present, ordered, rng)
        if i < arcs:
            j, end = int(rng.random() * arcs), 1
        else:  # an edge with no direction can give up either end
            j, end = arcs + int(rng.random() * (m - arcs)), die % 2
        a, b = edges[i, 0], edges[i, 1]
        c, d = edges[j, 1 - end], edges[j, end]
        one, other = key_of(a, d, ordered), key_of(c, b, ordered)
        if a != d and c != b and not (holds(present, one) or holds(present, other)):
            remove(present, key_of(a, b, ordered))
            remove(present, key_of(c, d, ordered))
            add(present, one)
            add(present, other)
            edges[i, 1], edges[j, end] = d, b
        if i < arcs and die == 8:
            _try_reversal(edges, arcs, starts, present, ordered, rng)
