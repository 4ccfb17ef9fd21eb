"""Timing, peak memory, and a line of output for each figure."""

import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence

_BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024
# A child's peak starts at its parent's size, so a small process stands in between.
_PEAK_OF_A_CHILD = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def seconds(work: Callable[[], object], times: int = 1) -> float:
    """The mean of several runs."""
    start = time.perf_counter()
    for _ in range(times):
        work()
    return (time.perf_counter() - start) / times


def cpu_seconds(work: Callable[[], object]) -> float:
    """Of all this process's threads. Other load on the machine hardly changes it."""
    start = time.process_time()
    work()
    return time.process_time() - start


def own_peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _BYTES_PER_UNIT / 1e6


def peak_megabytes(command: Sequence[str]) -> float:
    return int(subprocess.check_output([sys.executable, "-c", _PEAK_OF_A_CHILD, *command])) * _BYTES_PER_UNIT / 1e6


class Report:
    def __init__(self) -> None:
        self._missed = False

    def speedup(self, name: str, ratios: Sequence[float], target: float = 0) -> None:
        median = statistics.median(ratios)
        spread = f"{min(ratios):.1f} to {max(ratios):.1f}"
        aim = f"; target {target:g}" if target else ""
        self._line(f"{name}: {median:.1f} times as fast ({spread}){aim}", median >= target)

    def cost(self, name: str, masks: Sequence[float], limit: float) -> None:
        """The limit holds for the dearest."""
        spread = f"{min(masks):.0f} to {max(masks):.0f}"
        self._line(
            f"{name}: {statistics.median(masks):.0f} baseline masks ({spread}); limit {limit:g}", max(masks) <= limit
        )

    def median_cost(self, name: str, masks: Sequence[float], limit: float) -> None:
        median, spread = statistics.median(masks), f"{min(masks):.0f} to {max(masks):.0f}"
        self._line(f"{name}: {median:.0f} baseline masks ({spread}); limit {limit:g} for the median", median <= limit)

    def ratio(self, name: str, ratio: float, limit: float) -> None:
        self._line(f"{name}: {ratio:.2f} times as much; limit {limit:g}", ratio <= limit)

    def memory(self, name: str, megabytes: float, limit: float) -> None:
        self._line(f"{name}: {megabytes:.0f} MB at its peak; limit {limit:g}", megabytes < limit)

    def share(self, name: str, share: float, target: float) -> None:
        self._line(f"{name}: {share:.1%}; target {target:.0%}", share >= target)

    def claim(self, text: str, *, holds: bool) -> None:
        self._line(text, holds)

    def finish(self) -> None:
        sys.exit(int(self._missed))

    def _line(self, text: str, met: bool) -> None:
        self._missed |= not met
        print(text if met else f"{text}  MISSED", flush=True)


def run_parts(*parts: Callable[[Report], None]) -> None:
    """Run those that the command line names, or else all."""
    names, report = [part.__name__ for part in parts], Report()
    if unknown := set(sys.argv[1:]) - set(names):
        raise SystemExit(f"There is no part {min(unknown)}. The parts are {', '.join(names)}.")
    for part in parts:
        if part.__name__ in (sys.argv[1:] or names):
            part(report)
    report.finish()
