#!/usr/bin/env python3
"""Shrinks a generated program, a line at a time, while it still disagrees with the interpreter."""

import argparse

from agree import REFERENCE, run
from generate import program


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("command", nargs=argparse.REMAINDER, help="vitro and its options")
    options = parser.parse_args()

    def disagrees(lines: list[str]) -> bool:
        expected = run([options.command[0], REFERENCE], "\n".join(lines))
        return not expected[1] and run(options.command, "\n".join(lines)) != expected

    lines = program(options.seed).splitlines()
    if not disagrees(lines):
        parser.exit(1, "the program agrees with the interpreter\n")
    for i in reversed(range(len(lines))):
        if lines[i].startswith(("    ", "try")) and disagrees(lines[:i] + lines[i + 1:]):
            del lines[i]
    print("\n".join(lines))


if __name__ == "__main__":
    main()
