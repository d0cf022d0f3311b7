"""Whatever a script asks for, it gets a result or an error that it can catch."""

import os
import resource
import subprocess
import unittest
from pathlib import Path

VITRO = os.environ["VITRO"]
MILLION = 10**6
PRELUDE = """
struct Link; next; end
mutable struct Node; next; end
nested(wrap, x, depth) = foldl((inner, _) -> wrap(inner), 1:depth; init = x)
outcome(f) = try string(f()) catch e; first(split(sprint(showerror, e), '\\n')) end
"""
OUT_OF_MEMORY = "OutOfMemoryError"
OVERFLOW = "StackOverflowError"


def vitro(*words, megabytes):
    def confine():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))

    return subprocess.run([VITRO, *words], capture_output=True, encoding="utf-8", timeout=250,
                          preexec_fn=confine if megabytes else None)


class Limits(unittest.TestCase):
    def check(self, cases, setup="", megabytes=600):
        """Each case pairs code with a pattern for its value or its error."""
        calls = [f"println(outcome(() -> begin {code} end))" for code, _ in cases]
        result = vitro("-e", "\n".join([PRELUDE, setup, *calls]), megabytes=megabytes)
        self.assertEqual((result.returncode, result.stderr), (0, ""), result.stdout)
        for (code, pattern), line in zip(cases, result.stdout.splitlines(), strict=True):
            self.assertRegex(line, pattern, code)

    def test_deep_data(self):
        for wrap in "x -> Any[x]", "Node", "x -> (Link(x),)", "x -> Expr(:call, :f, x)":
            with self.subTest(wrap):
                self.check([("GC.gc(); 1", "^1$"),
                            ("a == b", f"^(true|false|{OVERFLOW})"),
                            ("a === b", f"^(true|false|{OVERFLOW})"),
                            ("hash(a) isa UInt", f"^(true|{OVERFLOW})"),
                            ("typeof(deepcopy(a)) == typeof(a)", f"^(true|{OVERFLOW})"),
                            ("repr(a)", f"nested more than 5000 deep|{OVERFLOW}")],
                           f"a, b = [nested({wrap}, 1, {MILLION}) for _ in 1:2]", megabytes=1000)

    def test_deep_code(self):
        self.check([(f"eval(nested(x -> Expr(:block, x), 1, {MILLION}))", OVERFLOW),
                    (f'Meta.parse("("^{MILLION})', "nested too deeply"),
                    ("f(n) = 1 + f(n + 1); f(1)", OVERFLOW),
                    ("v = Any[]; push!(v, v); hash(v)", OVERFLOW)])

    def test_a_generator_that_calls_its_own_function(self):
        self.check([("endless(1)", OVERFLOW)], "@generated endless(x) = endless(1)")

    def test_the_whole_stack_can_overflow(self):
        self.check([("f(n) = 1 + f(n + 1); f(1)", OVERFLOW)], megabytes=None)

    def test_large_types(self):
        self.check([(f"nested(x -> Vector{{x}}, Int, {MILLION})", "more than 100000 deep"),
                    (f"nested(tuple, 1, {MILLION})", "more than 100000 deep"),
                    ("NTuple{10^9,Int}", "more than 100000000 elements"),
                    ("sizeof(NTuple{10^8,NTuple{10^8,Int}})", "limit of 2 GiB"),
                    (f"length(ntuple(identity, {MILLION}))", f"^{MILLION}$"),
                    (f"+((1:{MILLION})...)", "^500000500000$")])

    def test_hard_questions_about_types(self):
        setup = """
        U = Union{Int,String}
        Refs = Union{Ref{Int},Ref{Bool}}
        row(x, rest...) = Tuple{fill(x, 40)..., rest...}
        tree(leaf) = nested(x -> Union{Nothing,Tuple{x,Int,x}}, leaf, 100)
        function for_some(body, count)
            vars = [TypeVar(:T) for _ in 1:count]
            return foldr(UnionAll, vars; init = body(vars))
        end
        """
        self.check([
            ("row(U, U) <: Union{row(U, Int),row(U, String)}", "true"),
            ("Tuple{row(U, U)} <: Union{Tuple{row(U, Int)},Tuple{row(U, String)}}", "true"),
            ("row(Refs) <: for_some(v -> Tuple{[Ref{T} for T in v]...}, 40)", "true"),
            ("row(Ref{Int}, Ref{Int}) <: "
             "for_some(v -> Tuple{[Union{T,Ref{T}} for T in v]..., Ref{Ref{v[1]}}}, 40)", "false"),
            ("Tuple{[Val{i} for i in 1:40]...} <: Tuple{Vararg{Union{T,S}}} where {T,S}", "false"),
            ("for_some(v -> Tuple{v...}, 400) isa UnionAll", "true"),
            ("tree(Int) <: tree(Bool)", "false"),
            ("typeintersect(tree(U), tree(Real)) == tree(Int)", "true"),
            ("@eval pick(::tree(Int)) = 1; @eval pick(::tree(Bool)) = 2; @eval pick(nothing)",
             "MethodError"),
            ("deep(x) = nested(y -> Ref{Union{y,Nothing}}, x, 100);"
             "deep(Int) <: for_some(v -> deep(v[1]), 1)", "true"),
            ("deep(x) = nested(y -> Tuple{Vararg{y}}, x, 100);"
             "deep(Int) <: for_some(v -> deep(v[1]), 1)", "true"),
            ("nested(x -> Vector{<:x}, Int, 400) <: nested(x -> Array{<:x}, Real, 200)", "false"),
            ("nested(x -> Vector{<:x}, Int, 9000)", "nested more than 500 deep"),
            (f"size(Array{{Int,{MILLION}}}(undef, ntuple(one, {MILLION})), 2)", "^1$"),
            # Fourteen pigeons in thirteen holes.
            ("Tuple{[Val{i} for i in 1:14]...} <: for_some(v -> Tuple{Vararg{Union{v...}}}, 13)",
             "more than 10000000 steps")], setup)

    def test_absurd_sizes(self):
        self.check([("zeros(2^50)", OUT_OF_MEMORY),
                    ('"ab"^(2^62)', OUT_OF_MEMORY),
                    ("big(2)^(10^12)", OUT_OF_MEMORY),
                    ("zeros(2^32, 2^32)", "too large"),
                    ("resize!([1], 2^61)", "too large")], megabytes=None)

    def test_the_fields_of_the_librarys_structs_cannot_be_changed(self):
        values = ["[1, 2]", "Dict(1 => 2)", "IdDict()", "trues(3)", "BitSet(1)", "IOBuffer()"]
        self.check([(f"x = {x}; setfield!(x, 1, getfield(x, 1))", "should not be changed")
                    for x in values])
        self.check([("[1, 2].size = (10^8,)", "should not be changed"),
                    ("v = [1]; for n in 1:10^6; n == 10^6 && (v.size = (n,)); end", "should not"),
                    ("cell = Ref(1); cell.x = 2; ex = :(f()); ex.head = :g; cell[]", "^2$")])

    def test_the_compiler_works_after_memory_runs_out(self):
        self.check([("v = Any[]; while true; push!(v, zeros(1000)); end", OUT_OF_MEMORY),
                    ('s = "a"; while true; s *= s; end', OUT_OF_MEMORY),
                    ("nested(Node, 1, 10^12)", OUT_OF_MEMORY),
                    ("big(3)^(4 * 10^9)", OUT_OF_MEMORY),
                    ("sum(i -> i % 3, 1:10^7)", "^10000000$")], megabytes=250)

    def test_stores_are_not_lost_when_memory_runs_out(self):
        setup = """
        mutable struct List; head; count::Int; end
        grow!(list, n) = for _ in 1:n; list.head = Node(list.head); list.count += 1; end
        """
        self.check([("list = List(nothing, 0); outcome(() -> grow!(list, 10^12));"
                     "list.head = nothing; list.count > 10^6", "^true$")], setup, megabytes=250)

    def test_reports_name_the_limit(self):
        for code, limit in [("f(n) = 1 + f(n + 1); f(1)", "the stack's limit is 50 MB"),
                            ("zeros(10^9)", "the heap's limit is 450 MB")]:
            self.assertIn(limit, vitro("-e", code, megabytes=800).stderr)

    def test_builtins_survive_senseless_arguments(self):
        script = str(Path(__file__).parent / "builtins.jl")
        compiled = ["--compile=yes", "-O0", script, "1", "300", "compiled"]
        for words in [script, "1", "20000"], compiled:
            result = vitro(*words, megabytes=None)
            self.assertEqual(result.returncode, 0, result.stdout.splitlines()[-1:])

    def test_collections_survive_meddling_callbacks(self):
        result = vitro("-O0", str(Path(__file__).parent / "meddling.jl"), megabytes=None)
        self.assertEqual(result.returncode, 0, (result.stdout.splitlines()[-1:], result.stderr))


if __name__ == "__main__":
    unittest.main()
