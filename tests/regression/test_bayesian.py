import mpmath as mp
import numpy as np
import pytest

import polybayes as pb


@pytest.mark.parametrize(("offset", "degree"), [(0, 0), (0, 3), (0, 12), (2000, 5), (1.7e9, 14)])
def test_mean_spread_and_evidence_match_the_gaussian_process_form(offset, degree):
    x, alpha, beta = offset + np.linspace(0, 1, 8), 0.005, 11.1
    y, query = np.sin(6 * np.linspace(0, 1, 8)), offset + 0.4
    with mp.workdps(600):

        def kernel(a, b):
            return mp.fsum((mp.mpf(a) * mp.mpf(b)) ** j for j in range(degree + 1)) / alpha

        C = mp.matrix([[kernel(a, b) for a in x] for b in x]) + mp.eye(8) / beta
        k, t, inverse = mp.matrix([kernel(a, query) for a in x]), mp.matrix(y), C**-1
        mean = (k.T * inverse * t)[0]
        variance = 1 / mp.mpf(beta) + kernel(query, query) - (k.T * inverse * k)[0]
        evidence = -(8 * mp.log(2 * mp.pi) + mp.log(mp.det(C)) + (t.T * inverse * t)[0]) / 2
    fit = pb.fit_bayesian_polynomial(x, y, degree, alpha, beta)
    assert fit.predict(query) == pytest.approx(float(mean), rel=1e-8, abs=1e-12)
    assert fit.band(query, 2)[1] == pytest.approx(float(mean + 2 * mp.sqrt(variance)), rel=1e-8)
    curve = pb.evidence_curve(x, y, degree, alpha, beta)
    assert curve.log_evidence[-1] == pytest.approx(float(evidence), rel=1e-9)


def test_precisions_must_be_positive():
    with pytest.raises(ValueError, match="alpha must be above 0"):
        pb.fit_bayesian_polynomial([0, 1], [0, 1], 1, alpha=0, beta=1)
