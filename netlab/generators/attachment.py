"""Growth by preferential attachment: Price's model, and Barabási and Albert's."""

import numpy as np

from netlab._support.arguments import Array, Seed, generator, real_number, whole_number
from netlab._support.compiled import in_blocks, kernel
from netlab._support.limits import MAX_NODES, require_size
from netlab._support.shuffling import BATCH
from netlab.generators._sum_tree import draw_node, empty_tree, set_weight
from netlab.graph import Graph, from_positions

# Beyond this, k^tau would leave the range of a float on the largest graph.
MAX_TAU = 30


def price(n: int, c: int, *, a: float = 1, rng: Seed = None) -> Graph:
    """Grow a directed graph in which each newcomer cites c different older nodes.

    Each is drawn in proportion to its in-degree plus a (Price, 1976). At the start,
    each of the nodes 0 to c cites all before it. Chapter 9 derives the in-degrees.
    Takes O(m) time.

    Parameters
    ----------
    n : int
        The final number of nodes, at least 2.
    c : int
        The number of links that each newcomer brings, from 1 to n − 1.
    a : float, default 1
        The allowance, above 0: the weight of a node that nobody has cited yet.
    rng : int or numpy Generator, optional
        A seed or a source of randomness. Without one, each call differs.

    Returns
    -------
    Graph
        Its nodes are numbered, and its `edges` are listed, in order of arrival.

    See Also
    --------
    barabasi_albert : The undirected model.
    theory.price_degrees : The law of its in-degrees.

    Examples
    --------
    >>> nl.price(1000, 3, rng=1)
    <Graph: directed, 1,000 nodes, 2,994 edges>
    """
    a = real_number("a", a, 0, above=True)
    n, c, edges = _seed(n, c)
    _grow_linearly(edges, n, c, a, 0, generator(rng))
    return from_positions(n, edges, True)


def barabasi_albert(n: int, c: int, *, tau: float = 1, rng: Seed = None) -> Graph:
    """Grow a graph in which each newcomer links to c different older nodes.

    Each is drawn in proportion to its degree to the power tau (Barabási and Albert,
    1999). The start is a complete graph on the nodes 0 to c. Chapters 9 and 10 study
    it. Takes O(m) time at tau = 1, and O(m log n) otherwise.

    Parameters
    ----------
    n : int
        The final number of nodes, at least 2.
    c : int
        The number of links that each newcomer brings, from 1 to n − 1.
    tau : float, default 1
        The power of the degree, from −30 to 30. At 0, attachment is uniform.
    rng : int or numpy Generator, optional
        A seed or a source of randomness. Without one, each call differs.

    Returns
    -------
    Graph
        Its nodes are numbered, and its `edges` are listed with the newcomer first, in
        order of arrival.

    See Also
    --------
    price : The directed model.
    attachment_exponent : Estimate tau from the history of a network.

    Examples
    --------
    >>> nl.barabasi_albert(1000, 3, rng=1)
    <Graph: undirected, 1,000 nodes, 2,994 edges>
    """
    tau, rng = real_number("tau", tau, -MAX_TAU, MAX_TAU), generator(rng)
    n, c, edges = _seed(n, c)
    if tau == 1:
        # A node's degree is c, plus the links that it has received since the start.
        _grow_linearly(edges, n, c, float(c), c * (c + 1) // 2, rng)
    else:
        _grow_by_power(edges, n, c, tau, rng)
    return from_positions(n, edges, False)


def growth_sizes(n: int, c: int) -> tuple[int, int]:
    """Return the number of nodes, and the links that a newcomer brings."""
    n, c = whole_number("n", n, 2, MAX_NODES), whole_number("c", c, 1)
    if c >= n:
        raise ValueError(f"c must be less than n, which is {n:,}, not {c:,}")
    return n, c


def _seed(n: int, c: int) -> tuple[int, int, Array]:
    """Return n, c, and room for all the edges, with the first ones filled in."""
    n, c = growth_sizes(n, c)
    m = _edges_before(n, c)
    require_size(m, f"growth to n={n:,} with c={c:,}")
    edges = np.empty((m, 2), np.int32)
    nodes, start = np.arange(c + 1), edges[: _edges_before(c + 1, c)]
    start[:, 0], start[:, 1] = (nodes[:, None] > nodes).nonzero()
    return n, c, edges


def _edges_before(newcomer: int, c: int) -> int:
    return newcomer * c - c * (c + 1) // 2


def _grow_linearly(
    edges: Array, n: int, c: int, a: float, uncounted: int, rng: np.random.Generator
) -> None:
    """Attach in proportion to a plus the links received, bar the first `uncounted`."""
    counted, cited_by = edges[uncounted:].view(np.uint32), np.zeros(n, np.uint32)
    filled = _edges_before(c + 1, c) - uncounted
    for _, last in in_blocks(n - c - 1, steps=5 * len(edges), task="growing"):
        rows = _edges_before(c + 1 + last, c) - uncounted
        # A draw gives at most one edge, so none of these is left over.
        while filled < rows:
            draws = rng.random(min(rows - filled, BATCH))
            filled = _attach(counted, filled, c, a, cited_by, draws)


# Lay the weights end to end: 1 for the head of each of the m edges so far, and then a
# for each node. A uniform point on that line picks a node in proportion to its weight.
# Return the number of rows of `edges` that are filled when the draws run out.
@kernel
def _attach(
    edges: Array, filled: int, c: int, a: float, cited_by: Array, draws: Array
) -> int:
    n = len(cited_by)
    newcomer = n - 1 - (len(edges) - filled - 1) // c
    m = len(edges) - c * (n - newcomer)
    of_edges = m / (m + a * newcomer)
    for x in draws:
        # Both answers are worked out, since the processor cannot guess which is wanted.
        row = min(int(x / of_edges * m), m - 1) if x < of_edges else 0
        head = edges[np.uint32(row), 1]
        node = min(int((x - of_edges) / (1 - of_edges) * newcomer), newcomer - 1)
        v = head if x < of_edges else np.uint32(node)
        if cited_by[v] != newcomer:
            cited_by[v] = newcomer
            edges[filled, 0], edges[filled, 1] = newcomer, v
            filled += 1
            if filled == m + c:
                newcomer, m = newcomer + 1, filled
                of_edges = m / (m + a * newcomer)
    return filled


def _grow_by_power(
    edges: Array, n: int, c: int, tau: float, rng: np.random.Generator
) -> None:
    tree, degree = empty_tree(n), np.full(n, c, np.int32)
    weight = np.arange(1.0, n + 1) ** tau  # of the degrees 1, 2, …
    for first, last in in_blocks(n, steps=50 * len(edges), task="growing"):
        _attach_by_tree(edges, first, last, c, tree, degree, weight, rng)


# A node that has been drawn weighs nothing until the newcomer has all its c links.
@kernel
def _attach_by_tree(
    edges: Array,
    first: int,
    last: int,
    c: int,
    tree: Array,
    degree: Array,
    weight: Array,
    rng: np.random.Generator,
) -> None:
    for newcomer in range(first, last):
        if newcomer > c:
            m = len(edges) - c * (len(degree) - newcomer)
            for row in range(m, m + c):
                v = draw_node(tree, rng)
                edges[row, 0], edges[row, 1] = newcomer, v
                if row < m + c - 1:
                    set_weight(tree, v, 0.0)
            for v in edges[m : m + c, 1]:
                degree[v] += 1
                set_weight(tree, v, weight[degree[v] - 1])
        set_weight(tree, newcomer, weight[c - 1])
