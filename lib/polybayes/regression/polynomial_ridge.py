"""A polynomial under Bishop's penalty, factorised once for every lambda."""

from typing import NamedTuple

from polybayes.arrays.types import Floats
from polybayes.regression.least_squares import LeastSquares
from polybayes.regression.newton import NewtonBasis
from polybayes.regression.normal_equations import Triangle
from polybayes.regression.penalty import PenaltyBasis, penalty_basis
from polybayes.regression.spectrum import Spectrum, spectrum


class PolynomialRidge(NamedTuple):
    """Ordinary ridge regression in the penalty basis. Methods take L lambdas and give L rows."""

    plain: LeastSquares
    basis: NewtonBasis
    penalty: PenaltyBasis
    spectrum: Spectrum

    @classmethod
    def of(cls, plain: LeastSquares, degree: int) -> PolynomialRidge:
        """Add the penalty to a least-squares fit, which may have stopped short of `degree`."""
        rank = len(plain.weights)
        basis = plain.basis.extended(degree)
        penalty = penalty_basis(basis, rank)
        R, c, sse = plain.triangle()
        reduced = Triangle(R @ penalty.newton[:rank, :rank], c, sse)
        return cls(plain, basis, penalty, spectrum(reduced))

    @property
    def rank(self) -> int:
        """How many of the polynomial's terms the data alone determine."""
        return len(self.plain.weights)

    def weights(self, lambdas: Floats) -> Floats:
        """The Newton weights. At lambda = 0 they are the plain fit's."""
        weights = self.spectrum.weights(lambdas) @ self.penalty.newton[:, : self.rank].T
        weights[lambdas == 0] = 0
        weights[lambdas == 0, : self.rank] = self.plain.weights
        return weights

    def coefficients(self, lambdas: Floats) -> Floats:
        return self.spectrum.weights(lambdas) @ self.penalty.monomial[:, : self.rank].T

    def psi(self, x: Floats) -> Floats:
        """The penalty basis at x, (degree + 1, N)."""
        return self.penalty.newton.T @ self.basis(x)

    def leverage(self, x: Floats, lambdas: Floats) -> Floats:
        return self.spectrum.leverage(self.psi(x)[: self.rank], lambdas)
