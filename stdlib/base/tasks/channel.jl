# Channels: queues through which tasks pass values, and on which they wait.

export Channel, AbstractChannel, put!, take!, isready, isfull, bind

"The supertype of channels of `T`."
abstract type AbstractChannel{T} end

"""
    Channel{T = Any}(size = 0)
    Channel{T = Any}(f, size = 0; taskref = nothing, spawn = false)

A queue of up to `size` values, which may be `Inf`. With a size of 0, each `put!` waits for a
`take!`. With `f`, a new task calls `f(channel)`, and the channel is closed when that ends.
"""
mutable struct Channel{T} <: AbstractChannel{T}
    const data::Vector{T}
    const sz_max::Int
    state::Symbol  # :open or :closed
    excp::Union{Exception,Nothing}  # what using it throws once it is closed
    const takers::WaitQueue{Task}
    const putters::WaitQueue{Task}
    const watchers::WaitQueue{Task}  # in `wait`; with a buffer, they queue among the takers
    const lock::ReentrantLock  # for `lock(channel)`; its own operations need none

    function Channel{T}(size::Integer = 0) where {T}
        size < 0 && throw(ArgumentError("Channel size must be either 0, a positive integer or Inf"))
        takers = WaitQueue{Task}()
        watchers = size > 0 ? takers : WaitQueue{Task}()
        return new{T}(T[], size, :open, nothing, takers, WaitQueue{Task}(), watchers,
                      ReentrantLock())
    end
end
Channel{T}(size::AbstractFloat) where {T} = Channel{T}(size == Inf ? typemax(Int) : Int(size))
Channel(size::Real = 0) = Channel{Any}(size)
Channel(f::Function, size::Real = 0; options...) = Channel{Any}(f, size; options...)

function Channel{T}(f::Function, size::Real = 0; taskref = nothing, spawn::Bool = false,
                    threadpool = nothing) where {T}
    channel = Channel{T}(size)
    task = Task(() -> f(channel))
    bind(channel, task)
    task.sticky = !spawn
    spawn ? schedule(task) : yield(task)
    taskref === nothing || (taskref[] = task)
    return channel
end

eltype(::Type{<:AbstractChannel{T}}) where {T} = T
IteratorSize(::Type{<:AbstractChannel}) = SizeUnknown()

isopen(c::Channel) = c.state === :open
isbuffered(c::Channel) = c.sz_max > 0
n_avail(c::Channel) = length(c.data) + length(c.putters)
isempty(c::Channel) = !isready(c)

"Whether `take!` would return without waiting for another `put!`."
isready(c::Channel) = !isempty(c.data) || !isempty(c.putters)

"Whether a channel has no room, so that `put!` would wait for a `take!`."
isfull(c::Channel) = length(c.data) >= c.sz_max

check_channel_state(c::Channel) = isopen(c) || throw(c.excp)

function close(c::Channel,
               reason::Exception = InvalidStateException("Channel is closed.", :closed))
    c.state, c.excp = :closed, reason
    wake_all(c.takers, reason, true)
    wake_all(c.watchers, reason, true)
    wake_all(c.putters, reason, true)
    return nothing
end

"Has a channel closed when a task ends. If that fails, so does whoever then uses the channel."
function bind(c::Channel, task::Task)
    when_done(task) do
        isopen(c) && (istaskfailed(task) ? close(c, TaskFailedException(task)) : close(c))
    end
    return c
end

"Appends a value to a channel, once there is room or a task to take it."
function put!(c::Channel{T}, item) where {T}
    check_channel_state(c)
    value = convert(T, item)
    isbuffered(c) ? put_in_buffer(c, value) : hand_over(c, value)
    return value
end
push!(c::AbstractChannel, item) = (put!(c, item); c)

function put_in_buffer(c::Channel, value)
    while isfull(c)
        wait_in(c.putters)
        check_channel_state(c)
    end
    push!(c.data, value)
    wake_all(c.takers)
end

function hand_over(c::Channel, value)
    while isempty(c.takers)
        wake_all(c.watchers)
        wait_in(c.putters)
        check_channel_state(c)
    end
    wake_first(c.takers, value, false)
    yield()
end

"Removes and returns the first value of a channel, once there is one."
function take!(c::Channel{T}) where {T}
    if !isbuffered(c)
        check_channel_state(c)
        wake_first(c.putters)
        return wait_in(c.takers)::T
    end
    await_data(c)
    value = popfirst!(c.data)
    wake_first(c.putters)
    return value
end
popfirst!(c::AbstractChannel) = take!(c)

function await_data(c::Channel)
    while isempty(c.data)
        check_channel_state(c)
        wait_in(c.takers)
    end
end

function fetch(c::Channel)
    isbuffered(c) || error("`fetch` is not supported on an unbuffered Channel.")
    await_data(c)
    return c.data[1]
end

function wait(c::Channel)
    while !isready(c)
        check_channel_state(c)
        wait_in(c.watchers)
    end
end

function empty!(c::Channel)
    empty!(c.data)
    wake_all(c.putters)
    return c
end

function iterate(c::Channel, ::Nothing = nothing)
    isempty(c.data) || return take!(c), nothing
    try
        return take!(c), nothing
    catch problem
        problem isa InvalidStateException && problem.state === :closed || rethrow()
        return nothing
    end
end

show(io::IO, c::Channel) = print(io, typeof(c), "(", c.sz_max, ")")

function show(io::IO, ::PlainText, c::Channel)
    show(io, c)
    get(io, :compact, false) && return
    count = n_avail(c)
    print(io, " (", !isopen(c) ? "closed" : count == 0 ? "empty" :
                    count == 1 ? "1 item available" : "$count items available", ")")
end
