# Starting tasks, and waiting for a group of them.

export @async, @sync, asyncmap, asyncmap!, Threads

# The local variable in which a `@sync` collects the tasks that are started in its text.
const sync_varname = symbol_from_string("##sync")

"Schedules a task that evaluates `ex`, and returns it. Each `\$x` in it is evaluated at once."
macro async(ex)
    return task_start(ex, __source__, true)
end

function task_start(@nospecialize(ex), source::LineNumberNode, is_sticky::Bool)
    values = Expr(:block)
    thunk = thunk_of(lift_interpolations(ex, values.args), source)
    group = esc(sync_varname)
    return Expr(:let, esc(values), quote
        local task = Task($(esc(thunk)))
        $(is_sticky ? nothing : :(task.sticky = false))
        $(Expr(:isdefined, group)) && push!($group, task)
        schedule(task)
    end)
end

# Replaces each `$x` outside quotes by a new name, and appends the assignment of that.
function lift_interpolations(@nospecialize(ex), assignments::Vector{Any})
    ex isa Expr && ex.head !== :quote && ex.head !== :macrocall || return ex
    if ex.head === :$
        name = gensym()
        push!(assignments, Expr(:(=), name, ex.args[1]))
        return name
    end
    lifted = Expr(ex.head)
    for part in ex.args
        push!(lifted.args, lift_interpolations(part, assignments))
    end
    return lifted
end

"""
    @sync ex

Evaluates `ex`, and waits for the tasks of every `@async` and `@spawn` that is written in it. Their
errors are thrown together, as a `CompositeException`.
"""
macro sync(ex)
    group = esc(sync_varname)
    return :(let $group = Task[]
        local value = $(esc(ex))
        sync_end($group)
        value
    end)
end

function sync_end(tasks::Vector{Task})
    for task in tasks  # which may add more
        await(task)
    end
    throw_failures(tasks)
end

"""
    asyncmap(f, collections...; ntasks = 0, batch_size = nothing)

Like `map`, with up to `ntasks` calls under way at once, or 100. With `batch_size`, `f` maps a
vector of so many tuples of arguments to a vector of results.
"""
function asyncmap(f, collections...; ntasks = 0, batch_size::Union{Integer,Nothing} = nothing)
    calls = Any[]
    places = map((args...) -> length(push!(calls, args)), collections...)
    results = Vector{Any}(undef, length(calls))
    run_batch(range) = batch_size === nothing ? (results[range[1]] = f(calls[range[1]]...)) :
                                                (results[range] = f(calls[range]))
    batches = collect(Iterators.partition(1:length(calls), something(batch_size, 1)))
    run_concurrently(run_batch, batches, ntasks isa Function ? ntasks() : ntasks)
    return map(place -> results[place], places)
end
asyncmap(f, text::AbstractString; options...) = join(asyncmap(f, collect(text); options...))

"Like `asyncmap`, but stores the results in `destination`."
asyncmap!(f, destination, collections...; options...) =
    copyto!(destination, asyncmap(f, collections...; options...))

function run_concurrently(f, jobs::Vector, most::Integer)
    most >= 0 || throw(ArgumentError("ntasks must not be negative, got $most"))
    function work()
        while !isempty(jobs)
            f(popfirst!(jobs))
        end
    end
    workers = [schedule(Task(work)) for _ in 1:min(length(jobs), most == 0 ? 100 : most)]
    for worker in waitall(workers; throw = false)[1]
        istaskfailed(worker) || continue
        empty!(jobs)
        throw(CapturedException(worker.exception, worker.backtrace))
    end
end
