#!/usr/bin/env python3
"""Compares Vitro with Julia on generated types: subtyping, intersection and method selection.

Julia's own answers are not always consistent. Where the two differ, Julia is asked further
questions, and the difference is excused only if its answers contradict each other. The run fails on
any other difference, or if Vitro gives an intersection that is too small.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from itertools import permutations
from pathlib import Path

from cases import Pair, Rivals, method_case, pair_case
from signatures import package_case

TOO_SMALL = "too_small"
Case = Pair | Rivals


def run(command: list[str], programs: list[str], helpers: str = "",
        seconds: int = 3600) -> list[str]:
    """The line that each program prints, after relations.jl and the file `helpers`."""
    paths = [Path(__file__).with_name(name) for name in ("relations.jl", helpers) if name]
    with tempfile.NamedTemporaryFile("w", suffix=".jl", encoding="utf-8") as file:
        file.writelines(path.read_text(encoding="utf-8") for path in paths)
        file.writelines(f"{program}\nprintln()\n" for program in programs)
        file.flush()
        done = subprocess.run([*command, file.name], capture_output=True, encoding="utf-8",
                              check=False, timeout=seconds)
    if done.returncode != 0:
        raise RuntimeError(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout.splitlines()


def answers(command: list[str], cases: list[Case], function: str = "answer") -> list[str]:
    return run(command, [case.code(function, str(i)) for i, case in enumerate(cases)])


def disputed_parts(case: Case, theirs: str, ours: str) -> list[tuple[Case, str]]:
    """The case itself, or one for each call on which the answers differ; with Julia's answer."""
    if isinstance(case, Pair):
        return [(case, theirs)]
    return [(replace(case, calls=f"({case.calls})[{i}:{i}]"), a)
            for i, (a, b) in enumerate(zip(theirs.split(), ours.split()), 1) if a != b]


def order_dependence(julia: list[str], case: Rivals, theirs: str) -> str:
    """Makes the call with no calls before it, under each order of the definitions."""
    orders = permutations(range(len(case.methods)))
    lines = run(julia, [case.code("answer", str(i), order) for i, order in enumerate(orders)])
    seen = {line.strip() for line in [theirs, *lines]}
    return f"the order of definitions or calls decides among {sorted(seen)}" * (len(seen) > 1)


def altered_parameter(julia: list[str], case: Pair) -> str:
    """Builds the two types, and checks that each parameter still equals what was written."""
    program = f"@watch({', '.join(case.types[:2])}); print(get(altered_parameters, 1, string()))"
    return run(julia, [program], "contradictions.jl")[0]


def contradiction(vitro: list[str], julia: list[str], case: Case, theirs: str) -> str:
    """How Julia contradicts itself, or an empty string. On some types it never answers."""
    program = case.code(f'explain("{answers(vitro, [case], "list_facts")[0]}")', "")
    try:
        found = run(julia, [program], "contradictions.jl", seconds=20)[0]
    except subprocess.TimeoutExpired:
        found = ""
    if isinstance(case, Pair):
        return found or altered_parameter(julia, case)
    return found or order_dependence(julia, case, theirs)


def compare(vitro: list[str], julia: list[str], cases: list[Case]) -> tuple[int, int]:
    """Prints the cases that differ, and counts those without an excuse and those with one."""
    lines = zip(cases, answers(julia, cases), answers(vitro, cases), strict=True)
    differing = [(case, theirs, ours) for case, theirs, ours in lines if theirs != ours]
    excused = 0
    for case, theirs, ours in differing:
        parts = disputed_parts(case, theirs, ours)
        reasons = [contradiction(vitro, julia, *part) for part in parts]
        is_excused = all(reasons) and TOO_SMALL not in ours
        excused += is_excused
        verdict = f"Julia is inconsistent: {reasons[0]}" if is_excused else "WRONG"
        print(f"{case.code('answer', '')}\n  Julia: {theirs}\n  Vitro: {ours}\n  {verdict}",
              flush=True)
    return len(differing) - excused, excused


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vitro", help="the command to test")
    parser.add_argument("julia", help="the Julia to compare it with")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--pairs", type=int, default=5000, help="how many pairs of types")
    parser.add_argument("--functions", type=int, default=500, help="how many sets of short methods")
    parser.add_argument("--packages", type=int, default=1000,
                        help="how many sets of methods as packages write them")
    options = parser.parse_args()
    kinds: list[tuple[str, Callable[[int], Case], int]] = [
        ("pairs", pair_case, options.pairs), ("functions", method_case, options.functions),
        ("package functions", package_case, options.packages)]
    has_failed = False
    for name, make, count in kinds:
        wrong, excused = compare([options.vitro, "--compile=min"],
                                 [options.julia, "--startup-file=no", "-O0", "--compile=min"],
                                 [make(options.first + i) for i in range(count)])
        print(f"{count} {name}: {wrong} wrong, and {excused} differ where Julia is inconsistent")
        has_failed |= wrong > 0
    return 1 if has_failed else 0


if __name__ == "__main__":
    sys.exit(main())
