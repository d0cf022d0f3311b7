"""The steps of the lesson on ghost instances, as a Julia user types them, under --compile=yes."""
import os
import subprocess
import unittest

TYPE_METHOD = "f(x::Type) = fieldnames(x)\n"
LIST = "foreach(println, methodinstances(f))\n"
GENERAL = "MethodInstance for f(::Type)"
GHOST = "MethodInstance for f(::Type{Int8})"


def run(code):
    """The lines that the code prints in a new process."""
    result = subprocess.run(
        [os.environ["VITRO"], "--compile=yes", "-"], check=True, timeout=100, encoding="utf-8",
        input="using MethodAnalysis, BenchmarkTools\n" + code, stdout=subprocess.PIPE)
    return result.stdout.splitlines()


class GhostInstances(unittest.TestCase):
    def test_two_calls_make_one_instance(self):
        self.assertEqual(run(TYPE_METHOD + "f(Int8)\nf(Int16)\n" + LIST), [GENERAL])

    def test_a_caller_makes_a_ghost(self):
        lines = run(TYPE_METHOD + "g() = f(Int8)\ng()\n" + LIST + """
            foreach(println, methodinstances(f)[1].backedges)
            println(methodinstances(f)[1].cache.invoke == C_NULL)""")
        self.assertEqual(lines, [GHOST, "MethodInstance for g()", "true"])

    def test_noinline_makes_both(self):
        lines = run("@noinline " + TYPE_METHOD + "g() = f(Int8)\ng()\n" + LIST + """
            foreach(println, methodinstances(f)[1].backedges)
            println([mi.cache.invoke == C_NULL for mi in methodinstances(f)])""")
        self.assertEqual(lines, [GHOST, GENERAL, "MethodInstance for g()", "Bool[1, 0]"])

    def test_a_direct_call_compiles_the_ghost(self):
        lines = run("f(x::Integer) = x + 1; g() = f(1)\ng()\n" + LIST + """
            println(methodinstances(f)[1].cache.invoke == C_NULL)
            f(2)
            println(methodinstances(f)[1].cache.invoke == C_NULL)""")
        self.assertEqual(lines, ["MethodInstance for f(::Int64)", "true", "false"])

    def test_redefining_invalidates_the_caller(self):
        lines = run("""
            f(x::Integer) = x + 1; g() = f(1)
            g()
            f(x::Integer) = x + 2
            println(methodinstances(g)[1].state)
            println(g())""")
        self.assertEqual(lines, ["invalidated", "3"])

    def test_btime_runs_the_instance_that_a_call_does(self):
        lines = run(TYPE_METHOD + "@btime f(Int8)\n@btime f($Int8)\n" + LIST)
        self.assertIn(" in f(::Type),", lines[0])
        self.assertIn(" in f(::Type),", lines[1])
        self.assertEqual(lines[2:], [GENERAL])

    def test_folding_times_the_ghost(self):
        lines = run(TYPE_METHOD + "@btime fold=true f(Int8)\n" + LIST)
        self.assertIn("constant", lines[1])
        self.assertIn(GHOST, lines[2:])

    def test_a_type_parameter_specializes(self):
        lines = run("println(repr(@btime round($Int8, 2.3)))")
        self.assertIn("(0 allocations: 0 bytes) in round(::Type{Int8}, ::Float64)", lines[0])
        self.assertEqual(lines[1:], ["2"])


if __name__ == "__main__":
    unittest.main()
