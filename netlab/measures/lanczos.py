"""Lanczos's method: the limit of power iteration, in far fewer steps.

Power iteration multiplies a start x by a symmetric matrix M again and again, and keeps
only the last product. Lanczos's method takes the best mixture of x, Mx, M²x, … instead.
In a basis of perpendicular vectors for those mixtures, M is a small tridiagonal matrix,
whose leading eigenvector says how much of each basis vector to take.

scipy's `eigsh` is slower, and where eigenvalues tie it need not give that limit.
"""

import math
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import numpy as np
from scipy.linalg import lapack

from netlab._support.arguments import Array
from netlab._support.compiled import kernel
from netlab._support.progress import progress_bar

# The residual is the length of Mx − λx, as a share of λ. The search stops at the first
# of these, or at the second if rounding keeps it from getting any further.
TOLERANCE = 1e-14
STALLED = 1e-11
# Eigenvalues that are this close, as a share, are taken to be tied.
TIE = 1e-11
MAX_STEPS = 100_000


def leading_eigenvector(
    multiply: Callable[[Array], Array], start: Array, m: int
) -> Array:
    """Return the part of `start` along a symmetric matrix's leading eigenvectors.

    That is up to a factor. `m` is the number of edges, which sets the memory allowed.
    """
    # The basis may take 48 bytes an edge, or 64 MB. If it needs more, it is made twice.
    room = max(6 * m, 2**23) // len(start)
    weights, kept = _search(_basis(multiply, start), room)
    basis: Iterable[Array] = kept
    if len(kept) < len(weights):
        basis = (vector for vector, _, _ in _basis(multiply, start))
    result = np.zeros(len(start))
    for weight, vector in zip(weights, basis, strict=False):
        result += weight * vector
    return result


def tied_for_lead(eigenvalues: Array, n: int) -> Array:
    """Tell which eigenvalues cannot be told from the largest, on a graph of n nodes."""
    # They come from sums of up to n terms, and each term adds its rounding error.
    margin = max(TIE, n * sys.float_info.epsilon)
    return np.asarray(eigenvalues >= eigenvalues.max() * (1 - margin))


def _basis(
    multiply: Callable[[Array], Array], start: Array
) -> Iterator[tuple[Array, float, float]]:
    """Yield each basis vector, with its diagonal and off-diagonal entries."""
    vector = start / math.sqrt(np.sum(start**2))
    previous, off_diagonal = vector, 0.0
    while True:
        product = multiply(vector)
        diagonal, off_diagonal = _orthogonalise(product, vector, previous, off_diagonal)
        yield vector, diagonal, off_diagonal
        previous, vector = vector, product


def _search(
    basis: Iterator[tuple[Array, float, float]], room: int
) -> tuple[Array, list[Array]]:
    """Extend the basis until a mixture will do. Return its weights, and the vectors."""
    kept, diagonal, off_diagonal = [], [], []
    best, least_residual, next_look = np.empty(0), math.inf, 7
    with progress_bar(MAX_STEPS, "ranking") as bar:
        for step, (vector, alpha, beta) in enumerate(islice(basis, MAX_STEPS)):
            bar.update()
            diagonal.append(alpha)
            off_diagonal.append(beta)
            if step < room:
                kept.append(vector)
            # Looking costs time too. But if beta is tiny, the basis may be complete.
            if step < next_look and beta > 1e-6 * diagonal[0]:
                continue
            weights, residual = _best_mixture(diagonal, off_diagonal, len(vector))
            if residual <= TOLERANCE:
                return weights, kept
            if residual < least_residual:
                best, least_residual = weights, residual
            elif least_residual <= STALLED:
                return best, kept
            # Look again when the pace so far would meet the tolerance, or sooner.
            due = int(len(diagonal) * math.log(TOLERANCE, min(residual, 0.5)))
            latest = step + (3 if residual < 1e-10 else 8)
            next_look = max(min(due - 1, latest), step + step // 30)
    raise RuntimeError(f"the scores did not converge in {MAX_STEPS:,} steps")


def _best_mixture(
    diagonal: list[float], off_diagonal: list[float], n: int
) -> tuple[Array, float]:
    """Return the weights of the best mixture of the basis so far, and its residual."""
    # LAPACK's bisection finds the four largest eigenvalues, and its inverse iteration
    # their vectors. Through scipy's `eigh_tridiagonal` that takes twice as long.
    size = len(diagonal)
    matrix = np.array(diagonal), np.array(off_diagonal[: max(size - 1, 1)])
    top_four = 2, 0, 0, max(size - 3, 1), size
    count, values, blocks, splits, _ = lapack.dstebz(*matrix, *top_four, 0, "B")
    values = values[:count]
    vectors, _ = lapack.dstein(*matrix, values, blocks, splits)
    # The start is the first basis vector. Power iteration would keep its part along
    # each of the eigenvectors that tie for the lead, and lose the rest.
    leading = vectors[:, tied_for_lead(values, n)]
    weights = leading @ leading[0]
    weights /= math.sqrt(weights @ weights)
    return weights, abs(off_diagonal[-1] * weights[-1]) / values.max()


# Gram–Schmidt: take from the product its parts along the last two basis vectors, and
# scale the rest to length 1. As M is symmetric, it has no part along the earlier ones.
@kernel
def _orthogonalise(
    product: Array, vector: Array, previous: Array, along_previous: float
) -> tuple[float, float]:
    for i in range(len(product)):
        product[i] -= along_previous * previous[i]
    along_vector = _dot(vector, product)
    for i in range(len(product)):
        product[i] -= along_vector * vector[i]
    length = math.sqrt(_dot(product, product))
    if length > 0:
        product *= 1 / length
    return along_vector, length


# The rounding in a plain sum of n terms would stall the method. So short blocks are
# summed plainly, and their sums by Kahan's compensated summation.
@kernel
def _dot(x: Array, y: Array) -> float:
    total = lost = 0.0
    for start in range(0, len(x), 16):
        block = 0.0
        for i in range(np.uint64(start), np.uint64(min(start + 16, len(x)))):
            block += x[i] * y[i]
        block += lost
        new_total = total + block
        lost = block - (new_total - total)
        total = new_total
    return total
