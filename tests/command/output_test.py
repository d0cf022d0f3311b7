"""Output goes where it was sent, or the run fails, whatever the process is given or meets."""

import os
import pty
import resource
import select
import signal
import subprocess
import time
import unittest

from command_case import TIMEOUT, VITRO, CommandCase

# Leaves things to clean up, and then tells of it without flushing anything.
UNTIDY = r"""
log = open("log", "w"); print(log, "kept")
folder = mktempdir("."); mkpath(joinpath(folder, "a", "b")); write(joinpath(folder, "a", "f"), "x")
ccall(:chmod, Cint, (Cstring, Cuint), joinpath(folder, "a"), 0o500)
write(tempname("."), "x")
ccall(:write, Int, (Cint, Cstring, Int), 2, "started\n", 8)
"""
NUMBERS = "".join(f"{i}\n" for i in range(1, 100_001))


class OutputCase(CommandCase):
    def launch(self, *words, **settings):
        pipes = {name: subprocess.PIPE for name in ["stdin", "stdout", "stderr"]}
        process = subprocess.Popen([VITRO, *words], cwd=self.directory, text=True,
                                   preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
                                   **{**pipes, **settings})
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def text(self, name):
        return (self.directory / name).read_text()

    def await_full(self, descriptor):
        deadline = time.monotonic() + TIMEOUT
        while select.select([], [descriptor], [], 0)[1] and time.monotonic() < deadline:
            time.sleep(0.01)


class Endings(OutputCase):
    def check_tidy(self, process, number):
        self.assertEqual(process.wait(TIMEOUT), -number)
        self.assertEqual(os.listdir(self.directory), ["log"])
        self.assertEqual(self.text("log"), "kept")

    def test_a_closed_pipe(self):
        for options in [[], ["-i"]]:
            process = self.launch(*options, "-e", UNTIDY + "while true try println() catch end end")
            process.stdout.close()
            self.check_tidy(process, signal.SIGPIPE)
            self.assertEqual(process.stderr.read(), "started\n")

    def test_signals(self):
        for number, wait in [(signal.SIGINT, "while true; zeros(100) end"),
                             (signal.SIGTERM, "readline()"), (signal.SIGUSR1, "while true end"),
                             (signal.SIGHUP, 'while true; write(tempname(folder), "x") end')]:
            with self.subTest(wait):
                process = self.launch("-e", UNTIDY + wait)
                process.stderr.readline()
                process.send_signal(number)
                process.send_signal(number)
                self.check_tidy(process, number)

    def test_a_signal_while_no_one_reads_the_output(self):
        reader, writer = os.pipe()
        process = self.launch("-e", UNTIDY + "while true; println(1) end", stdout=writer)
        self.await_full(writer)
        process.terminate()
        self.check_tidy(process, signal.SIGTERM)
        os.close(reader)
        os.close(writer)

    def test_a_signal_during_writing_repeats_and_skips_nothing(self):
        code = 'f = open("log", "w"); for i in 1:10^9; println(f, i); println(i) end'
        for _ in range(5):
            process = self.launch("-e", code)
            printed = process.stdout.read(50_000)
            process.terminate()
            printed += process.stdout.read()
            logged = self.text("log")
            self.assertTrue(NUMBERS.startswith(logged) and logged.startswith(printed))
            self.assertLess(len(logged) - len(printed), 10)

    def test_running_out_of_descriptors(self):
        code = UNTIDY + 'held = [open("log") for i in 1:100]'
        result = self.vitro("-e", code,
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32)))
        self.assertIn("Too many open files", result.stderr)
        self.assertEqual((os.listdir(self.directory), self.text("log")), (["log"], "kept"))

    def test_a_collected_stream_that_cannot_be_written(self):
        result = self.vitro("-e", 'for i in 1:50; print(open("/dev/full", "w"), i) end; GC.gc()\n'
                                  'print("end")')
        self.assertEqual((result.returncode, result.stdout), (1, "end"))
        self.assertRegex(result.stderr, "^vitro: cannot write to /dev/full: No space left.*\n$")

    def test_a_redirection_that_cannot_be_written(self):
        result = self.vitro("-e", 'redirect_stdout(() -> print(1), open("/dev/full", "w"))')
        self.assertEqual(result.returncode, 1)
        self.assertIn("No space left", result.stderr)

    def test_a_forked_child(self):
        self.assertEqual(self.output("-e", r"""
            log = open("log", "w"); print(log, "once"); print("once"); folder = mktempdir(".")
            ccall(:fork, Cint, ()) == 0 && (mktempdir("."); exit())
            ccall(:wait, Cint, (Ptr{Cint},), C_NULL)
            print(readdir() == [basename(folder), "log"])"""), "oncetrue")
        self.assertEqual(self.text("log"), "once")


