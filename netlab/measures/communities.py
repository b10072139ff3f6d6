"""Communities: a division of the nodes with high modularity.

A pass goes up through the levels, by making each part of one a node of the next. Then
it comes back down, and moves the nodes of each level again (Rotta and Noack, 2011).
"""

from itertools import chain, repeat

import numpy as np
import pandas as pd

from netlab._support.arguments import (
    Array,
    Seed,
    flag,
    generator,
    numbers_between,
    real_number,
)
from netlab._support.progress import progress_bar
from netlab.graph import Graph, GraphLike, as_graph
from netlab.graph.adjacency import adjacency
from netlab.graph.graph import with_edges
from netlab.measures import leiden
from netlab.measures.components import by_size, groups
from netlab.measures.leiden import Level, quality, renumber, singletons

# The first pass multiplies the resolution by these on its lowest levels, since a group
# that grows large there, on the evidence of an edge or two, is hard to undo.
CAUTION = (4, 1.5)
# Nodes with fewer neighbours than this choose first, so that a hub finds its leaves.
HUB = 32
# Above this modularity too few edges lie between communities for more passes to matter.
CLEAR = 0.9
# One of Leiden's passes is enough if it adds less than `FIRST_GAIN` of the modularity.
# If not, the division is hard to find, and they go on until one adds `LAST_GAIN`.
FIRST_GAIN, LAST_GAIN, MAX_PASSES = 0.01, 0.001, 20
# Luck changes Q by something like (1 − Q) / √m. If that is more than this share of Q,
# there are several trials, as many as fit in `TRIAL_EDGES` edges.
LUCK, TRIAL_EDGES, MAX_TRIALS = 0.02, 100_000, 12
# To bound the memory, a level is kept only if it is at most this share of the last.
SHRINK = 0.5

# The levels to come down by. Each has its order of visits, and its nodes' places above.
Ladder = list[tuple[Level, Array, Array]]


def communities(
    graph: GraphLike, *, resolution: float = 1, weighted: bool = False, rng: Seed = None
) -> pd.Series:
    """Divide the nodes into connected communities, so that modularity is high.

    This is Leiden's method (Traag, Waltman and van Eck, 2019), which chapter 25
    explains, with a greedy refinement. It starts from a division by Louvain's method,
    or on a small graph with weak communities from the consensus of several. A division
    whose modularity is above 0.9 already is only split into its connected pieces. The
    result need not be the best division, and another seed may give another. Takes close
    to O(n + m) time in practice.

    Direction is ignored, as by `Graph.to_undirected`: u → v and v → u are one edge,
    and with `weighted` their weights add up. `modularity` follows direction, so give it
    the undirected graph to get the score that is raised here.

    Parameters
    ----------
    graph : Graph or networkx graph
        The graph to divide.
    resolution : float, default 1
        The factor γ, at least 0, on the edges expected by chance. A higher one gives
        smaller communities, and 0 gives the components.
    weighted : bool, default False
        Whether an edge counts as its weight, which must not be negative. An edge of
        weight 0 then joins nothing.
    rng : int or numpy Generator, optional
        The source of randomness.

    Returns
    -------
    Series
        Each node's community: 0 for the largest, 1 for the next. Those of equal size
        are in the order of their first nodes. An isolated node is alone.

    See Also
    --------
    modularity : The score of any division.
    components : The pieces that no edge joins.

    Examples
    --------
    >>> triangles = [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)]
    >>> graph = nl.Graph.from_edges([*triangles, (2, 3)])
    >>> nl.communities(graph, rng=1).tolist()
    [0, 0, 0, 1, 1, 1]
    """
    weighted = flag("weighted", weighted)
    graph = as_graph(graph, weight="weight" if weighted else None)
    resolution = real_number("resolution", resolution, 0)
    rng = generator(rng)
    community = _search(_first_level(graph, weighted, resolution), rng)
    numbers = by_size(*_pieces(graph, community, weighted))
    return pd.Series(numbers, graph.labels, name="community", copy=False)


def _first_level(graph: Graph, weighted: bool, resolution: float) -> Level:
    """Return the undirected graph, in the form that the three steps work on."""
    if weighted:
        matrix = graph.to_scipy(weighted=True)
        heaviest = numbers_between("each weight", matrix.data, 0).max(initial=0)
        # Only the ratios of the weights matter. Scaled, they cannot overflow.
        matrix.data = (matrix.data / (heaviest or 1)).astype(np.float32)
        if graph.directed:
            matrix = matrix + matrix.T
        matrix.eliminate_zeros()
        offsets = matrix.indptr.astype(np.uint32)
        targets = matrix.indices.astype(np.uint32)
        weights, degree = matrix.data, matrix @ np.ones(graph.n)
    else:
        offsets, targets = adjacency(graph.to_undirected())
        weights = np.empty(0, np.float32)
        degree = np.diff(offsets)
    penalty = resolution / float(degree.sum() or 1)
    return Level(offsets, targets, weights, degree.astype(np.float32), penalty)


