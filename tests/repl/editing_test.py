"""Editing entries: several lines, the history, completion and pasting."""

import re
import unittest

from repl_case import ReplCase
from terminal import BACKSPACE, DOWN, LEFT, UP, ctrl, pasted


class Lines(ReplCase):
    def test_an_entry_continues_until_it_is_complete(self):
        t = self.start()
        t.send("function f(x)\r")
        t.wait_for_entry("vitro> function f(x)", "")
        t.send("x +\r")
        t.wait_for_entry("           x +", "")
        t.send("1\r")
        t.wait_for_entry("           1", "")
        self.assertEqual(t.press("end\r"), [
            "vitro> function f(x)", "           x +", "           1", "       end",
            "f (generic function with 1 method)", ""])

    def test_strings_brackets_and_comments_continue(self):
        t = self.start()
        for keys, result in [('"a\rb"', '"a\\nb"'), ("(1,\r2)", "(1, 2)"), ("#=\r=# 3", "3"),
                             ('"""\rc"""', '"c"'), ("true &&\r4", "4")]:
            self.assertEqual(t.press(keys + "\r")[2], result)

    def test_an_earlier_line_can_be_changed(self):
        t = self.start()
        t.send("sum([1,\r2,\r3" + UP + UP + ctrl("E") + LEFT + "00" + DOWN + ctrl("A") + "2")
        t.wait_for_entry("vitro> sum([100,", "       22,", "       3")
        self.assertEqual(t.press(DOWN + ctrl("E") + "])\r")[3], "125")

    def test_alt_enter_adds_a_line_to_a_complete_entry(self):
        self.assertEqual(self.start().press("x = 2\x1b\rx + 1\r")[2], "3")

    def test_killing_and_yanking_keep_to_one_line(self):
        t = self.start()
        t.send("(a,\rb c" + UP + ctrl("A") + ctrl("K") + DOWN + ctrl("E") + ctrl("Y"))
        t.wait_for_entry("vitro>", "       b c(a,")
        t.send(LEFT + ctrl("U"))
        t.wait_for_entry("vitro>", "       ,")

    def test_special_keys(self):
        keys = ["3~", "H", "1;5D", "15~", "1;2A"]
        delete, home, ctrl_left, f5, shift_up = ("\x1b[" + key for key in keys)
        t = self.start()
        t.send(delete + "one two" + ctrl_left + delete + f5 + shift_up + home + "-")
        t.wait_for_entry("vitro> -one wo")

    def test_ctrl_c_abandons_the_entry(self):
        t = self.start()
        self.assertEqual(t.press("x = [1,\r2" + ctrl("C"))[1], "       2^C")
        self.assertEqual(t.run("@isdefined x"), "false")

    def test_long_lines_and_wide_characters_wrap(self):
        t = self.start("-q", size=(24, 20), LC_ALL="C")
        t.send('"é÷日本語日本語abcdefghijklmnopqrstuvwxyz"' + ctrl("A") + "length(")
        t.wait_for_entry('vitro> length("é÷日', "本語日本語abcdefghij", 'klmnopqrstuvwxyz"')
        t.wait_until(lambda: (t.screen.row, t.screen.column) == (0, 14), "the cursor move")
        self.assertEqual(t.press(ctrl("E") + ")\r")[3], "34")

    def test_an_entry_may_be_taller_than_the_terminal(self):
        t = self.start("-q", size=(5, 40))
        t.send(pasted("sum([\n" + "".join(f"{i},\n" for i in range(1, 301)) + "])"))
        t.wait_for_entry("       300,", "       ])")
        t.send(UP * 300 + ctrl("A") + "100")
        t.wait_for_line("       1001,")
        t.send("\r")
        t.wait_for_line("46150")


