"""Clocks and tables."""

import threading
import time
import tracemalloc

import numpy as np
import psutil

# Equal requests share a reply, and a benchmark repeats its requests.
FRESH = {"Cache-Control": "no-cache"}


def median_ms(*tasks, seconds=1.0):
    """The tasks take turns, so that a busy moment slows them all alike."""
    times, deadline = [], time.perf_counter() + seconds
    while len(times) < 5 or time.perf_counter() < deadline:
        marks = [time.perf_counter()]
        for task in tasks:
            task()
            marks.append(time.perf_counter())
        times.append(np.diff(marks))
    return 1000 * np.median(times, axis=0)


def peak_mb(task):
    tracemalloc.start()
    task()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def with_peak_mb(pid, task):
    """The task's result, and the most memory that the process held meanwhile."""
    process, done, peaks = psutil.Process(pid), threading.Event(), [0]

    def watch():
        while not done.wait(0.005):
            peaks.append(process.memory_info().rss)

    (watcher := threading.Thread(target=watch)).start()
    try:
        result = task()
    finally:
        done.set()
        watcher.join()
    return *result, round(max(peaks) / 2**20)


def heading(*columns):
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def row(*cells):
    texts = (f"{float(f'{cell:.2g}'):g}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(texts)} |", flush=True)
