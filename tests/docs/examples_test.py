"""The manual's links lead somewhere, and its examples run. Each page gets a temporary folder.

- A page's `julia` blocks run in order, as one script.
- The entries of its `vitro>` transcripts run in order, at one prompt.
- Each line of an `sh` block that starts with `vitro` or `./dev run` runs, and must succeed. A
  script that it names without a folder stands for the reader's own, so a small one is supplied.
- A block that starts with `$ vitro` must print the lines that follow.

A word after the language, as in ```julia fragment, keeps a block from running: `fragment` if it
is not a whole program, or `slow` if another test runs it at a smaller size.
"""
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VITRO = os.path.abspath(os.environ["VITRO"])
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
FENCE = re.compile(r"^```(.*)\n((?s:.*?))^```$", re.MULTILINE)
COMMAND = re.compile(r"^(?:vitro|\./dev run)(?= |$)(.*)", re.MULTILINE)
ENTRY = re.compile(r"^vitro> (.*\n(?: {7}.*\n)*)", re.MULTILINE)


def text_of(page):
    return page.read_text(encoding="utf-8")


def prose_of(page):
    return FENCE.sub("", text_of(page))


def blocks_of(page, label):
    return [body for found, body in FENCE.findall(text_of(page)) if found == label]


def links_of(page):
    return re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose_of(page)))


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def vitro(words, typed=""):
    with tempfile.TemporaryDirectory() as folder:
        for name in "examples", "tests":
            Path(folder, name).symlink_to(ROOT / name)
        for word in words:
            if re.fullmatch(r"\w+\.jl", word):
                Path(folder, word).write_text("println(sum(1:10))\n")
        return subprocess.run([VITRO, *words], input=typed, cwd=folder, capture_output=True,
                              encoding="utf-8", timeout=200)


class Manual(unittest.TestCase):
    def check_all(self, find, check):
        """Calls check(page, item) on each item of find(page). Some page must have one."""
        found = [(page, item) for page in PAGES for item in find(page) if item]
        self.assertTrue(found)
        for page, item in found:
            with self.subTest(page=str(page.relative_to(ROOT)), item=item[:70]):
                check(page, item)

    def check_runs(self, words, typed=""):
        result = vitro(words, typed)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertNotIn("ERROR", result.stderr)

    def test_links(self):
        def check(page, link):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            self.assertTrue(target.exists())
            if anchor:
                self.assertIn(anchor, anchors_of(target))

        self.check_all(lambda page: [link for link in links_of(page) if "://" not in link], check)

    def test_named_examples_exist(self):
        self.check_all(lambda page: re.findall(r"\bexamples/[\w/]+\.\w+", text_of(page)),
                       lambda page, path: self.assertTrue((ROOT / path).exists()))

    def test_labels_are_known(self):
        self.check_all(lambda page: [label for label, _ in FENCE.findall(text_of(page))],
                       lambda page, label: self.assertRegex(label, r"^\w+( fragment| slow)?$"))

    def test_code(self):
        self.check_all(lambda page: ["".join(blocks_of(page, "julia"))],
                       lambda page, code: self.check_runs(["-"], code))

    def test_transcripts(self):
        self.check_all(lambda page: ["".join(ENTRY.findall("".join(blocks_of(page, ""))))],
                       lambda page, entries: self.check_runs(["-i"], entries))

    def test_commands(self):
        self.check_all(lambda page: COMMAND.findall("".join(blocks_of(page, "sh"))),
                       lambda page, line: self.check_runs(shlex.split(line, comments=True)))

    def test_shown_output(self):
        def check(page, block):
            line, shown = block.split("\n", 1)
            result = vitro(shlex.split(line)[2:])
            self.assertIn(shown, result.stdout + result.stderr)

        self.check_all(lambda page: [b for b in blocks_of(page, "") if b.startswith("$ vitro ")],
                       check)


if __name__ == "__main__":
    unittest.main()
