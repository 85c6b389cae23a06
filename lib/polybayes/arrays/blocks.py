"""Work through long arrays in blocks of rows that stay in the processor's cache."""

BLOCK_NUMBERS = 50_000
MIN_BLOCK_ROWS = 1_024


def blocks(rows: int, width: int) -> list[slice]:
    """Cut `rows` rows into slices, given how many numbers the work keeps for each row."""
    step = max(BLOCK_NUMBERS // max(width, 1), MIN_BLOCK_ROWS)
    return [slice(start, start + step) for start in range(0, rows, step)]
