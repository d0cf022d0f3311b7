#!/usr/bin/env python3
"""Runs generated programs interpreted and in other ways, and reports those whose output differs."""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass

from generate import PRELUDE, program

# A larger batch shares more compiling, but has a larger heap to mark.
BATCH = 50
SECONDS_PER_BATCH = 600
REFERENCE = "--compile=min"
# Both check every index, since Julia's interpreter runs `@boundscheck` blocks under `@inbounds`.
JULIA_REFERENCE = [REFERENCE, "--check-bounds=yes"]
JULIA_OPTIONS = ["--startup-file=no", "-O0", *JULIA_REFERENCE]
# The batches take these in turn. Most leave LLVM at its default level, where it uses what it is
# told about memory.
SETTINGS = [
    "--compile=yes",
    "--hot-threshold=1 --compile-threads=0 --cache=no",
    "--compile=yes --limit union_split=16 --limit inline_cost=500 --limit type_growth=6",
    "--compile=all -O0",
    "--compile=yes --limit union_split=0 --limit type_growth=0",
    "--hot-threshold=20 --compile-threads=1",
    "--hot-threshold=2 --compile-threads=0",  # with what other programs have left in the cache
    "--hot-threshold=1 --limit function_size=0 --compile=all",
    "--compile=yes --limit tuple_unroll=1 --limit constant_size=0",
    "--compile=yes -O3",
    "--compile=yes -O0 --limit inline_cost=0 --limit inline_growth=0",
    "--compile=yes --limit tuple_unroll=0",
    "--compile=yes -O1 --limit tuple_unroll=2 --limit constant_elements=0",
    "--compile=yes -O0 --limit infer_budget=1",
    "--compile=yes --limit tuple_unroll=3 --limit function_size=0",
    "--compile=yes --limit tuple_unroll=80 --limit infer_budget=300",
]


@dataclass
class Disagreement:
    seed: int
    command: list[str]
    expected: str
    actual: str

    def __str__(self) -> str:
        return (f"program {self.seed} under {' '.join(self.command)}\n"
                f"expected: {self.expected[:2000]}\nactual:   {self.actual[:2000]}")


def run(command: list[str], source: str) -> tuple[str, str]:
    """The output, and what went wrong if the process failed."""
    with tempfile.NamedTemporaryFile("w", suffix=".jl", encoding="utf-8") as file:
        file.write(PRELUDE + source)
        file.flush()
        result = subprocess.run(["timeout", str(SECONDS_PER_BATCH), *command, file.name],
                                capture_output=True, encoding="utf-8", errors="replace")
    failure = f"\nexit status {result.returncode}: {result.stderr}" if result.returncode else ""
    return result.stdout, failure


def outputs(command: list[str], seeds: list[int]) -> dict[int, str]:
    """Starts again after a program that ends the process."""
    found: dict[int, str] = {}
    while remaining := [seed for seed in seeds if seed not in found]:
        output, failure = run(command, "".join(map(program, remaining)))
        parts = re.split(r"\nprogram \d+\n", output)[1:] or [""]
        parts[-1] += failure
        found.update(zip(remaining, parts))
    return found


def collecting(command: list[str], period: int | None) -> list[str]:
    """Makes the checking build collect after every `period` values, and overwrite what it frees."""
    return ["env", f"VITRO_COLLECT_EVERY={period}", *command] if period else command


def disagreements(reference: list[str], command: list[str],
                  seeds: list[int]) -> Iterator[Disagreement]:
    expected, actual = outputs(reference, seeds), outputs(command, seeds)
    for seed in seeds:
        if expected[seed] != actual[seed] or "\nexit status" in actual[seed]:
            yield Disagreement(seed, command, expected[seed], actual[seed])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vitro", help="the command to test")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1000, help="how many programs")
    parser.add_argument("--batch", type=int, default=BATCH, help="programs in one process")
    parser.add_argument("--setting", action="append", metavar="OPTIONS",
                        help="options for vitro, in place of the usual settings; may be repeated")
    parser.add_argument("--collect-every", type=int, metavar="N",
                        help="collect after every N values; needs the checking build")
    parser.add_argument("--julia", help="compare the interpreter with this Julia instead")
    parser.add_argument("--show", action="store_true", help="only print the programs")
    options = parser.parse_args()
    seeds = list(range(options.first, options.first + options.count))
    if options.show:
        print(PRELUDE + "".join(map(program, seeds)))
        return 0
    settings = options.setting or SETTINGS
    failures = 0
    for start in range(0, len(seeds), options.batch):
        batch = seeds[start:start + options.batch]
        if options.julia:
            reference, command = [options.vitro, *JULIA_REFERENCE], [options.julia, *JULIA_OPTIONS]
        else:
            setting = settings[batch[0] // options.batch % len(settings)]
            reference = [options.vitro, REFERENCE]
            command = collecting([options.vitro, *setting.split()], options.collect_every)
        for disagreement in disagreements(reference, command, batch):
            failures += 1
            print(disagreement)
        print(f"{start + len(batch)} programs, {failures} disagreements", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
