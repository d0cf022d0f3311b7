"""The three tiers, the compiler's thread and the code cache, seen from outside."""

import os
import random
import shutil
import stat
import subprocess
import time
import unittest
from pathlib import Path

from command_case import VITRO, CommandCase

EAGERLY = ["--hot-threshold=10", "--compile-threads=0"]
PROGRAM = """
struct Point; {fields}; end
const SCALE = {scale}
weight(p) = p.x {operator} 2p.y
function total(n)
    sum = 0
    for i in 1:n
        sum += SCALE * weight(Point(i, 3))
    end
    return sum
end
record = @snooped compile=:auto total(1_000_000)
optimized = filter(c -> c.tier === :optimized, record.compilations)
cached = count(c -> c.is_cached, optimized)
println(record.value, " ", length(optimized) - cached, " ", cached)
"""
PLAIN = {"fields": "x::Int; y::Int", "scale": "2", "operator": "+"}
ANSWER = str(sum(2 * (i + 6) for i in range(1, 1_000_001)))
MANY_FUNCTIONS = """
function check(k)
    f = @eval n -> sum(i -> xor(i, $k), 1:n)
    Base.invokelatest(f, 2^15 - 1) == 2^14 * (2^15 - 1) - k || error("wrong sum for $k")
end
foreach(check, 1:parse(Int, ARGS[1]))
"""


class Cache(CommandCase):
    def setUp(self):
        super().setUp()
        self.home = self.directory / "cache"
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(self.home)}

    def entries(self):
        return [path for path in self.home.rglob("*") if path.is_file()]

    def run_program(self, *options, **edits):
        """The answer, and whether LLVM and the cache each gave any code."""
        script = self.script(PROGRAM.format(**{**PLAIN, **edits}))
        answer, made, found = self.output(*EAGERLY, *options, script, env=self.environment).split()
        return answer, made != "0", found != "0"

    def launch(self, count):
        return subprocess.Popen([VITRO, *EAGERLY, "main.jl", str(count)], cwd=self.directory,
                                env=self.environment)

    def test_a_second_run_needs_no_llvm(self):
        self.assertEqual(self.run_program(), (ANSWER, True, False))
        self.assertEqual(self.run_program(), (ANSWER, False, True))

    def test_it_is_private(self):
        self.run_program()
        for path in [self.home / "vitro", *self.home.rglob("*")]:
            self.assertEqual(path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO), 0, path)
        for path in self.entries():
            path.chmod(0o666)
        self.assertEqual(self.run_program(), (ANSWER, True, False))

    def test_it_can_be_turned_off(self):
        self.run_program("--cache=no")
        self.assertEqual(self.entries(), [])
        self.run_program()
        self.assertEqual(self.run_program("--cache=no"), (ANSWER, True, False))

    def test_no_edit_brings_back_old_code(self):
        self.run_program()
        for edit in [{"scale": "3"}, {"scale": "2.0"}, {"operator": "-"},
                     {"fields": "y::Int; x::Int"}, {"fields": "x::Float32; y::Int"}]:
            with self.subTest(edit):
                answer = self.run_program(**edit)[0]
                self.assertEqual(answer, self.run_program("--cache=no", **edit)[0])
                self.assertNotEqual(answer, ANSWER)

    def test_damage_costs_only_time(self):
        for name, damage in [("empty", lambda data: b""), ("cut", lambda data: data[:-9]),
                             ("longer", lambda data: data + b"\0"),
                             ("flipped", lambda data: data[:-1] + bytes([data[-1] ^ 1])),
                             ("zeroed", lambda data: bytes(len(data)))]:
            with self.subTest(name):
                self.run_program()
                for path in self.entries():
                    path.write_bytes(damage(path.read_bytes()))
                self.assertEqual(self.run_program(), (ANSWER, True, False))

    def test_an_entry_under_another_name_is_not_used(self):
        self.run_program(scale="3")
        foreign = {path: path.read_bytes() for path in self.entries()}
        self.run_program()
        for path in set(self.entries()) - set(foreign):
            path.write_bytes(max(foreign.values(), key=len))
        self.assertEqual(self.run_program()[:2], (ANSWER, True))

    def test_a_folder_that_cannot_be_made(self):
        self.home.write_text("a file")
        self.assertEqual(self.run_program(), (ANSWER, True, False))

    def test_a_disk_that_takes_nothing(self):
        script = self.script(PROGRAM.format(**PLAIN))
        command = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", VITRO, *EAGERLY, script]
        result = subprocess.run(command, cwd=self.directory, env=self.environment,
                                capture_output=True)
        self.assertEqual((result.returncode, result.stdout.split()[0]), (0, ANSWER.encode()))
        self.assertEqual(self.entries(), [])

    def test_writers_that_race_and_are_killed(self):
        self.script(MANY_FUNCTIONS)
        pauses = random.Random(1)
        for _ in range(12):
            writers = [self.launch(10_000) for _ in range(3)]
            for writer in writers:
                time.sleep(pauses.uniform(0.01, 0.08))
                writer.kill()
                self.assertEqual(writer.wait(), -9)
        self.assertEqual([reader.wait() for reader in [self.launch(80), self.launch(80)]], [0, 0])
        self.assertGreater(len(self.entries()), 50)

    def test_it_is_bounded(self):
        for shard in "0123456789abcdef":
            folder = self.home / "vitro" / "code" / shard
            folder.mkdir(mode=0o700, parents=True)
            for k in range(5):
                (folder / (shard + f"{k:031x}")).write_bytes(b"\1" * (1 << 20))
            (folder / "notes.txt").write_text("not the cache's")
        self.script(MANY_FUNCTIONS)
        self.assertEqual(self.launch(150).wait(), 0)
        sizes = [sum(path.stat().st_size for path in folder.iterdir())
                 for folder in (self.home / "vitro" / "code").iterdir()]
        self.assertLess(min(sizes), 4 << 20)
        self.assertEqual(len(list(self.home.rglob("notes.txt"))), 16)


