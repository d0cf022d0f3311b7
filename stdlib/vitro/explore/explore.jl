# @explore: every stage of compiling one call, kept to be looked at.

"""
Inference's visit to one line. `before` and `after` are what it knows of each variable, `results` of
each lowered statement from number `statement` on, and `returned` of the function's result so far. A
recursive function may take several rounds.
"""
struct InferenceStep
    round::Int
    visit::Int
    file::Symbol
    line::Int
    code::String
    statement::Int
    results::Vector{Any}
    before::Vector{Any}
    after::Vector{Any}
    returned::String
end

"One run of one of the optimizer's passes, and how many operations it `added` and `removed`."
struct Pass
    name::Symbol
    added::Int
    removed::Int
    listing::Listing
end

"""
What `@explore` returns. `keys(e)` names its stages, and `e[:name]` or `e.name` shows one. Its data is
in `e.instance`, `e.result`, `e.candidates`, `e.variables`, `e.steps` and `e.passes`.
"""
struct Exploration
    call::String
    instance::MethodInstance
    result::Any
    candidates::Vector{Candidate}
    variables::Vector{Any}
    steps::Vector{Any}
    passes::Vector{Any}
    listings::NamedTuple{(:lowered, :typed, :optimized, :llvm_raw, :llvm, :native),NTuple{6,Listing}}
end

"One stage of an `Exploration`, as `text`."
struct Stage
    name::Symbol
    text::String
end

Base.show(io::IO, stage::Stage) = print(io, chomp(stage.text))

const STAGE_NOTES = (
    methods = "the candidates, and why each lost",
    lowered = "calls and jumps, with no types",
    inference = "each variable's type, step by step to the fixed point",
    typed = "what inference found, written down",
    splitting = "a call on a small union becomes tests",
    inlining = "a call becomes its method's body",
    forwarding = "a load becomes the value that was stored",
    folding = "what is now known is worked out",
    dead_code = "what nothing uses goes",
    scalars = "an object that never escapes becomes variables",
    hoisting = "what a loop never changes is read before it",
    unrolling = "a small recursion is inlined into itself",
    optimized = "the IR after all of those",
    llvm_raw = "LLVM IR, as Vitro wrote it",
    llvm = "LLVM IR, after LLVM's optimizer",
    native = "assembly")

"""
    Vitro.explore(f, types; stage = nothing)

What `@explore` returns.
"""
function explore(@nospecialize(f), @nospecialize(types); stage::Union{Symbol,Nothing} = nothing)
    instance = instance_called(f, types)
    handle = instance.handle
    (; variables, steps, typed, passes, optimized) =
        ccall(:vitrolib_explore, Any, (InstanceHandle,), handle)
    listings = (; lowered = listing(handle, :lowered), typed, optimized,
                llvm_raw = listing(handle, :llvm_raw), llvm = listing(handle, :llvm),
                native = listing(handle, :assembly))
    found = Exploration(call_text(call_signature(f, types)), instance, inferred_type(handle),
                        candidates(f, types), variables, steps, passes, listings)
    return stage === nothing ? found : found[stage]
end

"""
    @explore [stage=:name] f(args...)

Compiles the call without running it, and keeps every stage: the choice of method, lowered IR, each
step of inference, the IR after each pass, LLVM IR and assembly. The result prints as a summary, `e[:name]`
shows a stage, and `Vitro.save("f.html", e)` writes a page that links them all to the source.
"""
macro explore(args...)
    return reflect_on_call(explore, args)
end

export @explore

Base.keys(e::Exploration) =
    Symbol[name for name in keys(STAGE_NOTES) if name !== :unrolling || !isempty(runs_of(e, name))]

runs_of(e::Exploration, name::Symbol) = Pass[pass for pass in e.passes if pass.name === name]
has_changed(pass::Pass) = pass.added + pass.removed > 0

Base.getproperty(e::Exploration, name::Symbol) =
    name in fieldnames(Exploration) ? getfield(e, name) : e[name]
Base.propertynames(e::Exploration) = (fieldnames(Exploration)..., keys(e)...)

Base.getindex(e::Exploration, name::AbstractString) = e[Symbol(name)]

function Base.getindex(e::Exploration, name::Symbol)
    name in keys(e) ||
        throw(ArgumentError("there is no stage `$name`; there are $(join(keys(e), ", "))"))
    haskey(e.listings, name) && return Stage(name, listing_text(e.listings[name], :source))
    printer = name === :methods ? print_candidates : name === :inference ? print_steps : print_pass
    return Stage(name, sprint(printer, e, name))
