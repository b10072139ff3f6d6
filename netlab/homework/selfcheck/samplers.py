"""Judging a student's sampler by its distribution, whatever its method."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from scipy import special

from netlab._support.arguments import Array, Seed, generator
from netlab.experiment.checks import ALPHA
from netlab.graph import Graph
from netlab.homework.selfcheck.own_work import from_scratch
from netlab.homework.selfcheck.verdicts import NotYet, require

DRAWS = 1_500


def edge_array(edges: Any, n: int) -> Array:
    """Return a student's edges as (lower, higher), if they make a simple graph."""
    if isinstance(edges, Graph):
        edges = edges.edges
    try:
        listed = [tuple(edge) for edge in edges]
        pairs = np.sort(np.array(listed, dtype=float).reshape(len(listed), 2))
    except (TypeError, ValueError):
        raise NotYet(f"Return a list of pairs (u, v), not {edges!r:.80}.") from None
    strangers = pairs[~np.isin(pairs, np.arange(n))]
    if len(strangers):
        raise NotYet(f"The nodes are 0 to {n - 1}, but an edge has {strangers[0]:g}.")
    pairs = pairs.astype(int)
    require((pairs[:, 0] < pairs[:, 1]).all(), "An edge joins a node to itself.")
    require(
        len(np.unique(pairs[:, 0] * n + pairs[:, 1])) == len(pairs),
        "An edge is listed twice. Remember that (u, v) and (v, u) are the same pair.",
    )
    return pairs


def check_independent_edges(
    sampler: Callable[[np.random.Generator], Any], chances: Array, *, rng: Seed = 0
) -> None:
    """Raise NotYet unless `sampler(rng)` joins each pair by a coin of its own.

    Over 1,500 draws, the test looks at how often each pair is joined, at the mean and
    variance of the number of edges, and at how often each two pairs are joined
    together. A right sampler fails about once in a million seeds. It is made for about
    a dozen nodes, and chances that are 0, 1, or from 0.1 to 0.9. The teaching page says
    how such checks are graded.

    Parameters
    ----------
    sampler : callable
        Takes a numpy Generator, and returns a list of edges. It is held to the rule of
        `from_scratch`.
    chances : array of n by n
        `chances[u, v]` is the probability of the edge from u to v > u.
    rng : int or numpy Generator, default 0
        A seed or a source of randomness. With a fixed one, an answer is always judged
        alike.

    See Also
    --------
    homework.check_outcomes : For any sampler with a few possible outcomes.

    Examples
    --------
    >>> from netlab import homework
    >>> import numpy as np
    >>> def path(rng):
    ...     return [(v, v + 1) for v in range(2) if rng.random() < 0.5]
    >>> try:
    ...     homework.check_independent_edges(path, np.full((3, 3), 0.5))
    ... except homework.NotYet as hint:
    ...     print(str(hint).partition(". ")[0])
    Nodes 0 and 2 are joined in 0% of your graphs, but should be in 50%
    """
    n, rng = len(chances), generator(rng)
    _require_repeatable(sampler, lambda edges: sorted(edge_array(edges, n).tolist()))
    joined = np.zeros((DRAWS, n, n), bool)
    for draw in joined:
        edges = edge_array(sampler(rng), n)
        draw[edges[:, 0], edges[:, 1]] = True
    u, v = np.triu_indices(n, k=1)
    seen, chance = joined[:, u, v], chances[u, v]

    counts, mean, variance = seen.sum(axis=1), chance.sum(), chance @ (1 - chance)
    band = -special.ndtri(ALPHA / 8) * np.sqrt(variance / DRAWS)
    mean_is_right = abs(counts.mean() - mean) <= band
    total = f"Your graphs have {counts.mean():.2f} edges on average, not {mean:.2f}."
    require(
        variance == 0 or (seen != seen[0]).any(),
        "Every draw is the same graph. Use the rng that your function is given, and "
        "do not make or seed another.",
    )
    odd = _unlikely(seen.sum(axis=0), chance)
    if odd is not None:
        hint = "Does every pair get the right coin, once?" if mean_is_right else total
        raise NotYet(
            f"Nodes {u[odd]} and {v[odd]} are joined in {seen[:, odd].mean():.0%} of "
            f"your graphs, but should be in {chance[odd]:.0%}. {hint}"
        )
    require(mean_is_right, f"{total} Does every pair get exactly one coin?")
    if variance == 0:
        return

    require(
        counts.var() > 0,
        "Your edge count has the right mean but no variance. With a coin for each pair "
        "the number of edges is random: this is G(n,m) where G(n,p) was wanted.",
    )
    # The sample variance follows a chi-squared law; these are its two far quantiles.
    high, low = special.chdtri(DRAWS - 1, [ALPHA / 8, 1 - ALPHA / 8]) / (DRAWS - 1)
    require(
        low <= counts.var(ddof=1) / variance <= high,
        f"Your edge count has the right mean, but its variance is {counts.var():.1f} "
        f"and should be {variance:.1f}. Are the coins independent of each other?",
    )
    i, j = np.triu_indices(len(chance), k=1)
    together = (seen.T.astype(float) @ seen)[i, j]
    odd = _unlikely(together, chance[i] * chance[j])
    if odd is not None:
        one, other = (f"{u[k]}–{v[k]}" for k in (i[odd], j[odd]))
        raise NotYet(
            f"Each edge has the right chance, but the edges {one} and {other} are not "
            "independent. Do they share a random number?"
        )


