"""Running entries: results, help, redefinition, errors, interrupts and the terminal."""

import os
import re
import signal
import termios
import unittest

from repl_case import ReplCase
from terminal import BACKSPACE, ctrl, pasted


class Results(ReplCase):
    def test_ans_and_semicolons(self):
        t = self.start()
        for code, output in [("6 * 7", "42"), ("ans + 1; # quietly", ""), ("ans", "43"),
                             ("1; 2 # loudly;", "2"), ('";"', '";"'), ("nothing", ""),
                             ('print("no newline")', "no newline"), ("isinteractive()", "true")]:
            self.assertEqual(t.run(code), output, code)

    def test_ans_may_be_a_name_of_ones_own(self):
        t = self.start()
        t.run("ans() = 5")
        self.assertEqual(t.run("ans() + ans()"), "10")

    def test_loops_assign_globals_at_the_prompt_only(self):
        (self.home / "loop.jl").write_text("for i in 1:3\n  total = 100\nend\n")
        t = self.start()
        t.run("total = 0")
        self.assertEqual(t.run("for i in 1:4; total += i; end; total"), "10")
        t.run('include("loop.jl")')
        self.assertEqual(t.run("total"), "10")

    def test_results_fit_the_terminal(self):
        t = self.start(size=(10, 40))
        self.assertEqual(t.run("[1 2; 3 4]"), "2×2 Matrix{Int64}:\n 1  2\n 3  4")
        short = "10000000-element Vector{Float64}:\n 0.0\n 0.0\n 0.0\n ⋮\n 0.0\n 0.0"
        self.assertEqual(t.run("v = zeros(10^7)"), short)
        self.assertEqual(t.run("display(v)"), short)
        t.resize(30, 40)
        self.assertEqual(len(t.run("v").split("\n")), 27)

    def test_a_new_show_method_applies_at_once(self):
        t = self.start(size=(24, 200))
        self.assertEqual(t.run('struct P end; Base.show(io::IO, ::P) = print(io, "<p>"); P()'),
                         "<p>")

    def test_colour(self):
        for options, variables, is_coloured in [
                ([], {}, True), ([], {"NO_COLOR": "1"}, False), (["--color=no"], {}, False),
                (["--color=yes"], {"NO_COLOR": "1"}, True)]:
            t = self.start(*options, **variables)
            t.run("error()")
            t.run("?for")
            for styled in ["\x1b[1;32mvitro> ", "\x1b[1;31mERROR:", "\x1b[36mbreak"]:
                self.assertEqual(styled in t.raw, is_coloured)
            self.assertEqual(bool(re.search(r"\x1b\[[\d;]*m", t.raw)), is_coloured)


class Help(ReplCase):
    def test_the_prompt_changes(self):
        t = self.start()
        t.send("?")
        t.wait_for_entry("help?>")
        t.send(BACKSPACE)
        t.wait_for_entry("vitro>")

    def test_what_has_help(self):
        t = self.start()
        t.run("struct Pair2; left::Int; end; plain(x) = 1;")
        for query, text in [("", "@snoop"), ("", "examples/lessons/"), ("sort!", "sort!"),
                            ("@snoop", "@snoop [compile"), ("while", "continue"), ("÷", "\\div"),
                            ("Iterators.take", "take("), ("Pair2", "left::Int64"),
                            ("exit", "exit(status"), ("plain", "plain(x)"),
                            ("lenght", "Did you mean length?"), ("inline_cost", "A limit"),
                            ("sum", "sum(abs2, [1, 2, 3])  # 14"), ("folded", "@why"),
                            ('"square root"', "sqrt"), ("includet", "changed definitions")]:
            self.assertIn(text, t.run("?" + query))

    def test_newcomers_are_shown_the_way(self):
        t = self.start()
        self.assertIn("@snoop", t.run("help"))
        self.assertIn("Ctrl-D", t.run("quit"))
        self.assertEqual(t.run("help = 1; quit = 2;") + t.run("help") + t.run("quit"), "12")

    def test_each_method_keeps_its_latest_docstring(self):
        t = self.start()
        for code in ['"Old." f(x) = 1', '"Pairs." f(x, y) = 2', '"New." f(z) = 3']:
            t.run(code)
        self.assertRegex(t.run("?f"), r"^  Pairs.\n\n  ─+\n\n  New.$")
        for code in ['"Old." struct S; a; end', '"New." struct S; a; b; end']:
            t.run(code)
        self.assertEqual(t.run("?S"), "  New.")


