"""Source files as people save them, and the places that errors give in them."""

import os
import subprocess
import tempfile
import unicodedata
import unittest
from pathlib import Path

PROGRAM = '''\
# A greeting.
café = """
    one
      two
    """
function greet(name)
    "é, " * name *
        "!"
end
println(repr(café), greet("you"), @__LINE__)
'''
OUTPUT = '"one\\n  two\\n"é, you!10\n'


class SourceCase(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.directory = Path(scratch.name)

    def save(self, name, contents):
        path = self.directory / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)

    def run_source(self, contents, *options, name="main.jl"):
        self.save(name, contents)
        return subprocess.run([os.environ["VITRO"], *options, name], cwd=self.directory,
                              env={**os.environ, "LC_ALL": "C"}, capture_output=True,
                              encoding="utf-8", errors="replace", timeout=60)

    def failure(self, contents, *options):
        result = self.run_source(contents, *options)
        self.assertEqual(result.returncode, 1, result.stderr)
        return result.stderr


class Saving(SourceCase):
    def test_forms_that_mean_the_same(self):
        forms = {
            "plain": PROGRAM,
            "CRLF": PROGRAM.replace("\n", "\r\n"),
            "mixed line ends": PROGRAM.replace("\n", "\r\n", 4),
            "byte order mark": "\ufeff" + PROGRAM,
            "tabs": PROGRAM.replace("    ", "\t"),
            "shebang": PROGRAM.replace("# A greeting.", "#!/usr/bin/env vitro"),
            "no final newline": PROGRAM.rstrip(),
            "no-break space": PROGRAM.replace(" = ", "\u00a0=\u00a0"),
            "decomposed name": PROGRAM.replace("café", unicodedata.normalize("NFD", "café"), 1),
        }
        for form, text in forms.items():
            with self.subTest(form):
                result = self.run_source(text)
                self.assertEqual((result.stdout, result.stderr), (OUTPUT, ""))

    def test_paths_with_spaces_and_accents(self):
        self.save("my files (2)/thé part.jl", "\ufeff" + PROGRAM.replace("\n", "\r\n"))
        result = self.run_source('include("thé part.jl")', name="my files (2)/main program.JL")
        self.assertEqual((result.stdout, result.stderr), (OUTPUT, ""))

    def test_an_empty_file_does_nothing(self):
        result = self.run_source("")
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, "", ""))

    def test_other_forms_are_named(self):
        for encoding in ["utf-16", "utf-16-le", "utf-16-be"]:
            self.assertIn("UTF-16; save it as UTF-8", self.failure(PROGRAM.encode(encoding)))
        self.assertIn("UTF-8", self.failure(PROGRAM.encode("latin-1")))
        self.assertIn("UTF-8", self.failure('println("é")'.encode("latin-1")))
        self.assertIn("bare carriage return", self.failure(PROGRAM.replace("\n", "\r")))


class Places(SourceCase):
    def test_the_caret_is_under_the_mistake(self):
        lines = self.failure('\ufeffx = 1\r\n\tprint("é", x y)\r\n').splitlines()
        self.assertIn("main.jl:2:15:", lines[0])
        self.assertEqual(lines[1:3], ['    \tprint("é", x y)', "    \t" + " " * 13 + "^"])

    def test_a_trace_is_the_same_in_every_tier(self):
        program = "@inline item(v, i) = v[i]\r\n\r\ntotal(v) =\r\n  item(v, 1) + item(v, 3)\r\n" \
                  "total([1, 2])\r\n"
        for mode in ["min", "all"]:
            frames = [line.split("] ")[1] for line in
                      self.failure(program, "--compile=" + mode).splitlines() if "main.jl" in line]
            self.assertEqual(frames[0], "item at main.jl:1")
            self.assertRegex(frames[1], "^total at main.jl:[34]$")
            self.assertEqual(frames[2:], ["top-level scope at main.jl:5"])


if __name__ == "__main__":
    unittest.main()
