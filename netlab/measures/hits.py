"""Hubs and authorities."""

import numpy as np
import pandas as pd

from netlab._support.arguments import Array
from netlab._support.compiled import kernel
from netlab._support.warning import warn_caller
from netlab.graph import Graph, GraphLike, as_graph, from_positions
from netlab.graph.adjacency import (
    adjacency_of,
    edge_array,
    falling_degree_ranks,
    renumbered,
)
from netlab.measures.components import groups
from netlab.measures.degrees import degree_array
from netlab.measures.lanczos import leading_eigenvector, tied_for_lead

_COLUMNS = pd.Index(["hub", "authority"])


def hits(graph: GraphLike) -> pd.DataFrame:
    """Return each node's scores as a "hub" and as an "authority".

    A node's authority is in proportion to the hub scores of the nodes that point to it,
    and its hub score to the authority of those it points to (Kleinberg, 1999).
    Chapter 14 shows that these are the leading singular vectors of the adjacency
    matrix. Weights are ignored.

    If separate parts of the graph tie, the scores are not unique. The result is then
    the limit of iterating from equal hub scores, with a warning. A tie is to 11 digits,
    less one for each tenfold size beyond 45,000 nodes. Parts that tie and are barely
    joined are treated alike, but with no warning.

    Takes O(n + m) time for each step of Lanczos's method: some tens, or thousands on a
    long lattice. After 100,000 steps it raises a RuntimeError.

    Parameters
    ----------
    graph : Graph or networkx graph
        The graph to rank. An undirected edge points both ways.

    Returns
    -------
    DataFrame
        The columns "hub" and "authority", by node. Each sums to 1, and no score is
        negative. With no edges, the scores are NaN.

    See Also
    --------
    pagerank : One score for each node, which is always unique.

    Examples
    --------
    >>> nl.hits(nl.Graph.from_edges([(0, 1), (0, 2)], directed=True))
          hub  authority
    node
    0     1.0        0.0
    1     0.0        0.5
    2     0.0        0.5
    """
    graph = as_graph(graph)
    if graph.m == 0:
        return pd.DataFrame(np.nan, graph.labels, _COLUMNS)
    # With equal out-degrees together, the processor foresees where each sum ends.
    place = falling_degree_ranks(degree_array(graph, "out"))
    tails, heads = edge_array(graph).T
    both_ways = not graph.directed
    links = adjacency_of(renumbered(tails, heads, place), graph.n, both_ways=both_ways)

    def next_authorities(authority: Array) -> Array:
        return _one_round(*links, authority)[1]

    # From equal hub scores, the first authority scores are the in-degrees.
    start = np.empty(graph.n)
    start[place] = degree_array(graph, "in")
    authority = abs(leading_eigenvector(next_authorities, start, graph.m))
    hub = _one_round(*links, authority)[0]
    hub, authority = _settle_communities(graph, hub.take(place), authority.take(place))
    scores = np.array([hub / hub.sum(), authority / authority.sum()])
    return pd.DataFrame(scores.T, graph.labels, _COLUMNS, copy=False)


# The two steps of HITS: h = Aa, and then a = Aᵀh. Return h and the new a.
@kernel
def _one_round(offsets: Array, targets: Array, authority: Array) -> tuple[Array, Array]:
    n = len(authority)
    hub, new_authority = np.empty(n), np.zeros(n)
    for u in range(n):
        score = 0.0
        for i in range(offsets[u], offsets[u + 1]):
            score += authority[targets[i]]
        hub[u] = score
    for u in range(n):
        score = hub[u]
        for i in range(offsets[u], offsets[u + 1]):
            new_authority[targets[i]] += score
    return hub, new_authority


def _communities(graph: Graph) -> tuple[Array, Array, int]:
    """Return each node's community as a hub and as an authority, and their number.

    Split node u into hub u and authority n + u. A community is a component of the
    resulting graph, so no score ever passes from one community to another.
    """
    links = graph.edge_index.copy()
    if not graph.directed:
        links = np.vstack([links, links[:, ::-1]])
    links[:, 1] += graph.n
    community, sizes = groups(from_positions(2 * graph.n, links, False))
    return community[: graph.n], community[graph.n :], len(sizes)


def _settle_communities(
    graph: Graph, hub: Array, authority: Array
) -> tuple[Array, Array]:
    """Give each community the share of the score that it has in the limit.

    Each has a leading eigenvalue of its own. The one with the largest takes all the
    score, and what the others still hold is rounding error.
    """
    as_hub, as_authority, count = _communities(graph)
    # If AᵀAa = λa and h = Aa, then the sum of h² is λ times the sum of a².
    hub_squares = np.bincount(as_hub, hub**2, count)
    authority_squares = np.bincount(as_authority, authority**2, count)
    has_score = authority_squares > 1e-20
    eigenvalues = hub_squares / np.where(has_score, authority_squares, np.inf)
    leading = tied_for_lead(eigenvalues, graph.n)
    if leading.sum() > 1:
        warn_caller(
            f"{leading.sum():,} separate groups of hubs and authorities tie, so the "
            "scores are not unique; these are the limit from equal hub scores"
        )

    # Rounding can tip the balance between tied communities. In the limit, each keeps
    # the part of the start that lies along its own h: that is h times Σh / Σh².
    hub_sums = np.bincount(as_hub, hub, count)
    scale = np.divide(hub_sums, hub_squares, out=np.zeros(count), where=leading)
    hub = hub * scale.take(as_hub)
    authority = authority * scale.take(as_authority)
    if graph.directed:
        return hub, authority

    # In an undirected graph h = √λ·a, except in a bipartite component. In one that is
    # nearly so, rounding moves the two in opposite directions, and the mean is better.
    hub /= np.sqrt(eigenvalues.max())
    mean = (hub + authority) / 2
    bipartite = as_hub != as_authority
    return np.where(bipartite, hub, mean), np.where(bipartite, authority, mean)