end

function print_candidates(io::IO, e::Exploration, ::Symbol)
    for (; method, verdict, reason) in e.candidates
        println(io, method, "\n    ", verdict === :chosen ? "wins" : "loses", ": ", reason)
    end
end

function print_pass(io::IO, e::Exploration, name::Symbol)
    runs = filter(has_changed, runs_of(e, name))
    isempty(runs) && return println(io, name, " changed nothing")
    for pass in runs
        println(io, name, " added ", pass.added, " (+) and removed ", pass.removed, " (-)")
        print(io, listing_text(pass.listing, :source))
    end
end

# What is new at a step: the variables that have widened since the last visit to the same statements,
# and those that the step itself sets.
function news_of(e::Exploration, number::Int)
    step = e.steps[number]
    last = findprev(other -> (other.statement, other.round) == (step.statement, step.round),
                    e.steps, number - 1)
    news = String[]
    for (i, name) in enumerate(e.variables)
        earlier = last === nothing ? "" : e.steps[last].before[i]
        was_told = number > 1 && e.steps[number - 1].after[i] == step.before[i]
        isempty(earlier) || earlier == step.before[i] || was_told ||
            push!(news, "$name has widened from $earlier to $(step.before[i])")
        step.before[i] == step.after[i] || isempty(step.after[i]) ||
            push!(news, "$name is now $(step.after[i])")
    end
    is_new_round = number == 1 || e.steps[number - 1].round != step.round
    step.returned == (is_new_round ? "Union{}" : e.steps[number - 1].returned) ||
        push!(news, "the result is now $(step.returned)")
    return news
end

function print_steps(io::IO, e::Exploration, ::Symbol)
    for (name, fact) in zip(e.variables, e.steps[1].before)
        isempty(fact) || println(io, name, " is given as ", fact)
    end
    for (number, step) in enumerate(e.steps)
        number > 1 && step.round > e.steps[number - 1].round &&
            println(io, "The result has grown since a recursive call guessed it: round ", step.round)
        println(io, lpad(number, 4), "  ", place(step), step.visit > 1 ? ", visit $(step.visit)" : "",
                "   ", step.code)
        foreach(text -> println(io, "          ", text), news_of(e, number))
    end
    println(io, "Nothing more changes, so this is the fixed point. The result is ", e.result, '.')
end

function stage_size(e::Exploration, name::Symbol)
    name === :methods && return counted(length(e.candidates), "method")
    name === :inference && return counted(length(e.steps), "step")
    haskey(e.listings, name) &&
        return counted(count('\n', listing_text(e.listings[name], :none)), "line")
    runs = runs_of(e, name)
    any(has_changed, runs) || return "no change"
    return "+$(sum(pass -> pass.added, runs)) -$(sum(pass -> pass.removed, runs))"
end

Base.show(io::IO, e::Exploration) = print(io, "@explore ", e.call)

function Base.show(io::IO, ::PlainText, e::Exploration)
    println(io, "@explore ", e.call, " => ", e.result, is_stable(e.result) ? "" : "   <- unstable")
    println(io, "  from ", e.instance.def)
    for name in keys(e)
        println(io, "  ", rpad(repr(name), 12), lpad(stage_size(e, name), 11), "  ", STAGE_NOTES[name])
    end
    print(io, "`ans[:name]` shows a stage, and `Vitro.save(\"page.html\", ans)` links them all.")
end

function save(path::AbstractString, e::Exploration)
    endswith(path, ".html") ||
        throw(ArgumentError("an exploration is saved as FILE.html, not as $(repr(path))"))
    write(path, explorer_page(e))
    return path
end

function explorer_page(e::Exploration)
    (; lowered, typed, optimized, llvm_raw, llvm, native) = e.listings
    passes = Any[pass for pass in e.passes if has_changed(pass)]
    listings = Any[lowered, typed, optimized, llvm_raw, llvm, native, (pass.listing for pass in passes)...]
    methods = Any[(; method = string(each.method), each.verdict, each.reason) for each in e.candidates]
    news = Any[Vector{Any}(news_of(e, number)) for number in 1:length(e.steps)]
    return filled_page("explore", (; e.call, result = string(e.result), methods, e.variables, e.steps,
                                   news, passes, notes = STAGE_NOTES,
                                   linked_listings(e.instance, listings)...))
end
