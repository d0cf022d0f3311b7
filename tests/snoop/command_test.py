"""@snoop as the command shows it: reports, saved files, traced compilations, the progress line."""
import json
import os
import pty
import select
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from odd_names import FILE, NAME, ODD_PROGRAM

VITRO = os.path.abspath(os.environ["VITRO"])
PROGRAM = "inner(x) = x + 1\nouter(x) = 2 * inner(x)\n"


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def vitro(self, *args, status=0):
        done = subprocess.run([VITRO, *args], cwd=self.folder, capture_output=True, text=True,
                              timeout=100)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def test_snoop_prints_and_returns(self):
        out = self.vitro("-e", PROGRAM + "println(@snoop outer(1))").stdout
        self.assertRegex(out, r"^@snoop: .* in mode yes; \d+ instances inferred, 1 compiled\n")
        self.assertRegex(out, r"outer\(::Int64\) +top-level call\n")
        self.assertTrue(out.endswith("\n4\n"))

    def test_reports_when_the_expression_throws(self):
        done = self.vitro("-e", PROGRAM + "@snoop (outer(1); error(\"stopped\"))", status=1)
        self.assertIn("outer(::Int64)", done.stdout)
        self.assertIn("stopped", done.stderr)

    def test_snoop_inside_a_compiled_function(self):
        code = PROGRAM + "timed(xs) = @snoop outer(xs[1])\nprintln(timed(Any[1]))"
        out = self.vitro("--compile=yes", "-e", code).stdout
        self.assertRegex(out, r"outer\(::Int64\) +call at ")
        self.assertTrue(out.endswith("\n4\n"))

    def test_whole_run_keeps_the_mode_and_reports_on_exit(self):
        done = self.vitro("--snoop", "-e", PROGRAM + "print(outer(1)); exit(3)", status=3)
        self.assertEqual(done.stdout, "4")
        self.assertIn("in mode auto; nothing was compiled", done.stderr)

    def test_snoop_itself_is_not_compiled(self):
        done = self.vitro("--compile=all", "--trace-compile=stderr", "--snoop", "-e", "@snoop 1")
        self.assertNotIn("precompile", done.stderr)
        self.assertIn("in mode all; nothing was compiled", done.stderr)

    def test_trace_compile(self):
        done = self.vitro("--compile=yes", "--trace-compile=stderr", "-e", PROGRAM + "outer(1.0)")
        self.assertEqual(done.stderr, "precompile(Tuple{typeof(outer), Float64})\n")

    def save(self, name):
        (self.folder / FILE).write_text(ODD_PROGRAM, encoding="utf-8")
        self.vitro("--compile=yes", f"--snoop={name}", FILE)
        return (self.folder / name).read_text(encoding="utf-8")

    def test_chrome_trace(self):
        events = json.loads(self.save("record.json"))["traceEvents"]
        for event in events:
            self.assertLessEqual({"name", "ph", "ts", "pid", "tid"}, set(event))
            self.assertIn(event["ph"], "XiM")
            required = {"X": {"cat", "dur"}, "i": {"cat", "s"}, "M": {"args"}}[event["ph"]]
            self.assertLessEqual(required, set(event))
            self.assertTrue(isinstance(event["name"], str) and event["ts"] >= 0)
        spans = sorted((e for e in events if e["ph"] == "X"), key=lambda e: (e["ts"], -e["dur"]))
        self.assertLessEqual({"run", "compile", "infer", "optimize", "codegen", "llvm_opt",
                              "llvm_emit", "link", "pass", "parse", "lower"},
                             {span["cat"] for span in spans})
        odd = next(span for span in spans if span["name"] == NAME + "(::Int64)")
        self.assertEqual((odd["args"]["file"].split("/")[-1], odd["args"]["line"]), (FILE, 5))
        ends = []
        for span in spans:
            start, end = round(span["ts"] * 1000), round((span["ts"] + span["dur"]) * 1000)
            while ends and ends[-1] <= start:
                ends.pop()
            self.assertTrue(not ends or end <= ends[-1], f"{span} overlaps its parent's end")
            ends.append(end)

    def test_names_and_source_cannot_steer_a_terminal(self):
        (self.folder / "odd\x1b.jl").write_text(
            'var"k\x1b[2J" = 1\nfunction f(n)\n  s = 0\n  for i in 1:n\n'
            '    s += var"k\x1b[2J" # \x1b[31m\n  end\n  s\nend\n'
            '@snoop f(10^6)\ndisplay(@unstable f(1))\n')
        out = self.vitro("odd\x1b.jl").stdout
        self.assertIn("`k?[2J`", out)
        self.assertNotIn("\x1b", out)

    def test_progress_line_on_a_terminal(self):
        # Inference runs the generator, which waits for input: a compilation of any length.
        code = "@generated slow(x) = (readline(); :x)\nf(x) = slow(x)\n@snooped f(1)"
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with subprocess.Popen([VITRO, "-e", code], stdin=subprocess.PIPE, stderr=theirs) as process:
            shown = b""
            while b"\033[K" not in shown and select.select([ours], [], [], 100)[0]:
                shown += os.read(ours, 4096)
            process.communicate(b"\n", timeout=100)
            while select.select([ours], [], [], 0.2)[0]:
                shown += os.read(ours, 4096)
        os.close(theirs)
        self.assertRegex(shown, rb"^\r\d+\.\d s, in infer: compiling f\(::Int64\)\x1b\[K")
        self.assertTrue(shown.endswith(b"\r\033[K"))


if __name__ == "__main__":
    unittest.main()
