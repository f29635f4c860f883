"""Time two ways of doing one job, turn and turn about."""

import os
import subprocess
import sys
from math import ceil
from pathlib import Path
from time import perf_counter

ROOT = Path(__file__).parents[2]
# A child's peak memory starts from its parent's, so a small process stands between us.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def seconds(job, calls=1):
    start = perf_counter()
    for _ in range(calls):
        job()
    return (perf_counter() - start) / calls


def best_times(*jobs, rounds=7):
    """Each job's least time. A quick job is repeated until a round lasts 20 ms."""
    calls = [ceil(0.02 / seconds(job)) for job in jobs]
    return list(map(min, zip(*[list(map(seconds, jobs, calls)) for _ in range(rounds)])))


def python(*arguments):
    """What a new Python process prints."""
    command = [sys.executable, *map(str, arguments)]
    caching = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}  # pip has compiled the peers too
    return subprocess.check_output(
        command, cwd=ROOT, env=caching, stderr=subprocess.PIPE, text=True
    )


def peak_megabytes(*arguments):
    unit = 1 if sys.platform == "darwin" else 1024
    return int(python("-S", "-c", MEASURE, sys.executable, *arguments)) * unit / 1e6


def duration(time):
    if time < 1e-3:
        return f"{time * 1e6:.1f} µs"
    return f"{time * 1e3:.1f} ms" if time < 1 else f"{time:.2f} s"


def heading(*cells):
    print()
    line(*cells)
    line(*["---"] * len(cells))


def line(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