class Descriptors(OutputCase):
    def test_no_file_takes_the_place_of_a_closed_one(self):
        for descriptor, use in enumerate(["readline()", "println(1); flush(stdout)",
                                          "println(stderr, 1)"]):
            code = f'f = open("log", "w+"); print(f, "data"); seekstart(f); {use}'
            with self.subTest(use):
                result = self.vitro("-e", code, preexec_fn=lambda: os.close(descriptor))
                self.assertEqual((result.returncode, self.text("log")), (1, "data"))
                self.vitro("-e", f"ccall(:close, Cint, (Cint,), {descriptor}); " + code)
                self.assertEqual(self.text("log"), "data")

    def test_closed_ones_that_are_not_used(self):
        code = 'open(f -> redirect_stdout(() -> print("data"), f), "log", "w")'
        result = self.vitro("-e", code, preexec_fn=lambda: os.closerange(0, 3))
        self.assertEqual((result.returncode, self.text("log")), (0, "data"))

    def test_output_that_does_not_block(self):
        for code in ["foreach(println, 1:100000)", "foreach(i -> println(stderr, i), 1:100000)",
                     'print(join(1:100000, "\\n"), "\\n")', 'error(join(1:100000, "\\n"))']:
            reader, writer = os.pipe()
            os.set_blocking(writer, False)
            self.launch("-e", code, stdout=writer, stderr=writer)
            self.await_full(writer)
            os.close(writer)
            with open(reader) as output:
                self.assertTrue(output.read().removeprefix("ERROR: ").startswith(NUMBERS), code)

    def test_input_that_does_not_block(self):
        for words in [[], ["-i"], ["-e", "eval(Meta.parse(readline()))"]]:
            reader, writer = os.pipe()
            os.set_blocking(reader, False)
            process = self.launch(*words, stdin=reader)
            os.write(writer, b"print(6 ")
            while select.select([reader], [], [], 0)[0] and process.poll() is None:
                time.sleep(0.01)
            time.sleep(0.05)
            os.write(writer, b"* 7)\n")
            os.close(writer)
            os.close(reader)
            self.assertEqual(process.communicate(timeout=TIMEOUT), ("42", ""))

    def test_a_terminal_that_does_not_block(self):
        for kind in ["xterm", "dumb"]:
            terminal, device = pty.openpty()
            os.set_blocking(device, False)
            process = self.launch("--history-file=no", stdin=device, stdout=device, stderr=device,
                                  env={**os.environ, "TERM": kind})
            os.close(device)
            with open(terminal, "r+b", buffering=0) as screen:
                for awaited, keys in [(b"vitro> ", b"foreach(println, 1:20000); 111111 * 7\r"),
                                      (b"20000\r\n777777", b"exit()\r")]:
                    shown = b""
                    while awaited not in shown:
                        shown += screen.read(4096)
                    screen.write(keys)
                self.assertEqual(process.wait(TIMEOUT), 0)

    def test_ctrl_c_at_the_prompt_cuts_short_a_write_that_blocks(self):
        os.mkfifo(self.directory / "pipe")
        pipe = os.open(self.directory / "pipe", os.O_RDWR)
        self.addCleanup(os.close, pipe)
        process = self.launch("-i", "-e", 'f = open("pipe", "w"); while true; print(f, "abc") end')
        self.await_full(pipe)
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        self.assertIn("InterruptException", process.stderr.readline())
        print("6 * 7", file=process.stdin, flush=True)
        self.assertEqual(process.stdout.readline(), "42\n")

    def test_lost_streams_give_their_descriptors_back(self):
        (self.directory / "part.jl").write_text("1")
        self.assertEqual(self.output("-e", r"""
            for i in 1:300
                first(eachline("part.jl")); print(open("log", "a"), ".")
                include("part.jl"); readdir(); redirect_stdout(println, devnull)
                mktempdir(folder -> mkpath(joinpath(folder, "a", "b")), ".")
                ccall(:close, Cint, (Cint,), ccall(:dup, Cint, (Cint,), 1)) == 0 || error(i)
            end""", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32))), "")
        self.assertEqual(self.text("log"), "." * 300)

    def test_c_and_the_script_stay_in_order(self):
        self.assertEqual(self.output("-e", r"""
            both(a, b) = (print(a); @ccall printf("%d"::Cstring; b::Cint)::Cint; print("."))
            both(1, 2); open(f -> redirect_stdout(() -> both(3, 4), f), "log", "w"); both(5, 6)
            print(readline(), Char(@ccall getchar()::Cint), peek(stdin, Char), read(stdin, String))
            """, input="a\nbéc"), "12.56.abééc")
        self.assertEqual(self.text("log"), "34.")


if __name__ == "__main__":
    unittest.main()
