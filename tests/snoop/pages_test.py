"""The saved pages, used in a browser as a reader would."""
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote

from odd_names import FILE, NAME, ODD_PROGRAM, QUOTED

VITRO = os.path.abspath(os.environ["VITRO"])
BROWSER = shutil.which("chromium")
FAN = Path(__file__).resolve().parents[1] / "bench" / "cliffs" / "inference_fan.jl"

# The steps fill `seen`, which is left in the title.
DRIVER = """<script>
const seen = {}, all = selector => [...document.querySelectorAll(selector)];
const texts = selector => all(selector).map(node => node.textContent);
const having = (selector, text) => all(selector).find(node => node.textContent.includes(text));
const press = key => document.activeElement.dispatchEvent(
  new KeyboardEvent('keydown', {key, bubbles: true, cancelable: true}));
const cells = n => texts(`.body [role=row] > :nth-child(${n})`);
const lit = () =>
  all('.rows').map(box => [...box.querySelectorAll('.lit')].map(r => r.textContent));
const tab = title => having('#tabs button', title).click();
const type = text => { byId('search').value = text; byId('search').oninput(); };
const timed = action => {
  const start = performance.now();
  action();
  document.body.getBoundingClientRect();
  return performance.now() - start;
};
try { STEPS } catch (error) { seen.error = error.stack; }
seen.injected = all('img').length + all('b b').length;
seen.overflow = document.documentElement.scrollWidth - innerWidth;
document.title = 'seen:' + encodeURIComponent(JSON.stringify(seen));
</script>"""

TOTAL = """square(x) = x * x
function total(v)
    s = 0
    for x in v
        s += square(x)
    end
    return s
end
"""


