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

SECONDS_PER_BATCH = 600
REFERENCE = "--compile=min"
# The batches take the settings of each kind in turn.
SETTINGS = {
    "eager": ["--compile=all -O0", "--compile=yes", "--compile=yes -O1"],
    "tiered": ["--hot-threshold=1 -O0", "--hot-threshold=1"],
    "tight": [
        "--compile=yes -O0 --limit tuple_unroll=0",
        "--compile=yes -O0 --limit union_split=0 --limit type_growth=0",
        "--compile=yes -O0 --limit tuple_unroll=1 --limit constant_size=0",
        "--compile=yes -O0 --limit inline_cost=0 --limit inline_growth=0",
        "--compile=yes -O1 --limit tuple_unroll=2 --limit constant_elements=0",
        "--compile=yes -O0 --limit infer_budget=1",
        "--compile=yes --limit tuple_unroll=3 --limit function_size=0",
    ],
    "loose": [
        "--compile=yes -O0 --limit union_split=16 --limit inline_cost=500 --limit type_growth=6",
        "--compile=yes -O0 --limit tuple_unroll=80 --limit infer_budget=300",
    ],
}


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


def disagreements(reference: list[str], commands: list[list[str]],
                  seeds: list[int]) -> Iterator[Disagreement]:
    expected = outputs(reference, seeds)
    for command in commands:
        actual = outputs(command, seeds)
        for seed in seeds:
            if expected[seed] != actual[seed] or "\nexit status" in actual[seed]:
                yield Disagreement(seed, command, expected[seed], actual[seed])


def settings_for(batch: int, every_kind: bool) -> list[str]:
    if every_kind:
        return [kind[batch % len(kind)] for kind in SETTINGS.values()]
    settings = [setting for kind in SETTINGS.values() for setting in kind]
    return [settings[batch % len(settings)]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vitro", help="the command to test")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1000, help="how many programs")
    parser.add_argument("--batch", type=int, default=100, help="programs in one process")
    parser.add_argument("--every-kind", action="store_true",
                        help="run each batch under a setting of each kind, and not just one")
    parser.add_argument("--julia", help="compare the interpreter with this Julia instead")
    parser.add_argument("--show", action="store_true", help="only print the programs")
    options = parser.parse_args()
    seeds = list(range(options.first, options.first + options.count))
    if options.show:
        print(PRELUDE + "".join(map(program, seeds)))
        return 0
    failures = 0
    for start in range(0, len(seeds), options.batch):
        batch = seeds[start:start + options.batch]
        settings = settings_for(batch[0] // options.batch, options.every_kind)
        commands = ([[options.julia, "--startup-file=no", "-O0", "--compile=min"]] if options.julia
                    else [[options.vitro, *setting.split()] for setting in settings])
        for disagreement in disagreements([options.vitro, REFERENCE], commands, batch):
            failures += 1
            print(disagreement)
        print(f"{start + len(batch)} programs, {failures} disagreements", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
