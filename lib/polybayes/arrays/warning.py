"""The library's one kind of warning."""

import warnings
from pathlib import Path


class PolybayesWarning(UserWarning):
    """The data could not support the model as asked, and the message says what was done.

    >>> with warnings.catch_warnings(action="ignore", category=PolybayesWarning):
    ...     warn("this is not shown")
    """


def warn(message: str) -> None:
    """Warn at the caller's own line."""
    warnings.warn(message, PolybayesWarning, skip_file_prefixes=(str(Path(__file__).parents[1]),))
