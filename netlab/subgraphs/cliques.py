"""The cliques of three to five nodes, each found once, from its highest node down.

A clique v > u > w > x > y grows one node at a time, by a lower neighbour of the latest
member. `depth[z]` is the number of the members, from v on, that z is next to. So z can
join if that is all of them.
"""

import numpy as np

from netlab._support.arguments import Array
from netlab._support.compiled import added, in_threads, inlined, kernel
from netlab.subgraphs.arcs import Arcs, arcs_down


def clique_sums(graph: Arcs, triangles: Array, size: int, steps: int) -> Array:
    """Return three rows, with a number for each node.

    The first adds up, over its triangles, the `triangles` on the opposite edge. The
    others count its cliques of four nodes and, if `size` is 5, of five.
    """
    n = len(graph.middles)
    states = in_threads(
        lambda state, *block: _add_cliques(graph, triangles, size, *block, *state),
        lambda: (np.zeros((3, n), np.int64), np.zeros(n, np.uint8)),
        items=n,
        steps=steps + int(np.einsum("i,i", triangles, triangles, dtype=float)),
        task="cliques",
    )
    return added(sums for sums, _ in states)


@kernel
def _add_cliques(
    graph: Arcs, t: Array, size: int, first: int, last: int, sums: Array, depth: Array
) -> None:
    targets = graph.targets
    opposite, fours, fives = sums[0], sums[1], sums[2]
    arc_from_v, thirds, fourths = np.empty((3, len(depth)), np.uint32)
    for v in range(first, last):
        for vu in arcs_down(graph, v):
            arc_from_v[targets[vu]], depth[targets[vu]] = vu, 1
        for vu in arcs_down(graph, v):
            if t[vu] == 0:
                continue
            u, n_thirds = targets[vu], 0
            for uw in arcs_down(graph, u):
                w = targets[uw]
                if depth[w] == 1:
                    opposite[v] += t[uw]
                    opposite[u] += t[arc_from_v[w]]
                    opposite[w] += t[vu]
                    thirds[n_thirds], depth[w] = w, 2
                    n_thirds += 1
            for w in thirds[:n_thirds]:
                n_fourths = 0
                for wx in arcs_down(graph, w):
                    # The slot is kept only if x can join. That is quicker than a jump.
                    fourths[n_fourths] = targets[wx]
                    n_fourths += int(depth[targets[wx]] == 2)
                for x in fourths[:n_fourths]:
                    fours[x] += 1
                n_fifths = 0
                if size == 5:
                    n_fifths = _add_fifths(graph, fourths[:n_fourths], depth, fives)
                for member in np.uint32(v), u, w:
                    fours[member] += n_fourths
                    fives[member] += n_fifths
            for w in thirds[:n_thirds]:
                depth[w] = 1
        for vu in arcs_down(graph, v):
            depth[targets[vu]] = 0


@inlined
def _add_fifths(graph: Arcs, fourths: Array, depth: Array, fives: Array) -> int:
    """Count the edges x–y among a triangle's `fourths`. Each makes a clique of five."""
    count = 0
    for x in fourths:
        depth[x] = 3
    for x in fourths:
        for xy in arcs_down(graph, x):
            y = graph.targets[xy]
            if depth[y] == 3:
                fives[x] += 1
                fives[y] += 1
                count += 1
    for x in fourths:
        depth[x] = 2
    return count
