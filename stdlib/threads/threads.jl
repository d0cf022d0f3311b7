# The module Threads. There is one thread, so parallel programs run as tasks on it.

export @threads, @spawn, nthreads, threadid, threadpool, nthreadpools, SpinLock

"The number of threads, which is 1."
nthreads() = 1
nthreads(pool::Symbol) = threadpoolsize(pool)

"The number of threads in a pool: 1 in `:default`, and none in `:interactive`."
threadpoolsize(pool::Symbol = :default) =
    pool === :default ? 1 : pool === :interactive ? 0 : error("invalid threadpool specified")

"The number of the thread that runs a task, or this one, which is 1."
threadid(::Task = current_task()) = 1

"The highest `threadid()`, which is 1."
maxthreadid() = 1

"The pool of a thread or task, which is `:default`."
threadpool(::Union{Integer,Task} = 1) = :default

"The number of pools, counting the empty one."
nthreadpools() = 2

"`@spawn [pool] ex` is `@async ex`."
macro spawn(ex)
    return task_start(ex, __source__, false)
end
macro spawn(pool, ex)
    return :($(esc(pool))::Symbol; $(task_start(ex, __source__, false)))
end

"`@threads [schedule] for ... end` runs a loop in a task, and waits for it."
macro threads(parts...)
    length(parts) in (1, 2) && isexpr(parts[end], :for) ||
        throw(ArgumentError("@threads requires a `for` loop expression"))
    length(parts) == 1 || parts[1] in QuoteNode.((:static, :dynamic, :greedy)) ||
        throw(ArgumentError("unsupported schedule argument in @threads"))
    header, body = parts[end].args
    isexpr(header, :(=)) ||
        throw(ArgumentError("nested outer loops are not currently supported by @threads"))
    loop = Expr(:for, Expr(:(=), esc(header.args[1]), :items), esc(body))
    return :(let items = $(esc(header.args[2]))
        sync_end(Task[schedule(Task($(thunk_of(loop, __source__))))])
    end)
end

"A lock that its holder cannot take again. Waiting for it lets other tasks run."
mutable struct SpinLock <: AbstractLock
    is_held::Bool
    const waiters::WaitQueue{Task}
    SpinLock() = new(false, WaitQueue{Task}())
end

Base.islocked(l::SpinLock) = l.is_held
Base.trylock(l::SpinLock) = !l.is_held && (l.is_held = true)

function Base.lock(l::SpinLock)
    while !trylock(l)
        wait_in(l.waiters)
    end
end

function Base.unlock(l::SpinLock)
    l.is_held || error("unlock count must match lock count")
    l.is_held = false
    wake_first(l.waiters)
    return nothing
end

"A condition with a lock, which must be held to `wait` or `notify`."
const Condition = GenericCondition{ReentrantLock}

const Event = Base.Event

"`foreach(f, channel; ntasks = 1)` calls `f` on each value of a channel, from so many tasks."
function foreach(f, channel::Channel; schedule = nothing, ntasks::Integer = 1)
    sync_end(Task[Base.schedule(Task(() -> Base.foreach(f, channel))) for _ in 1:ntasks])
end
