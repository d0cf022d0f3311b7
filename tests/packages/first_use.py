#!/usr/bin/env python3
"""Times a process that loads a package and uses it once, in Vitro and in Julia.

    first_use.py build/vitro julia FOLDER [NAME...]

FOLDER holds each package, and its dependencies, as NAME/src/NAME.jl. The programs are in uses/.
Vitro gets an empty code cache in every run. Julia first precompiles, untimed, into a depot.
"""
import argparse
import os
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

USES = Path(__file__).resolve().with_name("uses")
ROUNDS = 5


class Run(NamedTuple):
    wall: float
    cpu: float
    output: bytes


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: list[str], environment: dict[str, str]) -> Run:
    with tempfile.TemporaryDirectory() as cache:
        start, cpu = time.perf_counter(), children_cpu()
        output = subprocess.check_output(command, env={**environment, "XDG_CACHE_HOME": cache})
        return Run(time.perf_counter() - start, children_cpu() - cpu, output)


def columns(ours: list[float], theirs: list[float]) -> str:
    vitro, julia = statistics.median(ours), statistics.median(theirs)
    return f"{1000 * vitro:12.0f}{1000 * julia:7.0f}{vitro / julia:7.2f}"


def compare(name: str, options: argparse.Namespace, environment: dict[str, str]) -> str:
    program = str(USES / f"{name}.jl")
    commands = [options.vitro, program], [options.julia, "--startup-file=no", program]
    rounds = [[run(command, environment) for command in commands] for _ in range(ROUNDS + 1)]
    if len({result.output for both in rounds for result in both}) > 1:
        raise SystemExit(f"{program} does not print the same in Vitro and in Julia")
    vitro, julia = zip(*rounds[1:])
    return (f"{name:20}" + columns([r.wall for r in vitro], [r.wall for r in julia])
            + columns([r.cpu for r in vitro], [r.cpu for r in julia]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("vitro")
    parser.add_argument("julia")
    parser.add_argument("folder", type=lambda text: Path(text).resolve())
    parser.add_argument("names", nargs="*", help="by default, every program in uses/")
    parser.add_argument("--depot", help="keep what Julia precompiles here, for the next time")
    options = parser.parse_args()
    print(f"{'median, ms':20}" + "".join(f"{kind + ': Vitro':>12}  Julia  ratio"
                                         for kind in ("wall", "CPU")))
    with tempfile.TemporaryDirectory() as scratch:
        environment = dict(os.environ, JULIA_LOAD_PATH=f"{options.folder}:@stdlib",
                           JULIA_DEPOT_PATH=f"{options.depot or scratch}:")
        for name in options.names or sorted(path.stem for path in USES.glob("*.jl")):
            print(compare(name, options, environment), flush=True)


if __name__ == "__main__":
    main()
