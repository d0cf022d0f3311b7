"""Checks when the libraries for numbers are opened, and what happens if one cannot be."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

IS_OPEN = 'print(occursin("{}", read("/proc/self/maps", String)))'


def run(code, **variables):
    return subprocess.run([os.environ["VITRO"], "-e", code], env={**os.environ, **variables},
                          capture_output=True, text=True, timeout=60, check=False)


class SharedLibraries(unittest.TestCase):
    def test_only_large_products_open_openblas(self):
        report = IS_OPEN.format("openblas")
        result = run(f"for _ in 1:10^5; ones(4, 4) * ones(4, 4); end; {report};"
                     f"ones(50, 50) * ones(50, 50); {report}")
        self.assertEqual(result.stdout, "falsetrue")

    def test_only_a_big_float_opens_mpfr(self):
        report = IS_OPEN.format("libmpfr")
        self.assertEqual(run(f"big(2)^100 < pi; {report}; big(1) / 3; {report}").stdout,
                         "falsetrue")

    def test_choosing_kernels_leaves_the_environment_alone(self):
        code = 'inv([1 2; 3 4]); print(get(ENV, "OPENBLAS_CORETYPE", "unset"))'
        self.assertEqual(run(code).stdout, os.environ.get("OPENBLAS_CORETYPE", "unset"))
        self.assertEqual(run(code, OPENBLAS_CORETYPE="Prescott").stdout, "Prescott")

    def test_a_broken_library_is_an_error_that_names_it(self):
        for library, use in [("libopenblas.so.0", "inv([1 2; 3 4])"), ("libmpfr.so.6", "big(pi)")]:
            with self.subTest(library), tempfile.TemporaryDirectory() as folder:
                Path(folder, library).touch()
                result = run(f"try {use} catch e; print(e.msg) end", LD_LIBRARY_PATH=folder)
                self.assertIn(library, result.stdout)


if __name__ == "__main__":
    unittest.main()
