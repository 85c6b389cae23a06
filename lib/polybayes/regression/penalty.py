"""Bishop's ridge penalty, the squares of the monomial coefficients, seen from the Newton basis.

If T turns Newton weights into monomial coefficients, the penalty is |T w|^2. Far from x = 0 the
columns of T are so nearly parallel that doubles cannot tell them apart. So we orthogonalise them
once, in decimal arithmetic with as many digits as that takes. In the resulting basis the penalty
is a plain sum of squared weights, and ordinary ridge regression applies.
"""

import math
from typing import Any, NamedTuple
lazy from decimal import Decimal, localcontext

import numpy as np
from numpy.typing import NDArray

from polybayes.arrays.types import Floats
from polybayes.regression.newton import NewtonBasis

MAX_WORK = 1e12  # terms^3 digits^2, some seconds
MAX_SIZE = 1e100  # beyond this, a function is as good as free, or as forbidden, at any lambda


class PenaltyBasis(NamedTuple):
    """Polynomials psi_k, as columns, such that sum_k u_k psi_k has the penalty |u|^2."""

    newton: Floats  # their Newton weights
    monomial: Floats  # their monomial coefficients
    log_excess: float  # ln of the factor by which they were cut down to MAX_SIZE, summed


def penalty_basis(basis: NewtonBasis, rank: int) -> PenaltyBasis:
    """Gram-Schmidt under the penalty. Columns from `rank` on stay zero on the data."""
    terms = basis.degree + 1
    with localcontext(prec=_digits_needed(basis)):
        # Each column holds one polynomial twice: monomial coefficients above Newton weights.
        columns = np.vstack([_conversion(basis), np.eye(terms, dtype=object) * Decimal(1)])
        squares = (columns[:terms] ** 2).sum(axis=0)
        waiting, log_excess = list(range(terms)), 0.0
        while waiting:
            # Taking the costliest function first keeps the rest well conditioned on the data.
            k = max(waiting, key=lambda j: (j >= rank, squares[j]))
            waiting.remove(k)
            used = np.flatnonzero(columns[:, k])
            top = used[used < terms]
            overlaps = columns[top, k] @ columns[np.ix_(top, waiting)]
            shares = overlaps / squares[k]
            columns[np.ix_(used, waiting)] -= np.outer(columns[used, k], shares)
            squares[waiting] -= shares * overlaps
            size = 1 / squares[k].sqrt()
            kept = min(max(size, 1 / Decimal(MAX_SIZE)), Decimal(MAX_SIZE))
            columns[used, k] *= kept
            if k < rank and size > kept:
                log_excess += float((size / kept).ln())
    rounded = columns.astype(float)
    return PenaltyBasis(rounded[terms:], rounded[:terms], log_excess)


def _conversion(basis: NewtonBasis) -> NDArray[Any]:
    """T: column k holds the monomial coefficients of phi_k."""
    T = np.full((basis.degree + 1, basis.degree + 1), Decimal(0))
    T[0, 0] = Decimal(1)
    for k, scale in enumerate(basis.scales):
        T[1:, k + 1] = T[:-1, k]
        T[:, k + 1] = (T[:, k + 1] - Decimal(basis.nodes[k]) * T[:, k]) * Decimal(scale)
    return T


def _digits_needed(basis: NewtonBasis) -> int:
    """Enough to survive cancellation by the condition number of T^T T, with 25 to spare."""
    growth = np.log10(1 + abs(basis.nodes[:-1])) + np.log10(abs(basis.scales))
    log_norm = np.cumsum(growth).max(initial=0)
    log_inverse_norm = basis.degree * math.log10(1 + abs(basis.nodes).max())
    digits: int = 25 + 2 * math.ceil(log_norm + log_inverse_norm)
    if (basis.degree + 1) ** 3 * digits**2 > MAX_WORK:
        raise ValueError(
            f"a ridge penalty at degree {basis.degree} needs {digits} digits for this x, which is"
            " above the limit: lower the degree, or centre and scale x"
        )
    return digits
