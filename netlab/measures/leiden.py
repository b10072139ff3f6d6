"""The three steps of Leiden's method: local moving, refinement and aggregation.

A node of degree k that is alone, and joins group c, raises the modularity by

    (links[c] − penalty × k × total[c]) / m.

Here links[c] is the weight of its edges to c, total[c] is the sum of the degrees in c,
and penalty is the resolution over 2m. The part in brackets is called the gain.
"""

from typing import Any, NamedTuple

import numpy as np

from netlab._support.arguments import Array
from netlab._support.compiled import in_blocks, inlined, kernel
from netlab._support.sorting import counting_sort

TASK = "finding communities"
# Moving ends with the first sweep that brings no more than this share of its gains.
SLOW = 0.03
# Nodes are visited in runs of this many, whose edges lie together in memory.
RUN = 2048

Tally = tuple[Array, Array]


class Level(NamedTuple):
    """An adjacency list. Loops count in `degree` alone.

    Weights and degrees have 32 bits. If every weight is 1, `weights` may be empty.
    """

    offsets: Array
    targets: Array
    weights: Array
    degree: Array
    penalty: float


def singletons(level: Level) -> Array:
    """Return the division in which node v is alone in group v."""
    return np.arange(len(level.degree), dtype=np.uint32)


def visiting_order(level: Level, rng: np.random.Generator, hub: int) -> Array:
    """Shuffle each run of nodes, and then put those with the fewest neighbours first.

    All with `hub` neighbours or more count as equal, so with 0 the shuffle stands.
    """
    order = singletons(level)
    _order(level.offsets, rng.permutation(min(len(order), RUN)), hub, order)
    return order


def move_nodes(level: Level, order: Array, community: Array) -> float:
    """Move each node to the community where it gains most, and add up the gains."""
    n = len(community)
    total = _totals(community, level.degree, n)
    settled, tally = np.zeros(n, bool), _new_tally(n)
    gained = 0.0
    # This ends even if rounding makes a move and its reverse both seem to gain, since
    # the gains would have to grow exponentially.
    while True:
        before = gained
        for first, last in in_blocks(n, steps=len(level.targets), task=TASK):
            visits = order[first:last]
            gained = _move(level, visits, settled, community, total, tally, gained)
        if not gained - before > SLOW * gained:
            return gained


def refine(level: Level, order: Array, community: Array) -> Array:
    """Split the communities into connected parts, and return each node's part."""
    n = len(community)
    part, total = singletons(level), level.degree.astype(float)
    joined, tally = np.zeros(n, bool), _new_tally(n)
    for first, last in in_blocks(n, steps=len(level.targets), task=TASK):
        _refine(level, order[first:last], joined, community, part, total, tally)
    return part


def aggregate(level: Level, part: Array, n: int) -> Level:
    """Return the graph with a node for each part. They are numbered 0 to n − 1."""
    merged = _merge_edges(level, part, n)
    degree = _totals(part, level.degree, n).astype(np.float32)
    return Level(*merged, degree, level.penalty)


@kernel
def renumber(group: Array) -> int:
    """Close the gaps in the groups' numbers, which are below n, and count them."""
    number = np.zeros(len(group) + 1, np.uint32)
    for g in group:
        number[g + 1] = 1
    for g in range(len(group)):
        number[g + 1] += number[g]
    for v in range(len(group)):
        group[v] = number[group[v]]
    return int(number[-1])


@kernel
def quality(level: Level, community: Array) -> float:
    """Return the modularity of a division."""
    offsets, targets, weights, degree, penalty = level
    between = 0.0
    for v in range(len(community)):
        for i in range(offsets[v], offsets[v + 1]):
            weight = weights[i] if len(weights) else 1.0
            between += weight * (community[targets[i]] != community[v])
    ends = by_chance = 0.0
    for total in _totals(community, degree, len(community)):
        ends += total
        by_chance += penalty * total * total
    return 1 - (between + by_chance) / ends


# np.bincount would first copy the groups to 64 bits.
@kernel
def _totals(group: Array, degree: Array, groups: int) -> Array:
    total = np.zeros(groups)
    for v in range(len(group)):
        total[group[v]] += degree[v]
    return total


# A counting sort of each run. `free[k]` is the next place for a node of k neighbours.
@kernel
def _order(offsets: Array, shuffle: Array, hub: int, order: Array) -> None:
    for first in range(0, len(order), len(shuffle)):
        last = min(first + len(shuffle), len(order))
        free = np.zeros(hub + 2, np.uint32)
        for v in range(first, last):
            free[_neighbours(offsets, v, hub) + 1] += 1
        for k in range(hub):
            free[k + 1] += free[k]
        for place in shuffle:
            v = first + place
            if v < last:
                k = _neighbours(offsets, v, hub)
                order[first + free[k]] = v
                free[k] += 1


