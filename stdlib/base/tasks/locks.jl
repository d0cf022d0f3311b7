# Locks, and the other things that tasks wait on. A task is never preempted, so a lock matters only
# if its holder waits or yields.

export ReentrantLock, lock, unlock, trylock, islocked, @lock, Condition, notify
export Lockable

"The supertype of locks."
abstract type AbstractLock end

"A lock that its holder may take again, and must release as often."
mutable struct ReentrantLock <: AbstractLock
    locked_by::Union{Task,Nothing}
    depth::Int
    const waiters::WaitQueue{Task}
    ReentrantLock() = new(nothing, 0, WaitQueue{Task}())
end

show(io::IO, ::ReentrantLock) = print(io, "ReentrantLock()")

"Whether any task holds the lock."
islocked(l::ReentrantLock) = l.depth > 0

"`trylock([f,] l)` takes a lock unless that would mean waiting, and tells whether it did."
function trylock(l::ReentrantLock)
    task = current_task()
    l.depth == 0 || l.locked_by === task || return false
    l.locked_by = task
    l.depth += 1
    task.locks_held += 1
    return true
end

"`lock(l)` waits for a lock and takes it. `lock(f, l)` holds it while `f()` runs."
function lock(l::ReentrantLock)
    tries = 0
    while !trylock(l)
        # As in Julia, a task does not queue at once, unless others have.
        isempty(l.waiters) && (tries += 1) <= 40 ? yield() : wait_in(l.waiters)
    end
end

"Releases a lock."
function unlock(l::ReentrantLock)
    islocked(l) || error("unlock count must match lock count")
    task = current_task()
    l.locked_by === task || error("unlock from wrong thread")
    task.locks_held -= 1
    (l.depth -= 1) > 0 && return nothing
    l.locked_by = nothing
    wake_first(l.waiters)
    return nothing
end

function call_and_unlock(f, l)
    try
        return f()
    finally
        unlock(l)
    end
end

lock(f, l::AbstractLock) = (lock(l); call_and_unlock(f, l))
trylock(f, l::AbstractLock) = trylock(l) && call_and_unlock(f, l)

# Writing never lets another task run, so a stream needs no lock.
lock(::IO) = nothing
unlock(::IO) = nothing

"`@lock l ex` evaluates `ex` while holding the lock."
macro lock(l, ex)
    return quote
        local held = $(esc(l))
        lock(held)
        try
            $(esc(ex))
        finally
            unlock(held)
        end
    end
end

assert_havelock(l::AbstractLock) = islocked(l) || throw_lock_not_held()
assert_havelock(l::ReentrantLock) = l.locked_by === current_task() || throw_lock_not_held()
throw_lock_not_held() = throw(ConcurrencyViolationError("lock must be held"))

hold_count(::AbstractLock) = 1
hold_count(l::ReentrantLock) = l.depth

"`Lockable(value, [lock])` gives its value, as `x[]` or to `lock(f, x)`, only while it is locked."
struct Lockable{T,L<:AbstractLock}
    value::T
    lock::L
end
Lockable(value) = Lockable(value, ReentrantLock())

getindex(x::Lockable) = (assert_havelock(x.lock); x.value)
lock(f, x::Lockable) = lock(() -> f(x.value), x.lock)

# The lock of a plain Condition, which needs none.
struct AlwaysLockedST <: AbstractLock end

lock(::AlwaysLockedST) = nothing
unlock(::AlwaysLockedST) = nothing
trylock(::AlwaysLockedST) = true
islocked(::AlwaysLockedST) = true

struct GenericCondition{L<:AbstractLock}
    waitq::WaitQueue{Task}
    lock::L
end
GenericCondition{L}(l::L = L()) where {L<:AbstractLock} = GenericCondition(WaitQueue{Task}(), l)
GenericCondition(l::AbstractLock) = GenericCondition(WaitQueue{Task}(), l)

"Something that tasks `wait` on until the next `notify`."
const Condition = GenericCondition{AlwaysLockedST}

const HasLock = Union{Lockable,GenericCondition,Channel}
lock(x::HasLock) = lock(x.lock)
unlock(x::HasLock) = unlock(x.lock)
trylock(x::HasLock) = trylock(x.lock)
islocked(x::HasLock) = islocked(x.lock)
lock(f, x::Union{GenericCondition,Channel}) = lock(f, x.lock)
isempty(c::GenericCondition) = isempty(c.waitq)
show(io::IO, c::GenericCondition) = print(io, typeof(c), c isa Condition ? "()" : "(…)")

function wait(c::GenericCondition; first::Bool = false)
    assert_havelock(c.lock)
    count = hold_count(c.lock)
    for _ in 1:count
        unlock(c.lock)
    end
    try
        first ? enqueue_first!(c.waitq, current_task()) : enqueue!(c.waitq, current_task())
        return wait()
    finally
        for _ in 1:count
            lock(c.lock)
        end
    end
end

"""
    notify(condition, value = nothing; all = true, error = false)
    notify(event)

Wakes the tasks that wait on a condition, or the first, and returns how many. Their `wait` returns
`value`, or throws it. An event stays set.
"""
function notify(c::GenericCondition, @nospecialize(value) = nothing; all::Bool = true,
                error::Bool = false)
    assert_havelock(c.lock)
    return all ? wake_all(c.waitq, value, error) : wake_first(c.waitq, value, error)
end

"`Event(autoreset = false)` lets every `wait` pass after a `notify`; or with `autoreset`, one."
mutable struct Event
    const autoreset::Bool
    set::Bool
    const waiters::WaitQueue{Task}
    Event(autoreset::Bool = false) = new(autoreset, false, WaitQueue{Task}())
end

function wait(event::Event)
    event.set ? (event.set = !event.autoreset) : wait_in(event.waiters)
    return nothing
end

function notify(event::Event)
    event.set = event.autoreset ? wake_first(event.waiters) == 0 : (wake_all(event.waiters); true)
    return nothing
end

reset(event::Event) = (event.set = false; nothing)

"`Semaphore(size)` lets up to `size` tasks at a time be between `acquire` and `release`."
mutable struct Semaphore
    const sem_size::Int
    curr_cnt::Int
    const waiters::WaitQueue{Task}
    Semaphore(size::Integer) = size > 0 ? new(size, 0, WaitQueue{Task}()) :
                                          throw(ArgumentError("Semaphore size must be > 0"))
end

"`acquire([f,] semaphore)` waits for a permit and takes it; with `f`, only while that runs."
function acquire(s::Semaphore)
    while s.curr_cnt >= s.sem_size
        wait_in(s.waiters)
    end
    s.curr_cnt += 1
    return nothing
end

function acquire(f, s::Semaphore)
    acquire(s)
    try
        return f()
    finally
        release(s)
    end
end

"Gives a permit back to a semaphore."
function release(s::Semaphore)
    s.curr_cnt > 0 || error("release count must match acquire count")
    s.curr_cnt -= 1
    wake_first(s.waiters)
    return nothing
end
