"""@snoop as the command shows it: reports, saved files, traced compilations, the progress line."""
import json
import os
import pty
import re
import select
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote

VITRO = os.path.abspath(os.environ["VITRO"])
PROGRAM = "inner(x) = x + 1\nouter(x) = 2 * inner(x)\n"

# A name, a file name and source text that would be markup or broken JSON if pasted in.
NAME = "</script><img src=x onerror=alert(1)>{{script}}'&\u2028\\"
FILE = "<b>\"odd\".jl"
QUOTED = 'var"' + NAME + '\\"'
ODD_PROGRAM = f"""# The last line leaves a byte in the source that is not UTF-8.
function {QUOTED}(x)
    x + 1 # </pre><!-- <script>?
end
caller(x) = 2 * {QUOTED}(x)
caller(1)
write(PROGRAM_FILE, replace(read(PROGRAM_FILE, String), "?" => "\\xff"))
"""

# Uses the page as a reader would, and leaves what it saw in the title.
DRIVER = """<script>
const seen = {}, all = selector => [...document.querySelectorAll(selector)];
const names = () => all('tbody tr').map(row => row.firstChild.textContent);
seen.panes = all('#code pre').map(pane => pane.textContent);
all('th')[0].click();
seen.ascending = names();
all('th')[0].click();
seen.descending = names();
all('tbody tr').find(row => row.textContent.includes('onerror')).click();
seen.chosen = byId('chosen').textContent;
seen.source = all('#code pre')[0].textContent;
seen.graph = all('#backedges title').map(title => title.textContent);
const box = canvas.getBoundingClientRect(), bar = bars.find(one => one.cat === 'compile');
canvas.dispatchEvent(new MouseEvent('click', {clientY: box.top + (bar.row + 0.5) * ROW,
  clientX: box.left + (bar.ts + bar.dur / 2) / whole * box.width}));
seen.zoomed = view.span === bar.dur;
seen.tabs = all('#tabs button').map(tab => (tab.click(), byId('table').textContent.length));
seen.injected = all('img').length + all('b b').length;
document.title = 'seen:' + encodeURIComponent(JSON.stringify(seen));
</script>"""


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
        spans = sorted((e for e in events if e["ph"] == "X"), key=lambda e: (e["ts"], -e["dur"]))
        self.assertLessEqual({"run", "compile", "infer", "optimize", "codegen", "llvm_opt",
                              "llvm_emit", "link", "pass"}, {span["cat"] for span in spans})
        odd = next(span for span in spans if span["name"] == NAME + "(::Int64)")
        self.assertEqual((odd["args"]["file"].split("/")[-1], odd["args"]["line"]), (FILE, 5))
        ends = []
        for span in spans:
            start, end = round(span["ts"] * 1000), round((span["ts"] + span["dur"]) * 1000)
            while ends and ends[-1] <= start:
                ends.pop()
            self.assertTrue(not ends or end <= ends[-1], f"{span} overlaps its parent's end")
            ends.append(end)

    def test_page_in_a_browser(self):
        page = self.save("record.html")
        self.assertNotRegex(page, r"https?://|<img|<!--")
        browser = shutil.which("chromium")
        if not browser:
            self.skipTest("chromium is not on PATH")
        (self.folder / "driven.html").write_text(page + DRIVER, encoding="utf-8")
        dom = subprocess.run(
            [browser, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
             "--disable-background-networking", "--disable-component-update", "--disable-sync",
             *(["--no-sandbox"] if os.geteuid() == 0 else []), "--window-size=1280,1000",
             f"--user-data-dir={self.folder / 'profile'}", "--dump-dom",
             (self.folder / "driven.html").as_uri()],
            capture_output=True, text=True, timeout=200, check=True).stdout
        seen = json.loads(unquote(re.search(r"<title>seen:(.*?)</title>", dom).group(1)))
        for pane, text in zip(seen["panes"], ["caller(x) = 2 *", "return", "define ", "ret"],
                              strict=True):
            self.assertIn(text, pane)
        self.assertEqual(seen["ascending"], sorted(seen["ascending"]))
        self.assertEqual(seen["descending"], seen["ascending"][::-1])
        self.assertEqual(seen["chosen"], f"{NAME}(::Int64) {FILE}:2")
        self.assertTrue(seen["source"].endswith("x + 1 # </pre><!-- <script>\ufffd\nend"))
        self.assertEqual(seen["graph"][:2], ["caller(::Int64)", NAME + "(::Int64)"])
        self.assertTrue(seen["zoomed"])
        self.assertTrue(len(seen["tabs"]) == 7 and all(seen["tabs"]))
        self.assertEqual(seen["injected"], 0)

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