@inlined
def _neighbours(offsets: Array, v: int, most: int) -> int:
    count: Any = np.int64(offsets[v + 1] - offsets[v])
    return int(min(count, most))


def _merge_edges(level: Level, part: Array, n: int) -> tuple[Array, Array, Array]:
    starts, members = counting_sort(part, n)
    ends, links = len(level.targets), np.zeros(n)
    offsets = np.zeros(n + 1, np.uint32)
    targets, weights = np.empty(ends, np.uint32), np.empty(ends, np.float32)
    merged = offsets, targets, weights
    for first, last in in_blocks(n, steps=ends, task=TASK):
        _aggregate(level, merged, first, last, part, starts, members, links)
    # Give back the room that was not needed. No view points into these arrays.
    targets.resize(offsets[n], refcheck=False)
    weights.resize(offsets[n], refcheck=False)
    return merged


def _new_tally(groups: int) -> Tally:
    """Return `links`, which is all 0 between uses, and room for the groups `met`."""
    return np.zeros(groups), np.empty(groups, np.uint32)


# Add the edges of v to `links`, by group, and list their groups in `met`, from `count`
# on. The new count is returned. A group may be met again, but by then its `links` has
# been used and set to 0. That is faster than to ask each time whether it is new.
@inlined
def _tally(level: Level, v: int, group: Array, tally: Tally, count: int) -> int:
    links, met = tally
    for i in range(level.offsets[v], level.offsets[v + 1]):
        c = group[level.targets[i]]
        met[np.uint32(count)] = c
        links[c] += level.weights[i] if len(level.weights) else 1.0
        count += 1
    return count


# A node is not looked at again until a neighbour moves, to a community other than its.
@kernel
def _move(
    level: Level,
    order: Array,
    settled: Array,
    community: Array,
    total: Array,
    tally: Tally,
    gained: float,
) -> float:
    links, met = tally
    for v in order:
        if settled[v]:
            continue
        settled[v] = True
        count = _tally(level, v, community, tally, 0)
        k, own = level.degree[v], community[v]
        total[own] -= k
        own_gain = links[own] - level.penalty * k * total[own]
        best, best_gain = own, own_gain
        for j in range(count):
            c = met[j]
            gain = links[c] - level.penalty * k * total[c]
            links[c] = 0
            best = c if gain > best_gain else best
            best_gain = max(gain, best_gain)
        # The high numbers are mostly free, for a node that is best off alone.
        spare = np.uint32(len(community) - 1 - v)
        if best_gain < 0 and total[spare] == 0:
            best, best_gain = spare, 0.0
        total[best] += k
        if best != own:
            community[v] = best
            gained += best_gain - own_gain
            for j in range(count):
                u = level.targets[level.offsets[v] + j]
                settled[u] &= met[j] == best
    return gained


# A node that is still alone joins the neighbouring part, within its community, where
# it gains most. Nobody leaves a part, so each stays connected. Part p contains node p.
@kernel
def _refine(
    level: Level,
    order: Array,
    joined: Array,
    community: Array,
    part: Array,
    total: Array,
    tally: Tally,
) -> None:
    links, met = tally
    for v in order:
        if joined[v]:
            continue
        count = _tally(level, v, part, tally, 0)
        k, own = level.degree[v], community[v]
        best, best_gain = v, 0.0
        for j in range(count):
            p = met[j]
            gain = links[p] * (community[p] == own) - level.penalty * k * total[p]
            links[p] = 0
            best = p if gain > best_gain else best
            best_gain = max(gain, best_gain)
        if best != v:
            part[v] = best
            total[best] += k
            joined[best] = True


# The edges from the members of part p to those of part q become one, of their weight.
# The parts met are listed where the edges of p will go, and then their repeats removed.
@kernel
def _aggregate(
    level: Level,
    merged: tuple[Array, Array, Array],
    first: int,
    last: int,
    part: Array,
    starts: Array,
    members: Array,
    links: Array,
) -> None:
    offsets, targets, weights = merged
    for p in range(first, last):
        end = offsets[p]
        count: Any = np.int64(end)
        for i in range(starts[p], starts[p + 1]):
            count = _tally(level, members[i], part, (links, targets), count)
        links[p] = 0
        for j in range(end, np.uint32(count)):
            q = targets[j]
            targets[end], weights[end] = q, links[q]
            end += np.uint32(links[q] > 0)
            links[q] = 0
        offsets[p + 1] = end