class Redefinition(ReplCase):
    def test_callers_see_new_methods_constants_and_structs(self):
        t = self.start()
        t.run("const K = 1; g(x) = x; struct S; a; end; f() = g(K) + fieldcount(S);")
        self.assertEqual(t.run("f()"), "2")
        for code, result in [("g(x) = 10x", "11"), ("const K = 2", "21"),
                             ("struct S; a; b; end", "22")]:
            self.assertEqual(t.run("only(methodinstances(f)).state"), ":native")
            t.run(code)
            self.assertEqual(t.run("only(methodinstances(f)).state"), ":invalidated")
            self.assertEqual(t.run("f()"), result)

    def test_compile_all_applies_to_every_entry_and_not_to_the_prompt(self):
        t = self.start("--compile=all")
        t.run("error()")
        t.run("?for")
        t.run("isqrt(17)")
        self.assertEqual(t.run("methodinstances(isqrt)[1].state"), ":native")
        self.assertEqual(t.run("methodinstances(Base.Repl.help)[1].state"), ":interpreted")

    def test_include_reloads_a_file(self):
        t = self.start()
        t.run("twice() = 2 * answer()")
        for answer in [1, 21]:
            (self.home / "a.jl").write_text(f"struct A; x; end\nanswer() = A({answer}).x\n")
            t.run('include("a.jl")')
            self.assertEqual(t.run("twice()"), str(2 * answer))


class Survival(ReplCase):
    def test_no_error_ends_the_session(self):
        t = self.start()
        t.run("kept = 7; down(n) = down(n + 1) + 1;")
        t.run('struct Shy end; Base.show(::IO, ::Shy) = error("shy")')
        for code, message in [("kept = 8; 1 +* 2)", "ParseError"),
                              ("down(1)", "StackOverflowError"),
                              ("zeros(10^14)", "OutOfMemoryError"), ("Shy()", "shy"),
                              ("throw(Shy())", "Shy"), ("@absent 1", "@absent")]:
            self.assertRegex(t.run(code), "^ERROR: .*" + message)
            self.assertEqual(t.run("kept"), "7")

    def test_an_allocation_fails_before_the_machine_runs_out(self):
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE")
        output = self.start().run(f"Vector{{UInt8}}(undef, {memory * 9 // 10});")
        self.assertIn("OutOfMemoryError", output)

    def test_a_trace_names_the_entries(self):
        t = self.start()
        t.run("f(x) = x ÷ 0")
        trace = t.run("f(1)")
        self.assertRegex(trace, r"f\b.* REPL\[1\]:1\n.*top-level scope.* REPL\[2\]:1$")

    def test_a_trace_has_none_of_the_prompts_calls(self):
        t = self.start()
        t.run("rand(100, 100)")
        self.assertRegex(t.run('error("h")'), r"top-level scope.* REPL\[2\]:1$")

    def interrupt(self, t, keys):
        """The keys must start code that prints `running` and never ends."""
        t.send(keys)
        t.wait_for_line("running")
        lines = t.press(ctrl("C"))
        self.assertRegex("\n".join(lines), "ERROR: .*InterruptException")
        return lines

    def test_ctrl_c_stops_running_code(self):
        for mode in ["min", "yes"]:
            for loop in ["while true end", "s = 0.0; for i in 1:10^15; s += sqrt(i); end; s",
                         "fib(100)"]:
                with self.subTest(mode=mode, loop=loop):
                    t = self.start("--compile=" + mode, size=(24, 200))
                    t.run("fib(n) = n < 2 ? n : fib(n - 1) + fib(n - 2)")
                    t.run(f'function work(); println("running"); {loop}; end')
                    self.interrupt(t, "work()\r")
                    self.assertEqual(t.run("fib(10)"), "55")

    def test_ctrl_c_stops_a_wait_for_input(self):
        t = self.start()
        t.send('println("running"); readline()\r')
        t.wait_for_line("running")
        t.wait_until_blocked()
        self.interrupt(t, "")

    def test_interrupted_output_is_not_a_failed_write(self):
        t = self.start()
        t.send('println("running"); while true; print("x"^5000); end\r')
        t.wait_for_line("running")
        t.wait_until_blocked()  # the terminal fills up
        self.interrupt(t, "")
        t.send(ctrl("D"))
        self.assertEqual(t.exit_status(), 0)

    def test_ctrl_c_stops_inference(self):
        t = self.start("--naive", size=(24, 200))
        # Inference expands `started`, and then has 2^60 instances to visit.
        t.run('@generated started() = (println("running"); 0)')
        t.run("tree(::Val{n}) where {n} = n > 2^60 ? 1 : tree(Val(2n)) + tree(Val(2n + 1))")
        t.run("work() = started() + tree(Val(1))")
        self.interrupt(t, "work()\r")
        self.assertEqual(t.run("tree"), "tree (generic function with 1 method)")

    def test_ctrl_c_stops_a_run_of_compilations(self):
        t = self.start(size=(24, 200))
        t.run("body(k) = Expr(:block, [:(x = sin(x) * $k + $i) for i in 1:100]...)")
        t.run('step(k) = (@eval f(x) = $(body(k)); invokelatest(f, 1.0); println("running"))')
        self.interrupt(t, "for k in 1:10^9; step(k); end\r")
        self.assertEqual(t.run("f(1.0) isa Float64"), "true")

    def test_ctrl_c_stops_code_that_the_runtime_calls(self):
        for definition, call in [("@generated g() = spin()", "(() -> g())()"),
                                 ("macro m() spin() end", "@m")]:
            t = self.start()
            t.run('spin() = (println("running"); while true end)')
            t.run(definition)
            self.interrupt(t, call + "\r")

    def test_ctrl_c_drops_the_rest_of_a_paste(self):
        t = self.start()
        self.interrupt(t, pasted('println("running"); while true end\nlater = 1\n'))
        self.assertEqual(t.run("@isdefined later"), "false")


