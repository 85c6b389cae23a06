"""MATLAB's names, with its argument orders, defaults and divisors, as thin calls into the core.

A function returns its first output. Where there are more, `nargout` asks for them.
"""

from polybayes.matlab.algebra import pinv, polyfit, polyval
from polybayes.matlab.gaussians import cov, mahal, mvnpdf, mvnrnd, normpdf
from polybayes.matlab.groups import classify, confusionmat, crossvalind
from polybayes.matlab.polyreg import polyreg
from polybayes.matlab.workspace import load, save

__all__ = [
    "classify",
    "confusionmat",
    "cov",
    "crossvalind",
    "load",
    "mahal",
    "mvnpdf",
    "mvnrnd",
    "normpdf",
    "pinv",
    "polyfit",
    "polyreg",
    "polyval",
    "save",
]
