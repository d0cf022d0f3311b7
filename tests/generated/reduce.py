#!/usr/bin/env python3
"""Shrinks a generated program while it still disagrees with the interpreter.

It edits the derivation, so what is left follows the grammar and has no undefined behaviour.
"""

import argparse
from collections.abc import Callable, Iterator

from agree import REFERENCE, collecting, run
from generate import HOLE, Phrase, derivation, grammar_of
from grammar import Grammar


def descendants(phrase: Phrase) -> Iterator[Phrase]:
    for part in phrase.parts:
        if isinstance(part, Phrase):
            yield part
            yield from descendants(part)


def replacements(phrase: Phrase, grammar: Grammar) -> list[Phrase]:
    """Shorter phrases that may stand in the place of this one, shortest first."""
    if phrase.sort == "LINE":
        return [Phrase("LINE", [])] if phrase.parts else []
    is_optional = phrase.sort in grammar.optional
    sorts = grammar.optional if is_optional else {phrase.sort}
    found = [inner for inner in descendants(phrase) if inner.sort in sorts]
    simplest = ["0"] if is_optional else grammar.leaves.get(phrase.sort, [])[:1]
    found += [Phrase(phrase.sort, [text]) for text in simplest if not HOLE.search(text)]
    shorter = {str(other): other for other in found if len(str(other)) < len(str(phrase))}
    return [shorter[text] for text in sorted(shorter, key=len)]


def shrink(phrase: Phrase, grammar: Grammar, disagrees: Callable[[], bool]) -> None:
    for i, part in reversed(list(enumerate(phrase.parts))):
        if isinstance(part, str):
            continue
        for other in replacements(part, grammar):
            phrase.parts[i] = other
            if disagrees():
                part = other
                break
        phrase.parts[i] = part
        shrink(part, grammar, disagrees)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--collect-every", type=int, metavar="N", help="as for agree.py")
    parser.add_argument("seed", type=int)
    parser.add_argument("command", nargs=argparse.REMAINDER, help="vitro and its options")
    options = parser.parse_args()
    program = derivation(options.seed)

    def disagrees() -> bool:
        expected = run([options.command[0], REFERENCE], str(program))
        return not expected[1] and expected != run(
            collecting(options.command, options.collect_every), str(program))

    if not disagrees():
        parser.exit(1, "the program agrees with the interpreter\n")
    before = None
    while before != str(program):
        before = str(program)
        shrink(program, grammar_of(options.seed), disagrees)
    print(program, end="")


if __name__ == "__main__":
    main()
