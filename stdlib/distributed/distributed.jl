# The module Distributed, as it is in a Julia that has no workers: process 1 does all the work.

export @distributed, @everywhere, @fetch, @fetchfrom, @spawnat, AbstractWorkerPool, Future
export RemoteChannel, RemoteException, WorkerPool, addprocs, default_worker_pool, myid, nprocs
export nworkers, pmap, procs, remote_do, remotecall, remotecall_fetch, remotecall_wait, workers

"The number of this process, which is 1."
myid() = 1
"The numbers of all processes, which is `[1]`."
procs() = [myid()]
"The numbers of the processes that do the work, which is `[1]`."
workers() = procs()
"How many processes there are: 1."
nprocs() = length(procs())
"How many processes do the work: 1."
nworkers() = length(workers())

"Throws, since Vitro cannot start workers."
addprocs(arguments...; options...) = unsupported("running on several processes")

check_process(id::Integer) = id == myid() || error("no process with id $id exists")

abstract type AbstractWorkerPool end

"Processes to share work among."
struct WorkerPool <: AbstractWorkerPool
    WorkerPool(ids::AbstractVector{<:Integer} = workers()) = (foreach(check_process, ids); new())
end

"The pool of all workers."
default_worker_pool() = WorkerPool()

const Place = Union{Integer,AbstractWorkerPool}
check_process(::AbstractWorkerPool) = true

"An error in a remote call: `captured.ex` was thrown on the process `pid`."
struct RemoteException <: Exception
    pid::Int
    captured::CapturedException
end

Base.showerror(io::IO, e::RemoteException) = showerror(io, e.captured)

"The result of a remote call, for `fetch` and `wait`."
struct Future
    task::Task
end

Base.isready(future::Future) = istaskdone(future.task)
Base.wait(future::Future) = (fetch(future); future)

function Base.fetch(future::Future)
    result = fetch(future.task)
    return result isa RemoteException ? throw(result) : result
end

function outcome(f)
    try
        return invokelatest(f)
    catch problem
        return RemoteException(myid(), CapturedException(problem, catch_backtrace()))
    end
end

"`remotecall(f, process, arguments...)` starts a call, and returns its `Future`."
function remotecall(f, place::Place, arguments...; options...)
    check_process(place)
    return Future(@async outcome(() -> f(arguments...; options...)))
end

"`fetch` of a `remotecall`."
remotecall_fetch(arguments...; options...) = fetch(remotecall(arguments...; options...))
"`wait` for a `remotecall`."
remotecall_wait(arguments...; options...) = wait(remotecall(arguments...; options...))

"Starts a call whose result nobody wants. An error in it is printed."
function remote_do(f, place::Place, arguments...; options...)
    check_process(place)
    errormonitor(@async invokelatest(f, arguments...; options...))
    return nothing
end

"`@spawnat process ex` starts to evaluate `ex`, and gives its `Future`. `process` may be `:any`."
macro spawnat(place, code)
    return quote
        local place = $(esc(place))
        place === :any || check_process(place)
        Future($(esc(:($Base.@async $outcome(() -> $code)))))
    end
end

"`@fetchfrom process ex` evaluates `ex` on that process."
macro fetchfrom(place, code)
    return :(remotecall_fetch($(esc(:(() -> $code))), $(esc(place))))
end

"`@fetch ex` evaluates `ex` on any process."
macro fetch(code)
    return :(remotecall_fetch($(esc(:(() -> $code))), myid()))
end

"`@everywhere [processes] ex` evaluates `ex` in `Main`, where `\$x` stands for the value of `x`."
macro everywhere(code)
    statements = isexpr(code, :block) ? code.args : Any[code]
    return :(Core.eval(Main, $(esc(Expr(:quote, Expr(:toplevel, statements...))))); nothing)
end
macro everywhere(ids, code)
    return :(foreach(check_process, $(esc(ids)));
             isempty($(esc(ids))) || $(esc(:($Distributed.@everywhere $code))); nothing)
end

function loop_parts(loop)
    isexpr(loop, :for) && isexpr(loop.args[1], :(=)) ||
        throw(ArgumentError("`@distributed` needs a `for` loop over one collection"))
    (variable, items), body = loop.args[1].args, loop.args[2]
    return Expr(:->, Expr(:tuple, variable), body), items
end

"""
    @distributed [reducer] for x in items ... end

With a `reducer`, combines the values of the body. Without one, starts the loop as a task, for which
`@sync` waits.
"""
macro distributed(reducer, loop)
    body, items = loop_parts(loop)
    return :(mapfoldl($(esc(body)), $(esc(reducer)), $(esc(items))))
end
macro distributed(loop)
    body, items = loop_parts(loop)
    return esc(:($errormonitor($Base.@async $foreach($body, $items))))
end

"""
    pmap(f, [pool], collections...; on_error, retry_delays, retry_check)

`map`, shared among the workers. `on_error(e)` gives the result of a call that throws.
"""
function pmap(f, collections...; distributed::Bool = true, batch_size::Integer = 1,
              on_error = nothing, retry_delays = (), retry_check = nothing)
    handled(items...) = try f(items...) catch problem; on_error(problem) end
    attempt = on_error === nothing ? f : handled
    isempty(retry_delays) && return map(attempt, collections...)
    return map(retry(attempt; delays = retry_delays, check = retry_check), collections...)
end
pmap(f, ::AbstractWorkerPool, collections...; options...) = pmap(f, collections...; options...)

"`RemoteChannel(make, [process])` is the channel that `make()` gives, for any process to use."
struct RemoteChannel{C<:AbstractChannel}
    channel::C

    function RemoteChannel(make::Function, id::Integer = myid())
        check_process(id)
        channel = make()
        return new{typeof(channel)}(channel)
    end
end
RemoteChannel(id::Integer = myid()) = RemoteChannel(() -> Channel{Any}(1), id)

Base.put!(remote::RemoteChannel, item) = (put!(remote.channel, item); remote)
Base.take!(remote::RemoteChannel) = take!(remote.channel)
Base.fetch(remote::RemoteChannel) = fetch(remote.channel)
Base.wait(remote::RemoteChannel) = (wait(remote.channel); remote)
Base.close(remote::RemoteChannel) = close(remote.channel)
Base.isopen(remote::RemoteChannel) = isopen(remote.channel)
Base.isready(remote::RemoteChannel) = isready(remote.channel)
Base.isempty(remote::RemoteChannel) = isempty(remote.channel)
Base.iterate(remote::RemoteChannel, state...) = iterate(remote.channel, state...)
Base.eltype(::Type{RemoteChannel{C}}) where {C} = eltype(C)
Base.IteratorSize(::Type{<:RemoteChannel}) = SizeUnknown()
