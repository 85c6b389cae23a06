"""The largest problems that polybayes accepts. Larger ones are refused before any work."""

MAX_DEGREE = 500
MAX_FEATURES = 5_000  # dense features; counts of words have no limit
MAX_CLASSES = 1_000
MAX_COVARIANCE_ENTRIES = 200_000_000  # classes x features x features, for full covariances


def check_limit(count: int, limit: int, what: str) -> None:
    """Refuse a count above its limit."""
    if count > limit:
        raise ValueError(f"{what} is {count:,}, above the limit of {limit:,}")
