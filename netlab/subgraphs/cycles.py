"""The cycles of three and four nodes, each found once, from its lowest node.

Take a node v, and all the paths v–u–x that stay above it. A path whose end x is next to
v closes a triangle. Two paths with the same end make a square.
"""

import numpy as np

from netlab._support.arguments import Array
from netlab._support.compiled import added, in_threads, kernel
from netlab.subgraphs.arcs import Arcs


def triangles_and_squares(graph: Arcs, steps: int) -> tuple[Array, Array]:
    """Return each arc's triangles, and each node's squares, induced or not."""
    n = len(graph.middles)
    states = in_threads(
        lambda state, first, last: _add_cycles(graph, first, last, *state),
        lambda: (
            np.zeros(len(graph.targets), np.uint32),
            np.zeros(n, np.int64),
            np.zeros(n, np.uint32),
            np.zeros(n, bool),
        ),
        items=n,
        steps=4 * steps,
        task="squares",
    )
    triangles, squares, _, _ = zip(*states, strict=True)
    return added(triangles), added(squares)


@kernel
def _add_cycles(
    graph: Arcs,
    first: int,
    last: int,
    triangles: Array,
    squares: Array,
    paths_to: Array,
    next_to_v: Array,
) -> None:
    offsets, middles, targets, reverse = graph
    ends = np.empty(len(middles) + 1, np.uint32)
    for v in range(first, last):
        # Count the paths to each end.
        arcs_up, reached = range(middles[v], offsets[v + 1]), np.uint64(0)
        for vu in arcs_up:
            u = targets[vu]
            next_to_v[u] = True
            # In u's row, the nodes above v are those that come after it.
            for ux in range(np.uint32(reverse[vu] + 1), offsets[u + 1]):
                x = targets[ux]
                # The slot is kept only if x is new. That is quicker than a jump.
                ends[reached] = x
                reached += np.uint64(paths_to[x] == 0)
                paths_to[x] += 1

        # Credit each triangle to its six arcs, and each square to the two nodes u.
        for vu in arcs_up:
            u, uv, others = targets[vu], reverse[vu], 0
            if paths_to[u] > 0:
                triangles[vu] += paths_to[u]
                triangles[uv] += paths_to[u]
            for ux in range(np.uint32(uv + 1), offsets[u + 1]):
                x = targets[ux]
                others += paths_to[x] - 1  # each other path to x makes a square at u
                triangles[ux] += next_to_v[x]
            squares[u] += others

        # Credit each square to v and to the far corner x.
        own = 0
        for i in range(reached):
            x = ends[i]
            pairs = np.int64(paths_to[x]) * (paths_to[x] - 1) // 2
            own += pairs
            squares[x] += pairs
            paths_to[x] = 0
        squares[v] += own
        for vu in arcs_up:
            next_to_v[targets[vu]] = False
