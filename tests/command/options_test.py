"""The command's options."""

import json
import re
import unittest
from pathlib import Path

from command_case import CommandCase

DOCS = Path(__file__).parents[2] / "docs"
CALL = "twice(x) = 2x; twice(1); "


class Options(CommandCase):
    def test_code_runs_in_order_with_its_arguments(self):
        self.assertEqual(self.output("-e", "x = 2", "-E", "(x, ARGS)", "a", "-b"),
                         '(2, ["a", "-b"])\n')

    def test_what_julia_users_type(self):
        self.assertEqual(self.output("--startup-file=no", "--history-file=no", "--color=no", "-q",
                                     "-O3", "-E", "1"), "1\n")

    def test_version(self):
        self.assertRegex(self.output("--version"), r"^vitro version \d+\.\d+\.\d+\n$")

    def test_the_manuals_have_every_option(self):
        options = set(re.findall(r"--[a-z-]+", self.output("--help")))
        self.assertIn("--naive", options)
        for page in ["command.md", "vitro.1"]:
            text = (DOCS / page).read_text().replace("\\-", "-")
            self.assertEqual([option for option in options if option not in text], [], page)

    def test_a_mistake_gets_one_line(self):
        for words, status, cause in [
                (["--fast"], 2, "--fast"), (["-z"], 2, "-z"), (["-e"], 2, "needs a value"),
                (["--compile=no"], 2, "auto, yes, all or min"), (["--naive=1"], 2, "no value"),
                (["-O7"], 2, "`7`"), (["--limit", "speed=1"], 2, "speed"),
                (["--limit", "union_split=-1"], 2, "`-1`"), (["--snoop=a.txt"], 2, "a.txt"),
                (["--snoop=absent/a.html"], 1, "absent/a.html"), (["."], 1, "Is a directory"),
                (["absent.jl"], 1, "absent.jl: No such file")]:
            result = self.vitro(*words)
            self.assertEqual((result.returncode, result.stdout), (status, ""), words)
            self.assertRegex(result.stderr, f"^vitro: .*{re.escape(cause)}.*\n\\Z")

    def test_compile_modes(self):
        code = CALL + "[instance.state for instance in methodinstances(twice)] == [:native]"
        for options, is_native in [([], "false"), (["--compile=yes"], "true"), (["-i"], "true"),
                                   (["-i", "--compile=min"], "false")]:
            self.assertEqual(self.output(*options, "-E", code), is_native + "\n", options)

    def test_check_bounds_overrides_inbounds(self):
        result = self.vitro("--check-bounds=yes", "--compile=yes", "-e",
                            "f(v) = @inbounds v[2]; f([1])")
        self.assertIn("BoundsError", result.stderr)

    def test_limits(self):
        self.assertEqual(self.output("--naive", "-E", "all(isnothing, Vitro.limits())"), "true\n")
        code = "Vitro.limits().union_split, Vitro.limits().inline_cost"
        for options in [["--naive"], ["--limit=inline_cost=off"]]:
            self.assertEqual(self.output("-E", code, "--limit", "union_split=7", *options),
                             "(7, nothing)\n")

    def test_colour_is_for_terminals_unless_asked_for(self):
        self.assertTrue(self.vitro("-e", "error()").stderr.startswith("ERROR:"))
        self.assertTrue(self.vitro("--color=yes", "-e", "error()").stderr.startswith("\x1b["))

    def test_i_shows_the_results_of_piped_entries(self):
        result = self.vitro("-i", input="x = [1,\n2];\nabsent\nsum(x)")
        self.assertEqual((result.returncode, result.stdout), (0, "3\n"))
        self.assertIn("UndefVarError", result.stderr)


class Snooping(CommandCase):
    def test_the_table_follows_any_exit(self):
        for ending, status in [("", 0), ("exit(4)", 4), ("error()", 1)]:
            result = self.vitro("--snoop", "--compile=yes", "-e", CALL + "print(1); " + ending)
            self.assertEqual((result.returncode, result.stdout), (status, "1"))
            self.assertIn("infer", result.stderr)

    def test_reports_in_files(self):
        for name in ["run.json", "run.html"]:
            self.vitro("--snoop=" + name, "--compile=yes", "-e", CALL, check=True)
        self.assertIn("twice", str(json.loads((self.directory / "run.json").read_text())))
        self.assertIn("twice", (self.directory / "run.html").read_text())

    def test_trace_compile(self):
        self.assertIn("twice",
                      self.vitro("--trace-compile=stderr", "--compile=yes", "-e", CALL).stderr)


if __name__ == "__main__":
    unittest.main()
