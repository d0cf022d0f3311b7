"""Turns a seed into a valid program, by the rules of a grammar."""

import random
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from grammar import Grammar
from memory import MEMORY
from values import VALUES

PRELUDE = "".join((Path(__file__).parent / name).read_text() for name in ("values.jl", "memory.jl"))
# The seeds take these in turn.
GRAMMARS = [VALUES, MEMORY, MEMORY]
HOLE = re.compile(r"<([A-Za-z]+\d*)>")


@dataclass
class Phrase:
    """A derivation tree. Another phrase of the same sort can take its place."""
    sort: str
    parts: list["Phrase | str"]

    def __str__(self) -> str:
        return "".join(map(str, self.parts))


def line(*parts: Phrase | str) -> Phrase:
    """A line that the program can do without."""
    return Phrase("LINE", [*parts, "\n"])


def after_commas(phrases: Iterable[Phrase]) -> list[Phrase | str]:
    parts: list[Phrase | str] = []
    for phrase in phrases:
        parts += [", ", phrase]
    return parts


class Generator:
    def __init__(self, seed: int, grammar: Grammar) -> None:
        self.random = random.Random(seed)
        self.grammar = grammar
        self.leaves = {sort: self.some(rules) for sort, rules in grammar.leaves.items()}
        self.rules = {sort: self.some(rules) for sort, rules in grammar.rules.items()}
        self.functions: dict[str, list[str]] = {}  # the sorts of each one's parameters
        self.used: dict[str, str] | None = None  # variables and their sorts; None outside functions
        self.latest: dict[str, str] = {}  # the variable of each sort that was used last

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def some(self, rules: list[str]) -> list[str]:
        kept = [rule for rule in rules if self.chance(self.grammar.rule_share)]
        return kept or [self.random.choice(rules)]

    def fill(self, sort: str, rule: str, depth: int) -> Phrase:
        pieces = HOLE.split(rule)
        names: dict[str, str] = {}
        for hole in pieces[1::2]:
            if hole.islower() and hole not in names:
                names[hole] = self.variable(hole.rstrip("0123456789").upper(), names.values())
        return Phrase(sort, [piece if i % 2 == 0 else names.get(piece) or self.derive(piece, depth)
                             for i, piece in enumerate(pieces)])

    def variable(self, sort: str, taken: Iterable[str] = ()) -> str:
        """Often the one that was used last, so that what one phrase writes the next reads."""
        assert self.used is not None
        free = [name for name in self.grammar.variables[sort] if name not in taken]
        if self.latest.get(sort) not in free or self.chance(0.4):
            self.latest[sort] = self.random.choice(free)
        self.used[self.latest[sort]] = sort
        return self.latest[sort]

    def call(self, depth: int) -> Phrase:
        if not self.functions:
            return self.derive(self.grammar.result, depth)
        name = self.random.choice(list(self.functions))
        arguments = after_commas(self.derive(sort, depth) for sort in self.functions[name])
        return Phrase(self.grammar.result, [f"{name}(", *arguments[1:], ")"])

    def derive(self, sort: str, depth: int) -> Phrase:
        if sort == "CALL":
            return self.call(depth)
        if sort not in self.leaves:
            return self.fill(sort, self.choose(self.rules[sort]), depth)
        if sort in self.grammar.narrower and self.chance(0.2):
            narrower = self.random.choice(self.grammar.narrower[sort])
            return Phrase(sort, [self.derive(narrower, depth)])
        if sort in self.rules and depth > 0 and (sort == "STATEMENT" or self.chance(0.75)):
            return self.fill(sort, self.choose(self.rules[sort]), depth - 1)
        if sort in self.grammar.variables and self.used is not None and self.chance(0.7):
            return Phrase(sort, [self.variable(sort)])
        return self.fill(sort, self.choose(self.leaves[sort]), 0)

    def choose(self, rules: list[str]) -> str:
        """Outside functions there are no variables or statements."""
        if self.used is None:
            rules = [rule for rule in rules if not re.search("<([a-z]+|STATEMENT)>", rule)]
        return self.random.choice(rules)

    def start(self, variable: str, sort: str) -> Phrase:
        if sort in self.grammar.declarations:
            return line("    ", self.grammar.declarations[sort].format(variable))
        return line(f"    {variable} = ", self.derive(sort, 1))

    def function(self, name: str) -> Phrase:
        grammar = self.grammar
        used: dict[str, str] = {}
        self.used = used
        body = [line("    ", self.derive("STATEMENT", self.random.choice(grammar.depths)))
                for _ in range(self.random.randint(*grammar.statements))]
        result = self.derive(grammar.result, max(grammar.depths) - 1)
        self.used = None
        body += [line("    ", grammar.reports[sort].format(variable))
                 for variable, sort in used.items() if sort in grammar.reports and self.chance(0.4)]
        parameters = [variable for variable, sort in used.items()
                      if sort not in grammar.declarations and self.chance(grammar.parameter_share)]
        starts = [self.start(variable, sort) for variable, sort in used.items()
                  if variable not in parameters]
        self.functions[name] = [used[variable] for variable in parameters]
        marker = self.random.choice(["", "", "@inline ", "@noinline "])
        return line(f"{marker}function {name}({', '.join(parameters)})\n", *starts, *body,
                    "    return ", result, "\nend")

    def attempts(self, name: str) -> list[Phrase]:
        """Calls twice with the same types, so that the second call finds the code compiled."""
        arguments = after_commas(self.derive(sort, 1) for sort in self.functions[name])
        return [line(f"try attempt({name}", *arguments, ") catch e; blame(e) end") for _ in (1, 2)]

    def lines(self) -> list[Phrase]:
        lines = [line(self.fill("DEFINITION", rule, 0)) for rule in self.grammar.definitions]
        lines += [self.function(f"f{number}") for number in range(self.random.randint(1, 2))]
        calls = self.attempts(list(self.functions)[-1])
        lines += calls
        if self.chance(0.3):
            lines += self.attempts(self.random.choice(list(self.functions)))
        if self.grammar.redefinitions and self.chance(0.5):
            change = self.fill("DEFINITION", self.random.choice(self.grammar.redefinitions), 0)
            lines += [line(change), *calls]
        return lines


def grammar_of(seed: int) -> Grammar:
    return GRAMMARS[seed % len(GRAMMARS)]


def derivation(seed: int) -> Phrase:
    head = f"module Program{seed}\nusing ..Values, ..Memory\nbegin_program({seed})\n"
    return Phrase("PROGRAM", [head, *Generator(seed, grammar_of(seed)).lines(), "end\n"])


def program(seed: int) -> str:
    """A module, which needs PRELUDE before it."""
    return str(derivation(seed))
