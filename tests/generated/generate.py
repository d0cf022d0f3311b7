"""Turns a seed into a valid program, by the rules of grammar.py."""

import random
import re
from pathlib import Path

from grammar import LEAVES, NARROWER, REDEFINITIONS, RULES, VARIABLES

PRELUDE = (Path(__file__).parent / "prelude.jl").read_text()
HOLE = re.compile(r"<([A-Za-z]+)>")


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.functions: dict[str, list[str]] = {}  # the sorts of each one's parameters
        self.used: dict[str, str] | None = None  # variables and their sorts; None outside functions

    def fill(self, rule: str, depth: int) -> str:
        """One rule's variables of a sort are all the same, so that a test can guard a use."""
        chosen: dict[str, str] = {}

        def replace(hole: re.Match[str]) -> str:
            sort = hole[1]
            if sort.isupper():
                return self.derive(sort, depth)
            if sort not in chosen or rule.count(",") and self.random.random() < 0.5:
                chosen[sort] = self.variable(sort.upper())
            return chosen[sort]

        return HOLE.sub(replace, rule)

    def variable(self, sort: str) -> str:
        assert self.used is not None
        name = self.random.choice(VARIABLES[sort])
        self.used[name] = sort
        return name

    def call(self, name: str, depth: int) -> str:
        return f"{name}({', '.join(self.derive(sort, depth) for sort in self.functions[name])})"

    def derive(self, sort: str, depth: int) -> str:
        if sort in ("BLOCK", "LOOP", "RISKY"):
            return self.fill(self.choose(RULES[sort]), depth)
        if sort == "CALL":
            if not self.functions:
                return self.derive("NUM", depth)
            return self.call(self.random.choice(list(self.functions)), depth)
        if sort in NARROWER and self.random.random() < 0.2:
            narrower = self.random.choice(NARROWER[sort])
            if narrower != "MAYBE":
                return self.derive(narrower, depth)
            if self.used is not None and self.random.random() < 0.3:
                return self.variable(narrower)
        if sort in RULES and depth > 0 and (sort == "STATEMENT" or self.random.random() < 0.75):
            return self.fill(self.choose(RULES[sort]), depth - 1)
        if sort in VARIABLES and self.used is not None and self.random.random() < 0.7:
            return self.variable(sort)
        return self.fill(self.choose(LEAVES[sort]), 0)

    def choose(self, rules: list[str]) -> str:
        """Outside functions there are no variables or statements."""
        if self.used is None:
            rules = [rule for rule in rules if not re.search("<([a-z]+|STATEMENT)>", rule)]
        return self.random.choice(rules)

    def function(self, name: str) -> list[str]:
        used: dict[str, str] = {}
        self.used = used
        body = [self.derive("STATEMENT", self.random.choice([1, 2, 2, 3]))
                for _ in range(self.random.randint(2, 5))]
        result = self.derive("NUM", 2)
        self.used = None
        body += [f"note({variable})" for variable, sort in used.items()
                 if sort not in ("FUN", "MAYBE") and self.random.random() < 0.4]
        parameters = [variable for variable, sort in used.items()
                      if sort != "MAYBE" and self.random.random() < 0.7]
        starts = [f"local {variable}; flip() && ({variable} = 1)" if sort == "MAYBE"
                  else f"{variable} = {self.derive(sort, 1)}"
                  for variable, sort in used.items() if variable not in parameters]
        self.functions[name] = [used[variable] for variable in parameters]
        marker = self.random.choice(["", "", "@inline ", "@noinline "])
        lines = [f"    {line}" for line in [*starts, *body, f"return {result}"]]
        return [f"{marker}function {name}({', '.join(parameters)})", *lines, "end"]

    def attempts(self, name: str) -> list[str]:
        """Calls twice with the same types, so that the second call finds the code compiled."""
        arguments = "".join(f", {self.derive(sort, 1)}" for sort in self.functions[name])
        return [f"try attempt({name}{arguments}) catch e; blame(e) end"] * 2

    def lines(self) -> list[str]:
        lines = ["const K = 3", "const TABLE = (1.5, 2, 0x03)", "global counter::Int = 0",
                 "loose = 1", "helper(x) = x + 1"]
        for number in range(self.random.randint(1, 2)):
            lines += self.function(f"f{number}")
        last = list(self.functions)[-1]
        calls = self.attempts(last)
        lines += calls
        if self.random.random() < 0.3:
            lines += self.attempts(self.random.choice(list(self.functions)))
        if self.random.random() < 0.5:
            lines += [self.fill(self.random.choice(REDEFINITIONS), 0), *calls]
        return lines


def program(seed: int) -> str:
    """A module, which needs PRELUDE before it."""
    lines = [f"module Program{seed}", "using ..Prelude", f"begin_program({seed})"]
    return "\n".join([*lines, *Generator(seed).lines(), "end", ""])
