"""Each node's orbit counts, from homomorphism counts and the linear relations (17.4).

h[i, v] is the number of homomorphisms, as in chapter 17, that send a
node of orbit i to v. Most follow from those of smaller graphlets: see `_shortcut`.
"""

from functools import cache

import numpy as np
import pandas as pd

from netlab._support.arguments import Array, whole_number
from netlab._support.compiled import kernel
from netlab.graph import GraphLike, as_graph
from netlab.graph.adjacency import adjacency_of, falling_degree_ranks
from netlab.measures.degrees import degree_array
from netlab.subgraphs.arcs import Arcs, neighbour_sums, sorted_arcs
from netlab.subgraphs.classes import reachable
from netlab.subgraphs.cliques import clique_sums
from netlab.subgraphs.cycles import triangles_and_squares
from netlab.subgraphs.five_nodes import five_node_homomorphisms
from netlab.subgraphs.graphlets import HOMES, MATRICES, orbit_of, relations

# No count of homomorphisms passes (largest degree)^(size − 1), which must fit 63 bits.
MAX_DEGREE = {4: 2_000_000, 5: 55_000}


def orbit_counts(graph: GraphLike, size: int = 4) -> pd.DataFrame:
    """Count, for each node, the induced graphlets that touch it in each orbit.

    No subgraph is listed. As in chapter 17, the homomorphisms of each graphlet are
    counted, and `orbit_relations` is solved for the orbits.

    Size 4 takes about as long as counting triangles. Size 5 takes time in proportion to
    the sum of the squared degrees, or more if the graph is dense.

    Parameters
    ----------
    graph : Graph or networkx graph
        The network. Direction is ignored. The largest degree may be 2,000,000 for size
        4, and 55,000 for size 5.
    size : int, default 4
        The most nodes in a graphlet: 4, which gives 15 orbits, or 5, which gives 73.

    Returns
    -------
    DataFrame
        The exact counts, with a row for each node and a column for each orbit.

    See Also
    --------
    graphlets : Which place in which graphlet each orbit is.
    graphlet_correlations : How the counts go together.

    Examples
    --------
    >>> paw = nl.Graph.from_edges([(0, 1), (1, 2), (2, 0), (2, 3)])
    >>> nl.orbit_counts(paw).loc[2].tolist()
    [3, 0, 2, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0]
    """
    graph, size = as_graph(graph).to_undirected(), whole_number("size", size, 4, 5)
    degree = degree_array(graph)
    if degree.max(initial=0) > MAX_DEGREE[size]:
        raise ValueError(
            f"the graph has a node of degree {degree.max():,}, and the limit for "
            f"size={size} is {MAX_DEGREE[size]:,}, beyond which counts could overflow"
        )
    ranks = falling_degree_ranks(degree)
    neighbours = adjacency_of(ranks.take(graph.edge_index), graph.n, both_ways=True)
    arcs = sorted_arcs(*neighbours)
    del neighbours
    table = _homomorphisms(arcs, size)
    _solve(relations(size), _solving_order(size), table)
    places = ranks.astype(np.intp)
    for row in table:
        row[:] = row.take(places)  # back in the graph's own order
    orbits = pd.RangeIndex(len(table), name="orbit")
    return pd.DataFrame(table.T, graph.labels, orbits, copy=False)


def _homomorphisms(arcs: Arcs, size: int) -> Array:
    k = np.diff(arcs.offsets).astype(np.int64)
    steps = int((arcs.middles - arcs.offsets[:-1]) @ k)
    t, squares = triangles_and_squares(arcs, steps)
    opposite, fours, fives = clique_sums(arcs, t, size, steps)
    # The rest of a clique can be put down in any order, and a cycle either way round.
    counted = {8: (2, squares), 12: (2, opposite), 14: (6, fours), 72: (24, fives)}
    if size == 5:
        for orbit, row in five_node_homomorphisms(arcs, k, t).items():
            counted[orbit] = 1, row

    # The last row is for the graphlet of one node.
    h = np.empty((len(relations(size)) + 1, len(k)), np.int64)
    h[-1] = 1
    for orbit in range(len(h) - 1):
        match _shortcut(orbit):
            case "product", one, other:
                np.multiply(h[one], h[other], out=h[orbit])
            case "neighbours", ears, rest:
                neighbour_sums(arcs, h[rest], t, ears, h[orbit])
            case _:
                np.multiply(*counted.pop(orbit), out=h[orbit])
        if orbit == 8:  # a walk of four steps can also come home by turning back
            h[8] += h[1] + h[2] - h[0]
    return h[:-1]


@cache
def _shortcut(orbit: int) -> tuple[str, int, int] | None:
    """Say how h for an orbit follows from that of smaller graphlets, if it does.

    If removing its node v cuts the graphlet apart, it is the "product" of the two
    parts', as in h[11] = h[0] · h[3]. If v has one edge v–u, with perhaps some
    triangles hanging on that as ears, it is a sum over v's "neighbours", with a factor
    t[vu] for each ear, as in h[10, v] = Σ_u t[vu] · h[0, u].
    """
    graphlet, v = HOMES[orbit]
    matrix = MATRICES[graphlet]
    others = np.arange(len(matrix)) != v

    def part(chosen: Array, root: int) -> int:
        if chosen.sum() == 1:
            return -1
        return orbit_of(matrix[np.ix_(chosen, chosen)], int(chosen[:root].sum()))

    reach = reachable(matrix * np.outer(others, others))
    piece = reach[others.argmax()]
    if (piece != others).any():
        return "product", part(piece | ~others, v), part(~piece, v)
    for u in np.flatnonzero(matrix[v]):
        ears = (matrix[v] == 1) & (matrix[u] == 1) & (matrix.sum(axis=1) == 2)
        if ears.sum() + 1 == matrix[v].sum():
            return "neighbours", int(ears.sum()), part(others & ~ears, u)
    return None


@cache
def _solving_order(size: int) -> Array:
    """Order the orbits by size, and then from the most edges (Theorem 17.1)."""
    shapes = [MATRICES[HOMES[orbit][0]] for orbit in range(len(relations(size)))]
    keys = [(len(shape), -shape.sum()) for shape in shapes]
    return np.array(sorted(range(len(keys)), key=lambda orbit: keys[orbit]))


# Back substitution, in place, on a stretch of nodes that fits in the cache.
@kernel
def _solve(matrix: Array, order: Array, table: Array) -> None:
    for start in range(0, table.shape[1], 1024):
        for i in order:
            row = table[i, start : start + 1024]
            for j in range(len(matrix)):
                if j != i and matrix[i, j]:
                    times, known = matrix[i, j], table[j, start : start + 1024]
                    for v in range(len(row)):
                        row[v] -= times * known[v]
            divisor = matrix[i, i]
            while divisor % 2 == 0:  # halving is far quicker than dividing
                divisor //= 2
                for v in range(len(row)):
                    row[v] //= 2
            if divisor > 1:
                for v in range(len(row)):
                    row[v] //= divisor
