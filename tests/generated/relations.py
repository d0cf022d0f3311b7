#!/usr/bin/env python3
"""Compares Vitro with Julia on generated types: subtyping, intersection and method selection.

Julia's own answers are not always consistent, so a few differences are expected. The run fails if
more than one case in a hundred differs, or if Vitro gives an intersection that is too small.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable
from random import Random

TOO_SMALL = "too small"
PRELUDE = f"""
abstract type Seq{{T}} end
struct Vec{{T}} <: Seq{{T}} end
struct Grid{{T,N}} <: Seq{{T}} end
struct Bits <: Seq{{Bool}} end
struct Two{{A,B}} end
const numbers = Any[1, 1.0, "s", nothing, true]
const sequences = Any[Vec{{Int}}(), Vec{{Any}}(), Bits(), Grid{{Int,1}}(), Grid{{Real,2}}(), 1]
const types = Any[Int, Float64, Real, Vec, Vec{{Int}}, Union{{Int,Nothing}}, Any, 1]
const tuples = Any[(), (1,), (1, 2), (1, true), ("s",), 1]

# A law needs no oracle, and Julia's own `typeintersect` overflows on some of these types.
function check_intersection(A, B, witnesses)
    @isdefined(Vitro) || return
    common = typeintersect(A, B)
    for W in witnesses
        W <: A && W <: B && !(W <: common) && return print(" {TOO_SMALL}")
    end
end

function compare(A, B, others...)
    print(A <: B, " ", B <: A)
    check_intersection(A, B, others)
end

function select(f, signatures, xs, ys)
    calls = Any[()]
    for x in xs
        push!(calls, (x,))
        for y in ys
            push!(calls, (x, y))
        end
    end
    witnesses = Any[]
    for call in calls
        print(try f(call...) catch e; e isa MethodError ? "-" : rethrow() end, " ")
        push!(witnesses, typeof(call))
    end
    check_intersection(signatures[1], signatures[2], witnesses)
end
"""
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


def pair_case(seed: int) -> str:
    """Related types: the first two are compared, and the others may lie in both."""
    change = Random(f"changes to {seed}")
    variants: list[str] = []
    while len(variants) < 4:
        if (variant := random_type(seed, 3, "", change)) not in variants:
            variants.append(variant)
    # With lower bounds, subtyping is not transitive even in Julia, so such a type is no witness.
    witnesses = [variant for variant in variants[2:] if ">:" not in variant]
    return f"compare({', '.join(variants[:2] + witnesses)})"


def method_case(seed: int) -> str:
    """Rival methods, each of which returns its number and its T, and calls of them."""
    random = Random(seed)
    lists = random.choices(list(DECLARED), [3, 2, 1, 1], k=2)
    lines, signatures = [], []
    for number in range(random.randint(2, 4)):
        declared = [random.choice(DECLARED[name].split() + ["Any", "Any", "T", "T"])
                    for name in lists[:random.choice([1, 2, 2])]]
        if random.random() < 0.3:
            declared[-1] = f"Vararg{{{declared[-1]}}}"
        signature = f"Tuple{{{','.join(declared)}}}"
        where, result = "", f'"{number}"'
        if {"T"} & set(signature.translate(str.maketrans("{},:", "    ")).split()):
            where = f" where {{T{random.choice(['', '', '<:Real', '<:Integer'])}}}"
            result = f'string({number}, @isdefined(T) ? T : "")'
        lines.append(f"f{seed}(::{', ::'.join(declared)}){where} = {result}")
        signatures.append(f"({signature}{where})")
    lines.append(f"select(f{seed}, Any[{', '.join(signatures)}], {lists[0]}, {lists[1]})")
    return "\n".join(lines)


def answers(command: list[str], cases: list[str]) -> list[str]:
    """One line for each case."""
    with tempfile.NamedTemporaryFile("w", suffix=".jl", encoding="utf-8") as file:
        file.write(PRELUDE + "".join(f"{case}\nprintln()\n" for case in cases))
        file.flush()
        return subprocess.run([*command, file.name], stdout=subprocess.PIPE, encoding="utf-8",
                              check=True, timeout=3600).stdout.splitlines()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vitro", help="the command to test")
    parser.add_argument("julia", help="the Julia to compare it with")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--pairs", type=int, default=5000, help="how many pairs of types")
    parser.add_argument("--functions", type=int, default=500, help="how many sets of methods")
    options = parser.parse_args()
    kinds: list[tuple[str, Callable[[int], str], int]] = [
        ("pairs", pair_case, options.pairs), ("functions", method_case, options.functions)]
    has_failed = False
    for name, make, count in kinds:
        cases = [make(options.first + i) for i in range(count)]
        expected = answers([options.julia, "--startup-file=no", "-O0", "--compile=min"], cases)
        actual = answers([options.vitro, "--compile=min"], cases)
        differences = 0
        for case, theirs, ours in zip(cases, expected, actual, strict=True):
            if theirs != ours:
                differences += 1
                print(f"{case}\n  Julia: {theirs}\n  Vitro: {ours}")
        too_small = sum(TOO_SMALL in line for line in actual)
        print(f"{count} {name}: {differences} differ, {too_small} intersections are {TOO_SMALL}")
        has_failed |= too_small > 0 or differences > count / 100
    return 1 if has_failed else 0


if __name__ == "__main__":
    sys.exit(main())
