"""The tests' oracle for regression: the normal equations in hundreds of digits."""

import mpmath as mp
import numpy as np


class ExactPolynomial:
    """Least squares or ridge in raw powers of x, for every degree up to `degree`."""

    def __init__(self, x, y, degree, ridge=0.0, digits=300):
        self.digits, self.x, self.y = digits, x, y
        with mp.workdps(digits):
            power, xs, ys = [mp.mpf(1)] * len(x), self._exact(x), self._exact(y)
            sums, moments = [], []
            for _ in range(2 * degree + 1):
                sums.append(mp.fsum(power))
                moments.append(mp.fdot(power, ys))
                power = [p * v for p, v in zip(power, xs, strict=True)]
            self.L, self.z = [], []  # Cholesky factor, and L^-1 times the moments
            for i in range(degree + 1):
                row = []
                for j in range(i):
                    row.append((sums[i + j] - mp.fdot(row, self.L[j][:j])) / self.L[j][j])
                row.append(mp.sqrt(sums[2 * i] + mp.mpf(float(ridge)) - mp.fdot(row, row)))
                self.z.append((moments[i] - mp.fdot(row[:i], self.z)) / row[i])
                self.L.append(row)

    @staticmethod
    def _exact(values):
        return [mp.mpf(float(v)) for v in np.ravel(values)]

    def _weights(self, degree):
        w = self.z[: None if degree is None else degree + 1]
        for i in reversed(range(len(w))):
            w[i] = (w[i] - mp.fdot((self.L[j][i], w[j]) for j in range(i + 1, len(w)))) / self.L[i][
                i
            ]
        return w

    def _values(self, x, degree):
        w = self._weights(degree)
        return [mp.polyval(w, v, asc=True) for v in self._exact(x)]

    def coefficients(self):
        with mp.workdps(self.digits):
            return np.array(self._weights(None), dtype=float)

    def predict(self, x, degree=None):
        with mp.workdps(self.digits):
            return np.array(self._values(x, degree), dtype=float)

    def mse(self, x, y, degree=None):
        with mp.workdps(self.digits):
            pairs = zip(self._values(x, degree), self._exact(y), strict=True)
            return float(mp.fsum((a - b) ** 2 for a, b in pairs) / len(y))
