"""What cells do: their values, output, input and errors, and help with writing them."""
import base64
import time
import unittest
from html.parser import HTMLParser

from kernel_case import TIMEOUT, KernelCase


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


class Cells(KernelCase):
    def test_semantics_of_the_prompt(self):
        self.assertEqual(self.run_cell("s = 0\nfor i in 1:4; s += i; end\ns").result(), "10")
        self.assertEqual(self.run_cell("ans + 1").result(), "11")
        for quiet in "s;", "s; # why", "nothing", "", "# only a comment":
            self.assertEqual(self.run_cell(quiet).contents("execute_result"), [], quiet)
        self.assertEqual(self.run_cell("s = 5\n1 +* )").reply["ename"], "ParseError")
        self.assertEqual(self.run_cell("s, isinteractive()").result(), "(10, true)")
        self.assertIn("⋮", self.run_cell("collect(1:10^5)").result())
        silent = self.run_cell("s = 7", silent=True, user_expressions={"a": "2s", "b": "nope"})
        self.assertEqual({message["msg_type"] for message in silent.messages}, {"status"})
        self.assertEqual(silent.reply["execution_count"], 10)
        self.assertEqual(silent.reply["user_expressions"]["a"]["data"], {"text/plain": "14"})
        self.assertEqual(silent.reply["user_expressions"]["b"]["ename"], "UndefVarError")

    def test_tools_of_the_prompt(self):
        self.assertEqual(self.run_cell("julia> f(x) = 2x\nf (generic\n\njulia> f(2)\n0").result(),
                         "4")
        self.assertEqual(self.run_cell('ENV["PAGER"] = "cat"; @less f(1)').printed(),
                         "# In[1]:1\nf(x) = 2x\n")
        self.assertEqual(self.run_cell(";echo $(f(3))").printed(), "6\n")

    def test_output(self):
        cell = self.run_cell('print("a"); run(`printf b`); print(stderr, "c"); display(1); '
                             'ccall(:puts, Cint, (Cstring,), "d"); print("e"); 2')
        shown = [each["content"].get("text") or each["content"]["data"]["text/plain"]
                 for each in cell.messages[2:-1]]
        self.assertEqual("".join(shown), "abc1d\ne2")
        self.assertEqual(cell.printed("stderr"), "c")
        lines = self.run_cell('for i in 1:50_000; println("€€€ ", i); end')
        self.assertEqual(lines.printed(), "".join(f"€€€ {i}\n" for i in range(1, 50_001)))
        self.assertLess(len(lines.messages), 1000)
        self.assertEqual(len(self.run_cell("run(`head -c 300000 /dev/zero`);").printed()), 300_000)
        self.assertEqual(self.run_cell(r'print("a\xff\0"); write(stdout, 0xce); sleep(0.1); '
                                       'write(stdout, 0xb1);').printed(), "a\ufffd\0α")
        hidden = self.run_cell('redirect_stdout(() -> println(1), devnull); println(2)')
        self.assertEqual(hidden.printed(), "2\n")

    def test_errors(self):
        self.run_cell("f(v) = v[3]")
        reply = self.run_cell("\nf([1])").reply
        self.assertEqual(reply["ename"], "BoundsError")
        self.assertRegex("\n".join(reply["traceback"]), r"(?s)In\[1\]:1.*In\[2\]:2")
        self.assertEqual(self.run_cell("g(n) = g(n) + 1; g(1)").reply["ename"],
                         "StackOverflowError")
        broken = self.run_cell('struct B end; Base.show(io::IO, ::B) = error("unseen"); B()')
        self.assertEqual(broken.reply["evalue"], "unseen")
        requests = [self.client.execute(code) for code in ("sleep(0.3); error()", "late = 1")]
        self.assertEqual([self.finish(each).reply["status"] for each in requests],
                         ["error", "aborted"])
        self.assertEqual(self.run_cell("@isdefined late").result(), "false")
        for _ in range(50):  # the kernel's own functions get compiled
            self.run_cell("1")
        self.assertIn("top-level scope", self.run_cell("error()").reply["traceback"][-1])

    def test_interrupts(self):
        self.run_cell("kept = 3; spin() = while true end")
        for endless in "spin()", "while true end", "sleep(100)", "readline()", "run(`sleep 100`)":
            request = self.start_cell(f'print("no newline"); {endless}')
            self.manager.interrupt_kernel()
            self.assertEqual(self.finish(request).reply["ename"], "InterruptException", endless)
        request = self.start_cell(";echo .; exec sleep 100")
        self.manager.interrupt_kernel()
        self.finish(request)
        request = self.start_cell('print("."); sleep(100)')
        self.client.control_channel.send(self.client.session.msg("interrupt_request", {}))
        self.assertEqual(self.finish(request).reply["ename"], "InterruptException")
        self.manager.interrupt_kernel()  # while idle
        self.assertEqual(self.run_cell("kept").result(), "3")

    def test_input(self):
        request = self.client.execute('print("name? "); readline(), length.(readlines())')
        for line in "Zoë", "", "x" * 8192, "\x04":
            self.assertEqual(self.client.get_stdin_msg(timeout=TIMEOUT)["msg_type"],
                             "input_request")
            self.client.input(line)
        cell = self.finish(request)
        self.assertEqual((cell.printed(), cell.result()), ("name? ", '("Zoë", [0, 8192])'))
        self.assertEqual(self.run_cell("eof(stdin)", allow_stdin=False).result(), "true")
        request = self.client.execute("wait(@async 1); @async sleep(10); readline()")
        self.client.get_stdin_msg(timeout=TIMEOUT)
        time.sleep(0.3)  # people take a while
        self.client.input("again")
        self.assertEqual(self.finish(request).result(), '"again"')

    def test_formats(self):
        cell = self.run_cell("""struct Dot end
            Base.show(io::IO, ::MIME"image/png", ::Dot) = write(io, 0x89, 0x00, 0xff)
            Base.show(io::IO, ::MIME"text/markdown", ::Dot) = print(io, "*dot*")
            display("application/json", "{\\"a\\": [1]}")
            Dot()""")
        self.assertEqual(cell.contents("execute_result")[0]["data"],
                         {"text/plain": "Dot()", "text/markdown": "*dot*",
                          "image/png": base64.b64encode(b"\x89\0\xff").decode()})
        self.assertEqual(cell.contents("display_data")[0]["data"], {"application/json": {"a": [1]}})
        self.assertIn("not JSON", self.run_cell('display("application/json", "{")').reply["evalue"])

    def page_in(self, markup):
        (_, _), (tag, frame) = Tags(markup).found
        self.assertEqual((tag, frame["sandbox"]), ("iframe", "allow-scripts"))
        return frame["srcdoc"]

    def test_pages(self):
        self.run_cell('f(x) = x + length("\\"></iframe><img> &amp;")')
        snoop = self.run_cell("@snoop f(1)")
        self.assertEqual((snoop.result(), snoop.printed()), ("23", ""))
        self.assertIn("<title>Vitro @snoop",
                      self.page_in(snoop.contents("display_data")[0]["data"]["text/html"]))
        explore = self.run_cell('e = @explore f(1); Vitro.save("e.html", e); e')
        self.assertEqual(self.page_in(explore.result("text/html")),
                         (self.folder / "e.html").read_text(encoding="utf-8"))
        to_file = self.run_cell('redirect_stdio(() -> @snoop(f(1.5)); stdout = "report");')
        self.assertEqual(to_file.contents("display_data"), [])
        self.assertIn("@snoop", (self.folder / "report").read_text(encoding="utf-8"))

    def completed(self, before, after=""):
        code = before + after
        reply = self.reply_to(self.client.complete(code, len(before)))
        return [code[:reply["cursor_start"]] + match + code[reply["cursor_end"]:]
                for match in reply["matches"]]

    def test_completion(self):
        self.run_cell('αβ_one = αβ_two = (; left = 1, right = 2); touch("data.csv");')
        self.assertEqual(self.completed("'😀'\nf(αβ", ")"), ["'😀'\nf(αβ_one)", "'😀'\nf(αβ_two)"])
        self.assertEqual(self.completed("αβ_"), ["αβ_one", "αβ_two"])
        self.assertEqual(self.completed("αβ_one."), ["αβ_one.left", "αβ_one.right"])
        self.assertEqual(self.completed('read("da'), ['read("data.csv"'])
        self.assertEqual(self.completed("nothing_like_it"), [])
        self.assertEqual(self.completed("sort([1]; re"), ["sort([1]; rev="])
        self.assertIn("Base.zip", self.completed("Base."))

    def help_at(self, before, after=""):
        reply = self.reply_to(self.client.inspect(before + after, len(before)))
        return reply["data"]["text/plain"] if reply["found"] else None

    def test_help(self):
        self.run_cell('"Twice as much." double(x) = 2x')
        for place in ("1 + dou", "ble(2)"), ("double(",), ("double.((1, 2), unknown",):
            self.assertIn("Twice as much.", self.help_at(*place))
        self.assertIsNone(self.help_at("unknown"))
        (page,) = self.run_cell("\n ?double\n").reply["payload"]
        self.assertIn("Twice as much.", page["data"]["text/plain"])


if __name__ == "__main__":
    unittest.main()
