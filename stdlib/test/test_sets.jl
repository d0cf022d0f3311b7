# Test sets: they count the results of the tests that run inside them, and the outermost one prints
# a summary when it ends.

export @testset

mutable struct DefaultTestSet
    const description::String
    const verbose::Bool
    const children::Vector{DefaultTestSet}
    const counts::Vector{Int} # one for each of COLUMNS, the children's included
    const start::UInt64
    seconds::Float64
end

const COLUMNS = ("Pass", "Fail", "Error", "Broken")
const OPEN_SETS = DefaultTestSet[]

column_of(result::Result) = result isa Pass ? 1 : result isa Fail ? 2 : result isa Error ? 3 : 4
has_failures(set::DefaultTestSet) = set.counts[2] + set.counts[3] > 0

@noinline function record(@nospecialize(result::Result))
    if result isa Fail || result isa Error
        println(isempty(OPEN_SETS) ? "" : OPEN_SETS[end].description * ": ", result, "\n")
        isempty(OPEN_SETS) && throw(FallbackTestSetException("There was an error during testing"))
    end
    for set in OPEN_SETS
        set.counts[column_of(result)] += 1
    end
    return result
end

@noinline function open_set(@nospecialize(description); verbose::Bool = false)
    set = DefaultTestSet(string(description), verbose, [], [0, 0, 0, 0], time_ns(), 0.0)
    isempty(OPEN_SETS) || push!(OPEN_SETS[end].children, set)
    push!(OPEN_SETS, set)
    return set
end

@noinline function close_set()
    set = pop!(OPEN_SETS)
    set.seconds = seconds_since(set.start)
    isempty(OPEN_SETS) || return
    print_summary(set)
    has_failures(set) && throw(TestSetException(set.counts...))
    return
end

@noinline function record_escaped(source::LineNumberNode, @nospecialize(problem))
    problem isa InterruptException && throw(problem)
    record(Error(source, "  Got exception outside of a @test\n" * indent_lines(describe(problem))))
end

# The summary

# Inner sets are listed when something in the outer one failed, or when it is verbose.
function list_sets!(rows::Vector{Pair{String,DefaultTestSet}}, set::DefaultTestSet, depth::Int)
    push!(rows, "  "^depth * set.description => set)
    if set.verbose || has_failures(set)
        foreach(child -> list_sets!(rows, child, depth + 1), set.children)
    end
    return rows
end

function describe_duration(seconds::Float64)
    minutes, tenths = divrem(round(Int, 10seconds), 600)
    rest = string(tenths ÷ 10, ".", tenths % 10, "s")
    return minutes == 0 ? rest : string(minutes, "m", lpad(rest, 5, '0'))
end

function print_summary(top::DefaultTestSet)
    rows = list_sets!(Pair{String,DefaultTestSet}[], top, 0)
    title = "Test Summary:"
    label_width = maximum(row -> textwidth(row.first), rows; init = textwidth(title))
    shown = findall(>(0), top.counts)
    headings = String[COLUMNS[i] for i in shown]
    push!(headings, "Total", "Time")
    cells(set) = String[(set.counts[i] > 0 ? string(set.counts[i]) : "" for i in shown)...,
                        string(sum(set.counts)), describe_duration(set.seconds)]
    widths = max.(length.(headings), length.(cells(top)))
    print_row(label, texts) =
        println(rpad(label, label_width), " | ", join(lpad.(texts, widths), "  "))
    print_row(title, headings)
    for (label, set) in rows
        print_row(label, cells(set))
    end
end

# The macro

"""
    @testset [description] [verbose = true] begin ... end
    @testset [description] for x in xs ... end
    @testset [description] f()

Runs tests in a scope of their own, and carries on after one fails. The loop form makes a set for
each iteration. The outermost set prints a summary, and throws if anything in it did not pass.
"""
macro testset(arguments...)
    isempty(arguments) && error("@testset needs a `begin` block, a `for` loop or a call")
    body = arguments[end]
    description, options = nothing, Expr(:parameters)
    for argument in arguments[1:end-1]
        if isexpr(argument, :(=), 2)
            push!(options.args, Expr(:kw, argument.args[1], esc(argument.args[2])))
        elseif argument isa String || isexpr(argument, :string)
            description = argument
        else
            error("unexpected argument $argument to @testset")
        end
    end
    fallback = default_description(body)
    opening = Expr(:call, :open_set, options, esc(something(description, fallback)))
    isexpr(body, :for) || return :(let set = $opening; $(run_set(body, __source__)); set end)
    iteration = :(push!(sets, $opening); $(run_set(body.args[2], __source__)))
    return :(let sets = Any[]; $(Expr(:for, escape_loops(body.args[1]), iteration)); sets end)
end

loops_of(header::Expr) = header.head === :block ? header.args : Any[header]
escape_loops(header::Expr) =
    Expr(:block, (Expr(:(=), esc(loop.args[1]), esc(loop.args[2])) for loop in loops_of(header))...)

function default_description(@nospecialize(body))
    isexpr(body, :block) && return "test set"
    isexpr(body, :call) && return string(body.args[1])
    isexpr(body, :for) || error("@testset needs a `begin` block, a `for` loop or a call")
    description = Expr(:string)
    for loop in loops_of(body.args[1])
        separator = isempty(description.args) ? "" : ", "
        push!(description.args, "$separator$(loop.args[1]) = ", loop.args[1])
    end
    return description
end

# At top level, each statement of a set sees what the ones before it defined or included.
function run_set(body::Expr, source::LineNumberNode)
    statements = Expr(:block)
    for statement in (body.head === :block ? body.args : Any[body])
        statement isa LineNumberNode &&
            push!(statements.args, Expr(Symbol("latestworld-if-toplevel")))
        push!(statements.args, statement)
    end
    return :(try
        $(esc(statements))
    catch problem
        record_escaped($(QuoteNode(source)), problem)
    finally
        close_set()
    end)
end
