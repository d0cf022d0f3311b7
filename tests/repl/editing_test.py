"""Editing entries: several lines, the history, completion and pasting."""

import unittest

from repl_case import ReplCase
from terminal import BACKSPACE, DOWN, LEFT, UP, ctrl, pasted


class Lines(ReplCase):
    def test_an_entry_continues_until_it_is_complete(self):
        t = self.start()
        t.send("function f(x)\r")
        t.wait_for_entry("vitro> function f(x)", "")
        t.send("\tx +\r")
        t.wait_for_entry("           x +", "")
        t.send("1\r")  # keeps the indentation
        t.wait_for_entry("           1", "")
        self.assertEqual(t.press(BACKSPACE + "end\r"), [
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
        t = self.start()
        t.run("struct Box; content; end; my_box = Box((width = 1,));")
        for keys, text in [
                ("1 + my_b\t", "1 + my_box"), ("my_box.c\t.\t", "my_box.content.width"),
                ("!isemp\t", "!isempty"), ("@elap\t", "@elapsed"), ("@inbo\t", "@inbounds"),
                ("Iterators.takew\t", "Iterators.takewhile"), ("using Prin\t", "using Printf"),
                ("finall\t", "finally"), ("\\alpha\t\\_1\t \\le\t x\\^2\t", "α₁ ≤ x²"),
                ("\\lamb\t\t", "λ"), ('"$my_b\t', '"$my_box'),
                ("nothing_like_it\t!", "nothing_like_it!"),
                ('include("my\t\t)', 'include("my data/cost\\$.jl")')]:
            t.send(ctrl("U") + keys)
            t.wait_for_entry("vitro> " + text)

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

    def test_a_terminal_need_not_mark_pastes(self):
        self.check_transcript(self.TRANSCRIPT.replace("\n", "\r"))
        t = self.start()
        t.send("begin\r    1\r    2\rend\r")
        t.wait_for_entry("vitro> begin", "           1", "           2", "       end", "2", "",
                         "vitro>")


if __name__ == "__main__":
    unittest.main()
