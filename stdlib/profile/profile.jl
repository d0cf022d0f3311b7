# Stands in for Julia's module Profile. `@snoop` does the sampling, and this keeps its rows.

export @profile

const RECORDS = Any[]

"""
    @profile expression

Runs the expression in the compile mode that is in force, adds what each of your lines cost to the
profile, and returns the value. `Profile.print()` shows the profile, and `@snoop` much more.
"""
macro profile(ex)
    mode = :(foreign_call(:vitrolib_compile_mode, Symbol, $(Tuple{}), -1))
    return Vitro.recorded_code(mode, esc(ex), :(invokelatest($keep, recording)), :value)
end

keep(recording::Vitro.Recording) = push!(RECORDS, Vitro.make_record(recording, nothing))

"Empties the profile."
clear() = (empty!(RECORDS); nothing)

"Takes Julia's settings, and ignores them: the sampler chooses its own rate, and keeps no stacks."
init(; n::Any = nothing, delay::Any = nothing, limitwarn::Bool = true) = nothing

"The profile's rows, costliest first: each has a `file`, `line`, `seconds`, `bytes` and `dynamic_calls`."
function fetch()
    rows = Dict{Tuple{Symbol,Int},Vitro.LineCost}()
    for record in RECORDS, cost in record.lines
        (; file, line) = cost
        sum = get(rows, (file, line), Vitro.LineCost(file, line, 0.0, 0, 0, ""))
        rows[file, line] = Vitro.LineCost(file, line, sum.seconds + cost.seconds, sum.bytes + cost.bytes,
                                          sum.dynamic_calls + cost.dynamic_calls, cost.code)
    end
    return sort!(collect(Any, values(rows)); by = cost -> cost.seconds, rev = true)
end

"""
    Profile.print([io]; options...)

Prints the lines that `@profile` has sampled, and what is wrong with them. Julia's options are
accepted; the table is always flat.
"""
function print(io::IO = stdout; options...)
    isempty(RECORDS) && return println(io, "The profile is empty: run `@profile expression` first.")
    run = sum(record -> record.phases.run, RECORDS)
    Base.print(io, "Profile: ", Vitro.format_seconds(run), " of running, in ",
               Vitro.counted(sum(record -> record.samples, RECORDS), "sample"),
               ". `@snoop expression` also shows compiling and tiers.")
    Vitro.print_lines(io, fetch(), 30, run)
    Vitro.print_diagnoses(io, RECORDS[end])
    println(io)
end
