"""What tasks and finalizers do where Julia hangs, crashes or prints something else."""

import resource
import unittest

from command_case import CommandCase

ABANDONS_TASKS = """
for _ in 1:40_000
    first(Channel{Int}(c -> (held = fill(1, 500); foreach(i -> put!(c, i), held))))
end
print(match(r"VmHWM:\\s*(\\d+)", read("/proc/self/status", String))[1])
"""


def with_little_address_space():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


class Tasks(CommandCase):
    def failure(self, code):
        result = self.vitro(self.script(code))
        self.assertEqual(result.returncode, 1)
        return result.stderr

    def test_deadlock_names_the_line_that_waits(self):
        text = self.failure("c = Channel()\nt = @async take!(c)\nwait(t)")
        self.assertIn("deadlock: every task is waiting", text)
        self.assertIn("main.jl:3", text)

    def test_failure_has_the_traces_of_both_tasks(self):
        text = self.failure("inner() = error(\"lost\")\nt = @async inner()\nouter() = wait(t)\n"
                            "outer()")
        self.assertRegex(text, r"(?s)task error: lost.*inner at main.jl:1.*outer at main.jl:3")

    def test_unwatched_errors_are_reported(self):
        result = self.vitro("-e", """errormonitor(@async error("one")); Timer(_ -> error("two"), 0)
                                     finalizer(_ -> error("three"), [1]); sleep(0.01)""")
        for report in ("TASK ERROR: one", "Timer:\ntwo", "finalizer: three"):
            self.assertIn(report, result.stderr)
        self.assertEqual(result.returncode, 0)

    def test_stack_overflow_is_an_error_of_the_task(self):
        code = "f(n) = f(n + 1) + 1; t = @async f(0); wait(t; throw = false); print(t.exception)"
        for mode in ("min", "auto"):
            self.assertEqual(self.output(f"--compile={mode}", "-e", code), "StackOverflowError()")

    def test_finalizers_run_at_exit(self):
        self.assertEqual(self.output("-e", "kept = finalizer(print, [1]); exit()"), "[1]")

    def test_a_macro_may_sleep(self):
        code = "t = @async 1; macro m() sleep(0.001); yield(); 2 end; print(@m() + fetch(t))"
        self.assertEqual(self.output("-e", code), "3")

    def test_abandoned_tasks_are_freed(self):
        self.assertLess(int(self.output("-e", ABANDONS_TASKS)), 250_000)

    def test_a_task_with_no_room_for_a_stack_fails(self):
        code = """c = Condition(); tasks = [@async(wait(c)) for _ in 1:100]; yield(); notify(c)
                  waitall(tasks; failfast = false, throw = false)
                  print(tasks[1].state, " ", typeof(tasks[end].exception))"""
        self.assertEqual(self.output("-e", code, preexec_fn=with_little_address_space),
                         "done OutOfMemoryError")

    def test_snoop_sees_what_tasks_compile(self):
        code = """work(x) = (yield(); 2x)
                  record = @snooped fetch(@async work(21))
                  print(record.value, " ", contains(repr("text/plain", record), "work"))"""
        self.assertEqual(self.output("-e", code), "42 true")

    def test_the_prompt_gives_tasks_a_turn(self):
        self.assertEqual(self.output("-i", input="@async(print(1));\nprint(2)\n"), "12")


if __name__ == "__main__":
    unittest.main()
