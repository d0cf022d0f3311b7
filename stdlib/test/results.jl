# The outcome of one test, and how it prints.

export TestSetException

"What a test returns: a `Pass`, a `Fail`, an `Error` or a `Broken`."
abstract type Result end

"A test that passed. After `@test_throws`, `value` is the exception."
struct Pass <: Result
    test_type::Symbol
    orig_expr::Any
    value::Any
    source::LineNumberNode
    detail::String
end

"A test that ran and gave the wrong answer."
struct Fail <: Result
    test_type::Symbol
    orig_expr::Any
    source::LineNumberNode
    detail::String
end

"A test that could not give an answer, or a broken one that passed."
struct Error <: Result
    test_type::Symbol
    orig_expr::Any
    source::LineNumberNode
    detail::String
end

"A test that is known to fail, or was skipped."
struct Broken <: Result
    test_type::Symbol
    orig_expr::Any
end

is_failure(@nospecialize(result)) = result isa Fail || result isa Error

place_of(source::LineNumberNode) = "$(file_path(source)):$(source.line)"
describe(@nospecialize(problem)) = invokelatest(sprint, showerror, problem)::String
indent_lines(text::String) = "  " * replace(text, "\n" => "\n  ")

Base.show(io::IO, result::Pass) = print(io, "Test Passed", result.detail)
Base.show(io::IO, result::Broken) =
    print(io, "Test Broken\n", result.test_type === :skipped ? "  Skipped: " : "  Expression: ",
          result.orig_expr)
Base.show(io::IO, result::Fail) =
    print(io, result.test_type === :test_logs ? "Log " : "", "Test Failed at ",
          place_of(result.source), "\n", result.detail)
Base.show(io::IO, result::Error) =
    print(io, "Error During Test at ", place_of(result.source), "\n", result.detail)

"Thrown by a test that does not pass outside any test set."
struct FallbackTestSetException <: Exception
    msg::String
end

"Thrown at the end of an outermost test set in which some test did not pass."
struct TestSetException <: Exception
    pass::Int
    fail::Int
    error::Int
    broken::Int
    errors_and_fails::Vector{Union{Fail,Error}}
end

function Base.show(io::IO, counts::TestSetException)
    print(io, "Some tests did not pass: ", counts.pass, " passed, ", counts.fail, " failed, ",
          counts.error, " errored, ", counts.broken, " broken.")
end

Base.showerror(io::IO, counts::TestSetException) = show(io, counts)
