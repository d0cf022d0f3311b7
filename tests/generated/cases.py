"""Questions about types, made from seeds. They are written in the names of relations.jl."""

import re
from dataclasses import dataclass
from random import Random

LEAVES = "Int Int Float64 Bool String Nothing Integer Real Any Bits Vec Seq Tuple DataType".split()
FORMS = ("Vec{_} Seq{_} Type{_} Two{_,_} Union{_,_} Union{_,_} Tuple{_} Tuple{_,_} Tuple{_,_,_} "
         "Tuple{Vararg{_}} Tuple{_,Vararg{_}}").split()
# What methods declare for each of the prelude's lists of arguments.
DECLARED = {
    "numbers": "Int Integer Real Number Float64 Union{Int,Float64} Union{Int,String} "
               "Union{Integer,Nothing} Union{T,Nothing}",
    "sequences": "Vec Seq Bits Grid Vec{Int} Seq{Int} Grid{Int} Vec{<:Real} Seq{<:Integer} "
                 "Grid{<:Any,1} Union{Seq,String} Vec{T} Seq{T} Seq{<:T} Grid{T,1} Union{T,Vec{T}}",
    "types": "Type DataType UnionAll Type{Int} Type{<:Real} Type{<:Integer} Type{<:Seq} "
             "Type{>:Nothing} Union{Function,Type} Type{T} Type{Vec{T}} Type{Union{T,Nothing}}",
    "tuples": "Tuple Tuple{} Tuple{Any} Tuple{Any,Any} Tuple{Any,Vararg{Any}} Tuple{Vararg{Int}} "
              "Tuple{Int,Vararg{Any}} Tuple{Integer,Integer} Tuple{T,T} Tuple{Vararg{T}}",
}


def random_type(seed: float, depth: int, variables: str, change: Random) -> str:
    """The type that `seed` stands for, but for a few parts that `change` replaces."""
    random = Random(change.random() if depth < 3 and change.random() < 0.1 else seed)

    def part(levels: int, scope: str) -> str:
        return random_type(random.random(), levels, scope, change)

    if depth == 0 or random.random() < 0.6 - 0.2 * depth:
        return random.choice(variables if variables and random.random() < 0.5 else LEAVES)
    if len(variables) < 3 and random.random() < 0.15 * depth:
        name = "TSU"[len(variables)]
        bound = random.choice(["", "", "", "<:", "<:", ">:"])
        bound += part(random.randrange(2), variables) if bound else ""
        return f"({part(depth, variables + name)} where {name}{bound})"
    first, *rest = random.choice(FORMS).split("_")
    return first + "".join(part(depth - 1, variables) + text for text in rest)


@dataclass
class Pair:
    """Related types: the first two are compared, and the others may lie in both."""

    types: list[str]

    def code(self, function: str, _label: str) -> str:
        return f"{function}({', '.join(self.types)})"


@dataclass
class Rivals:
    """Methods of `f`, or constructors of `Made`, and calls of them."""

    methods: list[tuple[list[str], list[str]]]  # the types, the callee's first; the variables
    callee: str
    calls: str

    def code(self, function: str, label: str, order: tuple[int, ...] = ()) -> str:
        """Each method gives its number and variables. The callee's name ends in `label`."""
        lines = ["function f end" if self.callee == "f" else
                 "abstract type Making{T} end; struct Made{T,N} <: Making{T}; 0 + 0; end"]
        signatures = []
        for number in order or range(len(self.methods)):
            types, clauses = self.methods[number]
            used = used_clauses(types, clauses)
            where = f" where {{{', '.join(used)}}}" if used else ""
            names = [clause.split("<:")[0] for clause in used]
            shown = "".join(f', ";", @isdefined({name}) ? {name} : "?"' for name in names)
            arguments = ", ".join(f"::{t}" for t in types[1:])
            callee = "f" if self.callee == "f" else f"(::{types[0]})"
            lines.append(f"{callee}({arguments}){where} = string({number}{shown})")
            signatures.append(f"(Tuple{{{','.join(types)}}}{where})")
        lines.append(f"{function}({self.callee}, Any[{', '.join(signatures)}], {self.calls})")
        return re.sub(r"\b(f|Made|Making)\b", rf"\g<1>{label}", "\n".join(lines))


def used_clauses(types: list[str], clauses: list[str]) -> list[str]:
    """The variables that the types mention, or the bounds of those."""
    used: list[str] = []
    for clause in reversed(clauses):
        if clause.split("<:")[0] in re.findall(r"\w+", " ".join(types + used)):
            used.insert(0, clause)
    return used


def pair_case(seed: int) -> Pair:
    change = Random(f"changes to {seed}")
    variants: list[str] = []
    while len(variants) < 4:
        if (variant := random_type(seed, 3, "", change)) not in variants:
            variants.append(variant)
    # With lower bounds, subtyping is not transitive even in Julia, so such a type is no witness.
    return Pair(variants[:2] + [variant for variant in variants[2:] if ">:" not in variant])


def method_case(seed: int) -> Rivals:
    """Short methods with one variable, called on all the pairs from two lists of values."""
    random = Random(seed)
    lists = random.choices(list(DECLARED), [3, 2, 1, 1], k=2)
    methods = []
    for _ in range(random.randint(2, 4)):
        declared = [random.choice(DECLARED[name].split() + ["Any", "Any", "T", "T"])
                    for name in lists[:random.choice([1, 2, 2])]]
        if random.random() < 0.3:
            declared[-1] = f"Vararg{{{declared[-1]}}}"
        clause = random.choice(["T", "T", "T<:Real", "T<:Integer"])
        methods.append((["typeof(f)", *declared], [clause]))
    return Rivals(methods, "f", f"short_calls({lists[0]}, {lists[1]})")
