"""A few hundred generated programs agree with the interpreter; `./dev soak` runs many more."""

import os
import unittest

from agree import REFERENCE, SETTINGS, disagreements

VITRO = os.environ["VITRO"]


class Agreement(unittest.TestCase):
    def test_each_setting_agrees_with_the_interpreter(self):
        for number, setting in enumerate(sum(SETTINGS.values(), [])):
            count = 25 if "--compile=yes" in setting else 15
            seeds = list(range(100 * number, 100 * number + count))
            with self.subTest(setting):
                found = disagreements([VITRO, REFERENCE], [[VITRO, *setting.split()]], seeds)
                self.assertEqual("\n".join(map(str, found)), "")


if __name__ == "__main__":
    unittest.main()