class Indentation(ReplCase):
    def type_lines(self, t, *lines):
        """Waits after each, since keys that follow Enter at once are taken for a paste."""
        for line in lines:
            row = t.screen.row
            t.send(line + "\r")
            t.wait_until(lambda: t.screen.row > row and t.screen.column >= 7, "the next line")

    def test_blocks_and_brackets(self):
        lines = ["function f(v)", '    if v[end] == :end # for "',
                 "        [x for x in v if x > 0]",
                 "    elseif v[begin] == '('", '        endpoint = "$(g(")"))end"', "    else",
                 "        max(1,", "            2) do x", "                x'", "            end",
                 "        w = [", "            1,", "        ]", "    end"]
        t = self.start("-q")
        self.type_lines(t, *(line.lstrip() for line in lines))
        t.send("end")
        t.wait_for_entry("vitro> " + lines[0], *("       " + line for line in lines[1:] + ["end"]))

    def test_tab_and_backspace_move_by_a_level(self):
        t = self.start()
        self.type_lines(t, "begin", "\t1", BACKSPACE + "2")
        t.wait_for_entry("vitro> begin", "               1", "       2", "")


class Undo(ReplCase):
    def test_steps_are_words_and_commands(self):
        undo, redo = ctrl("_"), "\x1b_"
        t = self.start()
        t.run("12345")
        for keys, text in [("one two" + ctrl("U") + "3", " 3"), (undo * 2, " one two"),
                           (undo, " one"), (redo, " one two"), (undo * 9, ""),
                           ("isemp\t", " isempty"), (undo, " isemp"), (redo * 3, " isempty"),
                           (ctrl("U") + UP, " 12345"), (undo + undo, " isempty"),
                           (ctrl("A") + pasted("a b c") + undo + "!", " !isempty")]:
            t.send(keys)
            t.wait_for_entry("vitro>" + text)

    def test_the_oldest_steps_are_forgotten(self):
        t = self.start(size=(24, 200))
        t.send("1" + " 1" * 299 + ctrl("_") * 400 + "!")
        t.wait_for_entry("vitro> 1" + " 1" * 44 + "!")

    def test_an_entry_starts_afresh(self):
        t = self.start()
        t.run("1 + 2")
        self.assertEqual(t.press(ctrl("_") * 3 + "7\r")[:2], ["vitro> 7", "7"])


class Colours(ReplCase):
    def drawing(self, t, keys, text):
        """The last drawing, with each change of style in angle brackets."""
        def last():
            return re.sub(r"\x1b\[0;?([\d;]*)m", r"<\1>", t.raw.rpartition("vitro> \x1b[0m")[2])
        t.send(keys)
        t.wait_until(lambda: last().startswith(text + "\r"), text)

    def test_syntax(self):
        self.drawing(self.start(), '@m if a.end == 2e3x "a$b" else :c end # d',
                     '<35>@m<> <31>if<> a.end == <36>2e3<>x <32>"a<>$b<32>"<> <31>else<> <36>:c<> '
                     "<31>end<> <90># d<>")

    def test_brackets(self):
        t = self.start()
        self.drawing(t, "f(a[i], ')')", "f<1;4>(<>a[i], <32>')'<1;4>)<>")
        self.drawing(t, LEFT * 6, "f(a<1;4>[<>i<1;4>]<>, <32>')'<>)")
        self.drawing(t, ctrl("E") + " ]", "f(a[i], <32>')'<>) <7;31>]<>")


