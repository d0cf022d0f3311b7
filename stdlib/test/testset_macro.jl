# `@testset`: opens a set, runs its body, and ends the set however the body ends.

export @testset

# An open set, and the state of the default random generator, which its end restores.
struct Running
    set::AbstractTestSet
    rng::Random.Xoshiro
end

# Without a type, a set is of the same type as the one around it.
function inherited_type()
    position = findlast(set -> !(set isa Union{ContextTestSet,FallbackTestSet}), OPEN_SETS)
    return position === nothing ? DefaultTestSet : typeof(OPEN_SETS[position])
end

@noinline function open_set(@nospecialize(T), @nospecialize(description); options...)
    T isa Type && T <: AbstractTestSet ||
        error("expected `$T` to be a subtype of AbstractTestSet, in @testset")
    set = T(description; options...)
    running = Running(set, copy(Random.default_rng()))
    if set isa DefaultTestSet
        parent = get_testset()
        set.rng = something(set.rng, parent isa DefaultTestSet ? parent.rng : nothing, running.rng)
        copy!(Random.default_rng(), set.rng)
    end
    push_testset(set)
    return running
end

@noinline function close_set(running::Running)
    copy!(Random.default_rng(), running.rng)
    pop_testset()
    return finish(running.set)
end

@noinline function record_escaped(source::LineNumberNode, @nospecialize(problem))
    problem isa InterruptException && rethrow()
    if !is_failing_fast(problem)
        detail = "  Got exception outside of a @test\n" * indent_lines(describe(problem))
        try
            return report(Error(:nontest_error, Expr(:tuple), source, detail))
        catch second
            second isa FailFastError || rethrow()
        end
    end
    get_testset_depth() > 1 && throw(FailFastError())
    println("\nFail-fast enabled: Fail or Error occurred\n")
end

is_failing_fast(@nospecialize(problem)) =
    problem isa LoadError ? is_failing_fast(problem.error) : problem isa FailFastError

"""
    @testset [SetType] [description] [options...] begin ... end
    @testset [SetType] [description] [options...] for x in xs ... end
    @testset [SetType] [description] [options...] f()
    @testset let name = value ... end

Runs tests in a scope of their own, and carries on after one fails. The loop form makes a set for
each iteration, and the `let` form only adds its values to each failure. The outermost set prints a
summary, and throws if anything in it did not pass. The options are `verbose`, `showtiming`,
`failfast` and `rng`. A set leaves the default random generator as it found it.
"""
macro testset(arguments...)
    isempty(arguments) && error("@testset needs a `begin` block, a `for` loop or a call")
    body = arguments[end]
    isexpr(body, :let) && length(arguments) == 1 && return run_in_context(body)
    opening = opening_call(arguments[1:end-1], default_description(body))
    sets = isexpr(body, :for) ?
           Expr(:for, escape_loops(body.args[1]), run_set(opening, body.args[2], __source__)) :
           run_set(opening, body, __source__)
    return :(let finished = Any[]; $sets; $(isexpr(body, :for) ? :finished : :(finished[1])) end)
end

function opening_call(@nospecialize(arguments::Tuple), @nospecialize(description))
    type, options = :(inherited_type()), Expr(:parameters)
    for argument in arguments
        if isexpr(argument, :(=), 2)
            push!(options.args, Expr(:kw, argument.args[1], esc(argument.args[2])))
        elseif argument isa AbstractString || isexpr(argument, :string)
            description = argument
        elseif argument isa Symbol || isexpr(argument, :.)
            type = esc(argument)
        else
            error("unexpected argument $argument to @testset")
        end
    end
    return Expr(:call, :open_set, options, type, esc(description))
end

bindings_of(@nospecialize(header)) = isexpr(header, :block) ? header.args : Any[header]
escape_loops(header::Expr) = Expr(:block, (Expr(:(=), esc(loop.args[1]), esc(loop.args[2]))
                                           for loop in bindings_of(header))...)

function default_description(@nospecialize(body))
    isexpr(body, :block) && return "test set"
    isexpr(body, :call) && return string(body.args[1])
    isexpr(body, :for) || error("@testset needs a `begin` block, a `for` loop or a call")
    description = Expr(:string)
    for loop in bindings_of(body.args[1])
        separator = isempty(description.args) ? "" : ", "
        push!(description.args, "$separator$(loop.args[1]) = ", loop.args[1])
    end
    return description
end

# At top level, each statement of a set sees what the ones before it defined or included.
function in_latest_worlds(body::Expr)
    statements = Expr(:block)
    for statement in (body.head === :block ? body.args : Any[body])
        statement isa LineNumberNode &&
            push!(statements.args, Expr(Symbol("latestworld-if-toplevel")))
        push!(statements.args, statement)
    end
    return statements
end

run_set(opening::Expr, body::Expr, source::LineNumberNode) = quote
    local running = $opening
    try
        $(esc(in_latest_worlds(body)))
    catch problem
        record_escaped($(QuoteNode(source)), problem)
    finally
        push!(finished, close_set(running))
    end
end

function run_in_context(block::Expr)
    variables = Expr(:ref, :Any)
    for binding in bindings_of(block.args[1])
        isexpr(binding, :(=)) || error("@testset let takes only `name = value`, not $binding")
        push!(variables.args, :($(string(binding.args[1])) => $(esc(binding.args[1]))))
    end
    return Expr(:let, escape_loops(block.args[1]), quote
        push_testset(ContextTestSet(get_testset(), $variables))
        try
            $(esc(block.args[2]))
        finally
            pop_testset()
        end
    end)
end