def _search(level: Level, rng: np.random.Generator) -> Array:
    """Find a good division quickly, and then improve it by Leiden's passes."""
    if len(level.targets) == 0:
        return singletons(level)
    with progress_bar(1 + MAX_PASSES, leiden.TASK) as bar:
        community = _louvain(level, rng, CAUTION, HUB)
        score = quality(level, community)
        if score > CLEAR:
            return community
        m, tolerance = len(level.targets) // 2, FIRST_GAIN
        trials = min(TRIAL_EDGES // m, MAX_TRIALS)
        if trials > 1 and (1 - score) / m**0.5 > LUCK * score:
            community, tolerance = _consensus(level, community, trials, rng), LAST_GAIN
        weight = level.degree.sum(dtype=float) / 2
        for _ in range(MAX_PASSES):
            bar.update()
            community, gained = _leiden(level, community, rng)
            if gained / weight <= tolerance * abs(score):
                break
            tolerance = LAST_GAIN
    return community


def _louvain(
    level: Level,
    rng: np.random.Generator,
    caution: tuple[float, ...] = (),
    hub: int = 0,
) -> Array:
    """Move nodes and shrink communities until none grows, and then come back down."""
    ladder: Ladder = []
    factors = chain(caution, repeat(1))
    while True:
        factor = next(factors)
        order, community = leiden.visiting_order(level, rng, hub), singletons(level)
        cautious = level._replace(penalty=factor * level.penalty)
        leiden.move_nodes(cautious, order, community)
        count = renumber(community)
        if count == len(community) and factor == 1:
            return _descend(ladder, community)[0]
        _add_rung(ladder, level, order, community)
        level = leiden.aggregate(level, community, count)


def _leiden(
    level: Level, community: Array, rng: np.random.Generator
) -> tuple[Array, float]:
    """Shrink the communities part by part. Return a better division, and its gain."""
    ladder: Ladder = []
    gained = 0.0
    while True:
        order = leiden.visiting_order(level, rng, HUB)
        if not _is_kept(ladder, level):  # so its nodes must move now or never
            gained += leiden.move_nodes(level, order, community)
        part = leiden.refine(level, order, community)
        count = renumber(part)
        _add_rung(ladder, level, order, part)
        community = _inherited(community, part, count)
        if count == len(part):
            return _descend(ladder, community, gained)
        level = leiden.aggregate(level, part, count)


def _inherited(community: Array, part: Array, count: int) -> Array:
    """Return the community that each part came from."""
    renumber(community)  # so that the numbers are below `count`
    inherited = np.empty(count, np.uint32)
    inherited[part] = community
    return inherited


def _is_kept(ladder: Ladder, level: Level) -> bool:
    return not ladder or _size(level) <= SHRINK * _size(ladder[-1][0])


def _size(level: Level) -> int:
    """Return the size in edge ends. A node takes about as much memory as two."""
    return len(level.targets) + 2 * len(level.degree)


def _add_rung(ladder: Ladder, level: Level, order: Array, part: Array) -> None:
    """Keep a level, or else let the last one that was kept lead past it."""
    if not _is_kept(ladder, level):
        level, order, below = ladder.pop()
        part = part[below]
    ladder.append((level, order, part))


def _descend(
    ladder: Ladder, community: Array, gained: float = 0
) -> tuple[Array, float]:
    """Hand a division down from level to level, and move the nodes of each."""
    while ladder:
        level, order, part = ladder.pop()
        community = community.take(part)
        gained += leiden.move_nodes(level, order, community)
    return community, gained


def _consensus(
    level: Level, first: Array, trials: int, rng: np.random.Generator
) -> Array:
    """Make more trials, merge the nodes that all keep together, and divide again.

    The merged nodes are the core groups of Ovelgönne and Geyer-Schulz (2013).
    """
    best, best_score = first, quality(level, first)
    node = singletons(level)  # where each of the first nodes is, in this level
    core, left = first, trials - 1
    while True:
        for _ in range(left):
            community = _louvain(level, rng)
            score = quality(level, community)
            if score > best_score:
                best, best_score = community[node], score
            core = _agreed(core, community)
        count = renumber(core)
        # Go on only while the graph shrinks, by enough that the work stays linear.
        if count >= 0.9 * len(core):
            return best
        level, node = leiden.aggregate(level, core, count), core[node]
        core, left = np.zeros(count, np.uint32), trials


def _agreed(one: Array, other: Array) -> Array:
    """Return the division that keeps two nodes together only if both of these do."""
    pairs = one.astype(np.int64) * len(one) + other
    return np.asarray(pd.factorize(pairs, size_hint=1)[0], np.uint32)


def _pieces(graph: Graph, community: Array, weighted: bool) -> tuple[Array, Array]:
    """Split each community into its components, which never lowers the modularity."""
    tails, heads = community.take(graph.edge_index).T
    inside = tails == heads
    if weighted:
        inside &= np.asarray(graph.weights) > 0
    return groups(with_edges(graph, graph.edge_index.compress(inside, axis=0)))
