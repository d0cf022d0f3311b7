"""The prompt's tools: the shell, the pager and editor, `includet` and `varinfo`."""

import unittest

from repl_case import ReplCase
from terminal import ctrl

WIDE = (24, 200)
PATH = "/usr/bin:/bin"


class Shell(ReplCase):
    def test_commands(self):
        (self.home / "a b").mkdir()
        t = self.start(size=WIDE, PATH=PATH, WORD="theirs")
        t.run("name = \"a b; '\\$(x)\"; list = [1, 2];")
        for line, output in [
                ("echo abc | tr b x", "axc"), ("exit 3", ""),
                ("echo $WORD '$name'", "theirs $name"),
                ("printf '<%s>' $name \"=$name=\"", "<a b; '$(x)><=a b; '$(x)=>"),
                ("printf '<%s>' $list $(1 + 2)x \\$list", "<1><2><3x><$list>"),
                ("cd 'a b'", f"{self.home}/a b"), ("cd -", str(self.home)),
                ("cd ~/a*", f"{self.home}/a b")]:
            self.assertEqual(t.run(";" + line), output, line)
        self.assertIn("absent", t.run(";cd absent"))
        self.assertIn("ParseError", t.run(";echo $(1 +"))
        self.assertEqual(t.run("basename(pwd())"), '"a b"')

    def test_a_command_keeps_the_terminal_until_it_ends(self):
        t = self.start(size=WIDE, PATH=PATH)
        t.send(";trap '' INT; echo running; read line; echo got $line\r")
        t.wait_for_line("running")
        t.wait_until_blocked()
        t.send(ctrl("C"))
        t.wait_for_line("^C")
        t.send("it\r")
        t.wait_for_entry("got it", "", "vitro>")

    def test_ctrl_c_stops_a_command(self):
        t = self.start(PATH=PATH)
        t.send(";echo running; exec cat\r")
        t.wait_for_line("running")
        t.send(ctrl("C"))
        t.wait_for_entry("vitro>")
        t.send('println("spinning"); while true end\r')
        t.wait_for_line("spinning")
        self.assertIn("ERROR: InterruptException:", t.press(ctrl("C")))

    def test_the_package_prompt_explains(self):
        output = self.start(size=WIDE).run("]st")
        self.assertIn("no package manager", output)
        self.assertIn(f"{self.home}/.julia", output)


class Sources(ReplCase):
    def start_with_programs(self):
        """The pager and the editor print their arguments, and the file's line that those name."""
        for name in ["less", "my vi/vi"]:
            program = self.home / name
            program.parent.mkdir(exist_ok=True)
            program.write_text('#!/bin/sh\necho "$# $1 ${2##*/}"\n'
                               'sed -n "$(echo "$1" | tr -d +g)p" "$2"\n')
            program.chmod(0o755)
        return self.start(size=WIDE, PATH=f"{self.home}:{PATH}", EDITOR=f"'{self.home}/my vi/vi'")

    def test_a_files_name_stays_one_argument(self):
        name = "-a b;$(c).jl"
        (self.home / name).write_text("\nf(x::Int) = 1\nf(x) = 2\n")
        t = self.start_with_programs()
        t.run(f'name = raw"{name}"; include(name)')
        self.assertEqual(t.run("@less f(1)"), f"2 +2g {name}\nf(x::Int) = 1")
        self.assertEqual(t.run("@edit f(1.0)"), f"2 +3 {name}\nf(x) = 2")
        self.assertEqual(t.run("edit(name, 2)"), f"2 +2 {name}\nf(x::Int) = 1")
        self.assertIn("f has 2 methods", t.run("less(f)"))
        (self.home / name).write_text("changed\n")
        self.assertEqual(t.run("less(f, (Int,))"), f"2 +2g {name}\nf(x::Int) = 1")

    def test_the_library_and_entries_need_no_file(self):
        t = self.start_with_programs()
        t.run("g(x) = x + 123456")
        self.assertEqual(t.run("@less g(1)"), "2 +1g REPL[1].jl\ng(x) = x + 123456")
        self.assertRegex(t.run("@less sum([1])"), r"^2 \+\d+g \w+\.jl\n.*sum\(")
        self.assertRegex(t.run("@edit sort([1]; rev = true)"), r"read-only copy\.\n.*\n.*sort\(")

    def test_without_a_pager_the_definition_is_printed(self):
        t = self.start(PATH="/nowhere")
        t.run("g(x) = x + 123456")
        self.assertEqual(t.run("less(g)"), "# REPL[1]:1\ng(x) = x + 123456")

    def test_a_saved_page_has_an_entrys_source(self):
        t = self.start()
        t.run("g(x) = x + 123456")
        t.run('Vitro.save("g.html", @snooped g(1))')
        self.assertIn("g(x) = x + 123456", (self.home / "g.html").read_text())

    def test_why_explains_an_ambiguity(self):
        t = self.start()
        t.run("h(x::Int, y) = 1; h(x, y::Int) = 2")
        self.assertRegex(t.run("@why h(1, 1)"), "(?s)ambiguous.*Possible fix")


