"""The homomorphisms of five-node graphlets that do not follow from smaller ones.

As in chapter 17, h[i, v] is the number of homomorphisms that send a
node of orbit i to v. Each is a sum over the ways to put down a few of the graphlet's
nodes. The others then no longer get in each other's way, so each gives a factor:

    k[u]     the degree of u: the places for a node that is joined to u alone
    c_v[x]   the common neighbours of v and x: the places for one joined to both
    t[vu]    the same for the ends of an edge (also t_vu): its number of triangles
    c_vu[x]  the common neighbours of v, u and x

and two nodes that are joined to each other can give one factor between them:

    e_v[x]   the arcs among the common neighbours of v and x, which is Σ_u c_vu[x]
    e_vu     the same for the ends of an edge
    s_vu     the walks of three steps from v to u, which is Σ_x c_v[x] over x next to u

Take orbit 51, a bottom corner v of the house. Put down the wall v–u and the edge u–x
under the roof. The other bottom corner is joined to v and x, and the top to u and x. So

    h[51, v] = Σ c_v[x] · t[ux], over the walks v–u–x.

In the kernel, each line `h[i, node] += …` is such a formula. It stands below the range
of its sum. The comment names the graphlet, which `plot.graphlet_atlas` draws.
"""

import numpy as np

from netlab._support.arguments import Array
from netlab._support.compiled import added, in_threads, kernel
from netlab.subgraphs.arcs import Arcs, arcs_down, arcs_from, neighbour_sums

_ORBITS = [25, 34, 36, 37, 40, 46, 48, 49, 50, 51, 52, 53, 54, 57, *range(59, 72)]


def five_node_homomorphisms(graph: Arcs, k: Array, t: Array) -> dict[int, Array]:
    """Return h by orbit, given each node's degree k and each arc's triangles t."""
    n, work = len(k), np.empty_like(k)
    neighbour_sums(graph, k, t + 1, 1, work)
    states = in_threads(
        lambda state, first, last: _add_sums(graph, k, t, first, last, *state),
        lambda: (np.zeros((73, n), np.int64), np.zeros((5, n), np.int64)),
        items=n,
        steps=int(10 * work.sum(dtype=float)),
        task="graphlets",
    )
    return {orbit: added(h[orbit] for h, _ in states) for orbit in _ORBITS}


@kernel
def _add_sums(
    graph: Arcs, k: Array, t: Array, first: int, last: int, h: Array, scratch: Array
) -> None:
    head = graph.targets
    c_v, c_vu, e_v = scratch[0], scratch[1], scratch[2]
    next_to_v, next_to_u = scratch[3], scratch[4]
    # The nodes x with c_v[x] > 0, and the arcs uw that close a triangle on vu.
    reached, closing = np.empty((2, len(k)), np.uint32)
    for v in range(first, last):
        # Find c_v.
        n_reached = 0
        for vu in arcs_from(graph, v):
            next_to_v[head[vu]] = 1
            for ux in arcs_from(graph, head[vu]):
                if c_v[head[ux]] == 0:
                    reached[n_reached] = head[ux]
                    n_reached += 1
                c_v[head[ux]] += 1

        for vu in arcs_from(graph, v):
            # Find the other factors of the arc v–u.
            u = head[vu]
            t_vu = s_vu = e_vu = 0
            for ux in arcs_from(graph, u):
                next_to_u[head[ux]] = 1
                s_vu += c_v[head[ux]]
                if next_to_v[head[ux]]:
                    closing[t_vu] = ux
                    t_vu += 1
            for uw in closing[:t_vu]:
                for wx in arcs_from(graph, head[uw]):
                    if next_to_u[head[wx]]:
                        c_vu[head[wx]] += 1
                        e_vu += next_to_v[head[wx]]

            # Σ over the arcs v–u.
            h[37, v] += s_vu * k[u]  # G16
            h[53, v] += s_vu * t_vu  # G21

            # Σ over the triangles v–u–w.
            for uw in closing[:t_vu]:
                w, t_uw = head[uw], np.int64(t[uw])
                h[25, v] += k[u] * k[w]  # G12
                h[40, v] += k[u] * t_uw  # G17
                h[48, v] += t_vu * k[w]  # G19
                h[52, w] += s_vu  # G21
                h[54, v] += t_uw * t_uw  # G22
                h[57, v] += c_vu[w] * k[u]  # G23
                h[60, v] += t_vu * t_uw  # G24
                h[65, w] += e_vu  # G26
                h[66, v] += c_vu[w] * t_uw  # G26
                h[67, v] += c_vu[w] * t_vu  # G26
                h[71, v] += c_vu[w] * c_vu[w]  # G28

                # Σ over the cliques v, u, w, x, with w and x in either order.
                for wx in arcs_down(graph, w):
                    x = head[wx]
                    if next_to_v[x] and next_to_u[x]:
                        h[70, w] += c_vu[x]  # G28
                        h[70, x] += c_vu[w]  # G28

            # Σ over the walks v–u–x. Each count for u is cleared after its last use.
            for ux in arcs_from(graph, u):
                x = head[ux]
                h[49, u] += c_v[x] * c_v[x]  # G20
                h[51, v] += c_v[x] * t[ux]  # G21
                if c_vu[x] > 0:
                    h[59, v] += c_vu[x] * t[ux]  # G24
                    h[61, u] += c_vu[x] * t[ux]  # G24
                    h[64, u] += c_vu[x] * c_v[x]  # G25
                    h[68, v] += c_vu[x] * c_vu[x]  # G27
                    h[69, u] += c_vu[x] * c_vu[x]  # G27
                    e_v[x] += c_vu[x]
                c_vu[x] = next_to_u[x] = 0

        # Σ over the walks v–u–x again, now that e_v is complete.
        for vu in arcs_from(graph, v):
            u = head[vu]
            next_to_v[u] = 0
            for ux in arcs_from(graph, u):
                h[62, u] += e_v[head[ux]]  # G25

        # Σ over the nodes x.
        for x in reached[:n_reached]:
            h[36, v] += c_v[x] * c_v[x] * k[x]  # G16
            h[46, v] += e_v[x] * k[x]  # G19
            h[50, v] += c_v[x] * c_v[x] * c_v[x]  # G20
            h[63, v] += e_v[x] * c_v[x]  # G25
            # Σ over the edges x–y, each of which can be taken both ways.
            for xy in arcs_down(graph, x):
                h[34, v] += 2 * c_v[x] * c_v[head[xy]]  # G15
        for x in reached[:n_reached]:
            c_v[x] = e_v[x] = 0
