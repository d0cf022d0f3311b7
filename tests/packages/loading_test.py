"""Choosing a project from the command line and the environment, and what a failure says."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

VITRO = os.environ["VITRO"]


def uuid(name):
    return f"7876af07-990d-54b4-ab0e-{sum(name.encode()):012x}"


class Loading(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name).resolve()

    def put(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(text.encode())

    def package(self, name, code="", needs=(), more=""):
        deps = "".join(f'{other} = "{uuid(other)}"\n' for other in needs)
        self.put(f"{name}/Project.toml",
                 f'name = "{name}"\nuuid = "{uuid(name)}"\n[deps]\n{deps}{more}')
        self.put(f"{name}/src/{name}.jl", f"module {name}\n{code}\nend\n")

    def vitro(self, *words, cwd=".", **variables):
        clean = {key: value for key, value in os.environ.items() if not key.startswith("JULIA_")}
        return subprocess.run([VITRO, *words], cwd=self.root / cwd, capture_output=True, text=True,
                              env={**clean, "HOME": str(self.root / "home"), **variables})

    def assert_prints(self, result, text):
        self.assertEqual((result.stdout, result.stderr), (text, ""))

    def assert_fails(self, result, *parts):
        self.assertEqual(result.returncode, 1)
        self.assertEqual(result.stderr.count("ERROR"), 1, result.stderr)
        for part in parts:
            self.assertIn(part, result.stderr)

    def use(self, name):
        self.put("main.jl", f"\nusing {name}\n")
        return self.vitro("main.jl", JULIA_LOAD_PATH=str(self.root))

    def test_each_way_to_choose_a_project(self):
        self.package("App", "x = 1")
        code = "using App; print(App.x)"
        self.put("App/bin/run.jl", code)
        for result in [self.vitro("--project=App", "-e", code),
                       self.vitro("--project=App/Project.toml", "-e", "cd(); " + code,
                                  HOME=str(self.root / "App/src")),
                       self.vitro("--project", "-e", code, cwd="App/src"),
                       self.vitro("--project=@script", "App/bin/run.jl"),
                       self.vitro("-e", code, JULIA_PROJECT="App"),
                       self.vitro("--project=App", "-e", code, JULIA_PROJECT="Other"),
                       self.vitro("-e", code, JULIA_LOAD_PATH=f":{self.root}")]:
            self.assert_prints(result, "1")

    def test_empty_entries_stand_for_the_defaults(self):
        show = "print(join(LOAD_PATH, ' '))"
        self.assert_prints(self.vitro("-e", show, JULIA_LOAD_PATH="a:"), "a @ @v#.# @stdlib")
        self.assert_prints(self.vitro("-e", show, JULIA_LOAD_PATH=""), "")

    def test_the_default_environment_is_read_and_never_written(self):
        self.package("Kit", "x = 2")
        home = "home/.julia/environments/v1.12"
        self.put(f"{home}/Project.toml", f'\ufeff[deps]\r\nKit = "{uuid("Kit")}"')
        self.put(f"{home}/Manifest.toml",
                 f'[[Kit]]\r\nuuid = "{uuid("Kit")}"\r\npath = "{self.root}/Kit"')
        before = sorted(self.root.rglob("*"))
        self.assert_prints(self.vitro("--cache=no", "-e", "using Kit; print(Kit.x)"), "2")
        self.assertEqual(sorted(self.root.rglob("*")), before)

    def test_a_workspace_shares_its_manifest(self):
        self.package("App", "x = 3", more='[workspace]\nprojects = ["test"]')
        self.put("App/Manifest.toml", f'[[App]]\nuuid = "{uuid("App")}"\npath = "."')
        self.put("App/test/Project.toml", f'[deps]\nApp = "{uuid("App")}"')
        self.assert_prints(self.vitro("--project=App/test", "-e", "using App; print(App.x)"), "3")

    def test_missing_package(self):
        self.assert_fails(self.use("Absent"), "Package Absent not found", "main.jl:2",
                          f"searched {self.root}")

    def test_missing_dot(self):
        self.assert_fails(self.vitro("-e", "module Own end; using Own"), "write `using .Own`")

    def test_dependency_that_is_not_installed(self):
        self.package("App", "using Kit", needs=["Kit"])
        self.assert_fails(self.use("App"), f"Package Kit [{uuid('Kit')}] is required", "App.jl:2")

    def test_dependency_that_is_not_declared(self):
        self.package("App", "using Kit")
        self.package("Kit")
        self.assert_fails(self.use("App"), "App does not have Kit in its dependencies", "App.jl:2")

    def test_missing_feature(self):
        self.package("App", "using Sockets", needs=["Sockets"])
        self.assert_fails(self.use("App"), "Sockets", "outside the subset", "App.jl:2")

    def test_method_of_an_absent_function_is_never_called(self):
        self.package("App", "struct Own end\nBase.absent_hook(::Own; k = 1) = 1\n"
                            "use() = Base.absent_hook(Own())")
        self.assert_prints(self.use("App"), "")
        self.assert_fails(self.vitro("--project=App", "-e", "using App; App.use()"),
                          "`absent_hook` not defined in `Base`", "App.jl:4")
        self.assert_fails(self.vitro("-e", "Base.absent_hook(x) = 1"), "`absent_hook` not defined")
        self.package("Kit", "module Inner end\nInner.absent(x) = 1")
        self.assert_fails(self.use("Kit"), "`absent` not defined", "Kit.jl:3")

    def test_the_lesson_sums_a_package_s_inference(self):
        lesson = (Path(__file__).parents[2] / "docs/lessons/2_exploding_inference.md").read_text()
        self.package("App", "inner(x) = sum(x) + 1\nouter(x) = inner(x) * inner((x..., 1.0))")
        result = self.vitro("--project=App", "-e", lesson.split("```julia\n")[1].split("```")[0],
                            "-e", "using App; record = @snooped App.outer((1, 2))",
                            "-e", "costs = inference_by_function(record, App)",
                            "-e", "print(sort(first.(costs)), all(>(0), last.(costs)))")
        self.assert_prints(result, "[:inner, :outer]true")

    def test_cycle(self):
        self.package("Hen", "using Eggs", needs=["Eggs"])
        self.package("Eggs", "using Hen", needs=["Hen"])
        self.assert_fails(self.use("Hen"), "Hen -> Eggs -> Hen", "Eggs.jl:2")

    def test_file_without_its_module(self):
        self.put("App.jl", "module Other end")
        self.assert_fails(self.use("App"), "App.jl does not define the module `App`")

    def test_malformed_project(self):
        self.package("App", more="Kit = ")
        self.assert_fails(self.use("App"), "App/Project.toml:4")
        self.package("App", more="Kit = 7")
        self.assert_fails(self.use("App"), "App/Project.toml: Kit needs a UUID, but has 7")

    def test_package_can_be_mended_and_loaded_again(self):
        self.package("App", 'include("part.jl")')
        code = ('try @eval using App catch; write("App/src/part.jl", "x = 4") end; '
                "using App; print(App.x)")
        self.assert_prints(self.vitro("--project=App", "-e", code), "4")

    def test_failing_extension_leaves_the_package_usable(self):
        self.package("App", "x = 5", more=f'[weakdeps]\nDates = "{uuid("Dates")}"\n'
                                          '[extensions]\nAppDates = "Dates"')
        self.put("App/ext/AppDates.jl", 'module AppDates\nerror("faulty")\nend')
        result = self.vitro("--project=App", "-e", "using App, Dates; print(App.x)")
        self.assertEqual((result.returncode, result.stdout), (0, "5"))
        self.assertRegex(result.stderr, "extension AppDates of App.*faulty")


if __name__ == "__main__":
    unittest.main()
