#!/usr/bin/env python3
"""Times whole programs in mode auto against the better of --compile=min and --compile=all."""

import argparse
import math
import statistics
import subprocess
import time
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
FOLDERS = ["bench/scripts", "bench/cliffs", "bench/cliffs/more", "bench/kernels", "bench/more",
           "conformance/programs"]
ROUNDS = 3


def seconds(vitro: Path, mode: str, program: Path, limit: float) -> float:
    """The best of a few runs, or infinity if it takes longer than `limit`."""
    best = math.inf
    for _ in range(ROUNDS):
        start = time.perf_counter()
        status = subprocess.run(["timeout", str(limit), vitro, f"--compile={mode}", program],
                                cwd=program.parent, capture_output=True).returncode
        if status == 124:
            break
        if status != 0:
            raise SystemExit(f"{program} failed in mode {mode}")
        best = min(best, time.perf_counter() - start)
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vitro", type=Path, help="the command to time")
    parser.add_argument("programs", type=Path, nargs="*", help="default: the benchmarks and others")
    options = parser.parse_args()
    programs = options.programs or [p for f in FOLDERS for p in sorted((TESTS / f).glob("*.jl"))]
    vitro = options.vitro.resolve()
    print(f"{'program':28}{'auto':>8}{'min':>8}{'all':>8}{'ratio':>8}")
    ratios = []
    for program in [path.resolve() for path in programs]:
        auto = seconds(vitro, "auto", program, 600)
        # A mode that is much slower than auto need not be waited for.
        others = [seconds(vitro, mode, program, 1.5 * auto) for mode in ("min", "all")]
        ratios.append(auto / min(*others, 1.5 * auto))
        print(f"{program.stem:28}" + "".join(f"{x:8.3f}" for x in (auto, *others, ratios[-1])))
    print(f"{len(ratios)} programs: median {statistics.median(ratios):.2f},"
          f" worst {max(ratios):.2f}")


if __name__ == "__main__":
    main()