class Session(ReplCase):
    def test_leaving(self):
        for keys, status in [(ctrl("D"), 0), ("exit(3)\r", 3)]:
            t = self.start()
            t.send(keys)
            self.assertEqual(t.exit_status(), status)
            self.check_restored(t)

    def test_a_signal_leaves_the_terminal_usable(self):
        t = self.start()
        t.process.terminate()
        self.assertEqual(t.exit_status(), -signal.SIGTERM)
        self.check_restored(t)

    def check_restored(self, t):
        wanted = termios.ECHO | termios.ICANON | termios.ISIG
        self.assertEqual(termios.tcgetattr(t.master)[3] & wanted, wanted)
        self.assertFalse(t.screen.brackets_pastes)

    def test_only_the_prompt_runs_the_startup_file(self):
        for folder in [".config", "elsewhere"]:
            path = self.home / folder / "vitro/startup.jl"
            path.parent.mkdir(parents=True)
            path.write_text(f'origin = "{folder}"\nerror("slip")\n')
        t = self.start()
        self.assertIn("slip", t.raw)
        self.assertEqual(t.run("origin"), '".config"')
        t = self.start(XDG_CONFIG_HOME=str(self.home / "elsewhere"))
        self.assertEqual(t.run("origin"), '"elsewhere"')
        self.assertEqual(self.start("--startup-file=no").run("@isdefined origin"), "false")
        t = self.launch("-E", "@isdefined origin")
        self.assertEqual((t.exit_status(), t.raw), (0, "false\r\n"))

    def test_the_banner(self):
        self.assertIn("Type ?", self.start().raw)
        self.assertEqual(self.start("-q").screen.lines(), ["vitro>"])

    def test_i_continues_after_a_file_even_if_it_fails(self):
        (self.home / "a.jl").write_text('x = ARGS[1]\nerror("stop")\n')
        self.assertEqual(self.start("-i", "a.jl", "word").run("x"), '"word"')
        self.assertEqual(self.start("-i", "-e", 'print("kept")').screen.lines(), ["kept", "vitro>"])

    def test_an_entry_can_read_the_terminal(self):
        t = self.start()
        for keys, result in [(ctrl("D"), '""'), ("Ada\r", '"Ada"')]:
            t.send(f'println("name {len(keys)}?"); readline()\r')
            t.wait_for_line(f"name {len(keys)}?")
            self.assertEqual(t.press(keys)[-2], result)

    def test_a_dumb_terminal_gets_no_escape_sequences(self):
        t = self.launch("-q", TERM="dumb")
        t.wait_for_line("vitro>")
        t.send("[100000000,\r")
        t.wait_until(lambda: t.raw.endswith("\n       "), "the second line")
        t.wait_until_blocked()
        t.send(ctrl("C"))
        t.wait_until(lambda: t.raw.count("vitro> ") == 2, "a new prompt")
        t.send("1 +\r2\r")
        t.wait_until(lambda: "3\r\n\r\nvitro> " in t.raw, "the result")
        t.send(ctrl("D"))
        self.assertEqual(t.exit_status(), 0)
        self.assertNotIn("\x1b", t.raw)


if __name__ == "__main__":
    unittest.main()
