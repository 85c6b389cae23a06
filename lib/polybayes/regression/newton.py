"""A basis of polynomials that stays well conditioned on any data.

The powers 1, x, x^2, ... look more and more alike, so a fit in them loses its digits. We use

    phi_0(x) = 1,    phi_{k+1}(x) = phi_k(x) (x - node_k) scale_k,

where node_k is the sample at which |phi_k| is largest (a Leja point), and scale_k makes the
largest value of phi_{k+1} on the data 1. Each function is then 1 at a sample where all later
ones are 0, which keeps them apart whatever the unit, offset or spread of x.
"""

from typing import NamedTuple

import numpy as np

from polybayes.arrays.types import Floats


class NewtonBasis(NamedTuple):
    """The functions phi_0 ... phi_degree. There is a node for each, and one scale fewer."""

    nodes: Floats
    scales: Floats

    @property
    def degree(self) -> int:
        return len(self.scales)

    def __call__(self, x: Floats) -> Floats:
        """phi_k(x_n), of shape (degree + 1, N)."""
        phi = np.empty((len(self.nodes), len(x)))
        phi[0] = 1.0
        np.subtract(x, self.nodes[:-1, None], out=phi[1:])
        phi[1:] *= self.scales[:, None]
        for k in range(2, len(phi)):
            phi[k] *= phi[k - 1]
        return phi

    def monomial_coefficients(self, weights: Floats) -> Floats:
        """Multiply out sum_k weights_k phi_k(x) into ascending powers of x, by Horner's rule."""
        w, nodes, scales = weights.tolist(), self.nodes.tolist(), self.scales.tolist()
        for k in reversed(range(self.degree)):
            node, scale = nodes[k], scales[k]
            for j in range(k, self.degree):
                w[j + 1] *= scale
                w[j] -= node * w[j + 1]
        return np.array(w)

    def extended(self, degree: int) -> NewtonBasis:
        """Continue a basis that ran out of distinct x. The new functions are 0 on the data."""
        scale = 4 / (float(np.ptp(self.nodes)) or 4)
        extra = np.full(degree - self.degree, scale)
        return NewtonBasis(np.resize(self.nodes, degree + 1), np.append(self.scales, extra))


def leja_basis(x: Floats, degree: int) -> tuple[NewtonBasis, Floats]:
    """The basis for these samples, and its values on them.

    It stops short of `degree` when every distinct x is a node: that is the exact rank.
    """
    phi = np.empty((degree + 1, len(x)))
    phi[0] = 1.0
    previous, nodes, scales = phi[0], [x.item(x.argmax())], []
    for k in range(1, degree + 1):
        product = np.subtract(x, nodes[-1], phi[k])
        product *= previous
        peak = abs(product).argmax()
        height = product.item(peak)
        if height == 0:
            break
        if not 1e-305 < abs(height) < 1e305:
            raise ValueError("the gaps between values of x are too small or too large: rescale x")
        product *= 1 / height
        previous = product
        scales.append(1 / height)
        nodes.append(x.item(peak))
    return NewtonBasis(np.array(nodes), np.array(scales)), phi[: len(nodes)]