class Tracking(ReplCase):
    def track(self, text):
        self.save(text)
        t = self.start(size=WIDE)
        t.run('includet("a.jl")')
        return t

    def save(self, text, name="a.jl"):
        (self.home / name).write_text(text)

    def test_changed_and_deleted_methods(self):
        rest = 'f(x) = 0\nkept() = 5\nprintln("loading")\n'
        t = self.track(rest + "f(x::Int; k = 1) = k\n")
        self.assertEqual(t.run("caller() = f(1); (caller(), kept())"), "(1, 5)")
        self.save(rest + 'f(x::Int; k = 1.0) = k\nprintln("new")\n')
        self.assertEqual(t.run("only(methodinstances(kept)).state, caller()"), "(:native, 1.0)")
        self.save(rest)
        self.assertEqual(t.run("caller(), length(methods(f))"), "(0, 1)")
        self.assertIn("MethodError", t.run("f(1; k = 2)"))
        self.save("\n\n" + rest)
        self.assertEqual(t.run("(@which kept()).line"), "4")

    def test_a_mistake_loses_nothing(self):
        good = "const K = 1\nf() = K\ng() = 2\n"
        t = self.track(good)
        self.save("f() = 10\ng() = (\n")
        self.assertRegex(t.run("f(), g()"), r"(?s)^WARNING: could not reload .*a\.jl.*\(1, 2\)$")
        self.assertEqual(t.run("f(), g()"), "(1, 2)")
        (self.home / "a.jl").unlink()
        self.assertEqual(t.run("f(), g()"), "(1, 2)")
        self.save("const K = 3\nf() = 10K\nh(x::Absent) = 0\n")
        self.assertRegex(t.run("f(), g()"), r"(?s)Absent.*\(30, 2\)$")
        self.save(good)
        self.assertEqual(t.run("f(), g()"), "(1, 2)")

    def test_modules_types_macros_and_loops(self):
        def text(fields, factor, types):
            return (f'"Doc."\nmodule M\nexport P, size_of\nconst LOG = []\n'
                    f"struct P; {fields}; end\n"
                    f"macro m() {factor} end\nsize_of(p::P) = nfields(p) * @m\n"
                    f"for T in {types}; @eval each(::$T) = 1; end\nend\n")
        t = self.track(text("a", 1, "(Int, Char)"))
        self.assertEqual(t.run("using .M; push!(M.LOG, 1); size_of(P(0))"), "1")
        self.save(text("a; b", 1, "(Int, Char)"))
        self.assertEqual(t.run("size_of(P(0, 0)), length(methods(size_of))"), "(2, 1)")
        self.save(text("a; b", 10, "(Int,)"))
        self.assertEqual(t.run("size_of(P(0, 0)), length(methods(M.each)), M.LOG"),
                         "(20, 1, Any[1])")

    def test_included_files(self):
        (self.home / "src").mkdir()
        self.save('include("c.jl")\nf(p::P) = nfields(p)\n', "src/b.jl")
        self.save("struct P; a; end\n", "src/c.jl")
        t = self.track('module M\ninclude(joinpath(@__DIR__, "src/b.jl"))\nend\n')
        self.save("struct P; a; b; end\n", "src/c.jl")
        self.assertEqual(t.run("M.f(M.P(0, 0)), length(methods(M.f))"), "(2, 1)")
        self.save("struct P; a; b; c\n", "src/c.jl")
        self.assertRegex(t.run("M.f(M.P(0, 0))"), r"(?s)^WARNING.*src/c\.jl.*\n2$")
        self.assertEqual(t.run("M.f(M.P(0, 0))"), "2")
        self.save('println("once")\ng() = 1\n', "d.jl")
        self.save('module M\ninclude("d.jl")\nend\n')
        self.assertEqual(t.run("M.g(), length(methods(M.f))"), "once\n(1, 0)")

    def test_enums_globals_and_docstrings(self):
        t = self.track('@enum E a b\nn = 1\npower = x -> x^2\n"Old." f() = n\n')
        t.run("square = power")
        self.save('@enum E a b c\nn = 2\nm = 10\npower = x -> x^3\n"New." f() = n + m\n')
        self.assertEqual(t.run("?f"), "  New.")
        self.assertEqual(t.run("Int(c), f(), power(2), square(2)"), "(2, 11, 8, 4)")

    def test_a_file_as_windows_saves_it(self):
        t = self.track('\ufefff() = """\r\n  a\r\n  b"""\r\ng() = @__DIR__\r\n')
        self.save('\ufefff() = """\r\n  a\r\n  c"""\r\ng() = @__DIR__\r\n')
        self.assertEqual(t.run("f(), g() == pwd()"), '("a\\nc", true)')

    def test_the_last_of_two_definitions_wins(self):
        t = self.track("f() = 1\nf() = 2\n")
        for text, result in [("f() = 3\nf() = 2\n", "2"), ("f() = 3\n", "3")]:
            self.save(text)
            self.assertEqual(t.run("f()"), result)


class Variables(ReplCase):
    def test_varinfo(self):
        t = self.start()
        t.run('numbers = zeros(1000); name = "abc"; f(x) = 1; 0')
        self.assertEqual(t.run('varinfo(r"^n"; sortby = :size)').split("\n"), [
            "  name          size  summary", "  ───────  ─────────  " + "─" * 28,
            "  numbers  7.852 KiB  1000-element Vector{Float64}",
            "  name      11 bytes  3-codeunit String"])
        self.assertRegex(t.run("varinfo()"), r"\n  f +0 bytes  f \(generic function")


if __name__ == "__main__":
    unittest.main()
