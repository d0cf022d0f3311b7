"""Scripts: their input, output, errors and ends."""

import signal
import subprocess
import unittest

from command_case import TIMEOUT, VITRO, CommandCase

MODES = [["--compile=min"], ["--compile=yes"], ["--compile=all"],
         ["--compile=auto", "--hot-threshold=3"]]


class Streams(CommandCase):
    def test_arguments_input_and_status(self):
        file = self.script("print(PROGRAM_FILE, ARGS, readlines()); exit(7)")
        result = self.vitro(file, "--help", "é", input="a\nb\n")
        self.assertEqual((result.returncode, result.stdout),
                         (7, 'main.jl["--help", "é"]["a", "b"]'))

    def test_the_program_can_come_from_standard_input(self):
        self.assertEqual(self.output(input="print(1 + 1)"), "2")
        self.assertEqual(self.output("-", "word", input="print(ARGS[1])"), "word")

    def test_no_library_is_taken_from_the_working_directory(self):
        (self.directory / "libc.so.6").write_text("not a library")
        self.assertEqual(self.output("-e", "print(1)"), "1")

    def test_files_left_open_are_flushed(self):
        for ending in ["", "exit(2)", "error()"]:
            self.vitro("-e", 'print(open("out", "w"), "kept"); ' + ending)
            self.assertEqual((self.directory / "out").read_text(), "kept")

    def test_a_failed_write_is_reported(self):
        for words in [["-e", "print(1)"], ["-e", "print(1); exit()"], ["--help"],
                      ["-e", "while true; println(1); end"],
                      ["-e", 'print(open("/dev/full", "w"), 1)']]:
            with open("/dev/full", "w") as full:
                result = self.vitro(*words, stdout=full)
            self.assertEqual(result.returncode, 1, words)
            self.assertEqual(result.stderr.count("No space left on device"), 1, words)

    def launch(self, *words):
        process = subprocess.Popen([VITRO, *words], cwd=self.directory, text=True,
                                   stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                   preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def test_a_closed_pipe_ends_the_script_quietly(self):
        for options in [[], ["--snoop=run.json"]]:
            process = self.launch(*options, "-e", 'while true; println("y"); end')
            self.assertEqual(process.stdout.readline(), "y\n")
            process.stdout.close()
            self.assertEqual(process.wait(TIMEOUT), -signal.SIGPIPE)
            self.assertNotRegex(process.stderr.read(), "ERROR|cannot")
        self.assertTrue((self.directory / "run.json").exists())

    # C's `write` announces that the script is under way, without flushing what it has printed.
    STARTED = 'print("kept"); ccall(:write, Int, (Cint, Cstring, Int), 2, "started\\n", 8); '

    def test_a_signal_loses_no_output(self):
        for number, wait in [(signal.SIGINT, "while true end"), (signal.SIGTERM, "readline()")]:
            process = self.launch("-e", self.STARTED + wait)
            process.stderr.readline()
            process.send_signal(number)
            self.assertEqual((process.wait(TIMEOUT), process.stdout.read()), (-number, "kept"))

    def test_ctrl_c_ends_a_snooped_run_with_its_report(self):
        process = self.launch("--snoop", "--compile=min", "-e", self.STARTED + "while true end")
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        self.assertRegex(process.communicate(timeout=TIMEOUT)[1], "(?s)InterruptException.*@snoop")


class Errors(CommandCase):
    def check_failure(self, code, pattern):
        file = self.script('println("before")\n' + code + '\nprintln("after")\n')
        for mode in MODES:
            with self.subTest(mode=mode):
                result = self.vitro(*mode, file)
                self.assertEqual((result.returncode, result.stdout), (1, "before\n"))
                self.assertRegex(result.stderr, "(?s)^ERROR: .*" + pattern)

    def test_syntax_errors(self):
        self.check_failure("x = (1,\n2]", r"main.jl:3:.*expected")
        self.check_failure("f(x, x) = 1", r"syntax: .*main.jl:2")

    def test_a_trace_has_compiled_and_inlined_calls(self):
        self.check_failure("""\
@inline inner(v, i) = v[i]
@noinline middle(v, i) = inner(v, i) + 1
function outer(v)
    total = 0
    for i in 1:2000
        total += middle(v, i)
    end
    return total
end
outer(ones(Int, 1000))""", r"BoundsError.*inner[^\n]*main.jl:2\b.*middle[^\n]*main.jl:3\b"
                           r".*outer[^\n]*main.jl:7\b.*top-level scope[^\n]*main.jl:11\b")

    def test_errors_that_the_compiler_foresees(self):
        for body, cause in [("absent + x", "UndefVarError"), ('x + "a"', "MethodError"),
                            ("x ÷ 0", "DivideError"), ("x::String", "TypeError")]:
            self.check_failure(f"function f(x)\n    {body}\nend\nf(1)",
                               cause + r".*main.jl:3\b.*main.jl:5\b")

    def test_an_error_in_an_included_file(self):
        (self.directory / "part.jl").write_text('\n\nerror("broken")')
        self.check_failure('include("part.jl")', r"broken.*part.jl:3\b.*main.jl:2\b")

    def test_the_error_follows_the_output_in_one_stream(self):
        result = self.vitro("-e", 'println(1); error("two")', stderr=subprocess.STDOUT)
        self.assertTrue(result.stdout.startswith("1\nERROR: two"))

    def test_runaway_recursion(self):
        self.check_failure("down(n) = down(n + 1) + 1\ndown(1)",
                           r"StackOverflowError.*down[^\n]*main.jl:2\b")

    def test_deep_recursion(self):
        file = self.script("depth(n) = n == 0 ? 0 : depth(n - 1) + 1\n"
                           "nest(n) = n == 0 ? 0 : try sum(nest, Any[n - 1]) + 1 finally end\n"
                           "print(depth(100_000), ' ', nest(10_000))")
        for mode in MODES:
            self.assertEqual(self.output(*mode, file), "100000 10000", mode)


if __name__ == "__main__":
    unittest.main()
