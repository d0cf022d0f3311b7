"""A few hundred generated programs agree with the interpreter; `./dev soak` runs many more."""

import os
import unittest

from agree import BATCH, REFERENCE, SETTINGS, collecting, disagreements
from generate import grammar_of
from memory import MEMORY
from values import VALUES

VITRO = os.environ["VITRO"]
CHECKED = os.environ["VITRO_CHECKED"]


def seeds_of(grammar, first, count):
    return [seed for seed in range(first, first + count) if grammar_of(seed) is grammar]


class Agreement(unittest.TestCase):
    def assert_agree(self, command, seeds):
        if found := list(disagreements([VITRO, REFERENCE], command, seeds)):
            self.fail("\n".join(map(str, found)))

    def test_optimized_code_keeps_its_objects_and_stores(self):
        for first in range(0, 200, BATCH):
            with self.subTest(first):
                self.assert_agree(collecting([CHECKED, "--compile=yes"], 2000),
                                  seeds_of(MEMORY, first, BATCH))

    def test_each_setting_infers_rightly(self):
        # -O0 tests the same inference and codegen in a third of the time.
        for number, setting in enumerate(SETTINGS):
            with self.subTest(setting):
                self.assert_agree([VITRO, *setting.split(), "-O0"],
                                  seeds_of(VALUES, number * BATCH, BATCH))


if __name__ == "__main__":
    unittest.main()
