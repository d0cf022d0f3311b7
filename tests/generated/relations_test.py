"""What relations.py can check without Julia."""

import os
import unittest

from cases import method_case, pair_case
from relations import TOO_SMALL, answers
from signatures import package_case

VITRO = os.environ["VITRO"]


class Relations(unittest.TestCase):
    def test_no_intersection_is_too_small(self):
        cases = [*map(pair_case, range(1500)), *map(method_case, range(200)),
                 *map(package_case, range(300))]
        lines = answers([VITRO, "--compile=min"], cases)
        lost = [case for case, line in zip(cases, lines, strict=True) if TOO_SMALL in line]
        self.assertEqual(lost, [])


if __name__ == "__main__":
    unittest.main()