class History(ReplCase):
    def test_up_and_down_search_by_prefix(self):
        t = self.start()
        for code in ["abs(-1)", "2 + 2", "abs(-3)", "4 + 4"]:
            t.run(code)
        for keys, text in [("ab" + UP, "abs(-3)"), (UP, "abs(-1)"), (UP + DOWN, "abs(-3)"),
                           (DOWN, "ab"), (ctrl("U") + UP, "4 + 4")]:
            t.send(keys)
            t.wait_for_entry("vitro> " + text)

    def test_ctrl_r_searches_for_text(self):
        t = self.start()
        for code in ["max(1, 20)", "max(1, 30)", "0"]:
            t.run(code)
        t.send(ctrl("R") + "(1")
        t.wait_for_entry("search `(1`: max(1, 30)")
        t.send(ctrl("R"))
        t.wait_for_entry("search `(1`: max(1, 20)")
        t.send("z")
        t.wait_for_entry("no match for `(1z`: max(1, 20)")
        t.send("\r")
        t.wait_for_entry("vitro> max(1, 20)")
        self.assertEqual(t.press(" + 1\r")[1], "21")
        t.send("7" + ctrl("R") + "max" + ctrl("G"))
        t.wait_for_entry("vitro> 7")

    def test_sessions_share_whole_entries(self):
        first, second = self.start(), self.start()
        first.press("(α = 1,\r> 2\r")
        second.run("22")
        path = self.home / ".local/state/vitro/history"
        self.assertEqual(path.read_text(), "> (α = 1,\n  > 2\n> 22\n")
        self.assertEqual(path.stat().st_mode & 0o777, 0o600)
        third = self.start()
        third.send(UP + UP)
        third.wait_for_entry("vitro> (α = 1,", "       > 2")

    def test_a_file_from_the_first_release_loads_whole(self):
        path = self.home / ".local/state/vitro/history"
        path.parent.mkdir(parents=True)
        path.write_text('> ?sum\n> ;ls\n> ]st\n> function é(x)\n  \tx\n  \n  end\n> "> "\n')
        t = self.start()
        for lines in [['vitro> "> "'], ["vitro> function é(x)", "           x", "", "       end"],
                      ["pkg> st"], ["shell> ls"], ["help?> sum"]]:
            t.send(ctrl("P"))
            t.wait_for_entry(*lines)

    def test_the_state_directory_can_move(self):
        self.start(XDG_STATE_HOME=str(self.home / "state")).run("1")
        self.start("--history-file=no").run("2")
        self.assertEqual(list(self.home.rglob("history")), [self.home / "state/vitro/history"])

    def test_a_failure_to_save_is_reported_once(self):
        (self.home / ".local").touch()
        t = self.start(size=(24, 200))
        self.assertRegex(t.run("1"), r"^vitro: cannot save the history in .*\n1$")
        self.assertEqual(t.run("2"), "2")