def check_outcomes(
    sampler: Callable[[np.random.Generator], Any],
    outcome: Callable[[Any], str],
    law: Mapping[str, float],
    hint: str,
) -> None:
    """Raise NotYet unless `outcome(sampler(rng))` follows the law, over 6,000 draws.

    A right sampler fails about once in a million seeds. The teaching page says how such
    checks are graded.

    Parameters
    ----------
    sampler : callable
        Takes a numpy Generator, and returns one draw. It is held to the rule of
        `from_scratch`.
    outcome : callable
        Turns a draw into a phrase that completes "Your function gives …".
    law : dict
        The chance of each phrase that is possible.
    hint : str
        What to look at. It ends the message.

    See Also
    --------
    homework.check_independent_edges : For a sampler of graphs with a coin to each pair.

    Examples
    --------
    >>> from netlab import homework
    >>> def die(rng):
    ...     return rng.integers(6)
    >>> law = {str(face): 1 / 6 for face in range(1, 7)}
    >>> try:
    ...     homework.check_outcomes(die, str, law, "Count from 1.")
    ... except homework.NotYet as hint:
    ...     print(hint)
    Your function gives 0, which cannot be. Count from 1.
    """
    _require_repeatable(sampler, outcome)
    rng, draws = np.random.default_rng(0), 4 * DRAWS
    seen = Counter(outcome(sampler(rng)) for _ in range(draws))
    for each in seen:
        require(each in law, f"Your function gives {each}, which cannot be. {hint}")
    counts = np.array([seen[each] for each in law])
    chances = np.array(list(law.values()))
    odd = _unlikely(counts, chances, draws)
    if odd is not None:
        raise NotYet(
            f"Your function gives {list(law)[odd]} in {counts[odd] / draws:.1%} of its "
            f"draws, and should in {chances[odd]:.1%}. {hint}"
        )


def _require_repeatable(
    sampler: Callable[[np.random.Generator], Any], outcome: Callable[[Any], Any]
) -> None:
    for seed in range(5):
        first = outcome(from_scratch(sampler, np.random.default_rng(seed)))
        again = outcome(from_scratch(sampler, np.random.default_rng(seed)))
        require(
            first == again,
            "The same seed gave two different results. Take all your random numbers "
            "from the rng that your function is given.",
        )


def _unlikely(counts: Array, chances: Array, draws: int = DRAWS) -> int | None:
    """Return the position of the count that chance explains least, if it cannot."""
    # The binomial's two tails, without scipy.stats, which is slow to import.
    below = special.bdtr(counts, draws, chances)
    tails = np.minimum(below, special.bdtrc(counts - 1, draws, chances))
    return int(tails.argmin()) if tails.min() < ALPHA / 8 / len(counts) else None