@unittest.skipUnless(BROWSER, "chromium is not on PATH")
class PagesTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def vitro(self, *args, program=None, file="program.jl", status=0):
        if program is not None:
            (self.folder / file).write_text(program, encoding="utf-8")
        done = subprocess.run([VITRO, *args, *([file] if program else [])], cwd=self.folder,
                              capture_output=True, text=True, timeout=200)
        self.assertEqual(done.returncode, status, done.stderr)

    def snoop(self, program, **options):
        self.vitro("--compile=yes", "--snoop=page.html", program=program, **options)

    def browse(self, steps, width=1280):
        page = (self.folder / "page.html").read_text(encoding="utf-8")
        self.assertNotRegex(page, r"https?://|<img|<!--")
        # A window cannot be made as narrow as a phone, so the page is given that width itself.
        narrowing = f"<script>document.documentElement.style.width = '{width}px'</script>"
        page = page.replace("<body>", "<body>" + narrowing, 1) + DRIVER.replace("STEPS", steps)
        (self.folder / "driven.html").write_text(page, encoding="utf-8")
        dom = subprocess.run(
            [BROWSER, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
             "--disable-background-networking", "--disable-component-update", "--disable-sync",
             *(["--no-sandbox"] if os.geteuid() == 0 else []), f"--window-size={width + 20},1000",
             f"--user-data-dir={self.folder / 'profile'}", "--dump-dom",
             (self.folder / "driven.html").as_uri()],
            capture_output=True, text=True, timeout=200, check=True).stdout
        seen = json.loads(unquote(re.search(r"<title>seen:(.*?)</title>", dom).group(1)))
        self.assertIsNone(seen.get("error"))
        self.assertEqual(seen["injected"], 0)
        self.assertLessEqual(seen["overflow"], 0)
        return seen

    def test_linked_lines_and_stepping(self):
        self.vitro(program=TOTAL + 'Vitro.save("page.html", @explore total([1.5]))')
        seen = self.browse("""
            having('.source .row', 's += square').click();
            seen.lit = lit();
            having('.row', 'vmulsd')?.click() ?? having('.row', 'mulsd').click();
            seen.back = lit()[0];
            const type_of_s = () => having('#story tr', 'Int64').children[1].textContent;
            while (!byId('story').textContent.includes('widened')) having('button', 'Next').click();
            seen.widened = type_of_s();
            having('button', 'Back').click();
            seen.before = byId('story').textContent;
            for (let i = 0; i < 50; i++) having('button', 'Next').click();
            seen.last = byId('story').textContent;
            const menu = all('select')[0];
            menu.selectedIndex = [...menu.options].findIndex(o => o.text.startsWith('inlining'));
            menu.onchange();
            seen.changes = [texts('.removed').join(), texts('.added').join()];
            all('.rows')[0].focus();
            ['Home', 'ArrowDown', 'ArrowDown'].forEach(press);
            seen.keyed = lit()[2];""")
        for rows, text in zip(seen["lit"], ["s += square", "square(x)", "mul_float", "fmul", "mul"],
                              strict=True):
            self.assertIn(text, "\n".join(rows))
            self.assertNotIn("return", "\n".join(rows))
        self.assertEqual(seen["back"], ["square(x) = x * x"])
        self.assertEqual(seen["widened"], "Union{Float64, Int64}")
        self.assertNotIn("widened", seen["before"])
        self.assertIn("fixed point", seen["last"])
        self.assertRegex(seen["changes"][0], "call square")
        self.assertRegex(seen["changes"][1], "mul_float")
        self.assertRegex(seen["keyed"][0], r"s@\d+ = 0")

    def test_names_stay_text_in_the_explorer(self):
        self.vitro(program=ODD_PROGRAM + f'Vitro.save("page.html", @explore {QUOTED}(1))',
                   file=FILE)
        seen = self.browse("seen.source = texts('.source .row'); seen.call = texts('#call')[0];"
                           "seen.width = document.body.scrollWidth;", width=390)
        self.assertEqual(seen["source"][::2], [f"{FILE}:2", "    x + 1 # </pre><!-- <script>"])
        self.assertIn("onerror", seen["call"])
        self.assertLessEqual(seen["width"], 390)

    def test_choosing_by_mouse_and_keyboard_in_a_narrow_window(self):
        self.snoop(ODD_PROGRAM, file=FILE)
        seen = self.browse("""
            seen.panes = texts('#code .rows');
            all('[role=columnheader]')[0].focus();
            press('Enter');
            seen.ascending = cells(1);
            press('Enter');
            seen.descending = cells(1);
            seen.keepsFocus = document.activeElement.role;
            having('.body [role=row]', 'onerror').click();
            seen.chosen = [byId('chosen').textContent];
            seen.graph = texts('#backedges title');
            having('#backedges .node', 'caller(').focus();
            press('Enter');
            seen.chosen.push(byId('chosen').textContent);
            tab('Compilations');
            zoom(0, whole);
            all('.body')[0].focus();
            press('ArrowDown');
            seen.zoomed = [focused.cat, view.span === focused.dur];
            canvas.focus();
            press('ArrowDown');
            seen.below = byId('pointed').textContent;
            seen.tabs = all('#tabs button').map(one => (one.click(), cells(1).length));
            seen.width = document.body.scrollWidth;""", width=390)
        for pane, text in zip(seen["panes"], ["caller(x) = 2 *", "return", "define ", "ret"],
                              strict=True):
            self.assertIn(text, pane)
        self.assertEqual(seen["ascending"], sorted(seen["ascending"]))
        self.assertEqual(seen["descending"], seen["ascending"][::-1])
        self.assertEqual(seen["keepsFocus"], "columnheader")
        self.assertEqual(seen["chosen"],
                         [f"{NAME}(::Int64) {FILE}:2", f"caller(::Int64) {FILE}:5"])
        self.assertEqual(seen["graph"][:2], ["caller(::Int64)", NAME + "(::Int64)"])
        self.assertEqual(seen["zoomed"], ["compile", True])
        self.assertIn("infer: caller", seen["below"])
        self.assertTrue(len(seen["tabs"]) >= 5 and all(seen["tabs"]))
        self.assertLessEqual(seen["width"], 390)

    def test_search_among_12000_instances(self):
        self.vitro("--naive", "--compile=all", "--snoop=page.html", str(FAN), "10")
        seen = self.browse("""
            seen.count = data.instances.length;
            const actions = [() => type('m'), () => type(''), () => tab('Inference'),
              () => type('MOD('), () => tab('Instances'),
              () => all('[role=columnheader]')[0].click(),
              () => all('.body [role=row]')[0].click()];
            // The best of a few rounds, in case the machine is busy.
            const rounds = [0, 1, 2].map(() => actions.map(timed));
            seen.pause = Math.max(...actions.map((_, i) => Math.min(...rounds.map(r => r[i]))));
            seen.found = cells(1);
            seen.rows = all('[role=row]').length;
            seen.source = texts('.source .row');""")
        self.assertGreater(seen["count"], 12000)
        self.assertLess(seen["pause"], 200)
        self.assertTrue(seen["found"] and all("mod(" in name for name in seen["found"]))
        self.assertLess(seen["rows"], 30)
        self.assertGreater(len(seen["source"]), 1)

    def test_a_failed_script_with_much_to_say(self):
        for folder in "ab":
            (self.folder / folder).mkdir()
            (self.folder / folder / "utils.jl").write_text(f"in_{folder}(x) = x\nin_{folder}(1)\n")
        self.snoop('include("a/utils.jl"); include("b/utils.jl")\nshared(x) = x + 1\n' + "".join(
            f"f{i}(v) = (s = shared(0); for x in v; s += x; end; s); "
            f"f{i}(collect(Any, 1:200_000))\n"
            for i in range(10)) + "g() = 100\nh(x) = g() + x\nh(1)\ng() = 200\n"
            'each(v) = map(v) do x\n    2x\nend\neach([1])\nerror("it <broke>")\n', status=1)
        seen = self.browse("""
            seen.top = byId('summary').textContent + byId('ending').textContent;
            seen.diagnoses = texts('.diagnosis summary');
            const pick = name => { type(name); all('.body [role=row]')[0].click(); };
            pick('shared(');
            seen.callers = texts('#backedges title').filter(name => /^f\\d/.test(name)).length;
            pick('h(::Int');
            seen.invalidated = [texts('mark'), texts('#code .rows')[1]];
            pick('#1(');
            seen.block = texts('.source .row');
            type('utils');
            seen.places = cells(9).sort();
            type('program');
            all('[role=columnheader]').at(-1).click();
            seen.order = cells(9).filter(text => text.startsWith('program'))
              .map(text => Number(text.split(':')[1]));""")
        self.assertRegex(seen["top"], r"^program.jl: .*The run failed: .*it <broke>")
        self.assertEqual(seen["diagnoses"], ["9 more of this kind"])
        self.assertEqual(seen["callers"], 10)
        self.assertEqual(seen["invalidated"][0], ["invalidated"])
        self.assertIn("100", seen["invalidated"][1])
        self.assertEqual(seen["block"][1:], ["each(v) = map(v) do x", "    2x", "end"])
        self.assertEqual(seen["places"], ["a/utils.jl:1", "b/utils.jl:1"])
        self.assertEqual(seen["order"], sorted(seen["order"]))

    def test_nothing_compiled_and_code_from_the_command_line(self):
        self.vitro("--snoop=page.html", "-e", "1 + 1")
        self.assertIn("--compile=yes", self.browse("seen.why = texts('#headline')[0]")["why"])
        self.vitro("--compile=yes", "--snoop=page.html", "-e", "f(x) = x + 123; f(1)")
        self.assertEqual(self.browse("seen.source = texts('.source .row')")["source"][1],
                         "f(x) = x + 123; f(1)")


if __name__ == "__main__":
    unittest.main()
