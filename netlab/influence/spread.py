"""One cascade by the model's own rule, and the mean size of many by Monte Carlo."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

from netlab._support.arguments import Array, Seed, generator, whole_number
from netlab._support.compiled import in_threads, kernel
from netlab._support.hashing import new_keys
from netlab.experiment.estimate import Estimate
from netlab.experiment.trials import MAX_RUNS
from netlab.influence.models import Model, seed_positions
from netlab.influence.worlds import COIN_VALUES, END, WIDTH, Arcs, scratch, search


def cascade(model: Model, seeds: Iterable[Hashable], *, rng: Seed = None) -> pd.Series:
    """Run one cascade, and return the round in which each reached node became active.

    This follows the model's own rule, coin by coin or threshold by threshold, as
    chapter 19 states it.

    Parameters
    ----------
    model : IndependentCascade or LinearThreshold
        The graph, and how influence passes along it.
    seeds : collection of nodes
        The labels of the nodes that are active at the start.
    rng : int or numpy Generator, optional
        A seed or a source of randomness. Without one, each call differs.

    Returns
    -------
    pandas Series
        The round of each node that became active, by label. The seeds are round 0.

    See Also
    --------
    spread : The mean size of many cascades.

    Examples
    --------
    >>> path = nl.Graph.from_edges([("a", "b"), ("b", "c")])
    >>> nl.cascade(nl.IndependentCascade(path, 1), ["a"]).to_dict()
    {'a': 0, 'b': 1, 'c': 2}
    """
    fresh, rng = seed_positions(model, seeds), generator(rng)
    n, (offsets, rows) = model.graph.n, model._forward
    # What each node still needs: weight up to its threshold, or one successful attempt.
    needed = 1 - rng.random(n) if model._shares_coins else np.ones(n)
    rounds = [fresh]
    while len(fresh):
        needed[fresh] = np.inf  # so that no node is activated twice
        tried = np.concatenate([rows[offsets[u] : offsets[u + 1]] for u in fresh])
        heads, chances = tried[:, END], tried[:, WIDTH] / COIN_VALUES
        if model._shares_coins:
            np.subtract.at(needed, heads, chances)
        else:
            needed[heads[rng.random(len(heads)) < chances]] -= 1
        fresh = np.unique(heads[needed[heads] <= 0])
        rounds.append(fresh)
    when = np.repeat(np.arange(len(rounds)), [len(nodes) for nodes in rounds])
    return pd.Series(when, model.graph.labels[np.concatenate(rounds)], name="round")


def spread(
    model: Model, seeds: Iterable[Hashable], *, runs: int = 10_000, rng: Seed = None
) -> Estimate:
    """Estimate the expected number of nodes that end up active, seeds included.

    Each run finds what the seeds reach in a fresh live-edge graph, a world of chapter
    19. It takes time in proportion to the arcs out of those nodes. Chances are rounded
    to multiples of 2⁻³¹.

    Parameters
    ----------
    model : IndependentCascade or LinearThreshold
        The graph, and how influence passes along it.
    seeds : collection of nodes
        The labels of the nodes that are active at the start.
    runs : int, default 10,000
        The number of worlds to average over, at most 10⁷.
    rng : int or numpy Generator, optional
        A seed or a source of randomness. Without one, each call differs.

    Returns
    -------
    Estimate
        The mean number of nodes reached, with its standard error.

    See Also
    --------
    exact_spread : The same without sampling, on a small graph.
    cascade : One run, round by round.

    Examples
    --------
    >>> arc = nl.Graph.from_edges([("a", "b")], directed=True)
    >>> round(nl.spread(nl.IndependentCascade(arc, 0.3), ["a"], rng=1).mean, 1)
    1.3
    """
    starts = seed_positions(model, seeds)
    worlds = new_keys(whole_number("runs", runs, 1, MAX_RUNS), generator(rng))
    arcs, sizes = model._forward, np.empty(len(worlds), np.int64)

    def work(state: tuple[Array, Array], first: int, last: int) -> None:
        sizes[first:last] = _sizes(arcs, worlds[first:last], starts, *state)

    # A cascade's cost is not known beforehand, so blocks allow for a large one.
    steps = len(worlds) * (len(arcs.rows) // 2 + len(starts))
    in_threads(
        work,
        lambda: scratch(model.graph.n),
        items=len(worlds),
        steps=steps,
        task="spreading",
    )
    return Estimate.of(sizes)


@kernel
def _sizes(
    arcs: Arcs, worlds: Array, seeds: Array, closed: Array, queue: Array
) -> Array:
    """Return the number of nodes that the seeds reach in each world."""
    for i, seed in enumerate(seeds):
        queue[i] = seed
    sizes = np.empty(len(worlds), np.int64)
    for w, world in enumerate(worlds):
        sizes[w] = search(arcs, world, closed, queue, len(seeds))
    return sizes