UNTIL_OPTIMIZED = """
spin(n) = (s = 0; for i in 1:n; s = xor(s, 3s + i); end; s)
function tier_ups()
    found = []
    while isempty(found)
        record = @snooped compile=:auto Base.invokelatest(@eval(n -> sum(spin, 1:n)), 20_000)
        found = filter(c -> c.tier === :optimized, record.compilations)
    end
    return found
end
"""


class Threads(CommandCase):
    def test_the_other_thread_is_counted_apart(self):
        code = UNTIL_OPTIMIZED + "print(all(c -> c.background > 0, tier_ups()))"
        for threads, expected in [(1, "true"), (0, "false")]:
            self.assertEqual(self.output("--cache=no", f"--compile-threads={threads}", "-e", code),
                             expected)

    def test_both_sides_of_a_fork_go_on_compiling(self):
        code = UNTIL_OPTIMIZED + """
            spin(10^6)
            child = ccall(:fork, Cint, ())
            tier_ups()
            child == 0 || ccall(:waitpid, Cint, (Cint, Ptr{Cint}, Cint), child, C_NULL, 0)
            print(child == 0 ? "child " : "parent")"""
        self.assertEqual(self.output("--cache=no", "--compile-threads=1", "-e", code),
                         "child parent")

    def test_a_second_call_at_the_prompt_is_warm(self):
        typed = "total(xs) = sum(x -> x^2, xs)\nv = rand(1000);\ntotal(v);\n@allocated total(v)\n"
        self.assertLess(int(self.output("-i", "-q", input=typed).split()[-1]), 200)


class WithoutLLVM(CommandCase):
    def test_quick_code_does_the_work(self):
        for library in Path(VITRO).parent.glob("libvitro.so*"):
            shutil.copy(library, self.directory)
        alone = shutil.copy(VITRO, self.directory)
        code = PROGRAM.format(**PLAIN) + "println(record.compilations[1].tier); @code_llvm total(1)"
        result = subprocess.run([alone, "--cache=no", "-e", code], capture_output=True, text=True,
                                env={**os.environ, "LD_LIBRARY_PATH": str(self.directory)})
        self.assertEqual(result.stdout.split(), [ANSWER, "0", "0", "quick"])
        self.assertIn("libvitro-llvm", result.stderr)


if __name__ == "__main__":
    unittest.main()
