"""The largest problems that polybayes accepts. Larger ones are refused before any work."""

MAX_DEGREE = 500
MAX_LAMBDAS = 100_000
MAX_FEATURES = 5_000  # dense features; counts of words have no limit
MAX_CLASSES = 1_000
MAX_SAMPLED_CLASSES = 250  # for an overall risk that has to be found by sampling
MAX_MODEL_ENTRIES = 100_000_000  # classes x features^2 for full covariances; classes x words


def check_limit(count: int, limit: int, what: str) -> None:
    """Refuse a count above its limit."""
    if count > limit:
        raise ValueError(f"{what} is {count:,}, above the limit of {limit:,}")
