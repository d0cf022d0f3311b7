"""What a grammar of programs consists of. values.py and memory.py each hold one.

In a rule, <SORT> stands for a phrase of that sort, and <sort> for a variable of it. Within one rule
<sort> is always the same variable, so that a test can guard a use, and <sort2>, <sort3> and so on
are others. <CALL> calls an earlier function. A program must end, and print nothing that Julia
leaves open.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Grammar:
    variables: Mapping[str, Sequence[str]]  # the names of each sort's variables
    narrower: dict[str, list[str]]  # sorts whose phrases will do for the key
    leaves: dict[str, list[str]]  # the rules that end a derivation; the first is the simplest
    rules: dict[str, list[str]]  # those of a sort with no leaves do not count towards the depth
    result: str  # the sort that functions return
    definitions: list[str]  # a program's first lines
    redefinitions: list[str]  # what it may change between two rounds of calls
    declarations: dict[str, str]  # how a variable starts, for the sorts that have no phrases
    reports: dict[str, str]  # how a function may show a variable at its end
    optional: set[str]  # the sorts of statements, which reduce.py may drop or exchange
    statements: tuple[int, int]  # the fewest and the most in a function
    depths: list[int]  # of those statements
    parameter_share: float  # of a function's variables
    # Each program keeps only this share of the rules (swarm testing). Some faults need a feature
    # many times over, or hide behind another.
    rule_share: float
