import numpy as np
import pytest

import netlab as nl
from netlab.graph.adjacency import SHARED_EDGES, adjacency


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("m", [0, 999, 2 * SHARED_EDGES + 3])
def test_a_row_lists_a_nodes_neighbours_in_the_order_of_the_edges(m, directed):
    graph = nl.gnm(5_000, m, directed=directed, rng=1)
    arcs = graph.edge_index
    if not directed:
        arcs = np.hstack([arcs, arcs[:, ::-1]]).reshape(-1, 2)
    tails, heads = arcs.T
    offsets, targets = adjacency(graph)
    assert np.array_equal(offsets, np.sort(tails).searchsorted(range(graph.n + 1)))
    assert np.array_equal(targets, heads[tails.argsort(kind="stable")])
