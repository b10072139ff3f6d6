"""A graph in the form that the orbit counts need: numbered by degree, and sorted.

The nodes are numbered by falling degree. A node then has at most √(2m) neighbours with
lower numbers, however large a hub it is (Chiba and Nishizeki, 1985). Each edge is two
arcs, one each way. In the kernels, `vu` is the number of the arc from v to u.
"""

from typing import NamedTuple

import numpy as np

from netlab._support.arguments import Array
from netlab._support.compiled import inlined, kernel


class Arcs(NamedTuple):
    """The neighbours of v are `targets[offsets[v] : offsets[v + 1]]`, in rising order.

    Those before `middles[v]` are below v, and the rest are above it. A place in
    `targets` is an arc's number, and `reverse[vu]` is `uv`.
    """

    offsets: Array
    middles: Array
    targets: Array
    reverse: Array


@kernel
def sorted_arcs(offsets: Array, targets: Array) -> Arcs:
    """Sort each node's neighbours, by handing out the nodes to them in rising order."""
    free, middles = offsets[:-1].copy(), offsets[:-1].copy()
    rising, reverse = np.empty_like(targets), np.empty_like(targets)
    for v in range(len(free)):
        middles[v] = free[v]
        for vu in range(offsets[v], offsets[v + 1]):
            u = targets[vu]
            rising[free[u]] = v
            free[u] += 1
    free[:] = middles
    for v in range(len(free)):
        for vu in range(offsets[v], middles[v]):
            uv = free[rising[vu]]
            reverse[vu], reverse[uv] = uv, vu
            free[rising[vu]] += 1
    return Arcs(offsets, middles, rising, reverse)


@inlined
def arcs_from(graph: Arcs, v: int) -> range:
    """Return the arcs from v to all its neighbours."""
    return range(graph.offsets[v], graph.offsets[v + 1])


@inlined
def arcs_down(graph: Arcs, v: int) -> range:
    """Return the arcs from v to its lower neighbours."""
    return range(graph.offsets[v], graph.middles[v])


@kernel
def neighbour_sums(
    graph: Arcs, values: Array, triangles: Array, power: int, sums: Array
) -> None:
    """Set `sums[v]` to the sum of values[u] · triangles[vu]^power over v's arcs."""
    for v in range(len(values)):
        total = 0
        for vu in arcs_from(graph, v):
            term = values[graph.targets[vu]]
            if power == 1:
                term *= triangles[vu]
            elif power > 1:
                term *= np.int64(triangles[vu]) ** power
            total += term
        sums[v] = total
