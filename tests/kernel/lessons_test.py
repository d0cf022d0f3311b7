"""Every lesson's notebook runs, at the size that the lesson's own test gives it."""
import re
import unittest
from pathlib import Path

import nbformat
from kernel_case import VITRO
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parents[2]
NOTEBOOKS = Path(VITRO).with_name("notebooks")
SCRIPTS = sorted(ROOT.glob("examples/lessons/[0-9]*.jl"))
SIZES = {name: size for test in ROOT.glob("tests/tools/lesson*.jl")
         for name, size in re.findall(r'run_lesson\("(.*)", (\d+)\)', test.read_text("utf-8"))}


def notebook_of(script):
    return nbformat.read(NOTEBOOKS / f"{script.stem}.ipynb", as_version=4)


class Lessons(unittest.TestCase):
    def test_they_have_all_of_script_and_page(self):
        self.assertTrue(SCRIPTS)
        for script in SCRIPTS:
            with self.subTest(script.stem):
                notebook = notebook_of(script)
                nbformat.validate(notebook)
                text = "\n".join(cell.source for cell in notebook.cells)
                page = (ROOT / "docs/lessons" / f"{script.stem}.md").read_text("utf-8")
                wanted = re.findall(r'^heading\("(.*)"\)', script.read_text("utf-8"), re.M)
                wanted += re.findall(r"^function .*", script.read_text("utf-8"), re.M)
                wanted += re.findall(r"^#+ (.*)", page, re.M)
                self.assertEqual([each for each in wanted if each not in text], [])
                self.assertNotRegex(text, r"(?m)^prompt\(")
                for link in re.findall(r"\]\(([\w./-]+\.\w+)[#)]", text):
                    self.assertTrue((NOTEBOOKS / link).exists(), link)

    def test_they_run(self):
        pages = set()
        for script in SCRIPTS:
            with self.subTest(script.stem):
                notebook = notebook_of(script)
                sizing = nbformat.v4.new_code_cell(f'push!(ARGS, "{SIZES[script.name]}");')
                notebook.cells.insert(0, sizing)
                NotebookClient(notebook, timeout=120).execute(cwd=str(NOTEBOOKS))
                for cell in notebook.cells:
                    if cell.source.startswith("include("):
                        self.assertEqual(cell.outputs, [])
                    for output in cell.get("outputs", []):
                        markup = output.get("data", {}).get("text/html", "")
                        self.assertLess(len(markup), 10_000_000)
                        pages.update(re.findall(r'<iframe title="(.*?)"', markup))
        self.assertEqual(pages, {"@snoop", "@explore"})


if __name__ == "__main__":
    unittest.main()
