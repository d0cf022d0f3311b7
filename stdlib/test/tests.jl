# The macros that make one test. Each evaluates its expression in place, inside a `try`, and hands
# the outcome to a function that judges it. Text is built only for a test that did not pass.

export @test, @test_broken, @test_skip

struct Returned
    value::Any
    evaluated::Any # the expression with values for its operands, or nothing

    Returned(@nospecialize(value), @nospecialize(evaluated)) = new(value, evaluated)
end

struct Threw
    problem::Any

    Threw(@nospecialize(problem)) = problem isa InterruptException ? throw(problem) : new(problem)
end

guarded(@nospecialize(code)) = :(try $code catch problem; Threw(problem) end)

# `a ≈ b atol = 0.1` means `≈(a, b, atol = 0.1)`.
function with_keywords(@nospecialize(ex), @nospecialize(options))
    isempty(options) && return ex
    isexpr(ex, :call) || error("invalid test macro call: only a call takes keywords, not $ex")
    keywords = Any[Expr(:kw, option_name(option), option_value(option)) for option in options]
    ex.args[1] === :! && return Expr(:call, :!, with_keywords(ex.args[2], options))
    return Expr(:call, ex.args..., keywords...)
end

function option_name(@nospecialize(option))
    option isa Symbol && return option
    isexpr(option, :(=), 2) || error("invalid test macro call: $option is no `name = value`")
    return option.args[1]
end
option_value(@nospecialize(option)) = option isa Symbol ? option : option.args[2]

# Code that evaluates `ex` to a `Returned`, which keeps the operands of a comparison.
function observed(@nospecialize(ex))
    is_negated = isexpr(ex, :call, 2) && ex.args[1] === :!
    test = is_negated ? ex.args[2] : ex
    is_comparison(test) || return :(Returned($(esc(ex)), nothing))
    setup, value, shown = Expr(:block), Expr(test.head), :(Expr($(QuoteNode(test.head))))
    for (i, part) in enumerate(test.args)
        is_operator = test.head === :comparison ? iseven(i) : test.head === :call && i == 1
        code, text = is_operator ? (esc(part), QuoteNode(part)) : name_operand!(setup.args, part)
        push!(value.args, code)
        push!(shown.args, text)
    end
    is_negated && return :($setup; Returned(!$value, Expr(:call, :!, $shown)))
    return :($setup; Returned($value, $shown))
end

function is_comparison(@nospecialize(ex))
    isexpr(ex, :comparison) && return all(is_comparator, ex.args[2:2:end])
    isexpr(ex, :call) || return isexpr(ex, (:<:, :>:), 2)
    return is_comparator(ex.args[1]) && all(is_plain_operand, ex.args)
end

is_plain_operand(@nospecialize(arg)) =
    isexpr(arg, :parameters) ? all(keyword -> isexpr(keyword, :kw), arg.args) : !isexpr(arg, :...)

function is_comparator(@nospecialize(name))
    name isa Symbol && !startswith(String(name), ".") || return false
    return operator_precedence(name) == operator_precedence(:(==)) ||
           name in (:isequal, :isapprox, :occursin, :startswith, :endswith, :isempty, :contains)
end

# Evaluates an operand in `setup`. Returns code that passes it on, and code that gives its Expr.
function name_operand!(setup::Vector{Any}, @nospecialize(operand))
    if isexpr(operand, :parameters)
        named = [name_operand!(setup, keyword) for keyword in operand.args]
        return Expr(:parameters, first.(named)...), :(Expr(:parameters, $(last.(named)...)))
    elseif isexpr(operand, :kw, 2)
        keyword = operand.args[1]
        name, _ = name_operand!(setup, operand.args[2])
        return Expr(:kw, keyword, name), :(Expr(:kw, $(QuoteNode(keyword)), $name))
    end
    name = gensym("operand")
    push!(setup, :(local $name = $(esc(operand))))
    return name, name
end

# An operator's keywords come after it: `1.0 ≈ 2.0 (atol=0.1)`.
function print_evaluated(io::IO, ex::Expr)
    is_keyword(arg) = isexpr(arg, :kw)
    ex.head === :call && isoperator(ex.args[1]) && any(is_keyword, ex.args) || return print(io, ex)
    keywords = ("$(kw.args[1])=$(kw.args[2])" for kw in filter(is_keyword, ex.args))
    print(io, Expr(:call, filter(!is_keyword, ex.args)...), " (", join(keywords, ", "), ")")
end

function judge(@nospecialize(outcome), @nospecialize(ex), source::LineNumberNode)
    if outcome isa Threw
        cause = indent_lines(describe(outcome.problem))
        return Error(:test_error, ex, source, "  Test threw exception\n  Expression: $ex\n$cause")
    end
    value = (outcome::Returned).value
    value === true && return Pass(:test, ex, true, source, "")
    value === false ||
        return Error(:test_nonbool, ex, source, "  Expression evaluated to non-Boolean\n" *
                                                "  Expression: $ex\n       Value: $(repr(value))")
    outcome.evaluated === nothing && return Fail(:test, ex, source, "  Expression: $ex")
    evaluated = sprint(print_evaluated, outcome.evaluated; context = :limit => true)
    return Fail(:test, ex, source, "  Expression: $ex\n   Evaluated: $evaluated")
end

function judge_broken(@nospecialize(outcome), @nospecialize(ex), source::LineNumberNode)
    (outcome isa Threw || outcome.value === false) && return Broken(:test, ex)
    outcome.value === true || return judge(outcome, ex, source)
    return Error(:test_unbroken, ex, source, " Unexpected Pass\n Expression: $ex\n" *
                 " Got correct result, please change to @test if no longer broken.")
end

skipped(@nospecialize(ex)) = :(report(Broken(:skipped, $(QuoteNode(ex)))))

judged(@nospecialize(judge), @nospecialize(ex), source::LineNumberNode) =
    :(report($judge($(guarded(observed(ex))), $(QuoteNode(ex)), $(QuoteNode(source)))))

"""
    @test ex [name = value...]

Tests that `ex` is `true`. `broken = true` expects it to fail, and `skip = true` does not run it.
Other keywords go to its call: `@test a ≈ b atol = 0.01`.
"""
macro test(ex, options...)
    condition(name) = Any[esc(option_value(o)) for o in options if option_name(o) === name]
    broken, skip = condition(:broken), condition(:skip)
    length(broken) + length(skip) > 1 &&
        error("invalid test macro call: give one `broken` or one `skip` at most")
    ex = with_keywords(ex, filter(o -> !(option_name(o) in (:broken, :skip)), options))
    test = judged(isempty(broken) ? :judge : :($(broken[1]) ? judge_broken : judge), ex, __source__)
    return isempty(skip) ? test : :($(skip[1]) ? $(skipped(ex)) : $test)
end

"Marks a test that should pass but is known not to. It is an error if it does pass."
macro test_broken(ex, options...)
    return judged(:judge_broken, with_keywords(ex, options), __source__)
end

"Counts a test as broken without running it."
macro test_skip(ex, options...)
    return skipped(with_keywords(ex, options))
end
