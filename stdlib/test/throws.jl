# `@test_throws`: whether an expression throws what was expected.

export @test_throws

is_message_pattern(@nospecialize(expected)) =
    expected isa Union{AbstractString,Regex,AbstractVector,Tuple,Function}

mentions(message::String, pattern::Union{AbstractString,Regex}) = occursin(pattern, message)
mentions(message::String, patterns::Union{AbstractVector,Tuple}) =
    all(pattern -> mentions(message, pattern), patterns)
mentions(message::String, predicate::Function) = predicate(message)

function is_expected(@nospecialize(problem), @nospecialize(expected))
    # A missing field was once reported as an ErrorException, and tests may still expect that.
    expected === ErrorException && problem isa FieldError && return true
    expected isa Type && return problem isa expected
    is_message_pattern(expected) && return mentions(describe(problem), expected)
    typeof(problem) === typeof(expected) || return false
    # A test cannot easily name the scope of an UndefVarError.
    expected isa UndefVarError && return problem.var === expected.var
    nfields(expected) == 0 && return isequal(problem, expected)
    for i in 1:nfields(expected)
        isdefined(expected, i) || continue
        isdefined(problem, i) || return false
        isequal(getfield(problem, i), getfield(expected, i)) || return false
    end
    return true
end

is_expansion(@nospecialize(ex)) =
    isexpr(ex, (:call, :macrocall)) &&
    ex.args[1] in (:macroexpand, Symbol("@macroexpand"), Symbol("@macroexpand1"))

function judge_thrown(@nospecialize(outcome), @nospecialize(expected), @nospecialize(ex),
                      source::LineNumberNode)
    heading() = "  Expression: $ex\n    Expected: $(repr(expected))\n"
    outcome isa Threw ||
        return Fail(:test_throws_nothing, ex, source, heading() * "  No exception thrown")
    problem = outcome.problem
    # Errors in expanding a macro were once wrapped, and tests may still expect that.
    is_passed = is_expected(problem, expected) || (expected === LoadError && is_expansion(ex))
    found = is_message_pattern(expected) ? "     Message: $(repr(describe(problem)))" :
            expected isa Type || is_passed ? "      Thrown: $(typeof(problem))" :
                                             "      Thrown: $(repr(problem))"
    is_passed && return Pass(:test_throws, ex, problem, source, "\n" * found)
    cause = is_message_pattern(expected) ? "" : "\n      " * describe(problem)
    return Fail(:test_throws_wrong, ex, source, heading() * found * cause)
end

"""
    @test_throws expected ex

Tests that `ex` throws. `expected` is the exception's type, a value with equal fields, or something
about its message: a string or regex that occurs in it, a list of those, or a predicate.
"""
macro test_throws(expected, ex)
    outcome = guarded(:(Returned($(esc(ex)), nothing)))
    source = QuoteNode(__source__)
    return :(report(judge_thrown($outcome, $(esc(expected)), $(QuoteNode(ex)), $source)))
end
