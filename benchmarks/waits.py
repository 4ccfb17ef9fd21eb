"""How long a user waits for a whole command, in bare starts. Exits with 1 if a median is over its limit."""

import resource
import statistics
import subprocess
import sys
import tempfile
import time

from measuring import Report

ROUNDS = 7
BARE_START = ["-c", "import numpy, pybullet"]
LIMITS = {
    "look behind-the-piano": 5,
    "look midnight-in-the-hall -o view.png": 15,
    "dispute dispute-at-the-corner -o report.html": 20,
    "hide midnight-in-the-hall -o map.png": 20,
}


def run(arguments: list[str], folder: str) -> tuple[float, float]:
    """Give the seconds of a whole process by the clock, and those of CPU."""
    start, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, *arguments], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used


def main() -> None:
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        run(["-m", "geisterschreck.warm_up"], folder)  # as the set-up does
        for command, limit in LIMITS.items():
            ratios, cpu_ratios, bare_starts = [], [], []
            for _ in range(ROUNDS):  # in turns, so that other load slows both alike
                (bare, bare_cpu), (whole, cpu) = (
                    run(BARE_START, folder),
                    run(["-m", "geisterschreck", *command.split()], folder),
                )
                ratios.append(whole / bare)
                cpu_ratios.append(cpu / bare_cpu)
                bare_starts.append(bare)
            median, spread = statistics.median(ratios), f"{min(ratios):.1f} to {max(ratios):.1f}"
            figures = f"{median:.1f} bare starts of {statistics.median(bare_starts):.2f} s ({spread})"
            in_cpu = f"{statistics.median(cpu_ratios):.1f} in CPU time"
            report.claim(f"{command}: {figures}, {in_cpu}; limit {limit}", holds=median <= limit)
    report.finish()


if __name__ == "__main__":
    main()
