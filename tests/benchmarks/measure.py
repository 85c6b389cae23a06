"""Take turns between the contestants, and keep each one's best time."""

import time
import timeit
import tracemalloc
from collections.abc import Callable
from typing import NamedTuple


class Case(NamedTuple):
    name: str
    target: float
    ours: Callable
    peers: dict[str, Callable]


def seconds(job):
    """The best of a few runs, or of many if they are short."""
    time.sleep(0.15)  # lets the last contestant's BLAS threads stop spinning
    once = timeit.timeit(job, number=1)
    if once > 0.5:
        return once
    return min(once, *timeit.repeat(job, number=1, repeat=min(300, 1 + int(0.15 / once))))


def megabytes(job):
    """Peak allocation, result included. For a whole process, its peak resident size."""
    if hasattr(type(job), "megabytes"):
        return job.megabytes
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def compare(case):
    """One row of the table."""
    jobs = {"": case.ours, **case.peers}
    times = {name: seconds(job) for name, job in jobs.items()}
    peer = min(case.peers, key=times.get)
    for _ in range(2 if times[peer] < 3 else 1):
        for name in "", peer:
            times[name] = min(times[name], seconds(jobs[name]))
    ratio = times[peer] / times[""]
    cells = [case.name, peer, *(duration(times[name]) for name in ("", peer))]
    cells += [f"{ratio:,.1f}" + " (short)" * (ratio < case.target), f"{case.target:g}"]
    cells += [f"{megabytes(jobs[name]):.1f}" for name in ("", peer)]
    return f"| {' | '.join(cells)} |"


def duration(t):
    size, unit = (t, "s") if t >= 1 else (t * 1e3, "ms") if t >= 1e-3 else (t * 1e6, "µs")
    return f"{size:.3g} {unit}"