class Completion(ReplCase):
    def test_what_tab_completes(self):
        (self.home / "my data").mkdir()
        (self.home / "my data/cost$.jl").touch()
        t = self.start(size=(24, 200))
        t.run("struct Box; content; end; my_box = Box((width = 1,)); boxes = [my_box];")
        for keys, text in [
                ("1 + my_b\t", "1 + my_box"), ("my_box.c\t.\t", "my_box.content.width"),
                ("!isemp\t", "!isempty"), ("@elap\t", "@elapsed"), ("@inbo\t", "@inbounds"),
                ("Iterators.takew\t", "Iterators.takewhile"), ("using Prin\t", "using Printf"),
                ("using Base.Iterators: take, takew\t", "using Base.Iterators: take, takewhile"),
                ("boxes[1].c\t", "boxes[1].content"), ("boxes[2].c\t!", "boxes[2].c!"),
                ('"~/my\t', f'"{self.home}/my'),
                ("finall\t", "finally"), ("\\alpha\t\\_1\t \\le\t x\\^2\t", "α₁ ≤ x²"),
                ("\\lamb\t\t", "λ"), ('"$my_b\t', '"$my_box'),
                ("nothing_like_it\t!", "nothing_like_it!"),
                ('include("my\t\t)', 'include("my data/cost\\$.jl")')]:
            t.send(ctrl("U") + keys)
            t.wait_for_entry("vitro> " + text)

    def test_keywords_keys_and_the_shells_paths(self):
        (self.home / "my data").mkdir()
        (self.home / "my data/a&b").touch()
        (self.home / "my data/a-tool").touch(0o755)
        t = self.start(PATH=str(self.home / "my data"))
        t.run('area(w; zoom = 1, zone = 2, more...) = 0; d = Dict("a (b" => 1, :key => 2);')
        for keys, text in [
                ("area(1; zoo\t", "area(1; zoom="), ("area([1, 2], zon\t", "area([1, 2], zone="),
                ("sort([1]; re\t", "sort([1]; rev="),
                ("area(1; zone = isemp\t", "area(1; zone = isempty"),
                ('d["\t', 'd["a (b"]'), ('1 + d["a (\t', '1 + d["a (b"]'), ("d[:\t", "d[:key]"),
                ("d[isemp\t", "d[isempty")]:
            t.send(ctrl("U") + keys)
            t.wait_for_entry("vitro> " + text)
        t.send(ctrl("U") + ";a\t my\ta\\&\t | a\t")
        t.wait_for_entry("shell> a-tool my\\ data/a\\&b | a-tool")
        t.send(ctrl("U") + "?inline_c\t")
        t.wait_for_entry("help?> inline_cost")

    def test_a_calls_methods_are_listed(self):
        t = self.start()
        t.run("g(x::Int, y; by = 1) = 1; g(s::String) = 2; n = 3")
        first, second = "g(x::Int64, y; by) @ Main REPL[1]:1", "g(s::String) @ Main REPL[1]:1"
        t.send("g(\t")
        t.wait_for_entry("vitro> g(", first, second, "vitro> g(")
        t.send("n, \t")
        t.wait_for_entry("vitro> g(n,", first, "vitro> g(n,")

    def test_several_choices_are_listed(self):
        t = self.start()
        t.run("zebra_one = zebra_two = 0")
        t.send("zeb\t\t")
        t.wait_for_entry("vitro> zebra_", "zebra_one  zebra_two", "vitro> zebra_")


class Pasting(ReplCase):
    def test_each_statement_is_an_entry(self):
        t = self.start()
        t.send(pasted('"Doubles."\nfunction f(x)\n\ta = 2x\n\n\ta\nend\n\nf(2)\nf(3'))
        t.wait_for_entry("       end", "f (generic function with 1 method)", "",
                         "vitro> f(2)", "4", "", "vitro> f(3")
        self.assertEqual(t.press(")\r")[1], "6")
        self.assertEqual(t.run("?f"), "  Doubles.")

    def test_a_paste_without_a_newline_waits(self):
        t = self.start()
        t.send("1 + " + pasted("2") + "0" + ctrl("A") + pasted("100 +\n"))
        t.wait_for_entry("vitro> 100 +", "       1 + 20")

    TRANSCRIPT = ('julia> function g(x)\n           x + 1\n       end\ng (generic function with'
                  ' 1 method)\n\njulia> "text"\n"text"\n\nvitro> g(1)\nERROR: not code (\n\n')

    def check_transcript(self, keys):
        t = self.start("-q")
        t.send(keys)
        t.wait_for_entry("vitro> function g(x)", "           x + 1", "       end",
                         "g (generic function with 1 method)", "", 'vitro> "text"', '"text"', "",
                         "vitro> g(1)", "2", "", "vitro>")

    def test_a_transcript_loses_its_prompts_and_output(self):
        self.check_transcript(pasted(self.TRANSCRIPT))

    def test_a_transcript_may_use_the_shell(self):
        t = self.start("-q")
        t.send(pasted("julia> using MethodAnalysis\n\nshell> echo hi\nold\n"))
        t.wait_for_entry("vitro> using MethodAnalysis", "", "shell> echo hi", "hi", "", "vitro>")

    def test_a_terminal_need_not_mark_pastes(self):
        self.check_transcript(self.TRANSCRIPT.replace("\n", "\r"))
        t = self.start()
        t.send("begin\r    1\r    2\rend\r")
        t.wait_for_entry("vitro> begin", "           1", "           2", "       end", "2", "",
                         "vitro>")


if __name__ == "__main__":
    unittest.main()
